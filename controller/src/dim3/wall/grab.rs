//! Finding the wall that a free character pushes at.
//!
//! 1. An overlap sphere at the shoulders, or else at the feet, gives the closest point of a wall.
//! 2. The direction to it is the direction to probe, unless it is over 100° from the facing.
//! 3. The wall in that direction must be within two radii of the axis, and be pushed at.
//! 4. Top and bottom rays confirm it. With no wall at the head it is mantled instead.

use super::hold::{Hold, is_on_outer_surface, is_wall_or_its_edge};
use super::mantle::Mantle;
use crate::dim3::free::step_top;
use crate::dim3::geometry::{Capsule, Contact, Heft, level};
use crate::dim3::terrain::Terrain;
use crate::dim3::{Probe, Purpose, Refusal};
use glam::DVec3;

/// A wall is taken within this many radii of the axis.
const GRAB_RANGE: f64 = 2.0;
/// The cosine of 100°: a closest point further round than this loses to the facing.
const BEHIND: f64 = -0.173_648;
/// The cosine of the widest angle, 60°, between the probed direction and the wall found there.
const AHEAD: f64 = 0.5;
/// The sine of 5°: a push that closes on a wall at less than this only walks along it.
const GLANCING: f64 = 0.087;

/// What pushing at a wall leads to.
pub(crate) enum Approach {
    Climb(Hold),
    Mantle(Mantle),
}

/// The climbable wall that `push` leads into, or why there is none.
pub(crate) fn approach(
    terrain: &mut Terrain,
    feet: DVec3,
    facing: DVec3,
    push: DVec3,
) -> Result<Hold, Option<Refusal>> {
    let body = terrain.body;
    let range = GRAB_RANGE * body.radius;
    let closest = closest_wall(terrain, body.shoulders(feet), range)
        .or_else(|| closest_wall(terrain, body.capsule(feet).base, range));
    let toward = closest
        .map(|wall| -level(wall.normal).normalize_or_zero())
        .filter(|toward| toward.dot(facing) >= BEHIND);
    let wall_toward = |terrain: &mut Terrain, direction: DVec3| {
        let cost = |wall: &Contact| {
            let inward = -level(wall.normal).normalize_or_zero();
            let is_pushed = inward.dot(direction) > AHEAD && inward.dot(push) > GLANCING;
            // At a seam between the two kinds, the climbable one wins.
            let handicap = if wall.source.climbable { 0.0 } else { body.slop };
            let is_face = !body.is_ground(wall.normal) && !body.is_ceiling(wall.normal);
            (is_pushed && is_face && wall.source.heft == Heft::Terrain).then_some(wall.distance + handicap)
        };
        terrain.best_overlap(body.capsule(feet).with_radius(range), cost, |terrain, wall| {
            is_wall_or_its_edge(terrain, wall) && step_top(terrain, wall).is_none()
        })
    };
    let wall = toward
        .and_then(|toward| wall_toward(terrain, toward))
        .or_else(|| wall_toward(terrain, facing))
        .ok_or(None)?;
    if wall.source.climbable { Ok(wall.into()) } else { Err(Some(Refusal::NotClimbable)) }
}

fn closest_wall(terrain: &mut Terrain, center: DVec3, radius: f64) -> Option<Contact> {
    let body = terrain.body;
    let cost = |wall: &Contact| (wall.source.climbable && body.is_wall(wall.normal)).then_some(wall.distance);
    let closest = terrain.best_overlap(Capsule::sphere(center, radius), cost, is_on_outer_surface);
    terrain.record(Purpose::FindWall, Probe::Sphere { radius: radius as f32 }, [center; 2], closest);
    closest
}

/// How the wall is taken, or why it is not.
pub(crate) fn confirm(terrain: &mut Terrain, feet: DVec3, hold: Hold) -> Result<Approach, Option<Refusal>> {
    let body = terrain.body;
    let (top, bottom) = (hold.top_ray(terrain, feet), hold.bottom_ray(terrain, feet));
    let refusal = match Mantle::plan(terrain, feet, &hold, top) {
        Ok(mantle) => return Ok(Approach::Mantle(mantle)),
        Err(refusal) => refusal,
    };
    if hold.is_barred_by(terrain, top) || hold.is_barred_by(terrain, bottom) {
        return Err(Some(Refusal::NotClimbable));
    }
    let is_confirmed = hold.supports(terrain, body.head(feet), top)
        && (hold.supports(terrain, body.shins(feet), bottom)
            || hold.supports(terrain, body.knees(feet), None));
    if is_confirmed { Ok(Approach::Climb(hold)) } else { Err(refusal) }
}
