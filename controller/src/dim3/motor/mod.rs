//! Held input to a wanted move. The motor never sees the world, so any mover can be put behind it.

mod momentum;
mod run;

pub(super) use momentum::Momentum;
pub(super) use run::Run;

use super::geometry::level;
use super::{Input, MotorSettings};
use crate::motor::{Arc, Jump};
use glam::{DQuat, DVec3};

/// The motor for one tick. Its state, a yaw, a [`Run`] and a [`Jump`], is kept in the character.
#[derive(Clone, Copy)]
pub(super) struct Motor {
    pub settings: MotorSettings,
    pub input: Input,
    pub dt: f32,
}

impl Motor {
    pub fn read_button(&self, jump: &mut Jump) {
        jump.read_button(self.input.jump, self.settings.jump_buffer, self.dt);
    }

    /// The yaw after this tick's turn.
    pub fn turn(&self, yaw: f64) -> f64 {
        wrapped(yaw + f64::from(self.input.turn * self.settings.turn_speed * self.dt))
    }

    /// Where the two axes of the input point in the world, no longer than 1.
    pub fn push(&self, yaw: f64) -> DVec3 {
        let stick = DVec3::new(self.input.x.into(), 0.0, (-self.input.y).into());
        turned(yaw, stick.clamp_length_max(1.0))
    }

    /// The level move that is wanted.
    pub fn run(&self, run: &mut Run, yaw: f64, grounded: bool) -> DVec3 {
        let MotorSettings { speed, ground_accel_time, air_accel_time, .. } = self.settings;
        let time = if grounded { ground_accel_time } else { air_accel_time };
        let by_motor = run.advance(self.push(yaw) * f64::from(speed), speed, time, self.dt);
        self.input.root_motion.map_or(by_motor, |root| turned(yaw, level(root.as_dvec3())))
    }

    /// Starts a jump if one is wanted and there is, or just was, ground. Returns whether it did.
    pub fn try_jump(&self, jump: &mut Jump, momentum: &mut Momentum, grounded: bool) -> bool {
        jump.read_support(grounded, self.settings.coyote_time, self.dt);
        let jumps = jump.is_wanted() && jump.is_supported();
        if jumps {
            self.launch(jump, momentum);
        }
        jumps
    }

    pub fn launch(&self, jump: &mut Jump, momentum: &mut Momentum) {
        jump.launch(self.arc().launch_speed);
        momentum.launch(*self, jump);
    }

    /// The height that a tick in the air gains; negative in a fall.
    pub fn rise(&self, jump: &mut Jump) -> f64 {
        jump.cut_if_released(self.arc(), self.settings.min_jump_height);
        jump.fall(self.arc().gravity, self.settings.max_fall_speed, self.dt).into()
    }

    fn arc(&self) -> Arc {
        Arc::new(self.settings.jump_height, self.settings.time_to_apex)
    }
}

/// A vector of the character's frame in the world's.
pub(super) fn turned(yaw: f64, local: DVec3) -> DVec3 {
    let (sin, cos) = libm::sincos(yaw.to_radians() / 2.0);
    DQuat::from_xyzw(0.0, sin, 0.0, cos) * local
}

pub(super) fn forward(yaw: f64) -> DVec3 {
    turned(yaw, DVec3::NEG_Z)
}

/// The yaw that looks along `direction`.
pub(super) fn yaw_of(direction: DVec3) -> f64 {
    // Adding zero turns a negative zero into the plain one.
    libm::atan2(-direction.x, -direction.z).to_degrees() + 0.0
}

/// An angle in degrees brought within -180 … 180. One that is not finite is 0.
pub(super) fn wrapped(degrees: f64) -> f64 {
    if degrees.is_finite() { degrees - 360.0 * (degrees / 360.0).round() } else { 0.0 }
}
