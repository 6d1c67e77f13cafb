//! The velocity that a character keeps from the solid that it last rode.

use super::Controls;
use crate::dim3::geometry::level;
use crate::motor::Jump;
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Momentum {
    velocity: DVec3,
    /// What the solid has done of this tick's flight already, by carrying the character.
    carried: Option<DVec3>,
}

impl Momentum {
    /// Begins a tick of `dt`. `carry` is how far its ground or wall takes it, if it has one.
    pub fn ride(&mut self, carry: Option<DVec3>, dt: f32) {
        self.velocity = carry.map_or(self.velocity, |carry| carry / f64::from(dt));
        self.carried = carry.map(level);
    }

    /// Begins a tick of `dt` as if its ground or wall, if it `is_riding` one, went on as before.
    pub fn forecast(&mut self, is_riding: bool, dt: f32) {
        self.ride(is_riding.then(|| self.velocity * f64::from(dt)), dt);
    }

    pub fn turn(&mut self, rotation: DQuat) {
        self.velocity = rotation * self.velocity;
    }

    /// Adds to a `jump` that has just begun what it keeps of the solid's velocity.
    pub fn launch(&mut self, controls: &Controls, jump: &mut Jump) {
        let kept = controls.settings.platform_momentum;
        self.velocity = kept.map_or(level(self.velocity), |share| {
            self.velocity.with_y(self.velocity.y.max(0.0)) * f64::from(share)
        });
        self.carried = self.carried.map(|_| self.velocity * f64::from(controls.dt));
        jump.speed += self.velocity.y as f32;
    }

    /// What it adds to a tick of flight. The jump holds the upward part.
    pub fn drift(&self, dt: f32) -> DVec3 {
        level(self.velocity) * f64::from(dt) - self.carried.unwrap_or_default()
    }
}
