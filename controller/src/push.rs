//! Pushing and riding a dynamic body, in either number of dimensions.

use glam::DVec3;

/// A lift is looked for under this many dynamic bodies.
pub(crate) const TALLEST_STACK: usize = 8;
/// What a body rests on is at most this many half heights under its centre, even in a bounce.
pub(crate) const RESTS_WITHIN: f32 = 1.5;
/// It is looked for from this share of the way to the body's sides, so that what they only brush is missed.
pub(crate) const UNDER_THE_SIDES: f32 = 0.98;

/// The part of a `ride` on a platform that a character has made, which has `moved` along with the solids.
pub(crate) fn part_made(ride: DVec3, moved: DVec3) -> DVec3 {
    moved.max(ride.min(DVec3::ZERO)).min(ride.max(DVec3::ZERO))
}

/// The impulse that takes a body of `mass`, which goes at `present`, to `speed` along the same line. It is
/// zero if the body is that fast already. A body heavier than `full_speed_mass` is slower, in proportion.
pub(crate) fn impulse(speed: f32, present: f32, mass: f32, full_speed_mass: f32) -> f32 {
    let speed = speed * (full_speed_mass / mass).min(1.0);
    let missing = speed - present;
    // Friction will take about as much again during the next step, so half of that is paid ahead.
    let ahead = missing.abs().min(speed.abs()).copysign(speed) / 2.0;
    if missing * speed > 0.0 { (missing + ahead) * mass } else { 0.0 }
}
