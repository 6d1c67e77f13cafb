//! A dash along the ground. It has no gravity, so it goes straight on at a ledge, where a walk rolls down round the edge.

use super::{GroundContact, Moved, along_ground, fly, surface_below, walk};
use crate::dim3::Purpose;
use crate::dim3::geometry::Planes;
use crate::dim3::terrain::Terrain;
use crate::tolerance::ROUNDING;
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
    let has_ground = |terrain: &mut Terrain| {
        // The whole thickness of the ray is ahead of the axis, or it would find the edge that is being left.
        let base = body.capsule(walked.feet).base + wanted.normalize_or_zero() * body.ray_radius();
        surface_below(terrain, Purpose::FindGround, base, body.deepest_ground())
            .is_some_and(|it| body.is_ground(it.normal))
    };
    if !bends_down || has_ground(terrain) {
        return walked;
    }
    terrain.path.truncate(corners);
    fly(terrain, feet, straight.with_y(straight.y.min(0.0)))
}
