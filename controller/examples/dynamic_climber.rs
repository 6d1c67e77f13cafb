//! A character that is a dynamic body while it walks, and turns kinematic on a wall.
//!
//! `cargo run -p surefoot-controller --features 3d --example dynamic_climber`

use surefoot_controller::Event;
use surefoot_controller::dim3::{Character, Input, Scratch, Settings, State, World};
use surefoot_controller::glam::Vec3;
use surefoot_controller::rapier3d::prelude::*;

const WALL_HEIGHT: f32 = 4.0;

struct Game {
    physics: PhysicsWorld,
    body: RigidBodyHandle,
    collider: ColliderHandle,
    settings: Settings,
    climber: Character,
    scratch: Scratch,
}

impl Game {
    fn new() -> Self {
        let (mut physics, settings) = (PhysicsWorld::new(), Settings::default());
        let floor = ColliderBuilder::cuboid(20.0, 0.5, 20.0).translation(Vec3::NEG_Y * 0.5);
        let wall = ColliderBuilder::cuboid(3.0, WALL_HEIGHT, 8.0).translation(Vec3::NEG_Z * 10.0);
        physics.colliders.insert(floor);
        physics.colliders.insert(wall);

        let climber = Character::new(Vec3::ZERO, 0.0);
        let (height, radius) = (settings.body.height, settings.body.radius);
        let (body, collider) = physics.insert(
            RigidBodyBuilder::dynamic().translation(climber.center(&settings)).lock_rotations(),
            ColliderBuilder::capsule_y(height / 2.0 - radius, radius).friction(0.0),
        );
        Self { physics, body, collider, settings, climber, scratch: Scratch::default() }
    }

    fn feet(&self) -> Vec3 {
        self.physics.bodies[self.body].translation() - Vec3::Y * self.settings.body.height / 2.0
    }

    fn tick(&mut self, input: Input) {
        self.physics.step();
        let (dt, feet) = (self.physics.integration_parameters.dt, self.feet());
        let world = World::new(self.physics.query_pipeline()).without(self.collider);
        let events = if self.climber.state() == State::Free {
            self.climber.watch_for_wall(feet, &self.settings, input, dt, &world, &mut self.scratch)
        } else {
            self.climber.tick(&self.settings, input, dt, &world, &mut self.scratch)
        };
        events.iter().for_each(|event| println!("{event:8} at {:.2}", self.climber.feet()));

        let body = &mut self.physics.bodies[self.body];
        if events.contains(Event::Grab) {
            body.set_body_type(RigidBodyType::KinematicPositionBased, true);
        }
        if events.contains(Event::Release) {
            // The body takes over the climber's place and speed, so a jump off the wall carries on.
            body.set_body_type(RigidBodyType::Dynamic, true);
            body.set_translation(self.climber.center(&self.settings), true);
            body.set_linvel(self.climber.actual_velocity(), true);
        } else if body.is_kinematic() {
            body.set_next_kinematic_translation(self.climber.center(&self.settings));
        } else {
            // The game's own walking.
            let walk = Vec3::new(input.x, 0.0, -input.y) * self.settings.motor.speed;
            body.set_linvel(walk.with_y(body.linvel().y), true);
        }
    }
}

/// Holds forward for four seconds.
fn play() -> Game {
    let mut game = Game::new();
    (0..240).for_each(|_| game.tick(Input::new(0.0, 1.0, false)));
    game
}

fn main() {
    println!("ends     at {:.2}", play().feet());
}

#[test]
fn the_body_ends_dynamic_on_top_of_the_wall() {
    let game = play();
    assert!(game.physics.bodies[game.body].is_dynamic());
    assert!((game.feet().y - WALL_HEIGHT).abs() < 0.02 && game.feet().z < -3.0, "{}", game.feet());
}
