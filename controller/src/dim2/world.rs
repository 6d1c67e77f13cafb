//! The game's rapier world, borrowed for one move. No other public type names rapier's.

use super::Scratch;
use super::outcome::GroundContact;
use super::terrain::{Bounds, Mobility, Motion, Source};
use crate::ColliderId;
use crate::push::impulse;
use crate::tolerance::SAME_WAY;
use glam::{DVec2, Vec4};
use rapier2d::parry::partitioning::TraversalAction;
use rapier2d::prelude::{Collider, ColliderHandle, ColliderSet, QueryPipeline, RigidBodySet, Vector};
use serde::{Deserialize, Serialize};

/// rapier caps the velocity of a body at 400 units a second, though a kinematic one still goes where it was sent.
const CAPPED_SPEED: f64 = 399.0;

/// What a collider is to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Role {
    /// Blocks from every side.
    Solid,
    /// Blocks only what comes from above.
    OneWay,
    /// Can be climbed, and blocks nothing.
    Ladder,
    /// Another character: it blocks, and neither pushes nor carries.
    Character,
    /// Does not exist.
    Ignored,
}

/// The game's function that says what each collider is.
type Roles<'a> = &'a dyn Fn(ColliderHandle, &Collider) -> Role;

/// What a character can collide with.
///
/// Step the physics first and move characters after, so that they see moving solids where they
/// now are. The pipeline's own filter is honoured. By default sensors are ignored and every other
/// collider is solid.
#[derive(Clone, Copy)]
pub struct World<'a> {
    pub(super) queries: QueryPipeline<'a>,
    own: Option<ColliderHandle>,
    roles: Option<Roles<'a>>,
}

impl<'a> World<'a> {
    /// The world that `queries` sees.
    pub fn new(queries: QueryPipeline<'a>) -> Self {
        Self { queries, own: None, roles: None }
    }

    /// Leaves out the character's own collider.
    #[must_use]
    pub fn without(self, own: ColliderHandle) -> Self {
        Self { own: Some(own), ..self }
    }

    /// Lets `roles` say what each collider is, sensors included.
    #[must_use]
    pub fn with_roles(self, roles: Roles<'a>) -> Self {
        Self { roles: Some(roles), ..self }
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
                body.set_translation(body.translation() + Vector::Y * height.max(0.0), true);
            }
        }
        let Some(push) = scratch.push else { return };
        let Some(body) = parent(push.collider).and_then(|parent| bodies.get_mut(parent)) else { return };
        let impulse = impulse(push.speed, body.linvel().x, body.mass(), full_speed_mass);
        body.apply_impulse(Vector::X * impulse, true);
    }

    /// Adds to `indices` the colliders whose stored boxes touch `region`.
    #[inline]
    pub(super) fn find_in(&self, region: Bounds, indices: &mut Vec<u32>) {
        // With the maxima negated, one four-lane comparison tests a node.
        let corners = |low: Vector, high: Vector| Vec4::new(low.x, low.y, -high.x, -high.y);
        let limits = corners(region.max.as_vec2(), region.min.as_vec2());
        self.queries.bvh.traverse(|node| {
            if !corners(node.mins(), node.maxs()).cmple(limits).all() {
                return TraversalAction::Prune;
            }
            if let Some(index) = node.leaf_data() {
                indices.push(index);
            }
            TraversalAction::Continue
        });
    }

    /// The collider at `index` and what it is, unless the character ignores it.
    pub(super) fn collider_at(&self, index: u32) -> Option<(&'a Collider, Source)> {
        let (collider, handle) = self.queries.colliders.get_unknown_gen(index)?;
        let role = self.role_of(handle, collider);
        (role != Role::Ignored).then(|| {
            (collider, Source { collider: handle.into(), role, mobility: self.mobility_of(collider) })
        })
    }

    #[inline]
    pub(super) fn role_of(&self, handle: ColliderHandle, collider: &Collider) -> Role {
        let is_seen = self.own != Some(handle)
            && collider.is_enabled()
            && self.queries.filter.test(self.queries.bodies, handle, collider);
        match self.roles {
            Some(roles) if is_seen => roles(handle, collider),
            None if is_seen && !collider.is_sensor() => Role::Solid,
            _ => Role::Ignored,
        }
    }

    pub(super) fn mobility_of(&self, collider: &Collider) -> Mobility {
        match collider.parent().and_then(|parent| self.queries.bodies.get(parent)) {
            Some(body) if body.is_dynamic() => Mobility::Dynamic,
            Some(body) if body.is_kinematic() && (body.linvel() != Vector::ZERO || body.angvel() != 0.0) => {
                Mobility::Moving
            }
            _ => Mobility::Still,
        }
    }

    /// Where the body of `collider` is.
    pub(super) fn origin_of(&self, collider: ColliderId) -> Option<Vector> {
        Some(
            self.queries.bodies.get(self.queries.colliders.get(collider.into())?.parent()?)?.center_of_mass(),
        )
    }

    /// How `ground` has moved since the character stood on it. That is its velocity, so that a conveyor that is put back
    /// on each tick carries, and a teleport does not. Only a body that rapier's cap slows is measured instead.
    pub(super) fn motion_under(&self, ground: &GroundContact, dt: f64) -> Motion {
        let motion = self.motion_of(ground.collider, dt);
        let gone = ground.origin.map(|origin| motion.pivot - origin.as_dvec2());
        let is_capped = |gone: &DVec2| {
            let (reported, length) = (motion.shift.length(), gone.length());
            reported >= CAPPED_SPEED * dt
                && length > reported
                && gone.dot(motion.shift) > SAME_WAY * length * reported
        };
        Motion { shift: gone.filter(is_capped).unwrap_or(motion.shift), ..motion }
    }

    /// How `collider` moved in the physics step of `dt` that has just been taken.
    pub(super) fn motion_of(&self, collider: ColliderId, dt: f64) -> Motion {
        let parent = self.queries.colliders.get(collider.into()).and_then(Collider::parent);
        match parent.and_then(|parent| self.queries.bodies.get(parent)) {
            Some(body) if !body.is_fixed() => Motion {
                shift: body.linvel().as_dvec2() * dt,
                turn: f64::from(body.angvel()) * dt,
                pivot: body.center_of_mass().as_dvec2(),
            },
            _ => Motion::default(),
        }
    }
}

impl From<ColliderHandle> for ColliderId {
    fn from(handle: ColliderHandle) -> Self {
        Self::from_raw_parts(handle.into_raw_parts())
    }
}

impl From<ColliderId> for ColliderHandle {
    fn from(id: ColliderId) -> Self {
        Self::from_raw_parts(id.index(), id.generation())
    }
}
