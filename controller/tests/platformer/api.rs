//! What the library promises of any tick.

use crate::rig::{MENDED, Rig, as_role, block, floor, roles, run};
use surefoot_controller::Event;
use surefoot_controller::dim2::{Character, Controller, Input, Intent, Role, World};
use surefoot_controller::rapier2d::prelude::*;

fn rough_ground() -> Vec<ColliderBuilder> {
    let tiles = (-20..20).map(|x| block([x as f32, -1.0], [x as f32 + 1.0, 0.0]));
    let ball = ColliderBuilder::ball(3.0).translation(Vector::new(5.0, -2.2));
    tiles
        .chain([
            ball,
            block([-6.0, 0.0], [-4.0, 1.0]).rotation(0.5),
            block([12.0, 0.0], [13.0, 9.0]),
            block([-13.0, 0.0], [-12.0, 9.0]),
        ])
        .collect()
}

fn script(tick: usize) -> Input {
    Input::new(if tick % 500 < 250 { 1.0 } else { -1.0 }, 0.0, tick % 125 > 100)
}

fn play(rig: &mut Rig, ticks: std::ops::Range<usize>) -> Character {
    for tick in ticks {
        rig.tick(script(tick));
    }
    rig.character
}

#[test]
fn no_time_step_or_input_makes_the_state_infinite_or_a_move_endless() {
    let odd = [0.0, -1.0, 1e-30, 1e30, f32::INFINITY, f32::NEG_INFINITY, f32::NAN, 1.0 / 60.0];
    for controller in [
        Controller::Rays,
        Controller::ShapeCast,
        Controller::Rapier,
        Controller::RaysClassic,
        Controller::ShapeCastClassic,
    ] {
        let mut rig = Rig::new(controller, [0.0, 0.0], rough_ground());
        rig.settings.motor.air_accel_time = 0.2;
        for (dt, axis) in odd.into_iter().flat_map(|dt| odd.map(|axis| (dt, axis))) {
            rig.move_character(Input::new(axis, axis, axis > 0.0), dt);
            rig.character.set_velocity(Vector::splat(axis.min(1e3)));
            let intent = Intent::new(Vector::new(axis, 0.0), dt);
            rig.character.advance(
                &rig.settings,
                intent,
                &World::new(rig.physics.query_pipeline()),
                &mut rig.scratch,
            );
            assert!(
                rig.feet().is_finite() && rig.character.velocity().is_finite(),
                "{controller:?}, dt {dt}, input {axis}"
            );
            assert!(rig.scratch.cast_count() < 500);
        }
    }
}

#[test]
fn a_tick_of_no_time_changes_nothing() {
    let mut rig = Rig::new(Controller::Rays, [0.0, 2.0], [floor()]);
    let before = play(&mut rig, 0..5);
    rig.move_character(Input::new(1.0, 0.0, true), 0.0);
    assert_eq!(rig.character, before);
}

#[test]
fn a_steady_tick_allocates_nothing() {
    for controller in MENDED {
        let mut rig = Rig::new(controller, [0.0, 0.0], rough_ground());
        let first_lap = allocation_counter::measure(|| _ = play(&mut rig, 0..2000));
        let later = allocation_counter::measure(|| _ = play(&mut rig, 2000..4000));
        assert!(first_lap.count_total > 0, "the counter counts nothing");
        assert_eq!(later.count_total, 0, "{controller:?}");
    }
}

#[test]
fn a_saved_state_replays_to_the_same_bits_whatever_the_scratch_or_recording() {
    for controller in MENDED {
        let mut rig = Rig::new(controller, [0.0, 0.0], rough_ground());
        let saved = serde_json::to_string(&play(&mut rig, 0..110)).unwrap();
        let mut other = Rig::new(controller, [9.0, 9.0], rough_ground());
        other.character = serde_json::from_str(&saved).unwrap();
        other.scratch.record_queries(true);
        assert_eq!(play(&mut other, 110..900), play(&mut rig, 110..900));
        assert!(!other.scratch.queries().is_empty() && rig.scratch.queries().is_empty());
    }
}

#[test]
fn a_character_can_change_controller_in_mid_air() {
    let mut rig = Rig::new(Controller::Rays, [0.0, 0.0], [floor()]);
    rig.wait(0.1);
    for controller in
        [Controller::Rays, Controller::ShapeCastClassic, Controller::Rapier, Controller::ShapeCast]
    {
        rig.settings.controller = controller;
        rig.hold(Input::new(0.0, 0.0, true), 0.1, |_, _| {});
    }
    assert!((rig.feet().y - 4.0).abs() < 0.06, "{}", rig.feet());
}

#[test]
fn a_spring_launches_a_standing_character() {
    let mut rig = Rig::new(Controller::ShapeCast, [0.0, 0.0], [floor()]);
    rig.wait(0.1);
    rig.character.set_velocity(Vector::Y * 10.0);
    rig.hold(run(0.0), 0.2, |_, _| {});
    assert!((rig.feet().y - 1.0).abs() < 0.002, "{}", rig.feet());
}

#[test]
fn the_pipelines_own_filter_is_honoured() {
    let wall = block([1.0, 0.0], [2.0, 9.0])
        .collision_groups(InteractionGroups::all().with_memberships(Group::GROUP_2));
    for controller in [Controller::Rays, Controller::ShapeCast, Controller::Rapier] {
        let mut rig = Rig::new(controller, [0.0, 0.0], [floor(), wall.clone()]);
        let filter = QueryFilter::default().groups(InteractionGroups::all().with_filter(Group::GROUP_1));
        for _ in 0..60 {
            let world = World::new(rig.physics.query_pipeline_with_filter(filter));
            rig.character.tick(&rig.settings, run(1.0), 1.0 / 60.0, &world, &mut rig.scratch);
        }
        assert!(rig.feet().x > 5.0 && rig.is_grounded(), "{controller:?}: {}", rig.feet());
    }
}

#[test]
fn a_game_learns_what_was_touched_and_how_fast_the_character_really_moves() {
    for controller in [Controller::Rays, Controller::ShapeCast, Controller::Rapier] {
        let terrain = [floor(), block([2.0, 0.0], [3.0, 9.0]), block([0.5, 2.0], [2.0, 3.0])];
        let mut rig = Rig::new(controller, [0.0, 0.0], terrain);
        let ids: Vec<_> = rig.physics.colliders.iter().map(|(handle, _)| Some(handle.into())).collect();
        rig.hold(run(1.0), 0.1, |_, _| {});
        assert_eq!((rig.character.support(), rig.character.obstacle()), (ids[0], None), "{controller:?}");
        assert!((rig.character.actual_velocity().x - 6.0).abs() < 0.01, "{controller:?}");
        rig.hold(run(1.0), 0.5, |_, _| {});
        assert_eq!(rig.character.obstacle(), ids[1], "{controller:?}");
        assert!(rig.character.velocity().x == 6.0 && rig.character.actual_velocity().length() < 0.1);
        let bumps = (0..20).any(|_| rig.tick(Input::new(1.0, 0.0, true)).contains(Event::Ceiling));
        assert_eq!((bumps, rig.character.obstacle()), (true, ids[2]), "{controller:?}");
    }
}

#[test]
fn a_changed_intent_still_jumps_and_a_games_own_can_drop() {
    for controller in MENDED {
        let mut rig = Rig::new(controller, [0.0, 0.0], [as_role(floor(), Role::OneWay)]);
        rig.uses_roles = true;
        rig.wait(0.1);
        let (world, dt) = (World::new(rig.physics.query_pipeline()).with_roles(&roles), rig.dt());
        let mut blown = rig.character;
        let jump = blown.steer(&rig.settings, Input::new(0.0, 0.0, true), dt);
        let jump = jump.with_displacement(jump.displacement() + Vector::X);
        assert!(blown.advance(&rig.settings, jump, &world, &mut rig.scratch).contains(Event::Jump));
        assert!(blown.feet().x == 1.0 && blown.feet().y > 0.3, "{controller:?}: {}", blown.feet());

        let down = Intent::new(Vector::NEG_Y * 0.2, dt);
        for (intent, is_through) in [(down, false), (down.dropping(), true)] {
            rig.character.advance(&rig.settings, intent, &world, &mut rig.scratch);
            assert_eq!(rig.character.feet().y < -0.2, is_through, "{controller:?}");
        }
    }
}

#[test]
fn pushing_at_a_steep_face_from_a_slope_is_not_climbing() {
    let slice = |left: [f32; 2], right: [f32; 2]| {
        ColliderBuilder::triangle(left.into(), right.into(), Vector::new(right[0], -1.0))
    };
    for controller in MENDED {
        let terrain = [floor(), slice([2.0, 0.0], [6.0, 2.0]), slice([6.0, 2.0], [7.6, 5.0])];
        let mut rig = Rig::new(controller, [0.0, 0.0], terrain);
        rig.hold(run(1.0), 1.5, |_, _| {});
        rig.hold(run(1.0), 0.2, |rig, _| {
            let contacts = rig.character.contacts();
            assert!(contacts.right && !contacts.climbing, "{controller:?}");
        });
    }
}
