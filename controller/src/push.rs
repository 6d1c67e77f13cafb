//! Being carried and lifted, and pushing a dynamic body, in either number of dimensions.

use glam::DVec3;

/// rapier caps the velocity that it reports. A body that has gone this many times as fast was sent away, and carries nobody.
pub(crate) const SENT_AWAY: f64 = 10.0;

/// The part of a `ride` on a platform that a character has made, which has `moved` along with the solids.
pub(crate) fn part_made(ride: DVec3, moved: DVec3) -> DVec3 {
    moved.max(ride.min(DVec3::ZERO)).min(ride.max(DVec3::ZERO))
}

/// How far ground has lifted a flight that wants to `rise`, by a `push`. That counts towards the rise. If it is more
/// than all of it, the rest of the flight is a drop, which lands on the lift.
pub(crate) fn lift_of_flight(push: DVec3, rise: f64, ground_normal_y: f64) -> f64 {
    if rise > 0.0 && push.y >= ground_normal_y * push.length() { push.y } else { 0.0 }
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
