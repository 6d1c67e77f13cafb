//! What the stick does on the tick that the ground is left, and at a wall.

use crate::game::*;
use crate::rig::{as_role, block, run};
use surefoot_controller::Event;
use surefoot_controller::dim2::{Character, Input, Role};
use surefoot_controller::rapier2d::prelude::*;

#[test]
fn a_knock_back_from_the_ground_eases_off_as_in_the_air_from_its_first_tick() {
    let verbs: [fn(&mut Character, Vector); 2] = [Character::set_velocity, Character::add_velocity];
    for verb in verbs {
        for mut game in games(|| vec![ground()]) {
            (game.settings.motor.ground_accel_time, game.settings.motor.air_accel_time) = (0.0, 0.2);
            verb(&mut game.hero, Vector::new(-130.0, 300.0));
            game.hold(Input::default(), 1.5);
            // A critically damped stop covers its speed times its smoothing time.
            game.check_near(game.hero.feet().x, -130.0 * 0.2, 0.3);
        }
    }
}

#[test]
fn there_is_no_jump_from_a_ladder_that_it_has_been_knocked_off() {
    for mut game in games(|| vec![ground(), as_role(block([-8.0, 0.0], [8.0, 200.0]), Role::Ladder)]) {
        game.hold(Input::new(0.0, 1.0, false), 2.0);
        game.hero.launch(Vector::X * 150.0);
        game.tick(Input::default());
        game.hold(Input::new(0.0, 0.0, true), 0.1);
        game.check(game.count(Event::Jump) == 0);
    }
}

#[test]
fn a_dash_keeps_its_velocity_while_it_pushes_at_a_wall() {
    for mut game in games(|| vec![ground(), block([20.0, 0.0], [36.0, 64.0])]) {
        (game.settings.motor.dash_distance, game.settings.motor.dash_time) = (80.0, 0.2);
        game.hold(held(0.0, |it| it.dash = true), 0.1);
        game.check(game.hero.contacts().right);
        game.check_near(game.hero.velocity().x, 400.0, 5.0);
    }
}

#[test]
fn a_wall_that_keeps_pace_with_a_run_is_met_once() {
    for mut game in our_games(|| vec![ground()]) {
        let body = RigidBodyBuilder::kinematic_velocity_based();
        let wall = game.physics.insert(body, block([20.0, 0.0], [36.0, 64.0])).0;
        game.hold(run(1.0), 1.0);
        game.physics.bodies[wall].set_linvel(Vector::X * game.settings.motor.speed, true);
        game.hold_with(run(1.0), 2.0, |game| game.check(game.hero.contacts().right));
        game.check(game.count(Event::Wall) == 1 && game.hero.feet().x > 200.0);
    }
}
