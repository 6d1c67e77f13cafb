//! What a hunt needs to know about two or three dimensions.

use crate::simulation::{Frame, Pose, Recording, Stage};
use fastrand::Rng;
use std::ops::Range;
use surefoot_controller::Tunable;
use surefoot_scenes::{Held, Scene};

/// The tick rates of generated scenes, the usual ones more than once.
pub(super) const TICK_RATES: [f64; 9] = [30.0, 30.0, 50.0, 60.0, 60.0, 60.0, 120.0, 144.0, 240.0];

/// A player that looks for trouble.
pub(super) trait Bot {
    /// What to hold in the step after `last`.
    fn hold(&mut self, last: &Frame, rng: &mut Rng) -> Held;
}

pub(super) trait Space: Sync {
    /// A scene with new terrain, character and tick rate. `is_still` leaves out all but still solids.
    fn generate(&self, rng: &mut Rng, is_still: bool) -> Scene;

    /// A new character somewhere in the level.
    fn starting_pose(&self, stage: &Stage, rng: &mut Rng) -> Pose;

    fn bot(&self, scene: &Scene) -> Box<dyn Bot>;

    /// Moves the scene's spawn to where `frame` has the character.
    fn spawn_at(&self, scene: &mut Scene, frame: &Frame);

    /// The scene with only what `recording` came near, in the smallest pieces that can stand alone.
    fn cropped(&self, stage: &Stage, recording: &Recording) -> Scene;

    /// How many solids and other things the level has.
    fn count_things(&self, scene: &Scene) -> usize;

    fn remove_things(&self, scene: &mut Scene, range: Range<usize>);

    /// Scenes that differ from `scene` by one simplification each, such as a solid that no longer moves.
    fn simpler(&self, scene: &Scene) -> Vec<Scene>;

    /// The level's coordinates and speeds, to be rounded.
    fn numbers<'a>(&self, scene: &'a mut Scene) -> Vec<&'a mut f64>;

    fn tunables<'a>(&self, scene: &'a mut Scene) -> Vec<&'a mut dyn Tunable>;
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
