//! Dynamic bodies on a moving platform, which go on moving during the physics step while a character's body would not.

use super::World;
use crate::dim3::Up;
use crate::push::DEEPEST_GROUND;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::query::DefaultQueryDispatcher;
use rapier3d::prelude::*;

impl World<'_> {
    /// The velocity of the first thing under `collider` that is neither dynamic nor a sensor, in the world's axes.
    pub(in crate::dim3) fn velocity_under(&self, collider: ColliderHandle) -> Vector {
        let queries = self.queries.with_filter(QueryFilter::exclude_dynamic().exclude_sensors());
        let bounds = queries.colliders[collider].compute_aabb();
        let (ray, size) = (Ray::new(bounds.center(), -self.up.direction()), bounds.extents().max_element());
        let hits = queries.intersect_ray(ray, DEEPEST_GROUND * size, true).filter(|hit| hit.0 != collider);
        let ground = hits.min_by(|a, b| {
            a.2.time_of_impact
                .total_cmp(&b.2.time_of_impact)
                .then(a.0.into_raw_parts().cmp(&b.0.into_raw_parts()))
        });
        ground
            .and_then(|(_, ground, hit)| {
                Some(
                    queries.bodies.get(ground.parent()?)?.velocity_at_point(ray.point_at(hit.time_of_impact)),
                )
            })
            .unwrap_or_default()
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
