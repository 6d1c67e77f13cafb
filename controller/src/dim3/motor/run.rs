//! The horizontal half of the motor.

use crate::motor::{Easing, Smoothed};
use glam::{DQuat, DVec3, Vec3};
use serde::{Deserialize, Serialize};

/// A level velocity that eases towards what is held. Walls do not change it, so a push into a
/// corner cannot feed back and shake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Run {
    x: Smoothed,
    z: Smoothed,
    /// Seconds for which the input does not steer.
    committed: f32,
    /// The level velocity of a launch, which it keeps until it is steered against.
    coast: Vec3,
}

impl Run {
    /// A run that holds `velocity` for `seconds`, whatever the input.
    pub fn committed(velocity: DVec3, seconds: f32) -> Self {
        Self {
            x: Smoothed::at(velocity.x as f32),
            z: Smoothed::at(velocity.z as f32),
            committed: seconds,
            coast: Vec3::ZERO,
        }
    }

    pub fn coasting(velocity: Vec3) -> Self {
        Self { coast: velocity.with_y(0.0), ..Self::committed(velocity.as_dvec3(), 0.0) }
    }

    /// A run at `velocity` with no easing or commitment under way. A launch is still one.
    pub fn restarted(self, velocity: Vec3) -> Self {
        if self.is_coasting() { Self::coasting(velocity) } else { Self::committed(velocity.as_dvec3(), 0.0) }
    }

    /// Takes the level part of `velocity`, and goes on easing as it was. A launch changes by as much.
    pub fn set_speed(&mut self, velocity: Vec3) {
        if self.is_coasting() {
            self.coast += velocity.with_y(0.0) - self.velocity();
        }
        (self.x.speed, self.z.speed) = (velocity.x, velocity.z);
    }

    pub fn velocity(&self) -> Vec3 {
        Vec3::new(self.x.speed, 0.0, self.z.speed)
    }

    pub fn is_committed(&self) -> bool {
        self.committed > 0.0
    }

    pub fn is_coasting(&self) -> bool {
        self.coast != Vec3::ZERO
    }

    /// Turns with the solid underfoot, so that a straight walk is straight on that solid.
    pub fn turn(&mut self, rotation: DQuat) {
        let Vec3 { x: cos, z: sin, .. } = (rotation * DVec3::X).with_y(0.0).normalize_or(DVec3::X).as_vec3();
        (self.x, self.z) = (self.x.mixed(cos, self.z, -sin), self.z.mixed(cos, self.x, sin));
        self.coast = (rotation * self.coast.as_dvec3()).with_y(0.0).as_vec3();
    }

    /// Gives control back to the input.
    pub fn release(&mut self) {
        (self.committed, self.coast) = (0.0, Vec3::ZERO);
    }

    /// The same, but a launch goes on.
    pub fn end_commitment(&mut self) {
        self.committed = 0.0;
    }

    /// Lets `dt` pass.
    pub fn wait(&mut self, dt: f32) {
        self.committed = (self.committed - dt).max(0.0);
    }

    /// Eases towards `target` for `dt`, or with none holds its speed. Returns the distance covered.
    pub fn advance(&mut self, target: Option<DVec3>, top_speed: f32, easing: Easing, dt: f32) -> DVec3 {
        let (x, z) =
            match target.filter(|_| !self.is_committed()).map(|target| self.with_coast(target.as_vec3())) {
                Some(Vec3 { x, z, .. }) => {
                    (self.x.approach(x, top_speed, easing, dt), self.z.approach(z, top_speed, easing, dt))
                }
                None => (self.x.speed, self.z.speed),
            };
        self.wait(dt);
        DVec3::new(x.into(), 0.0, z.into()) * f64::from(dt)
    }

    /// `target`, with at least the speed of a launch in that launch's direction.
    fn with_coast(&mut self, target: Vec3) -> Vec3 {
        /// The share of a push across a launch that may be against it.
        const ACROSS: f32 = 0.3;
        let Some(way) = self.coast.try_normalize() else { return target };
        if target.dot(way) < -ACROSS * target.length() {
            self.coast = Vec3::ZERO;
            return target;
        }
        target + way * (self.coast - target).dot(way).max(0.0)
    }
}
