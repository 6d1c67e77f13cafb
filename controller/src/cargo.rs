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
/// A character's body touches what is within this share of its half size.
const TOUCHING: f32 = 0.1;
/// In a cart, it leaves what it touches at this many half sizes a second.
const LEEWAY: f32 = 1.0;

impl World<'_> {
    /// Sends the body of a character's `collider` on for the next step of `dt`, at the velocity at which it was `carried`, if
    /// dynamic bodies are next to it. It would stop them otherwise. If a moving solid drives one of them into it, it goes at that
    /// solid's speed. The sandbox does this for every controller.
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
            let up = up.direction();
            let lift = platform_under(queries, own, up).map_or(0.0, |lift| lift.velocity.dot(up));
            let level =
                leeway_in_a_cart(queries, own, near(), up).map_or(level * share, |leeway| level + leeway);
            let pace = level + up * lift.max(carried.dot(up)).max(0.0);
            pace + near()
                .find_map(|cargo| ram_behind(queries, cargo, bounds, pace, up, dt))
                .unwrap_or_default()
        });
        let body = &mut bodies[body];
        body.set_linvel(velocity, true);
        body.set_next_kinematic_translation(body.translation() + velocity * dt);
    }
}

/// A slow velocity away from the `walls` that a character's `own` collider touches, and off the deck, if it is in a *cart*:
/// a dynamic body that is not convex. Nothing moves the collider, so it would keep the cart from slowing down or from speeding up.
fn leeway_in_a_cart<'a>(
    queries: QueryPipeline,
    own: &Collider,
    walls: impl Iterator<Item = &'a Collider>,
    up: Vector,
) -> Option<Vector> {
    let bounds = own.compute_aabb();
    let (centre, half) = (bounds.center(), bounds.half_extents().min_element());
    let points = walls.map(|wall| wall.shape().project_point(wall.position(), centre, true).point);
    let touches = points.filter(|&point| bounds.loosened(TOUCHING * half).contains_local_point(point));
    let beside = touches
        .map(|point| (centre - point).reject_from_normalized(up))
        .filter(|it| it.length() > half / 2.0);
    let away = beside.map(Vector::normalize).sum::<Vector>().try_normalize()?;
    // What is over the feet has flown in, and is no deck.
    let deck = resting_place(queries, own, up).filter(|deck| deck.gap > -TOUCHING * half)?;
    let body = queries.bodies.get(deck.collider.parent()?)?;
    let is_cart = body.is_dynamic() && (body.colliders().len() > 1 || !deck.collider.shape().is_convex());
    is_cart.then_some((away + up) * LEEWAY * half)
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
    let ram = platform_under(queries, cargo, way)?;
    let speed = (ram.velocity - pace).dot(way);
    let reach = speed * dt - ram.gap;
    (reach > 0.0 && cargo.compute_aabb().loosened(reach).intersects(&bounds)).then(|| way * speed)
}

/// What a body rests on, or nearly.
struct Support<'a> {
    collider: &'a Collider,
    velocity: Vector,
    gap: f32,
}

/// The body that bears `top`, through any stack of dynamic ones. Its gap is that of them all.
fn platform_under<'a>(queries: QueryPipeline<'a>, mut top: &'a Collider, up: Vector) -> Option<Support<'a>> {
    let mut gap = 0.0;
    for _ in 0..TALLEST_STACK {
        let support = resting_place(queries, top, up)?;
        (top, gap) = (support.collider, gap + support.gap.max(0.0));
        if !queries.bodies.get(top.parent()?)?.is_dynamic() {
            return Some(Support { gap, ..support });
        }
    }
    None
}

/// What is just under `top`. It may rest on an edge, so there is a ray at each of its sides.
fn resting_place<'a>(queries: QueryPipeline<'a>, top: &Collider, up: Vector) -> Option<Support<'a>> {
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
    let (nearest, hit) = hits.min_by(|a, b| a.1.time_of_impact.total_cmp(&b.1.time_of_impact))?;
    let collider = queries.colliders.get(nearest)?;
    let velocity =
        queries.bodies.get(collider.parent()?)?.velocity_at_point(top.position() * bounds.center());
    Some(Support { collider, velocity, gap: hit.time_of_impact - half_height })
}
