//! Pushing a dynamic body, in either number of dimensions.

use glam::DVec3;

/// The part of a `ride` on a platform that a character has made, which has `moved` along with the solids.
pub(crate) fn part_made(ride: DVec3, moved: DVec3) -> DVec3 {
    moved.max(ride.min(DVec3::ZERO)).min(ride.max(DVec3::ZERO))
}

/// How fast a body is pushed, along one line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pace {
    speed: f32,
    /// It is never sent off faster than this, whichever way.
    fastest: f32,
}

impl Pace {
    /// The push of a character that wants to go at `wanted`. The body does not outrun that, or it would be met anew.
    pub fn steady(wanted: f32, top_speed: f32) -> Self {
        Self { speed: wanted.max(-top_speed).min(top_speed), fastest: wanted.abs() }
    }

    /// The same for a light body, which rolls on ahead.
    #[cfg(feature = "3d")]
    pub fn kick(wanted: f32) -> Self {
        Self { speed: wanted, fastest: f32::INFINITY }
    }

    /// The impulse that takes a body of `mass`, which goes at `present`, to this pace. It is zero if the body is that
    /// fast already. A body heavier than `full_speed_mass` is slower, in proportion.
    pub fn impulse(self, present: f32, mass: f32, full_speed_mass: f32) -> f32 {
        let speed = self.speed * (full_speed_mass / mass).min(1.0);
        let missing = speed - present;
        // Friction will take about as much again during the next step, so half of that is paid ahead.
        let ahead = (missing.abs().min(speed.abs()) / 2.0).min(self.fastest - speed.abs()).copysign(speed);
        if missing * speed > 0.0 { (missing + ahead) * mass } else { 0.0 }
    }
}
