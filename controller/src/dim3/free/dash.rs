//! A dash. It has no gravity, so it goes straight on at a ledge, where a walk rolls down round the edge.

use super::walk::tried_walk;
use super::{GroundContact, Moved, along_ground, find_ground, fly, snap_to_ground, walk};
use crate::dim3::Purpose;
use crate::dim3::geometry::Planes;
use crate::dim3::terrain::Terrain;
use crate::tolerance::{JOLT, ROUNDING, SAME_WAY, TOE};
use glam::DVec3;

/// Dashes the level distance `wanted` in `dt` seconds. On the ground, that is measured along it.
pub(crate) fn dash(terrain: &mut Terrain, start: Moved, wanted: DVec3, dt: f64) -> Moved {
    let parts = terrain.body.parts(wanted.length());
    let (part, dt) = (wanted / f64::from(parts), dt / f64::from(parts));
    (0..parts).fold(start, |from, _| {
        let next = match from.ground {
            Some(ground) => dash_on(terrain, from.feet, ground, part, dt),
            None => skim(terrain, from.feet, part),
        };
        Moved { wall: from.wall.or(next.wall), ..next }
    })
}

/// Keeps a dash that was grounded on any ground that a walk would be put back on. It comes down onto that, unless it
/// goes on along a unit `heading`, and that ground is a brink.
pub(crate) fn keep_grounded(terrain: &mut Terrain, dashed: Moved, heading: Option<DVec3>) -> Moved {
    if dashed.ground.is_some() {
        return dashed;
    }
    let below = snap_to_ground(terrain, dashed.feet, terrain.body.snap_distance());
    let stays_up = below
        .ground
        .zip(heading)
        .is_some_and(|(ground, heading)| is_brink(terrain, below.feet, ground, heading));
    Moved { feet: if stays_up { dashed.feet } else { below.feet }, ground: below.ground, ..dashed }
}

/// A walk, unless that bends down over a ledge.
fn dash_on(terrain: &mut Terrain, feet: DVec3, ground: GroundContact, wanted: DVec3, dt: f64) -> Moved {
    let corners = terrain.path.len();
    let walked = walk(terrain, feet, ground, wanted, dt);
    let straight = along_ground(wanted, ground.normal, &Planes::default());
    let bends_down = walked.wall.is_none()
        && walked.feet.y < feet.y + straight.y.min(0.0)
        && walked.ground.is_none_or(|next| next.normal.dot(ground.normal) < 1.0 - ROUNDING);
    if !bends_down
        || walked.ground.is_some_and(|next| !is_ledge(terrain, walked.feet, next, wanted.normalize()))
    {
        return walked;
    }
    terrain.path.truncate(corners);
    // The brink of level ground is a little tilted.
    let drop = if ground.normal.y > SAME_WAY { 0.0 } else { straight.y.min(0.0) };
    skim(terrain, feet, straight.with_y(drop))
}

/// Whether `feet` are at a brink from which a walk would fall, or be caught. A crack has a brink too, and a narrow one is
/// walked over.
fn is_ledge(terrain: &mut Terrain, feet: DVec3, ground: GroundContact, heading: DVec3) -> bool {
    is_brink(terrain, feet, ground, heading) && {
        let walked = tried_walk(terrain, feet, ground, heading * 2.0 * terrain.body.radius);
        walked.ground.is_none() || (walked.wall.is_some() && walked.feet.y < feet.y)
    }
}

/// Whether the `ground` under `feet` ends within a toe's length along `heading`.
fn is_brink(terrain: &mut Terrain, feet: DVec3, ground: GroundContact, heading: DVec3) -> bool {
    let (body, toe) = (terrain.body, TOE * terrain.body.metre);
    let underfoot = body.capsule(feet).base - ground.normal * body.radius;
    let (from, depth) = (underfoot + (heading + DVec3::Y * 2.0) * toe, 2.0 * toe + JOLT * body.metre);
    let beyond = terrain.ray_of(toe / 2.0, Purpose::FindGround, from, DVec3::NEG_Y * depth);
    // A ray that grazes a rim which is being followed has found it.
    !beyond.is_some_and(|it| {
        body.is_ground(it.normal) || it.point.y > underfoot.y - body.steepest_drop(toe / 2.0)
    })
}

/// Flies `by`, and stands on any ground that it then touches and is not leaving.
fn skim(terrain: &mut Terrain, feet: DVec3, by: DVec3) -> Moved {
    let flown = fly(terrain, feet, by);
    let is_kept = |ground: &GroundContact| {
        let leaving = ground.normal.dot(by.normalize_or_zero()).max(0.0);
        ground.is_firm() && 1.0 - leaving * leaving > SAME_WAY * SAME_WAY
    };
    Moved { ground: flown.ground.or_else(|| find_ground(terrain, flown.feet).filter(is_kept)), ..flown }
}
