//! A level that moves at a steady speed plays as it does when it stands still.

use crate::rig::*;
use fastrand::Rng;
use surefoot_controller::Event;
use surefoot_controller::dim2::{Character, Controller, Input, Role};
use surefoot_controller::rapier2d::prelude::*;

/// Blocks, roofs, ramps and one-ways on both sides of the origin.
fn cargo(rng: &mut Rng) -> Vec<ColliderBuilder> {
    let piece = |place: f32| {
        let (left, right, height) = (place, place + 0.5 + 2.0 * rng.f32(), 0.1 + 4.0 * rng.f32());
        let corners = [Vector::new(left, 0.0), Vector::new(right, 0.0), Vector::new(right, height)];
        match rng.u8(..5) {
            0 => block([left, 1.3 + height], [right, 2.0 + height]),
            1 => as_role(block([left, height], [right, height + 0.2]), Role::OneWay),
            2 => ColliderBuilder::triangle(corners[0], corners[1], corners[2]),
            _ => block([left, 0.0], [right, height]),
        }
    };
    [-9.0, -6.0, -3.5, 1.5, 4.5, 7.0].map(piece).into()
}

/// Where the feet are on a vehicle that goes at `speed`, and the events, on each tick of random play.
fn play(seed: u64, controller: Controller, speed: f32) -> Vec<(Vector, Vec<Event>)> {
    let mut rng = Rng::with_seed(seed);
    let mut rig = Rig::new(controller, [0.0, 0.0], []).at_rate([32.0, 64.0, 128.0][rng.usize(..3)]);
    let motor = &mut rig.settings.motor;
    (motor.wall_jump, motor.ground_accel_time, motor.air_accel_time) = (rng.bool(), 0.1, 0.2);
    rig.uses_roles = true;
    let body = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * speed);
    let vehicle = rig.physics.insert(body, floor()).0;
    for collider in cargo(&mut rng) {
        rig.physics.colliders.insert_with_parent(collider, vehicle, &mut rig.physics.bodies);
    }
    rig.tick(Input::default());
    let mut held = Input::default();
    let tick = |_| {
        if rng.f32() < 3.0 * rig.dt() {
            held = Input::new(f32::from(rng.i8(-1..=1)), 0.0, rng.bool());
        }
        match (rng.f32() / rig.dt()) as u32 {
            0 if rig.is_grounded() && rng.bool() => rig.character.launch(Vector::Y * 9.0),
            0 => rig.character.add_velocity(Vector::new(1.0, 7.0)),
            _ => {}
        }
        let events = rig.tick(held).iter().collect();
        (rig.feet() - rig.physics.bodies[vehicle].translation(), events)
    };
    (0..200).map(tick).collect()
}

#[test]
fn random_play_on_a_vehicle_takes_the_same_path_at_any_speed() {
    let mut walls = 0;
    for (seed, controller) in (0..60).flat_map(|seed| MENDED.map(|it| (seed, it))) {
        let still = play(seed, controller, 0.0);
        walls += still.iter().filter(|(feet, events)| feet.y > 0.0 && events.contains(&Event::Wall)).count();
        for speed in [1.0, -3.0, 8.0] {
            for (tick, (here, there)) in still.iter().zip(play(seed, controller, speed)).enumerate() {
                let is_same = here.0.distance(there.0) < 0.005 && here.1 == there.1;
                assert!(
                    is_same,
                    "{controller:?}, seed {seed}, {speed} m/s, tick {tick}: {there:?} for {here:?}"
                );
            }
        }
    }
    assert!(walls > 50, "only {walls} walls were met in the air");
}

#[test]
fn a_sideways_speed_that_a_game_sets_gets_none_of_the_vehicles_on_top() {
    for (controller, launches) in MENDED.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let mut rig = Rig::new(controller, [0.0, 0.0], []);
        rig.physics.insert(RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * 5.0), floor());
        rig.wait(0.1);
        let verb = if launches { Character::launch } else { Character::set_velocity };
        verb(&mut rig.character, Vector::new(-2.0, 12.0));
        rig.character.lock_steering(1.0);
        rig.wait(0.1);
        assert!((rig.character.actual_velocity().x + 2.0).abs() < 1e-3, "{controller:?}, {launches}");
    }
}

#[test]
fn a_wall_that_stands_still_ends_the_speed_that_a_jump_has_kept() {
    for controller in [Controller::Rays, Controller::ShapeCast, Controller::Rapier] {
        let mut rig = Rig::new(controller, [0.0, 0.0], [block([2.0, 0.5], [3.0, 9.0])]);
        rig.physics.insert(RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * 5.0), floor());
        rig.wait(0.1);
        rig.hold(Input::new(0.0, 0.0, true), 0.3, |_, _| {});
        assert!((rig.feet().x - 1.5).abs() < 0.01 && rig.character.velocity().x == 0.0, "{controller:?}");
    }
}
