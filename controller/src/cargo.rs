//! Dynamic bodies on a moving platform, which go on moving during the physics step while a character's body would not.
//!
//! This file is a module of each dimension's `world`, which says what `rapier` is.

use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::query::DefaultQueryDispatcher;
use super::rapier::prelude::*;
use super::{Up, World};

/// A lift is looked for under this many dynamic bodies.
const TALLEST_STACK: usize = 8;
/// What a body rests on is at most this many half heights under its centre, even in a bounce.
const RESTS_WITHIN: f32 = 1.5;
/// It is looked for from this share of the way to the body's sides, so that what they only brush is missed.
const UNDER_THE_SIDES: f32 = 0.98;

impl World<'_> {
    /// Sends the body of a character's `collider` on for the next step of `dt`, at the velocity at which it was `carried`, if
    /// dynamic bodies are next to it, and ahead of any that a solid rams into it. It would stop them otherwise. The sandbox does this for every controller.
    #[doc(hidden)]
    pub fn keep_pace(
        collider: ColliderHandle,
        carried: Vector,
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
        let (bounds, level) = (own.compute_aabb(), carried.reject_from_normalized(up.direction()));
        let reach = bounds.loosened(bounds.extents().min_element() + carried.length() * dt);
        let near = || {
            let near = queries.intersect_aabb_conservative(reach).map(|(_, it)| it);
            near.filter(|it| it.compute_aabb().intersects(&reach))
        };
        // It would ram a body ahead that is slower, such as one on still ground.
        let share = |cargo: &RigidBody| match (cargo.center_of_mass() - bounds.center()).dot(level) > 0.0 {
            true => (cargo.linvel().dot(level) / level.length_squared()).clamp(0.0, 1.0),
            false => 1.0,
        };
        let share = near().filter_map(|it| bodies.get(it.parent()?)).map(share).reduce(f32::min);
        let velocity = share.map_or(Vector::ZERO, |share| {
            // A crate that is stood on may be slower than its lift only because the body has held it down.
            let lift = platform_under(queries, own, up.direction()).unwrap_or_default();
            level * share
                + up.direction() * lift.dot(up.direction()).max(carried.dot(up.direction())).max(0.0)
        });
        let rammed =
            near().find_map(|cargo| ram_behind(queries, cargo, bounds, velocity, up.direction(), dt));
        let (body, velocity) = (&mut bodies[body], velocity + rammed.unwrap_or_default());
        body.set_linvel(velocity, true);
        body.set_next_kinematic_translation(body.translation() + velocity * dt);
    }
}

/// How fast a solid gains on a character that goes at `pace`, if it drives `cargo` into the character's `bounds` within `dt`.
/// A body that stood firm would hold the cargo, and the solid would pass through that.
fn ram_behind(
    queries: QueryPipeline,
    cargo: &Collider,
    bounds: Aabb,
    pace: Vector,
    up: Vector,
    dt: f32,
) -> Option<Vector> {
    let nearest = cargo.shape().project_point(cargo.position(), bounds.center(), true).point;
    let way = (bounds.center() - nearest).reject_from_normalized(up).try_normalize()?;
    let speed = (platform_under(queries, cargo, way)? - pace).dot(way);
    (speed > 0.0 && cargo.compute_aabb().loosened(speed * dt).intersects(&bounds)).then(|| way * speed)
}

/// The velocity of the body that bears `top`, through any stack of dynamic ones.
fn platform_under<'a>(queries: QueryPipeline<'a>, mut top: &'a Collider, up: Vector) -> Option<Vector> {
    for _ in 0..TALLEST_STACK {
        top = resting_place(queries, top, up)?;
        let body = queries.bodies.get(top.parent()?)?;
        if !body.is_dynamic() {
            return Some(body.linvel());
        }
    }
    None
}

/// What is just under `top`. It may rest on an edge, so there is a ray at each of its sides.
fn resting_place<'a>(queries: QueryPipeline<'a>, top: &Collider, up: Vector) -> Option<&'a Collider> {
    let filter =
        QueryFilter::from(top.collision_groups()).exclude_sensors().exclude_rigid_body(top.parent()?);
    let (queries, bounds) = (queries.with_filter(filter), top.shape().compute_local_aabb());
    let sides = Vector::AXES.map(|axis| top.position().rotation * (axis * bounds.half_extents()));
    let half_height: f32 = sides.iter().map(|side| side.dot(up).abs()).sum();
    let hits = sides.into_iter().flat_map(|side| [side, -side]).filter_map(|side| {
        let from = top.position() * bounds.center() + side.reject_from_normalized(up) * UNDER_THE_SIDES;
        let hit = queries.cast_ray_and_get_normal(&Ray::new(from, -up), RESTS_WITHIN * half_height, true);
        hit.filter(|(_, hit)| hit.normal.dot(up) > 0.0)
    });
    let (nearest, _) = hits.min_by(|a, b| a.1.time_of_impact.total_cmp(&b.1.time_of_impact))?;
    queries.colliders.get(nearest)
}
