//! What a tick does to the game's bodies.

use super::World;
use super::placing::{displace, place, shove};
use crate::dim3::neighbours::Displacement;
use crate::dim3::{Character, Scratch, Settings};
use rapier3d::prelude::{
    BroadPhaseBvh, Capsule, Collider, ColliderHandle, ColliderSet, RigidBody, RigidBodySet, Rotation,
    SharedShape,
};

/// A turn that leaves a character's shape as it is.
pub(super) const HALF_TURN: Rotation = Rotation::from_xyzw(1.0, 0.0, 0.0, 0.0);

impl World<'_> {
    /// Puts a character's own `collider`, and the kinematic body that it is on, where they belong. Call it after each tick.
    ///
    /// The collider becomes the character's capsule, crouched or not, and fires rapier's sensors. The next character's
    /// tick sees it there at once. The body gets none of the character's own velocity, so it drags no crate that it
    /// touches. Next to a crate it gets the velocity at which the character is carried, or at which a solid rams that crate,
    /// so that it does not hold the crate back.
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
        place(character, settings, collider, bodies, colliders, broad_phase);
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
        for &Displacement { collider, by } in &scratch.displacements {
            displace(collider, scratch.path.up.vector_to_world(by.as_vec3()), bodies, colliders);
        }
        for push in &scratch.pushes {
            let (up, direction) =
                (scratch.path.up.direction(), scratch.path.up.vector_to_world(push.direction));
            let impulse = |body: &RigidBody| {
                let present = body.linvel().dot(direction) - push.carried.dot(push.direction);
                direction * push.pace.impulse(present, body.mass(), full_speed_mass)
            };
            shove(push.collider, push.ground, up, impulse, bodies, colliders);
        }
    }
}

/// Gives a character's `own` collider its size.
pub(super) fn fit_shape(own: &mut Collider, character: &Character, settings: &Settings) {
    let radius = settings.body.radius;
    let capsule = Capsule::new_y((character.height(settings) / 2.0 - radius).max(0.0), radius);
    if own.shape().as_capsule().is_none_or(|it| (it.segment, it.radius) != (capsule.segment, radius)) {
        own.set_shape(SharedShape::new(capsule));
    }
}
