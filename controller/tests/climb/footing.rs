//! Joints in steep faces, and low things on the ground: what is stood on and what is walked over.

use crate::rig::*;
use surefoot_controller::dim3::Input;
use surefoot_controller::glam::{Quat, Vec3};
use surefoot_controller::rapier3d::prelude::*;

fn tan(degrees: f32) -> f32 {
    degrees.to_radians().tan()
}

/// Walks `heading` degrees off -z until past z = -2.5, on the ground all the way.
#[track_caller]
fn cross(rig: &mut Rig, heading: f32) {
    rig.character.set_yaw(rig.character.yaw() + heading);
    rig.hold(IDLE, 0.3);
    rig.hold_each(Input::new(0.0, 1.0, false), 2.2 / heading.to_radians().cos(), |rig| {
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
            cross(&mut rig, push);
        }
    }
}
