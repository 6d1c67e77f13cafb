//! Moving along the ground, by [strides](super::stride) that are tried before they are made.
//!
//! A stride that ends where the capsule cannot stay would be undone by the slide back, and made again on a
//! later tick. So it is made only if it lasts, and a walk under steady input does not shake.

use super::rehearsal::rehearsed_stride;
use super::stride::{Start, Steps, face_alike, stride};
use super::walls::Walls;
use super::{GroundContact, Moved, fly};
use crate::dim3::geometry::{Contact, level};
use crate::dim3::terrain::Terrain;
use crate::tolerance::JOLT;
use glam::DVec3;

/// A stride that settling made this many times too long is taken again, shorter.
const OVERSHOOT: f64 = 1.02;
/// The shorter stride is kept only if it covers this share of the wanted length.
const UNDERSHOOT: f64 = 0.7;
/// The share of a stride that is tried when all of it leads onto a steep slope.
pub(super) const SHORT_STRIDE: f64 = 0.1;
/// A stride that gets less than this share of its way, as along a wall that it meets at over 60°, may be in a corner.
const HINDERED: f64 = 0.25;
/// A stride that is turned aside is worth making if the next then gets on by this many times its length.
const WORTH_A_TURN: f64 = 2.0;
/// Seconds that a walk takes when it is only tried: few enough to cross a ridge.
pub(super) const TRIED_WALK_TIME: f64 = 0.1;

/// Walks the level distance `wanted`, measured along the ground, in `dt` seconds.
pub(crate) fn walk(
    terrain: &mut Terrain,
    feet: DVec3,
    ground: GroundContact,
    wanted: DVec3,
    dt: f64,
) -> Moved {
    let velocity = wanted / dt;
    let mut moved = Moved::at(feet, Some(ground).filter(|ground| ground.bears(&terrain.body, velocity)));
    if wanted == DVec3::ZERO {
        return moved;
    }
    let parts = terrain.body.parts(wanted.length());
    let (part, mut spare_drop) = (wanted / f64::from(parts), terrain.body.step_height);
    for _ in 0..parts {
        let next = match moved.ground {
            Some(ground) => {
                let start = Start { feet: moved.feet, ground, velocity, steps: Steps::All, spare_drop };
                terrain.trying(|terrain| lasting_stride(terrain, start, part))
            }
            None => fly(terrain, moved.feet, part),
        };
        terrain.path.extend(next.corner.into_iter().chain([next.feet]));
        spare_drop -= (next.feet.distance(moved.feet) - part.length()).clamp(0.0, spare_drop);
        moved = Moved { wall: moved.wall.or(next.wall), ..next };
    }
    moved
}

/// Where a walk of the level distance `wanted` would end. It is no part of the path.
pub(crate) fn tried_walk(terrain: &mut Terrain, feet: DVec3, ground: GroundContact, wanted: DVec3) -> Moved {
    terrain.trying(|terrain| walk(terrain, feet, ground, wanted, TRIED_WALK_TIME))
}

/// A slide along one side of a corner can overshoot the other, if that is a slope, a step or beyond a gap, and the next
/// stride would then go back. Such a stride is made short, or not at all, unless it opens the way for the next.
fn lasting_stride(terrain: &mut Terrain, start: Start, wanted: DVec3) -> Moved {
    let lasts = |terrain: &mut Terrain, moved: &Moved| {
        let gone = moved.feet - start.feet;
        if gone == DVec3::ZERO || makes_progress(gone, wanted) {
            return true;
        }
        // A walk that can get no further up a board beside it comes down, onto whatever leads on.
        let side = start.ground.normal;
        let is_on_board = !terrain.body.is_ground(side) && !face_alike(-side, wanted) && gone.y < 0.0;
        let gets_off = |ground: &GroundContact| is_on_board && !face_alike(ground.normal, side);
        moved.ground.filter(|ground| !gets_off(ground)).is_none_or(|ground| {
            let next = rehearsed_stride(terrain, Start { feet: moved.feet, ground, ..start }, wanted);
            let onward = next.feet - moved.feet;
            let is_worth_it =
                gone.dot(wanted) > 0.0 && onward.dot(wanted.normalize()) > WORTH_A_TURN * gone.length();
            -onward.dot(gone.normalize()) < terrain.body.slop.min(gone.length() / 2.0)
                || (is_worth_it && makes_progress(onward, wanted))
        })
    };
    let moved = rehearsed_stride(terrain, start, wanted);
    if !start.ground.is_firm() || lasts(terrain, &moved) {
        return moved;
    }
    let short = rehearsed_stride(terrain, start, wanted * SHORT_STRIDE);
    if short.ground.is_some() && lasts(terrain, &short) { short } else { start.stay(moved) }
}

/// Whether the stride `gone` covers enough of `wanted` to be made with no look ahead. Its whole length counts, since the
/// way down a step is steep, but is not turned aside.
fn makes_progress(gone: DVec3, wanted: DVec3) -> bool {
    level(gone).normalize_or_zero().dot(wanted) * gone.length() >= HINDERED * wanted.length_squared()
}

/// A stride, taken again if it walked up onto something too steep, or dropped further than its length.
/// One that settles behind its start is not made, unless the foot of a bank has turned it aside.
pub(super) fn grounded_stride(terrain: &mut Terrain, start: Start, wanted: DVec3) -> Moved {
    let mut walls = Walls::default();
    let moved = keep_off_slopes(terrain, start, wanted, &mut walls);
    let moved = limit_drop(terrain, start, wanted, &walls, moved);
    let is_down_a_bank = moved.wall.is_some() && moved.feet.y < start.feet.y;
    let is_set_back = moved.ground.is_some()
        && !is_down_a_bank
        && (moved.feet - start.feet).dot(wanted) < -terrain.body.slop * wanted.length();
    if is_set_back { start.stay(moved) } else { moved }
}

/// A stride for which a steep slope that it would end on is a wall, and is added to `walls`.
fn keep_off_slopes(terrain: &mut Terrain, start: Start, wanted: DVec3, walls: &mut Walls) -> Moved {
    let feet = start.feet;
    let (mut moved, mut slope) = stride(terrain, start, wanted, walls);
    // A slope that only a drop leads to is not in the way.
    let (radius, drop) = (terrain.body.radius, wanted.length() + JOLT * terrain.body.metre);
    let is_far_below = |face: &Contact| face.point.y + (face.normal.y - 1.0) * radius < feet.y - drop;
    if let Some(face) = slope
        && let Some(outward) = level(face.normal).try_normalize()
        && outward.dot(moved.feet - feet) < 0.0
        && !is_far_below(&face)
    {
        walls.meet(outward, &face);
        (moved, slope) = stride(terrain, start, wanted, walls);
        // Part of the way up a step, it stays where it is rather than slip off the side, unless that gets it on.
        let is_heading_up = moved.feet.distance(feet) < HINDERED * wanted.length();
        if slope.is_some() && is_heading_up && !terrain.body.is_ground(start.ground.normal) {
            return start.stay(moved);
        }
    }
    if moved.feet.y > feet.y && slope.is_some_and(|face| level(face.normal).dot(moved.feet - feet) < 0.0) {
        moved = start.stay(moved);
    }
    // The slope may begin some way ahead, with ground before it that a short stride reaches.
    if walls.first.is_some() && moved.feet.distance(feet) < SHORT_STRIDE * wanted.length() {
        let (short, _) = stride(terrain, start, wanted * SHORT_STRIDE, &Walls::default());
        moved = if short.ground.is_some_and(|it| terrain.body.is_ground(it.normal)) { short } else { moved };
    }
    moved
}

/// The stride `moved`, or a shorter one if settling made it longer than `wanted`.
fn limit_drop(terrain: &mut Terrain, start: Start, wanted: DVec3, walls: &Walls, moved: Moved) -> Moved {
    let feet = start.feet;
    let (length, covered) = (wanted.length(), moved.feet.distance(feet));
    if covered > OVERSHOOT * length && moved.feet.y < feet.y {
        let (shorter, _) = stride(terrain, start, wanted * length / covered, walls);
        // A drop that no stride is short enough for, as from a tip, is a fall.
        let deepest = start.spare_drop + JOLT * terrain.body.metre;
        if shorter.feet.distance(feet) - length > deepest {
            return fly(terrain, feet, wanted);
        }
        // A step down may be taken at once, where a shorter stride would only dawdle on its edge.
        let is_step = covered - length <= start.spare_drop;
        if !is_step || (shorter.ground.is_some() && shorter.feet.distance(feet) >= UNDERSHOOT * length) {
            return shorter;
        }
    }
    moved
}
