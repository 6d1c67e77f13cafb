//! The one way in which a mended controller moves: a cast that stops short of what it hits.

use super::{Caster, Impact, Mover, Ray, Sweep};
use crate::dim2::Purpose;
use crate::dim2::terrain::{Bounds, Face, Line, Piece, Source};
use crate::tolerance::ROUNDING;
use glam::DVec2;

/// Two grounds are level if they differ by less than this share of the clearance.
const LEVEL: f64 = 0.25;

/// A face that a cast met.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// How far the box may go. Negative if it is already closer than its clearance.
    pub distance: f64,
    pub normal: DVec2,
    /// Where the centre of the box is when it leaves the face at either end, the left or lower one first.
    pub extent: [DVec2; 2],
    pub source: Source,
}

impl Contact {
    /// The end of the extent that lies towards `side`.
    pub fn end(&self, side: f64) -> DVec2 {
        self.extent[usize::from(side > 0.0)]
    }

    /// Level ground of no length under a box at `centre`, made of this face's collider.
    pub fn level_at(&self, centre: DVec2) -> Self {
        Self { normal: DVec2::Y, extent: [centre; 2], distance: 0.0, source: self.source }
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
        let (first, last) = (self.extent[0].x + half.x, self.extent[1].x - half.x);
        DVec2::new(if first <= last { centre.x.clamp(first, last) - centre.x } else { 0.0 }, -half.y)
    }
}

impl<C: Caster> Mover<'_, C> {
    /// The first face within `length` of the box along the unit vector `direction`.
    #[inline(always)]
    pub(super) fn cast(&mut self, purpose: Purpose, direction: DVec2, length: f64) -> Option<Contact> {
        let max_distance = length + self.clearance;
        let region =
            Bounds::swept(self.at, self.at + direction * self.caster.ray_length(max_distance), self.half);
        self.scratch.near.cover(self.step.world, region);
        self.scratch.log.casts += 1;
        if self.scratch.log.is_on {
            self.record(purpose, direction, max_distance, region);
        }
        if !self.scratch.near.pieces.iter().any(|piece| piece.bounds.touches(region)) {
            None
        } else if direction == DVec2::NEG_Y {
            self.cast_down(max_distance, region)
        } else {
            self.cast_along(direction, max_distance, region)
        }
    }

    /// Most casts go straight down. With the direction a constant, every test of it is compiled away.
    #[inline(never)]
    fn cast_down(&self, max_distance: f64, region: Bounds) -> Option<Contact> {
        let sweep = self.sweep(DVec2::NEG_Y, max_distance);
        let (piece, impact) = self.first_impact(&sweep, region, |_, _| {})?;
        Some(self.contact(&sweep, piece, impact))
    }

    #[inline(never)]
    fn cast_along(&self, direction: DVec2, max_distance: f64, region: Bounds) -> Option<Contact> {
        let sweep = self.sweep(direction, max_distance);
        let (piece, impact) = self.first_impact(&sweep, region, |_, _| {})?;
        Some(self.contact(&sweep, piece, impact))
    }

    /// The piece in `region` that stops `sweep` first. Each ray that this takes is passed to `trace`.
    #[inline(always)]
    pub(super) fn first_impact(
        &self,
        sweep: &Sweep,
        region: Bounds,
        mut trace: impl FnMut(&Piece, Ray),
    ) -> Option<(&Piece, Impact)> {
        let (near, direction) = (&self.scratch.near, sweep.line.direction);
        let mut first: Option<(&Piece, Impact)> = None;
        for piece in near.pieces.iter().filter(|piece| piece.bounds.touches(region)) {
            if C::SKIPS_LOWER_PIECES
                && direction == DVec2::NEG_Y
                && first.is_some_and(|first| self.hides(first, piece))
            {
                continue;
            }
            let impact = self.caster.impact(sweep, piece, near.edges_of(piece), &mut |ray| trace(piece, ray));
            // The first test only spares the others.
            let is_neighbour = || !near.is_plain && piece.source.is_solid() && !piece.source.is_terrain();
            if let Some(impact) =
                impact.or_else(|| is_neighbour().then(|| self.sunk_face(piece, direction))?)
                && (piece.source.is_solid() || self.is_held_by_one_way(sweep, piece, impact))
                && first.is_none_or(|first| self.comes_before(direction, (piece, impact), first))
            {
                first = Some((piece, impact));
            }
        }
        first
    }

    /// A crate or a character may stay in the box for a tick. It then stops any move that would go deeper into it.
    #[cold]
    fn sunk_face(&self, neighbour: &Piece, direction: DVec2) -> Option<Impact> {
        let edges = self.scratch.near.edges_of(neighbour);
        let is_sunk = neighbour.overlaps(edges, self.at, self.half);
        let nearest = || neighbour.nearest_face(edges, self.at, self.half);
        // One that is about to be lifted is no ground, however far the box has been pushed up into it.
        let face = is_sunk.then(|| if self.is_on_head(neighbour) { Face::Bottom } else { nearest() })?;
        (face.normal(edges).dot(direction) < -ROUNDING).then_some(Impact { distance: self.clearance, face })
    }

    #[inline(always)]
    pub(super) fn sweep(&self, direction: DVec2, max_distance: f64) -> Sweep {
        let line = Line::new(direction, self.rounding);
        Sweep { centre: self.at, half: self.half, line, max_distance, back_off: self.lip }
    }

    /// Whether a cast down has met a plain, level floor that `piece` does not rise above, as the next tile does not.
    #[inline(always)]
    fn hides(&self, (floor, impact): (&Piece, Impact), piece: &Piece) -> bool {
        impact.face == Face::Top && floor.source.is_plain() && piece.bounds.max.y <= floor.bounds.max.y
    }

    #[inline(always)]
    fn contact(&self, sweep: &Sweep, piece: &Piece, impact: Impact) -> Contact {
        let edges = self.scratch.near.edges_of(piece);
        let normal = impact.face.normal(edges);
        Contact {
            distance: impact.distance - self.stopping_gap(normal, sweep.line.direction),
            normal,
            extent: self.caster.face_extent(sweep, piece, edges, impact),
            source: piece.source,
        }
    }

    /// How far short of a face a cast stops. Over ground the clearance is measured straight down,
    /// however the ground was met, so that finding it again moves nothing.
    #[inline]
    fn stopping_gap(&self, normal: DVec2, direction: DVec2) -> f64 {
        let closing = -normal.dot(direction);
        if self.is_ground(normal) && closing > normal.y {
            self.clearance * normal.y / closing
        } else {
            self.clearance
        }
    }

    /// Moves the box up to `length` along `direction`, and returns what stopped it and how far it got.
    #[inline]
    pub(super) fn go(&mut self, purpose: Purpose, direction: DVec2, length: f64) -> Segment {
        let stop = self.cast(purpose, direction, length);
        let length = stop.map_or(length, |contact| contact.distance.max(0.0));
        self.at += direction * length;
        Segment { length, stop }
    }

    /// Whether one impact counts before another. Under the feet, plain ground comes before other ground
    /// that is level with it, and a steep face counts only if stopping for the ground would enter it.
    #[inline]
    fn comes_before(&self, direction: DVec2, this: (&Piece, Impact), other: (&Piece, Impact)) -> bool {
        let lead = other.1.distance - this.1.distance;
        if direction != DVec2::NEG_Y || lead.abs() > self.clearance {
            return lead > 0.0;
        }
        let is_ground = |(piece, impact): (&Piece, Impact)| {
            self.is_ground(impact.face.normal(self.scratch.near.edges_of(piece)))
        };
        let are_level = lead.abs() <= LEVEL * self.clearance;
        match (is_ground(this), is_ground(other), this.0.source.is_plain(), other.0.source.is_plain()) {
            (is_ground, other_is, ..) if is_ground != other_is => is_ground,
            (true, true, is_plain, other_is) if are_level && is_plain != other_is => is_plain,
            _ => lead > 0.0,
        }
    }
}

/// One straight stretch of a move.
pub(super) struct Segment {
    pub length: f64,
    pub stop: Option<Contact>,
}
