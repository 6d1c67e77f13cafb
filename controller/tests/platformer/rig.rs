//! A world with one character in it.

use surefoot_controller::Events;
use surefoot_controller::dim2::{Character, Controller, Input, Role, Scratch, Settings, World};
use surefoot_controller::rapier2d::parry::query;
use surefoot_controller::rapier2d::prelude::*;

pub const MENDED: [Controller; 2] = [Controller::Rays, Controller::ShapeCast];
/// A collider's `user_data` is its place in this list.
const ROLES: [Role; 5] = [Role::Solid, Role::OneWay, Role::Ladder, Role::Character, Role::Ignored];

pub struct Rig {
    pub physics: PhysicsWorld,
    pub settings: Settings,
    pub character: Character,
    pub scratch: Scratch,
    pub uses_roles: bool,
}

pub fn roles(_: ColliderHandle, collider: &Collider) -> Role {
    ROLES[collider.user_data as usize]
}

pub fn as_role(collider: ColliderBuilder, role: Role) -> ColliderBuilder {
    collider.user_data(ROLES.iter().position(|&each| each == role).unwrap_or_default() as u128)
}

pub fn block([left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> ColliderBuilder {
    let (min, max) = (Vector::new(left, bottom), Vector::new(right, top));
    ColliderBuilder::cuboid((right - left).abs() / 2.0, (top - bottom).abs() / 2.0)
        .translation((min + max) / 2.0)
}

pub fn floor() -> ColliderBuilder {
    block([-60.0, -1.0], [60.0, 0.0])
}

pub fn run(x: f32) -> Input {
    Input::new(x, 0.0, false)
}

impl Rig {
    /// A character with no smoothing at `feet`, at 60 Hz.
    pub fn new(
        controller: Controller,
        feet: [f32; 2],
        terrain: impl IntoIterator<Item = ColliderBuilder>,
    ) -> Self {
        let (mut physics, mut settings) = (PhysicsWorld::new(), Settings::default());
        (settings.controller, settings.motor.ground_accel_time, settings.motor.air_accel_time) =
            (controller, 0.0, 0.0);
        for collider in terrain {
            physics.colliders.insert(collider);
        }
        physics.step();
        Self {
            physics,
            settings,
            character: Character::new(Vector::from(feet)),
            scratch: Scratch::default(),
            uses_roles: false,
        }
    }

    pub fn at_rate(mut self, hz: f32) -> Self {
        self.physics.integration_parameters.dt = 1.0 / hz;
        self
    }

    pub fn dt(&self) -> f32 {
        self.physics.integration_parameters.dt
    }

    pub fn feet(&self) -> Vector {
        self.character.feet()
    }

    pub fn is_grounded(&self) -> bool {
        self.character.contacts().below
    }

    /// Moves the character without stepping the physics.
    pub fn move_character(&mut self, input: Input, dt: f32) -> Events {
        let world = World::new(self.physics.query_pipeline());
        let world = if self.uses_roles { world.with_roles(&roles) } else { world };
        self.character.tick(&self.settings, input, dt, &world, &mut self.scratch)
    }

    pub fn tick(&mut self, input: Input) -> Events {
        if !self.physics.bodies.is_empty() {
            self.physics.step();
        }
        self.move_character(input, self.dt())
    }

    /// Holds `input` for `seconds`, and calls `check` with each tick's speed.
    pub fn hold(&mut self, input: Input, seconds: f32, mut check: impl FnMut(&Self, f32)) {
        for _ in 0..(seconds / self.dt()).round() as usize {
            let before = self.character.precise_feet();
            self.tick(input);
            check(self, self.character.precise_feet().distance(before) as f32 / self.dt());
        }
    }

    pub fn wait(&mut self, seconds: f32) {
        self.hold(run(0.0), seconds, |_, _| {});
    }

    /// Whether parry finds the box, shrunk by 0.02 m, in any collider but a sensor.
    pub fn is_sunk(&self) -> bool {
        let core = Cuboid::new(self.settings.size / 2.0 - 0.02 * self.settings.length_unit);
        let pose = Pose::from_translation(self.character.center(&self.settings));
        let mut solids = self
            .physics
            .colliders
            .iter()
            .filter(|(_, collider)| !collider.is_sensor() && collider.is_enabled());
        solids.any(|(_, solid)| {
            query::contact(solid.position(), solid.shape(), &pose, &core, 0.0)
                .is_ok_and(|contact| contact.is_some())
        })
    }
}
