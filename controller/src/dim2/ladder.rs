//! Which ladder a character can hold. Ladders that touch, such as a column of tiles, count as one.

use super::Role;
use super::outcome::LadderExits;
use super::terrain::{Bounds, Line, Nearby, Piece};
use glam::DVec2;

/// The box's height, in half heights, with a little over for a platform exactly that far up.
const OVERHEAD: f64 = 2.02;

/// The stretch of ladder at a character.
#[derive(Clone, Copy)]
pub(super) struct Ladder {
    pub bottom: f64,
    pub top: f64,
    pub middle_x: f64,
}

impl Ladder {
    /// Where terrain must have been gathered for [`Self::at`].
    pub fn region(centre: DVec2, half: DVec2, margin: f64) -> Bounds {
        let grown = half + DVec2::Y * margin;
        Bounds { min: centre - grown - DVec2::Y * (2.0 * half.y + margin), max: centre + grown }
    }

    /// The rungs of the ladder `piece`, if the middle half of a box overlaps them, or would within `margin` up or down.
    /// They go on up to a [platform](Self::platform_over).
    pub fn gripped(near: &Nearby, piece: &Piece, centre: DVec2, half: DVec2, margin: f64) -> Option<Bounds> {
        let rungs = (piece.source.role == Role::Ladder).then_some(piece.bounds)?;
        let top = Self::platform_over(near, rungs, centre, half);
        let grip = Bounds::around(centre, DVec2::new(half.x / 2.0, half.y + margin));
        Some(Bounds { max: rungs.max.with_y(top.unwrap_or(rungs.max.y)), ..rungs })
            .filter(|it| it.touches(grip))
    }

    /// The height at which a box would stand on the first one-way platform over the `rungs`, if that is within its own height.
    fn platform_over(near: &Nearby, rungs: Bounds, centre: DVec2, half: DVec2) -> Option<f64> {
        let overhead =
            Bounds { min: rungs.min.with_y(rungs.max.y), max: rungs.max + DVec2::Y * half.y * OVERHEAD };
        let one_ways = || near.pieces.iter().filter(|piece| piece.source.role == Role::OneWay);
        let top_of = |piece: &Piece| {
            let (edges, down) = (near.edges_of(piece), Line::new(DVec2::NEG_Y, 0.0));
            // Only the sole is cast, and from a height of zero, so a level top comes out with no rounding.
            let top = piece.clip(edges, centre.with_y(0.0), half.with_y(0.0), &down)?;
            (top.face.normal(edges).y >= near.detail.ground_normal_y).then_some(-top.enter)
        };
        let tops = one_ways().filter(|piece| piece.bounds.touches(overhead)).filter_map(top_of);
        let first = tops.filter(|top| (overhead.min.y..=overhead.max.y).contains(top)).reduce(f64::min)?;
        // On a slope that is made of several pieces, it stands on the highest that it spans.
        let standing = Bounds::around(centre.with_y(first + half.y), half);
        let spanned = one_ways().filter(|piece| !piece.edges.is_empty() && piece.bounds.touches(standing));
        Some(spanned.filter_map(top_of).filter(|&top| top <= overhead.max.y).fold(first, f64::max))
    }

    /// All the rungs that a box has [gripped](Self::gripped).
    pub fn at(near: &Nearby, centre: DVec2, half: DVec2, margin: f64) -> Option<Self> {
        let rungs = near.pieces.iter().filter_map(|piece| Self::gripped(near, piece, centre, half, margin));
        let parts = rungs.map(|Bounds { min, max }| Self {
            bottom: min.y,
            top: max.y,
            middle_x: (min.x + max.x) / 2.0,
        });
        parts.reduce(|a, b| Self {
            bottom: a.bottom.min(b.bottom),
            top: a.top.max(b.top),
            middle_x: if (a.middle_x - centre.x).abs() <= (b.middle_x - centre.x).abs() {
                a.middle_x
            } else {
                b.middle_x
            },
        })
    }

    /// Where it leads a box, by more than `lip`. Down needs room under the feet, where it stands or in line with the ladder.
    pub fn exits(self, near: &Nearby, centre: DVec2, half: DVec2, lip: f64) -> LadderExits {
        let feet_y = centre.y - half.y;
        let has_room = |x: f64| {
            let mut solids = near.pieces.iter().filter(|piece| piece.source.is_solid());
            !solids.any(|piece| piece.overlaps(near.edges_of(piece), DVec2::new(x, centre.y - lip), half))
        };
        let leads_down = self.bottom < feet_y - lip && (has_room(centre.x) || has_room(self.middle_x));
        LadderExits { leads_up: self.top > feet_y + lip, leads_down }
    }
}
