//! A dash along the ground. It has no gravity, so it goes straight on at a ledge, where a walk rolls down round the edge.

use super::{GroundContact, Moved, along_ground, find_ground, fly, walk};
use crate::dim3::Purpose;
use crate::dim3::geometry::Planes;
use crate::dim3::terrain::Terrain;
use crate::tolerance::{JOLT, ROUNDING, SAME_WAY, TOE};
use glam::DVec3;

/// Dashes the level distance `wanted`, measured along the ground, in `dt` seconds.
pub(crate) fn dash(
    terrain: &mut Terrain,
    feet: DVec3,
    ground: GroundContact,
    wanted: DVec3,
    dt: f64,
) -> Moved {
    let parts = terrain.body.parts(wanted.length());
    let (part, dt) = (wanted / f64::from(parts), dt / f64::from(parts));
    (0..parts).fold(Moved::at(feet, Some(ground)), |from, _| {
        let next = match from.ground {
            Some(ground) => dash_on(terrain, from.feet, ground, part, dt),
            None => fly(terrain, from.feet, part),
        };
        Moved { wall: from.wall.or(next.wall), ..next }
    })
}

/// A walk, unless that bends down over an edge with no ground beyond it.
fn dash_on(terrain: &mut Terrain, feet: DVec3, ground: GroundContact, wanted: DVec3, dt: f64) -> Moved {
    let (body, corners) = (terrain.body, terrain.path.len());
    let walked = walk(terrain, feet, ground, wanted, dt);
    let straight = along_ground(wanted, ground.normal, &Planes::default());
    let bends_down = walked.wall.is_none()
        && walked.feet.y < feet.y + straight.y.min(0.0)
        && walked.ground.is_none_or(|next| next.normal.dot(ground.normal) < 1.0 - ROUNDING);
    let (last, normal) =
        walked.ground.map_or((feet + straight, ground.normal), |it| (walked.feet, it.normal));
    if !bends_down || goes_on(terrain, body.capsule(last).base - normal * body.radius, wanted.normalize()) {
        return walked;
    }
    terrain.path.truncate(corners);
    // The brink of level ground is a little tilted.
    let flown = fly(
        terrain,
        feet,
        if ground.normal.y > SAME_WAY { wanted } else { straight.with_y(straight.y.min(0.0)) },
    );
    let on_the_brink = find_ground(terrain, flown.feet).filter(|it| it.normal.dot(ground.normal) > SAME_WAY);
    Moved { ground: flown.ground.or(on_the_brink), ..flown }
}

/// Whether there is ground a toe's length along `heading` from the point `underfoot`, at most a step down. A rim that is
/// followed goes on too.
fn goes_on(terrain: &mut Terrain, underfoot: DVec3, heading: DVec3) -> bool {
    let (body, toe) = (terrain.body, TOE * terrain.body.metre);
    let (from, drop) = (underfoot + (heading + DVec3::Y * 2.0) * toe, body.step_height + JOLT * body.metre);
    let beyond = terrain.ray_of(toe / 2.0, Purpose::FindGround, from, DVec3::NEG_Y * (2.0 * toe + drop));
    beyond.is_some_and(|it| {
        body.is_ground(it.normal) || it.point.y > underfoot.y - body.steepest_drop(toe / 2.0)
    })
}
