//! The rules. Lengths are pixels, and y is down.

use std::path::Path;
use surefoot_controller::Event;
use surefoot_controller::dim2::{Character, Input, Role, Scratch, Settings, Up, World};
use surefoot_controller::rapier2d::prelude::*;
use surefoot_scenes::dim2::{LoadedLevel, Recorder};
use surefoot_scenes::{Marker, SceneError};

pub const TILE: f32 = 16.0;
pub const DT: f32 = 1.0 / 60.0;
pub const COIN_RADIUS: f32 = 4.0;
/// The `user_data` of the hero's and the enemies' colliders.
const ACTOR: u128 = 1;
const STOMP_BOUNCE: Vector = Vector::new(0.0, -220.0);
/// For an enemy on the left.
const KNOCK_BACK: Vector = Vector::new(150.0, -170.0);
const STUN_TIME: f32 = 0.35;
const RECORDED_SECONDS: f32 = 10.0;

/// The hero or an enemy.
pub struct Actor {
    pub character: Character,
    pub settings: Settings,
    collider: ColliderHandle,
}

pub struct Enemy {
    pub actor: Actor,
    /// 1 to walk right, or -1.
    way: f32,
}

pub struct Game {
    pub physics: PhysicsWorld,
    pub level: LoadedLevel,
    pub hero: Actor,
    pub enemies: Vec<Enemy>,
    pub coins: Vec<ColliderHandle>,
    pub score: usize,
    pub deaths: u32,
    pub respawn: Vector,
    pub recorder: Recorder,
    tick: u32,
    scratch: Scratch,
}

impl Game {
    pub fn load(path: &Path) -> Result<Self, SceneError> {
        let mut physics = PhysicsWorld::new();
        physics.integration_parameters.length_unit = TILE;
        let level = LoadedLevel::load(path, TILE, Up::Y_DOWN, &mut physics.bodies, &mut physics.colliders)?;
        let hero = Actor::new(level.spawn, level.settings, &mut physics);
        let named = |name| level.markers.iter().filter(move |marker| marker.is(name));
        let enemies =
            named("walker").map(|marker| Enemy::new(marker, level.settings, &mut physics)).collect();
        let coins = named("goal").chain(named("coin")).map(|marker| {
            let coin = ColliderBuilder::ball(COIN_RADIUS).translation(marker.feet - Vector::Y * TILE / 2.0);
            physics.colliders.insert(coin.sensor(true))
        });
        let (coins, respawn, scratch) = (coins.collect(), level.spawn, Scratch::default());
        Ok(Self {
            physics,
            level,
            hero,
            enemies,
            coins,
            score: 0,
            deaths: 0,
            respawn,
            recorder: Recorder::new(RECORDED_SECONDS),
            tick: 0,
            scratch,
        })
    }

    pub fn tick(&mut self, held: Input) {
        let time = |tick: u32| f64::from(tick) * f64::from(DT);
        self.level.move_solids(time(self.tick), time(self.tick + 1), &mut self.physics.bodies);
        self.tick += 1;
        self.physics.step();
        self.move_enemies();
        self.move_hero(held);
        self.meet_enemies();
    }

    fn move_enemies(&mut self) {
        let roles = roles(&self.level);
        for Enemy { actor, way } in &mut self.enemies {
            let world = World::new(self.physics.query_pipeline()).without(actor.collider).with_roles(&roles);
            let held = Input::new(*way, 0.0, false);
            if actor
                .character
                .tick(&actor.settings, held, DT, &world, &mut self.scratch)
                .contains(Event::Wall)
            {
                *way = -*way;
            }
            actor.place(&mut self.physics);
        }
    }

    fn move_hero(&mut self, held: Input) {
        let (roles, hero) = (roles(&self.level), &mut self.hero.character);
        let world = World::new(self.physics.query_pipeline()).without(self.hero.collider).with_roles(&roles);
        let events = self.recorder.tick(hero, &self.hero.settings, held, DT, &world, &mut self.scratch);
        let touched = self.level.act_on(hero, &world, &mut self.scratch);
        self.respawn = touched.checkpoint.unwrap_or(self.respawn);
        if touched.hazard.is_some() || events.contains(Event::Crushed) {
            hero.teleport(self.respawn);
            hero.set_velocity(Vector::ZERO);
            self.deaths += 1;
        }

        let crossed = world.triggers(&mut self.scratch);
        for coin in self.coins.extract_if(.., |&mut coin| crossed.iter().any(|it| it.collider == coin.into()))
        {
            self.physics.remove_collider(coin);
            self.score += 1;
        }
        self.hero.place(&mut self.physics);
    }

    fn meet_enemies(&mut self) {
        let (contacts, hero) = (self.hero.character.contacts(), &mut self.hero.character);
        let is_stomped = |enemy: &mut Enemy| contacts.stomping == Some(enemy.actor.collider.into());
        for enemy in self.enemies.extract_if(.., is_stomped) {
            if let Some(body) = self.physics.colliders[enemy.actor.collider].parent() {
                self.physics.remove_body(body);
            }
            hero.launch(STOMP_BOUNCE);
            hero.refill_air_moves();
        }
        if let Some(away) = contacts.bumping_left.map(|_| 1.0).or(contacts.bumping_right.map(|_| -1.0)) {
            hero.launch(KNOCK_BACK * Vector::new(away, 1.0));
            hero.lock_steering(STUN_TIME);
        }
    }
}

fn roles(level: &LoadedLevel) -> impl Fn(ColliderHandle, &Collider) -> Role + Sync {
    |handle, collider| {
        if collider.user_data == ACTOR { Role::Character } else { level.role(handle, collider) }
    }
}

impl Actor {
    fn new(feet: Vector, settings: Settings, physics: &mut PhysicsWorld) -> Self {
        let body = RigidBodyBuilder::kinematic_position_based();
        let (_, collider) = physics.insert(body, ColliderBuilder::default().user_data(ACTOR));
        let actor = Self { character: Character::new(feet), settings, collider };
        actor.place(physics);
        actor
    }

    fn place(&self, physics: &mut PhysicsWorld) {
        let PhysicsWorld { bodies, colliders, broad_phase, .. } = physics;
        World::place_body(&self.character, &self.settings, self.collider, bodies, colliders, broad_phase);
    }
}

impl Enemy {
    fn new(marker: &Marker<Vector>, mut settings: Settings, physics: &mut PhysicsWorld) -> Self {
        let speed: f32 = marker.property("speed").unwrap_or(-2.0);
        (settings.size, settings.motor.speed) = (marker.size, speed.abs() * TILE);
        // So that a ramp turns it round.
        settings.body.max_slope = 20.0;
        Self { actor: Actor::new(marker.feet, settings, physics), way: speed.signum() }
    }
}
