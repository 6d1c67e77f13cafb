//! Moving solids. They have already moved when a tick begins, so the character first catches up:
//!
//! 1. It goes as far as the point that it stands on went.
//! 2. If it does not fit there, it takes the nearest place that it fits and can get to.
//!    A one-way platform that it was above counts as solid.
//! 3. If there is none, it passes through such platforms.
//! 4. If there is still none, it is crushed and stays where it was.

use super::obstacles::Obstacles::All;
use super::{Caster, Mover};
use crate::dim2::terrain::{Bounds, Line, Mobility, Motion, Piece};
use crate::dim2::{Purpose, Role};
use glam::DVec2;

impl<C: Caster> Mover<'_, C> {
    #[inline]
    pub(super) fn go_with_solids(&mut self) {
        let carry = if self.step.is_fresh { self.carry_at_spawn() } else { self.carry() };
        let (near, was_crushed) = (&self.scratch.near, self.step.last.contacts.crushed);
        let is_buried = near.pieces.iter().any(|piece| {
            piece.source.is_plain()
                && self.overlaps(piece, self.at, self.half)
                && !self.is_missed(piece, self.at)
        });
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
        let before = |piece: &Piece| self.start_beside(piece, self.at);
        let solids = || near.pieces.iter().filter(|piece| piece.source.is_solid());
        if solids().any(|piece| self.overlaps(piece, before(piece), self.half)) {
            if solids().any(|piece| self.overlaps(piece, self.at, self.half)) {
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
    pub(super) fn motion_of(&self, piece: &Piece) -> Motion {
        if piece.source.mobility == Mobility::Still || piece.source.role == Role::Character {
            return Motion::default();
        }
        self.step.world.motion_of(piece.source.collider, self.step.dt)
    }

    /// Where the box was, relative to where `piece` is now.
    pub(super) fn start_beside(&self, piece: &Piece, start: DVec2) -> DVec2 {
        start + self.motion_of(piece).of_point(start)
    }

    fn catch_up(&mut self, carry: DVec2) {
        let (start, target) = (self.at, self.at + carry);
        self.scratch.near.cover(self.step.world, Bounds::swept(start, target, self.half + self.lip));
        if self.fits(start, target, All) {
            if carry != DVec2::ZERO {
                self.jump_to(target, Purpose::Carry);
            }
        } else {
            self.give_way(start, carry);
        }
    }

    fn give_way(&mut self, start: DVec2, carry: DVec2) {
        let target = start + carry;
        let unyielding = self.unyielding(start, target);
        if let Some(place) =
            self.find_room(start, target, All).or_else(|| self.find_room(start, target, unyielding))
        {
            // A push may leave the feet above the slope that they were on, but a long one is no reason to drop far.
            let push = place.distance(target).min(self.half.min_element() / 2.0);
            self.lifted += push / f64::from(self.step.last.contacts.ground_normal.y);
            self.jump_to(place, Purpose::LeaveOverlap);
        } else if self.fits(start, start, unyielding) {
            self.lifted += carry.length();
        } else if let Some(place) = self.squeeze_out(start, unyielding) {
            self.jump_to(place, Purpose::LeaveOverlap);
        } else {
            self.be_crushed(target);
        }
    }

    /// Puts the feet just under the one-way platform that they stand on, so that it no longer holds them.
    pub(super) fn drop_through(&mut self) {
        self.one_ways.open_above = f64::NEG_INFINITY;
        self.go(Purpose::Vertical, DVec2::NEG_Y, self.lip + 3.0 * self.clearance + self.lifted);
        self.one_ways.open_above = f64::INFINITY;
        self.keeps_to_ground = false;
    }
}
