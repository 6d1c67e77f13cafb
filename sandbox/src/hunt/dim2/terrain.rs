//! A walled yard with a random mix of features in it.

use super::features::{FLOORS, LIVELY, STILL, Yard};
use crate::hunt::dice::Dice;
use fastrand::Rng;
use surefoot_controller::dim2::Settings;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::Level2d;

pub(super) fn level(rng: &mut Rng, settings: Settings, is_still: bool) -> Level2d {
    let origin = if rng.chance(0.1) {
        DVec2::new(rng.pick(&[-4000.0, 300.0, 2000.0]), rng.pick(&[0.0, -500.0]))
    } else {
        DVec2::ZERO
    };
    let mut yard =
        Yard { level: Level2d::default(), settings, origin, width: f64::from(rng.u32(10..24)), rng };
    yard.walls();
    yard.rng.pick(&FLOORS)(&mut yard);
    for _ in 0..yard.rng.u32(1..4) {
        let feature = yard.rng.pick(&STILL);
        (0..yard.rng.u32(1..6)).for_each(|_| feature(&mut yard));
    }
    if !is_still && yard.rng.chance(0.55) {
        for _ in 0..yard.rng.u32(1..3) {
            let feature = yard.rng.pick(&LIVELY);
            (0..yard.rng.u32(1..4)).for_each(|_| feature(&mut yard));
        }
    }
    if settings.body.crouch_height > 0.0 {
        (0..yard.rng.u32(..4)).for_each(|_| yard.crawlway());
    }
    if !is_still && yard.rng.chance(0.2) {
        (0..yard.rng.u32(1..5)).for_each(|_| yard.spring());
    }
    yard.level.spawn = origin + DVec2::new(yard.width / 2.0, 12.0);
    yard.level
}
