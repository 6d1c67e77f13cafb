//! One controller's own world: the player, the walkers and the crates, tick by tick.

use super::physics2d::{Physics2d, role_for_player, role_for_walkers};
use super::{Frame, Pose, Recording, Terrain2d};
use surefoot_controller::Events;
use surefoot_controller::dim2::{Character, Controller, Input, Query, Scratch, Settings, World};
use surefoot_controller::glam::DVec2;
use surefoot_controller::rapier2d::prelude::ColliderHandle;
use surefoot_scenes::{Held, Level2d};

/// A character with its body.
struct Actor {
    character: Character,
    settings: Settings,
    collider: ColliderHandle,
}

impl Actor {
    fn overlaps(&self, other: &Self) -> bool {
        /// Metres. Characters that only touch are this far inside each other at most.
        const TOUCHING: f32 = 0.005;
        let apart = (self.character.center(&self.settings) - other.character.center(&other.settings)).abs();
        apart.cmplt((self.settings.size + other.settings.size) / 2.0 - TOUCHING).all()
    }
}

struct Walker {
    actor: Actor,
    /// -1 to the left, 1 to the right.
    heading: f32,
}

pub(crate) struct World2d {
    physics: Physics2d,
    hz: f64,
    player: Actor,
    walkers: Vec<Walker>,
    /// The walkers from the lowest up. One that stands on another must move after it.
    order: Vec<usize>,
    scratch: Scratch,
}

impl World2d {
    pub fn new(level: &Level2d, terrain: &Terrain2d, controller: Controller, hz: f64) -> Self {
        let mut settings = level.settings;
        settings.controller = controller;
        let gravity = 2.0 * settings.motor.jump_height / settings.motor.time_to_apex.powi(2);
        let mut physics = Physics2d::new(terrain, gravity, (1.0 / hz) as f32);
        let mut actor = |spawn: DVec2, settings: Settings| {
            let character = Character::new(spawn);
            Actor {
                character,
                settings,
                collider: physics.add_character(character.center(&settings), settings.size),
            }
        };
        let player = actor(level.spawn, settings);
        let walker = |walker: &surefoot_scenes::Walker| {
            let mut own = settings;
            (own.size, own.motor.speed) = (walker.size.as_vec2(), walker.speed.abs() as f32);
            (own.motor.ground_accel_time, own.motor.air_accel_time, own.motor.wall_jump) = (0.0, 0.0, false);
            Walker { actor: actor(walker.spawn, own), heading: walker.speed.signum() as f32 }
        };
        let walkers: Vec<_> = level.walkers.iter().map(walker).collect();
        physics.step(terrain, 0.0, 0.0);
        physics.add_crates(&level.crates);
        Self {
            physics,
            hz,
            player,
            order: (0..walkers.len()).collect(),
            walkers,
            scratch: Scratch::default(),
        }
    }

    pub fn first_frame(&self) -> Frame {
        Frame {
            pose: Pose::Dim2(self.player.character),
            held: Held::default(),
            events: Events::default(),
            casts: 0,
        }
    }

    /// Whether anything but the player has a state of its own.
    pub fn has_actors(&self) -> bool {
        !self.walkers.is_empty() || !self.physics.crates.is_empty()
    }

    /// The centre of each walker, then of each crate.
    pub fn actors(&self) -> impl Iterator<Item = DVec2> {
        let centre = |Walker { actor, .. }: &Walker| {
            actor.character.precise_feet() + DVec2::Y * f64::from(actor.settings.size.y / 2.0)
        };
        let crates =
            self.physics.crates.iter().map(|&body| self.physics.world.bodies[body].translation().as_dvec2());
        self.walkers.iter().map(centre).chain(crates)
    }

    /// Makes the step that leads to `tick`.
    pub fn step(&mut self, terrain: &Terrain2d, tick: usize, held: Held) -> Frame {
        if self.has_actors() || !terrain.movers.is_empty() {
            self.physics.step(terrain, (tick - 1) as f64 / self.hz, tick as f64 / self.hz);
        }
        let height = |walker: usize| self.walkers[walker].actor.character.precise_feet().y;
        self.order.sort_unstable_by(|&a, &b| height(a).total_cmp(&height(b)).then(a.cmp(&b)));
        let below =
            self.order.partition_point(|&walker| height(walker) < self.player.character.precise_feet().y);
        (0..below).for_each(|turn| self.move_walker(self.order[turn]));
        let before = self.player.character;
        let mut frame = self.move_player(held);
        (below..self.order.len()).for_each(|turn| self.move_walker(self.order[turn]));
        if self.order[below..].iter().any(|&walker| self.walkers[walker].actor.overlaps(&self.player)) {
            // A push took the player from under a walker to above it, so it should have moved last.
            self.player.character = before;
            frame = self.move_player(held);
        }
        frame
    }

    fn move_player(&mut self, held: Held) -> Frame {
        let (Actor { character, settings, collider }, physics) = (&mut self.player, &mut self.physics);
        let world =
            World::new(physics.world.query_pipeline()).without(*collider).with_roles(&role_for_player);
        let input = Input::new(held.x, held.y, held.jump);
        let events = character.tick(settings, input, (1.0 / self.hz) as f32, &world, &mut self.scratch);
        World::push_bodies(&self.scratch, &mut physics.world.bodies, &physics.world.colliders, f32::INFINITY);
        if !self.walkers.is_empty() || !physics.crates.is_empty() {
            physics.place(*collider, character.center(settings));
        }
        Frame { pose: Pose::Dim2(*character), held, events, casts: self.scratch.cast_count() }
    }

    fn move_walker(&mut self, index: usize) {
        let Walker { actor: Actor { character, settings, collider }, heading } = &mut self.walkers[index];
        let world =
            World::new(self.physics.world.query_pipeline()).without(*collider).with_roles(&role_for_walkers);
        character.tick(
            settings,
            Input::new(*heading, 0.0, false),
            (1.0 / self.hz) as f32,
            &world,
            &mut self.scratch,
        );
        let met = character.contacts();
        if (met.above && met.below) || if *heading < 0.0 { met.left } else { met.right } {
            *heading = -*heading;
        }
        self.physics.place(*collider, character.center(settings));
    }

    /// Puts the player back as it was in `frame`. That restores all of a world without actors.
    pub fn restore(&mut self, frame: &Frame) {
        if let Some(character) = frame.pose.dim2() {
            self.player.character = *character;
            if self.has_actors() {
                self.physics.place(self.player.collider, character.center(&self.player.settings));
            }
        }
    }

    /// Makes the player's step to `tick` of `recording` again, and returns its queries.
    /// It disturbs the walkers and crates, so a world that has any is good for nothing else afterwards.
    pub fn queries_at(&mut self, terrain: &Terrain2d, recording: &Recording, tick: usize) -> Vec<Query> {
        let now = self.player.character;
        self.restore(&recording.frames[tick - 1]);
        let (before, after) = (recording.actors_at(tick - 1), recording.actors_at(tick));
        for (index, &body) in self.physics.crates.iter().enumerate() {
            let (index, body) = (index + self.walkers.len(), &mut self.physics.world.bodies[body]);
            body.set_translation(before[index].as_vec2(), true);
            body.set_linvel(((after[index] - before[index]) * self.hz).as_vec2(), true);
        }
        self.physics.step(terrain, (tick - 1) as f64 / self.hz, tick as f64 / self.hz);
        for (index, Walker { actor, .. }) in self.walkers.iter().enumerate() {
            let has_moved = before[index].y - f64::from(actor.settings.size.y / 2.0)
                < self.player.character.precise_feet().y;
            self.physics
                .place(actor.collider, if has_moved { after[index] } else { before[index] }.as_vec2());
        }
        self.scratch.record_queries(true);
        self.move_player(recording.frames[tick].held);
        self.scratch.record_queries(false);
        self.player.character = now;
        self.scratch.queries().to_vec()
    }
}
