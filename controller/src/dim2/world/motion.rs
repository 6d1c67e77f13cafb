//! How colliders have moved.

use super::World;
use crate::ColliderId;
use crate::dim2::outcome::GroundContact;
use crate::dim2::terrain::Motion;
use crate::push::SENT_AWAY;
use crate::tolerance::{F32_ROUNDING, SAME_WAY};
use glam::DVec2;
use rapier2d::parry::query::intersection_test;
use rapier2d::prelude::{Cuboid, Pose, RigidBody, Vector};
use std::ops::RangeInclusive;

/// rapier caps the velocity of a body at 400 units a second, though a kinematic one still goes where it was sent.
const CAPPED_SPEEDS: RangeInclusive<f64> = 399.0..=401.0;
/// A body at the cap, whose move cannot be measured, may go this many times as fast.
const MOST_OVER_CAP: f64 = 2.5;
/// Ground is within its own move of the feet, and this share of the box's half size more.
const UNDERFOOT: f64 = 0.25;

/// How much further up or down than its reported `shift` a step of `dt` may have taken a body.
#[inline]
pub(in crate::dim2) fn unreported_rise(shift: DVec2, dt: f64) -> f64 {
    let is_capped = shift.y != 0.0 && CAPPED_SPEEDS.contains(&(shift.length() / dt));
    if is_capped { (MOST_OVER_CAP - 1.0) * shift.y.abs() } else { 0.0 }
}

impl World<'_> {
    /// The body of `collider`, if that can move.
    fn body_of(&self, collider: ColliderId) -> Option<&RigidBody> {
        let parent = self.queries.colliders.get(collider.into())?.parent()?;
        self.queries.bodies.get(parent).filter(|body| !body.is_fixed())
    }

    /// Whether two colliders are parts of one body, or neither can move.
    pub(in crate::dim2) fn move_as_one(&self, first: ColliderId, second: ColliderId) -> bool {
        self.body_of(first).map(std::ptr::from_ref) == self.body_of(second).map(std::ptr::from_ref)
    }

    /// Where the body of `collider` is in the world, if that can move.
    pub(in crate::dim2) fn origin_of(&self, collider: ColliderId) -> Option<Vector> {
        self.body_of(collider).map(RigidBody::center_of_mass)
    }

    /// How `ground` has moved since a box of `half` size at `centre` stood on it. That is its velocity, so that a
    /// conveyor that is put back on each tick carries, and a teleport does not. A body that rapier's cap slows
    /// is measured instead, and so is a dynamic one, which its contacts and rounding keep from going at its velocity.
    /// So is one that turns: rapier works out its velocity from rounded poses, which errs to one side far from the origin.
    ///
    /// `None` if the collider is not underfoot, as when the level has been built again and its handle is another's.
    #[inline]
    pub(in crate::dim2) fn motion_under(
        &self,
        ground: &GroundContact,
        centre: DVec2,
        half: DVec2,
        dt: f64,
    ) -> Option<Motion> {
        let motion = self.motion_of(ground.collider, dt);
        if ground.origin.is_none() && motion.shift == DVec2::ZERO && motion.turn == 0.0 {
            return Some(motion);
        }
        let gone = ground.origin.map(|origin| motion.pivot - self.up.to_local(origin.as_dvec2()));
        let is_capped = |gone: &DVec2| {
            let (reported, length) = (motion.shift.length(), gone.length());
            reported >= CAPPED_SPEEDS.start() * dt
                && (reported..SENT_AWAY * reported).contains(&length)
                && gone.dot(motion.shift) > SAME_WAY * length * reported
        };
        let is_loose = |gone: &DVec2| {
            gone.distance(motion.shift) < half.min_element()
                && self.body_of(ground.collider).is_some_and(RigidBody::is_dynamic)
        };
        let is_rounded = |gone: &DVec2| {
            motion.turn != 0.0
                && gone.distance(motion.shift) < f64::from(F32_ROUNDING) * motion.pivot.length()
        };
        let measured = gone.filter(|gone| is_capped(gone) || is_loose(gone) || is_rounded(gone));
        let motion = Motion { shift: measured.unwrap_or(motion.shift), ..motion };
        let is_where_expected = gone.is_some_and(|gone| gone.distance(motion.shift) < half.min_element());
        let is_near = || {
            let collider = self.queries.colliders.get(ground.collider.into())?;
            let feet = Pose::from_parts(
                self.up.to_world(centre.with_y(centre.y - half.y)).as_vec2(),
                self.up.rotation(),
            );
            let reach = UNDERFOOT * half.min_element()
                + motion.of_point(ground.carrying_point(centre, half)).length();
            let sole = Cuboid::new(DVec2::new(half.x + reach, reach).as_vec2());
            let test = intersection_test(&feet, &sole, collider.position(), collider.shape());
            Some(test.ok().is_none_or(|it| it.intersecting))
        };
        (is_where_expected || is_near()?).then_some(motion)
    }

    /// How `collider` moved in the physics step of `dt` that has just been taken.
    pub(in crate::dim2) fn motion_of(&self, collider: ColliderId, dt: f64) -> Motion {
        self.body_of(collider).map_or_else(Motion::default, |body| Motion {
            shift: self.up.vector_to_local(body.linvel()).as_dvec2() * dt,
            turn: f64::from(body.angvel()) * dt * self.up.handedness(),
            pivot: self.up.to_local(body.center_of_mass().as_dvec2()),
        })
    }
}
