//! Finding the wall that a free character pushes at.
//!
//! 1. An overlap sphere at the shoulders, or else at the feet, gives the closest point of a wall.
//! 2. The direction to it is the direction to probe, unless it is over 100° from the facing.
//! 3. The wall in that direction must be within two radii of the axis, and be [pushed at](super::pushed), not passed.
//!    A step or bare [trim](super::trim) does not hide it.
//! 4. Top and bottom rays confirm it. With no wall at the head it is mantled instead.

use super::hold::{Hold, is_climbable_wall, is_on_outer_surface};
use super::pushed::{Faces, GRAB_RANGE, Heading, Search, is_in_the_open};
use super::top::Tops;
use super::trim::past_trim;
use super::{Mantle, route};
use crate::dim3::geometry::{Capsule, Contact};
use crate::dim3::terrain::Terrain;
use crate::dim3::{Probe, Purpose, Refusal};
use glam::DVec3;

/// The cosine of 100°: a closest point further round than this loses to the facing.
const BEHIND: f64 = -0.173_648;

/// What pushing at a wall leads to.
pub(crate) enum Approach {
    Climb(Hold),
    Mantle(Mantle),
}

/// The climbable wall that `heading` leads into, or why there is none.
pub(crate) fn approach(
    terrain: &mut Terrain,
    feet: DVec3,
    heading: Heading,
) -> Result<Hold, Option<Refusal>> {
    let body = terrain.body;
    let range = GRAB_RANGE * body.radius;
    if is_in_the_open(terrain, feet, heading.push) {
        return Err(None);
    }
    let closest = closest_wall(terrain, body.shoulders(feet), range)
        .or_else(|| closest_wall(terrain, body.capsule(feet).base, range));
    let toward = closest.map(|wall| wall.inward()).filter(|toward| toward.dot(heading.facing) >= BEHIND);
    let search = |direction| Search { feet, heading, direction, faces: Faces::Walls };
    let nearest = toward.into_iter().chain([heading.facing]).find_map(|way| search(way).nearest(terrain));
    let any_face = Search { faces: Faces::Any, ..search(heading.facing) };
    let wall = nearest
        .filter(|wall| wall.source.climbable)
        .or_else(|| past_trim(terrain, search(toward?)))
        .or(nearest)
        .or_else(|| body.ledge_assist.then(|| any_face.nearest(terrain))?)
        .ok_or(None)?;
    if wall.source.climbable { Ok(wall.into()) } else { Err(Some(Refusal::NotClimbable)) }
}

fn closest_wall(terrain: &mut Terrain, center: DVec3, radius: f64) -> Option<Contact> {
    let body = terrain.body;
    let cost = |wall: &Contact| is_climbable_wall(&body, wall).then_some(wall.distance);
    let closest = terrain.best_overlap(Capsule::sphere(center, radius), cost, is_on_outer_surface);
    terrain.record(Purpose::FindWall, Probe::Sphere { radius: radius as f32 }, [center; 2], closest);
    closest
}

/// How the wall is taken, or why it is not.
pub(crate) fn confirm(terrain: &mut Terrain, feet: DVec3, hold: Hold) -> Result<Approach, Option<Refusal>> {
    let body = terrain.body;
    let (top, bottom) = (hold.reach_up(terrain, feet), hold.bottom_ray(terrain, feet));
    let refusal = match route::plan(terrain, feet, &hold, top, Tops::Roomy, true) {
        Ok(mantle) => return Ok(Approach::Mantle(mantle)),
        Err(refusal) => refusal,
    };
    if hold.is_barred_by(terrain, top) {
        return Err(Some(Refusal::NotClimbable));
    }
    let has_wall_at_legs =
        hold.supports(terrain, body.shins(feet), bottom) || hold.supports(terrain, body.knees(feet), None);
    let has_footing = has_wall_at_legs
        || (body.ledge_assist && bottom.is_some_and(|hit| hit.source.climbable && body.is_steep(hit.normal)));
    if !has_footing && hold.is_barred_by(terrain, bottom) {
        return Err(Some(Refusal::NotClimbable));
    }
    // A climb finds its way round a cornice, so the wall under one will do for the hands.
    let is_under_cornice =
        top.is_some_and(|hit| hit.source.climbable && hold.depth_of(hit.point) < -body.slop);
    if has_footing
        && (hold.has_handhold(terrain, body.head(feet), top)
            || (is_under_cornice && hold.supports(terrain, body.shoulders(feet), None)))
    {
        // A face that only `ledge_assist` finds, such as a ceiling, may be no hold.
        return hold.follow(terrain, feet, DVec3::ZERO).map(|_| Approach::Climb(hold)).ok_or(refusal);
    }
    let mantle = if body.ledge_assist {
        // A steep face at the head is crossed, as it is at the top of a climb.
        let is_under_face =
            has_wall_at_legs && top.is_some_and(|hit| hit.source.climbable && body.is_steep(hit.normal));
        let reach = if is_under_face { body.full_reach() } else { body.arm_reach() };
        route::search(terrain, feet, &hold, -hold.outward(), reach)
    } else {
        route::plan(terrain, feet, &hold, top, Tops::Any, true).ok()
    };
    mantle.map(Approach::Mantle).ok_or(refusal)
}
