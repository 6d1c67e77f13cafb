//! A game in pixels: 16 to a tile, with a body of 10 by 24 that jumps 48.

use crate::rig::roles;
use surefoot_controller::dim2::{Character, Controller, Input, Intent, Scratch, Settings, World};
use surefoot_controller::rapier2d::prelude::*;
use surefoot_controller::{Event, Events};

pub struct Game {
    pub physics: PhysicsWorld,
    pub settings: Settings,
    pub hero: Character,
    pub scratch: Scratch,
    pub dt: f32,
    pub events: Vec<Event>,
    pub label: String,
}

/// A game with the hero settled at the origin, for each controller that has our motor and each of three tick rates.
pub fn games(terrain: impl Fn() -> Vec<ColliderBuilder>) -> impl Iterator<Item = Game> {
    let controllers = [Controller::ShapeCast, Controller::Rays, Controller::Rapier];
    controllers.into_iter().flat_map(|it| [(it, 60.0), (it, 30.0), (it, 144.0)]).map(
        move |(controller, hz)| {
            let mut game = Game::new(controller, hz, terrain());
            game.hold(Input::default(), 0.2);
            game.events.clear();
            game
        },
    )
}

/// The same, for our own controllers.
pub fn our_games(terrain: impl Fn() -> Vec<ColliderBuilder>) -> impl Iterator<Item = Game> {
    games(terrain).filter(|game| game.settings.controller != Controller::Rapier)
}

pub fn ground() -> ColliderBuilder {
    crate::rig::block([-2000.0, -16.0], [2000.0, 0.0])
}

pub fn held(x: f32, edit: impl FnOnce(&mut Input)) -> Input {
    let mut input = Input::new(x, 0.0, false);
    edit(&mut input);
    input
}

impl Game {
    pub fn new(controller: Controller, hz: f32, terrain: Vec<ColliderBuilder>) -> Self {
        let (mut physics, mut settings) = (PhysicsWorld::new(), Settings::default().scaled(16.0));
        (settings.controller, settings.size, settings.motor.jump_height) =
            (controller, Vector::new(10.0, 24.0), 48.0);
        (physics.integration_parameters.dt, physics.integration_parameters.length_unit) = (1.0 / hz, 16.0);
        terrain.into_iter().for_each(|collider| _ = physics.colliders.insert(collider));
        let (hero, label) = (Character::new([0.0, 0.0]), format!("{controller:?} at {hz} Hz"));
        Self { physics, settings, hero, scratch: Scratch::default(), dt: 1.0 / hz, events: Vec::new(), label }
    }

    /// Lends `ask` the world as it is now.
    pub fn ask<T>(
        &mut self,
        ask: impl FnOnce(&mut Character, &mut Settings, &World, &mut Scratch) -> T,
    ) -> T {
        let world = World::new(self.physics.query_pipeline()).with_roles(&roles);
        ask(&mut self.hero, &mut self.settings, &world, &mut self.scratch)
    }

    pub fn tick(&mut self, input: Input) -> Events {
        let intent = self.hero.steer(&self.settings, input, self.dt);
        self.advance(intent)
    }

    pub fn advance(&mut self, intent: Intent) -> Events {
        self.physics.step();
        let events =
            self.ask(|hero, settings, world, scratch| hero.advance(settings, intent, world, scratch));
        self.events.extend(events.iter());
        events
    }

    /// Holds `input` for `seconds`, and returns the greatest height of the feet.
    pub fn hold(&mut self, input: Input, seconds: f32) -> f32 {
        self.hold_with(input, seconds, |_| {})
    }

    /// The same, with a call `before` each tick.
    pub fn hold_with(&mut self, input: Input, seconds: f32, mut before: impl FnMut(&mut Self)) -> f32 {
        let heights = (0..(seconds / self.dt).round() as usize).map(|_| {
            before(self);
            self.tick(input);
            self.hero.feet().y
        });
        heights.fold(f32::MIN, f32::max)
    }

    pub fn count(&self, event: Event) -> usize {
        self.events.iter().filter(|&&each| each == event).count()
    }

    #[track_caller]
    pub fn check(&self, holds: bool) {
        assert!(holds, "{}: at {}, after {:?}", self.label, self.hero.feet(), self.events);
    }

    #[track_caller]
    pub fn check_near(&self, value: f32, expected: f32, within: f32) {
        assert!((value - expected).abs() <= within, "{}: {value} is not {expected}", self.label);
    }
}
