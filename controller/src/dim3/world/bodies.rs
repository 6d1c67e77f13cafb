//! What a tick does to the game's bodies.

use super::World;
use crate::ColliderId;
use crate::dim3::neighbours::Displacement;
use crate::dim3::{Character, Scratch, Settings};
use crate::push::impulse;
use rapier3d::prelude::{
    ActiveCollisionTypes, BroadPhaseBvh, Capsule, Collider, ColliderHandle, ColliderSet,
    IntegrationParameters, Pose, RigidBody, RigidBodySet, Rotation, SharedShape,
};

impl World<'_> {
    /// Puts a character's own `collider`, and the kinematic body that it is on, where they belong. Call it after each tick.
    ///
    /// The collider becomes the character's capsule, crouched or not, and fires rapier's sensors. The next character's
    /// tick sees it there at once. The body gets none of the character's own velocity, so it drags no crate that it
    /// touches. Next to a crate it gets the velocity at which the character is carried, so that it does not hold the crate back.
    /// A velocity-based body keeps that until the next call. The body stands upright, however the collider was turned on it.
    ///
    /// ```
    /// # use surefoot_controller::dim3::{Character, Settings, World};
    /// # use surefoot_controller::rapier3d::prelude::*;
    /// # let (mut physics, settings, hero) = (PhysicsWorld::new(), Settings::default(), Character::new(Vector::X, 0.0));
    /// let (_, own) = physics.insert(RigidBodyBuilder::kinematic_position_based(), ColliderBuilder::default());
    /// World::place_body(&hero, &settings, own, &mut physics.bodies, &mut physics.colliders, &mut physics.broad_phase);
    /// assert_eq!(physics.colliders[own].compute_aabb().maxs.x, 1.25);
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
        let radius = settings.body.radius;
        let capsule = Capsule::new_y((character.height(settings) / 2.0 - radius).max(0.0), radius);
        if own.shape().as_capsule().is_none_or(|it| (it.segment, it.radius) != (capsule.segment, radius)) {
            own.set_shape(SharedShape::new(capsule));
        }
        let with_still = ActiveCollisionTypes::KINEMATIC_FIXED | ActiveCollisionTypes::KINEMATIC_KINEMATIC;
        own.set_active_collision_types(own.active_collision_types() | with_still);
        // rapier keeps the contact points of the old shape if a collider only moves along their normal, as in a crouch.
        // Half a turn makes it find them again.
        let turn = if character.is_crouched() {
            Rotation::from_xyzw(1.0, 0.0, 0.0, 0.0)
        } else {
            Rotation::IDENTITY
        };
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

    /// Shoves the dynamic bodies, if any, that the latest tick with `scratch` walked into, and moves those that
    /// are in the character out of it.
    ///
    /// A body heavier than `full_speed_mass` is pushed more slowly, in proportion. One that is heavier than
    /// [`max_push_mass`](crate::dim3::MotorSettings::max_push_mass) is not pushed.
    pub fn push_bodies(
        scratch: &Scratch,
        bodies: &mut RigidBodySet,
        colliders: &ColliderSet,
        full_speed_mass: f32,
    ) {
        let parent = |collider: ColliderId| colliders.get(collider.into())?.parent();
        for Displacement { collider, by } in &scratch.displacements {
            let Some(collider) = colliders.get((*collider).into()) else { continue };
            let Some(body) = collider.parent().and_then(|parent| bodies.get_mut(parent)) else { continue };
            // Until rapier's next step, a collider is not where its body has been moved, for another piece or character.
            let made = pose_on(body, collider).translation - collider.translation();
            let (way, length) = scratch.path.up.vector_to_world(by.as_vec3()).normalize_and_length();
            body.set_translation(
                body.translation() + way * (length - made.dot(way)).clamp(0.0, length),
                true,
            );
        }
        for push in &scratch.pushes {
            let Some(body) = parent(push.collider).and_then(|parent| bodies.get_mut(parent)) else {
                continue;
            };
            let direction = scratch.path.up.vector_to_world(push.direction);
            let impulse = impulse(
                push.speed,
                body.linvel().dot(direction) - push.carried.dot(push.direction),
                body.mass(),
                full_speed_mass,
            );
            body.apply_impulse(direction * impulse, true);
        }
    }
}

/// Where `collider` will be once rapier has caught up with its `body`.
fn pose_on(body: &RigidBody, collider: &Collider) -> Pose {
    collider.position_wrt_parent().map_or(*collider.position(), |offset| body.position() * offset)
}
