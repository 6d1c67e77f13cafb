//! Moving solids. They have already moved when a tick begins, so the character first catches up:
//!
//! 1. It goes as far as the point that it stands on went.
//! 2. If it does not fit there, it takes the nearest place that it fits and can get to.
//!    A one-way platform that it was above counts as solid.
//! 3. If there is none, it passes through such platforms.
//! 4. If there is still none, it is crushed and stays where it was.

use super::{Caster, Mover};
use crate::dim2::terrain::{Bounds, Line, Mobility, Motion, Piece};
use crate::dim2::{Purpose, Role};
use glam::DVec2;

/// Between two solids that close at a slant, the character is squeezed out at up to this many
/// times their speed. A narrower wedge, under about 5°, crushes it.
const FASTEST_SQUEEZE: f64 = 12.0;
/// The way to a new place must be clear for this share of the box: it may round a corner that a straight line would clip.
const SLIM: f64 = 0.55;

impl<C: Caster> Mover<'_, C> {
    #[inline]
    pub(super) fn go_with_solids(&mut self) {
        let carry = if self.step.is_fresh { self.carry_at_spawn() } else { self.carry() };
        let (near, was_crushed) = (&self.scratch.near, self.step.last.contacts.crushed);
        let is_buried = near
            .pieces
            .iter()
            .any(|piece| piece.source.is_plain() && self.overlaps(piece, self.at, self.half));
        if is_buried && !was_crushed {
            self.dig_out();
        } else if is_buried || !near.is_plain || carry != DVec2::ZERO {
            self.catch_up(carry);
        }
    }

    /// How far the ground took the point that the character stands on.
    #[inline]
    fn carry(&mut self) -> DVec2 {
        let Some(footing) = self.step.last.footing.filter(|footing| footing.carries) else {
            return DVec2::ZERO;
        };
        let motion = self.step.world.motion_of(footing.collider, self.step.dt);
        let carry = motion.of_point(self.at + footing.offset.as_dvec2());
        self.lifted = motion.turn.abs() * 2.0 * self.half.x;
        self.outcome.platform_velocity = (carry / self.step.dt).as_vec2();
        carry
    }

    /// A character that was put on a platform rides it from the first tick. One put inside a solid leaves it.
    #[cold]
    fn carry_at_spawn(&mut self) -> DVec2 {
        self.scratch.near.cover(self.step.world, Bounds::around(self.at, self.half * 3.0));
        let near = &self.scratch.near;
        let before = |piece: &Piece| self.at + self.motion_of(piece).of_point(self.at);
        if near
            .pieces
            .iter()
            .any(|piece| piece.source.is_solid() && self.overlaps(piece, before(piece), self.half))
        {
            if near
                .pieces
                .iter()
                .any(|piece| piece.source.is_solid() && self.overlaps(piece, self.at, self.half))
            {
                self.dig_out();
            }
            return DVec2::ZERO;
        }
        let down = Line::new(DVec2::NEG_Y, self.rounding);
        let underfoot =
            near.pieces.iter().filter(|piece| piece.source.role != Role::Ladder).filter(|piece| {
                let passage = piece.clip(near.slants_of(piece), before(piece), self.half, &down);
                passage.is_some_and(|it| {
                    (0.0..=self.lip).contains(&it.enter)
                        && self.is_ground(it.face.normal(near.slants_of(piece)))
                })
            });
        let carry =
            underfoot.map(|piece| before(piece) - self.at).min_by(|a, b| a.length().total_cmp(&b.length()));
        self.keeps_to_ground = carry.is_some() && self.step.wanted.y <= 0.0;
        carry.unwrap_or_default()
    }

    /// How `piece` moved, if it is of a kind that carries and pushes.
    fn motion_of(&self, piece: &Piece) -> Motion {
        if piece.source.mobility == Mobility::Still || piece.source.role == Role::Character {
            return Motion::default();
        }
        self.step.world.motion_of(piece.source.collider, self.step.dt)
    }

    /// Where the box was, relative to where `piece` is now.
    fn start_beside(&self, piece: &Piece, start: DVec2) -> DVec2 {
        start + self.motion_of(piece).of_point(start)
    }

    fn catch_up(&mut self, carry: DVec2) {
        let (start, target) = (self.at, self.at + carry);
        self.scratch.near.cover(self.step.world, Bounds::swept(start, target, self.half + self.lip));
        if self.fits(start, target, false) {
            if carry != DVec2::ZERO {
                self.jump_to(target, Purpose::Carry);
            }
        } else if let Some(place) =
            self.find_room(start, target, false).or_else(|| self.find_room(start, target, true))
        {
            self.lifted += place.distance(target) / f64::from(self.step.last.contacts.ground_normal.y);
            self.jump_to(place, Purpose::LeaveOverlap);
        } else if self.fits(start, start, true) {
            self.lifted += carry.length();
        } else if let Some(place) = self.squeeze_out(start) {
            self.jump_to(place, Purpose::LeaveOverlap);
        } else {
            self.outcome.contacts.crushed = true;
        }
    }

    /// Whether `piece` keeps the box out. Dynamic bodies, and characters on its head, give way on
    /// their own next move; like one-way platforms, they count only while there is a choice.
    fn is_obstacle(&self, piece: &Piece, start: DVec2, is_last_resort: bool) -> bool {
        match piece.source.role {
            Role::Solid => !(is_last_resort && piece.source.mobility == Mobility::Dynamic),
            Role::Character => !(is_last_resort && piece.bounds.min.y >= start.y + self.half.y),
            Role::OneWay => {
                !is_last_resort && !self.step.last.contacts.on_ladder && self.was_above(piece, start)
            }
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

    /// Whether the box is free at `place` and can get there from `start`.
    fn fits(&self, start: DVec2, place: DVec2, is_last_resort: bool) -> bool {
        let pieces = &self.scratch.near.pieces;
        let obstacles = || pieces.iter().filter(|piece| self.is_obstacle(piece, start, is_last_resort));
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

    /// Whether a box enters `piece` on its way from one place to another.
    fn enters(&self, piece: &Piece, [from, to]: [DVec2; 2], half: DVec2) -> bool {
        let line = (to - from).try_normalize().map(|direction| Line::new(direction, self.rounding));
        let passage = line.and_then(|line| piece.clip(self.scratch.near.slants_of(piece), from, half, &line));
        passage.is_some_and(|passage| (0.0..=from.distance(to)).contains(&passage.enter))
    }

    /// The nearest place to `target` that fits. Unless it is very near, the whole box must be able to
    /// slide there: a flat crusher does not squirt the character out round its edge.
    fn find_room(&mut self, start: DVec2, target: DVec2, is_last_resort: bool) -> Option<DVec2> {
        if is_last_resort && self.fits(start, target, true) {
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

        let is_obstacle = |piece: &Piece| self.is_obstacle(piece, start, is_last_resort);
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
            (place.distance(target) <= very_near || slides_there(place))
                && self.fits(start, place, is_last_resort)
        })
    }

    /// The last hope before a crush: any place that is no further off than the solids are deep in
    /// the box, whichever way they came.
    #[cold]
    fn squeeze_out(&mut self, start: DVec2) -> Option<DVec2> {
        let furthest = self.half.min_element() + self.lip;
        self.scratch.near.cover(self.step.world, Bounds::around(start, self.half + furthest));
        let (near, is_obstacle) = (&self.scratch.near, |piece: &Piece| self.is_obstacle(piece, start, true));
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

    /// Puts the feet just under the one-way platform that they stand on, so that it no longer holds them.
    pub(super) fn drop_through(&mut self) {
        self.one_ways.open_above = f64::NEG_INFINITY;
        self.go(Purpose::Vertical, DVec2::NEG_Y, self.lip + 3.0 * self.clearance + self.lifted);
        self.one_ways.open_above = f64::INFINITY;
        self.keeps_to_ground = false;
    }
}
