//! The random choices of generators and bots.

use crate::record::Frame;
use fastrand::Rng;
use surefoot_scenes::Held;

/// The tick rates of generated scenes, the usual ones more than once.
pub(super) const TICK_RATES: [f64; 9] = [30.0, 30.0, 50.0, 60.0, 60.0, 60.0, 120.0, 144.0, 240.0];

/// A player that looks for trouble.
pub(super) trait Bot {
    /// What to hold in the step after `last`.
    fn hold(&mut self, last: &Frame, rng: &mut Rng) -> Held;
}

/// Random choices that generators and bots make.
pub(super) trait Dice {
    fn between(&mut self, low: f64, high: f64) -> f64;
    fn chance(&mut self, probability: f64) -> bool;
    fn pick<T: Copy>(&mut self, options: &[T]) -> T;

    /// With some `probability`, gives `setting` a new value of three decimals.
    fn vary(&mut self, setting: &mut f32, probability: f64, low: f64, high: f64) {
        if self.chance(probability) {
            *setting = ((self.between(low, high) * 1000.0).round() / 1000.0) as f32;
        }
    }
}

impl Dice for Rng {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.f64()
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.f64() < probability
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.u32(..options.len() as u32) as usize]
    }
}
