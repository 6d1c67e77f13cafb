//! The driver's calls into rapier.

use super::{Collision, Driver};
use crate::dim2::outcome::GroundContact;
use crate::dim2::terrain::Mobility;
use crate::dim2::{Contacts, Decision, Hit, Purpose, Query, Role};
use glam::Vec2;
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::parry::query::{self, ShapeCastHit, ShapeCastOptions};
use rapier2d::prelude::{Collider, ColliderHandle, Cuboid, Pose, QueryFilter, QueryPipeline};

impl Driver<'_> {
    /// The world's pose of the box at `centre`. rapier is asked in the world's axes, and the driver thinks in its own.
    fn pose(&self, centre: Vec2) -> Pose {
        let up = self.step.world.up;
        Pose::from_parts(up.vector_to_world(centre), up.rotation())
    }

    fn local(&self, world: Vec2) -> Vec2 {
        self.step.world.up.to_local(world.as_dvec2()).as_vec2()
    }

    fn local_hit(&self, hit: ShapeCastHit) -> ShapeCastHit {
        ShapeCastHit { witness1: self.local(hit.witness1), normal1: self.local(hit.normal1), ..hit }
    }

    /// Runs `query` on the colliders that block the character now.
    fn with_queries<T>(&self, query: impl FnOnce(&QueryPipeline<'_>) -> T) -> T {
        let world = self.step.world;
        let blocks = |handle, collider: &Collider| match world.role_of(handle, collider) {
            _ if self.left_out == Some(handle) => false,
            Role::Solid | Role::Character => true,
            Role::OneWay => self.is_above(handle, collider),
            _ => false,
        };
        // With no bodies in sight, rapier does no carrying of its own; `ride` does it without slip.
        let (bodies, filter) = (&self.no_bodies, QueryFilter::default().predicate(&blocks));
        query(&QueryPipeline { bodies, filter, ..world.queries })
    }

    /// Whether the feet are above all of a one-way `platform`, or above the walkable face of it that is nearest.
    fn is_above(&self, handle: ColliderHandle, platform: &Collider) -> bool {
        let motion =
            self.step.world.motion_of(handle.into(), self.step.dt).of_point(self.at.as_dvec2()).as_vec2();
        let top = platform.shape().compute_aabb(&self.pose(Vec2::ZERO).inv_mul(platform.position())).maxs.y;
        if top <= self.feet_y() + self.tolerance + motion.y.max(0.0) {
            return top <= self.open_above;
        }
        let (pose, range) = (self.pose(self.at), self.step.wanted.length() as f32 + self.tolerance);
        let nearest = query::contact(platform.position(), platform.shape(), &pose, &self.shape, range);
        nearest.ok().flatten().is_some_and(|contact| {
            let (normal, point) = (self.local(contact.normal1), self.local(contact.point1));
            let leeway = self.tolerance / 2.0 + motion.dot(normal).max(0.0);
            self.is_ground(normal) && contact.dist >= -leeway && point.y <= self.open_above
        })
    }

    /// Whether the box is inside a solid, with a moving solid at hand or a crush going on.
    pub(super) fn is_squeezed(&self) -> bool {
        let (world, pose) = (self.step.world, self.pose(self.at));
        let core = Cuboid::new(self.shape.half_extents - self.step.settings.rapier.offset / 2.0);
        self.with_queries(|queries| {
            let near =
                || queries.intersect_aabb_conservative(self.shape.aabb(&pose).loosened(self.tolerance));
            let is_inside = |(handle, solid): (ColliderHandle, &Collider)| {
                world.role_of(handle, solid) == Role::Solid
                    && world.mobility_of(solid) != Mobility::Dynamic
                    && query::contact(solid.position(), solid.shape(), &pose, &core, 0.0)
                        .is_ok_and(|contact| contact.is_some_and(|contact| contact.dist < 0.0))
            };
            let is_pressed = near().any(|(_, solid)| world.mobility_of(solid) == Mobility::Moving);
            (is_pressed || self.step.last.contacts.crushed) && near().any(is_inside)
        })
    }

    pub(super) fn role_of(&self, handle: ColliderHandle) -> Role {
        let world = self.step.world;
        world.queries.colliders.get(handle).map_or(Role::Ignored, |collider| world.role_of(handle, collider))
    }

    /// One `move_shape`, cut at the first hit whose normal `stops` it.
    pub(super) fn slide(
        &mut self,
        purpose: Purpose,
        wanted: Vec2,
        stops: impl Fn(Vec2) -> bool,
    ) -> Option<Collision> {
        let (from, mut first, mut cut) = (self.at, None, None);
        let moved = self.with_queries(|queries| {
            self.controller.move_shape(
                self.step.dt as f32,
                queries,
                &self.shape,
                &self.pose(from),
                self.step.world.up.vector_to_world(wanted),
                |mut collision| {
                    collision.hit = self.local_hit(collision.hit);
                    first.get_or_insert(collision);
                    if stops(collision.hit.normal1) {
                        cut.get_or_insert(collision);
                    }
                },
            )
        });
        self.at += self.local(cut.map_or(moved.translation, |collision| collision.translation_applied));
        self.record(purpose, from, self.at, cut.or(first).map(|collision| (collision.handle, collision.hit)));
        cut.map(|collision| Collision { collider: collision.handle, normal: collision.hit.normal1 })
    }

    /// Casts the box a little way along `direction`, without moving it.
    pub(super) fn cast(
        &mut self,
        purpose: Purpose,
        from: Vec2,
        direction: Vec2,
    ) -> Option<(ColliderHandle, ShapeCastHit)> {
        let length = self.step.settings.rapier.offset + self.tolerance;
        let options = ShapeCastOptions {
            max_time_of_impact: length,
            stop_at_penetration: false,
            ..ShapeCastOptions::default()
        };
        let way = self.step.world.up.vector_to_world(direction);
        let found =
            self.with_queries(|queries| queries.cast_shape(&self.pose(from), way, &self.shape, options));
        let found = found.map(|(handle, hit)| (handle, self.local_hit(hit)));
        let end = from + direction * found.map_or(length, |(_, hit)| hit.time_of_impact);
        self.record(purpose, from, end, found);
        found
    }

    /// Reports what is underfoot. If that is ground, returns the gap to it.
    pub(super) fn find_ground(&mut self) -> Option<f32> {
        let (mut found, last) = (self.cast(Purpose::FindGround, self.at, Vec2::NEG_Y), self.step.last);
        // Corner on corner, as at a seam in a slope, the normal is arbitrary, so a steep one is checked from beside it.
        if let Some((_, steep)) = found.filter(|(_, hit)| !self.is_ground(hit.normal1)) {
            let beside =
                self.at + Vec2::X * (self.step.settings.rapier.offset / 2.0).copysign(steep.normal1.x);
            let second = self.cast(Purpose::FindGround, beside, Vec2::NEG_Y);
            found = second.filter(|(_, hit)| self.is_ground(hit.normal1)).or(found);
        }
        self.outcome.is_wedged |= last.is_wedged && self.at == self.step.centre.as_vec2();
        let is_grounded = self.outcome.is_wedged || found.is_some_and(|(_, hit)| self.is_ground(hit.normal1));
        self.outcome.ground = found.filter(|_| is_grounded).map(|(handle, hit)| GroundContact {
            origin: self.step.world.origin_of(handle.into()),
            collider: handle.into(),
            offset: hit.witness1 - self.at,
            is_one_way: self.role_of(handle) == Role::OneWay,
            is_character: self.role_of(handle) == Role::Character,
        });
        let contacts = &mut self.outcome.contacts;
        (contacts.below, contacts.sliding) = (is_grounded, found.is_some() && !is_grounded);
        contacts.ground_normal = found.map_or(Contacts::default().ground_normal, |(_, hit)| hit.normal1);
        is_grounded.then(|| found.map_or(0.0, |(_, hit)| hit.time_of_impact * hit.normal1.y))
    }

    fn record(
        &mut self,
        purpose: Purpose,
        from: Vec2,
        to: Vec2,
        found: Option<(ColliderHandle, ShapeCastHit)>,
    ) {
        let (half_size, ground_normal_y) = (Some(self.shape.half_extents), f64::from(self.ground_normal_y));
        self.scratch.log.add(|| {
            let hit = found.map(|(handle, hit)| Hit {
                point: hit.witness1,
                normal: hit.normal1,
                collider: handle.into(),
            });
            let unmet = if purpose == Purpose::LeaveOverlap && from != to {
                Decision::PushedOut
            } else {
                Decision::Clear
            };
            Query {
                purpose,
                from,
                to,
                half_size,
                hit,
                decision: hit.map_or(unmet, |hit| Decision::on(hit.normal, ground_normal_y)),
            }
        });
    }
}
