//! Floors, slopes, steps and jumps.

use crate::rig::*;
use surefoot_controller::Event;
use surefoot_controller::dim3::Input;
use surefoot_controller::glam::Vec3;
use surefoot_controller::rapier3d::parry::utils::Array2;
use surefoot_controller::rapier3d::prelude::*;

/// Walks for `seconds`, on the ground throughout and within `share` of full speed.
#[track_caller]
fn walk_steadily(rig: &mut Rig, (x, y): (f32, f32), seconds: f32, share: f32) {
    rig.settings.motor.ground_accel_time = 0.0;
    rig.hold_each(Input::new(x, y, false), seconds, |rig| {
        rig.check(rig.character.is_grounded(), "left the ground");
        rig.check_near("speed", rig.speed(), 3.0, 3.0 * share);
    });
}

#[test]
fn any_roles_floor_is_crossed_at_full_speed() {
    let tile = |i: i32| {
        block([(i % 9 - 4) as f32, 0.0, -(i / 9) as f32], [(i % 9 - 3) as f32, 1.0, (1 - i / 9) as f32])
    };
    let cells: Vec<_> = (0..81).map(|i| [i % 9 - 4, 0, -(i / 9)].into()).collect();
    let raised = |collider: ColliderBuilder| vec![collider.translation(Vec3::Y)];
    let floors = [
        (0..81).map(tile).collect(),
        (0..81).map(tile).map(meshed).collect(),
        vec![ColliderBuilder::compound((0..81).map(tile).map(|tile| (tile.position, tile.shape)).collect())],
        vec![ColliderBuilder::voxels(Vec3::ONE, &cells)],
        vec![block([-500.0, 0.0, -500.0], [500.0, 1.0, 500.0])],
        vec![ColliderBuilder::cylinder(1.0, 20.0)],
        vec![ColliderBuilder::round_cuboid(20.0, 0.75, 20.0, 0.25)],
        raised(ColliderBuilder::new(SharedShape::halfspace(Vec3::Y))),
        raised(ColliderBuilder::heightfield(Array2::zeros(30, 30), Vec3::splat(20.0))),
    ];
    for (kind, floor) in floors.iter().enumerate() {
        for mut rig in rigs() {
            rig.label += &format!(", floor {kind}");
            floor.iter().for_each(|piece| _ = rig.add(piece.clone()));
            rig.place([0.0, 1.0, 0.0]);
            walk_steadily(&mut rig, (0.4, 1.0), 2.0, 0.001);
            rig.check_stands_at(1.0);
        }
    }
}

#[test]
fn a_hill_is_walked_at_one_speed_and_stood_on_without_creep() {
    for angle in [5.0_f32, 20.0, 35.0, 50.0] {
        for (mut rig, as_mesh) in rigs().zip([false, true].into_iter().cycle()) {
            let (rise, run) = (2.0 * angle.to_radians().sin(), 2.0 * angle.to_radians().cos());
            let hill = prism(&[(-1.0, 0.0), (-1.0 - run, rise), (-1.0 - 2.0 * run, 0.0)]);
            rig.add(if as_mesh { meshed(hill) } else { hill });
            // A tick that turns a corner covers a chord, which is shorter than its path.
            walk_steadily(&mut rig, FORWARD, 0.7, 0.2);
            let on_slope = rig.feet();
            rig.hold(IDLE, 1.0);
            rig.check_near("creep", rig.feet().distance(on_slope), 0.0, 1e-5);
            walk_steadily(&mut rig, FORWARD, 1.5, 0.2);
            rig.check_stands_at(0.0);
        }
    }
}

#[test]
fn a_steep_slope_is_a_wall_to_walk_into_and_a_slide_to_land_on() {
    for mut rig in rigs() {
        rig.add(prism(&[(-1.0, 0.0), (-5.0, 4.0 * 55.0_f32.to_radians().tan()), (-5.0, 0.0)]));
        rig.hold_each(Input::new(0.2, 1.0, false), 2.0, |rig| rig.check_stands_at(0.0));
        rig.check(rig.feet().x > 1.0, "did not slide along its foot");
        rig.place([0.0, 4.0, -3.0]);
        rig.hold(FORWARD, 1.5);
        rig.check_stands_at(0.0);
    }
}

#[test]
fn stairs_are_walked_up_and_down_without_leaving_them() {
    for (riser, tread) in [(0.1, 0.3), (0.18, 0.28), (0.25, 0.5), (0.4, 0.6)] {
        for (mut rig, as_mesh) in rigs().zip([false, true].into_iter().cycle()) {
            rig.settings.body.step_height = f32::max(riser, 0.25);
            for step in (1..=6).map(|step| step as f32) {
                let stair = block([-20.0, 0.0, -30.0], [20.0, riser * step, -0.5 - tread * step]);
                rig.add(if as_mesh { meshed(stair) } else { stair });
            }
            let stays_down =
                |rig: &Rig| rig.check(rig.character.is_grounded(), &format!("left a {riser} stair"));
            rig.hold_each(Input::new(0.3, 1.0, false), 3.0, stays_down);
            rig.check_stands_at(riser * 6.0);
            rig.hold_each(Input::new(0.0, -1.0, false), 3.5, stays_down);
            rig.check_stands_at(0.0);
        }
    }
}

#[test]
fn a_ledge_over_the_step_height_or_under_a_low_roof_is_a_wall() {
    for (ledge, headroom) in [(0.27, 1.0), (0.2, -0.1)] {
        for mut rig in rigs() {
            rig.settings.body.step_height = 0.25;
            let roof = ledge + rig.settings.body.height + headroom;
            rig.add(block([-8.0, 0.0, -9.0], [8.0, ledge, -1.0]).user_data(SMOOTH));
            rig.add(block([-8.0, roof, -9.0], [8.0, roof + 1.0, 3.0]));
            rig.hold_each(Input::new(0.0, 1.0, false), 1.5, |rig| rig.check_stands_at(0.0));
        }
    }
}

#[test]
fn a_gap_of_exactly_its_own_size_is_passed() {
    for mut rig in rigs() {
        let (radius, height) = (rig.settings.body.radius, rig.settings.body.height);
        rig.add(block([radius, 0.0, -4.0], [3.0, 3.0, -1.0]));
        rig.add(block([-3.0, 0.0, -4.0], [-radius, 3.0, -1.0]));
        rig.add(block([-3.0, height, -4.0], [3.0, 3.0, -1.0]));
        walk_steadily(&mut rig, FORWARD, 2.0, 0.001);
    }
}

#[test]
fn a_jump_peaks_at_its_height_or_ends_at_a_ceiling() {
    for (room, peak) in [(5.0, 1.2), (0.5, 0.5)] {
        for mut rig in rigs() {
            let ceiling = rig.settings.body.height + room;
            rig.add(block([-8.0, ceiling, -8.0], [8.0, ceiling + 1.0, 8.0]));
            let (mut jump, mut highest) = (Input::default(), 0.0_f32);
            jump.jump = true;
            rig.hold_each(jump, 1.0, |rig| highest = highest.max(rig.feet().y));
            rig.check_near("peak", highest, peak, 0.002);
            let bump = (room < 1.0).then_some(Event::Ceiling);
            assert_eq!(
                rig.events,
                Vec::from_iter([Event::Jump].into_iter().chain(bump).chain([Event::Land]))
            );
        }
    }
}

#[test]
fn wedged_between_two_steep_faces_is_grounded_and_can_walk_along_them() {
    for mut rig in rigs() {
        rig.add(prism(&[(0.0, 1.0), (-1.0, 4.0), (-1.0, 1.0)]));
        rig.add(prism(&[(0.0, 1.0), (2.0, 4.0), (2.0, 1.0)]));
        rig.place([0.0, 4.0, 0.7]);
        rig.hold(IDLE, 1.5);
        walk_steadily(&mut rig, RIGHT, 1.0, 0.01);
    }
}

#[test]
fn a_start_inside_solids_leaves_by_the_shortest_way() {
    for mut rig in rigs() {
        rig.place([0.0, -0.6, 0.0]);
        rig.hold(IDLE, 0.1);
        rig.check_stands_at(0.0);
        rig.add(block([-1.0, 0.0, -9.0], [9.0, 1.0, 9.0]));
        rig.add(block([-1.0, 1.0, -9.0], [9.0, 9.0, 9.0]));
        rig.place([0.0, 0.0, 0.0]);
        rig.hold(IDLE, 0.1);
        rig.check_near("x", rig.feet().x, -1.0 - rig.settings.body.radius, 0.01);
    }
}

#[test]
fn a_spring_throws_the_character_off_the_floor_or_a_wall() {
    for (mut rig, climbs) in rigs().zip([false, true].into_iter().cycle()) {
        rig.add(block([-8.0, 0.0, -9.0], [8.0, 9.0, -1.0]));
        rig.hold(if climbs { FORWARD } else { IDLE }, 1.0);
        let from = rig.feet().y;
        rig.character.set_velocity(Vec3::Y * 6.0);
        rig.hold(IDLE, 0.4);
        rig.check_near("rise", rig.feet().y - from, 1.2, 0.002);
    }
}

#[test]
fn a_dash_leaves_a_ledge_level_and_follows_a_slope_down() {
    for (step_height, is_slope) in [(0.0, false), (0.3, false), (0.0, true)] {
        for (case, mut rig) in wide_rigs().enumerate() {
            (rig.settings.motor.dash_distance, rig.settings.body.step_height) = (4.0, step_height);
            rig.add(in_form(block([-9.0, 0.0, -1.15], [9.0, 3.0, 5.0]), case));
            let slope = prism(&[(-1.15, 0.0), (-1.15, 3.0), (-7.0, 0.0)]);
            rig.add(in_form(
                if is_slope { slope } else { block([-9.0, 0.0, -9.0], [9.0, 3.0, -3.15]) },
                case,
            ));
            rig.place([0.0, 3.0, 0.0]);
            rig.hold(IDLE, 0.1);
            let mut dash = Input::new(0.0, 0.0, false);
            dash.dash = true;
            rig.hold_each(dash, 0.5, |rig| match is_slope {
                true => rig.check(rig.character.is_grounded(), "left the slope"),
                false => rig.check_near("y", rig.feet().y, 3.0, 0.004),
            });
            rig.check(rig.character.is_grounded() && rig.feet().z < -3.6, "fell short");
        }
    }
}

#[test]
fn a_dash_keeps_the_ground_over_slats() {
    for gap in [0.03, 0.1] {
        for (case, mut rig) in wide_rigs().enumerate() {
            rig.settings.motor.dash_distance = 3.0;
            for front in (-1..14_i8).map(|slat| -0.3 * f32::from(slat)) {
                rig.add(in_form(block([-2.0, 2.9, front - 0.15], [2.0, 3.0, front + 0.15 - gap]), case));
            }
            rig.place([0.0, 3.0, 0.0]);
            rig.hold(IDLE, 0.1);
            let mut dash = Input::new(0.0, 0.0, false);
            dash.dash = true;
            rig.hold_each(dash, 0.3, |rig| rig.check(rig.character.is_grounded(), "left the slats"));
            rig.check_near("z", rig.feet().z, -3.0, 0.15);
        }
    }
}
