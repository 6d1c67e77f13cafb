//! How far a piece is from a capsule's axis, and what is remembered of that.
//!
//! A tick asks about few places, each many times: for overlaps, for ground, and as the start of a sweep. So each piece
//! keeps its latest answer, until the next gather. At the same place that is the answer again. Anywhere else it is
//! still a plane that the whole piece lies behind, which rules out most pieces without measuring them.
//!
//! ```text
//!        |  axis        |  later
//!        |              |
//!        ^ normal       :  at least this far
//!   - - _|_ - - - - - - - - plane
//!      /###\
//! ```

use super::piece::Core;
use super::{Capsule, Contact, Nearby, Piece, triangle};
use crate::tolerance::GRAZE;
use glam::DVec3;

/// An overlap test goes on measuring a piece within this many radii, since a later query is likely to need it.
const WORTH_KNOWING: f64 = 1.25;

/// The point of a piece, or of its core, that is closest to an axis.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Closest {
    pub distance: f64,
    /// Towards the axis; zero if the axis is inside the core.
    pub normal: DVec3,
    pub point: DVec3,
}

/// The latest measurement of a piece's core.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Measured {
    closest: Closest,
    base: DVec3,
    length: f64,
    /// The search gave up on a piece that was far away, so `closest` is only a plane in between.
    is_rough: bool,
}

impl Nearby {
    /// Whether `capsule` overlaps `piece`.
    pub fn is_in(&self, piece: &Piece, capsule: Capsule) -> bool {
        self.contact(piece, capsule).distance < capsule.radius
    }

    /// The point of `piece` that is closest to the axis of `capsule`.
    #[inline]
    pub fn contact(&self, piece: &Piece, capsule: Capsule) -> Contact {
        self.closest(piece, capsule, f64::INFINITY).on(piece)
    }

    /// The contact, if `capsule` overlaps `piece`.
    #[inline(always)]
    pub(super) fn overlap(&self, piece: &Piece, capsule: Capsule) -> Option<Contact> {
        if self.is_surely_clear(piece, capsule, DVec3::ZERO) {
            return None;
        }
        let closest = self.closest(piece, capsule, WORTH_KNOWING * (capsule.radius + piece.rounding));
        (closest.distance < capsule.radius).then(|| closest.on(piece))
    }

    /// A quick test of whether `capsule` overlaps `piece` nowhere along `by`. It may fail to tell.
    #[inline(always)]
    pub(super) fn is_surely_clear(&self, piece: &Piece, capsule: Capsule, by: DVec3) -> bool {
        let reach = capsule.radius + piece.rounding;
        if piece.is_measured.get() {
            let Closest { normal, point, .. } = self.measured[piece.slot as usize].get().closest;
            let closing = negative_part(normal.y * capsule.length) + negative_part(normal.dot(by));
            if (capsule.base - point).dot(normal) + closing > (1.0 + GRAZE) * reach.abs() {
                return true;
            }
        }
        matches!(&piece.core, Core::Triangle(it) if triangle::clears_plane(it, capsule.with_radius(reach), by))
    }

    /// The closest point of `piece`. If its core is further than `limit`, another that is may stand for it.
    #[inline(always)]
    pub(super) fn closest(&self, piece: &Piece, capsule: Capsule, limit: f64) -> Closest {
        let slot = &self.measured[piece.slot as usize];
        let is_known = piece.is_measured.get() && {
            let latest = slot.get();
            latest.base == capsule.base && latest.length == capsule.length && !latest.is_rough
        };
        if !is_known {
            self.measure(piece, &capsule, limit);
        }
        let core = slot.get().closest;
        let normal = if core.distance > GRAZE * capsule.radius { core.normal } else { DVec3::ZERO };
        Closest {
            distance: core.distance - piece.rounding,
            normal,
            point: core.point + normal * piece.rounding,
        }
    }

    fn measure(&self, piece: &Piece, &capsule: &Capsule, limit: f64) {
        let gap = piece.gap(capsule, limit, &self.corners);
        let distance = gap.vector.length();
        let normal = if distance > 0.0 { gap.vector / distance } else { DVec3::ZERO };
        let closest = Closest { distance, normal, point: gap.from };
        let measured =
            Measured { closest, base: capsule.base, length: capsule.length, is_rough: distance > limit };
        self.measured[piece.slot as usize].set(measured);
        // From as near as this, the normal is mostly rounding.
        piece.is_measured.set(distance > GRAZE * capsule.radius);
    }
}

impl Closest {
    #[inline]
    pub fn on(self, piece: &Piece) -> Contact {
        Contact { distance: self.distance, normal: self.normal, point: self.point, source: piece.source }
    }
}

#[inline]
fn negative_part(value: f64) -> f64 {
    if value < 0.0 { value } else { 0.0 }
}
