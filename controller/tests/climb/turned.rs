//! Worlds whose up is not +y.

use crate::rig::block;
use surefoot_controller::Event;
use surefoot_controller::dim3::{Character, Input, Scratch, Settings, State, Up, World};
use surefoot_controller::glam::{Quat, Vec3};
use surefoot_controller::rapier3d::prelude::*;

/// Plays the level and the input of `seed` in a world that is turned with `up`. Returns, for each tick, the feet
/// turned back again, the state and the events.
fn play(seed: u64, up: Up) -> Vec<(Vec3, State, Vec<Event>)> {
    let (mut rng, mut physics, turn) = (fastrand::Rng::with_seed(seed), PhysicsWorld::new(), up.rotation());
    let mut between = |low: f32, high: f32| low + (high - low) * rng.f32();
    let pose = |at: Vec3, spin: Vec3| Pose::from_parts(turn * at, turn * Quat::from_scaled_axis(spin));
    physics
        .colliders
        .insert(ColliderBuilder::cuboid(30.0, 1.0, 30.0).position(pose(Vec3::NEG_Y, Vec3::ZERO)));
    for kind in 0..12 {
        let (at, angle) = (Vec3::new(between(-5.0, 5.0), 0.0, between(-5.0, 5.0)), between(-0.6, 0.6));
        let slab = ColliderBuilder::cuboid(between(0.5, 1.5), between(0.1, 3.0), between(0.5, 1.5));
        match kind % 4 {
            0 => _ = physics.colliders.insert(slab.position(pose(at, Vec3::Y * 4.0 * angle))),
            1 => {
                _ = physics
                    .colliders
                    .insert(ColliderBuilder::cuboid(1.5, 0.1, 1.5).position(pose(at, Vec3::X * angle)));
            }
            2 => {
                _ = physics
                    .colliders
                    .insert(ColliderBuilder::cylinder(1.2, 0.7).position(pose(at, Vec3::ZERO)));
            }
            _ => {
                let body = RigidBodyBuilder::kinematic_velocity_based()
                    .pose(pose(at + Vec3::Y * (4.3 + angle / 2.0), Vec3::ZERO));
                let body = body.linvel(turn * Vec3::new(angle, 0.2, 0.0)).angvel(turn * Vec3::Y * angle);
                physics.insert(body, ColliderBuilder::cuboid(2.0, 0.2, 2.0));
            }
        }
    }
    let (mut settings, mut scratch, mut input) = (Settings::default(), Scratch::default(), Input::default());
    (settings.up, settings.body.step_height, settings.climb.ledge_hang) = (up, 0.25, seed.is_multiple_of(2));
    (settings.body.crouch_height, settings.motor.dash_distance, settings.motor.air_jumps) = (0.9, 1.3, 1);
    let mut hero = Character::new(
        turn * Vec3::new(between(-4.0, 4.0), 5.03, between(-4.0, 4.0)),
        between(-180.0, 180.0),
    );
    let tick = |tick| {
        if tick % 40 == 0 {
            let way = turn * Vec3::new(between(-1.0, 1.0), 0.0, between(-1.0, 1.0));
            input = Input::new(between(-0.5, 0.5), between(0.0, 2.0), between(0.0, 1.0) < 0.2);
            (input.crouch, input.dash) = (between(0.0, 1.0) < 0.1, between(0.0, 1.0) < 0.2);
            input.direction = (between(0.0, 1.0) < 0.3).then_some(way);
        }
        physics.step();
        let events =
            hero.tick(&settings, input, 1.0 / 60.0, &World::new(physics.query_pipeline()), &mut scratch);
        (turn.inverse() * hero.feet(), hero.state(), events.iter().collect())
    };
    (0..360).map(tick).collect()
}

#[test]
fn a_world_that_is_turned_together_with_up_gives_the_turned_path() {
    let mut climbs = 0;
    for seed in 0..50 {
        let (upright, mut rng) = (play(seed, Up::Y), fastrand::Rng::with_seed(!seed));
        climbs += usize::from(upright.iter().any(|tick| tick.1 != State::Free));
        let slanted = Up::new(Vec3::from([(); 3].map(|()| rng.f32() - 0.5)));
        for up in [Up::Z, Up::Y.flipped(), Up::new(Vec3::NEG_X), slanted] {
            for (tick, (a, b)) in upright.iter().zip(play(seed, up)).enumerate() {
                let is_same = a.0.distance(b.0) < 0.005 && (a.1, &a.2) == (b.1, &b.2);
                assert!(is_same, "seed {seed}, {up:?}, tick {tick}: {a:?} and {b:?}");
            }
        }
    }
    assert!(climbs >= 10, "{climbs}");
}

/// Holds forward for `ticks` among `terrain`, with the up that `up_at` gives for the centre. Returns the events.
fn walk(
    hero: &mut Character,
    terrain: Vec<ColliderBuilder>,
    ticks: u32,
    up_at: impl Fn(u32, Vec3) -> Up,
) -> Vec<Event> {
    let (mut physics, mut settings, mut scratch) =
        (PhysicsWorld::new(), Settings::default(), Scratch::default());
    terrain.into_iter().for_each(|collider| _ = physics.colliders.insert(collider));
    physics.step();
    let tick = |tick| {
        settings.up = up_at(tick, hero.center(&settings));
        hero.tick(
            &settings,
            Input::new(0.0, 1.0, false),
            1.0 / 60.0,
            &World::new(physics.query_pipeline()),
            &mut scratch,
        )
        .iter()
    };
    (0..ticks).flat_map(tick).collect()
}

#[test]
fn it_walks_a_great_circle_round_a_planet_and_over_its_far_pole() {
    let mut hero = Character::new(Vec3::Y * 4.0, 30.0);
    let across = hero.facing().cross(Vec3::Y);
    // The middle of the capsule keeps its speed as it turns, so a lap is as long as that middle's circle.
    let ticks = (std::f32::consts::TAU * 4.79 / 3.0 * 60.0) as u32;
    assert_eq!(walk(&mut hero, vec![ColliderBuilder::ball(4.0)], ticks, |_, center| Up::new(center)), []);
    let feet = hero.feet();
    assert!((feet.length() - 4.0).abs() < 0.01 && feet.dot(across).abs() < 0.02 && feet.y > 3.8, "{feet}");
}

#[test]
fn a_flip_of_gravity_keeps_the_facing_and_the_run() {
    let mut hero = Character::new(Vec3::ZERO, 70.0);
    let (facing, slab) = (hero.facing(), |y: f32| block([-30.0, y, -30.0], [30.0, y + 1.0, 30.0]));
    let events =
        walk(
            &mut hero,
            vec![slab(-1.0), slab(4.0)],
            120,
            |tick, _| if tick < 60 { Up::Y } else { Up::Y.flipped() },
        );
    assert_eq!(events, [Event::Land]);
    assert!(hero.feet().abs_diff_eq((facing * 5.7).with_y(4.0), 0.01), "{}", hero.feet());
    assert!(hero.facing().abs_diff_eq(facing, 1e-4) && hero.contacts().slope_angle() < 0.01);
}

/// Plays `ticks` of `input` in empty space.
fn fly(hero: &mut Character, settings: &Settings, input: Input, ticks: u32) {
    let physics = PhysicsWorld::new();
    for _ in 0..ticks {
        hero.tick(
            settings,
            input,
            1.0 / 240.0,
            &World::new(physics.query_pipeline()),
            &mut Scratch::default(),
        );
    }
}

#[test]
fn a_launch_is_straight_or_sideways_by_the_up_of_the_tick_that_follows() {
    let (mut hero, mut settings) = (Character::new(Vec3::ZERO, 0.0), Settings::default());
    fly(&mut hero, &settings, Input::new(0.0, 1.0, false), 240);
    settings.up = Up::new(Vec3::new(0.01, 1.0, 0.0));
    hero.launch(settings.up.direction() * 12.0);
    fly(&mut hero, &settings, Input::new(0.0, 1.0, false), 1);
    assert!((hero.velocity().z + 3.0).abs() < 0.01, "{}", hero.velocity());

    (hero, settings.up) = (Character::new(Vec3::ZERO, 0.0), Up::Z);
    hero.launch(Vec3::Y * 6.0);
    fly(&mut hero, &settings, Input::default(), 100);
    assert!((hero.velocity().y - 6.0).abs() < 0.01, "{}", hero.velocity());
}

#[test]
fn a_glide_under_a_tilted_up_keeps_the_speed_of_a_launch() {
    for angle in [0.05_f32, 0.7, 2.3, 4.0] {
        let (mut hero, mut settings) = (Character::new(Vec3::ZERO, 0.0), Settings::default());
        let (up, ahead) = (Quat::from_rotation_z(angle) * Vec3::Y, Quat::from_rotation_z(angle) * Vec3::X);
        settings.up = Up::new(up);
        hero.launch(ahead * 9.0);
        for _ in 0..240 {
            fly(&mut hero, &settings, Input::default(), 1);
            hero.set_velocity(hero.velocity() - up * (hero.velocity().dot(up) + 2.0).min(0.0));
        }
        assert!((hero.feet().dot(ahead) - 9.0).abs() < 0.01, "{angle}: {}", hero.feet());
    }
}
