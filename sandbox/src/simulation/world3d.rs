//! The climber's own rapier world.

use super::{Frame, Pose, Recording};
use surefoot_controller::Events;
use surefoot_controller::dim3::{Character, Input, Query, Role, Scratch, Settings, World};
use surefoot_controller::glam::{DVec3, Vec3};
use surefoot_controller::rapier3d::prelude::*;
use surefoot_scenes::{Held, Level3d, Route, Shape3d, Solid3d};

/// The `user_data` of a climbable collider.
const CLIMBABLE: u128 = 1;

pub(super) struct World3d {
    physics: PhysicsWorld,
    movers: Vec<(RigidBodyHandle, Route)>,
    settings: Settings,
    hz: f64,
    character: Character,
    scratch: Scratch,
}

impl World3d {
    pub fn new(level: &Level3d, hz: f64) -> Self {
        let (mut physics, mut movers) = (PhysicsWorld::new(), Vec::new());
        physics.integration_parameters.dt = (1.0 / hz) as f32;
        for (_, solid) in level.blocking_solids() {
            let body = solid
                .route
                .moves()
                .then(|| physics.bodies.insert(RigidBodyBuilder::kinematic_position_based()));
            movers.extend(body.map(|body| (body, solid.route.clone())));
            for collider in colliders_of(solid) {
                match body {
                    Some(body) => physics.colliders.insert_with_parent(collider, body, &mut physics.bodies),
                    None => physics.colliders.insert(collider),
                };
            }
        }
        physics.step();
        let character = Character::new(level.spawn, level.facing as f32);
        Self { physics, movers, settings: level.settings, hz, character, scratch: Scratch::default() }
    }

    pub fn first_frame(&self) -> Frame {
        Frame {
            pose: Pose::Dim3(self.character.into()),
            held: Held::default(),
            events: Events::default(),
            casts: 0,
        }
    }

    /// Makes the step that leads to `tick`.
    pub fn step(&mut self, tick: usize, held: Held) -> Frame {
        self.move_solids(tick);
        let role = |_, collider: &Collider| {
            if collider.user_data == CLIMBABLE { Role::Climbable } else { Role::Solid }
        };
        let world = World::new(self.physics.query_pipeline()).with_roles(&role);
        let mut input = Input::new(held.x, held.y, held.jump);
        (input.turn, input.drop) = (held.turn, held.drop);
        let dt = self.physics.integration_parameters.dt;
        let events = self.character.tick(&self.settings, input, dt, &world, &mut self.scratch);
        Frame { pose: Pose::Dim3(self.character.into()), held, events, casts: self.scratch.cast_count() }
    }

    /// Takes the moving solids to where they are on `tick`. Both ends are given, so no past matters.
    fn move_solids(&mut self, tick: usize) {
        let [from, to] = [tick - 1, tick].map(|tick| tick as f64 / self.hz);
        for (body, route) in &self.movers {
            let body = &mut self.physics.bodies[*body];
            body.set_translation(route.offset_at(from).as_vec3(), true);
            body.set_next_kinematic_translation(route.offset_at(to).as_vec3());
        }
        if !self.movers.is_empty() {
            self.physics.step();
        }
    }

    /// Puts the character back as it was in `frame`.
    pub fn restore(&mut self, frame: &Frame) {
        self.character = frame.climber().copied().unwrap_or(self.character);
    }

    /// The queries of the step of `recording` that led to `tick`. The character is left as it was.
    pub fn queries_at(&mut self, recording: &Recording, tick: usize) -> Vec<Query> {
        let now = self.character;
        self.restore(&recording.frames[tick - 1]);
        self.scratch.record_queries(true);
        self.step(tick, recording.frames[tick].held);
        let queries = self.scratch.queries().to_vec();
        self.scratch.record_queries(false);
        self.character = now;
        queries
    }
}

/// The colliders of a solid, with their corners measured from its middle so that `f32` loses little of them.
fn colliders_of(solid: &Solid3d) -> Vec<ColliderBuilder> {
    let [min, max] = solid.shape.bounds();
    let (middle, half) = (min.midpoint(max).as_vec3(), ((max - min) / 2.0).as_vec3());
    let local = |point: &DVec3| (point - middle.as_dvec3()).as_vec3();
    let surface = |triangles: &[[DVec3; 3]]| {
        let faces = (0..triangles.len() as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner));
        SharedShape::trimesh(triangles.as_flattened().iter().map(local).collect(), faces.collect()).ok()
    };
    let shapes = match &solid.shape {
        Shape3d::Mesh(mesh) => mesh.nodes.iter().map(|node| (surface(&node.triangles), Some(node))).collect(),
        Shape3d::Hull(points) => {
            let points: Vec<Vec3> = points.iter().map(local).collect();
            let too_thin_for_f32 = || surface(&solid.shape.triangles());
            vec![(SharedShape::convex_hull(&points).or_else(too_thin_for_f32), None)]
        }
        Shape3d::Cylinder { .. } => vec![(Some(SharedShape::cylinder(half.y, half.x)), None)],
        _ => vec![(Some(SharedShape::cuboid(half.x, half.y, half.z)), None)],
    };
    let collider = |(shape, node): (Option<SharedShape>, _)| {
        let user_data = if solid.climbable.includes(node) { CLIMBABLE } else { 0 };
        Some(ColliderBuilder::new(shape?).translation(middle).user_data(user_data))
    };
    shapes.into_iter().filter_map(collider).collect()
}
