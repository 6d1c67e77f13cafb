//! What a game's verbs do to the motor. Every vector is in the character's frame.

use super::{Momentum, Motor, Run};
use crate::motor::{is_aslant, usable_amount};
use glam::Vec3;

impl Motor {
    /// Replaces the level and the vertical part of the velocity, each unless `change` has none of it.
    pub fn set_velocity(&mut self, velocity: Vec3, change: Vec3) {
        self.dash.end();
        if change.with_y(0.0) != Vec3::ZERO {
            self.run = Run::committed(velocity.as_dvec3(), 0.0);
        }
        if change.y != 0.0 {
            self.jump.throw(velocity.y);
        }
    }

    /// Whether a dash, or a hold if it `is_climbing`, goes on as if `velocity` had not been added.
    pub fn shrugs_off(&self, velocity: Vec3, is_climbing: bool) -> bool {
        self.dash.outweighs(velocity.length())
            || (is_climbing && self.jump.is_held_against(velocity.length()))
    }

    pub fn add_velocity(&mut self, velocity: Vec3) {
        let way = self.run.velocity().normalize_or_zero();
        let boost = velocity.dot(way).max(0.0);
        if self.dash.outweighs(velocity.distance(way * boost)) {
            self.dash.speed_up(boost);
            return self.run.set_speed(self.run.velocity() + way * boost);
        }
        self.end_dash();
        self.run.set_speed(self.run.velocity() + velocity);
        self.jump.add(velocity.y);
    }

    pub fn launch(&mut self, velocity: Vec3) {
        self.end_dash();
        self.jump.spring(velocity.y);
        self.launch_left = velocity.y;
        if is_aslant(velocity) {
            (self.run, self.momentum) = (Run::coasting(velocity), Momentum::default());
        }
    }

    pub fn lock_steering(&mut self, seconds: f32) {
        self.locked = usable_amount(seconds);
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

    /// Goes on with `velocity` under a new up. After a sharp turn nothing is left of a jump or a platform.
    pub fn turn(&mut self, velocity: Vec3, is_sharp: bool) {
        if is_sharp {
            self.jump.stop();
            self.jump.cancel();
            (self.run, self.momentum) = (self.run.restarted(velocity), Momentum::default());
        }
        self.run.set_speed(velocity);
        self.jump.speed = velocity.y;
    }
}
