//! What a game does to a character between ticks, and to its settings.

use crate::game::*;
use crate::rig::{as_role, block, run};
use surefoot_controller::Event;
use surefoot_controller::dim2::{Character, Input, Intent, Role, Settings};
use surefoot_controller::rapier2d::prelude::*;

const JUMP: fn() -> Input = || Input::new(0.0, 0.0, true);

#[test]
fn a_run_that_has_just_been_let_go_of_slides_the_whole_way_on_ice() {
    for ice in [0.2, 0.8, 2.0] {
        for mut game in our_games(|| vec![ground()]) {
            game.hold(run(1.0), 1.0);
            game.tick(run(0.0));
            let (from, speed) = (game.hero.feet().x, game.hero.velocity().x);
            game.settings.motor.ground_accel_time = ice;
            game.hold(run(0.0), 6.0 * ice);
            // A critically damped stop covers its speed times its smoothing time, less what braking had begun.
            game.check_near(game.hero.feet().x - from, speed * ice - 1.0, 1.5);
        }
    }
}

#[test]
fn a_teleport_with_jump_held_fires_nothing_and_keeps_the_run() {
    for mut game in games(|| vec![ground(), block([500.0, 0.0], [900.0, 64.0])]) {
        game.hold(Input::new(1.0, 0.0, true), 1.5);
        game.events.clear();
        game.hero.teleport([600.0, 64.0]);
        game.tick(Input::new(1.0, 0.0, true));
        game.check(game.hero.contacts().below);
        game.check_near(game.hero.actual_velocity().x, 96.0, 1.0);
        game.hold(Input::new(1.0, 0.0, true), 0.5);
        game.check(game.events.is_empty());
    }
}

#[test]
fn there_is_no_jump_from_the_ground_that_a_teleport_has_left() {
    for mut game in games(|| vec![ground()]) {
        game.hold(Input::default(), 0.2);
        game.hero.teleport([0.0, 400.0]);
        game.tick(Input::default());
        game.hold(JUMP(), 0.2);
        game.check(game.count(Event::Jump) == 0);
    }
}

#[test]
fn coyote_time_and_the_jump_buffer_run_out_under_a_games_own_motor() {
    for mut game in games(|| vec![block([-16.0, -16.0], [4.0, 0.0])]) {
        for _ in 0..(0.55 / game.dt) as usize {
            game.advance(Intent::new(Vector::new(96.0, -20.0) * game.dt, game.dt));
        }
        game.tick(JUMP());
        game.hero.teleport([0.0, 1.0]);
        (0..(0.3 / game.dt) as usize).for_each(|_| _ = game.advance(Intent::new(Vector::NEG_Y, game.dt)));
        game.tick(JUMP());
        game.check(game.count(Event::Jump) == 0 && game.hero.contacts().below);
    }
}

#[test]
fn setting_the_velocity_that_it_has_changes_nothing() {
    let ladder = || as_role(block([60.0, 0.0], [76.0, 99.0]), Role::Ladder);
    for (mut game, mut twin) in games(|| vec![ground(), ladder()]).zip(games(|| vec![ground(), ladder()])) {
        let script = [
            (JUMP(), 0.03),
            (run(1.0), 0.75),
            (Input::new(0.0, 1.0, false), 0.4),
            (JUMP(), 0.1),
            (run(-1.0), 1.0),
        ];
        for (input, seconds) in script {
            game.hold_with(input, seconds, |game| game.hero.set_velocity(game.hero.velocity()));
            twin.hold(input, seconds);
            assert_eq!(game.hero, twin.hero, "{}", game.label);
        }
    }
}

#[test]
fn a_sideways_change_of_velocity_leaves_a_tapped_jump_short() {
    let verbs: [fn(&mut Character); 2] =
        [|hero| hero.add_velocity(Vector::X), |hero| hero.set_velocity(hero.velocity() + Vector::X)];
    for verb in verbs {
        for mut game in our_games(|| vec![ground()]) {
            game.tick(JUMP());
            let peak = game.hold_with(run(0.0), 1.0, |game| verb(&mut game.hero));
            game.check_near(peak, 16.0, 0.2);
        }
    }
}

#[test]
fn every_verb_knocks_it_off_a_ladder_though_up_is_held() {
    let verbs: [fn(&mut Character, Vector); 3] =
        [Character::set_velocity, Character::add_velocity, Character::launch];
    for verb in verbs {
        for mut game in games(|| vec![ground(), as_role(block([-8.0, 0.0], [8.0, 200.0]), Role::Ladder)]) {
            game.hold(Input::new(0.0, 1.0, false), 1.0);
            game.check(game.hero.contacts().on_ladder);
            verb(&mut game.hero, Vector::X * 150.0);
            game.hold(Input::new(0.0, 1.0, false), 1.0);
            game.check(game.hero.feet().x > 20.0 && game.hero.contacts().below);
        }
    }
}

#[test]
fn a_launch_flies_its_whole_arc_unless_it_is_steered_against() {
    for mut game in our_games(|| vec![ground()]) {
        game.tick(JUMP());
        game.hero.teleport([0.0, 0.0]);
        // Gravity is 600, so this peaks at 75 and lands after a second.
        game.hero.launch(Vector::new(200.0, 300.0));
        let peak = game.hold(run(0.0), 0.5).max(game.hold(run(1.0), 0.5));
        game.check_near(peak, 75.0, 0.2);
        game.check_near(game.hero.feet().x, 200.0, 0.1);
        game.hero.launch(Vector::new(200.0, 300.0));
        game.hold(run(-1.0), 0.9);
        game.check_near(game.hero.velocity().x, -96.0, 1.0);
    }
}

#[test]
fn locked_steering_holds_a_knock_back_for_its_time() {
    for mut game in games(|| vec![ground()]) {
        game.hero.set_velocity(Vector::X * -120.0);
        game.hero.lock_steering(0.5);
        game.hold(run(1.0), 0.5);
        game.check_near(game.hero.feet().x, -60.0, 0.5);
        game.hold(run(1.0), 0.5);
        game.check_near(game.hero.velocity().x, 96.0, 0.5);
    }
}

#[test]
fn refilled_air_moves_can_be_made_again() {
    for mut game in games(|| vec![ground()]) {
        (game.settings.motor.air_jumps, game.settings.motor.dash_distance) = (1, 8.0);
        game.hero.teleport([0.0, 5000.0]);
        game.hold(run(0.0), 0.2);
        for round in 1..=2 {
            for input in [JUMP(), held(0.0, |it| it.dash = true)].repeat(2) {
                game.hold(input, 0.2);
            }
            game.check([game.count(Event::Jump), game.count(Event::Dash)] == [round; 2]);
            game.hero.refill_air_moves();
        }
    }
}

#[test]
fn half_the_gravity_doubles_a_jump_and_none_floats() {
    for mut game in our_games(|| vec![ground()]) {
        game.hero.set_gravity_scale(0.5);
        let peak = game.hold(JUMP(), 0.8);
        game.check_near(peak, 96.0, 0.2);
        game.hero.set_gravity_scale(0.0);
        game.hero.set_velocity(Vector::ZERO);
        game.hold(run(0.0), 1.0);
        game.check_near(game.hero.feet().y, 96.0, 0.2);
    }
}

#[test]
fn no_number_that_a_verb_is_given_spoils_the_state() {
    for mut game in games(|| vec![ground()]) {
        for wild in [f32::NAN, f32::INFINITY, -1.0, f32::MAX] {
            let hero = &mut game.hero;
            hero.teleport([f64::NAN, 0.0]);
            for verb in [Character::set_velocity, Character::add_velocity, Character::launch] {
                verb(hero, Vector::splat(wild));
            }
            hero.lock_steering(wild);
            hero.set_gravity_scale(wild);
            game.hold(run(1.0), 0.1);
            game.check(game.hero.feet().is_finite() && !game.hero.velocity().is_nan());
        }
    }
}

#[test]
fn a_saved_character_stays_on_its_ground_in_a_level_that_was_built_in_another_order() {
    // A lift under the hero, one that passes just under that, and a far turntable.
    let bodies = [([0.0, -8.0], 30.0, 0.0), ([0.0, -15.0], -30.0, 0.0), ([3000.0, -8.0], 0.0, 2.0)];
    let build = |game: &mut Game, order: [usize; 3]| {
        game.physics = PhysicsWorld::new();
        game.physics.integration_parameters.dt = game.dt;
        for (place, speed, spin) in order.map(|index| bodies[index]) {
            let body = RigidBodyBuilder::kinematic_velocity_based().translation(place.into());
            game.physics
                .insert(body.linvel(Vector::X * speed).angvel(spin), ColliderBuilder::cuboid(64.0, 8.0));
        }
    };
    for order in [[1, 0, 2], [2, 1, 0]] {
        for mut game in our_games(|| vec![ground()]) {
            build(&mut game, [0, 1, 2]);
            game.hold(run(0.0), 0.1);
            let from = game.hero.feet();
            build(&mut game, order);
            game.tick(run(0.0));
            game.check(
                game.hero.feet().abs_diff_eq(from + Vector::X * 30.0 * game.dt, 0.01)
                    && game.hero.contacts().below,
            );
        }
    }
}

#[test]
fn a_settings_file_in_pixels_has_defaults_in_pixels() {
    let read: Settings =
        serde_json::from_str(r#"{"motor": {"speed": 90}, "size": [10, 24], "length_unit": 16}"#).unwrap();
    let mut expected = Settings::default().scaled(16.0);
    (expected.motor.speed, expected.size) = (90.0, Vector::new(10.0, 24.0));
    assert_eq!(read, expected);
    assert!(serde_json::from_str::<Settings>(r#"{"motor": {"sped": 90}}"#).is_err());
}

/// Holds `input` for `seconds` in an updraught of `strength` times gravity.
fn in_a_fan(game: &mut Game, strength: f32, input: Input, seconds: f32) -> f32 {
    game.hold_with(input, seconds, |game| game.hero.add_velocity(Vector::Y * 600.0 * strength * game.dt))
}

#[test]
fn a_fan_that_is_weaker_than_gravity_leaves_it_standing_and_lets_it_jump_and_dash() {
    for strength in [0.1, 0.5, 0.9] {
        for mut game in our_games(|| vec![ground()]) {
            game.settings.motor.dash_distance = 64.0;
            let peak = in_a_fan(&mut game, strength, held(0.0, |it| it.dash = true), 0.5);
            game.check(peak < 0.01 && game.events == [Event::Dash]);
            game.check_near(game.hero.feet().x, 64.0, 0.01);
            let peak = in_a_fan(&mut game, strength, JUMP(), 5.0);
            game.check_near(peak, 48.0 / (1.0 - strength), 0.1 * peak);
        }
    }
}

#[test]
fn a_weak_fan_leaves_it_its_ladder_and_its_coyote_time() {
    let ladder = || as_role(block([-8.0, 0.0], [8.0, 200.0]), Role::Ladder);
    for mut game in our_games(|| vec![block([-16.0, -16.0], [16.0, 0.0]), ladder()]) {
        game.settings.motor.dash_distance = 24.0;
        let start = game.hero;
        let height = in_a_fan(&mut game, 0.5, Input::new(0.0, 1.0, false), 1.0);
        game.check_near(height, game.settings.motor.ladder_speed, 0.1);
        game.hero = start;
        game.tick(held(1.0, |it| it.dash = true));
        while game.hero.is_dashing() {
            game.tick(run(1.0));
        }
        game.check(!game.hero.contacts().below);
        in_a_fan(&mut game, 0.5, JUMP(), 0.1);
        game.check(game.count(Event::Jump) == 1);
    }
}

#[test]
fn an_air_jump_does_not_slow_a_launch_under_any_gravity() {
    for mut game in our_games(|| vec![ground()]) {
        game.settings.motor.air_jumps = 1;
        game.hero.set_gravity_scale(0.25);
        game.hero.launch(Vector::Y * 600.0);
        game.hold(run(0.0), 1.0);
        game.check(game.hero.velocity().y > 400.0);
        assert!(!game.tick(JUMP()).contains(Event::Jump), "{}", game.label);
    }
}

#[test]
fn one_that_is_put_under_a_low_roof_stands_up_again_under_a_games_own_motor() {
    for mut game in our_games(|| vec![ground(), block([90.0, 16.0], [110.0, 32.0])]) {
        game.settings.body.crouch_height = 12.0;
        game.hero.teleport([100.0, 0.0]);
        for (by, is_crouched) in [(1.0, true), (1.0, true), (40.0, false)] {
            game.advance(Intent::new(Vector::new(by, -1.0), game.dt));
            game.check(game.hero.is_crouched() == is_crouched && game.events.is_empty());
        }
    }
}

#[test]
fn a_wall_jump_does_not_slow_a_launch() {
    for mut game in our_games(|| vec![ground(), block([5.0, 0.0], [99.0, 999.0])]) {
        game.settings.motor.wall_jump = true;
        game.hero.launch(Vector::Y * 480.0);
        game.hold(run(1.0), 0.1);
        let peak = game.hold(JUMP(), 1.0);
        game.check((peak - 192.0).abs() < 0.5 && game.hero.feet().x < -8.0);
    }
}

#[test]
fn a_strong_fan_lifts_it_and_a_blast_ends_a_dash() {
    for mut game in our_games(|| vec![ground(), block([-999.0, 64.0], [999.0, 80.0])]) {
        game.settings.motor.dash_distance = 64.0;
        game.tick(held(0.0, |it| it.dash = true));
        game.hero.add_velocity(Vector::X * -80.0);
        game.check(!game.hero.is_dashing());
        in_a_fan(&mut game, 1.6, run(0.0), 2.0);
        game.check(game.events == [Event::Dash, Event::Ceiling]);
    }
}

#[test]
fn a_bounce_on_the_tick_of_a_landing_has_its_air_moves_back() {
    for mut game in games(|| vec![ground()]) {
        game.settings.motor.air_jumps = 1;
        game.hero.teleport([0.0, 200.0]);
        for _ in 0..2 {
            game.hold(run(0.0), 0.2);
            assert!(game.tick(JUMP()).contains(Event::Jump), "{}", game.label);
            assert!((0..9999).any(|_| game.tick(run(0.0)).contains(Event::Land)));
            game.hero.launch(Vector::Y * 300.0);
        }
    }
}

#[test]
fn a_jump_right_after_a_teleport_keeps_nothing_of_the_platform_that_was_left() {
    for mut game in our_games(|| vec![ground()]) {
        let lift = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::new(80.0, 64.0));
        game.physics.insert(lift, block([400.0, 84.0], [600.0, 100.0]));
        game.hero.teleport([500.0, 100.0]);
        game.hold(run(0.0), 0.4);
        game.hero.teleport([0.0, 0.0]);
        let peak = game.hold(JUMP(), 1.0);
        game.check((peak - 48.0).abs() < 0.2 && game.hero.feet().x == 0.0);
    }
}

#[test]
fn scaled_gravity_scales_a_tapped_jump_as_it_does_a_held_one() {
    for mut game in our_games(|| vec![ground()]) {
        game.hero.set_gravity_scale(0.25);
        for ticks in [1, 2] {
            (0..ticks).for_each(|_| _ = game.tick(JUMP()));
            let peak = game.hold(run(0.0), 3.0);
            game.check_near(peak, 64.0, 0.2);
        }
    }
}

#[test]
fn a_boost_along_a_dash_speeds_it_up_and_a_blast_against_it_throws_it_back() {
    for side in [-1.0, 1.0] {
        for mut game in our_games(|| vec![ground()]) {
            (game.settings.motor.dash_distance, game.settings.motor.dash_time) = (100.0, 0.5);
            game.tick(held(side, |it| it.dash = true));
            let mut blasted = game.hero;
            blasted.add_velocity(Vector::X * -80.0 * side);
            game.check_near(blasted.velocity().x, -80.0 * side, 0.01);
            game.hero.add_velocity(Vector::X * 80.0 * side);
            game.check_near(game.hero.velocity().x, 280.0 * side, 0.01);
            game.hold(run(0.0), 1.0);
            game.check_near(game.hero.feet().x, (100.0 + 80.0 * (0.5 - game.dt)) * side, 0.01);
        }
    }
}

#[test]
fn a_fall_that_is_teleported_lands_unless_it_is_put_on_the_ground() {
    for (height, landings) in [(0.0, 0), (1.0, 1), (5.0, 1)] {
        for mut game in our_games(|| vec![ground()]) {
            game.hold(run(0.0), 0.1);
            game.events.clear();
            game.hero.teleport([0.0, height]);
            game.hero.set_velocity(Vector::NEG_Y * 320.0);
            let ticks = (0..20).map(|_| (game.tick(run(0.0)), game.hero.landing_speed()).1);
            let speed = ticks.sum::<f32>();
            game.check(game.count(Event::Land) == landings);
            game.check_near(speed, 320.0 * landings as f32, 20.0);
        }
    }
}
