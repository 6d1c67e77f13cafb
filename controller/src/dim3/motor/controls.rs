//! One tick's input as the motor reads it, and the arithmetic of a yaw.

use crate::dim3::{Input, MotorSettings};
use crate::motor::Arc;
use crate::tolerance::SPEED_SLACK;
use glam::{DQuat, DVec3};

/// What steers one tick.
#[derive(Clone, Copy)]
pub(crate) struct Controls {
    pub settings: MotorSettings,
    pub input: Input,
    pub dt: f32,
    /// The game has locked the steering, so the input's axes are at rest.
    pub is_locked: bool,
    /// Dash was pressed on this tick.
    pub dashes: bool,
}

impl Controls {
    /// Puts the input's direction, if it has one, in terms of the axes and the turn of a character that faces `yaw`.
    pub fn aim(&mut self, yaw: f64, is_free: bool) {
        let Some(direction) = self.input.direction.map(|it| it.as_dvec3()) else { return };
        let most = f64::from(self.settings.turn_speed * self.dt);
        let turns = is_free && direction != DVec3::ZERO && most > 0.0;
        self.input.turn =
            if turns { (wrapped(yaw_of(direction) - yaw) / most).clamp(-1.0, 1.0) as f32 } else { 0.0 };
        if is_free || (self.input.x, self.input.y) == (0.0, 0.0) {
            let stick = turned(-self.turn(yaw), direction).as_vec3();
            // Rounding must not make a climb straight up a diagonal one.
            let axis = |part: f32| if part.abs() < SPEED_SLACK { 0.0 } else { part };
            (self.input.x, self.input.y) = (axis(stick.x), axis(-stick.z));
        }
    }

    /// The yaw after this tick's turn.
    pub fn turn(&self, yaw: f64) -> f64 {
        wrapped(yaw + f64::from(self.input.turn * self.settings.turn_speed * self.dt))
    }

    /// Where the two axes of the input point, no longer than 1.
    pub fn push(&self, yaw: f64) -> DVec3 {
        let stick = DVec3::new(self.input.x.into(), 0.0, (-self.input.y).into());
        turned(yaw, stick.clamp_length_max(1.0))
    }

    pub fn arc(&self) -> Arc {
        Arc::new(self.settings.jump_height, self.settings.time_to_apex)
    }
}

/// The vector `ahead` of a character that faces `yaw`.
pub(crate) fn turned(yaw: f64, ahead: DVec3) -> DVec3 {
    rotation_of(yaw) * ahead
}

/// A turn of `yaw` degrees about the upright.
pub(crate) fn rotation_of(yaw: f64) -> DQuat {
    let (sin, cos) = libm::sincos(yaw.to_radians() / 2.0);
    DQuat::from_xyzw(0.0, sin, 0.0, cos)
}

pub(crate) fn forward(yaw: f64) -> DVec3 {
    turned(yaw, DVec3::NEG_Z)
}

/// The yaw that looks along `direction`.
pub(crate) fn yaw_of(direction: DVec3) -> f64 {
    // Adding zero turns a negative zero into the plain one.
    libm::atan2(-direction.x, -direction.z).to_degrees() + 0.0
}

/// An angle in degrees brought within -180 … 180. One that is not finite is 0.
pub(crate) fn wrapped(degrees: f64) -> f64 {
    if degrees.is_finite() { degrees - 360.0 * (degrees / 360.0).round() } else { 0.0 }
}
