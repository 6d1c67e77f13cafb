//! One part of a walk, a *stride*:
//!
//! 1. Slide the wanted direction along the walls met so far, seen from above.
//! 2. Tilt it into the ground's plane, keeping its length, and sweep.
//! 3. Ground or a step that is hit becomes the new plane. Anything else is one more wall, and walls that form a gully
//!    give the plane of its crease. Go to 1.
//! 4. [Settle](super::settle) onto the ground below, so that crests and steps down do not launch the capsule.
//!
//! Seen from above a stride goes against the wanted direction only in following the foot of a bank downhill. Two can
//! still go against each other, across it.

use super::settle::end_stride;
use super::step::rolled_onto;
use super::{GroundContact, Moved, Step};
use crate::ColliderId;
use crate::dim3::Purpose;
use crate::dim3::geometry::{Capsule, Contact, Planes, level};
use crate::dim3::terrain::{MOST_SLIDES, Terrain};
use crate::tolerance::GRAZE;
use glam::DVec3;
use std::f64::consts::FRAC_1_SQRT_2;

/// A step's face with a normal lower than this is too upright to roll over: the capsule is lifted
/// until it meets the edge at twice this.
pub(super) const UPRIGHT: f64 = 0.1;

/// The sine of 17°. Ground that falls away along a bank by less than this leads nobody down a step.
const DOWNHILL: f64 = 0.3;
/// Down the foot of a bank, a walk keeps at least this share of its lean along the bank.
const LEAST_DOWN_A_BANK: f64 = 0.5;
/// Up the foot, it goes at no more than this many times that lean.
const MOST_UP_A_BANK: f64 = 3.0;
/// The cosine of 30°. A crease that is tilted further than this, both from level and from the ground that leads to it,
/// is the corner of two banks, and not a gully. It can be stood in, but is not walked into.
const GULLY: f64 = 0.866;

/// The walls that a stride has met.
#[derive(Clone, Copy, Default)]
pub(super) struct Walls {
    planes: Planes,
    pub first: Option<ColliderId>,
}

impl Walls {
    pub fn meet(&mut self, normal: DVec3, wall: &Contact) {
        self.planes.block(normal);
        self.first.get_or_insert(wall.source.collider);
    }
}

/// Where a stride starts, and how fast the walk is.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub feet: DVec3,
    pub ground: GroundContact,
    pub velocity: DVec3,
    /// If not, steps and ridges are walls.
    pub may_step: bool,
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
    mut walls: Walls,
) -> (Moved, Option<Contact>) {
    let body = terrain.body;
    // A stride that is taken again has been up the step already, and found nothing to stand on.
    let may_step = walls.first.is_none() && start.may_step;
    let (mut feet, mut left, mut ground) = (start.feet, wanted, start.ground.normal);
    // Whether an edge is met at so small an angle to the ground that it stands out by no more than a touch.
    let is_seam = |edge: DVec3, ground: DVec3| edge.dot(ground) >= 1.0 - body.touch() / body.radius;
    let (mut is_squeezed, mut bank) = (false, None);
    for _ in 0..MOST_SLIDES {
        let sweep = if is_squeezed { Terrain::squeeze } else { Terrain::sweep };
        let aim = bank.map_or(left, |bank| along_foot(left, ground, bank));
        let swept = sweep(terrain, Purpose::Sideways, feet, along_ground(aim, ground, &walls.planes));
        (feet, left) = (swept.feet, left * swept.left);
        let Some(hit) = swept.hit else { break };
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
            let is_one_bank = walls.planes.normals().all(|wall| wall.dot(hit.normal) > FRAC_1_SQRT_2);
            bank = (is_one_bank && hit.normal.y > 0.0).then_some(hit.normal);
            let wedge = walls.planes.support();
            if body.is_ground(wedge) && wedge.y.max(wedge.dot(ground)) > GULLY {
                (ground, bank) = (wedge, None);
            }
        }
    }
    let (settled, slope) = end_stride(terrain, start, feet, wanted);
    (Moved { wall: walls.first, ..settled }, slope)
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

/// The level move that `wanted` makes along the foot of `bank`, where `ground` falls away along that, as at a step.
///
/// The foot then comes out towards a walk that goes down, and a plain slide along it can stop half way, or turn uphill.
/// So the walk goes the way that it leans along the bank itself, and comes smoothly to rest when it is head on.
///
/// ```text
///   ####### bank ######     Seen from above, with downhill to the right.
///   --.___##############
///      ^  `--.___#######    The walk leans downhill along the bank, and uphill along its foot.
///     /           `--.__ foot
/// ```
fn along_foot(wanted: DVec3, ground: DVec3, bank: DVec3) -> DVec3 {
    let (foot, contour) = (foot_of(bank, ground), bank.cross(DVec3::Y).normalize_or_zero());
    let downhill = contour * contour.dot(ground).signum();
    if ground.dot(downhill) < DOWNHILL || bank.dot(foot) <= GRAZE || wanted.dot(foot) >= 0.0 {
        return wanted;
    }
    let (way, lean) = (downhill.reject_from_normalized(foot).normalize(), wanted.dot(downhill));
    way * wanted.dot(way).max(lean * if lean > 0.0 { LEAST_DOWN_A_BANK } else { MOST_UP_A_BANK })
}

/// The move in the plane of `ground` that heads as near to `wanted` as the walls allow.
pub(crate) fn along_ground(wanted: DVec3, ground: DVec3, walls: &Planes) -> DVec3 {
    let mut outlines = Planes::default();
    walls.normals().for_each(|wall| outlines.block(foot_of(wall, ground)));
    let heading = outlines.slide(wanted);
    heading.with_y(gradient_of(ground).dot(heading)).normalize_or_zero() * heading.length()
}

/// The normal of the line in which a `wall` cuts the plane of `ground`, seen from above.
fn foot_of(wall: DVec3, ground: DVec3) -> DVec3 {
    (level(wall) + gradient_of(ground) * wall.y).normalize_or_zero()
}

fn gradient_of(ground: DVec3) -> DVec3 {
    -level(ground) / ground.y.max(UPRIGHT / 2.0)
}
