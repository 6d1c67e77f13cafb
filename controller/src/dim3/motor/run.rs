//! The horizontal half of the motor.

use crate::motor::Smoothed;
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
}

impl Run {
    /// A run that holds `velocity` for `seconds`, whatever the input.
    pub fn committed(velocity: DVec3, seconds: f32) -> Self {
        Self { x: Smoothed::at(velocity.x as f32), z: Smoothed::at(velocity.z as f32), committed: seconds }
    }

    pub fn velocity(&self) -> Vec3 {
        Vec3::new(self.x.speed, 0.0, self.z.speed)
    }

    pub fn is_committed(&self) -> bool {
        self.committed > 0.0
    }

    /// Turns with the solid underfoot, so that a straight walk is straight on that solid.
    pub fn turn(&mut self, rotation: DQuat) {
        let Vec3 { x: cos, z: sin, .. } = (rotation * DVec3::X).with_y(0.0).normalize_or(DVec3::X).as_vec3();
        (self.x, self.z) = (self.x.mixed(cos, self.z, -sin), self.z.mixed(cos, self.x, sin));
    }

    /// Gives control back to the input.
    pub fn release(&mut self) {
        self.committed = 0.0;
    }

    /// Eases towards `target` for `dt` and returns the distance covered.
    pub fn advance(&mut self, target: DVec3, top_speed: f32, time: f32, dt: f32) -> DVec3 {
        let (x, z) = if self.is_committed() {
            self.committed -= dt;
            (self.x.speed, self.z.speed)
        } else {
            (
                self.x.approach(target.x as f32, top_speed, time, dt),
                self.z.approach(target.z as f32, top_speed, time, dt),
            )
        };
        DVec3::new(x.into(), 0.0, z.into()) * f64::from(dt)
    }
}
