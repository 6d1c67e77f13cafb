//! What a move does to the game's bodies.

use super::World;
use crate::ColliderId;
use crate::dim2::{Character, Scratch, Settings};
use crate::push::impulse;
use rapier2d::prelude::{
    ActiveCollisionTypes, BroadPhaseBvh, ColliderHandle, ColliderSet, IntegrationParameters, Pose,
    RigidBodySet, Rotation, SharedShape,
};

impl World<'_> {
    /// Puts a character's own `collider`, and the kinematic body that it is on, where they belong. Call it after each tick.
    ///
    /// The collider takes the character's size, crouched or not, and fires rapier's sensors. The next character's tick
    /// sees it there at once. The body gets none of the character's own velocity, so it drags no crate that it
    /// touches. Next to a crate it gets the velocity at which the character is carried, so that it does not hold the crate back.
    /// A velocity-based body keeps that until the next call. The body stands upright, however the collider was turned on it.
    ///
    /// ```
    /// # use surefoot_controller::dim2::{Character, Settings, World};
    /// # use surefoot_controller::rapier2d::prelude::*;
    /// # let (mut physics, settings, hero) = (PhysicsWorld::new(), Settings::default(), Character::new([3.0, 0.0]));
    /// let (_, own) = physics.insert(RigidBodyBuilder::kinematic_position_based(), ColliderBuilder::default());
    /// World::place_body(&hero, &settings, own, &mut physics.bodies, &mut physics.colliders, &mut physics.broad_phase);
    /// assert_eq!(physics.colliders[own].compute_aabb().maxs, Vector::new(3.5, 1.0));
    /// ```
    pub fn place_body(
        character: &Character,
        settings: &Settings,
        collider: ColliderHandle,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
        broad_phase: &mut BroadPhaseBvh,
    ) {
        let pose = Pose::from_parts(character.center(settings), character.standing_up(settings).rotation());
        let Some(own) = colliders.get_mut(collider).filter(|_| pose.translation.is_finite()) else { return };
        let half = character.size(settings) / 2.0;
        if own.shape().as_cuboid().is_none_or(|cuboid| cuboid.half_extents != half) {
            own.set_shape(SharedShape::cuboid(half.x, half.y));
        }
        let with_still = ActiveCollisionTypes::KINEMATIC_FIXED | ActiveCollisionTypes::KINEMATIC_KINEMATIC;
        own.set_active_collision_types(own.active_collision_types() | with_still);
        // rapier keeps the contact points of the old shape if a collider only moves along their normal, as in a crouch.
        // Half a turn makes it find them again.
        let turn = Rotation::from_cos_sin_unchecked(if character.is_crouched() { -1.0 } else { 1.0 }, 0.0);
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
        let (carried, up) = (character.carried_velocity(), character.standing_up(settings));
        Self::keep_pace(collider, carried, up, character.dt, bodies, colliders, broad_phase);
    }

    /// Shoves the dynamic body, if any, that the latest move with `scratch` walked into, and lifts those on its head.
    ///
    /// A body heavier than `full_speed_mass` is pushed more slowly, in proportion.
    pub fn push_bodies(
        scratch: &Scratch,
        bodies: &mut RigidBodySet,
        colliders: &ColliderSet,
        full_speed_mass: f32,
    ) {
        let parent = |collider: ColliderId| colliders.get(collider.into())?.parent();
        for (index, lift) in scratch.lifts.iter().enumerate() {
            // A body of several pieces goes up once, by the most that any of them needs.
            let earlier =
                scratch.lifts[..index].iter().filter(|it| parent(it.collider) == parent(lift.collider));
            let height = lift.height - earlier.map(|it| it.height).fold(0.0, f32::max);
            if let Some(body) = parent(lift.collider).and_then(|parent| bodies.get_mut(parent)) {
                body.set_translation(
                    body.translation() + scratch.path.up.direction() * height.max(0.0),
                    true,
                );
            }
        }
        let Some(push) = scratch.push else { return };
        let Some(body) = parent(push.collider).and_then(|parent| bodies.get_mut(parent)) else { return };
        let right = scratch.path.up.right();
        body.apply_impulse(
            right
                * impulse(push.speed, body.linvel().dot(right) - push.carried, body.mass(), full_speed_mass),
            true,
        );
    }
}
