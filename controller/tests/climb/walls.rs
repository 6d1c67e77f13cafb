//! Taking a wall, moving on it and letting go.

use crate::rig::*;
use surefoot_controller::Event;
use surefoot_controller::dim3::{Input, Refusal, State};
use surefoot_controller::glam::Vec3;
use surefoot_controller::rapier3d::prelude::ColliderBuilder;

fn wall() -> ColliderBuilder {
    block([-8.0, 0.0, -9.0], [8.0, 20.0, -1.0])
}

#[track_caller]
fn stay_on_wall(rig: &mut Rig, (x, y): (f32, f32), seconds: f32, speeds: std::ops::RangeInclusive<f32>) {
    rig.hold_each(Input::new(x, y, false), seconds, |rig| {
        rig.check_state(State::OnWall);
        rig.check(speeds.contains(&rig.speed()), &format!("speed {}", rig.speed()));
    });
}

#[test]
fn a_wall_is_taken_after_the_hold_time_from_any_side_and_then_faced() {
    for approach in [0.0, 30.0, -60.0, 80.0] {
        for mut rig in rigs() {
            rig.add(wall());
            rig.place([0.0, 0.0, -1.0 + 1.5 * rig.settings.body.radius]);
            rig.character.set_yaw(rig.character.yaw() + approach);
            rig.hold_each(Input::new(0.0, 1.0, false), 0.2, |rig| rig.check_state(State::Free));
            rig.hold_until(FORWARD, State::OnWall, 0.1);
            stay_on_wall(&mut rig, FORWARD, 0.5, 1.99..=3.0);
            rig.check_near("z", rig.feet().z, rig.settings.climb.wall_offset - 1.0, 1e-4);
            rig.check_near("facing", rig.facing().distance(Vec3::NEG_Z), 0.0, 1e-4);
        }
    }
}

#[test]
fn walking_along_a_wall_or_away_from_it_does_not_take_it() {
    for heading in [90.0, 180.0] {
        for mut rig in rigs() {
            rig.add(wall());
            rig.place([0.0, 0.0, -1.0 + rig.settings.body.radius]);
            rig.character.set_yaw(rig.character.yaw() + heading);
            rig.hold_each(Input::new(0.0, 1.0, false), 1.0, |rig| rig.check_state(State::Free));
        }
    }
}

#[test]
fn seams_of_blocks_and_triangles_are_crossed_at_one_speed() {
    for (mut rig, as_mesh) in rigs().zip([false, true].into_iter().cycle()) {
        for (x, y) in (0..240).map(|i| ((i % 16 - 3) as f32 / 2.0, (i / 16) as f32 / 2.0)) {
            let brick = block([x, y, -2.0], [x + 0.5, y + 0.5, -1.0]);
            rig.add(if as_mesh { meshed(brick) } else { brick });
        }
        rig.get_on_wall();
        stay_on_wall(&mut rig, RIGHT, 1.5, 2.99..=3.01);
        stay_on_wall(&mut rig, FORWARD, 1.5, 1.99..=2.01);
        stay_on_wall(&mut rig, IDLE, 0.5, 0.0..=0.001);
        rig.check_near("x", rig.feet().x, 4.5, 0.01);
    }
}

#[test]
fn corners_of_any_angle_are_rounded_both_ways() {
    for turn in [-135.0_f32, -90.0, -45.0, -10.0, 10.0, 45.0, 90.0, 135.0] {
        for mut rig in rigs() {
            // The second wall leaves the corner at (2, -1), turned towards the character by `turn`.
            let along = Vec3::new(turn.to_radians().cos(), 0.0, turn.to_radians().sin());
            let (corner, outward) = (Vec3::new(2.0, 0.0, -1.0), along.cross(Vec3::Y));
            let corners = [Vec3::new(-9.0, 0.0, -1.0), corner, corner + along * 9.0];
            let points = corners.iter().flat_map(|&foot| [foot, foot.with_y(9.0)]).collect();
            rig.add(
                ColliderBuilder::trimesh(points, vec![[0, 2, 1], [1, 2, 3], [2, 4, 3], [3, 4, 5]]).unwrap(),
            );
            rig.label += &format!(", corner {turn}°");
            rig.place([-0.5, 0.0, -0.5]);
            rig.get_on_wall();
            let height = rig.feet().y;
            stay_on_wall(&mut rig, RIGHT, 2.0, 0.0..=4.0);
            rig.check_near(
                "offset",
                (rig.feet() - corner).dot(outward),
                rig.settings.climb.wall_offset,
                1e-3,
            );
            rig.check_near("facing", rig.facing().distance(-outward), 0.0, 1e-3);
            stay_on_wall(&mut rig, LEFT, 2.5, 0.0..=4.0);
            rig.check_near("facing", rig.facing().distance(Vec3::NEG_Z), 0.0, 1e-3);
            rig.check_near("y", rig.feet().y, height, 1e-3);
        }
    }
}

#[test]
fn poles_towers_and_spires_are_circled() {
    let upright = |radius: f32| (ColliderBuilder::cylinder(9.0, radius), radius);
    for (tower, radius) in [upright(0.1), upright(1.5), (ColliderBuilder::cone(9.0, 4.0), 2.0)] {
        for mut rig in rigs() {
            let center = Vec3::NEG_Z * (1.0 + radius);
            rig.add(tower.clone().translation(center));
            rig.get_on_wall();
            let distance = rig.feet().distance(center);
            stay_on_wall(&mut rig, RIGHT, 3.0, 2.8..=3.1);
            rig.check_near("distance", rig.feet().distance(center), distance, 0.03);
        }
    }
}

#[test]
fn a_wall_that_leans_either_way_is_climbed_up_and_down() {
    for lean in [-30.0_f32, -10.0, 10.0, 30.0] {
        for (mut rig, as_mesh) in rigs().zip([false, true].into_iter().cycle()) {
            let upper = prism(&[
                (-1.0, 4.0),
                (-1.0 - 9.0 * lean.to_radians().tan(), 13.0),
                (-9.0, 13.0),
                (-9.0, 4.0),
            ]);
            rig.add(block([-8.0, 0.0, -9.0], [8.0, 4.0, -1.0]));
            rig.add(if as_mesh { meshed(upper) } else { upper });
            rig.get_on_wall();
            stay_on_wall(&mut rig, FORWARD, 3.0, 1.7..=2.2);
            stay_on_wall(&mut rig, BACK, 3.0, 1.7..=2.2);
            rig.hold_until(BACK, State::Free, 1.0);
            rig.check_stands_at(0.0);
        }
    }
}

#[test]
fn blocks_stacked_out_of_line_are_one_wall() {
    for mut rig in rigs() {
        let radius = rig.settings.body.radius;
        for (row, out) in [0.0, 0.1, -0.3, 0.3, 0.0, -0.5, 0.0].into_iter().enumerate() {
            let y = 2.0 * row as f32;
            rig.add(block([-8.0, y, -9.0], [8.0, y + 2.0, out * radius - 1.0]));
        }
        rig.get_on_wall();
        stay_on_wall(&mut rig, FORWARD, 5.0, 0.5..=3.0);
        stay_on_wall(&mut rig, BACK, 5.0, 0.5..=3.0);
    }
}

#[test]
fn a_climb_stops_dead_under_a_roof_and_can_still_move_along_it() {
    for (droop, kind) in [(0.0, 0), (0.0, SMOOTH), (-1.0, 0), (1.0, 0)] {
        for mut rig in rigs() {
            rig.add(wall());
            rig.add(prism(&[(-1.0, 4.0), (2.0, 4.0 - droop), (2.0, 6.0), (-1.0, 6.0)]).user_data(kind));
            rig.get_on_wall();
            stay_on_wall(&mut rig, FORWARD, 2.0, 0.0..=2.1);
            stay_on_wall(&mut rig, FORWARD, 0.5, 0.0..=0.001);
            assert_eq!(rig.character.animation().climb_rate, 0.0);
            stay_on_wall(&mut rig, (1.0, 1.0), 0.5, 2.99..=3.01);
            rig.check_near("z", rig.feet().z, rig.settings.climb.wall_offset - 1.0, 1e-3);
        }
    }
}

#[test]
fn a_face_that_is_not_climbable_refuses_from_the_floor_and_from_each_side() {
    for mut rig in rigs() {
        rig.add(block([-2.0, 0.0, -9.0], [2.0, 5.0, -1.0]));
        for (min, max) in [([-9.0, 0.0], [-2.0, 9.0]), ([2.0, 0.0], [9.0, 9.0]), ([-2.0, 5.0], [2.0, 9.0])] {
            rig.add(block([min[0], min[1], -9.0], [max[0], max[1], -1.0]).user_data(SMOOTH));
        }
        rig.get_on_wall();
        for way in [RIGHT, FORWARD, LEFT] {
            stay_on_wall(&mut rig, way, 2.0, 0.0..=3.01);
            stay_on_wall(&mut rig, way, 0.2, 0.0..=0.001);
            assert_eq!(rig.character.refusal(), Some(Refusal::NotClimbable));
            rig.check(rig.feet().x.abs() > 1.5 && rig.feet().x.abs() < 2.0, "not at the edge");
        }
        rig.place([4.0, 0.0, 0.0]);
        rig.hold_each(Input::new(0.0, 1.0, false), 1.5, |rig| rig.check_state(State::Free));
        assert_eq!(rig.character.refusal(), Some(Refusal::NotClimbable));
    }
}

#[test]
fn letting_go_with_forward_held_falls_to_the_floor() {
    for mut rig in rigs() {
        rig.add(wall());
        rig.get_on_wall();
        rig.hold(FORWARD, 1.0);
        let mut drop = Input::new(0.0, 1.0, false);
        drop.drop = true;
        assert!(rig.tick(drop).contains(Event::Release));
        rig.hold_each(Input::new(0.0, 1.0, false), 0.7, |rig| rig.check_state(State::Free));
        rig.check_stands_at(0.0);
    }
}

#[test]
fn a_jump_leaves_the_wall_upwards_and_outwards() {
    for mut rig in rigs() {
        rig.add(wall());
        rig.get_on_wall();
        let (from, mut jump) = (rig.feet(), Input::new(0.0, 1.0, false));
        jump.jump = true;
        rig.hold_each(jump, 0.4, |rig| rig.check_state(State::Free));
        rig.check_near("leap", (rig.feet() - from).distance(Vec3::new(0.0, 1.2, 1.2)), 0.0, 0.11);
    }
}

#[test]
fn climbing_down_off_the_end_of_a_wall_lets_go() {
    for mut rig in rigs() {
        rig.add(block([-8.0, 4.0, -9.0], [8.0, 20.0, -1.0]));
        rig.place([0.0, 7.0, -0.55]);
        rig.hold_until(FORWARD, State::OnWall, 1.0);
        rig.hold_until(BACK, State::Free, 2.0);
        rig.check_near("y", rig.feet().y, 3.5, 0.25);
    }
}

#[test]
fn a_wall_that_starts_below_the_knees_is_taken_from_the_floor() {
    for mut rig in rigs() {
        rig.add(block([-8.0, 0.4, -9.0], [8.0, 20.0, -1.0]));
        rig.get_on_wall();
        rig.check_state(State::OnWall);
        rig.check(rig.feet().y > 0.9, "did not climb");
    }
}

#[test]
fn a_level_slit_is_crossed_or_ends_the_climb_but_never_drops_the_climber() {
    for gap in (4..16u8).map(|twentieths| f32::from(twentieths) / 20.0) {
        for mut rig in rigs() {
            rig.add(block([-8.0, 0.0, -4.0], [8.0, 3.0, -1.0]));
            rig.add(block([-8.0, 3.0 + gap, -4.0], [8.0, 20.0, -1.0]));
            rig.get_on_wall();
            rig.hold_each(Input::new(0.0, 1.0, false), 2.0, |rig| rig.check_state(State::OnWall));
        }
    }
}
