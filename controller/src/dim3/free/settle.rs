//! Lowering the capsule onto the ground under it, so that crests and steps down do not launch it.

use super::stride::{Start, UPRIGHT};
use super::{GroundContact, Moved, find_ground, fly};
use crate::dim3::Purpose;
use crate::dim3::geometry::{Contact, level};
use crate::dim3::terrain::Terrain;
use crate::tolerance::JOLT;
use glam::DVec3;

/// The cosine of 60°. A steep face that falls away within that of a walk's heading is walked off, and not passed.
const BESIDE: f64 = 0.5;

/// Where a stride of `wanted` that has got to `feet` comes to stand. If it has no ground, also the steep face under it.
///
/// It goes down the side of a bank or a board that it passes, if that takes it aside by no more than would show, and
/// does not undo the stride.
pub(super) fn end_stride(
    terrain: &mut Terrain,
    start: Start,
    feet: DVec3,
    wanted: DVec3,
) -> (Moved, Option<Contact>) {
    let (body, swept) = (terrain.body, feet - start.feet);
    let depth = body.step_height.max(body.steepest_drop(wanted.length()).min(body.radius)) + swept.y.max(0.0);
    let may_slide = |face: &Contact, end: DVec3| {
        let gone = level(end - start.feet);
        let is_beside = -face.inward().dot(wanted) < BESIDE * wanted.length();
        let is_undone = gone.dot(swept) <= level(swept).length_squared() / 2.0
            || (swept.y > body.slop && end.y <= start.feet.y);
        let is_near = gone.length() <= wanted.length() + JOLT * body.metre && feet.y - end.y <= body.radius;
        start.ground.is_firm() && is_beside && is_near && !is_undone
    };
    let bears = |ground: &GroundContact| {
        ground.is_firm() || (start.steps.include(ground.normal) && ground.bears(&body, start.velocity))
    };
    settle(terrain, feet, depth, bears, may_slide)
}

/// The ground within `depth` under a capsule that was standing, after a `push` by the solids. A steep face lifts what it
/// pushes, so the capsule slides back down that.
pub(crate) fn regain_ground(terrain: &mut Terrain, feet: DVec3, depth: f64, push: DVec3) -> Moved {
    if push.y <= terrain.body.slop || !terrain.body.is_steep(push.normalize()) {
        return snap_to_ground(terrain, feet, depth);
    }
    // Only the part of a drop that points down the face is made.
    let lift = push.y * push.length_squared() / level(push).length_squared();
    settle(terrain, feet, depth + lift, |_| true, |_, _| true).0
}

/// The ground straight under the capsule, within `depth`.
pub(crate) fn snap_to_ground(terrain: &mut Terrain, feet: DVec3, depth: f64) -> Moved {
    settle(terrain, feet, depth, |_| true, |_, _| false).0
}

/// Lowers the capsule by up to `depth` if that gives it ground that `bears` it. It slides down a steep face on the
/// way if that is as good as straight down, or if it `may_slide` to the place that this leads to.
fn settle(
    terrain: &mut Terrain,
    feet: DVec3,
    depth: f64,
    bears: impl Fn(&GroundContact) -> bool,
    may_slide: impl Fn(&Contact, DVec3) -> bool,
) -> (Moved, Option<Contact>) {
    if let Some(ground) = terrain.ground_at_rest(feet) {
        return (Moved::at(feet, Some(ground.into())), None);
    }
    let (touch, down) = (terrain.body.touch(), DVec3::NEG_Y * (depth + terrain.body.touch()));
    let below = terrain.sweep(Purpose::FindGround, feet, down);
    // The sweep slips past a riser that is all but upright, and that may still be touched from here.
    let rest = if below.hit.is_some() { below.feet } else { feet };
    if let Some(ground) = find_ground(terrain, rest).filter(bears) {
        return (Moved::at(rest, Some(ground)), None);
    }
    let slid = below.hit.and_then(|face| {
        // Many callers only ask where the feet would stand.
        let slid = terrain.trying(|terrain| fly(terrain, rest, down * below.left));
        let by = slid.feet - rest;
        let is_straight = level(by).length() <= -UPRIGHT * by.y || by.length() <= 2.0 * touch;
        (slid.ground.is_some() && (is_straight || may_slide(&face, slid.feet))).then_some(slid)
    });
    slid.map_or((Moved::at(feet, None), below.hit), |slid| (slid, None))
}
