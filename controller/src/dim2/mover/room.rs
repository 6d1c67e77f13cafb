//! Where a pushed character has room.

use super::{Caster, Mover};
use crate::dim2::Role;
use crate::dim2::terrain::{Bounds, Line, Mobility, Piece};
use Obstacles::{All, Unyielding};
use glam::DVec2;

/// Between two solids that close at a slant, the character is squeezed out at up to this many
/// times their speed. A narrower wedge, under about 5°, crushes it.
const FASTEST_SQUEEZE: f64 = 12.0;
/// The way to a new place must be clear for this share of the box: it may round a corner that a straight line would clip.
const SLIM: f64 = 0.55;

/// Which things keep the box out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Obstacles {
    All,
    /// Not one-way platforms, nor dynamic bodies and characters on its head, which give way on their own next move.
    Unyielding,
}

impl<C: Caster> Mover<'_, C> {
    /// The nearest place to `target` that fits. Unless it is very near, the whole box must be able to
    /// slide there: a flat crusher does not squirt the character out round its edge.
    pub(super) fn find_room(&mut self, start: DVec2, target: DVec2, counted: Obstacles) -> Option<DVec2> {
        if counted == Unyielding && self.fits(start, target, counted) {
            return Some(target);
        }
        let travel = |piece: &Piece| {
            let motion = self.motion_of(piece);
            motion.of_point(start).length() + motion.turn.abs() * self.half.length()
        };
        let touching = self
            .scratch
            .near
            .pieces
            .iter()
            .filter(|piece| piece.bounds.touches(Bounds::swept(start, target, self.half)));
        let fastest = touching.map(travel).fold(0.0, f64::max) + start.distance(target);
        let is_in_actor = |piece: &Piece| {
            let is_actor = piece.source.role == Role::Character || piece.source.mobility == Mobility::Dynamic;
            is_actor && self.overlaps(piece, start, self.half)
        };
        let is_deep = self.step.last.contacts.crushed || self.scratch.near.pieces.iter().any(is_in_actor);
        let stuck_for_longer = if is_deep { self.half.max_element() } else { 0.0 };
        let very_near = fastest + 2.0 * self.lip + stuck_for_longer;
        let radius = (FASTEST_SQUEEZE * fastest).max(very_near).max(self.half.min_element() / 2.0);
        self.scratch.near.cover(self.step.world, Bounds::around(target, self.half + radius));

        let is_obstacle = |piece: &Piece| self.is_obstacle(piece, start, counted);
        let slides_there = |place: DVec2| {
            self.scratch.near.pieces.iter().filter(|piece| is_obstacle(piece)).all(|piece| {
                let (from, half) = (
                    self.start_beside(piece, start),
                    self.half - self.lip.min(self.half.min_element() / 2.0),
                );
                !self.overlaps(piece, from, half) && !self.enters(piece, [from, place], half)
            })
        };
        self.nearest_free(target, radius, is_obstacle, |place| {
            (place.distance(target) <= very_near || slides_there(place)) && self.fits(start, place, counted)
        })
    }

    /// The last hope before a crush: any place that is no further off than the solids are deep in
    /// the box, whichever way they came.
    #[cold]
    pub(super) fn squeeze_out(&mut self, start: DVec2) -> Option<DVec2> {
        let furthest = self.half.min_element() + self.lip;
        self.scratch.near.cover(self.step.world, Bounds::around(start, self.half + furthest));
        let (near, is_obstacle) =
            (&self.scratch.near, |piece: &Piece| self.is_obstacle(piece, start, Unyielding));
        let depth_of = |piece: &Piece| {
            let slants = near.slants_of(piece);
            -piece.gap(slants, piece.nearest_face(slants, start, self.half), start, self.half)
        };
        let obstacles = || near.pieces.iter().filter(|piece| is_obstacle(piece));
        let radius = (obstacles().map(depth_of).fold(0.0, f64::max) + 2.0 * self.lip).min(furthest);
        self.nearest_free(start, radius, is_obstacle, |place| {
            obstacles()
                .all(|piece| depth_of(piece) > 0.0 || !self.enters(piece, [start, place], self.half * SLIM))
        })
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

    fn is_obstacle(&self, piece: &Piece, start: DVec2, counted: Obstacles) -> bool {
        let all_count = counted == All;
        match piece.source.role {
            Role::Solid => all_count || piece.source.mobility != Mobility::Dynamic,
            Role::Character => all_count || piece.bounds.min.y < start.y + self.half.y,
            Role::OneWay => all_count && !self.step.last.contacts.on_ladder && self.was_above(piece, start),
            _ => false,
        }
    }

    /// Whether the box was above a face of the one-way `piece` that can hold it.
    fn was_above(&self, piece: &Piece, start: DVec2) -> bool {
        let (motion, slants) = (self.motion_of(piece), self.scratch.near.slants_of(piece));
        let (from, leeway) =
            (start + motion.of_point(start), 3.0 * self.clearance + motion.turn.abs() * self.half.length());
        let can_hold = |normal: DVec2| {
            self.is_ground(normal) || (normal.y > 0.0 && self.step.wanted.y < 0.0 && !self.keeps_to_ground)
        };
        piece
            .faces()
            .any(|face| can_hold(face.normal(slants)) && piece.gap(slants, face, from, self.half) >= -leeway)
    }

    /// Whether a box enters `piece` on its way from one place to another.
    fn enters(&self, piece: &Piece, [from, to]: [DVec2; 2], half: DVec2) -> bool {
        let line = (to - from).try_normalize().map(|direction| Line::new(direction, self.rounding));
        let passage = line.and_then(|line| piece.clip(self.scratch.near.slants_of(piece), from, half, &line));
        passage.is_some_and(|passage| (0.0..=from.distance(to)).contains(&passage.enter))
    }
}
