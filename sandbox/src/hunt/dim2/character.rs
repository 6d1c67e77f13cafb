//! Characters of varied size, speed and tuning.

use crate::hunt::dice::Dice;
use fastrand::Rng;
use surefoot_controller::dim2::Settings;
use surefoot_controller::glam::Vec2;

/// Each setting keeps its default about half the time. `is_plain` leaves off what the classics lack.
pub(super) fn settings(rng: &mut Rng, is_plain: bool) -> Settings {
    let mut settings = Settings::default();
    let Settings { size: Vec2 { x: width, y: height }, body, motor, rays, shape_cast, .. } = &mut settings;
    rng.vary(width, 0.5, 0.3, 2.0);
    rng.vary(height, 0.5, 0.4, 2.5);
    rng.vary(&mut body.max_slope, 0.5, 25.0, 80.0);
    rng.vary(&mut motor.speed, 0.5, 1.5, 18.0);
    rng.vary(&mut motor.speed, 0.04, 18.0, 60.0);
    rng.vary(&mut motor.jump_height, 0.5, 1.0, 6.0);
    rng.vary(&mut motor.time_to_apex, 0.5, 0.25, 0.7);
    rng.vary(&mut motor.max_fall_speed, 0.2, 10.0, 120.0);
    rng.vary(&mut rays.skin, 0.15, 0.005, 0.05);
    rng.vary(&mut shape_cast.shell_radius, 0.15, 0.005, 0.05);
    if !is_plain {
        rng.vary(&mut body.step_height, 0.35, 0.05, 0.6);
        rng.vary(&mut motor.corner_correction, 0.25, 0.05, 0.4);
        (motor.air_jumps, motor.wall_jump) = (rng.pick(&[0, 0, 0, 1, 2]), rng.chance(0.25));
        rng.vary(&mut body.crouch_height, 0.3, 0.25, 0.9 * f64::from(*height));
        rng.vary(&mut motor.fall_gravity, 0.3, 0.5, 3.0);
        rng.vary(&mut motor.dash_distance, 0.3, 0.5, 6.0);
        if motor.dash_distance > 0.0 {
            rng.vary(&mut motor.dash_time, 0.5, 0.08, 0.4);
            motor.air_dashes = rng.pick(&[0, 1, 1, 3]);
        }
    }
    if rng.bool() {
        (motor.ground_accel_time, motor.air_accel_time) = (0.0, 0.0);
    }
    if rng.chance(0.2) {
        (rays.horizontal_rays, rays.vertical_rays) = (rng.u32(2..8), rng.u32(2..8));
    }
    settings
}
