//! One part of a walk, a *stride*:
//!
//! 1. Slide the wanted direction along the walls met so far, seen from above.
//! 2. Tilt it into the ground's plane, keeping its length, and sweep.
//! 3. Ground or a step that is hit becomes the new plane; anything else is one more wall. Go to 1.
//! 4. [Settle](super::settle) onto the ground below, so that crests and steps down do not launch the capsule.
//!
//! Seen from above a stride goes against the wanted direction only in sliding down to the foot of a bank. Two can still
//! go against each other, across it.

use super::settle::end_stride;
use super::step::is_rolled_onto;
use super::walk::HINDERED;
use super::{GroundContact, Moved, Step};
use crate::ColliderId;
use crate::dim3::Purpose;
use crate::dim3::geometry::{Capsule, Contact, Planes, level};
use crate::dim3::terrain::{MOST_SLIDES, Terrain};
use crate::tolerance::GRAZE;
use glam::DVec3;

/// A step's face with a normal lower than this is too upright to roll over: the capsule is lifted
/// until it meets the edge at twice this.
pub(super) const UPRIGHT: f64 = 0.1;

/// The sine of 17°. Ground that falls away along a wall by less than this leads nobody down a step.
const DOWNHILL: f64 = 0.3;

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
    /// With none, steps and ridges are walls.
    pub velocity: DVec3,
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
    let may_step = walls.first.is_none() && start.velocity != DVec3::ZERO;
    let (mut feet, mut left, mut ground) = (start.feet, wanted, start.ground.normal);
    // Whether an edge is met at so small an angle to the ground that it stands out by no more than a touch.
    let is_seam = |edge: DVec3, ground: DVec3| edge.dot(ground) >= 1.0 - body.touch() / body.radius;
    let (mut is_squeezed, mut down_a_bank) = (false, None);
    for _ in 0..MOST_SLIDES {
        let sweep = if is_squeezed { Terrain::squeeze } else { Terrain::sweep };
        let swept = sweep(terrain, Purpose::Sideways, feet, along_ground(left, ground, &walls.planes));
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
        } else if may_step
            && (GroundContact { is_firm: false, ..hit.into() }).bears(&body, start.velocity)
            && is_rolled_onto(terrain, &hit)
        {
            ground = hit.normal;
        } else {
            walls.meet(hit.normal, &hit);
            let along = wanted.reject_from_normalized(level(hit.normal).normalize_or_zero());
            if hit.normal.y >= UPRIGHT && ground.dot(along) > DOWNHILL * along.length() {
                down_a_bank = Some(along).filter(|it| may_step && it.length() > HINDERED * wanted.length());
            }
        }
    }
    let (settled, slope) = end_stride(terrain, start, feet, wanted);
    let is_stopped = |along: &DVec3| (settled.feet - start.feet).dot(*along) < along.length_squared() / 2.0;
    let past_bank =
        down_a_bank.filter(is_stopped).and_then(|along| level_stride(terrain, start, along, walls));
    past_bank.map_or((Moved { wall: walls.first, ..settled }, slope), |moved| (moved, None))
}

/// Downhill, the foot of a bank comes out towards the walk, and can stop it. A stride that stays level `along` the bank
/// gets on, if that is no corner and it can slide down to the ground from there.
fn level_stride(terrain: &mut Terrain, start: Start, along: DVec3, walls: Walls) -> Option<Moved> {
    if walls.planes.normals().any(|wall| wall.dot(along) < -GRAZE * along.length()) {
        return None;
    }
    let ground = GroundContact { normal: DVec3::Y, ..start.ground };
    Some(stride(terrain, Start { ground, ..start }, along, walls).0).filter(|moved| moved.ground.is_some())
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
    let Step { top, is_firm } = Step::at(terrain, hit)?;
    if !(GroundContact { is_firm, ..(*hit).into() }).bears(&body, from.velocity) {
        return None;
    }
    let head = Capsule::sphere(body.shoulders(hit.point.with_y(top)), body.radius - body.touch());
    let has_headroom =
        !terrain.overlaps(head).any(|above| above.is_inside() || body.is_ceiling(above.normal));
    has_headroom.then_some(top)
}

/// The move in the plane of `ground` that heads as near to `wanted` as the walls allow.
pub(crate) fn along_ground(wanted: DVec3, ground: DVec3, walls: &Planes) -> DVec3 {
    let gradient = -level(ground) / ground.y.max(UPRIGHT / 2.0);
    // Where a wall cuts the ground's plane, seen from above.
    let mut outlines = Planes::default();
    for normal in walls.normals() {
        outlines.block((level(normal) + gradient * normal.y).normalize_or_zero());
    }
    let heading = outlines.slide(wanted);
    heading.with_y(gradient.dot(heading)).normalize_or_zero() * heading.length()
}
