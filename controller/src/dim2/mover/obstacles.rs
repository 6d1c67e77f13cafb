//! What keeps out a box that is carried or pushed, and whether it fits among those things.

use super::{Caster, Mover};
use crate::dim2::Role;
use crate::dim2::terrain::{Bounds, Line, Mobility, Piece};
use Obstacles::{All, Pinned, Unyielding};
use glam::DVec2;

/// The way to a new place must be clear for this share of the box: it may round a corner that a straight line would clip.
pub(super) const SLIM: f64 = 0.55;

/// Which things keep the box out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Obstacles {
    All,
    /// Not one-way platforms, nor dynamic bodies and characters on its head, which give way on their own next move.
    Unyielding,
    /// As `Unyielding`, when the character on its head has no room to give way.
    Pinned,
}

impl<C: Caster> Mover<'_, C> {
    /// What is left in the way of a box that goes from `start` to `target`, once all that can has given way.
    pub(super) fn unyielding(&mut self, start: DVec2, target: DVec2) -> Obstacles {
        let is_lifted = |piece: &&Piece| {
            let is_on_head =
                piece.source.role == Role::Character && !self.is_obstacle(piece, start, Unyielding);
            is_on_head && self.overlaps(piece, target, self.half)
        };
        let Some(rider) = self.scratch.near.pieces.iter().find(is_lifted).cloned() else { return Unyielding };
        let half = (rider.bounds.max - rider.bounds.min) / 2.0;
        let lifted = DVec2::new(rider.bounds.min.x, target.y + self.half.y) + half;
        self.scratch.near.cover(
            self.step.world,
            Bounds::swept(start, lifted, half.max(self.half)).grown(start.distance(target)),
        );
        let mut solids = self.scratch.near.pieces.iter().filter(|piece| piece.source.is_plain());
        let is_pinned = solids.any(|piece| self.overlaps(piece, lifted, half - DVec2::X * self.lip));
        if is_pinned { Pinned } else { Unyielding }
    }

    /// Whether the box is free at `place` and can get there from `start`.
    pub(super) fn fits(&self, start: DVec2, place: DVec2, counted: Obstacles) -> bool {
        let pieces = &self.scratch.near.pieces;
        let obstacles = || pieces.iter().filter(|piece| self.is_obstacle(piece, start, counted));
        let is_in = |piece: &Piece| {
            // rapier's solver lets a dynamic body rest a little inside the character.
            let slack = if piece.source.mobility == Mobility::Dynamic { self.lip / 2.0 } else { 0.0 };
            self.overlaps(piece, place, self.half - slack)
        };
        // Straight there, or along one axis and then the other.
        let is_clear = |bend: DVec2| {
            obstacles().all(|piece| {
                let from = self.start_beside(piece, start);
                let via = from + (place - from) * bend;
                self.overlaps(piece, from, self.half * SLIM)
                    || [[from, via], [via, place]]
                        .iter()
                        .all(|&way| !self.enters(piece, way, self.half * SLIM))
            })
        };
        !obstacles().any(is_in) && [DVec2::ONE, DVec2::X, DVec2::Y].into_iter().any(is_clear)
    }

    pub(super) fn is_obstacle(&self, piece: &Piece, start: DVec2, counted: Obstacles) -> bool {
        let all_count = counted == All;
        match piece.source.role {
            _ if self.is_missed(piece, start) => false,
            Role::Solid => all_count || piece.source.mobility != Mobility::Dynamic,
            Role::Character => counted != Unyielding || piece.bounds.min.y < start.y + self.half.y,
            Role::OneWay => all_count && !self.step.last.contacts.on_ladder && self.was_above(piece, start),
            _ => false,
        }
    }

    /// Whether the box was above a face of the one-way `piece` that can hold it.
    fn was_above(&self, piece: &Piece, start: DVec2) -> bool {
        let motion = self.motion_of(piece);
        let leeway = 3.0 * self.clearance + motion.turn.abs() * self.half.length();
        let is_falling = self.step.wanted.y < 0.0 && !self.keeps_to_ground;
        let can_hold = |normal: DVec2| self.is_ground(normal) || (normal.y > 0.0 && is_falling);
        self.is_above(piece, start + motion.of_point(start), leeway, can_hold)
    }

    /// Whether a box at `place` is at most `leeway` inside some face of `piece` whose normal `counts`.
    pub(super) fn is_above(
        &self,
        piece: &Piece,
        place: DVec2,
        leeway: f64,
        counts: impl Fn(DVec2) -> bool,
    ) -> bool {
        let slants = self.scratch.near.slants_of(piece);
        piece
            .faces()
            .any(|face| counts(face.normal(slants)) && piece.gap(slants, face, place, self.half) >= -leeway)
    }

    /// Whether a box enters `piece` on its way from one place to another.
    pub(super) fn enters(&self, piece: &Piece, [from, to]: [DVec2; 2], half: DVec2) -> bool {
        let line = (to - from).try_normalize().map(|direction| Line::new(direction, self.rounding));
        let passage = line.and_then(|line| piece.clip(self.scratch.near.slants_of(piece), from, half, &line));
        passage.is_some_and(|passage| (0.0..=from.distance(to)).contains(&passage.enter))
    }
}
