//! The search against the motor's limits in closed form.

use super::*;
use surefoot_controller::dim2::{MotorSettings, Settings};

const MOTORS: [&str; 7] = [
    "",
    "coyote_time = 0\nground_accel_time = 0\nair_accel_time = 0",
    "speed = 10\njump_height = 2.5\ntime_to_apex = 0.3\ncoyote_time = 0.2",
    "speed = 3.5\njump_height = 6\ntime_to_apex = 0.8",
    "speed = 8\nground_accel_time = 0.5\nair_accel_time = 0.6",
    "air_jumps = 1",
    "speed = 5\njump_height = 2\ntime_to_apex = 0.35\nair_jumps = 2",
];
const RUN_UP: [f64; 4] = [-20.0, -1.0, 2.0, 0.0];

/// Builds a level from the limit that `limit` works out, at 97% and at 103% of it, and to either side.
fn holds_at_limit(limit: impl Fn(&MotorSettings) -> f64, far_side: impl Fn(&MotorSettings, f64) -> [f64; 4]) {
    for (index, text) in MOTORS.iter().enumerate() {
        let table = format!("[motor]\n{text}");
        let motor = scene(&[], &table).tuning.settings::<Settings>().motor;
        let (controller, side) = [(ControllerName::ShapeCast, 1.0), (ControllerName::Rays, -1.0)][index % 2];
        for (share, is_reached) in [(0.97, true), (1.03, false)] {
            let boxes = [RUN_UP, far_side(&motor, share * limit(&motor))];
            let boxes = boxes.map(|[left, bottom, right, top]| [left * side, bottom, right * side, top]);
            let [left, _, right, top] = boxes[1];
            let found = route(&scene(&boxes, &table), controller, [(left + right) / 2.0, top]);
            assert_eq!(found.is_some(), is_reached, "{share} of the limit, with {controller} and\n{text}");
        }
    }
}

/// The widest gap to a ledge that is `rise` higher. The box leaves by its heel and lands by its toe, and the
/// longest flight loses the same height before each air jump as before the landing.
fn widest_gap(motor: &MotorSettings, rise: f64) -> f64 {
    let [speed, height, apex, coyote] =
        [motor.speed, motor.jump_height, motor.time_to_apex, motor.coyote_time].map(f64::from);
    let (gravity, jumps) = (2.0 * height / apex.powi(2), f64::from(1 + motor.air_jumps));
    let sunk = gravity * coyote.powi(2) / 2.0;
    let fall = (2.0 * (height - (rise + sunk) / jumps) / gravity).sqrt();
    1.0 + speed * (coyote + jumps * (apex + fall))
}

#[test]
fn a_gap_is_crossed_up_to_the_motors_range() {
    holds_at_limit(|motor| widest_gap(motor, 0.0), |_, gap| [2.0 + gap, -1.0, 8.0 + gap, 0.0]);
}

#[test]
fn a_gap_to_lower_ground_is_crossed_up_to_the_motors_range() {
    holds_at_limit(|motor| widest_gap(motor, -3.0), |_, gap| [2.0 + gap, -4.0, 8.0 + gap, -3.0]);
}

#[test]
fn a_ledge_is_climbed_up_to_the_motors_height() {
    let highest = |motor: &MotorSettings| f64::from(motor.jump_height) * f64::from(1 + motor.air_jumps);
    holds_at_limit(highest, |_, height| [2.0, -1.0, 8.0, height]);
}
