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
pub(super) fn end_stride(
    terrain: &mut Terrain,
    start: Start,
    feet: DVec3,
    wanted: DVec3,
) -> (Moved, Option<Contact>) {
    let body = terrain.body;
    let snap_distance = body.step_height.max(body.steepest_drop(wanted.length()).min(body.radius))
        + (feet.y - start.feet.y).max(0.0);
    let (settled, slope) = settle(terrain, feet, snap_distance, |ground| ground.bears(&body, start.velocity));
    let is_beside = |face: &Contact| -face.inward().dot(wanted) < BESIDE * wanted.length();
    let slid = slope
        .filter(|face| start.ground.is_firm && is_beside(face))
        .and_then(|_| slide_to_ground(terrain, start, feet, wanted, snap_distance));
    slid.map_or((settled, slope), |slid| (slid, None))
}

/// A stride that has ended at `feet`, over the steep side of a bank or a board, goes down that side to the ground.
/// The slide may take it aside by no more than would show. Nor may it undo the stride.
fn slide_to_ground(
    terrain: &mut Terrain,
    start: Start,
    feet: DVec3,
    wanted: DVec3,
    depth: f64,
) -> Option<Moved> {
    let (body, swept) = (terrain.body, feet - start.feet);
    let slid = fly(terrain, feet, DVec3::NEG_Y * depth.min(body.radius));
    let gone = level(slid.feet - start.feet);
    let is_undone = gone.dot(swept) <= level(swept).length_squared() / 2.0
        || (swept.y > body.slop && slid.feet.y <= start.feet.y);
    let is_too_far = gone.length() > wanted.length() + JOLT * body.metre;
    (slid.ground.is_some() && !is_undone && !is_too_far).then_some(slid)
}

/// Lowers the capsule by up to `snap_distance` if that gives it ground.
fn settle(
    terrain: &mut Terrain,
    feet: DVec3,
    snap_distance: f64,
    bears: impl Fn(&GroundContact) -> bool,
) -> (Moved, Option<Contact>) {
    if let Some(ground) = terrain.ground_at_rest(feet) {
        return (Moved::at(feet, Some(ground.into())), None);
    }
    let down = DVec3::NEG_Y * (snap_distance + terrain.body.touch());
    let mut below = terrain.sweep(Purpose::FindGround, feet, down);
    // A wall that leans a little must not keep the capsule off the ground at its foot.
    if let Some(wall) = below.hit.filter(|hit| hit.normal.y < UPRIGHT)
        && find_ground(terrain, below.feet).is_none()
    {
        let along = (down * below.left).reject_from_normalized(wall.normal);
        below = Some(terrain.sweep(Purpose::FindGround, below.feet, along))
            .filter(|on| on.hit.is_some())
            .unwrap_or(below);
    }
    // The sweep slips past a riser that is all but upright, and that may still be touched from here.
    let rest = if below.hit.is_some() { below.feet } else { feet };
    match find_ground(terrain, rest).filter(bears) {
        Some(ground) => (Moved::at(rest, Some(ground)), None),
        None => (Moved::at(feet, None), below.hit),
    }
}

/// The ground under a capsule that was standing, after the world has moved it.
pub(crate) fn snap_to_ground(terrain: &mut Terrain, feet: DVec3, snap_distance: f64) -> Moved {
    settle(terrain, feet, snap_distance, |_| true).0
}
