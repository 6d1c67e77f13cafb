//! The one way in which a mended controller moves: a cast that stops short of what it hits.

use super::Mover;
use crate::dim2::terrain::{Bounds, Face, Line, Nearby, Passage, Piece, Slant, Source};
use crate::dim2::tolerance::PARALLEL;
use crate::dim2::{Decision, Hit, Purpose, Query, Role};
use glam::DVec2;

/// Two grounds are level if they differ by less than this share of the clearance.
const LEVEL: f64 = 0.25;

/// A box about to be moved along a line.
#[derive(Clone, Copy)]
pub(in crate::dim2) struct Sweep {
    pub centre: DVec2,
    pub half: DVec2,
    pub line: Line,
    pub reach: f64,
    /// The cast starts this far back, so that it finds a face that the box is just inside.
    pub run_up: f64,
}

impl Sweep {
    /// Whether a passage of the box, or of a point on its outline, is a hit.
    #[inline]
    pub fn meets(&self, passage: &Passage) -> bool {
        // Off the axes, the run-up of a corner lies outside the box, where terrain is no obstacle.
        let is_ahead = passage.exit > 0.0 || self.line.direction.x * self.line.direction.y == 0.0;
        passage.enter <= self.reach && passage.enter >= -self.run_up && is_ahead
    }
}

/// Where a sweep first meets one piece.
#[derive(Clone, Copy)]
pub(in crate::dim2) struct Touch {
    pub distance: f64,
    pub face: Face,
}

/// A way to find where a moving box meets the terrain.
pub(in crate::dim2) trait Caster {
    fn touch(&self, sweep: &Sweep, piece: &Piece, slants: &[Slant]) -> Option<Touch>;

    /// Adds to `queries` the casts that `sweep` took. `whole` describes it as one cast of the box.
    fn describe(&self, sweep: &Sweep, near: &Nearby, whole: Query, queries: &mut Vec<Query>);
}

/// Which faces of one-way platforms block at present.
#[derive(Clone, Copy)]
pub(super) struct OneWays {
    /// Faces too steep to stand on block only a fall.
    pub steep_too: bool,
    /// Platforms above this height are climbed through.
    pub open_above: f64,
}

impl Default for OneWays {
    fn default() -> Self {
        Self { steep_too: false, open_above: f64::INFINITY }
    }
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
        let region = Bounds::swept(self.at, self.at + direction * reach, self.half);
        self.scratch.near.cover(self.step.world, region);
        self.scratch.log.casts += 1;
        let is_in_reach = self.scratch.near.pieces.iter().any(|piece| piece.bounds.touches(region));
        if is_in_reach || self.scratch.log.is_on {
            self.cast_at_pieces(purpose, direction, reach, region)
        } else {
            None
        }
    }

    fn cast_at_pieces(
        &mut self,
        purpose: Purpose,
        direction: DVec2,
        reach: f64,
        region: Bounds,
    ) -> Option<Contact> {
        let line = Line::new(direction, self.rounding);
        let sweep = Sweep { centre: self.at, half: self.half, line, reach, run_up: self.lip };
        let near = &self.scratch.near;
        let mut first: Option<(&Piece, Touch)> = None;
        for piece in near.pieces.iter().filter(|piece| piece.bounds.touches(region)) {
            let Some(touch) = self.caster.touch(&sweep, piece, near.slants_of(piece)) else { continue };
            let source = piece.source;
            let blocks = source.is_solid()
                || (source.role == Role::OneWay && self.is_from_above(&sweep, piece, touch));
            if blocks && first.is_none_or(|first| self.comes_before(direction, (piece, touch), first)) {
                first = Some((piece, touch));
            }
        }
        let contact = first.map(|(piece, touch)| {
            let normal = touch.face.normal(near.slants_of(piece));
            let track = piece.track(near.slants_of(piece), touch.face, self.half);
            Contact {
                distance: touch.distance - self.back_off(normal, direction),
                normal,
                track,
                source: piece.source,
            }
        });
        if self.scratch.log.is_on {
            let whole = self.describe(purpose, &sweep, first);
            self.caster.describe(&sweep, &self.scratch.near, whole, &mut self.scratch.log.queries);
        }
        contact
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

    fn is_from_above(&self, sweep: &Sweep, piece: &Piece, touch: Touch) -> bool {
        let slants = self.scratch.near.slants_of(piece);
        let (normal, direction) = (touch.face.normal(slants), sweep.line.direction);
        // Feet just under the top are lifted onto it, unless a slope has slid them there.
        let is_lifted = direction == DVec2::NEG_Y && !self.step.last.contacts.sliding;
        let leeway = normal.y * if is_lifted { self.lip } else { 4.0 * self.clearance };
        let feet_y = sweep.centre.y - sweep.half.y + direction.y * touch.distance;
        (self.is_ground(normal) || (self.one_ways.steep_too && normal.y > PARALLEL))
            && piece.gap(slants, touch.face, sweep.centre, sweep.half) >= -leeway
            && feet_y <= self.one_ways.open_above
    }

    #[cold]
    fn describe(&self, purpose: Purpose, sweep: &Sweep, first: Option<(&Piece, Touch)>) -> Query {
        let to = sweep.centre + sweep.line.direction * first.map_or(sweep.reach, |(_, touch)| touch.distance);
        let hit = first.map(|(piece, touch)| {
            let slants = self.scratch.near.slants_of(piece);
            let point = piece.touch_point(slants, touch.face, to, sweep.half).as_vec2();
            Hit { point, normal: touch.face.normal(slants).as_vec2(), collider: piece.source.collider }
        });
        let decision = hit.map_or(Decision::Clear, |hit| Decision::on(hit.normal, self.ground_normal_y));
        Query {
            purpose,
            from: sweep.centre.as_vec2(),
            to: to.as_vec2(),
            half_size: Some(sweep.half.as_vec2()),
            hit,
            decision,
        }
    }
}

/// One straight stretch of a move.
pub(super) struct Leg {
    pub length: f64,
    pub stop: Option<Contact>,
}
