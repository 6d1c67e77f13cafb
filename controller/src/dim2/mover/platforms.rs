//! Moving solids. They have already moved when a tick begins, so the character first catches up:
//!
//! 1. The carry moves the box as far as the point that it stands on went.
//! 2. If the box does not fit there, it takes the nearest place that it fits and can get to.
//!    A one-way platform that it was above counts as solid.
//! 3. If there is none, the search is repeated among rigid obstacles only.
//! 4. If there is still none, the box stays where it was, or takes any place within the solids' travel.
//! 5. If it fits in neither, the character is crushed.

use super::obstacles::Obstacles::All;
use super::{Caster, Mover};
use crate::dim2::terrain::{Bounds, Line, Mobility, Motion, Piece};
use crate::dim2::{Purpose, Role};
use glam::DVec2;

impl<C: Caster> Mover<'_, C> {
    #[inline]
    pub(super) fn follow_moving_solids(&mut self) {
        let carry = if self.step.is_fresh { self.carry_at_spawn() } else { self.carry() };
        let (near, was_crushed) = (&self.scratch.near, self.step.last.contacts.crushed);
        let is_inside = near.pieces.iter().any(|piece| {
            piece.source.is_plain()
                && self.overlaps(piece, self.at, self.half)
                && !self.is_missed(piece, self.at)
        });
        if is_inside && !was_crushed {
            self.depenetrate();
        } else if is_inside || !near.is_plain || carry != DVec2::ZERO {
            self.carry_and_push(carry);
        }
    }

    /// How far the ground took the point that the character stands on.
    #[inline]
    fn carry(&mut self) -> DVec2 {
        let Some(ground) = self.step.last.ground.filter(|ground| ground.carries) else {
            return DVec2::ZERO;
        };
        let motion = self.step.world.motion_of(ground.collider, self.step.dt);
        let carry = motion.of_point(self.at + ground.offset.as_dvec2());
        self.lifted = motion.turn.abs() * 2.0 * self.half.x;
        self.outcome.platform_velocity = (carry / self.step.dt).as_vec2();
        carry
    }

    /// The carry of a character that was just placed on a platform. One placed inside a solid is depenetrated.
    #[cold]
    fn carry_at_spawn(&mut self) -> DVec2 {
        self.scratch.near.cover(self.step.world, Bounds::around(self.at, self.half * 3.0));
        let near = &self.scratch.near;
        let before = |piece: &Piece| self.relative_start(piece, self.at);
        let solids = || near.pieces.iter().filter(|piece| piece.source.is_solid());
        if solids().any(|piece| self.overlaps(piece, before(piece), self.half)) {
            if solids().any(|piece| self.overlaps(piece, self.at, self.half)) {
                self.depenetrate();
            }
            return DVec2::ZERO;
        }
        let down = Line::new(DVec2::NEG_Y, self.rounding);
        let underfoot =
            near.pieces.iter().filter(|piece| piece.source.role != Role::Ladder).filter(|piece| {
                let interval = piece.clip(near.edges_of(piece), before(piece), self.half, &down);
                interval.is_some_and(|it| {
                    (0.0..=self.lip).contains(&it.enter)
                        && self.is_ground(it.face.normal(near.edges_of(piece)))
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
    pub(super) fn relative_start(&self, piece: &Piece, start: DVec2) -> DVec2 {
        start + self.motion_of(piece).of_point(start)
    }

    fn carry_and_push(&mut self, carry: DVec2) {
        let (start, target) = (self.at, self.at + carry);
        self.scratch.near.cover(self.step.world, Bounds::swept(start, target, self.half + self.lip));
        if self.fits(start, target, All) {
            if carry != DVec2::ZERO {
                self.teleport(target, Purpose::Carry);
            }
        } else {
            self.resolve_push(start, carry);
        }
    }

    fn resolve_push(&mut self, start: DVec2, carry: DVec2) {
        let target = start + carry;
        let rigid_obstacles = self.rigid_obstacles(start, target);
        if let Some(place) =
            self.find_room(start, target, All).or_else(|| self.find_room(start, target, rigid_obstacles))
        {
            // A sideways push can leave the feet above their slope, so the ground is looked for that much deeper.
            // The cap keeps a long push off a ledge from snapping the box to the floor below.
            let push = place.distance(target).min(self.half.min_element() / 2.0);
            self.lifted += push / f64::from(self.step.last.contacts.ground_normal.y);
            self.teleport(place, Purpose::LeaveOverlap);
        } else if self.fits(start, start, rigid_obstacles) {
            self.lifted += carry.length();
        } else if let Some(place) = self.find_room_within_travel(start, rigid_obstacles) {
            self.teleport(place, Purpose::LeaveOverlap);
        } else {
            self.report_crush(target);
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
