//! A speed that eases towards its target.

use crate::tolerance::SPEED_SLACK;
use serde::{Deserialize, Serialize};

/// A run that leaves the ground keeps gaining as it did, unless the air is more than this many times as slow to
/// answer. The same holds for a landing.
const CARRIED_OVER: f32 = 2.0;

/// How quickly a speed follows its target on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Easing {
    /// The smoothing time; 0 is instant.
    time: f32,
    is_grounded: bool,
}

impl Easing {
    pub fn new(is_grounded: bool, on_ground: f32, in_air: f32) -> Self {
        Self { time: if is_grounded { on_ground } else { in_air }, is_grounded }
    }

    /// The share of an acceleration that lives on from the tick `before`. A softer spring, as on ice, would never
    /// have built up so much.
    fn share_kept_from(self, before: Self) -> f32 {
        let longest = before.time * if self.is_grounded == before.is_grounded { 1.0 } else { CARRIED_OVER };
        if self.time > longest { (before.time / self.time) * (before.time / self.time) } else { 1.0 }
    }
}

/// A speed on a critically damped spring ("smooth damp").
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Smoothed {
    pub speed: f32,
    acceleration: f32,
    /// What built up that acceleration.
    easing: Easing,
}

impl Smoothed {
    pub fn at(speed: f32) -> Self {
        Self { speed, ..Self::default() }
    }

    /// Whether its acceleration can be forgotten at a cost of well under a millimetre. `unit` is the length of a metre.
    #[cfg(feature = "2d")]
    pub fn is_steady(&self, unit: f32) -> bool {
        const LOST: f32 = 2e-5;
        self.acceleration.abs() * self.easing.time * self.easing.time <= LOST * unit
    }

    /// The sum of this speed times `share` and `other` times `other_share`.
    #[cfg(feature = "3d")]
    pub fn mixed(self, share: f32, other: Self, other_share: f32) -> Self {
        Self {
            speed: self.speed * share + other.speed * other_share,
            acceleration: self.acceleration * share + other.acceleration * other_share,
            easing: if self.acceleration == 0.0 { other.easing } else { self.easing },
        }
    }

    /// Eases towards `target` for `dt` and returns the tick's mean speed.
    pub fn approach(&mut self, target: f32, top_speed: f32, easing: Easing, dt: f32) -> f32 {
        let (before, error) = (self.speed, self.speed - target);
        if easing.time <= dt / 16.0 || error.abs() <= SPEED_SLACK * top_speed {
            *self = Self::at(target);
            return target;
        }
        let (omega, acceleration) =
            (2.0 / easing.time, self.acceleration * easing.share_kept_from(self.easing));
        let decay = libm::expf(-omega * dt);
        let drift = (acceleration + omega * error) * dt;
        let speed = target + (error + drift) * decay;
        *self = Self { speed, acceleration: (acceleration - omega * drift) * decay, easing };
        if (speed - target) * error < 0.0 {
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
            let distance: f32 =
                (0..hz).map(|_| run.approach(6.0, 6.0, Easing::new(true, 0.1, 0.2), dt) * dt).sum();
            assert!((distance - 6.0 * 0.9).abs() < 0.005, "{hz} Hz: {distance}");
            assert_eq!(run.speed, 6.0);
        }
    }
}
