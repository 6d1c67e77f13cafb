//! What a move does to the game's bodies.

use super::World;
use super::placing::{displace, place, shove};
use crate::dim2::terrain::Displacement;
use crate::dim2::{Character, Scratch, Settings};
use rapier2d::prelude::{
    BroadPhaseBvh, Collider, ColliderHandle, ColliderSet, RigidBody, RigidBodySet, Rotation, SharedShape,
};

/// A turn that leaves a character's shape as it is.
pub(super) const HALF_TURN: Rotation = Rotation::from_cos_sin_unchecked(-1.0, 0.0);

impl World<'_> {
    /// Puts a character's own `collider`, and the kinematic body that it is on, where they belong. Call it after each tick.
    ///
    /// The collider takes the character's size, crouched or not, and fires rapier's sensors. The next character's tick
    /// sees it there at once. The body gets none of the character's own velocity, so it drags no crate that it
    /// touches. Next to a crate it gets the velocity at which the character is carried, or at which a solid rams that crate,
    /// so that it does not hold the crate back.
    /// A velocity-based body keeps that until the next call. The body stands upright, however the collider was turned on it.
    /// The collider is upside down after every other tick of a walk.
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
        place(character, settings, collider, bodies, colliders, broad_phase);
    }

    /// Shoves the dynamic body, if any, that the latest move with `scratch` walked into. Lifts those on its head, and puts
    /// those that were thrown into it back where they met it.
    ///
    /// A body heavier than `full_speed_mass` is pushed more slowly, in proportion.
    pub fn push_bodies(
        scratch: &Scratch,
        bodies: &mut RigidBodySet,
        colliders: &ColliderSet,
        full_speed_mass: f32,
    ) {
        for &Displacement { collider, by } in &scratch.displacements {
            displace(collider, scratch.path.up.to_world(by).as_vec2(), bodies, colliders);
        }
        let Some(push) = scratch.push else { return };
        let (up, right) = (scratch.path.up.direction(), scratch.path.up.right());
        let impulse = |body: &RigidBody| {
            right * push.pace.impulse(body.linvel().dot(right) - push.carried, body.mass(), full_speed_mass)
        };
        shove(push.collider, push.ground, up, impulse, bodies, colliders);
    }
}

/// Gives a character's `own` collider its size.
pub(super) fn fit_shape(own: &mut Collider, character: &Character, settings: &Settings) {
    let half = character.size(settings) / 2.0;
    if own.shape().as_cuboid().is_none_or(|cuboid| cuboid.half_extents != half) {
        own.set_shape(SharedShape::cuboid(half.x, half.y));
    }
}
