//! What a game asks: where a body fits, and what a move touched.

use crate::game::*;
use crate::rig::{as_role, block, run};
use surefoot_controller::dim2::{Character, Controller, Input, Intent, Role};
use surefoot_controller::rapier2d::prelude::*;
use surefoot_controller::{ColliderId, Event};

fn id(index: u32) -> ColliderId {
    ColliderHandle::from_raw_parts(index, 0).into()
}

fn sensor(min: [f32; 2], max: [f32; 2]) -> ColliderBuilder {
    as_role(block(min, max).sensor(true), Role::Ignored)
}

fn resize(game: &mut Game, width: f32, height: f32) -> bool {
    game.ask(|hero, settings, world, scratch| {
        hero.resize(settings, Vector::new(width, height), world, scratch)
    })
}

#[test]
fn a_body_is_resized_only_if_there_is_room() {
    for mut game in
        our_games(|| vec![ground(), block([-64.0, 32.0], [64.0, 40.0]), block([5.0, 0.0], [9.0, 32.0])])
    {
        let before = (game.hero, game.settings);
        for (width, height) in [(10.0, 32.1), (10.0, 48.0), (10.0, 400.0), (f32::NAN, 9.0), (0.0, 9.0)] {
            assert!(!resize(&mut game, width, height) && (game.hero, game.settings) == before, "{height}");
        }
        assert!(resize(&mut game, 20.0, 32.0) && game.settings.size.x == 20.0);
        game.check_near(game.hero.feet().x, -5.0, 0.01);
        game.hold(run(0.0), 0.2);
        game.check(game.events.is_empty());
        let fits = |game: &mut Game, x| {
            game.ask(|_, settings, world, scratch| world.fits([x, 0.0], settings, scratch))
        };
        assert!(fits(&mut game, -5.0) && !fits(&mut game, -4.9) && !fits(&mut game, f64::NAN));
    }
}

#[test]
fn the_support_and_the_obstacle_are_the_tile_that_it_touches_most() {
    for (x, first) in [(4.0, -16.0), (4.0, 0.0), (-4.0, -16.0), (-0.5, 0.0), (0.5, -16.0)] {
        let row = move |y: f32| [first, -16.0 - first].map(|left| block([left, y], [left + 16.0, y + 16.0]));
        let most = u32::from((x > 0.0) != (first == 0.0));
        for mut game in games(|| [row(-16.0), row(40.0)].concat()) {
            game.hero.teleport([x, 0.0]);
            game.hold(run(0.0), 0.1);
            game.check(game.hero.support() == Some(id(most)));
            while !game.tick(Input::new(0.0, 0.0, true)).contains(Event::Ceiling) {}
            game.check(game.hero.obstacle() == Some(id(2 + most)));
        }
    }
    for mut game in
        games(|| vec![block([20.0, 20.0], [36.0, 36.0]), block([20.0, 4.0], [36.0, 20.0]), ground()])
    {
        game.hold(run(1.0), 0.6);
        game.check(game.hero.obstacle() == Some(id(1)));
    }
}

#[test]
fn the_hits_of_a_move_include_what_it_has_left_again() {
    // It bumps the roof, and in the same tick goes on past that roof's end to a wall. The last block is only near.
    let terrain = || {
        vec![
            ground(),
            block([-20.0, 40.0], [20.0, 50.0]),
            block([105.0, 0.0], [120.0, 99.0]),
            block([80.0, 0.0], [95.0, 16.0]),
        ]
    };
    for mut game in our_games(terrain) {
        game.advance(Intent::new(Vector::new(300.0, 30.0), game.dt));
        let hits = game.ask(|_, _, world, scratch| world.hits(scratch).to_vec());
        let found: Vec<_> = hits.iter().map(|hit| (hit.collider, hit.normal, hit.point.round())).collect();
        let expected = [
            (id(1), Vector::NEG_Y, Vector::new(0.0, 40.0)),
            (id(2), Vector::NEG_X, Vector::new(105.0, 28.0)),
        ];
        assert_eq!(found, expected, "{}", game.label);
    }
}

#[test]
fn a_solid_that_runs_into_a_still_character_is_a_hit() {
    for mut game in games(|| vec![ground()]) {
        let body = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * 60.0);
        let (_, saw) = game.physics.insert(body, block([-40.0, 4.0], [-20.0, 20.0]));
        game.hold(run(0.0), 0.5);
        let hits = game.ask(|_, _, world, scratch| world.hits(scratch).to_vec());
        assert_eq!(
            Vec::from_iter(hits.iter().map(|hit| hit.collider)),
            [id(0), saw.into()],
            "{}",
            game.label
        );
    }
}

#[test]
fn each_thin_sensor_is_entered_once_and_in_order_at_any_speed() {
    let terrain = || {
        (0..20)
            .rev()
            .map(|index| 50.0 + 30.0 * index as f32)
            .map(|x| sensor([x, 5.0], [x + 0.1, 9.0]))
            .chain([ground()])
            .collect()
    };
    for speed in [96.0, 3000.0, 50_000.0] {
        for mut game in our_games(terrain) {
            let mut entered = Vec::new();
            while game.hero.feet().x < 700.0 {
                game.advance(Intent::new(Vector::new(speed, -1.0) * game.dt, game.dt));
                game.ask(|_, _, world, scratch| {
                    entered
                        .extend(world.triggers(scratch).iter().filter(|it| it.entered).map(|it| it.collider));
                });
            }
            assert_eq!(entered, Vec::from_iter((0..20).rev().map(id)), "{} at {speed}", game.label);
        }
    }
}

#[test]
fn triggers_follow_the_ground_and_not_a_teleport() {
    let hill = || ColliderBuilder::triangle(Vector::X * 20.0, Vector::X * 220.0, Vector::new(120.0, 60.0));
    let terrain =
        || vec![sensor([119.0, 70.0], [121.0, 72.0]), sensor([119.0, 10.0], [121.0, 12.0]), ground(), hill()];
    for mut game in our_games(terrain) {
        let crossed = |game: &mut Game| {
            game.ask(|_, _, world, scratch| {
                Vec::from_iter(world.triggers(scratch).iter().map(|it| it.collider))
            })
        };
        game.advance(Intent::new(Vector::X * 300.0, game.dt));
        assert_eq!(crossed(&mut game), [id(0)], "{}", game.label);
        game.hero.teleport([0.0, 0.0]);
        game.tick(run(0.0));
        assert_eq!(crossed(&mut game), []);
    }
}

#[test]
fn a_landing_on_a_lift_has_the_speed_at_which_the_two_meet() {
    for rise in [-40.0_f32, 60.0, 200.0] {
        for mut game in our_games(Vec::new) {
            let lift = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::Y * rise);
            game.physics.insert(lift, ground());
            game.hero = Character::new([0.0, 0.0]);
            game.tick(run(0.0));
            game.check(game.hero.landing_speed() < 1.01 * 600.0 * game.dt);
            game.hero = Character::new([0.0, f64::from(game.hero.feet().y) + 100.0]);
            assert!((0..999).any(|_| game.tick(run(0.0)).contains(Event::Land)));
            game.check_near(
                game.hero.landing_speed(),
                (rise * rise + 2.0 * 600.0 * 100.0).sqrt(),
                600.0 * game.dt,
            );
        }
    }
}

#[test]
fn a_landing_has_the_speed_of_its_fall_at_any_tick_rate() {
    for height in [12.0, 48.0, 133.0] {
        for mut game in our_games(|| vec![ground()]) {
            game.hero.teleport([0.0, f64::from(height)]);
            while !game.tick(run(0.0)).contains(Event::Land) {}
            game.check_near(game.hero.landing_speed(), (2.0 * 600.0 * height).sqrt(), 0.5);
            game.tick(run(0.0));
            game.check(game.hero.landing_speed() == 0.0);
        }
    }
}

#[test]
fn steps_are_reported_and_slopes_are_not() {
    let ramp = || ColliderBuilder::triangle(Vector::X * 100.0, Vector::X * 200.0, Vector::new(150.0, 30.0));
    for mut game in games(|| vec![ground(), block([20.0, 0.0], [60.0, 4.0]), ramp()])
        .filter(|it| it.settings.controller != Controller::Rapier)
    {
        game.settings.body.step_height = 5.0;
        let mut steps = Vec::new();
        game.hold_with(run(1.0), 3.0, |game| {
            steps.extend(Some(game.hero.step_taken().round()).filter(|&it| it != 0.0));
        });
        assert_eq!(steps, [4.0, -4.0], "{}", game.label);
    }
}
