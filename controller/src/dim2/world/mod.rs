//! The game's rapier world, borrowed for one move. No other public type names rapier's.

mod bodies;
#[path = "../../cargo.rs"]
mod cargo;
mod motion;
#[path = "../../placing.rs"]
mod placing;
mod questions;

pub(super) use motion::unreported_rise;
pub(super) use questions::Path;

use super::Up;
use super::terrain::{Bounds, Mobility, Source};
use crate::ColliderId;
use glam::Vec4;
use rapier2d as rapier;
use rapier2d::parry::partitioning::TraversalAction;
use rapier2d::prelude::{Collider, ColliderHandle, QueryPipeline, Vector};
use serde::{Deserialize, Serialize};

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
    /// Another character: it blocks, and does not push. A lift takes its rider up and down with it, but not along.
    /// The rider is a ceiling to its own jump.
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
    /// The frame in which it answers.
    pub(super) up: Up,
}

impl<'a> World<'a> {
    /// The world that `queries` sees.
    pub fn new(queries: QueryPipeline<'a>) -> Self {
        Self { queries, own: None, roles: None, up: Up::Y }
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

    /// The same world, seen by a character that stands this way `up`.
    pub(super) fn turned(&self, up: Up) -> Self {
        Self { up, ..*self }
    }

    /// Adds to `indices` the colliders whose stored boxes touch `region`.
    #[inline]
    pub(super) fn find_in(&self, region: Bounds, indices: &mut Vec<u32>) {
        let region = match self.up {
            Up::Y => region,
            up => Bounds::around(up.to_world(region.centre()), up.axes().abs() * region.half()),
        };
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
    #[inline(always)]
    pub(super) fn collider_at(&self, index: u32) -> Option<(&'a Collider, Source)> {
        let (collider, handle) = self.queries.colliders.get_unknown_gen(index)?;
        let role = self.role_of(handle, collider);
        if role == Role::Ignored {
            return None;
        }
        Some((collider, Source { collider: handle.into(), role, mobility: self.mobility_of(collider) }))
    }

    #[inline(always)]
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

    #[inline]
    pub(super) fn mobility_of(&self, collider: &Collider) -> Mobility {
        match collider.parent().and_then(|parent| self.queries.bodies.get(parent)) {
            Some(body) if body.is_dynamic() => Mobility::Dynamic,
            Some(body) if body.is_kinematic() && (body.linvel() != Vector::ZERO || body.angvel() != 0.0) => {
                Mobility::Moving
            }
            _ => Mobility::Still,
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
