//! Pushing a dynamic body, in either number of dimensions.

use glam::DVec3;

/// The part of a `ride` on a platform that a character has made, which has `moved` along with the solids.
pub(crate) fn part_made(ride: DVec3, moved: DVec3) -> DVec3 {
    moved.max(ride.min(DVec3::ZERO)).min(ride.max(DVec3::ZERO))
}

/// How fast a body is pushed, along one line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pace {
    pub speed: f32,
    /// Whether the body may be sent off faster than that. A first push of a crate may not: the crate would
    /// leave the character behind, and be met anew.
    pub may_lead: bool,
}

impl Pace {
    /// The impulse that takes a body of `mass`, which goes at `present`, to this pace. It is zero if the body is that
    /// fast already. A body heavier than `full_speed_mass` is slower, in proportion.
    pub fn impulse(self, present: f32, mass: f32, full_speed_mass: f32) -> f32 {
        let speed = self.speed * (full_speed_mass / mass).min(1.0);
        let missing = speed - present;
        // Friction will take about as much again during the next step, so half of that is paid ahead.
        let ahead = if self.may_lead { missing.abs().min(speed.abs()).copysign(speed) / 2.0 } else { 0.0 };
        if missing * speed > 0.0 { (missing + ahead) * mass } else { 0.0 }
    }
}
