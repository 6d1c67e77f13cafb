//! The driver's calls into rapier.

use super::{Driver, Stop};
use crate::dim2::outcome::Footing;
use crate::dim2::{Decision, Hit, Purpose, Query, Role};
use glam::Vec2;
use rapier2d::control::KinematicCharacterController;
use rapier2d::parry::query::{ShapeCastHit, ShapeCastOptions};
use rapier2d::prelude::{Collider, ColliderHandle, Pose, QueryFilter, QueryPipeline};

impl Driver<'_> {
    /// Runs `query` on the colliders that block the character now. A one-way platform does if the feet are above all of it.
    fn with_queries<T>(&self, query: impl FnOnce(&QueryPipeline<'_>) -> T) -> T {
        let world = self.step.world;
        let blocks = |handle, collider: &Collider| match world.role_of(handle, collider) {
            _ if self.left_out == Some(handle) => false,
            Role::Solid | Role::Character => true,
            Role::OneWay => {
                let (top, rise) =
                    (collider.compute_aabb().maxs.y, world.motion_of(handle.into(), self.step.dt).shift.y);
                top <= self.open_above.min(self.feet_y() + self.reach + rise.max(0.0) as f32)
            }
            _ => false,
        };
        // With no bodies in sight, rapier does no carrying of its own; `ride` does it without slip.
        let (bodies, filter) = (&self.no_bodies, QueryFilter::default().predicate(&blocks));
        query(&QueryPipeline { bodies, filter, ..world.queries })
    }

    /// One `move_shape`, cut at the first hit whose normal `stops` it.
    pub(super) fn slide(
        &mut self,
        purpose: Purpose,
        wanted: Vec2,
        controller: KinematicCharacterController,
        stops: impl Fn(Vec2) -> bool,
    ) -> Option<Stop> {
        let (from, mut first, mut cut) = (self.at, None, None);
        let moved = self.with_queries(|queries| {
            controller.move_shape(
                self.step.dt as f32,
                queries,
                &self.shape,
                &Pose::from_translation(from),
                wanted,
                |collision| {
                    first.get_or_insert(collision);
                    if stops(collision.hit.normal1) {
                        cut.get_or_insert(collision);
                    }
                },
            )
        });
        self.at += cut.map_or(moved.translation, |collision| collision.translation_applied);
        self.record(purpose, from, self.at, cut.or(first).map(|collision| (collision.handle, collision.hit)));
        cut.map(|collision| Stop { collider: collision.handle, normal: collision.hit.normal1 })
    }

    pub(super) fn find_ground(&mut self) -> bool {
        let length = self.step.settings.rapier.offset + self.reach;
        let options = ShapeCastOptions {
            max_time_of_impact: length,
            stop_at_penetration: false,
            ..ShapeCastOptions::default()
        };
        let found = self.with_queries(|queries| {
            queries.cast_shape(&Pose::from_translation(self.at), Vec2::NEG_Y, &self.shape, options)
        });
        self.record(
            Purpose::FindGround,
            self.at,
            self.at - Vec2::Y * found.map_or(length, |(_, hit)| hit.time_of_impact),
            found,
        );
        let Some((handle, hit)) = found else { return false };
        let (contacts, last) = (&mut self.outcome.contacts, self.step.last.contacts);
        let stays_wedged = last.below
            && last.ground_normal.y < self.ground_normal_y
            && self.at == self.step.centre.as_vec2();
        contacts.below |= hit.normal1.y >= self.ground_normal_y || stays_wedged;
        (contacts.sliding, contacts.ground_normal) = (!contacts.below, hit.normal1);
        if let Some(collider) = self.step.world.queries.colliders.get(handle).filter(|_| contacts.below) {
            let role = self.step.world.role_of(handle, collider);
            let (is_one_way, carries) = (role == Role::OneWay, role != Role::Character);
            self.outcome.footing = Some(Footing {
                collider: handle.into(),
                offset: hit.witness1 - self.at,
                is_one_way,
                carries,
            });
        }
        contacts.below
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
