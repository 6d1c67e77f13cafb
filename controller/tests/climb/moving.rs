//! Solids that carry, push and crush.

use crate::rig::*;
use surefoot_controller::Event;
use surefoot_controller::dim3::{Input, State};
use surefoot_controller::glam::Vec3;

#[test]
fn a_platform_carries_its_rider_exactly() {
    for velocity in [[3.0, 0.0, 1.0], [0.0, 10.0, 0.0], [2.0, -10.0, 0.0]] {
        for mut rig in rigs() {
            let platform = rig.add_moving(block([-5.0, 19.0, -5.0], [5.0, 20.0, 5.0]), [0.0; 3]);
            rig.place([0.0, 20.0, 0.0]);
            rig.hold(IDLE, 0.1);
            rig.physics.bodies[platform].set_linvel(rig.turn * Vec3::from(velocity), true);
            rig.hold_each(Input::default(), 1.0, |rig| rig.check(rig.character.is_grounded(), "left it"));
            rig.check_near("slip", rig.feet().distance(Vec3::Y * 20.0 + Vec3::from(velocity)), 0.0, 0.001);
        }
    }
}

#[test]
fn a_jump_from_a_moving_platform_lands_where_it_left() {
    for mut rig in rigs() {
        rig.add_moving(block([-1.0, 1.0, -1.0], [1.0, 2.0, 1.0]), [3.0, 0.0, 0.0]);
        rig.place([0.0, 2.0, 0.0]);
        rig.hold(IDLE, 0.2);
        let (from, mut jump) = (rig.feet().x, Input::default());
        jump.jump = true;
        rig.hold_each(jump, 1.0, |_| {});
        rig.check_stands_at(2.0);
        rig.check_near("x", rig.feet().x, from + 3.0, 0.11);
    }
}

#[test]
fn a_moving_wall_is_climbed_and_mantled() {
    for velocity in [[1.5, 0.0, 0.0], [0.0, 0.0, 2.0], [0.0, 0.0, -0.5], [0.0, 1.0, 0.0]] {
        for mut rig in rigs() {
            let wall = rig.add_moving(block([-8.0, -2.0, -5.0], [8.0, 5.0, -1.0]), velocity);
            let on_wall =
                |rig: &Rig| rig.feet() - rig.turn.inverse() * rig.physics.bodies[wall].translation();
            rig.get_on_wall();
            let hung_at = on_wall(&rig);
            rig.hold(IDLE, 1.0);
            rig.check_near("slip", on_wall(&rig).distance(hung_at), 0.0, 0.001);
            rig.hold_until(FORWARD, State::Mantling, 3.0);
            rig.hold(IDLE, 1.0);
            rig.check(rig.character.is_grounded(), "not on top");
            rig.check_near("height", on_wall(&rig).y, 5.0, 0.003);
        }
    }
}

#[test]
fn a_spinning_wall_turns_its_climber() {
    for mut rig in rigs() {
        let wall = rig.add_moving(block([-1.0, 0.0, -3.0], [1.0, 9.0, -1.0]), [0.0; 3]);
        rig.get_on_wall();
        rig.physics.bodies[wall].set_angvel(Vec3::Y * std::f32::consts::FRAC_PI_2, true);
        rig.hold(IDLE, 1.0);
        rig.check_state(State::OnWall);
        rig.check_near("facing", rig.facing().distance(Vec3::NEG_X), 0.0, 0.01);
    }
}

#[test]
fn a_thin_fast_wall_pushes_and_never_passes() {
    for mut rig in rigs() {
        rig.add_moving(block([-8.0, 0.0, -2.05], [8.0, 3.0, -2.0]), [0.0, 0.0, 12.0]);
        rig.hold(IDLE, 1.0);
        rig.check_near("z", rig.feet().z, 10.0 + rig.settings.body.radius, 0.003);
        rig.check_stands_at(0.0);
    }
}

#[test]
fn a_crush_is_reported_and_never_goes_through_a_fixed_wall() {
    for mut rig in rigs() {
        rig.add(block([-8.0, 0.0, 1.0], [8.0, 9.0, 1.05]));
        rig.add_moving(block([-8.0, 0.0, -9.0], [8.0, 9.0, -1.0]), [0.0, 0.0, 2.0]);
        let limit = 1.003 - rig.settings.body.radius;
        rig.hold_each(Input::default(), 2.0, |rig| {
            rig.check(rig.feet().z < limit && rig.feet().y > -0.003, "forced");
        });
        rig.check(rig.character.is_crushed(), "not crushed");
    }
}

#[test]
fn a_press_that_comes_and_goes_crushes_on_every_tick_and_leaves_its_victim_in_place() {
    for mut rig in rigs() {
        let lowest_top = 1.5 * rig.settings.body.radius;
        let press =
            rig.add_moving(block([-3.0, lowest_top + 1.8, -3.0], [3.0, lowest_top + 2.0, 3.0]), [0.0; 3]);
        for speed in [-2.0, 0.0, 2.0] {
            rig.physics.bodies[press].set_linvel(Vec3::Y * speed, true);
            for _ in 0..rig.hz as u32 {
                let reported = rig.tick(Input::default()).contains(Event::Crushed);
                rig.check(reported == rig.character.is_crushed(), "the event and the state differ");
                rig.check(reported || speed != 0.0, "not crushed");
                rig.check_near("moved", rig.feet().length(), 0.0, 0.003);
            }
        }
        rig.check(!rig.character.is_crushed(), "still crushed");
    }
}

#[test]
fn a_crushed_character_leaves_ahead_of_the_crusher_once_there_is_room() {
    for mut rig in rigs() {
        let radius = rig.settings.body.radius;
        let stop = rig.add(block([-8.0, 0.0, radius], [8.0, 9.0, 1.0]));
        let ram =
            rig.add_moving(block([-8.0, 0.0, -9.0], [8.0, 9.0, -2.0 * radius]), [0.0, 0.0, 2.5 * radius]);
        rig.hold(IDLE, 1.0);
        rig.check(rig.character.is_crushed(), "not crushed");
        rig.physics.bodies[ram].set_linvel(Vec3::ZERO, true);
        rig.physics.colliders[stop].set_enabled(false);
        rig.hold(IDLE, 0.1);
        rig.check_near("z", rig.feet().z, 1.5 * radius, 0.003);
    }
}

#[test]
fn a_character_that_is_too_tall_for_a_roof_stays_under_it_crushed_whether_it_grew_or_was_placed() {
    for (too_low, thickness, is_mesh, has_grown) in [
        (0.02, 2.0, false, false),
        (0.05, 0.01, true, false),
        (0.4, 0.05, false, false),
        (0.05, 3.0, true, true),
        (0.7, 0.02, false, true),
        (0.7, 4.0, false, true),
    ] {
        for mut rig in rigs().step_by(5) {
            let (height, mut jump) = (rig.settings.body.height, Input::default());
            let roof = block([-4.0, height - too_low, -4.0], [4.0, height - too_low + thickness, 4.0]);
            rig.add(if is_mesh { meshed(roof) } else { roof });
            if has_grown {
                rig.settings.body.height = height - too_low - 0.01;
                rig.hold(IDLE, 0.1);
                rig.settings.body.height = height;
            }
            jump.jump = true;
            rig.hold_each(jump, 0.5, |rig| {
                rig.check(
                    rig.character.is_crushed() && rig.feet().length() < 0.003,
                    &format!("{too_low} too low"),
                );
            });
        }
    }
}

#[test]
fn a_character_that_is_too_tall_for_the_edge_of_a_roof_steps_out_from_under_it() {
    for under in [-0.5, 0.0, 0.6] {
        for mut rig in rigs().step_by(2) {
            let (height, radius) = (rig.settings.body.height, rig.settings.body.radius);
            rig.add(block([-4.0, height - 0.1, -4.0], [under * radius, 4.0, 4.0]));
            rig.hold(IDLE, 0.1);
            rig.check_stands_at(0.0);
            rig.check(!rig.character.is_crushed() && rig.feet().x <= (under + 1.0) * radius, "not just out");
        }
    }
}

#[test]
fn jumps_on_the_spot_land_where_they_began_and_clear_a_lift_as_set() {
    for (velocity, share) in
        [([5.0, 0.0, -2.0], None), ([-3.0, 4.0, 1.0], Some(1.0)), ([0.0, 2.0, 0.0], Some(0.5))]
    {
        for mut rig in rigs().step_by(2) {
            rig.settings.motor.platform_momentum = share;
            let platform = rig.add_moving(block([-1.0, 1.0, -1.0], [1.0, 2.0, 1.0]), velocity);
            let on_it =
                |rig: &Rig| rig.feet() - rig.turn.inverse() * rig.physics.bodies[platform].translation();
            rig.place([0.0, 2.0, 0.0]);
            let (mut jump, mut highest) = (Input::default(), 0.0_f32);
            jump.jump = true;
            for _ in 0..3 {
                rig.hold_each(Input::default(), 0.1, |rig| {
                    rig.check(rig.character.is_grounded(), "left behind");
                });
                rig.hold_each(jump, 0.9, |rig| highest = highest.max(on_it(rig).y - 2.0));
            }
            rig.check_near("slip", on_it(&rig).distance(Vec3::Y * 2.0), 0.0, 0.002);
            // A jump leaves at 6 m/s against a gravity of 15.
            let speed = 6.0 - velocity[1] * (1.0 - share.unwrap_or(0.0));
            rig.check_near("height", highest, speed * speed / 30.0, 0.04);
        }
    }
}

#[test]
fn a_start_in_the_middle_of_a_heap_of_blocks_gets_out() {
    for mut rig in rigs().step_by(7) {
        for cell in (0..9 * 9 * 9)
            .map(|i| Vec3::new((i % 9) as f32 - 4.5, (i / 81) as f32, (i / 9 % 9) as f32 - 4.5) * 0.7)
        {
            rig.add(block(cell.into(), (cell + 0.7).into()));
        }
        rig.place([0.3, 2.0, 0.1]);
        rig.hold(IDLE, 1.0);
        rig.check(rig.character.is_grounded() && !rig.character.is_crushed(), "not out");
    }
}

#[test]
fn a_spawn_on_a_fast_lift_rides_it_whatever_is_held() {
    for stick in [IDLE, FORWARD] {
        for speed in [6.0, 12.0, 24.0] {
            let mut rig = Rig::new(0.0, 30.0);
            rig.add_moving(block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]), [0.0, -speed, 0.0]);
            rig.hold(stick, 0.1);
            rig.check_stands_at(-0.1 * speed);
        }
    }
}

#[test]
fn a_steep_face_or_a_low_bar_pushes_a_character_along_the_floor_without_a_hop() {
    let plough = |degrees: f32| prism(&[(-0.5, 0.0), (-2.5, 2.0 * degrees.to_radians().tan()), (-2.5, 0.0)]);
    for speed in [0.5, 1.5, 3.0] {
        for (case, mut rig) in wide_rigs().enumerate() {
            let bar = block([-8.0, 0.0, -1.0], [8.0, 0.7 * rig.settings.body.radius, -0.5]);
            rig.add_moving([plough(53.0), plough(75.0), bar][case % 3].clone(), [0.0, 0.0, speed]);
            rig.tick(Input::new(0.0, 0.0, false));
            rig.hold_each(Input::new(0.0, 0.0, false), 2.0, |rig| rig.check_stands_at(0.0));
            rig.check(rig.feet().z > 2.0 * speed - 0.5, "was not pushed");
        }
    }
}

#[test]
fn a_platform_that_is_teleported_leaves_its_rider_but_one_that_is_moved_by_hand_carries() {
    for (leap, mut rig) in [-30.0, 9.0, -2.5].into_iter().cycle().zip(wide_rigs()) {
        let ferry = rig.add_moving(block([-1.0, 0.0, -1.0], [1.0, 0.5, 1.0]), [3.0, 0.0, 0.0]);
        rig.place([0.0, 0.5, 0.0]);
        rig.hold(IDLE, 1.0);
        let move_by = |rig: &mut Rig, by: f32| {
            rig.hold(IDLE, 0.1);
            let (from, body) = (rig.feet().x, &mut rig.physics.bodies[ferry]);
            body.set_translation(body.translation() + rig.turn * Vec3::X * by, true);
            rig.tick(Input::default());
            rig.feet().x - from - 3.0 / rig.hz
        };
        let [nudged, left] = [0.4, leap].map(|by| move_by(&mut rig, by));
        rig.check_near("the nudge", nudged, 0.4, 0.001);
        rig.check_near("the leap", left, 0.0, 0.001);
        rig.check(!rig.character.is_grounded(), "stands on nothing");
    }
}

#[test]
fn a_jump_on_a_lift_lands_as_hard_as_one_on_still_ground() {
    for (rise, mut rig) in [8.0, 0.0, 3.0].into_iter().cycle().zip(wide_rigs()) {
        rig.settings.motor.platform_momentum = Some(1.0);
        rig.add_moving(block([-3.0, 1.0, -3.0], [3.0, 2.0, 3.0]), [0.0, rise, 0.0]);
        rig.place([0.0, 2.0, 0.0]);
        rig.hold(IDLE, 0.2);
        let lands = (0..999).any(|_| rig.tick(Input::new(0.0, 0.0, true)).contains(Event::Land));
        rig.check(lands, "never landed");
        let motor = rig.settings.motor;
        let launch = 2.0 * motor.jump_height / motor.time_to_apex;
        // The lift has made its whole move by the time that they meet, so the landing is up to a tick off.
        rig.check_near(
            "the landing",
            rig.character.landing_speed(),
            launch,
            launch / motor.time_to_apex / rig.hz,
        );
    }
}
