//! The game's rapier world, borrowed for a tick.

use super::geometry::{Bounds, Frame, Nearby, Source};
use crate::ColliderId;
use glam::DVec3;
use rapier3d::prelude::{Collider, ColliderHandle, QueryPipeline};

/// What a collider is to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It blocks, and its walls can be climbed.
    Climbable,
    /// It blocks, and cannot be climbed.
    Solid,
    /// It does not exist.
    Ignored,
}

type Roles<'a> = &'a dyn Fn(ColliderHandle, &Collider) -> Role;

/// The terrain as one character sees it. By default sensors are ignored and the rest is climbable.
///
/// Step rapier first and tick characters after: queries see a moved body only after a step.
#[derive(Clone, Copy)]
pub struct World<'a> {
    pub(super) queries: QueryPipeline<'a>,
    own: Option<ColliderHandle>,
    roles: Option<Roles<'a>>,
}

impl<'a> World<'a> {
    /// Borrows the game's query pipeline. Its filter still applies.
    pub fn new(queries: QueryPipeline<'a>) -> Self {
        Self { queries, own: None, roles: None }
    }

    /// Leaves out the character's own collider.
    #[must_use]
    pub fn without(self, own_collider: ColliderHandle) -> Self {
        Self { own: Some(own_collider), ..self }
    }

    /// Lets `roles` say what each collider is, sensors included: the climbable mask.
    #[must_use]
    pub fn with_roles(self, roles: Roles<'a>) -> Self {
        Self { roles: Some(roles), ..self }
    }

    /// Fills `nearby` with the convex pieces that reach into `region`.
    pub(super) fn gather(&self, region: Bounds, dt: f32, nearby: &mut Nearby) {
        nearby.begin(region);
        for (handle, collider) in self.queries.intersect_aabb_conservative(region.to_parry()) {
            let role = self.role(handle, collider);
            if role != Role::Ignored {
                let source = Source {
                    collider: handle.into(),
                    climbable: role == Role::Climbable,
                    shift: self.shift(collider, region.center(), dt),
                };
                nearby.add(collider.shared_shape(), Frame::from(collider.position()), source);
            }
        }
        nearby.finish();
    }

    /// Where a collider is, unless it is gone.
    pub(super) fn frame_of(&self, collider: ColliderId) -> Option<Frame> {
        self.queries.colliders.get(collider.into()).map(|collider| Frame::from(collider.position()))
    }

    pub(super) fn role(&self, handle: ColliderHandle, collider: &Collider) -> Role {
        match self.roles {
            _ if self.own == Some(handle) => Role::Ignored,
            Some(roles) => roles(handle, collider),
            None if collider.is_sensor() => Role::Ignored,
            None => Role::Climbable,
        }
    }

    /// How far a collider moved around `point` in this tick; `None` if it cannot move.
    fn shift(&self, collider: &Collider, point: DVec3, dt: f32) -> Option<DVec3> {
        let body = self.queries.bodies.get(collider.parent()?).filter(|body| !body.is_fixed())?;
        Some((body.velocity_at_point(point.as_vec3()) * dt).as_dvec3())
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
