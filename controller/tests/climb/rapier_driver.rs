//! The driver gives rapier the motor's speed along the ground.

use crate::rig::{block, meshed, prism};
use surefoot_controller::dim3::baselines::RapierWalker;
use surefoot_controller::dim3::{Character, Input, Scratch, Settings, World};
use surefoot_controller::glam::{DVec3, Vec3};
use surefoot_controller::rapier3d::prelude::*;

/// How a slope is built.
#[derive(Clone, Copy, Debug)]
enum Build {
    TurnedBox,
    Hull,
    Mesh,
    Tiles,
}

/// A slope through the origin that rises towards -z, 8 m long each way.
fn slope(build: Build, degrees: f32) -> Vec<ColliderBuilder> {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let wedge = |from: f32, to: f32| {
        prism(&[(-from * cos, from * sin), (-to * cos, to * sin), (-to * cos, from * sin)])
    };
    match build {
        Build::TurnedBox => {
            let turned = ColliderBuilder::cuboid(8.0, 0.5, 8.0).rotation(Vec3::X * degrees.to_radians());
            vec![turned.translation(Vec3::new(0.0, cos, sin) * -0.5)]
        }
        Build::Hull => vec![wedge(-8.0, 8.0)],
        Build::Mesh => vec![meshed(wedge(-8.0, 8.0))],
        Build::Tiles => (-8..8).map(|tile| wedge(tile as f32, (tile + 1) as f32)).collect(),
    }
}

fn physics_of(colliders: Vec<ColliderBuilder>) -> PhysicsWorld {
    let mut physics = PhysicsWorld::new();
    for collider in colliders {
        physics.colliders.insert(collider);
    }
    physics.step();
    physics
}

/// The largest share by which a tick's speed is off the motor's, over a wait, a walk up and a walk down.
fn worst_speed_error(physics: &PhysicsWorld, yaw: f32, hz: f32, case: &str) -> f64 {
    let (mut settings, mut scratch) = (Settings::default(), Scratch::default());
    settings.motor.ground_accel_time = 0.0;
    let (world, mut walker) = (World::new(physics.query_pipeline()), RapierWalker::new(DVec3::Y * 0.3, yaw));
    let mut tick = |y: f32| {
        let before = walker.feet();
        walker.tick(&settings, Input::new(0.0, y, false), 1.0 / hz, &world, &mut scratch);
        assert!(y == 0.0 || walker.ground_normal().is_some(), "{case}: not grounded");
        walker.feet().distance(before) * f64::from(hz / settings.motor.speed)
    };
    let rest = (0..hz as u32).map(|_| tick(0.0)).reduce(|_, latest| latest);
    assert_eq!(rest, Some(0.0), "{case}: it creeps");
    let walks = [1.0, -1.0, -1.0].into_iter().flat_map(|y| std::iter::repeat_n(y, hz as usize));
    walks.map(|y| (tick(y) - 1.0).abs()).fold(0.0, f64::max)
}

#[test]
fn rapier_keeps_the_motors_speed_on_every_tick_up_down_and_across_slopes() {
    let mut errors = Vec::new();
    for build in [Build::TurnedBox, Build::Hull, Build::Mesh, Build::Tiles] {
        for degrees in (15..=45).step_by(5) {
            let physics = physics_of(slope(build, degrees as f32));
            for (hz, yaw) in
                [30.0, 60.0, 144.0, 240.0].map(|hz| [0.0, 37.0, -90.0].map(|yaw| (hz, yaw))).concat()
            {
                let case = format!("{build:?}, {degrees}°, facing {yaw}°, {hz} Hz");
                errors.push((worst_speed_error(&physics, yaw, hz, &case), case));
            }
        }
    }
    errors.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!("the worst tick is {:.2}% off: {}", 100.0 * errors[0].0, errors[0].1);
    errors.retain(|(error, _)| *error >= 0.03);
    assert!(errors.is_empty(), "{errors:?}");
}

#[test]
fn with_nothing_in_the_way_rapier_goes_where_our_mover_does() {
    let physics = physics_of(vec![block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0])]);
    let (world, settings, mut scratch) =
        (World::new(physics.query_pipeline()), Settings::default(), Scratch::default());
    let (mut walker, mut ours) = (RapierWalker::new(DVec3::ZERO, 20.0), Character::new(Vec3::ZERO, 20.0));
    for tick in 0..240 {
        let mut input = Input::new(0.5, 1.0, (60..70).contains(&tick));
        input.turn = 0.3;
        walker.tick(&settings, input, 1.0 / 60.0, &world, &mut scratch);
        ours.tick(&settings, input, 1.0 / 60.0, &world, &mut scratch);
        assert!(
            walker.feet().distance(ours.precise_feet()) < 0.03,
            "tick {tick}: {walker:?}, {}",
            ours.feet()
        );
    }
}

#[test]
fn a_dash_crosses_a_pit_level() {
    let physics = physics_of(vec![
        block([-9.0, -3.0, -1.15], [9.0, 0.0, 5.0]),
        block([-9.0, -3.0, -9.0], [9.0, 0.0, -3.15]),
    ]);
    for hz in [30.0, 60.0, 144.0] {
        let (mut settings, mut scratch) = (Settings::default(), Scratch::default());
        settings.motor.dash_distance = 4.0;
        let (world, mut walker) = (World::new(physics.query_pipeline()), RapierWalker::new(DVec3::ZERO, 0.0));
        for tick in 0..hz as u32 {
            let mut input = Input::new(0.0, 0.0, false);
            input.dash = tick == 10;
            walker.tick(&settings, input, 1.0 / hz, &world, &mut scratch);
        }
        assert!(walker.feet().distance(DVec3::NEG_Z * 4.0) < 0.1, "{hz} Hz: {}", walker.feet());
    }
}
