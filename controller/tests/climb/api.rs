//! What a game relies on: outputs, root motion, rollback, units, and wild input.

use crate::rig::*;
use surefoot_controller::Event;
use surefoot_controller::dim3::*;
use surefoot_controller::glam::Vec3;

fn before_a_wall(unit: f32) -> Rig {
    let mut rig = Rig::new(0.0, 60.0);
    for [min, max] in [[[-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]], [[-8.0, 0.0, -9.0], [8.0, 4.0, -1.0]]] {
        rig.add(block(min.map(|x| x * unit), max.map(|x| x * unit)));
    }
    rig
}

#[test]
fn a_climb_reports_each_change_and_drives_an_animation() {
    let mut rig = before_a_wall(1.0);
    assert_eq!(rig.character.animation().mode, AnimationMode::Still);
    rig.get_on_wall();
    for (stick, rates) in
        [(FORWARD, (0.0, 1.0)), (IDLE, (0.0, 0.0)), (BACK, (0.0, -1.0)), (LEFT, (-1.0, 0.0))]
    {
        rig.hold(stick, 0.1);
        let animation = rig.character.animation();
        assert_eq!(
            (animation.mode, (animation.side_rate, animation.climb_rate)),
            (AnimationMode::Climbing, rates)
        );
    }
    rig.hold_until(FORWARD, State::Mantling, 2.0);
    rig.hold(IDLE, 0.4);
    assert!((rig.character.animation().mantle_progress - 0.5).abs() < 0.001);
    let end = rig.character.mantle_path().last().unwrap();
    rig.hold(IDLE, 0.4);
    assert!(rig.feet().distance(end) < 0.001);
    rig.events.retain(|&event| event != Event::Wall);
    assert_eq!(rig.events, [Event::Grab, Event::Mantle, Event::Land, Event::Release]);
}

#[test]
fn root_motion_replaces_the_built_in_speeds_and_is_still_swept() {
    let mut rig = before_a_wall(1.0);
    let mut input = Input::new(0.0, 1.0, false);
    input.root_motion = Some(Vec3::new(0.0, 0.01, -5.0));
    rig.tick(input);
    rig.check_near("z", rig.feet().z, -0.75, 0.001);
    rig.hold_each(input, 1.0, |_| {});
    rig.check_state(State::OnWall);
    rig.check_near("speed", rig.speed(), 0.6, 0.001);
    rig.hold_until(FORWARD, State::Mantling, 2.0);
    input.root_motion = Some(Vec3::Y * 0.01);
    rig.hold_each(input, 1.5, |rig| rig.check_near("speed", rig.speed(), 0.6, 0.001));
}

#[test]
fn a_saved_character_replays_to_the_same_bits() {
    let mut rig = before_a_wall(1.0);
    for _ in 0..12 {
        let saved = rig.character;
        rig.hold((0.3, 1.0), 0.25);
        let played = std::mem::replace(&mut rig.character, saved);
        rig.scratch = Scratch::default();
        rig.scratch.record_queries(true);
        rig.hold((0.3, 1.0), 0.25);
        assert_eq!(rig.character, played);
        let read: Character = serde_json::from_str(&serde_json::to_string(&played).unwrap()).unwrap();
        assert_eq!((read.feet(), read.state()), (played.feet(), played.state()));
    }
}

#[test]
fn a_game_in_centimetres_moves_like_one_in_metres() {
    let (mut metres, mut centimetres) = (before_a_wall(1.0), before_a_wall(100.0));
    centimetres.settings = centimetres.settings.scaled(100.0);
    for rig in [&mut metres, &mut centimetres] {
        rig.hold((0.2, 1.0), 3.0);
    }
    metres.check_stands_at(4.0);
    assert!(centimetres.feet().distance(metres.feet() * 100.0) < 0.1);
}

#[test]
fn wild_time_steps_and_inputs_leave_the_state_finite() {
    let wild = [0.0, -1.0, 1e-30, 0.016, 1e30, f32::INFINITY, f32::NAN];
    let mut rig = before_a_wall(1.0);
    for _ in 0..8 {
        rig.hold(FORWARD, 0.4);
        let world = World::new(rig.physics.query_pipeline());
        for (dt, value) in wild.into_iter().flat_map(|dt| wild.map(|value| (dt, value))) {
            for root_motion in [None, Some(Vec3::splat(value))] {
                let (mut character, mut input) = (rig.character, Input::new(value, value, false));
                (input.turn, input.root_motion) = (value, root_motion);
                character.tick(&rig.settings, input, dt, &world, &mut rig.scratch);
                let saved = serde_json::to_string(&character).unwrap();
                assert!(serde_json::from_str::<Character>(&saved).is_ok(), "dt {dt}, input {value}: {saved}");
            }
        }
    }
}

#[test]
fn sensors_and_the_own_collider_are_not_terrain() {
    let mut rig = before_a_wall(1.0);
    rig.add(block([-1.0, 0.0, 1.0], [1.0, 2.0, 2.0]).sensor(true));
    let own = rig.add(block([-0.3, 0.0, -0.3], [0.3, 1.6, 0.3]));
    rig.physics.step();
    let world = World::new(rig.physics.query_pipeline()).without(own);
    for _ in 0..60 {
        rig.character.tick(&rig.settings, Input::new(0.0, -1.0, false), 1.0 / 60.0, &world, &mut rig.scratch);
    }
    rig.check_near("distance", rig.feet().distance(Vec3::Z * 2.7), 0.0, 0.01);
}

#[test]
fn recorded_queries_show_the_sphere_and_the_rays() {
    let mut rig = before_a_wall(1.0);
    rig.scratch.record_queries(true);
    rig.hold_until(FORWARD, State::OnWall, 1.0);
    for purpose in [Purpose::FindWall, Purpose::TopRay, Purpose::BottomRay] {
        let query = rig.scratch.queries().iter().find(|query| query.purpose == purpose).unwrap();
        assert_eq!(query.decision.to_string(), "climbable wall");
        assert_eq!(query.hit.map(|hit| (hit.point.z, hit.normal)), Some((-1.0, Vec3::Z)));
    }
}

/// The allocations of `ticks` under `input`, the second time that they are played. `check` sees where each play ends.
fn allocations(mut rig: Rig, input: Input, ticks: u32, check: impl Fn(&Character)) -> u64 {
    rig.physics.step();
    let world = World::new(rig.physics.query_pipeline());
    let mut play = || {
        let mut character = rig.character;
        for _ in 0..ticks {
            character.tick(&rig.settings, input, 1.0 / 60.0, &world, &mut rig.scratch);
        }
        check(&character);
    };
    play();
    allocation_counter::measure(play).count_total
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let mut rig = before_a_wall(1.0);
    rig.add(meshed(block([0.5, 0.0, -1.2], [3.0, 3.0, -0.9])));
    let has_climbed = |character: &Character| assert!(character.feet().y > 2.9);
    assert_eq!(allocations(rig, Input::new(0.2, 1.0, false), 180, has_climbed), 0);
}

#[test]
fn a_walk_over_a_fine_mesh_and_a_large_hull_allocates_nothing() {
    let mut rig = Rig::new(0.0, 60.0);
    rig.add(sheet([20, 60], |x, z| Vec3::new(0.1 * x - 1.0, 0.05 * (x + z).sin() - 0.05, 1.0 - 0.1 * z)));
    let arc = (0..=40_u8).map(|i| (f32::from(i) / 40.0 * std::f32::consts::PI).sin_cos());
    rig.add(prism(&Vec::from_iter(arc.map(|(sin, cos)| (8.0 * cos - 10.0, sin - 0.7)))));
    let has_walked = |character: &Character| {
        assert!(character.is_grounded() && character.feet().z < -8.0, "{}", character.feet());
    };
    assert_eq!(allocations(rig, Input::new(0.0, 1.0, false), 200, has_walked), 0);
}

#[test]
fn the_motors_velocity_can_be_read_and_set_again() {
    let mut rig = before_a_wall(1.0);
    rig.hold(BACK, 0.8);
    let kicked = rig.character.velocity() + Vec3::Y * 5.0;
    rig.character.set_velocity(kicked);
    rig.character.set_velocity(Vec3::NAN);
    assert_eq!((rig.character.velocity(), kicked), (kicked, Vec3::new(0.0, 5.0, 3.0)));
}
