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

/// A way out is onwards if it is within 60° of the push: this is the cosine.
const ONWARDS: f64 = 0.5;

/// Which things keep the box out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Obstacles {
    All,
    /// Not one-way platforms, nor dynamic bodies and characters on its head, which give way on their own next move.
    Unyielding,
}

impl<C: Caster> Mover<'_, C> {
    /// The nearest place to `target` that fits. Unless it is very near, the whole box must be able to
    /// slide there: a flat crusher does not squirt the character out round its edge. One that is
    /// already crushed may also go on the way that it was pushed, but not through to the far side.
    pub(super) fn find_room(&mut self, start: DVec2, target: DVec2, counted: Obstacles) -> Option<DVec2> {
        if counted == Unyielding && self.fits(start, target, counted) {
            return Some(target);
        }
        let fastest =
            self.fastest_within(Bounds::swept(start, target, self.half), start) + start.distance(target);
        let pushed = self.step.last.crush_normal.as_dvec2();
        let is_in_actor = |piece: &Piece| {
            let is_actor = piece.source.role == Role::Character || piece.source.mobility == Mobility::Dynamic;
            is_actor && self.overlaps(piece, start, self.half)
        };
        // How an actor got into the box is not known, so any way out of it will do.
        let gives_way = pushed == DVec2::ZERO && self.scratch.near.pieces.iter().any(is_in_actor);
        let very_near = fastest + 2.0 * self.lip + if gives_way { self.half.max_element() } else { 0.0 };
        let body_length = 2.0 * self.half.max_element();
        let radius = if pushed == DVec2::ZERO { FASTEST_SQUEEZE * fastest } else { body_length };
        let radius = radius.min(body_length + fastest).max(very_near);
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
        // A one-way platform lifts a toe that is on it, and does not push it off its end.
        let stays_above = |place: DVec2| {
            let near = &self.scratch.near;
            let is_met = |piece: &&Piece| {
                !piece.source.is_solid() && is_obstacle(piece) && self.overlaps(piece, target, self.half)
            };
            near.pieces.iter().filter(is_met).all(|piece| {
                let slants = near.slants_of(piece);
                piece.faces().any(|face| {
                    face.normal(slants).y > 0.0 && piece.gap(slants, face, place, self.half) >= 0.0
                })
            })
        };
        self.nearest_free(target, radius, is_obstacle, |place| {
            let (way, distance) = (place - target, place.distance(target));
            (distance <= very_near
                || way.dot(pushed) > ONWARDS * distance
                || (counted == All && slides_there(place)))
                && stays_above(place)
                && self.fits(start, place, counted)
        })
    }

    /// The last hope before a crush: any place that is no further off than the solids have just
    /// moved, whichever way they came.
    #[cold]
    pub(super) fn squeeze_out(&mut self, start: DVec2) -> Option<DVec2> {
        let radius =
            self.fastest_within(Bounds::around(start, self.half), start).min(self.half.min_element())
                + 2.0 * self.lip;
        self.scratch.near.cover(self.step.world, Bounds::around(start, self.half + radius));
        let is_obstacle = |piece: &Piece| self.is_obstacle(piece, start, Unyielding);
        self.nearest_free(start, radius, is_obstacle, |place| {
            let mut obstacles = self.scratch.near.pieces.iter().filter(|piece| is_obstacle(piece));
            obstacles.all(|piece| {
                self.overlaps(piece, start, self.half)
                    || !self.enters(piece, [start, place], self.half * SLIM)
            })
        })
    }

    /// Reports a crush, and remembers which way it began by pushing.
    #[cold]
    pub(super) fn be_crushed(&mut self, target: DVec2) {
        let (near, start) = (&self.scratch.near, self.at);
        let pushers = near.pieces.iter().filter(|piece| piece.source.is_solid() && !piece.source.is_plain());
        let normal = |piece: &Piece| {
            let slants = near.slants_of(piece);
            piece.nearest_face(slants, self.start_beside(piece, start), self.half).normal(slants)
        };
        let first_push = pushers.filter(|piece| self.overlaps(piece, start, self.half)).map(normal).next();
        let first_push = first_push.unwrap_or((target - start).normalize_or_zero()).as_vec2();
        let last = self.step.last;
        self.outcome.crush_normal = if last.contacts.crushed { last.crush_normal } else { first_push };
        self.outcome.contacts.crushed = true;
    }

    /// The furthest that a piece within `region` moved any point of a box at `centre`.
    fn fastest_within(&self, region: Bounds, centre: DVec2) -> f64 {
        let motions = self
            .scratch
            .near
            .pieces
            .iter()
            .filter(|piece| piece.bounds.touches(region))
            .map(|piece| self.motion_of(piece));
        motions
            .map(|motion| motion.of_point(centre).length() + motion.turn.abs() * self.half.length())
            .fold(0.0, f64::max)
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
