//! The least that a game needs: a character runs up a ramp, jumps, and stops at a wall.
//!
//! `cargo run -p surefoot-controller --example minimal`

use surefoot_controller::dim2::{Character, Input, Scratch, Settings, World};
use surefoot_controller::rapier2d::prelude::*;

fn main() {
    let mut physics = PhysicsWorld::new();
    physics.colliders.insert(ColliderBuilder::cuboid(30.0, 0.5).translation(Vector::new(0.0, -0.5)));
    physics.colliders.insert(ColliderBuilder::triangle(
        Vector::X * 2.0,
        Vector::X * 8.0,
        Vector::new(8.0, 3.0),
    ));
    physics.colliders.insert(ColliderBuilder::cuboid(0.5, 5.0).translation(Vector::new(18.0, 5.0)));

    let settings = Settings::default();
    let mut hero = Character::new([0.0, 0.0]);
    let mut scratch = Scratch::default();

    // The hero needs a body only so that other things can bump into it.
    let (_, collider) =
        physics.insert(RigidBodyBuilder::kinematic_position_based(), ColliderBuilder::default());

    for tick in 0..240 {
        physics.step();
        let held = Input::new(1.0, 0.0, (60..90).contains(&tick));
        let world = World::new(physics.query_pipeline()).without(collider);
        let events = hero.tick(&settings, held, physics.integration_parameters.dt, &world, &mut scratch);
        let PhysicsWorld { bodies, colliders, broad_phase, .. } = &mut physics;
        World::place_body(&hero, &settings, collider, bodies, colliders, broad_phase);

        for event in events.iter() {
            println!("tick {tick}: {event} at {:.2}", hero.feet());
        }
    }
    assert!(hero.contacts().right && hero.contacts().below);
}
