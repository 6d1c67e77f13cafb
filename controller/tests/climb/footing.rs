//! Joints in steep faces, and low things on the ground: what is stood on and what is walked over.

use crate::rig::*;
use fastrand::Rng;
use surefoot_controller::dim3::Input;
use surefoot_controller::glam::{Quat, Vec3};
use surefoot_controller::rapier3d::prelude::*;

fn tan(degrees: f32) -> f32 {
    degrees.to_radians().tan()
}

#[track_caller]
fn cross(rig: &mut Rig, heading: f32) {
    cross_within(rig, heading, 2.2);
}

/// Walks `heading` degrees off -z, and is past z = -2.5 after `seconds`, on the ground all the way.
#[track_caller]
fn cross_within(rig: &mut Rig, heading: f32, seconds: f32) {
    rig.character.set_yaw(rig.character.yaw() + heading);
    rig.hold(IDLE, 0.3);
    rig.hold_each(Input::new(0.0, 1.0, false), seconds, |rig| {
        rig.check(rig.character.is_grounded(), "left the ground");
    });
    rig.check(rig.feet().z < -2.5, "did not get across");
}

#[test]
fn a_face_just_over_the_limit_is_slid_down_however_it_is_cut_up() {
    for angle in [50.5_f32, 52.0, 56.0] {
        for (case, mut rig) in wide_rigs().enumerate() {
            let (run, drop) = (1.0 / tan(angle), 2.0 + 0.037 * case as f32);
            let at = |x: f32, y: f32| Vec3::new(x, y, -1.0 - y * run);
            if case % 2 == 0 {
                rig.add(sheet([12, 16], |column, row| at(0.3 * column - 1.8, 0.3 * row)).user_data(SMOOTH));
            } else {
                for [low, high] in
                    (0..12u8).map(|row| [row, row + 1].map(|row| at(0.0, 0.4 * f32::from(row))))
                {
                    rig.add(prism(&[(low.z, low.y), (high.z, high.y), (high.z, low.y)]).user_data(SMOOTH));
                }
            }
            rig.label += &format!(", {angle}°, case {case}");
            rig.place((at(0.011 * case as f32, drop) + Vec3::Y * 0.5).into());
            rig.hold_each(Input::default(), 1.5, |rig| {
                rig.check(!rig.character.is_grounded() || rig.feet().y < 0.01, "stood on the face");
            });
            rig.check_stands_at(0.0);
        }
    }
}

#[test]
fn a_low_ridge_is_walked_over() {
    for (height, half_width) in [(0.05, 0.01), (0.12, 0.048), (0.2, 0.12), (0.28, 0.005), (0.28, 0.2)] {
        for heading in [0.0, 25.0, -50.0] {
            for (case, mut rig) in wide_rigs().enumerate() {
                rig.settings.body.step_height = 0.3;
                let ridge = prism(&[(-1.0 + half_width, 0.0), (-1.0, height), (-1.0 - half_width, 0.0)]);
                rig.add(in_form(ridge, case));
                rig.label += &format!(", ridge {height} by {half_width}, heading {heading}°");
                cross(&mut rig, heading);
                rig.check_stands_at(0.0);
            }
        }
    }
}

#[test]
fn the_side_of_a_ridge_is_not_stood_on_and_a_high_ridge_is_a_wall() {
    for (case, mut rig) in wide_rigs().enumerate() {
        rig.settings.body.step_height = 0.3;
        for (z, height) in [(-1.0, 0.25), (-3.0, 0.33)] {
            rig.add(in_form(prism(&[(z + 0.05, 0.0), (z, height), (z - 0.05, 0.0)]), case).user_data(SMOOTH));
        }
        rig.place([0.0, 0.5, -1.0 + 0.85 * rig.settings.body.radius]);
        rig.hold(IDLE, 0.6);
        rig.check_stands_at(0.0);
        rig.hold(FORWARD, 1.5);
        rig.check_stands_at(0.0);
        rig.check((-3.0..-2.5).contains(&rig.feet().z), "not at the high ridge");
    }
}

#[test]
fn a_step_is_taken_though_the_ground_behind_it_rises() {
    for (lip, slope) in [(0.1, 20.0), (0.2, 45.0), (0.245, 30.0), (0.245, 49.0), (0.245, -20.0)] {
        for heading in [0.0, -35.0] {
            for (case, mut rig) in wide_rigs().enumerate() {
                rig.settings.body.step_height = 0.25;
                let back = (-9.0, lip + 8.0 * tan(slope));
                rig.add(in_form(prism(&[(-1.0, -4.0), (-1.0, lip), back, (-9.0, -4.0)]), case));
                rig.label += &format!(", lip {lip}, then {slope}°, heading {heading}°");
                cross(&mut rig, heading);
            }
        }
    }
}

#[test]
fn a_slab_on_a_hillside_is_stepped_onto_from_below_from_above_and_from_the_side() {
    for (slope, thickness) in [(10.0_f32, 0.23), (20.0, 0.2), (35.0, 0.18)] {
        for axis in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            for (case, mut rig) in wide_rigs().enumerate() {
                rig.settings.body.step_height = 0.25;
                let tilt = Pose::from_parts(Vec3::Y * 9.0, Quat::from_axis_angle(axis, slope.to_radians()));
                let (hill, slab) = (
                    block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]),
                    block([-9.0, 0.0, -9.0], [9.0, thickness, -1.0]),
                );
                for solid in [hill, slab] {
                    let position = tilt * solid.position;
                    rig.add(in_form(solid.position(position), case));
                }
                rig.label += &format!(", slab {thickness} on {slope}° about {axis}");
                rig.place([0.0, 9.1, 0.0]);
                cross(&mut rig, 0.0);
            }
        }
    }
}

#[test]
fn stairs_are_walked_down_while_pushing_into_a_bank_beside_them() {
    for (bank, push) in [(55.0, 62.0), (61.0, 50.0), (75.0, 30.0), (83.5, 8.0), (86.0, 62.0)] {
        for (case, mut rig) in wide_rigs().enumerate() {
            rig.settings.body.step_height = 0.3;
            for stair in (0..4_u8).map(f32::from) {
                rig.add(in_form(
                    block([-9.0, 0.0, 0.35 * stair - 1.05], [9.0, 0.2 * (stair + 1.0), 9.0]),
                    case,
                ));
            }
            let lean = Pose::from_rotation(Quat::from_rotation_z((90.0_f32 - bank).to_radians()));
            let side = block([-4.0, -1.0, -20.0], [0.0, 4.0, 9.0]).user_data(SMOOTH);
            let position = lean * side.position;
            rig.add(in_form(side.position(position), case));
            rig.label += &format!(", pushing at {push}° into a bank of {bank}°");
            rig.place([rig.settings.body.radius, 0.8, 0.5]);
            cross_within(&mut rig, push, 2.2 / push.to_radians().cos());
        }
    }
}

#[test]
fn a_gully_is_followed_across_its_joints() {
    for slope in [-27.0, -14.0, 0.0, 17.0] {
        for (seed, mut rig) in wide_rigs().enumerate() {
            let mut rng = Rng::with_seed(seed as u64);
            rig.settings.body.step_height = [0.0, 0.3][seed % 2];
            rig.add(
                sheet([6, 18], |column, row| {
                    let (x, ahead) = (0.5 * column - 1.5, 0.5 * row - 1.0);
                    Vec3::new(x, 9.0 + x.abs() * tan(60.0) + ahead * tan(slope) + 0.03 * rng.f32(), -ahead)
                })
                .user_data(SMOOTH),
            );
            rig.label += &format!(", rising at {slope}°");
            rig.place([0.0, 9.45, 0.0]);
            cross(&mut rig, [10.0, -20.0, 0.0][seed % 3]);
        }
    }
}

#[test]
fn the_corner_of_two_banks_is_not_walked_up() {
    for mut rig in wide_rigs() {
        for turn in [-45.0_f32, 45.0] {
            let bank = prism(&[(-1.0, 0.0), (-4.0, 3.0 * tan(55.0)), (-4.0, 0.0)]);
            rig.add(bank.rotation(Vec3::Y * turn.to_radians()).user_data(SMOOTH));
        }
        rig.hold_each(Input::new(0.0, 1.0, false), 2.0, |rig| rig.check_stands_at(0.0));
    }
}

#[test]
fn a_slope_is_walked_as_fast_up_the_foot_of_a_bank_as_down_it() {
    for slope in [-25.0, 25.0] {
        for mut rig in wide_rigs() {
            rig.settings.motor.ground_accel_time = 0.0;
            rig.add(
                sheet([2, 1], |column, row| {
                    let (x, ahead) = (4.0 * column - 4.0, 20.0 * row - 10.0);
                    Vec3::new(x, 9.0 + (-x).max(0.0) * tan(55.0) + ahead * tan(slope), -ahead)
                })
                .user_data(SMOOTH),
            );
            rig.place([0.3, 9.1, 0.0]);
            rig.character.set_yaw(rig.character.yaw() + 40.0);
            rig.hold(FORWARD, 1.0);
            rig.check_near("speed", rig.speed(), 3.0 * 40.0_f32.to_radians().cos(), 0.02);
        }
    }
}

#[test]
fn a_stringer_that_is_brushed_does_not_bar_the_stairs() {
    for (width, lean) in [(0.1, 8.0_f32), (0.15, 15.0), (0.25, 8.0), (0.25, 20.0)] {
        for (case, mut rig) in wide_rigs().enumerate() {
            rig.settings.body.step_height = 0.3;
            for stair in (0..8_u8).map(f32::from) {
                rig.add(in_form(
                    block([-9.0, 0.0, -20.0], [9.0, 0.19 * (stair + 1.0), -1.0 - 0.3 * stair]),
                    case,
                ));
            }
            let side = -rig.settings.body.radius - 1.1 * tan(lean);
            let stringer = prism(&[(-0.7, 0.0), (-0.7, 0.25), (-3.1, 1.72), (-3.1, 0.0)]);
            rig.add(in_form(stringer.translation(Vec3::X * (side - 8.0)).user_data(SMOOTH), case));
            rig.add(block([-9.0, 0.0, -20.0], [side - width, 9.0, 9.0]).user_data(SMOOTH));
            rig.label += &format!(", leaning at {lean}° into a stringer of {width}");
            rig.character.set_yaw(rig.character.yaw() + lean);
            rig.hold(FORWARD, 2.5);
            rig.check(rig.feet().z < -3.2, "did not get up");
        }
    }
}

#[test]
fn a_pit_of_steep_faces_is_left_along_a_crease() {
    for mut rig in wide_rigs() {
        for turn in [30.0_f32, -30.0, 150.0, -150.0].map(|from_ahead| from_ahead + 90.0) {
            let bank = prism(&[(0.0, 0.0), (-4.0, 4.0 * tan(55.0)), (-4.0, 0.0)]);
            rig.add(bank.rotation(Vec3::Y * turn.to_radians()).user_data(SMOOTH));
        }
        rig.place([0.0, 0.5, 0.0]);
        cross(&mut rig, 0.0);
    }
}
