//! The one way in which a mended controller moves: a cast that stops short of what it hits.

use super::{Caster, Mover, Ray, Sweep, Touch};
use crate::dim2::terrain::{Bounds, Face, Line, Piece, Source};
use crate::dim2::tolerance::PARALLEL;
use crate::dim2::{Purpose, Role};
use glam::DVec2;

/// Two grounds are level if they differ by less than this share of the clearance.
const LEVEL: f64 = 0.25;

/// Which faces of one-way platforms block at present.
#[derive(Clone, Copy)]
pub(super) struct OneWays {
    /// Faces too steep to stand on block only a fall, and hold whoever it left wedged on them.
    pub steep_too: bool,
    /// Platforms above this height are climbed through.
    pub open_above: f64,
}

/// A face that a cast met.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// How far the box may go. Negative if it is already closer than its clearance.
    pub distance: f64,
    pub normal: DVec2,
    /// Where the centre of the box is when it leaves the face at either end, the left or lower one first.
    pub track: [DVec2; 2],
    pub source: Source,
}

impl Contact {
    /// The end of the track that lies towards `side`.
    pub fn end(&self, side: f64) -> DVec2 {
        self.track[usize::from(side > 0.0)]
    }

    /// Level ground of no length under a box at `centre`, made of this face's collider.
    pub fn level_at(&self, centre: DVec2) -> Self {
        Self { normal: DVec2::Y, track: [centre; 2], distance: 0.0, source: self.source }
    }

    /// The direction along the face towards `side`.
    pub fn tangent(&self, side: f64) -> DVec2 {
        DVec2::new(self.normal.y, -self.normal.x) * side * self.normal.y.signum()
    }

    /// From the centre of a box that stands on this face to the point where they touch.
    pub fn offset_from(&self, centre: DVec2, half: DVec2) -> DVec2 {
        if self.normal.x != 0.0 {
            return -half.copysign(self.normal);
        }
        let (first, last) = (self.track[0].x + half.x, self.track[1].x - half.x);
        DVec2::new(if first <= last { centre.x.clamp(first, last) - centre.x } else { 0.0 }, -half.y)
    }
}

impl<C: Caster> Mover<'_, C> {
    /// The first face within `length` of the box along the unit vector `direction`.
    #[inline(always)]
    pub(super) fn cast(&mut self, purpose: Purpose, direction: DVec2, length: f64) -> Option<Contact> {
        let reach = length + self.clearance;
        let region = Bounds::swept(self.at, self.at + direction * self.caster.ray_length(reach), self.half);
        self.scratch.near.cover(self.step.world, region);
        self.scratch.log.casts += 1;
        if self.scratch.log.is_on {
            self.record(purpose, direction, reach, region);
        }
        if !self.scratch.near.pieces.iter().any(|piece| piece.bounds.touches(region)) {
            None
        } else if direction == DVec2::NEG_Y {
            self.cast_down(reach, region)
        } else {
            self.cast_along(direction, reach, region)
        }
    }

    /// Most casts go straight down. With the direction a constant, every test of it is compiled away.
    #[inline(never)]
    fn cast_down(&self, reach: f64, region: Bounds) -> Option<Contact> {
        let sweep = self.sweep(DVec2::NEG_Y, reach);
        let (piece, touch) = self.first_touch(&sweep, region, |_, _| {})?;
        Some(self.contact(&sweep, piece, touch))
    }

    #[inline(never)]
    fn cast_along(&self, direction: DVec2, reach: f64, region: Bounds) -> Option<Contact> {
        let sweep = self.sweep(direction, reach);
        let (piece, touch) = self.first_touch(&sweep, region, |_, _| {})?;
        Some(self.contact(&sweep, piece, touch))
    }

    /// The piece in `region` that stops `sweep` first. Each ray that this takes is passed to `trace`.
    #[inline(always)]
    pub(super) fn first_touch(
        &self,
        sweep: &Sweep,
        region: Bounds,
        mut trace: impl FnMut(&Piece, Ray),
    ) -> Option<(&Piece, Touch)> {
        let (near, direction) = (&self.scratch.near, sweep.line.direction);
        let mut first: Option<(&Piece, Touch)> = None;
        for piece in near.pieces.iter().filter(|piece| piece.bounds.touches(region)) {
            if C::SKIPS_LOWER_PIECES
                && direction == DVec2::NEG_Y
                && first.is_some_and(|first| self.hides(first, piece))
            {
                continue;
            }
            if let Some(touch) =
                self.caster.touch(sweep, piece, near.slants_of(piece), &mut |ray| trace(piece, ray))
                && (piece.source.is_solid()
                    || (piece.source.role == Role::OneWay && self.is_from_above(sweep, piece, touch)))
                && first.is_none_or(|first| self.comes_before(direction, (piece, touch), first))
            {
                first = Some((piece, touch));
            }
        }
        first
    }

    #[inline(always)]
    pub(super) fn sweep(&self, direction: DVec2, reach: f64) -> Sweep {
        let line = Line::new(direction, self.rounding);
        Sweep { centre: self.at, half: self.half, line, reach, run_up: self.lip }
    }

    /// Whether a cast down has met a plain, level floor that `piece` does not rise above, as the next tile does not.
    #[inline(always)]
    fn hides(&self, (floor, touch): (&Piece, Touch), piece: &Piece) -> bool {
        touch.face == Face::Top && floor.source.is_plain() && piece.bounds.max.y <= floor.bounds.max.y
    }

    #[inline(always)]
    fn contact(&self, sweep: &Sweep, piece: &Piece, touch: Touch) -> Contact {
        let slants = self.scratch.near.slants_of(piece);
        let normal = touch.face.normal(slants);
        Contact {
            distance: touch.distance - self.back_off(normal, sweep.line.direction),
            normal,
            track: self.caster.track(sweep, piece, slants, touch),
            source: piece.source,
        }
    }

    /// How far short of a face a cast stops. Over ground the clearance is measured straight down,
    /// however the ground was met, so that finding it again moves nothing.
    #[inline]
    fn back_off(&self, normal: DVec2, direction: DVec2) -> f64 {
        let closing = -normal.dot(direction);
        if self.is_ground(normal) && closing > normal.y {
            self.clearance * normal.y / closing
        } else {
            self.clearance
        }
    }

    /// Moves the box up to `length` along `direction`, and returns what stopped it and how far it got.
    #[inline]
    pub(super) fn go(&mut self, purpose: Purpose, direction: DVec2, length: f64) -> Leg {
        let stop = self.cast(purpose, direction, length);
        let length = stop.map_or(length, |contact| contact.distance.max(0.0));
        self.at += direction * length;
        Leg { length, stop }
    }

    /// Whether one touch counts before another. Under the feet, plain ground comes before other ground
    /// that is level with it, and a steep face counts only if stopping for the ground would enter it.
    #[inline]
    fn comes_before(&self, direction: DVec2, this: (&Piece, Touch), other: (&Piece, Touch)) -> bool {
        let lead = other.1.distance - this.1.distance;
        if direction != DVec2::NEG_Y || lead.abs() > self.clearance {
            return lead > 0.0;
        }
        let is_ground = |(piece, touch): (&Piece, Touch)| {
            self.is_ground(touch.face.normal(self.scratch.near.slants_of(piece)))
        };
        let are_level = lead.abs() <= LEVEL * self.clearance;
        match (is_ground(this), is_ground(other), this.0.source.is_plain(), other.0.source.is_plain()) {
            (is_ground, other_is, ..) if is_ground != other_is => is_ground,
            (true, true, is_plain, other_is) if are_level && is_plain != other_is => is_plain,
            _ => lead > 0.0,
        }
    }

    #[inline]
    fn is_from_above(&self, sweep: &Sweep, piece: &Piece, touch: Touch) -> bool {
        let (slants, direction) = (self.scratch.near.slants_of(piece), sweep.line.direction);
        let normal = touch.face.normal(slants);
        // Feet just under the top are lifted onto it, unless a slope has slid them there.
        let depth = match (self.step.last.contacts.sliding, direction == DVec2::NEG_Y) {
            (true, _) => self.rounding,
            (false, true) => self.lip,
            (false, false) => 4.0 * self.clearance,
        };
        let feet_y = self.at.y - self.half.y + direction.y * touch.distance;
        (self.is_ground(normal) || (self.one_ways.steep_too && normal.y > PARALLEL))
            && self.caster.gap(sweep, piece, slants, touch) >= -depth * normal.y
            && feet_y <= self.one_ways.open_above
    }
}

/// One straight stretch of a move.
pub(super) struct Leg {
    pub length: f64,
    pub stop: Option<Contact>,
}
