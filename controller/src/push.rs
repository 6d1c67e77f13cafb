//! Pushing a dynamic body, in either number of dimensions.

use glam::DVec3;

/// The part of a `ride` on a platform that a character has made, which has `moved` along with the solids.
pub(crate) fn part_made(ride: DVec3, moved: DVec3) -> DVec3 {
    moved.max(ride.min(DVec3::ZERO)).min(ride.max(DVec3::ZERO))
}

/// The impulse that takes a body of `mass`, which goes at `present`, to `speed` along the same line. It is
/// zero if the body is that fast already. A body heavier than `full_speed_mass` is slower, in proportion.
/// It is never sent off faster than `fastest`, so that it does not leave a character behind and get met anew.
pub(crate) fn impulse([speed, fastest]: [f32; 2], present: f32, mass: f32, full_speed_mass: f32) -> f32 {
    let speed = speed * (full_speed_mass / mass).min(1.0);
    let missing = speed - present;
    // Friction will take about as much again during the next step, so half of that is paid ahead.
    let ahead = (missing.abs().min(speed.abs()) / 2.0).min(fastest - speed.abs()).copysign(speed);
    if missing * speed > 0.0 { (missing + ahead) * mass } else { 0.0 }
}
