//! What keeps out a box that is carried or pushed, and whether it fits among those things.

use super::{Caster, Mover};
use crate::dim2::Role;
use crate::dim2::terrain::{Bounds, Line, Mobility, Piece};
use Obstacles::{All, Rigid, RigidAndRider};
use glam::DVec2;

/// The path to a new place is tested with a box of this share of the size, since a real path may round a corner.
pub(super) const PATH_BOX_SHARE: f64 = 0.55;

/// Which things keep the box out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Obstacles {
    All,
    /// Leaves out one-way platforms, dynamic bodies and characters that ride on the box. The last two move aside later.
    Rigid,
    /// As `Rigid`, plus a riding character that has no room to be lifted.
    RigidAndRider,
}

impl<C: Caster> Mover<'_, C> {
    /// The obstacles that cannot move aside for a box that goes from `start` to `target`.
    pub(super) fn rigid_obstacles(&mut self, start: DVec2, target: DVec2) -> Obstacles {
        let is_lifted = |piece: &&Piece| {
            let is_on_head = piece.source.role == Role::Character && !self.is_obstacle(piece, start, Rigid);
            is_on_head && self.overlaps(piece, target, self.half)
        };
        let Some(rider) = self.scratch.near.pieces.iter().find(is_lifted).cloned() else { return Rigid };
        let half = (rider.bounds.max - rider.bounds.min) / 2.0;
        let lifted = DVec2::new(rider.bounds.min.x, target.y + self.half.y) + half;
        self.scratch.near.cover(
            self.step.world,
            Bounds::swept(start, lifted, half.max(self.half)).grown(start.distance(target)),
        );
        let mut solids = self.scratch.near.pieces.iter().filter(|piece| piece.source.is_plain());
        let is_pinned = solids.any(|piece| self.overlaps(piece, lifted, half - DVec2::X * self.lip));
        if is_pinned { RigidAndRider } else { Rigid }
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
                let from = self.relative_start(piece, start);
                let via = from + (place - from) * bend;
                self.overlaps(piece, from, self.half * PATH_BOX_SHARE)
                    || [[from, via], [via, place]]
                        .iter()
                        .all(|&way| !self.enters(piece, way, self.half * PATH_BOX_SHARE))
            })
        };
        !obstacles().any(is_in) && [DVec2::ONE, DVec2::X, DVec2::Y].into_iter().any(is_clear)
    }

    pub(super) fn is_obstacle(&self, piece: &Piece, start: DVec2, counted: Obstacles) -> bool {
        let all_count = counted == All;
        match piece.source.role {
            _ if self.is_missed(piece, start) => false,
            Role::Solid => all_count || piece.source.mobility != Mobility::Dynamic,
            Role::Character => counted != Rigid || piece.bounds.min.y < start.y + self.half.y,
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
        let edges = self.scratch.near.edges_of(piece);
        piece
            .faces()
            .any(|face| counts(face.normal(edges)) && piece.gap(edges, face, place, self.half) >= -leeway)
    }

    /// Whether a box enters `piece` on its way from one place to another.
    pub(super) fn enters(&self, piece: &Piece, [from, to]: [DVec2; 2], half: DVec2) -> bool {
        let line = (to - from).try_normalize().map(|direction| Line::new(direction, self.rounding));
        let interval = line.and_then(|line| piece.clip(self.scratch.near.edges_of(piece), from, half, &line));
        interval.is_some_and(|interval| (0.0..=from.distance(to)).contains(&interval.enter))
    }
}
