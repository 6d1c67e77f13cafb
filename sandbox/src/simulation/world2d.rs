//! One controller's own rapier world, with its character in it.

use super::{Frame, Part, Pose, Terrain2d};
use surefoot_controller::Events;
use surefoot_controller::dim2::{Character, Controller, Input, Query, Scratch, Settings, World};
use surefoot_controller::glam::DVec2;
use surefoot_controller::rapier2d::prelude::*;
use surefoot_scenes::{Held, Level2d, Piece};

pub(super) struct World2d {
    physics: PhysicsWorld,
    settings: Settings,
    dt: f32,
    character: Character,
    collider: ColliderHandle,
    scratch: Scratch,
}

impl World2d {
    pub fn new(level: &Level2d, terrain: &Terrain2d, controller: Controller, hz: f64) -> Self {
        let (mut physics, mut settings) = (PhysicsWorld::new(), level.settings);
        settings.controller = controller;
        for part in &terrain.parts {
            physics.colliders.insert(collider_of(part).enabled(!part.is_ignored));
        }
        let (character, half) = (Character::new(level.spawn), settings.size / 2.0);
        let body = RigidBodyBuilder::kinematic_position_based().translation(character.center(&settings));
        let (_, collider) = physics.insert(body, ColliderBuilder::cuboid(half.x, half.y));
        physics.step();
        Self { physics, settings, dt: (1.0 / hz) as f32, character, collider, scratch: Scratch::default() }
    }

    pub fn first_frame(&self) -> Frame {
        Frame { pose: Pose::Dim2(self.character), held: Held::default(), events: Events::default(), casts: 0 }
    }

    pub fn step(&mut self, held: Held) -> Frame {
        let world = World::new(self.physics.query_pipeline()).without(self.collider);
        let input = Input::new(held.x, held.y, held.jump);
        let events = self.character.tick(&self.settings, input, self.dt, &world, &mut self.scratch);
        Frame { pose: Pose::Dim2(self.character), held, events, casts: self.scratch.cast_count() }
    }

    /// Puts the character back as it was in `frame`.
    pub fn restore(&mut self, frame: &Frame) {
        let Pose::Dim2(character) = frame.pose;
        self.character = character;
    }

    /// The queries of the step that holds `held` after `before`. The world is left as it was.
    pub fn queries_after(&mut self, before: &Frame, held: Held) -> Vec<Query> {
        let now = self.character;
        self.restore(before);
        self.scratch.record_queries(true);
        self.step(held);
        self.scratch.record_queries(false);
        self.character = now;
        self.scratch.queries().to_vec()
    }
}

/// The collider of a part, with its corners measured from its middle so that `f32` loses little of them.
fn collider_of(part: &Part) -> ColliderBuilder {
    let middle = ((part.bounds.min + part.bounds.max) / 2.0).as_vec2();
    let local = |point: &DVec2| (point - middle.as_dvec2()).as_vec2();
    let half = ((part.bounds.max - part.bounds.min) / 2.0).as_vec2();
    let shape = match &part.piece {
        Piece::Box { .. } => SharedShape::cuboid(half.x, half.y),
        Piece::Circle { radius, .. } => SharedShape::ball(*radius as f32),
        Piece::Segment([from, to]) => SharedShape::segment(local(from), local(to)),
        Piece::Convex(points) => {
            let outline: Vec<Vector> = points.iter().map(local).collect();
            let too_small_for_f32 = || SharedShape::cuboid(half.x, half.y);
            SharedShape::convex_polyline_unmodified(outline.clone())
                .or_else(|| SharedShape::convex_hull(&outline))
                .unwrap_or_else(too_small_for_f32)
        }
    };
    ColliderBuilder::new(shape).translation(middle)
}
