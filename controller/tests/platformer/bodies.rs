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

/// Each of ours at each of several tick rates, with a sign to mirror it by.
fn rigs(feet: [f32; 2], terrain: impl Fn(f32) -> Vec<ColliderBuilder>) -> impl Iterator<Item = (Rig, f32)> {
    let kinds = MENDED
        .into_iter()
        .flat_map(|each| [(30.0, 1.0), (60.0, -1.0), (144.0, 1.0), (240.0, -1.0)].map(|kind| (each, kind)));
    kinds.map(move |(controller, (hz, side))| (Rig::new(controller, feet, terrain(side)).at_rate(hz), side))
}

fn span(side: f32, [left, right]: [f32; 2], [bottom, top]: [f32; 2]) -> ColliderBuilder {
    block([(side * left).min(side * right), bottom], [(side * left).max(side * right), top])
}

#[test]
fn a_character_that_is_too_tall_for_a_roof_stays_under_it_crushed_whether_it_grew_or_was_placed() {
    for (bottom, thickness, has_grown) in
        [(0.99, 2.0, false), (0.95, 0.01, false), (0.6, 0.05, false), (0.95, 0.01, true), (0.3, 3.0, true)]
    {
        let terrain = |side| {
            vec![span(side, [-9.0, 9.0], [-0.01, 0.0]), span(side, [-2.0, 3.0], [bottom, bottom + thickness])]
        };
        for (mut rig, _) in rigs([0.0, 0.0], terrain) {
            if has_grown {
                rig.settings.size.y = bottom;
                rig.wait(0.1);
                rig.settings.size.y = 1.0;
            }
            rig.hold(Input::new(0.0, 0.0, true), 0.3, |rig, _| {
                assert!(
                    rig.character.contacts().crushed && rig.feet().length() < 0.002,
                    "{bottom}: {}",
                    rig.feet()
                );
            });
        }
    }
}

#[test]
fn a_lift_that_rises_under_one_foot_lifts_and_does_not_shove() {
    for (edge, speed) in [(0.45, 3.0), (0.3, 15.0), (0.0, 25.0), (0.4, 20.0)] {
        for (mut rig, side) in rigs([0.0, 0.0], |side| vec![span(side, [-3.0, edge], [-0.3, 0.0])]) {
            let lift = add_platform(&mut rig, span(side, [edge, 3.0], [-2.3, -2.0]), false);
            drive(&mut rig, lift, Vector::Y * speed);
            rig.wait(1.0);
            assert!(
                rig.feet().distance(Vector::Y * (speed - 2.0)) < 0.003,
                "{edge}, {speed}: {}",
                rig.feet()
            );
        }
    }
}

#[test]
fn jumps_on_the_spot_land_where_they_began() {
    for velocity in [[8.0, 0.0], [3.0, 5.0]] {
        for (mut rig, side) in rigs([0.0, 0.0], |_| Vec::new()) {
            let platform = add_platform(&mut rig, block([-1.0, -0.3], [1.0, 0.0]), false);
            drive(&mut rig, platform, Vector::new(side * velocity[0], velocity[1]));
            for _ in 0..4 {
                rig.wait(0.1);
                rig.hold(Input::new(0.0, 0.0, true), 0.9, |_, _| {});
            }
            let slip = rig.feet().distance(rig.physics.bodies[platform].translation());
            assert!(slip < 0.003, "{velocity:?}: {slip}");
        }
    }
}

#[test]
fn a_platform_over_the_speed_cap_and_a_conveyor_carry_but_a_teleport_does_not() {
    let ground = || block([-900.0, -16.0], [900.0, 0.0]);
    for (mut rig, side) in rigs([0.0, 0.0], |_| Vec::new()) {
        let platform = add_platform(&mut rig, ground(), true);
        let gone = |rig: &mut Rig, speed: f32, before_tick: &dyn Fn(&mut RigidBody)| {
            let (from, dt) = (rig.feet().x, rig.dt());
            for _ in 0..10 {
                before_tick(&mut rig.physics.bodies[platform]);
                drive(rig, platform, Vector::X * side * speed);
                rig.tick(run(0.0));
            }
            side * (rig.feet().x - from) / (10.0 * dt)
        };
        let teleport =
            |body: &mut RigidBody| body.set_translation(body.translation() + Vector::X * side * 7.0, true);
        assert!((gone(&mut rig, 300.0, &|_| {}) - 300.0).abs() < 0.1);
        assert!((gone(&mut rig, 700.0, &|_| {}) - 700.0).abs() < 0.1);
        assert!(
            (gone(&mut rig, 30.0, &teleport) - 30.0).abs() < 0.1
                && gone(&mut rig, 0.0, &teleport).abs() < 0.1
        );
        assert!((gone(&mut rig, 30.0, &|body| body.set_translation(Vector::ZERO, true)) - 30.0).abs() < 0.1);
    }
}

/// Where a rider's feet are, from the `centre` of a plank that has turned at `spin` degrees a second for two seconds.
fn ride_a_seesaw(mut rig: Rig, centre: Vector, spin: f32, crouches: impl Fn(usize) -> bool) -> Vector {
    let plank = RigidBodyBuilder::kinematic_position_based().translation(centre);
    let (plank, _) = rig.physics.insert(plank, ColliderBuilder::cuboid(3.0, 0.25));
    rig.character = Character::new(centre + Vector::new(1.0, 0.25));
    rig.settings.body.crouch_height = 0.3;
    for tick in 1..=(2.0 / rig.dt()).round() as usize {
        let (angle, mut input) = (spin.to_radians() * tick as f32 * rig.dt(), run(0.0));
        rig.physics.bodies[plank].set_next_kinematic_position(Pose::new(centre, angle));
        input.crouch = crouches(tick);
        rig.tick(input);
    }
    assert!(rig.is_grounded());
    (rig.character.precise_feet() - centre.as_dvec2()).as_vec2()
}

fn each_seesaw(test: impl Fn(&dyn Fn() -> Rig, f32, &str)) {
    for controller in MENDED {
        for hz in [30.0, 60.0, 240.0] {
            for spin in [-9.3, -4.1, 2.7, 8.85] {
                let rig = || Rig::new(controller, [0.0, 0.0], []).at_rate(hz);
                test(&rig, spin, &format!("{controller:?}, {hz} Hz, {spin}°/s"));
            }
        }
    }
}

#[test]
fn a_turning_solid_carries_alike_far_from_the_origin() {
    each_seesaw(|rig, spin, case| {
        let near = ride_a_seesaw(rig(), Vector::ZERO, spin, |_| false);
        for centre in [[-3989.5, -497.0], [2011.25, 3000.5], [700.0, -4100.0]] {
            let far = ride_a_seesaw(rig(), centre.into(), spin, |_| false);
            assert!(far.distance(near) < 0.004, "{case}, at {centre:?}: {far} for {near}");
        }
    });
}

#[test]
fn a_turning_solid_carries_alike_whoever_crouches_on_it() {
    each_seesaw(|rig, spin, case| {
        let standing = ride_a_seesaw(rig(), Vector::ZERO, spin, |_| false);
        let crouched = ride_a_seesaw(rig(), Vector::ZERO, spin, |tick| tick > 10);
        assert!(crouched.distance(standing) < 1e-5, "{case}: {crouched} for {standing}");
    });
}
