//! Crates on moving platforms, next to a character that has a body.

use surefoot_controller::dim3::{Character, Input, Scratch, Settings, World};
use surefoot_controller::rapier3d::prelude::*;

/// Where a crate of `mass` is, on each tick of two seconds, on a deck that goes at `velocity`. It starts at `z`.
/// The character's body is of a `kind`, and it starts at the middle, on the crate if that is there.
/// It crouches now and then.
fn play(hz: f32, velocity: Vector, z: f32, mass: f32, kind: RigidBodyType) -> Vec<Vector> {
    let (mut physics, mut settings, mut scratch) =
        (PhysicsWorld::new(), Settings::default(), Scratch::default());
    (physics.integration_parameters.dt, settings.body.crouch_height) = (1.0 / hz, 0.8);
    let deck = RigidBodyBuilder::kinematic_velocity_based().linvel(velocity);
    let deck =
        physics.insert(deck, ColliderBuilder::cuboid(20.0, 0.5, 20.0).translation(Vector::NEG_Y * 0.5)).0;
    let cargo = RigidBodyBuilder::dynamic().translation(Vector::new(0.0, 0.5, z)).linvel(velocity);
    let cargo = physics.insert(cargo.lock_rotations(), ColliderBuilder::cuboid(1.0, 0.5, 0.5).mass(mass)).0;
    let own = physics
        .insert(RigidBodyBuilder::new(kind).translation(Vector::Y * 99.0), ColliderBuilder::default())
        .1;
    let mut character = Character::new(if z == 0.0 { Vector::Y } else { Vector::ZERO }, 0.0);
    let mut input = Input::new(0.0, (-z).clamp(-1.0, 1.0), false);
    let tick = |tick: u32| {
        input.crouch = tick % 20 > 9;
        physics.step();
        character.tick(
            &settings,
            input,
            1.0 / hz,
            &World::new(physics.query_pipeline()).without(own),
            &mut scratch,
        );
        let PhysicsWorld { bodies, colliders, broad_phase, .. } = &mut physics;
        World::push_bodies(&scratch, bodies, colliders, 20.0);
        World::place_body(&character, &settings, own, bodies, colliders, broad_phase);
        bodies[cargo].translation() - bodies[deck].translation()
    };
    (0..2 * hz as u32).map(tick).collect()
}

#[test]
fn a_rider_does_not_hold_down_the_crate_that_it_stands_or_crouches_on() {
    for kind in [RigidBodyType::KinematicPositionBased, RigidBodyType::KinematicVelocityBased] {
        for (hz, mass) in [(30.0, 20.0), (60.0, 500.0), (240.0, 6.0)] {
            for velocity in [Vector::ZERO, Vector::Y * 2.0, Vector::new(-3.0, 5.0, 1.0)] {
                let places = play(hz, velocity, 0.0, mass, kind);
                let worst = places.iter().map(|it| it.distance(Vector::Y * 0.5)).fold(0.0, f32::max);
                assert!(worst < 0.005, "{kind:?}, {hz} Hz, {velocity}: {worst}");
            }
        }
    }
}

#[test]
fn a_crate_is_pushed_over_a_ferry_as_over_still_ground() {
    for (hz, z, mass) in [(30.0, 1.5, 20.0), (60.0, -1.5, 20.0), (60.0, 1.5, 60.0), (240.0, -1.5, 60.0)] {
        let [still, slow, fast] = [Vector::ZERO, Vector::Z, Vector::new(2.0, 0.0, 7.0)].map(|velocity| {
            let places = play(hz, velocity, z, mass, RigidBodyType::KinematicPositionBased);
            places[places.len() - 1] - places[0]
        });
        let is_same = [slow, fast].iter().all(|gone| gone.distance(still) < 0.05 * still.length());
        assert!(still.length() > 1.0 && is_same, "{hz} Hz, {z}, {mass} kg: {still}, {slow}, {fast}");
    }
}
