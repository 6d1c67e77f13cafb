//! Moving the game's bodies between physics steps: a character's own, and those that are in its way.
//!
//! This file is a module of each dimension's `world`, which says what `rapier` is, and what shape a character has.

use super::super::{Character, Settings};
use super::World;
use super::bodies::{HALF_TURN, fit_shape};
use super::rapier::prelude::*;
use crate::ColliderId;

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
/// Nobody speeds up a cart from inside it. So the body that is stood on is not pushed, and one that bears the pushed
/// body as well is pushed back, unless it is the lighter.
pub(super) fn shove(
    pushed: ColliderId,
    ground: Option<ColliderId>,
    up: Vector,
    impulse: impl FnOnce(&RigidBody) -> Vector,
    bodies: &mut RigidBodySet,
    colliders: &ColliderSet,
) {
    let parent = |collider: ColliderId| colliders.get(collider.into())?.parent();
    let deck = ground.and_then(parent);
    let Some(body) = parent(pushed).filter(|&it| Some(it) != deck).and_then(|it| bodies.get_mut(it)) else {
        return;
    };
    let (impulse, mass, down) = (impulse(body), body.mass(), Ray::new(body.center_of_mass(), -up));
    body.apply_impulse(impulse, true);
    let Some(deck) = deck.and_then(|it| bodies.get_mut(it)).filter(|it| it.is_dynamic() && it.mass() >= mass)
    else {
        return;
    };
    let mut parts = deck.colliders().iter().filter_map(|&part| colliders.get(part));
    if parts.any(|part| part.shape().intersects_ray(part.position(), &down, f32::MAX)) {
        deck.apply_impulse(-impulse, true);
    }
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
