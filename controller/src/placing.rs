//! Moving the game's bodies between physics steps: a character's own, and those that are in its way.
//!
//! This file is a module of each dimension's `world`, which says what `rapier` is, and what shape a character has.

use super::super::{Character, Settings};
use super::World;
use super::bodies::{HALF_TURN, fit_shape};
use super::rapier::prelude::*;
use crate::ColliderId;
use std::f32::consts::FRAC_1_SQRT_2;

/// The share of a body's half size that counts as just beyond it, or just over its foot.
const JUST: f32 = 0.1;

/// What [`World::place_body`] does.
pub(super) fn place(
    character: &Character,
    settings: &Settings,
    collider: ColliderHandle,
    bodies: &mut RigidBodySet,
    colliders: &mut ColliderSet,
    broad_phase: &mut BroadPhaseBvh,
) {
    let up = character.standing_up(settings);
    let pose = Pose::from_parts(character.center(settings), up.rotation());
    let Some(own) = colliders.get_mut(collider).filter(|_| pose.translation.is_finite()) else { return };
    // rapier keeps old contact points for as long as a collider only moves along their normal. Half a turn makes it find
    // them again.
    let turn = if character.is_turned() { HALF_TURN } else { Rotation::IDENTITY };
    fit_shape(own, character, settings);
    let with_still = ActiveCollisionTypes::KINEMATIC_FIXED | ActiveCollisionTypes::KINEMATIC_KINEMATIC;
    own.set_active_collision_types(own.active_collision_types() | with_still);
    let pose = pose * Pose::from_rotation(turn);
    if let Some(offset) = own.position_wrt_parent().filter(|offset| offset.rotation != turn) {
        own.set_position_wrt_parent(Pose::from_parts(offset.translation, turn));
    }
    own.set_position(pose);
    if let Some((body, offset)) =
        own.parent().and_then(|body| bodies.get_mut(body)).zip(own.position_wrt_parent())
    {
        body.set_position(pose * offset.inverse(), true);
    }
    let parameters =
        IntegrationParameters { length_unit: settings.length_unit, ..IntegrationParameters::default() };
    broad_phase.set_aabb(&parameters, collider, own.compute_aabb());
    World::keep_pace(
        collider,
        character.carried_velocity(),
        up,
        character.dt,
        bodies,
        colliders,
        broad_phase,
    );
}

/// Gives the body of `pushed` the `impulse` that is worked out for it, by a character that stands on `ground`.
///
/// Nobody drives a cart from inside it. So the body that is stood on is not pushed, nor is one that is against a wall of that.
pub(super) fn shove(
    pushed: ColliderId,
    ground: Option<ColliderId>,
    up: Vector,
    impulse: impl FnOnce(&RigidBody) -> Vector,
    bodies: &mut RigidBodySet,
    colliders: &ColliderSet,
) {
    let Some((pushed, body)) = colliders.get(pushed.into()).and_then(|it| Some((it, it.parent()?))) else {
        return;
    };
    let Some(impulse) = bodies.get(body).map(impulse) else { return };
    let deck = ground.and_then(|ground| colliders.get(ground.into())?.parent());
    let cart = deck.and_then(|deck| bodies.get(deck)).filter(|deck| deck.is_dynamic());
    let mut parts = cart.iter().flat_map(|cart| cart.colliders()).filter_map(|&part| colliders.get(part));
    if deck != Some(body) && !parts.any(|part| is_against(pushed, part, impulse.normalize_or_zero(), up)) {
        bodies[body].apply_impulse(impulse, true);
    }
}

/// Whether a `wall` faces `cargo` from just beyond it, the `way` of a unit vector, at its middle or near its foot.
fn is_against(cargo: &Collider, wall: &Collider, way: Vector, up: Vector) -> bool {
    let bounds = cargo.compute_aabb();
    let [ahead, down] = [way, up].map(|axis| bounds.half_extents().dot(axis.abs()));
    [0.0, 1.0 - JUST].into_iter().any(|depth| {
        let ray = Ray::new(bounds.center() - up * down * depth, way);
        let hit = wall.shape().cast_ray_and_get_normal(wall.position(), &ray, ahead * (1.0 + JUST), true);
        hit.is_some_and(|hit| hit.normal.dot(way) < -FRAC_1_SQRT_2)
    })
}

/// Moves the body of `collider` until that is `by` from where the latest physics step left it.
pub(super) fn displace(collider: ColliderId, by: Vector, bodies: &mut RigidBodySet, colliders: &ColliderSet) {
    let Some(collider) = colliders.get(collider.into()) else { return };
    let Some((body, offset)) =
        collider.parent().and_then(|it| bodies.get_mut(it)).zip(collider.position_wrt_parent())
    else {
        return;
    };
    // The body may have been moved since, for another of its pieces or by another character.
    let made = (body.position() * offset).translation - collider.translation();
    let (way, length) = by.normalize_and_length();
    body.set_translation(body.translation() + way * (length - made.dot(way)).clamp(0.0, length), true);
}
