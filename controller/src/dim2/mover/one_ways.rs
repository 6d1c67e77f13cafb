//! One-way platforms: which of their faces hold the box, dropping through one, and getting back on one.

use super::{Caster, Impact, Mover, Sweep};
use crate::dim2::motor::MoveMode;
use crate::dim2::terrain::{Edge, Face, Line, Piece};
use crate::dim2::{Purpose, Role};
use crate::tolerance::{JOLT, ROUNDING};
use glam::DVec2;

/// Which faces of one-way platforms block at present.
#[derive(Clone, Copy)]
pub(super) struct OneWays {
    /// Faces too steep to stand on block only a fall, and hold whoever it left wedged on them.
    pub steep_too: bool,
    /// Platforms above this height are climbed through.
    pub open_above: f64,
}

impl<C: Caster> Mover<'_, C> {
    #[inline]
    pub(super) fn is_held_by_one_way(&self, sweep: &Sweep, piece: &Piece, impact: Impact) -> bool {
        piece.source.role == Role::OneWay
            && (self.is_from_above(sweep, piece, impact)
                || self.is_low_end(sweep.line.direction, piece, impact))
    }

    #[inline]
    fn is_from_above(&self, sweep: &Sweep, piece: &Piece, impact: Impact) -> bool {
        let (edges, direction) = (self.scratch.near.edges_of(piece), sweep.line.direction);
        let normal = impact.face.normal(edges);
        // Feet just under the top are lifted onto it, unless a slope has slid them there.
        let depth = match (self.step.last.contacts.sliding, direction == DVec2::NEG_Y) {
            (true, _) => self.rounding,
            (false, true) => self.lip,
            (false, false) => 4.0 * self.clearance,
        };
        (self.is_ground(normal) || (self.one_ways.steep_too && normal.y > ROUNDING))
            && self.caster.gap(sweep, piece, edges, impact) >= -depth * normal.y
            && self.feet_at(direction, impact) <= self.one_ways.open_above
    }

    /// The height of the feet when a cast along `direction` makes `impact`.
    #[inline]
    fn feet_at(&self, direction: DVec2, impact: Impact) -> f64 {
        self.at.y - self.half.y + direction.y * impact.distance
    }

    /// Whether a walk has met the end of a one-way that is no more than a lip above the feet, and is heading under it.
    /// That end is an edge to step onto. A stride past it would leave the feet too deep to be lifted.
    #[cold]
    fn is_low_end(&self, direction: DVec2, piece: &Piece, impact: Impact) -> bool {
        let edges = self.scratch.near.edges_of(piece);
        let ([_, end], outward) = (piece.ends(edges, impact.face), impact.face.normal(edges));
        let rises_from_end =
            |edge: &&Edge| edge.ends.contains(&end) && edge.normal.y > 0.0 && edge.normal.x * outward.x > 0.0;
        let top = edges.iter().find(rises_from_end).map_or(DVec2::Y, |edge| edge.normal);
        self.ground.is_some_and(|ground| direction == ground.tangent(direction.x.signum()))
            && matches!(impact.face, Face::Left | Face::Right)
            && end.y - self.feet_at(direction, impact) < self.lip - self.clearance
            && self.is_ground(top)
            && top.dot(direction) < -ROUNDING
    }

    /// Whether the box was above a face of the one-way `piece` that can hold it.
    pub(super) fn was_above(&self, piece: &Piece) -> bool {
        let (edges, (from, doubt)) = (self.scratch.near.edges_of(piece), self.start_relative_to(piece));
        let is_falling = self.wanted.y < 0.0 && !self.keeps_to_ground;
        piece.faces().any(|face| {
            let normal = face.normal(edges);
            (self.is_ground(normal) || (normal.y > 0.0 && is_falling))
                && piece.gap(edges, face, from, self.half) >= -3.0 * self.clearance - doubt
        })
    }

    /// Lifts the feet out of a one-way platform that they were over when the tick began, or are only a lip deep in,
    /// if there is room. A solid may have pressed them in, or its end may have risen past them as they followed it.
    #[inline]
    pub(super) fn regain_one_ways(&mut self) {
        if !self.scratch.near.has(Role::OneWay) || self.step.mode == MoveMode::Drop {
            return;
        }
        let Some(highest) = self.highest_rise(f64::INFINITY) else { return };
        let ceiling = self.cast(Purpose::Step, DVec2::Y, highest);
        if let Some(rise) = ceiling.map_or(Some(highest), |ceiling| self.highest_rise(ceiling.distance)) {
            self.at.y += rise;
            self.find_ground_in_place();
        }
    }

    /// The rise onto the highest of those platforms that is within `headroom`.
    fn highest_rise(&self, headroom: f64) -> Option<f64> {
        let pieces = self.scratch.near.pieces.iter().filter(|piece| piece.source.role == Role::OneWay);
        pieces.filter_map(|piece| self.rise_onto(piece)).filter(|&rise| rise <= headroom).reduce(f64::max)
    }

    /// How far the box has to rise to stand on the one-way `piece`, if it is in that and should not be.
    fn rise_onto(&self, piece: &Piece) -> Option<f64> {
        let (edges, down) = (self.scratch.near.edges_of(piece), Line::new(DVec2::NEG_Y, self.rounding));
        let depth_in_ground = |centre: DVec2| {
            let top = piece.clip(edges, centre, self.half, &down)?;
            self.is_ground(top.face.normal(edges)).then_some(-top.enter)
        };
        let depth = self.is_in(piece, self.at).then(|| depth_in_ground(self.at))??;
        let shift = self.step.world.motion_of(piece.source.collider, self.step.dt).of_point(self.step.centre);
        // A moving one may have left a falling box behind, and been caught up with from the side.
        let was_over = (self.step.last.contacts.below || piece.source.is_still())
            && !self.outcome.contacts.sliding
            && depth_in_ground(self.step.centre + shift).is_some_and(|depth| depth <= 3.0 * self.clearance);
        let is_held = (was_over && depth < self.half.y) || (self.is_grounded() && depth < self.lip);
        is_held.then_some(self.clearance + depth)
    }

    #[inline]
    pub(super) fn notice_one_way(&mut self) {
        let is_in = |piece: &Piece| piece.source.role == Role::OneWay && self.is_in(piece, self.at);
        let near = &self.scratch.near;
        self.outcome.is_in_one_way = near.has(Role::OneWay) && near.pieces.iter().any(is_in);
    }

    /// Puts the feet just under the one-way platform that they stand on, so that it no longer holds them. They also go
    /// under any other that is a little lower, as long as the whole drop is no jolt.
    pub(super) fn drop_through(&mut self) {
        let (near, down) = (&self.scratch.near, Line::new(DVec2::NEG_Y, self.rounding));
        let spare = JOLT * f64::from(self.step.settings.length_unit) - self.lip;
        let one_ways = near.pieces.iter().filter(|piece| piece.source.role == Role::OneWay);
        let tops = one_ways.filter_map(|piece| piece.clip(near.edges_of(piece), self.at, self.half, &down));
        let lowest =
            tops.map(|top| top.enter - self.clearance).filter(|&drop| drop <= spare).fold(0.0, f64::max);
        self.one_ways.open_above = f64::NEG_INFINITY;
        self.go(Purpose::Vertical, DVec2::NEG_Y, lowest + self.lip + 3.0 * self.clearance + self.lifted);
        self.one_ways.open_above = f64::INFINITY;
        self.keeps_to_ground = false;
    }
}
