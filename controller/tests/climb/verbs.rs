//! What a game does to a character between ticks.

use crate::game::{JUMP, held, settled};
use crate::rig::*;
use surefoot_controller::Event;
use surefoot_controller::dim3::{Character, Input, State, Up};
use surefoot_controller::glam::Vec3;

#[test]
fn every_verb_takes_it_off_a_wall_with_a_release_but_its_own_velocity_does_not() {
    let verbs: [fn(&mut Character, Vec3); 4] =
        [Character::set_velocity, Character::add_velocity, Character::launch, |hero, by| {
            hero.teleport(hero.feet() + by);
        }];
    for (verb, mut rig) in verbs.into_iter().cycle().zip(rigs()) {
        rig.add(block([-19.0, 0.0, -9.0], [19.0, 30.0, -1.0]));
        rig.get_on_wall();
        rig.character.set_velocity(rig.character.velocity());
        rig.check_state(State::OnWall);
        verb(&mut rig.character, rig.turn * Vec3::X * 5.0);
        assert!(rig.tick(Input::new(0.0, 1.0, false)).iter().eq([Event::Release]));
        rig.hold(FORWARD, 0.2);
        rig.check(rig.feet().x > 0.5, "not knocked aside");
    }
}

#[test]
fn a_teleport_fires_nothing_and_setting_its_own_velocity_leaves_a_tapped_jump_short() {
    for mut rig in settled() {
        rig.hold_each(JUMP(), 1.2, |_| {});
        rig.events.clear();
        rig.teleport([9.0, 0.0, 0.0]);
        rig.hold_each(JUMP(), 0.3, |rig| {
            rig.check(rig.events.is_empty() && rig.character.is_grounded(), "an event");
        });
        rig.settings.motor.min_jump_height = 0.5;
        rig.hold(IDLE, 0.1);
        rig.tick(JUMP());
        rig.character.set_velocity(rig.character.velocity());
        let peak = rig.peak(Input::default(), 0.5);
        rig.check_near("the peak", peak, 0.5, 0.01);
    }
}

#[test]
fn a_launch_flies_its_arc_under_scaled_gravity_and_a_lock_holds_a_knock_back() {
    for mut rig in wide_rigs() {
        // Gravity is 15, so at half of that this peaks at 3.75 and lands after two seconds.
        rig.character.set_gravity_scale(0.5);
        rig.character.launch(rig.turn * Vec3::new(4.0, 7.5, 0.0));
        let peak = rig.peak(Input::default(), 2.0);
        rig.check_near("the peak", peak, 3.75, 0.01);
        rig.check_near("x", rig.feet().x, 8.0, 0.01);
        rig.hold(IDLE, 1.0);
        rig.character.set_velocity(rig.turn * Vec3::Z * 6.0);
        rig.character.lock_steering(0.5);
        rig.hold(FORWARD, 0.5);
        rig.check_near("z", rig.feet().z, 3.0, 0.01);
    }
}

#[test]
fn a_dash_goes_its_distance_and_air_moves_are_counted_and_refilled() {
    for mut rig in settled() {
        (rig.settings.motor.dash_distance, rig.settings.motor.air_jumps) = (2.5, 2);
        rig.hold_each(held(0.0, |it| it.dash = true), 0.5, |_| {});
        rig.check(rig.feet().abs_diff_eq(Vec3::NEG_Z * 2.5, 1e-3), "another distance");
        rig.teleport([0.0, 500.0, 0.0]);
        rig.hold(IDLE, 0.2);
        for round in 1..=2 {
            for input in [JUMP(), held(-1.0, |it| it.dash = true)].repeat(3) {
                rig.hold_each(input, 0.2, |_| {});
            }
            rig.check(
                [rig.count(Event::Jump), rig.count(Event::Dash)] == [2 * round, 1 + round],
                "other counts",
            );
            rig.character.refill_air_moves();
        }
    }
}

#[test]
fn locked_steering_is_not_letting_go_of_up_in_a_hang() {
    for mut rig in wide_rigs() {
        rig.settings.climb.ledge_hang = true;
        rig.add(block([-9.0, 0.0, -9.0], [9.0, 4.0, -1.0]));
        rig.hold_until(FORWARD, State::Hanging, 3.0);
        rig.character.lock_steering(0.2);
        rig.hold(FORWARD, 1.0);
        rig.check_state(State::Hanging);
    }
}

#[test]
fn there_is_no_jump_from_the_ground_that_a_teleport_has_left() {
    for mut rig in settled() {
        rig.teleport([0.0, 20.0, 0.0]);
        rig.hold_each(JUMP(), 0.2, |_| {});
        rig.check(rig.count(Event::Jump) == 0, "a jump in the air");
    }
}

/// Holds `input` for `seconds` in an updraught of `strength` times gravity, and returns the greatest height.
fn in_a_fan(rig: &mut Rig, strength: f32, input: Input, seconds: f32) -> f32 {
    let heights = (0..(seconds * rig.hz) as usize).map(|_| {
        rig.character.add_velocity(Vec3::Y * 15.0 * strength / rig.hz);
        rig.tick(input);
        rig.feet().y
    });
    heights.fold(0.0, f32::max)
}

#[test]
fn a_fan_that_is_weaker_than_gravity_leaves_it_standing_and_lets_it_jump_and_dash() {
    for (strength, mut rig) in [0.1, 0.5, 0.8].into_iter().cycle().zip(settled()) {
        rig.settings.motor.dash_distance = 4.0;
        let peak = in_a_fan(&mut rig, strength, held(0.0, |it| it.dash = true), 0.5);
        rig.check(peak < 0.001 && rig.events == [Event::Dash], "it left the ground");
        rig.check_near("z", rig.feet().z, -4.0, 0.001);
        let peak = in_a_fan(&mut rig, strength, JUMP(), 2.5);
        rig.check_near("the peak", peak, rig.settings.motor.jump_height / (1.0 - strength), 0.1 * peak);
    }
}

#[test]
fn a_weak_fan_leaves_it_its_wall() {
    for mut rig in wide_rigs() {
        rig.add(block([-19.0, 0.0, -9.0], [19.0, 30.0, -1.0]));
        rig.get_on_wall();
        let expected = rig.feet().y + rig.settings.climb.climb_speed;
        let height = in_a_fan(&mut rig, 0.5, Input::new(0.0, 1.0, false), 1.0);
        rig.check_near("y", height, expected, 0.01);
    }
}

#[test]
fn a_launch_with_no_gravity_does_not_keep_it_off_walls_for_good() {
    for mut rig in wide_rigs() {
        rig.add(block([-19.0, 0.0, -9.0], [19.0, 30.0, -1.0]));
        rig.character.set_gravity_scale(0.0);
        rig.character.launch(rig.turn * Vec3::new(0.0, 4.0, -6.0));
        rig.hold_until(FORWARD, State::OnWall, 1.0);
    }
}

#[test]
fn a_strong_fan_holds_it_against_a_roof_with_one_bump() {
    for mut rig in settled() {
        rig.add(block([-9.0, 3.0, -9.0], [9.0, 4.0, 9.0]));
        in_a_fan(&mut rig, 3.0, Input::default(), 2.0);
        rig.check(rig.events == [Event::Ceiling] && rig.character.contacts().above, "other events");
    }
}

#[test]
fn a_bounce_on_the_tick_of_a_landing_has_its_air_moves_back() {
    for mut rig in settled() {
        rig.settings.motor.air_jumps = 1;
        rig.teleport([0.0, 5.0, 0.0]);
        for _ in 0..2 {
            rig.hold(IDLE, 0.2);
            assert!(rig.tick(JUMP()).contains(Event::Jump), "{}", rig.label);
            assert!((0..9999).any(|_| rig.tick(Input::default()).contains(Event::Land)));
            rig.character.launch(Vec3::Y * 8.0);
        }
    }
}

#[test]
fn a_launch_outlasts_an_air_jump_and_a_flip_and_takes_what_is_added() {
    type Act = fn(&mut Rig);
    let acts: [(Act, f32); 3] = [
        (|rig| assert!(rig.tick(JUMP()).contains(Event::Jump)), 12.0),
        (|rig| rig.settings.up = Up::Y.flipped(), 12.0),
        (|rig| rig.character.add_velocity(rig.turn * Vec3::NEG_X * 9.0), 3.0),
    ];
    for ((act, speed), mut rig) in acts.into_iter().cycle().zip(settled()) {
        rig.settings.motor.air_jumps = 1;
        rig.character.launch(rig.turn * Vec3::new(12.0, 9.0, 0.0));
        rig.hold(IDLE, 0.3);
        act(&mut rig);
        rig.hold(IDLE, 0.6);
        rig.check_near("the speed", (rig.turn.inverse() * rig.character.velocity()).x, speed, 0.01);
    }
}

#[test]
fn a_climber_that_is_launched_up_its_wall_takes_it_again_at_the_top_of_the_flight() {
    for mut rig in wide_rigs() {
        rig.add(block([-19.0, 0.0, -9.0], [19.0, 30.0, -1.0]));
        rig.get_on_wall();
        let peak = rig.feet().y + 4.8;
        rig.character.launch(Vec3::Y * 12.0);
        rig.hold_until(FORWARD, State::OnWall, 1.5);
        rig.check_near("y", rig.feet().y, peak, 0.02);
    }
}

#[test]
fn a_jump_right_after_a_teleport_is_made_though_the_game_gives_the_displacement() {
    for mut rig in settled() {
        rig.teleport([5.0, 0.0, 0.0]);
        for _ in 0..(0.3 * rig.hz) as usize {
            let intent = rig.character.steer(&rig.settings, JUMP(), 1.0 / rig.hz);
            rig.advance(intent.with_displacement(intent.displacement()));
        }
        rig.check(rig.feet().y > 0.8 * rig.settings.motor.jump_height, "no jump");
    }
}

#[test]
fn one_that_is_put_under_a_low_roof_stands_up_again_under_a_games_own_motor() {
    for mut rig in settled() {
        rig.add(block([4.0, 1.0, -9.0], [6.0, 2.0, 9.0]));
        rig.settings.body.crouch_height = 0.9;
        rig.teleport([5.0, 0.0, 0.0]);
        for (by, is_crouched) in [(0.1, true), (0.1, true), (2.0, false)] {
            rig.move_by([by, -0.1, 0.0]);
            rig.check(rig.character.is_crouched() == is_crouched && rig.events.is_empty(), "another height");
        }
    }
}

#[test]
fn a_boost_along_a_dash_speeds_it_up_and_a_blast_against_it_throws_it_back() {
    for mut rig in settled() {
        (rig.settings.motor.dash_distance, rig.settings.motor.dash_time) = (4.0, 0.5);
        rig.tick(held(0.0, |it| it.dash = true));
        let mut blasted = rig.character;
        blasted.add_velocity(rig.turn * Vec3::Z * 4.0);
        rig.check_near("the knock-back", blasted.velocity().dot(rig.turn * Vec3::Z), 4.0, 0.001);
        rig.character.add_velocity(rig.turn * Vec3::NEG_Z * 4.0);
        rig.check_near("the speed", rig.character.velocity().length(), 12.0, 0.001);
        rig.hold(IDLE, 1.0);
        rig.check_near("z", rig.feet().z, -4.0 - 4.0 * (0.5 - 1.0 / rig.hz), 0.001);
    }
}

#[test]
fn a_fall_that_is_teleported_lands_unless_it_is_put_on_the_ground() {
    for (height, landings) in [(0.0, 0), (0.06, 1), (0.3, 1)] {
        for mut rig in settled() {
            rig.teleport([0.0, height, 0.0]);
            rig.character.set_velocity(Vec3::NEG_Y * 20.0);
            let mut speed = 0.0;
            rig.hold_each(Input::default(), 0.2, |rig| speed += rig.character.landing_speed());
            rig.check(rig.count(Event::Land) == landings, "the landings");
            rig.check_near("the landing speed", speed, 20.0 * landings as f32, 0.5);
        }
    }
}

#[test]
fn a_launch_flies_though_an_animation_stands_still() {
    for mut rig in settled() {
        rig.character.launch(rig.turn * Vec3::new(4.0, 7.5, 0.0));
        rig.hold_each(held(0.0, |it| it.root_motion = Some(Vec3::ZERO)), 2.0, |_| {});
        rig.check_near("x", rig.feet().x, 4.0, 4.1 / rig.hz);
    }
}
