//! Worlds whose up is not +y.

use crate::game::*;
use crate::rig::{as_role, block, roles, run};
use surefoot_controller::Event;
use surefoot_controller::dim2::{Character, Controller, Input, Role, Scratch, Settings, Up, World};
use surefoot_controller::rapier2d::prelude::*;

/// Plays the level and the input of `seed` in a world that is turned with `up`. Returns, for each tick, the feet
/// turned back again, the events and the number of triggers entered.
fn play(seed: u64, controller: Controller, up: Up) -> Vec<(Vector, Vec<Event>, usize)> {
    let (mut rng, mut physics) = (fastrand::Rng::with_seed(seed), PhysicsWorld::new());
    let mut between = |low: f32, high: f32| low + (high - low) * rng.f32();
    let hand = up.right().perp_dot(up.direction()).signum();
    let turned = |point: Vector| up.right() * point.x + up.direction() * point.y;
    let pose = |at: Vector, angle: f32| Pose::new(turned(at), up.right().to_angle() + hand * angle);
    for (at, half) in [([0.0, -1.0], [14.0, 1.0]), ([-13.0, 8.0], [1.0, 9.0]), ([13.0, 8.0], [1.0, 9.0])] {
        physics.colliders.insert(ColliderBuilder::cuboid(half[0], half[1]).position(pose(at.into(), 0.0)));
    }
    for kind in 0..12 {
        let (at, half) = (
            Vector::new(between(-11.0, 11.0), between(-0.5, 4.0)),
            Vector::new(between(0.3, 2.0), between(0.1, 0.8)),
        );
        let (slab, angle) = (ColliderBuilder::cuboid(half.x, half.y), between(-1.2, 1.2));
        let corners =
            [(-half.x, 0.0), (half.x, 0.0), (0.3, 2.0 * half.y)].map(|(x, y)| Vector::new(x, hand * y));
        let collider = match kind % 6 {
            0 => slab.position(pose(at, angle)),
            1 => ColliderBuilder::triangle(corners[0], corners[1], corners[2])
                .position(pose(at.with_y(0.0), 0.0)),
            2 => as_role(slab, Role::OneWay).position(pose(at, 0.0)),
            3 => {
                as_role(ColliderBuilder::cuboid(0.5, 3.0).sensor(true), Role::Ladder).position(pose(at, 0.0))
            }
            4 => slab.position(pose(at.with_y(0.25 - half.y), 0.0)),
            _ => {
                let body = RigidBodyBuilder::kinematic_velocity_based().pose(pose(at + Vector::Y * 2.0, 0.0));
                physics.insert(body.linvel(turned(Vector::new(angle, 0.2))).angvel(hand * angle / 8.0), slab);
                continue;
            }
        };
        physics.colliders.insert(collider);
    }
    let (mut settings, mut scratch, mut input) = (Settings::default(), Scratch::default(), Input::default());
    (settings.controller, settings.up, settings.body.step_height) = (controller, up, 0.3);
    (settings.body.crouch_height, settings.motor.dash_distance, settings.motor.wall_jump) = (0.6, 2.3, true);
    let mut hero = Character::new(turned(Vector::new(between(-9.0, 9.0), 8.03)));
    let tick = |tick| {
        if tick % 15 == 0 {
            input = Input::new(between(-2.0, 2.0), between(-1.0, 1.0), between(0.0, 1.0) < 0.3);
            (input.crouch, input.dash) = (between(0.0, 1.0) < 0.2, between(0.0, 1.0) < 0.2);
        }
        if tick == 200 {
            hero.launch(turned(Vector::new(3.0, 11.0)));
        }
        physics.step();
        let world = World::new(physics.query_pipeline()).with_roles(&roles);
        let events = hero.tick(&settings, input, 1.0 / 60.0, &world, &mut scratch).iter().collect();
        let feet = Vector::new(hero.feet().dot(up.right()), hero.feet().dot(up.direction()));
        (feet, events, world.triggers(&mut scratch).iter().filter(|it| it.entered).count())
    };
    (0..300).map(tick).collect()
}

#[test]
fn a_world_that_is_turned_together_with_up_gives_the_turned_path() {
    for seed in 0..60 {
        let slanted = Up::new(Vector::from_angle(fastrand::Rng::with_seed(!seed).f32() * 6.3));
        for controller in [Controller::ShapeCast, Controller::Rays] {
            let upright = play(seed, controller, Up::Y);
            for up in [Up::Y_DOWN, Up::new(Vector::X), Up::new(Vector::NEG_Y), slanted, slanted.mirrored()] {
                for (tick, (a, b)) in upright.iter().zip(play(seed, controller, up)).enumerate() {
                    let is_same = a.0.distance(b.0) < 0.002 && (&a.1, a.2) == (&b.1, b.2);
                    assert!(is_same, "seed {seed}, {controller:?}, {up:?}, tick {tick}: {a:?} and {b:?}");
                }
            }
        }
    }
}

#[test]
fn every_controller_runs_right_and_jumps_up_the_screen_when_y_is_down() {
    use Controller::*;
    for controller in [ShapeCast, Rays, Rapier, RaysClassic, ShapeCastClassic] {
        let mut game = Game::new(
            controller,
            60.0,
            vec![block([-99.0, 0.0], [999.0, 16.0]), block([105.0, 0.0], [120.0, -200.0])],
        );
        (game.settings.up, game.hero) = (Up::Y_DOWN, Character::new([0.0, -2.0]));
        game.hold(run(1.0), 1.5);
        game.check(game.hero.contacts().below && game.hero.contacts().slope_angle() < 0.1);
        game.check(
            game.hero.feet().abs_diff_eq(Vector::X * 100.0, 0.3)
                && game.hero.contacts().ground_normal.y < -0.99,
        );
        game.hold(Input::new(0.0, 0.0, true), 0.4);
        game.check_near(game.hero.feet().y, -48.0, 2.5);
    }
}

#[test]
fn a_flip_of_gravity_leaves_the_box_where_it_is_and_keeps_the_run() {
    for mut game in games(|| vec![ground(), block([-2000.0, 80.0], [2000.0, 96.0])]) {
        game.hold(run(1.0), 0.6);
        let center = game.hero.center(&game.settings);
        game.settings.up = game.settings.up.flipped();
        game.tick(run(1.0));
        game.check(game.hero.center(&game.settings).abs_diff_eq(center + Vector::X * 96.0 * game.dt, 0.4));
        game.hold(run(1.0), 0.6);
        game.check_near(game.hero.feet().y, 80.0, 0.1);
        game.check(game.events == [Event::Land] && game.hero.velocity() == Vector::X * 96.0);
    }
}

#[test]
fn it_walks_all_the_way_round_a_planet_without_leaving_the_ground() {
    let centre = Vector::new(0.0, -80.0);
    for mut game in our_games(|| vec![ColliderBuilder::ball(80.0).translation(centre)]) {
        game.hold_with(run(1.0), 6.0, |game| {
            game.settings.up = Up::new(game.hero.center(&game.settings) - centre);
            game.check_near(game.hero.feet().distance(centre), 80.0, 0.1);
        });
        game.check(game.events.is_empty() && game.hero.feet().y > -16.0);
    }
}

#[test]
fn a_launch_is_straight_or_sideways_by_the_up_of_the_tick_that_follows() {
    let centre = Vector::new(0.0, -320.0);
    for mut game in our_games(|| vec![ColliderBuilder::ball(320.0).translation(centre)]) {
        let aim = |game: &mut Game| game.settings.up = Up::new(game.hero.center(&game.settings) - centre);
        game.hold_with(run(1.0), 1.0, aim);
        aim(&mut game);
        game.hero.launch(game.settings.up.direction() * 200.0);
        game.tick(run(1.0));
        game.check_near(game.hero.velocity().dot(game.settings.up.right()), 96.0, 0.1);
    }
    for mut game in our_games(Vec::new) {
        game.settings.up = Up::new(Vector::X);
        game.hero.launch(Vector::Y * 100.0);
        game.hold(run(0.0), 0.4);
        game.check_near(game.hero.velocity().y, 100.0, 0.1);
    }
}

#[test]
fn rounding_neither_tilts_a_launch_nor_changes_the_other_part_of_a_velocity() {
    for mut game in our_games(|| vec![ground()]) {
        game.hold(run(1.0), 1.0);
        game.hero.launch(Vector::from_angle(std::f32::consts::FRAC_PI_2) * 200.0);
        game.check(game.hero.velocity() == Vector::new(96.0, 200.0));
    }
    for angle in [0.05, 0.7, 2.3, 4.0] {
        let up = Up::new(Vector::from_angle(angle).perp());
        let floor = ground().position(Pose::new(up.direction() * -8.0, angle));
        for mut game in our_games(Vec::new) {
            game.physics.colliders.insert(floor.clone());
            (game.settings.up, game.hero) = (up, Character::new([0.0, 0.0]));
            game.hold(run(0.0), 0.1);
            game.tick(Input::new(0.0, 0.0, true));
            game.hold_with(run(0.0), 0.4, |game| {
                let velocity = game.hero.velocity();
                game.hero.set_velocity(velocity + up.right() * (32.0 - velocity.dot(up.right())));
                game.check(game.hero.feet().dot(up.direction()) < 24.0);
            });
            game.check(game.count(Event::Jump) == 1);
        }
    }
}
