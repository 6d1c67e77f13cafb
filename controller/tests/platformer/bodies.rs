//! A game's own kinematic and dynamic bodies, and other characters.

use crate::rig::{MENDED, Rig, as_role, block, floor, roles, run};
use surefoot_controller::Event;
use surefoot_controller::dim2::{Character, Input, Role, World};
use surefoot_controller::rapier2d::prelude::*;

/// Adds a body that moves by its velocity, or by being given its next position.
fn add_platform(rig: &mut Rig, collider: ColliderBuilder, is_position_based: bool) -> RigidBodyHandle {
    let body = if is_position_based {
        RigidBodyBuilder::kinematic_position_based()
    } else {
        RigidBodyBuilder::kinematic_velocity_based()
    };
    rig.physics.insert(body, collider).0
}

fn drive(rig: &mut Rig, platform: RigidBodyHandle, velocity: Vector) {
    let (dt, body) = (rig.dt(), &mut rig.physics.bodies[platform]);
    body.set_linvel(velocity, true);
    if body.body_type() == RigidBodyType::KinematicPositionBased {
        body.set_next_kinematic_translation(body.translation() + velocity * dt);
    }
}

#[test]
fn both_kinds_of_kinematic_body_carry_without_slip_through_sudden_turns() {
    for (controller, is_position_based) in MENDED.into_iter().flat_map(|each| [(each, true), (each, false)]) {
        for role in [Role::Solid, Role::OneWay] {
            let mut rig = Rig::new(controller, [0.0, 0.0], []);
            rig.uses_roles = true;
            let platform =
                add_platform(&mut rig, as_role(block([-2.0, -0.3], [2.0, 0.0]), role), is_position_based);
            for tick in 0..400 {
                drive(
                    &mut rig,
                    platform,
                    [[0.0, -15.0], [12.0, 0.0], [0.0, 20.0], [-9.0, -9.0]][tick / 20 % 4].into(),
                );
                let events = rig.tick(run(0.0));
                let slip = rig.feet().distance(rig.physics.bodies[platform].translation());
                assert!(rig.is_grounded() && slip < 0.002, "{controller:?}, {role:?}, tick {tick}: {slip}");
                assert!(tick == 0 || !events.contains(Event::Land));
            }
        }
    }
}

#[test]
fn a_jump_keeps_the_platforms_momentum_as_set() {
    for (controller, share) in MENDED.into_iter().flat_map(|each| [(each, 0.0), (each, 1.0)]) {
        let mut rig = Rig::new(controller, [0.0, 0.0], []);
        rig.settings.motor.platform_momentum = share;
        let platform = add_platform(&mut rig, block([-9.0, -1.0], [9.0, 0.0]), false);
        drive(&mut rig, platform, Vector::new(5.0, 2.0));
        rig.wait(0.2);
        let start = rig.feet();
        rig.hold(Input::new(0.0, 0.0, true), 0.4, |_, _| {});
        let kept = (rig.feet() - start - Vector::Y * 4.0) / 0.4;
        assert!(kept.distance(Vector::new(5.0, 2.0) * share) < 0.25, "{controller:?}: {kept}");
    }
}

#[test]
fn a_crush_never_forces_the_character_through_a_thin_wall_and_ends_when_there_is_room() {
    for controller in MENDED {
        let mut rig = Rig::new(
            controller,
            [0.0, 0.0],
            [floor(), ColliderBuilder::segment(Vector::X, Vector::new(1.0, 9.0))],
        );
        let ram = add_platform(&mut rig, block([-9.0, 0.0], [-1.0, 9.0]), false);
        drive(&mut rig, ram, Vector::X * 6.0);
        rig.hold(run(1.0), 0.3, |rig, _| assert!(rig.feet().x < 0.502));
        assert!(rig.tick(run(1.0)).contains(Event::Crushed));
        drive(&mut rig, ram, Vector::ZERO);
        rig.hold(run(1.0), 0.3, |rig, _| assert!(rig.character.contacts().crushed && rig.feet().x < 0.502));
        drive(&mut rig, ram, Vector::X * -6.0);
        rig.hold(run(-1.0), 0.5, |_, _| {});
        assert!(!rig.character.contacts().crushed && rig.feet().x < -1.0, "{controller:?}: {}", rig.feet());
    }
}

#[test]
fn a_heavy_crate_is_pushed_more_slowly_and_either_can_be_stood_on() {
    for (controller, mass, pace) in
        MENDED.into_iter().flat_map(|each| [(each, 10.0, 4.2), (each, 40.0, 1.05)])
    {
        let mut rig = Rig::new(controller, [0.0, 0.0], [floor()]);
        let body = RigidBodyBuilder::dynamic().translation(Vector::new(1.1, 0.5)).lock_rotations();
        let (crate_body, _) = rig.physics.insert(body, ColliderBuilder::cuboid(0.5, 0.5).mass(mass));
        for _ in 0..120 {
            rig.tick(run(1.0));
            World::push_bodies(&rig.scratch, &mut rig.physics.bodies, &rig.physics.colliders, 10.0);
        }
        assert!((rig.feet().x / 2.0 - pace).abs() < 0.2, "{controller:?}, {mass} kg: {}", rig.feet());
        rig.wait(2.0);
        rig.character = Character::new(rig.physics.bodies[crate_body].translation() + Vector::Y);
        rig.wait(1.0);
        assert!(rig.is_grounded() && (rig.feet().y - 1.0).abs() < 0.02);
    }
}

/// Plays two characters for a second, the `first` of them first, and returns each one's end and events.
fn meet(rig: &mut Rig, starts: [[f32; 2]; 2], inputs: [f32; 2], first: usize) -> [(Vector, Vec<Event>); 2] {
    let mut characters = starts.map(|feet| Character::new(Vector::from(feet)));
    let collider = |character: &Character| {
        as_role(ColliderBuilder::cuboid(0.5, 0.5), Role::Character)
            .translation(character.center(&rig.settings))
    };
    let (colliders, mut events) = (
        characters.map(|each| collider(&each)).map(|each| rig.physics.colliders.insert(each)),
        [vec![], vec![]],
    );
    for turn in (0..120).map(|turn| (turn + first) % 2) {
        rig.physics.detect_collisions(&(), &());
        let world = World::new(rig.physics.query_pipeline()).without(colliders[turn]).with_roles(&roles);
        let happened =
            characters[turn].tick(&rig.settings, run(inputs[turn]), 1.0 / 60.0, &world, &mut rig.scratch);
        events[turn].extend(happened.iter().filter(|event| matches!(event, Event::Bump | Event::Stomp)));
        rig.physics.colliders[colliders[turn]].set_translation(characters[turn].center(&rig.settings));
        assert!((characters[0].feet() - characters[1].feet()).abs().max_element() > 0.997);
    }
    [0, 1].map(|index| (characters[index].feet(), events[index].clone()))
}

#[test]
fn characters_never_overlap_or_shove_and_both_learn_of_a_meeting_in_either_order() {
    for (controller, first) in MENDED.into_iter().flat_map(|each| [(each, 0), (each, 1)]) {
        let rig = || Rig::new(controller, [0.0, 0.0], [floor()]);
        let [walker, bystander] = meet(&mut rig(), [[0.0, 0.0], [3.0, 0.0]], [1.0, 0.0], first);
        assert_eq!((walker.1, bystander.1, bystander.0.x), (vec![Event::Bump], vec![Event::Bump], 3.0));
        let [left, right] = meet(&mut rig(), [[0.0, 0.0], [3.05, 0.0]], [1.0, -1.0], first);
        assert_eq!((left.1, right.1), (vec![Event::Bump], vec![Event::Bump]));
        let [upper, lower] = meet(&mut rig(), [[0.3, 3.0], [0.0, 0.0]], [0.0, 0.0], first);
        assert_eq!((upper.1, lower.1, lower.0.x), (vec![Event::Stomp], vec![Event::Stomp], 0.0));
    }
}
