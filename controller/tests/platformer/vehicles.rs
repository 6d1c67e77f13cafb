//! A level that moves at a steady speed plays as it does when it stands still.

use crate::rig::*;
use fastrand::Rng;
use surefoot_controller::Event;
use surefoot_controller::dim2::{Character, Controller, Input, Intent, Role, World};
use surefoot_controller::rapier2d::prelude::*;

/// Blocks, roofs, ramps, one-ways and ladders on both sides of the origin.
fn cargo(rng: &mut Rng) -> Vec<ColliderBuilder> {
    let piece = |place: f32| {
        let (left, right, height) = (place, place + 0.5 + 2.0 * rng.f32(), 0.1 + 4.0 * rng.f32());
        let corners = [Vector::new(left, 0.0), Vector::new(right, 0.0), Vector::new(right, height)];
        match rng.u8(..7) {
            0 => block([left, 1.3 + height], [right, 2.0 + height]),
            1 => as_role(block([left, height], [right, height + 0.2]), Role::OneWay),
            2 => ColliderBuilder::triangle(corners[0], corners[1], corners[2]),
            3 | 4 => as_role(block([left, 0.0], [right, 2.0 * height]), Role::Ladder),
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
            held = Input::new(f32::from(rng.i8(-1..=1)), f32::from(rng.i8(-1..=2).min(1)), rng.bool());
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
    for (seed, controller) in (0..120).flat_map(|seed| MENDED.map(|it| (seed, it))) {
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

/// A character that stands on a `deck` which goes to the right at `speed`.
fn aboard(controller: Controller, hz: f32, speed: f32, deck: ColliderBuilder) -> Rig {
    let mut rig = Rig::new(controller, [0.0, 0.0], []).at_rate(hz);
    rig.physics.insert(RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * speed), deck);
    rig.wait(0.1);
    rig
}

#[test]
fn a_velocity_that_a_game_sets_gets_none_of_the_vehicles_on_top() {
    let [launch, set]: [fn(&mut Character, Vector); 2] = [Character::launch, Character::set_velocity];
    let cases = [(launch, -2.0), (set, -2.0), (set, 0.0)];
    for (controller, (verb, x)) in MENDED.into_iter().flat_map(|it| cases.map(|case| (it, case))) {
        let mut rig = aboard(controller, 60.0, 5.0, floor());
        verb(&mut rig.character, Vector::new(x, 12.0));
        rig.character.lock_steering(1.0);
        rig.wait(0.1);
        assert!((rig.character.actual_velocity().x - x).abs() < 1e-3, "{controller:?}, {x}");
    }
}

#[test]
fn a_launch_straight_up_just_past_the_edge_of_a_vehicle_keeps_its_speed() {
    for controller in MENDED {
        let mut rig = aboard(controller, 60.0, 5.0, block([-1.0, -1.0], [1.0, 0.0]));
        while rig.is_grounded() {
            rig.tick(run(1.0));
        }
        rig.character.launch(Vector::Y * 30.0);
        rig.wait(0.5);
        assert!((rig.character.actual_velocity().x - 5.0).abs() < 0.05, "{controller:?}");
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

#[test]
fn a_jump_that_runs_back_as_fast_as_it_drifts_touches_nothing_ahead() {
    let cases = [(30.0, 0.15), (30.0, 0.02), (60.0, 0.05), (240.0, 0.015)];
    for (controller, (hz, gap)) in MENDED.into_iter().flat_map(|it| cases.map(|case| (it, case))) {
        let mut rig = aboard(controller, hz, 6.0, floor());
        rig.hold(run(-1.0), 0.3, |_, _| {});
        let edge = rig.feet().x + 0.5 + gap;
        rig.physics.colliders.insert(block([edge, 2.0], [edge + 4.0, 3.0]));
        rig.physics
            .colliders
            .insert(as_role(block([edge, 1.1], [edge + 4.0, 9.0]).sensor(true), Role::Ignored));
        for _ in 0..(0.4 * hz) as u32 {
            rig.tick(Input::new(-1.0, 0.0, true));
            let world = World::new(rig.physics.query_pipeline());
            assert!(world.triggers(&mut rig.scratch).is_empty(), "{controller:?}, {hz} Hz, {gap}");
        }
        assert!(rig.feet().y > 3.9, "{controller:?}, {hz} Hz, {gap}: {}", rig.feet());
    }
}

#[test]
fn a_platform_that_wraps_round_under_a_landing_gives_the_jump_no_speed() {
    for (controller, from) in MENDED.into_iter().flat_map(|it| [30.0, -5.0].map(|from| (it, from))) {
        let mut rig = Rig::new(controller, [0.0, 1.0], []);
        let body = RigidBodyBuilder::kinematic_position_based().translation(Vector::X * from);
        let platform = rig.physics.insert(body, block([-2.0, -1.0], [2.0, 0.0])).0;
        while rig.feet().y + rig.character.velocity().y * rig.dt() > 0.01 {
            rig.tick(Input::default());
        }
        rig.physics.bodies[platform].set_next_kinematic_translation(Vector::ZERO);
        assert!(rig.tick(Input::new(0.0, 0.0, true)).contains(Event::Land));
        rig.hold(Input::new(0.0, 0.0, true), 0.1, |_, _| {});
        assert!(rig.feet().y > 1.0 && rig.feet().x.abs() < 1e-3, "{controller:?}: {}", rig.feet());
    }
}

#[test]
fn a_wall_jump_takes_no_speed_from_a_wall_that_it_did_not_ride_with() {
    for controller in MENDED {
        let mut rig = Rig::new(controller, [0.0, 0.0], [floor()]);
        rig.settings.motor.wall_jump = true;
        let body = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * 4.0);
        rig.physics.insert(body, block([0.6, 0.0], [3.0, 9.0]));
        rig.hold(Input::new(1.0, 0.0, true), 0.3, |_, _| {});
        rig.tick(run(1.0));
        rig.hold(Input::new(1.0, 0.0, true), 0.1, |_, _| {});
        assert!((rig.character.actual_velocity().x + 6.0).abs() < 1e-3, "{controller:?}");
    }
}

#[test]
fn a_flight_that_the_game_makes_is_carried_by_no_drift() {
    for controller in MENDED {
        let mut rig = aboard(controller, 60.0, 6.0, floor());
        rig.tick(Input::new(0.0, 0.0, true));
        let Rig { character, settings, physics, scratch, .. } = &mut rig;
        let (world, dt) = (World::new(physics.query_pipeline()), 1.0 / 60.0);
        assert!(character.carry(settings, dt, &world, scratch).feet().x > character.feet().x + 0.09);
        character.advance(settings, Intent::new(Vector::ZERO, dt), &world, scratch);
        assert_eq!(character.carry(settings, dt, &world, scratch).feet(), character.feet());
    }
}

#[test]
fn a_sensor_on_a_vehicle_fires_only_for_a_rider_that_is_in_it() {
    for (controller, gap) in MENDED.into_iter().flat_map(|it| [0.02, -0.02].map(|gap| (it, gap))) {
        let mut rig = Rig::new(controller, [0.0, 0.0], []).at_rate(30.0);
        let body = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * 6.0);
        let vehicle = rig.physics.insert(body, floor()).0;
        let spikes = block([-2.0, 0.0], [-0.5 - gap, 9.0]).sensor(true);
        rig.physics.colliders.insert_with_parent(spikes, vehicle, &mut rig.physics.bodies);
        for tick in 0..30 {
            rig.tick(Input::new(0.0, 0.0, tick > 3));
            let fired = World::new(rig.physics.query_pipeline()).triggers(&mut rig.scratch).len();
            assert_eq!(fired, usize::from(gap < 0.0), "{controller:?}, {gap}, tick {tick}");
        }
    }
}

#[test]
fn a_ladder_carries_whoever_holds_it_whichever_way_it_goes() {
    let velocities = [Vector::X * 5.0, Vector::Y * 3.0, Vector::new(-2.0, -6.0)];
    for (controller, velocity) in MENDED.into_iter().flat_map(|it| velocities.map(|way| (it, way))) {
        let mut rig = Rig::new(controller, [0.0, 0.0], []);
        rig.uses_roles = true;
        let ship =
            rig.physics.insert(RigidBodyBuilder::kinematic_velocity_based().linvel(velocity), floor()).0;
        let ladder = as_role(block([-0.5, 0.0], [0.5, 9.0]), Role::Ladder);
        rig.physics.colliders.insert_with_parent(ladder, ship, &mut rig.physics.bodies);
        rig.wait(0.1);
        rig.hold(Input::new(0.0, 1.0, false), 1.0, |_, _| {});
        rig.wait(1.0);
        let aboard = rig.feet() - rig.physics.bodies[ship].translation();
        assert!(aboard.distance(Vector::Y * 4.0) < 0.01, "{controller:?}, {velocity}: {aboard}");
    }
}

/// A character that has climbed for a second up a ladder that goes to the right at `speed`, over a floor that stands still.
fn on_a_moving_ladder(controller: Controller, speed: f32) -> Rig {
    let mut rig = Rig::new(controller, [0.0, 0.5], [floor()]);
    rig.uses_roles = true;
    let body = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * speed);
    rig.physics.insert(body, as_role(block([-0.5, 0.0], [0.5, 9.0]), Role::Ladder));
    rig.hold(Input::new(0.0, 1.0, false), 1.0, |_, _| {});
    rig
}

#[test]
fn a_ladder_that_is_out_of_reach_takes_nobody_off_a_moving_one() {
    for controller in MENDED {
        let mut rig = on_a_moving_ladder(controller, 2.0);
        let from = rig.feet();
        let below = block([from.x + 1.0, 0.0], [from.x + 2.0, from.y - 0.3]);
        rig.physics.colliders.insert(as_role(below, Role::Ladder));
        rig.wait(2.0);
        assert!(rig.feet().distance(from + Vector::X * 4.0) < 0.01, "{controller:?}: {}", rig.feet());
    }
}

#[test]
fn a_jump_from_the_floor_keeps_no_speed_of_the_ladder_that_led_there() {
    for controller in MENDED {
        let mut rig = on_a_moving_ladder(controller, 2.0);
        while !rig.is_grounded() {
            rig.tick(Input::new(0.0, -1.0, false));
        }
        let from = rig.feet();
        rig.hold(Input::new(0.0, 0.0, true), 0.4, |_, _| {});
        assert!(rig.feet().distance(from + Vector::Y * 4.0) < 0.01, "{controller:?}: {}", rig.feet());
    }
}

#[test]
fn a_jump_at_the_front_wall_of_a_vehicle_that_outruns_the_characters_size_keeps_up() {
    for controller in MENDED {
        let mut rig = Rig::new(controller, [0.0, 0.0], []).at_rate(30.0);
        let body = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * 45.0);
        let vehicle = rig.physics.insert(body, floor()).0;
        rig.physics.colliders.insert_with_parent(
            block([0.6, 0.0], [3.0, 9.0]),
            vehicle,
            &mut rig.physics.bodies,
        );
        rig.hold(run(1.0), 0.2, |_, _| {});
        rig.hold(Input::new(1.0, 0.0, true), 0.4, |_, _| {});
        let aboard = rig.feet() - rig.physics.bodies[vehicle].translation();
        assert!(aboard.distance(Vector::new(0.1, 4.0)) < 0.01, "{controller:?}: {aboard}");
    }
}

#[test]
fn a_sensor_that_is_put_beside_the_character_does_not_fire() {
    for controller in MENDED {
        let mut rig = Rig::new(controller, [0.0, 0.0], [floor()]);
        let body = RigidBodyBuilder::kinematic_position_based().translation(Vector::new(-30.0, 1.4));
        let coin = rig.physics.insert(body, ColliderBuilder::ball(0.5).sensor(true)).0;
        rig.wait(0.1);
        rig.physics.bodies[coin].set_next_kinematic_translation(Vector::new(0.95, 1.4));
        rig.tick(Input::default());
        assert!(
            World::new(rig.physics.query_pipeline()).triggers(&mut rig.scratch).is_empty(),
            "{controller:?}"
        );
    }
}

#[test]
fn a_drift_takes_no_toe_off_a_one_way_lift_that_rises_under_it() {
    for (controller, toe) in MENDED.into_iter().flat_map(|it| [0.05, 0.1, 0.15].map(|toe| (it, toe))) {
        let mut rig = aboard(controller, 30.0, -5.0, floor());
        rig.uses_roles = true;
        rig.hold(Input::new(1.0, 0.0, true), 0.45, |_, _| {});
        let corner = rig.feet() + Vector::new(0.5 - toe, -0.05);
        let lift = as_role(block([corner.x, corner.y - 0.1], [corner.x + 2.0, corner.y]), Role::OneWay);
        rig.physics.insert(RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::Y * 6.0), lift);
        rig.hold(Input::new(1.0, 0.0, true), 0.2, |_, _| {});
        assert!(rig.is_grounded() && rig.feet().y > corner.y + 1.0, "{controller:?}, {toe}: {}", rig.feet());
    }
}
