//! What crates are like in either number of dimensions.

use surefoot_controller::glam::{DVec3, Vec3};
use surefoot_scenes::Crate3d;

/// Low enough that a pushed crate keeps its pace between ticks at 30 Hz.
pub(super) const FRICTION: f32 = 0.4;
/// The heaviest crate, in kilograms, that the player pushes at full speed.
pub(super) const FULL_SPEED_MASS: f32 = Crate3d::DEFAULT_MASS as f32;
/// A crate that is faster than this, in metres a second, looks ahead for contacts so that it does not sink in.
const FAST: f32 = 2.0;

/// A crate, as the latest step of the physics left it.
#[derive(Clone, Copy)]
pub(crate) struct CrateState {
    pub center: DVec3,
    pub velocity: Vec3,
}

/// How far ahead a crate looks for contacts in a step of `dt`.
pub(super) fn look_ahead(speed: f32, dt: f32) -> f32 {
    if speed > FAST { 2.0 * speed * dt } else { 0.0 }
}
