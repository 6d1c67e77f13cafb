//! Walls that are only brushed on the way past.

use crate::rig::*;
use surefoot_controller::Event;
use surefoot_controller::dim3::{Input, State};

#[track_caller]
fn run_free(rig: &mut Rig, seconds: f32) {
    rig.hold_each(Input::new(0.0, 1.0, false), seconds, |rig| rig.check_state(State::Free));
}

#[test]
fn a_run_that_grazes_a_wall_slides_along_it() {
    for (closing, gap) in [(3.0, 1.0), (-6.0, 1.5), (9.0, 2.0), (-15.0, 3.0), (22.0, 4.0)] {
        for (case, mut rig) in wide_rigs().enumerate() {
            let near = -f32::signum(closing) * gap * rig.settings.body.radius;
            let far = near * 9.0;
            rig.add(in_form(block([near.min(far), 0.0, -30.0], [near.max(far), 5.0, 9.0]), case));
            rig.character.set_yaw(rig.character.yaw() + closing);
            rig.label += &format!(", closing at {closing}°");
            run_free(&mut rig, 3.0);
            rig.check(rig.feet().z < -7.0, "was held up");
        }
    }
}

#[test]
fn the_joints_in_a_wall_do_not_catch_a_run_that_grazes_it() {
    for (closing, width) in [(12.0, 0.3), (19.0, 1.0), (24.0, 0.5), (24.0, 2.0)] {
        for (case, mut rig) in wide_rigs().enumerate() {
            let near = -0.7 - 2.0 * rig.settings.body.radius;
            for from in (0..(12.0 / width) as u32).map(|block| 1.0 - block as f32 * width) {
                rig.add(in_form(block([near - 1.0, 0.0, from - width], [near, 5.0, from]), case));
            }
            rig.character.set_yaw(rig.character.yaw() + closing);
            rig.label += &format!(", closing at {closing}° on blocks of {width}");
            run_free(&mut rig, 3.0);
        }
    }
}

#[test]
fn a_door_frame_that_the_shoulder_clips_is_slid_round() {
    for clearance in [-0.8_f32, -0.28, -0.1, 0.15, 0.5] {
        for (case, mut rig) in wide_rigs().enumerate() {
            let radius = rig.settings.body.radius;
            let half = 1.8 * radius;
            for [left, bottom, right] in [[-9.0, 0.0, -half], [half, 0.0, 9.0], [-half, 2.05, half]] {
                rig.add(in_form(block([left, bottom, -1.2], [right, 3.0, -1.0]), case));
            }
            rig.place([half.copysign(clearance) - clearance * radius, 0.0, 0.0]);
            rig.label += &format!(", {clearance} radii inside the frame");
            run_free(&mut rig, 2.0);
            rig.check(rig.feet().z < -2.0, "did not get through");
        }
    }
}

#[test]
fn a_wall_is_still_taken_at_a_crack_or_near_its_end() {
    for (left, right) in [(-0.1, 0.05), (0.03, 7.0), (-7.0, -0.03)] {
        for (case, mut rig) in wide_rigs().enumerate() {
            rig.add(in_form(block([-8.0, 0.0, -9.0], [left, 9.0, -1.0]), case));
            rig.add(in_form(block([right, 0.0, -9.0], [8.0, 9.0, -1.0]), case));
            rig.get_on_wall();
        }
    }
}

#[test]
fn a_beam_that_the_head_clears_is_walked_under_even_with_assist() {
    for (case, mut rig) in wide_rigs().enumerate() {
        let underside = rig.settings.body.height + 0.01;
        (rig.settings.climb.ledge_assist, rig.settings.climb.hold_time) = (true, 0.0);
        rig.add(in_form(block([-8.0, underside, -1.5], [8.0, underside + 0.1, -1.0]), case));
        run_free(&mut rig, 1.0);
    }
}

#[test]
fn an_attic_ceiling_that_meets_the_head_is_never_held_only_to_be_lost() {
    for (slope, yaw) in [(0.27, 0.0), (0.36, 30.0), (0.36, -45.0), (0.47, 20.0)] {
        for mut rig in wide_rigs() {
            rig.settings.climb.ledge_assist = true;
            let knee = 0.7 * rig.settings.body.height;
            let wall = -1.0 - (2.4 - knee) / slope;
            rig.add(meshed(prism(&[(-1.0, 2.4), (wall, knee), (wall, knee + 0.2), (-1.0, 2.6)])));
            rig.add(meshed(block([-8.0, 0.0, wall - 0.2], [8.0, knee, wall])));
            rig.character.set_yaw(rig.character.yaw() + yaw);
            rig.hold(FORWARD, 2.0);
            rig.check(rig.count(Event::Release) == 0, "was let go of");
        }
    }
}
