//! A 3D terrain as a rapier world.

use super::{CrateState, Member, Physics};
use crate::record::{BodyId, Spawn};
use crate::terrain::Terrain3d;
use std::sync::Arc;
use surefoot_controller::dim3::{Role, Settings, World};
use surefoot_controller::glam::{DVec3, Vec3};
use surefoot_controller::rapier3d::prelude::*;
use surefoot_scenes::{Route, Shape3d, Solid3d};

/// The `user_data` of a climbable collider.
const CLIMBABLE: u128 = 1;

fn role_of(_: ColliderHandle, collider: &Collider) -> Role {
    if collider.user_data == CLIMBABLE { Role::Climbable } else { Role::Solid }
}

pub(crate) struct Physics3d {
    world: PhysicsWorld,
    hz: f64,
    movers: Vec<(RigidBodyHandle, Route)>,
    /// What each collider belongs to.
    bodies: Vec<BodyId>,
}

impl Physics3d {
    /// The world as the player meets it.
    pub fn seen(&self) -> World<'_> {
        World::new(self.world.query_pipeline()).with_roles(&role_of)
    }

    pub fn body_of(&self, collider: ColliderHandle) -> BodyId {
        self.bodies[collider.into_raw_parts().0 as usize]
    }
}

/// A 3D level has no walkers or crates, so the player needs no body.
impl Physics for Physics3d {
    type Terrain = Terrain3d;
    type Settings = Settings;

    fn members(terrain: &Terrain3d, settings: Settings) -> Vec<Member<Settings>> {
        let spawn = Spawn { feet: terrain.level.spawn, yaw: terrain.level.facing as f32 };
        let size = Vec3::splat(2.0 * settings.body.radius).with_y(settings.body.height);
        vec![Member { spawn, settings, size, heading: 0.0 }]
    }

    fn new(terrain: &Arc<Terrain3d>, _: &[Member<Settings>], hz: f64) -> Self {
        let (mut world, mut movers, mut bodies) = (PhysicsWorld::new(), Vec::new(), Vec::new());
        world.integration_parameters.dt = (1.0 / hz) as f32;
        for (index, solid) in terrain.level.blocking_solids() {
            let body =
                solid.route.moves().then(|| world.insert_body(RigidBodyBuilder::kinematic_position_based()));
            movers.extend(body.map(|body| (body, solid.route.clone())));
            for collider in colliders_of(solid) {
                world.insert_collider(collider, body);
                bodies.push(BodyId::Solid(index));
            }
        }
        world.step();
        Self { world, hz, movers, bodies }
    }

    fn step(&mut self, tick: usize) {
        let [from, to] = [tick - 1, tick].map(|tick| tick as f64 / self.hz);
        for (body, route) in &self.movers {
            let body = &mut self.world.bodies[*body];
            body.set_translation(route.offset_at(from).as_vec3(), true);
            body.set_next_kinematic_translation(route.offset_at(to).as_vec3());
        }
        if !self.movers.is_empty() {
            self.world.step();
        }
    }

    fn place(&mut self, _: usize, _: DVec3) {}

    fn crates(&self) -> impl Iterator<Item = CrateState> {
        std::iter::empty()
    }

    fn set_crates(&mut self, _: &[CrateState]) {}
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
