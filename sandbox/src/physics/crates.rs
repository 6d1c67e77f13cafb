//! What crates are like in either number of dimensions.

use surefoot_controller::glam::{DVec3, Vec3};
use surefoot_scenes::Crate3d;

/// Low enough that a pushed crate keeps its pace between ticks at 30 Hz.
pub(super) const FRICTION: f32 = 0.4;
/// The heaviest crate, in kilograms, that the player pushes at full speed.
pub(super) const FULL_SPEED_MASS: f32 = Crate3d::DEFAULT_MASS as f32;
/// A crate that falls faster than this, in metres a second, looks ahead for contacts so that it does not
/// sink in. One that slides must not: it would meet the side of the next floor tile.
const FALLING: f32 = 2.0;

/// A crate, as the latest step of the physics left it.
#[derive(Clone, Copy)]
pub(crate) struct CrateState {
    pub center: DVec3,
    pub velocity: Vec3,
}

/// How far ahead a crate looks for contacts in a step of `dt`.
pub(super) fn look_ahead(fall_speed: f32, dt: f32) -> f32 {
    if fall_speed > FALLING { 2.0 * fall_speed * dt } else { 0.0 }
}
