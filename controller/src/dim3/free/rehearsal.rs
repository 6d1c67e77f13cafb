//! Trying the way up a step or over a ridge before it is taken, so that a walk does not go up and fall back for ever.

use super::stride::{Start, Steps, face_alike};
use super::walk::{SHORT_STRIDE, TRIED_WALK_TIME, grounded_stride};
use super::{GroundContact, Moved, fly};
use crate::dim3::geometry::level;
use crate::dim3::terrain::Terrain;
use glam::DVec3;

/// The way up a step or over a ridge is tried for at most this many strides.
const REHEARSED_STRIDES: usize = 20;
/// The least length of those grows by this many radii a stride, so that a slow walk looks two radii ahead too.
const REHEARSED_PACE: f64 = 0.01;

/// A stride that goes up a step, or onto the side of a ridge, only if the same walk would not fall back from there.
/// One that only goes along the side of a ridge has stopped crossing it.
pub(super) fn rehearsed_stride(terrain: &mut Terrain, start: Start, wanted: DVec3) -> Moved {
    let moved = grounded_stride(terrain, start, wanted);
    if !start.ground.is_firm() {
        return if has_halted(start.feet, &moved, wanted) { Moved { ground: None, ..moved } } else { moved };
    }
    let is_same_step = |it: GroundContact| it.is_firm() && face_alike(it.normal, start.ground.normal);
    let is_under_way = !terrain.body.is_ground(start.ground.normal) && moved.ground.is_none_or(is_same_step);
    if is_under_way {
        return moved;
    }
    match rehearse(terrain, start, moved, wanted) {
        Ok(()) => moved,
        // A board beside a flight of stairs must not bar the stairs.
        Err(FallsBack { from: Some(side) }) if start.steps == Steps::All => {
            rehearsed_stride(terrain, Start { steps: Steps::Unlike(side), ..start }, wanted)
        }
        Err(_) => grounded_stride(terrain, Start { steps: Steps::None, ..start }, wanted),
    }
}

/// A walk falls back, or comes to a stop, before it has got onto ground.
struct FallsBack {
    /// The normal of the step or ridge that it was on, if any.
    from: Option<DVec3>,
}

/// Tries the walk on from `ahead`, up whatever step or ridge it is on.
fn rehearse(terrain: &mut Terrain, start: Start, mut ahead: Moved, wanted: DVec3) -> Result<(), FallsBack> {
    let body = terrain.body;
    let is_thrown_up = ahead.ground.is_none() && ahead.feet.y - start.feet.y > wanted.length() + body.touch();
    if is_thrown_up && !flies_on(terrain, start, ahead.feet) {
        return Err(FallsBack { from: None });
    }
    for count in 0..REHEARSED_STRIDES {
        let (feet, Some(ground)) = (ahead.feet, ahead.ground) else { break };
        // A wall can turn a walk up a step that it heads away from.
        let is_uphill =
            ground.normal.dot(wanted) < 0.0 || (ground.is_firm() && feet.y > start.feet.y + body.touch());
        if ground.is_firm() && (body.is_ground(ground.normal) || !is_uphill) {
            break;
        }
        let pace = wanted.clamp_length_min(REHEARSED_PACE * body.radius * count as f64);
        ahead = grounded_stride(terrain, Start { feet, ground, ..start }, pace);
        let gone = ahead.feet - feet;
        let fails = if ahead.ground.is_none() && is_uphill {
            !ground.is_firm() || !flies_on(terrain, start, ahead.feet)
        } else {
            let rolls_back = is_uphill && gone.y < -body.touch() && level(gone).dot(ground.normal) > 0.0;
            gone.dot(wanted) <= 0.0 || rolls_back || has_halted(feet, &ahead, pace)
        };
        if fails {
            return Err(FallsBack { from: Some(ground.normal) });
        }
    }
    Ok(())
}

/// Whether a walk that has left the ground at `feet` has got on by most of its way once it has come down again.
fn flies_on(terrain: &mut Terrain, start: Start, feet: DVec3) -> bool {
    let way = (start.velocity * TRIED_WALK_TIME / 2.0).clamp_length_max(terrain.body.radius / 2.0);
    let flown = fly(terrain, feet, way).feet;
    let fallen = fly(terrain, flown, DVec3::Y * (start.feet.y - flown.y).min(0.0)).feet;
    (fallen - feet).dot(way) > way.length_squared() / 2.0
}

/// Whether a stride of `wanted` has led `to` the side of a ridge, and hardly across it.
fn has_halted(from: DVec3, to: &Moved, wanted: DVec3) -> bool {
    to.ground.and_then(|ground| ground.ridge).is_some_and(|along| {
        (to.feet - from).reject_from_normalized(along).length() < 2.0 * SHORT_STRIDE * wanted.length()
    })
}
