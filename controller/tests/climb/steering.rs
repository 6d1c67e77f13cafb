//! What the stick does on the tick that the ground is left, and at a wall.

use crate::game::{JUMP, settled};
use crate::rig::*;
use surefoot_controller::Event;

#[test]
fn a_jump_eases_off_as_in_the_air_from_its_first_tick() {
    for mut rig in settled() {
        (rig.settings.motor.ground_accel_time, rig.settings.motor.air_accel_time) = (0.0, 0.1);
        rig.hold(FORWARD, 0.5);
        let from = rig.feet().z;
        rig.hold_each(JUMP(), 1.0, |_| {});
        // A critically damped stop covers its speed times its smoothing time.
        rig.check_near("the drift", from - rig.feet().z, rig.settings.motor.speed * 0.1, 0.005);
    }
}

#[test]
fn a_wall_is_met_once_for_each_push_however_slowly_the_run_dies_away() {
    let cases = [(0.05, false), (0.1, true), (0.5, false), (0.1, false), (0.5, true)];
    for ((time, has_skirting), mut rig) in cases.into_iter().cycle().zip(rigs()) {
        rig.settings.motor.ground_accel_time = time;
        rig.add(block([-9.0, 0.0, -9.0], [9.0, 9.0, -1.0]).user_data(SMOOTH));
        if has_skirting {
            rig.settings.body.step_height = 0.3;
            rig.add(block([-9.0, 0.0, -1.0], [9.0, 0.2, -0.97]).user_data(SMOOTH));
        }
        for pushes in 1..=2 {
            rig.hold(FORWARD, 1.5);
            rig.hold(IDLE, 3.0);
            rig.check(rig.count(Event::Wall) == pushes && !rig.character.contacts().beside, "not met once");
        }
    }
}
