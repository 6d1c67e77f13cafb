//! One part of a walk, a *stride*:
//!
//! 1. Slide the wanted direction along the [walls](super::walls) met so far, seen from above.
//! 2. Tilt it into the ground's plane, keeping its length, and sweep.
//! 3. Ground or a step that is hit becomes the new plane. Anything else is one more wall, and walls that form a gully
//!    give the plane of its crease. Go to 1.
//! 4. [Settle](super::settle) onto the ground below, so that crests and steps down do not launch the capsule.
//!
//! Seen from above a stride goes against the wanted direction only in following the foot of a bank downhill. Two can
//! still go against each other, across it.

use super::settle::end_stride;
use super::step::rolled_onto;
use super::walls::{Walls, along_ground};
use super::{GroundContact, Moved, Step};
use crate::dim3::Purpose;
use crate::dim3::geometry::{Capsule, Contact, Planes, level};
use crate::dim3::terrain::{MOST_SLIDES, Terrain};
use glam::DVec3;
use std::f64::consts::FRAC_1_SQRT_2;

/// A step's face with a normal lower than this is too upright to roll over: the capsule is lifted
/// until it meets the edge at twice this.
pub(super) const UPRIGHT: f64 = 0.1;

/// Which steps and ridges a stride may go up. The others are walls.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Steps {
    All,
    /// Those that do not [face the same way](face_alike) as this normal.
    Unlike(DVec3),
    None,
}

impl Steps {
    pub fn include(self, normal: DVec3) -> bool {
        match self {
            Self::All => true,
            Self::Unlike(barred) => !face_alike(normal, barred),
            Self::None => false,
        }
    }
}

/// Whether two normals are within 45° of each other, seen from above.
pub(super) fn face_alike(first: DVec3, second: DVec3) -> bool {
    level(first).normalize_or_zero().dot(level(second).normalize_or_zero()) > FRAC_1_SQRT_2
}

/// Where a stride starts, and how fast the walk is.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub feet: DVec3,
    pub ground: GroundContact,
    pub velocity: DVec3,
    pub steps: Steps,
    /// How much of a step's height is left for this tick's strides to drop by at once, beyond their length.
    pub spare_drop: f64,
}

impl Start {
    /// The outcome of a stride that was tried, `moved`, and then not made.
    pub fn stay(self, moved: Moved) -> Moved {
        Moved { wall: moved.wall, ..Moved::at(self.feet, Some(self.ground)) }
    }
}

/// One stride, within `walls`. If it ends with no ground, also the steep face under it.
pub(super) fn stride(
    terrain: &mut Terrain,
    start: Start,
    wanted: DVec3,
    walls: &Walls,
) -> (Moved, Option<Contact>) {
    let (body, mut walls) = (terrain.body, *walls);
    // A stride that is taken again has been up the step already, and found nothing to stand on.
    let steps = if walls.first.is_none() { start.steps } else { Steps::None };
    let (mut feet, mut left, mut ground) = (start.feet, wanted, start.ground.normal);
    // Whether an edge is met at so small an angle to the ground that it stands out by no more than a touch.
    let is_seam = |edge: DVec3, ground: DVec3| edge.dot(ground) >= 1.0 - body.touch() / body.radius;
    let (mut is_squeezed, mut corner) = (false, None);
    for _ in 0..MOST_SLIDES {
        let sweep = if is_squeezed { Terrain::squeeze } else { Terrain::sweep };
        let swept = sweep(terrain, Purpose::Sideways, feet, walls.steer(left, ground));
        (feet, left) = (swept.feet, left * swept.left);
        let Some(hit) = swept.hit else { break };
        let may_step = steps.include(hit.normal);
        if body.is_ground(hit.normal) {
            // A stride turns sharply at the foot of a step. Its length is then measured straight from where it began.
            if !body.is_ground(ground) && feet.y < start.feet.y {
                let onward = along_ground(wanted, hit.normal, &Planes::default());
                left = wanted.normalize() * way_out_of_ball(feet - start.feet, onward);
            }
            ground = hit.normal;
        } else if may_step && body.is_ground(ground) && is_seam(hit.normal, ground) {
            // Near the slope limit, a joint looks steeper than the faces that it joins.
            ground = hit.normal;
        } else if body.is_ceiling(hit.normal)
            && is_seam(ground, DVec3::Y)
            && ground.dot(wanted) < 0.0
            && !is_squeezed
        {
            // A move along the roof passes a seam.
            (ground, is_squeezed) = (-hit.normal, true);
        } else if may_step && let Some(top) = step_ahead(terrain, Start { feet, ..start }, &hit) {
            if hit.normal.y >= UPRIGHT {
                ground = hit.normal;
            } else {
                let lift = top - feet.y - body.radius * (1.0 - 2.0 * UPRIGHT);
                feet = terrain.sweep(Purpose::Vertical, feet, DVec3::Y * lift.max(0.0)).feet;
            }
        } else if may_step && rolled_onto(terrain, &hit).is_some_and(|it| it.bears(&body, start.velocity)) {
            ground = hit.normal;
        } else {
            walls.meet(hit.normal, &hit);
            corner = corner.or((feet.distance(start.feet) > body.slop).then_some(feet));
            match walls.gully(terrain, start.feet, ground) {
                Some(crease) => ground = crease,
                None => walls.look_for_bank(terrain, start.feet, hit.normal),
            }
        }
    }
    let (settled, slope) = end_stride(terrain, start, feet, wanted);
    (Moved { wall: walls.first, corner, ..settled }, slope)
}

/// How far a point at `place` goes along `way` until it leaves the ball around the origin whose radius is `way`'s length.
fn way_out_of_ball(place: DVec3, way: DVec3) -> f64 {
    let (along, room) = (place.dot(way.normalize_or_zero()), way.length_squared() - place.length_squared());
    if room > 0.0 { (along * along + room).sqrt() - along } else { 0.0 }
}

/// The top of the step that `hit` belongs to, if the capsule has headroom there.
fn step_ahead(terrain: &mut Terrain, from: Start, hit: &Contact) -> Option<f64> {
    let body = terrain.body;
    // The ground may rise between the feet and the step.
    let uphill = -level(hit.point - from.feet).dot(from.ground.normal) / from.ground.normal.y;
    let uphill = if body.is_ground(from.ground.normal) { uphill.max(0.0) } else { 0.0 };
    if hit.point.y > from.feet.y + uphill + body.step_height + body.touch() {
        return None;
    }
    let Step { top, footing } = Step::at(terrain, hit)?;
    if !footing.bears(&body, from.velocity) {
        return None;
    }
    let head = Capsule::sphere(body.shoulders(hit.point.with_y(top)), body.radius - body.touch());
    let has_headroom =
        !terrain.overlaps(head).any(|above| above.is_inside() || body.is_ceiling(above.normal));
    has_headroom.then_some(top)
}
