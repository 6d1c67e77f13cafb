//! A level's solids and zones as rapier's bodies and colliders.

use super::LoadedLevel;
use crate::angle;
use crate::loaded::Does;
use crate::scene::Hull;
use crate::{Effect, Level3d, MeshNode, Route, Shape3d};
use glam::{DVec3, Quat, Vec3};
use surefoot_controller::dim3::Role;
use surefoot_controller::rapier3d::prelude::*;

/// From a scene's metres, with y up, to a game's world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axes {
    pub unit: f64,
    pub turn: Quat,
}

impl Axes {
    pub fn point(self, point: DVec3) -> Vec3 {
        (self.turn.as_dquat().normalize() * point * self.unit).as_vec3()
    }

    pub fn scaled(self, size: DVec3) -> Vec3 {
        (size * self.unit).as_vec3()
    }

    /// The colliders of a shape on a body at `origin`, each with its node if it is part of a mesh. Their corners are
    /// measured from its middle, so that `f32` loses little of them.
    fn colliders(
        self,
        shape: &Shape3d,
        origin: DVec3,
    ) -> impl Iterator<Item = (ColliderBuilder, Option<&MeshNode>)> {
        let [min, max] = shape.bounds();
        let (middle, half) = (min.midpoint(max).as_vec3().as_dvec3(), self.scaled((max - min) / 2.0));
        let local = |point: &DVec3| self.scaled(point - middle);
        let surface = |triangles: &[[DVec3; 3]]| {
            let faces = (0..triangles.len() as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner));
            SharedShape::trimesh(triangles.as_flattened().iter().map(local).collect(), faces.collect()).ok()
        };
        let shapes = match shape {
            Shape3d::Mesh(mesh) => {
                mesh.nodes.iter().map(|node| (surface(&node.triangles), Some(node))).collect()
            }
            Shape3d::Hull(points) => {
                let Hull { corners, faces } = Hull::of(points);
                let too_thin_for_f32 = || surface(&shape.triangles());
                vec![(
                    SharedShape::convex_mesh(corners.iter().map(local).collect(), &faces)
                        .or_else(too_thin_for_f32),
                    None,
                )]
            }
            Shape3d::Cylinder { .. } => vec![(Some(SharedShape::cylinder(half.y, half.x)), None)],
            Shape3d::Box { .. } => vec![(Some(SharedShape::cuboid(half.x, half.y, half.z)), None)],
        };
        let offset = self.scaled(middle - origin);
        shapes
            .into_iter()
            .filter_map(move |(shape, node)| Some((ColliderBuilder::new(shape?).translation(offset), node)))
    }

    /// A collider that was made about the scene's origin, in the game's world.
    fn placed(self, collider: ColliderBuilder) -> ColliderBuilder {
        let place = self.turn.as_dquat().normalize() * collider.position.translation.as_dvec3();
        collider.position(Pose::from_parts(place.as_vec3(), self.turn))
    }
}

/// A solid that travels or spins.
#[derive(Clone, Debug)]
pub(super) struct Mover {
    pub body: RigidBodyHandle,
    route: Route,
    /// Radians a second, positive left.
    spin: f64,
    /// A point on the upright that it spins about, where it is drawn. It is the origin if it does not spin.
    pivot: DVec3,
}

impl Mover {
    /// The pivot as `f32` has it, which is where the body is.
    fn origin(&self) -> DVec3 {
        self.pivot.as_vec3().as_dvec3()
    }

    pub fn pose(&self, seconds: f64, axes: Axes) -> Pose {
        let (turn, origin) = (angle::yaw(self.spin * seconds), self.origin());
        let spun =
            if turn.y == 0.0 { origin } else { (self.pivot + turn * (origin - self.pivot)).with_y(origin.y) };
        Pose::from_parts(axes.point(spun + self.route.offset_at(seconds)), axes.turn * turn.as_quat())
    }
}

impl LoadedLevel {
    pub(super) fn add_solids(
        &mut self,
        level: &Level3d,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) {
        for (index, solid) in level.solids.iter().enumerate() {
            let mover = solid.moves().then(|| {
                let [min, max] = solid.shape.bounds();
                let pivot = if solid.spin == 0.0 { DVec3::ZERO } else { min.midpoint(max) };
                let (route, spin) = (solid.route.clone(), solid.spin.to_radians());
                let mut mover = Mover { body: RigidBodyHandle::invalid(), route, spin, pivot };
                mover.body = bodies
                    .insert(RigidBodyBuilder::kinematic_position_based().pose(mover.pose(0.0, self.axes)));
                mover
            });
            let is_ignored = level.ignore_layers.contains(&solid.layer);
            for (collider, node) in
                self.axes.colliders(&solid.shape, mover.as_ref().map_or(DVec3::ZERO, Mover::origin))
            {
                let handle = match &mover {
                    // rapier measures a velocity at the centre of mass, which for an open mesh can be kilometres away.
                    Some(mover) if collider.shape.as_trimesh().is_some() => {
                        colliders.insert_with_parent(collider.density(0.0), mover.body, bodies)
                    }
                    Some(mover) => colliders.insert_with_parent(collider, mover.body, bodies),
                    None => colliders.insert(self.axes.placed(collider)),
                };
                let role = match (is_ignored, solid.climbable.includes(node)) {
                    (true, _) => Role::Ignored,
                    (false, true) => Role::Climbable,
                    (false, false) => Role::Solid,
                };
                self.solids.insert(handle, (index, role));
                self.effects.extend((solid.hazard && !is_ignored).then_some((handle, Does::Hurt)));
            }
            self.movers.extend(mover);
        }
    }

    pub(super) fn add_zones(&mut self, level: &Level3d, colliders: &mut ColliderSet) {
        for (shape, effect) in level.zones.iter() {
            let [min, max] = shape.bounds();
            let does = match effect {
                Effect::Hazard => Does::Hurt,
                Effect::Spring(velocity) => Does::Launch(self.axes.point(velocity)),
                Effect::Checkpoint => Does::Save(self.axes.point(min.midpoint(max).with_y(min.y))),
            };
            for (collider, _) in self.axes.colliders(shape, DVec3::ZERO) {
                self.effects.insert(colliders.insert(self.axes.placed(collider).sensor(true)), does);
            }
        }
    }
}
