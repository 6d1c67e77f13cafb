//! The game's rapier world, borrowed for a tick.

mod bodies;
#[path = "../../cargo.rs"]
#[allow(clippy::duplicate_mod, reason = "it is compiled for each dimension")]
mod cargo;
mod displace;
#[path = "../../placing.rs"]
#[allow(clippy::duplicate_mod, reason = "it is compiled for each dimension")]
mod placing;
mod questions;

pub(super) use questions::Path;

use super::Up;
use super::body::Body;
use super::geometry::{Extent, Frame, Heft, Nearby, Source, visit_leaves};
use super::neighbours::Displacement;
use crate::ColliderId;
use glam::{DQuat, DVec3};
use rapier3d as rapier;
use rapier3d::prelude::{Collider, ColliderHandle, QueryPipeline};

/// A dynamic body with under this share of the heaviest mass that can be pushed is a pebble: 5 kg by default.
const PEBBLE: f32 = 0.02;

/// What a collider is to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It blocks, and its walls can be climbed, unless it is a dynamic body that can be pushed.
    Climbable,
    /// It blocks, and cannot be climbed.
    Solid,
    /// It does not exist.
    Ignored,
    /// Another character: it blocks, does not push, and cannot be climbed. A lift takes its rider up and down with it, but
    /// not along. The rider is a ceiling to its own jump.
    Character,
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
    /// The frame in which it gathers.
    pub(super) up: Up,
}

impl<'a> World<'a> {
    /// Borrows the game's query pipeline. Its filter still applies.
    pub fn new(queries: QueryPipeline<'a>) -> Self {
        Self { queries, own: None, roles: None, up: Up::Y }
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

    /// The same world, seen by a character that stands this way `up`.
    pub(super) fn turned(&self, up: Up) -> Self {
        Self { up, ..*self }
    }

    /// Fills `nearby` with the convex pieces in `extent`, in an order that does not depend on rapier's tree.
    /// A body that has been `displaced` is where it is going to be put. `found` is working memory.
    pub(super) fn gather(
        &self,
        extent: Extent,
        body: &Body,
        dt: f32,
        displaced: &[Displacement],
        found: &mut Vec<ColliderId>,
        nearby: &mut Nearby,
    ) {
        let QueryPipeline { bvh, colliders, bodies, filter, .. } = self.queries;
        let region = if self.up == Up::Y { extent.region } else { self.up.frame().bounds(extent.region) };
        found.clear();
        visit_leaves(bvh, &region.to_parry(), |leaf| {
            if let Some((collider, handle)) = colliders.get_unknown_gen(leaf)
                && filter.test(bodies, handle, collider)
            {
                found.push(handle.into());
            }
        });
        found.sort_unstable();
        nearby.begin(extent);
        for handle in found.iter().map(|&id| ColliderHandle::from(id)) {
            let collider = &colliders[handle];
            let role = self.role(handle, collider);
            if role != Role::Ignored {
                let heft = self.heft(role, collider, body);
                let source = Source {
                    collider: handle.into(),
                    climbable: role == Role::Climbable && heft == Heft::Terrain,
                    heft,
                    shift: self
                        .shift(collider, extent.center, dt)
                        .filter(|_| heft != Heft::Character)
                        .unwrap_or_default(),
                };
                let mut frame = self.up.place(collider.position().into());
                if let Some(moved) = displaced.iter().find(|it| it.collider == source.collider) {
                    frame.origin += moved.by;
                }
                nearby.add(collider.shared_shape(), frame, source);
            }
        }
        nearby.finish();
    }

    /// What a `collider` that has `role` is to a character with this `body`.
    pub(super) fn heft(&self, role: Role, collider: &Collider, body: &Body) -> Heft {
        let parent = collider.parent().and_then(|parent| self.queries.bodies.get(parent));
        match parent.filter(|parent| parent.is_dynamic()).map(|parent| parent.mass()) {
            _ if role == Role::Character => Heft::Character,
            Some(mass) if mass < PEBBLE * body.max_push_mass => Heft::Pebble,
            Some(mass) if mass <= body.max_push_mass => Heft::Crate,
            _ => Heft::Terrain,
        }
    }

    /// Whether a collider takes along what stands on it.
    pub(super) fn carries(&self, collider: ColliderId) -> bool {
        let handle = collider.into();
        self.queries.colliders.get(handle).is_some_and(|it| self.role(handle, it) != Role::Character)
    }

    /// Where a collider is in the world, unless it is gone.
    pub(super) fn frame_of(&self, collider: ColliderId) -> Option<Frame> {
        self.queries.colliders.get(collider.into()).map(|collider| Frame::from(collider.position()))
    }

    /// How a collider moved in the world in the latest step of `dt`, if it did.
    pub(super) fn step_of(&self, collider: ColliderId, dt: f32) -> Option<Frame> {
        let body = self.queries.bodies.get(self.queries.colliders.get(collider.into())?.parent()?)?;
        let [shift, turn] = [body.linvel(), body.angvel()].map(|velocity| (velocity * dt).as_dvec3());
        let ((sin, cos), pivot) = (libm::sincos(turn.length() / 2.0), body.center_of_mass().as_dvec3());
        let rotation = DQuat::from_vec4((turn.normalize_or_zero() * sin).extend(cos));
        (shift != DVec3::ZERO || turn != DVec3::ZERO)
            .then(|| Frame { rotation, origin: pivot - rotation * (pivot - shift) })
    }

    pub(super) fn role(&self, handle: ColliderHandle, collider: &Collider) -> Role {
        match self.roles {
            _ if self.own == Some(handle) || !collider.is_enabled() => Role::Ignored,
            Some(roles) => roles(handle, collider),
            None if collider.is_sensor() => Role::Ignored,
            None => Role::Climbable,
        }
    }

    /// How far a collider moved around `point` in this tick; `None` if it cannot move.
    fn shift(&self, collider: &Collider, point: DVec3, dt: f32) -> Option<DVec3> {
        let body = self.queries.bodies.get(collider.parent()?).filter(|body| !body.is_fixed())?;
        let velocity = body.velocity_at_point(self.up.to_world(point).as_vec3());
        Some(self.up.vector_to_local(velocity * dt).as_dvec3())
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
