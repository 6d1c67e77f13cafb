//! Dynamic bodies on a moving platform, which go on moving during the physics step while a character's body would not.

use super::World;
use crate::dim3::Up;
use crate::push::{DEEPEST_GROUND, UNDER_THE_SIDES};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::query::DefaultQueryDispatcher;
use rapier3d::prelude::*;

impl World<'_> {
    /// The velocity of the nearest thing under `collider` that is neither dynamic nor a sensor, in the world's axes.
    pub(in crate::dim3) fn velocity_under(&self, collider: ColliderHandle) -> Vector {
        let queries = self.queries.with_filter(QueryFilter::exclude_dynamic().exclude_sensors());
        let (own, up) = (&queries.colliders[collider], self.up.direction());
        let bounds = own.shape().compute_local_aabb();
        let (center, half) = (own.position() * bounds.center(), bounds.half_extents());
        let sides = Vector::AXES.map(|axis| own.position().rotation * (axis * half));
        let height: f32 = sides.iter().map(|side| side.dot(up).abs()).sum();
        // One ray from over the middle of each side, since it may rest on an edge.
        let rays = sides.into_iter().flat_map(|side| [side, -side]).map(|side| {
            Ray::new(center + side.reject_from_normalized(up) * UNDER_THE_SIDES - up * height / 2.0, -up)
        });
        let hits = rays.flat_map(|ray| {
            let hits = queries.intersect_ray(ray, DEEPEST_GROUND * half.max_element(), true);
            let grounds = hits.filter(|(handle, _, hit)| *handle != collider && hit.normal.dot(up) > 0.0);
            grounds.map(move |(_, ground, hit)| {
                let body = ground.parent().and_then(|body| queries.bodies.get(body));
                let point = ray.point_at(hit.time_of_impact);
                (hit.time_of_impact, body.map_or(Vector::ZERO, |body| body.velocity_at_point(point)))
            })
        });
        let nearest = hits.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.length().total_cmp(&b.1.length())));
        nearest.map_or(Vector::ZERO, |(_, velocity)| velocity)
    }

    /// Sends the body of a character's `collider` along with its platform in the next step of `dt`, if dynamic bodies
    /// are next to it. It would stop them otherwise. The sandbox does this for every controller.
    #[doc(hidden)]
    pub fn keep_pace(
        collider: ColliderHandle,
        up: Up,
        dt: f32,
        bodies: &mut RigidBodySet,
        colliders: &ColliderSet,
        broad_phase: &BroadPhaseBvh,
    ) {
        let (own, filter) = (&colliders[collider], QueryFilter::only_dynamic().exclude_sensors());
        let Some(body) = own.parent().filter(|&body| bodies.get(body).is_some_and(RigidBody::is_kinematic))
        else {
            return;
        };
        let queries = broad_phase.as_query_pipeline(&DefaultQueryDispatcher, bodies, colliders, filter);
        let bounds = own.compute_aabb();
        let reach = bounds.loosened(bounds.extents().min_element());
        let near =
            queries.intersect_aabb_conservative(reach).filter(|(_, it)| it.compute_aabb().intersects(&reach));
        let mut cargo = near.filter_map(|(_, it)| bodies.get(it.parent()?)).peekable();
        let ground =
            cargo.peek().map(|_| World::new(queries).turned(up).velocity_under(collider)).unwrap_or_default();
        let level = ground.reject_from_normalized(up.direction());
        // It would ram a body ahead that is slower, such as one on still ground.
        let ahead = cargo.filter(|it| (it.center_of_mass() - bounds.center()).dot(level) > 0.0);
        let share = ahead.map(|it| it.linvel().dot(level) / level.length_squared()).fold(1.0, f32::min);
        let velocity = level * share.max(0.0) + up.direction() * ground.dot(up.direction()).max(0.0);
        let body = &mut bodies[body];
        body.set_linvel(velocity, true);
        body.set_next_kinematic_translation(body.translation() + velocity * dt);
    }
}
