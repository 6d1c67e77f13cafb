//! A fenced yard with a random mix of features in it, and a character of random size and tuning.

use super::features::{FEATURES, FLOORS, Feature, Yard};
use crate::hunt::dice::Dice;
use fastrand::Rng;
use surefoot_controller::dim3::Settings;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::{Level3d, Tuning};

/// Each kind of thing that moves, or moves a character: the share of yards that have it, the most that one has, and how one is added.
const MOVERS: [(f64, u32, Feature); 6] = [
    (0.3, 3, |yard| yard.mover()),
    (0.1, 1, |yard| yard.lift()),
    (0.2, 2, |yard| yard.spinner()),
    (0.2, 5, |yard| yard.loose_crate()),
    (0.2, 4, |yard| yard.walker()),
    (0.15, 4, |yard| yard.spring()),
];

/// `is_still` leaves out all but still solids.
pub(in crate::hunt) fn generate(rng: &mut Rng, is_still: bool) -> (Level3d, Tuning) {
    let far = DVec3::new(rng.pick(&[-1000.0, 300.0]), rng.pick(&[0.0, -500.0]), 200.0);
    let origin = if rng.chance(0.1) { far } else { DVec3::ZERO };
    let mut level = Level3d::default();
    level.spawn = origin + DVec3::Y * 6.0;
    let mut yard =
        Yard { level, settings: settings(rng, is_still), origin, half_width: f64::from(rng.u32(3..7)), rng };
    yard.enclose();
    yard.rng.pick(&FLOORS)(&mut yard);
    for _ in 0..yard.rng.u32(1..4) {
        let feature = yard.rng.pick(&FEATURES);
        (0..yard.rng.u32(1..6)).for_each(|_| feature(&mut yard));
    }
    if yard.settings.body.crouch_height > 0.0 {
        (0..yard.rng.u32(..4)).for_each(|_| yard.crawlway());
    }
    for (share, most, add) in MOVERS {
        if !is_still && yard.rng.chance(share) {
            (0..yard.rng.u32(1..=most)).for_each(|_| add(&mut yard));
        }
    }
    (yard.level, Tuning::of(yard.settings))
}

/// Each setting keeps its default about half the time. `is_plain` leaves off the moves that the tutorial lacks.
fn settings(rng: &mut Rng, is_plain: bool) -> Settings {
    let mut settings = Settings::default();
    let Settings { body, motor, climb, .. } = &mut settings;
    if rng.bool() {
        (motor.ground_accel_time, motor.air_accel_time) = (0.0, 0.0);
    }
    body.step_height = rng.pick(&[0.0, 0.25, 0.25]);
    rng.vary(&mut body.radius, 0.5, 0.15, 0.6);
    let radius = f64::from(body.radius);
    rng.vary(&mut body.height, 0.5, 2.0 * radius, 2.2);
    rng.vary(&mut body.max_slope, 0.4, 25.0, 70.0);
    rng.vary(&mut body.step_height, 0.3, 0.05, 0.5);
    rng.vary(&mut motor.speed, 0.5, 1.0, 10.0);
    rng.vary(&mut motor.speed, 0.04, 10.0, 25.0);
    rng.vary(&mut motor.jump_height, 0.4, 0.5, 4.0);
    rng.vary(&mut motor.time_to_apex, 0.4, 0.25, 0.7);
    rng.vary(&mut climb.wall_offset, if body.radius > 0.3 { 1.0 } else { 0.4 }, radius, 1.8 * radius);
    rng.vary(&mut climb.hold_time, 0.4, 0.0, 0.3);
    rng.vary(&mut climb.climb_speed, 0.4, 0.5, 6.0);
    rng.vary(&mut climb.side_speed, 0.4, 0.5, 6.0);
    rng.vary(&mut climb.mantle_time, 0.4, 0.2, 1.2);
    rng.vary(&mut climb.max_lean, 0.2, 5.0, 44.0);
    if !is_plain {
        if f64::from(body.height) > 2.0 * radius + 0.1 {
            rng.vary(&mut body.crouch_height, 0.3, 2.0 * radius + 0.001, f64::from(body.height) - 0.05);
        }
        rng.vary(&mut motor.fall_gravity, 0.3, 0.5, 3.0);
        rng.vary(&mut motor.dash_distance, 0.3, 0.5, 4.0);
        if motor.dash_distance > 0.0 {
            rng.vary(&mut motor.dash_time, 0.5, 0.1, 0.4);
            motor.air_dashes = rng.pick(&[0, 1, 1, 3]);
        }
        (motor.air_jumps, climb.ledge_hang) = (rng.pick(&[0, 0, 0, 1, 2]), rng.chance(0.25));
    }
    settings
}
