//! What a game's verbs do to the motor. Every vector is in the character's frame.

use super::Motor;
use crate::motor::{REGRAB_WAIT, Smoothed, is_aslant, usable_amount};
use glam::{BVec2, Vec2};

impl Motor {
    /// Replaces the parts of the velocity that `is_changed` names.
    pub fn set_velocity(&mut self, velocity: Vec2, is_changed: BVec2) {
        if is_changed.any() {
            self.dash.end();
        }
        if is_changed.x {
            (self.run, self.momentum, self.is_coasting) = (Smoothed::at(velocity.x), 0.0, false);
        }
        if is_changed.y {
            self.jump.throw(velocity.y);
        }
        self.leaving_ladder |= is_changed.y && velocity.y > 0.0;
        self.has_momentum |= is_changed.x || (is_changed.y && velocity.y > 0.0);
    }

    /// Whether a dash, or a hold if it `is_climbing`, goes on as if `velocity` had not been added.
    pub fn shrugs_off(&self, velocity: Vec2, is_climbing: bool) -> bool {
        self.dash.outweighs(velocity.length())
            || (is_climbing && self.jump.is_held_against(velocity.length()))
    }

    pub fn add_velocity(&mut self, velocity: Vec2) {
        let boost = (velocity.x * self.facing()).max(0.0);
        if self.dash.outweighs(velocity.distance(Vec2::X * self.facing() * boost)) {
            self.dash.speed_up(boost);
            self.run.speed += self.facing() * boost;
            return;
        }
        self.end_dash();
        self.run.speed += velocity.x;
        self.jump.add(velocity.y);
    }

    pub fn launch(&mut self, velocity: Vec2) {
        self.end_dash();
        let is_sideways = is_aslant(velocity.extend(0.0));
        self.set_velocity(velocity, BVec2::new(is_sideways, false));
        self.jump.spring(velocity.y);
        self.leaving_ladder |= velocity.y > 0.0;
        self.is_coasting |= is_sideways;
    }

    /// Ends the time in which it can still jump from the ground, or the wall, that it has left.
    pub fn lose_support(&mut self) {
        self.jump.lose_support();
        self.wall = None;
    }

    pub fn forget_platform(&mut self) {
        self.platform_velocity = Vec2::ZERO;
    }

    pub fn leave_ladder(&mut self) {
        self.ladder_wait = REGRAB_WAIT;
        self.lose_support();
    }

    pub fn lock_steering(&mut self, seconds: f32) {
        self.locked = usable_amount(seconds);
    }

    pub fn locked_for(&self) -> f32 {
        self.locked
    }

    pub fn gravity_scale(&self) -> f32 {
        self.jump.gravity_scale
    }

    /// Whether its velocity is all there is to know of it on the ground. `unit` is the length of a metre.
    pub fn is_settled(&self, unit: f32) -> bool {
        self.run.is_steady(unit) && self.jump.is_idle() && !self.dash.is_on() && self.locked == 0.0
    }

    pub fn refill_air_moves(&mut self) {
        self.jump.refill();
        self.dash.refill();
    }

    pub fn set_gravity_scale(&mut self, scale: f32) {
        if scale.is_finite() {
            self.jump.gravity_scale = scale.max(0.0);
        }
    }

    /// Goes on with `velocity` under a new up. After a sharp turn nothing is left of a jump, a wall or a platform.
    pub fn turn(&mut self, velocity: Vec2, is_sharp: bool) {
        if is_sharp {
            self.jump.stop();
            self.jump.cancel();
            (self.run, self.momentum, self.wall) = (Smoothed::default(), 0.0, None);
        }
        (self.run.speed, self.jump.speed) = (velocity.x - self.momentum, velocity.y);
    }
}
