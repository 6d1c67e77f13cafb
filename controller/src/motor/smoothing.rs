//! A speed that eases towards its target.

use crate::tolerance::SPEED_SLACK;
use serde::{Deserialize, Serialize};

/// A speed on a critically damped spring ("smooth damp").
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Smoothed {
    pub speed: f32,
    acceleration: f32,
}

impl Smoothed {
    pub fn at(speed: f32) -> Self {
        Self { speed, acceleration: 0.0 }
    }

    /// The sum of this speed times `share` and `other` times `other_share`.
    #[cfg(feature = "3d")]
    pub fn mixed(self, share: f32, other: Self, other_share: f32) -> Self {
        Self {
            speed: self.speed * share + other.speed * other_share,
            acceleration: self.acceleration * share + other.acceleration * other_share,
        }
    }

    /// Eases towards `target` for `dt` and returns the tick's mean speed. A `time` of 0 is instant.
    pub fn approach(&mut self, target: f32, top_speed: f32, time: f32, dt: f32) -> f32 {
        let (before, error) = (self.speed, self.speed - target);
        if time <= dt / 16.0 || error.abs() <= SPEED_SLACK * top_speed {
            *self = Self::at(target);
            return target;
        }
        let omega = 2.0 / time;
        let decay = libm::expf(-omega * dt);
        let drift = (self.acceleration + omega * error) * dt;
        self.acceleration = (self.acceleration - omega * drift) * decay;
        self.speed = target + (error + drift) * decay;
        if (self.speed - target) * error < 0.0 {
            *self = Self::at(target);
        }
        (before + self.speed) / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distance_lost_to_a_start_is_the_smooth_time_at_any_tick_rate() {
        for hz in [30, 60, 144, 240] {
            let (mut run, dt) = (Smoothed::default(), 1.0 / hz as f32);
            let distance: f32 = (0..hz).map(|_| run.approach(6.0, 6.0, 0.1, dt) * dt).sum();
            assert!((distance - 6.0 * 0.9).abs() < 0.005, "{hz} Hz: {distance}");
            assert_eq!(run.speed, 6.0);
        }
    }
}
