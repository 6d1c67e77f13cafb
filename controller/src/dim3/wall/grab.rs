//! Finding the wall that a free character pushes at.
//!
//! 1. An overlap sphere at the shoulders, or else at the feet, gives the closest point of a wall.
//! 2. The direction to it is the direction to probe, unless it is over 100° from the facing.
//! 3. The wall in that direction must be within two radii of the axis, and be pushed at, not passed.
//! 4. Top and bottom rays confirm it. With no wall at the head it is mantled instead.

use super::hold::{HOLD_MARGIN, Hold, is_climbable_wall, is_edge_of_wall, is_on_outer_surface};
use super::top::Tops;
use super::{Mantle, route};
use crate::dim3::body::Body;
use crate::dim3::free::{Step, along_ground, find_ground, tried_walk};
use crate::dim3::geometry::{Capsule, Contact, Heft, Piece, Planes, level};
use crate::dim3::terrain::Terrain;
use crate::dim3::{Probe, Purpose, Refusal};
use glam::DVec3;

/// A wall is taken within this many radii of the axis.
pub(crate) const GRAB_RANGE: f64 = 2.0;
/// The cosine of 100°: a closest point further round than this loses to the facing.
const BEHIND: f64 = -0.173_648;
/// The cosine of the widest angle, 60°, between the probed direction and the wall found there.
const AHEAD: f64 = 0.5;
/// The sine of 9.5°: a push that closes on a wall at less than this only walks along it.
const GLANCING: f64 = 0.165;
/// A character that comes by a wall at this share of its speed, which is within 26° of along it, is running past.
const RUNNING_PAST: f64 = 0.9;

/// Where a free character is going.
#[derive(Clone, Copy)]
pub(crate) struct Heading {
    pub facing: DVec3,
    /// The level direction of the stick.
    pub push: DVec3,
    /// Its velocity, as a share of what the stick asks for; zero once it has begun to push at a wall.
    pub run_up: DVec3,
    /// The normal of the ground, or up in the air.
    pub ground: DVec3,
}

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
    // The whole capsule meets a step or bare trim first, though the legs meet the wall above or below it.
    let past_trim = |terrain: &mut Terrain| {
        let may_hide =
            |terrain: &mut Terrain, face: &Contact| !face.source.climbable || Step::is_low(terrain, face);
        let toward = toward.filter(|&toward| any_face_toward(terrain, feet, toward, may_hide))?;
        let wall = body.legs(feet).into_iter().find_map(|limb| {
            let wall = Search { faces: Faces::LevelWith(limb), ..search(toward) }.nearest(terrain);
            wall.filter(|wall| wall.source.climbable)
        })?;
        let bars = |terrain: &mut Terrain, face: &Contact| {
            !face.source.climbable
                && Hold::from(wall).depth_of(face.point) < -body.slop
                && !is_trim(terrain, feet, wall.into(), face)
        };
        (!any_face_toward(terrain, feet, toward, bars)).then_some(wall)
    };
    let any_face = Search { faces: Faces::Any, ..search(heading.facing) };
    let wall = nearest
        .filter(|wall| wall.source.climbable)
        .or_else(|| past_trim(terrain))
        .or(nearest)
        .or_else(|| body.ledge_assist.then(|| any_face.nearest(terrain))?)
        .ok_or(None)?;
    if wall.source.climbable { Ok(wall.into()) } else { Err(Some(Refusal::NotClimbable)) }
}

/// One search for a face that is pushed at, in a level `direction` from the capsule at `feet`.
#[derive(Clone, Copy)]
struct Search {
    feet: DVec3,
    heading: Heading,
    direction: DVec3,
    faces: Faces,
}

/// Which faces a search is for.
#[derive(Clone, Copy, PartialEq)]
enum Faces {
    Walls,
    /// Those near a point on the axis, where a bare face counts only if it is at that height.
    LevelWith(DVec3),
    /// All that are not ground.
    Any,
}

impl Search {
    fn nearest(self, terrain: &mut Terrain) -> Option<Contact> {
        let (Self { feet, heading, direction, faces }, body) = (self, terrain.body);
        let limb = if let Faces::LevelWith(limb) = faces { Some(limb) } else { None };
        let part = limb.map_or(body.capsule(feet), |limb| Capsule::sphere(limb, body.radius));
        let counts = |face: &Contact| {
            face.source.climbable || limb.is_none_or(|limb| (face.point.y - limb.y).abs() <= body.touch())
        };
        let cost = |wall: &Contact| {
            let inward = wall.inward();
            let is_pushed = inward.dot(direction) > AHEAD
                && inward.dot(heading.push) > GLANCING
                && inward.cross(heading.run_up).length() < RUNNING_PAST;
            // At a seam between the two kinds, or beside a pipe on a bare wall, the climbable one wins.
            let handicap = if wall.source.climbable { 0.0 } else { body.ray_radius() };
            let is_face = body.is_steep(wall.normal) || (faces == Faces::Any && !body.is_ground(wall.normal));
            (is_pushed && is_face && wall.source.heft == Heft::Terrain && counts(wall))
                .then_some(wall.distance + handicap)
        };
        terrain.best_overlap(part.with_radius(GRAB_RANGE * body.radius), cost, |terrain, wall| {
            is_on_outer_surface(terrain, wall)
                && !terrain
                    .overlaps(part.with_radius(wall.distance))
                    .filter(counts)
                    .any(|face| hides(&body, &face, wall))
                && (faces == Faces::Any || body.is_wall(wall.normal) || is_edge_of_wall(terrain, wall))
                && !Step::is_low(terrain, wall)
                && [heading.push, heading.facing]
                    .into_iter()
                    .any(|way| is_in_the_way(terrain, feet, way, heading.ground, wall))
        })
    }
}

/// Whether a steep face within range `toward` a wall passes `test`.
fn any_face_toward(
    terrain: &mut Terrain,
    feet: DVec3,
    toward: DVec3,
    test: impl FnMut(&mut Terrain, &Contact) -> bool,
) -> bool {
    let body = terrain.body;
    let range = body.capsule(feet).with_radius(GRAB_RANGE * body.radius);
    let is_ahead = |face: &Contact| body.is_steep(face.normal) && face.inward().dot(toward) > AHEAD;
    terrain.any_overlap(range, |piece| piece.source.heft == Heft::Terrain, is_ahead, test)
}

/// Whether a bare `face` is only *trim* on the wall of `hold`. It ends within an arm's reach, and is a coping, a plinth,
/// or a band that the climber clears.
fn is_trim(terrain: &mut Terrain, feet: DVec3, hold: Hold, face: &Contact) -> bool {
    let (body, ahead) = (terrain.body, hold.outward() * -(GRAB_RANGE + HOLD_MARGIN) * terrain.body.radius);
    let is_cleared = hold.depth_of(face.point) >= body.radius - body.wall_offset - body.touch();
    let above = terrain.ray(Purpose::FindWall, feet.with_y(face.point.y + body.arm_reach()), ahead);
    above.is_none_or(|above| above.source.climbable && (is_cleared || face.point.y < body.knees(feet).y))
}

/// Whether `wall` lies behind a nearer `face` that is bare, or is only a joint in one that is climbable. The normal of a joint
/// is turned towards whoever runs along that face.
fn hides(body: &Body, face: &Contact, wall: &Contact) -> bool {
    let depth = Hold::from(*face).depth_of(wall.point);
    if face.source.climbable {
        face.hides(wall, body.slop) && depth < body.slop
    } else {
        wall.source.climbable
            && body.is_steep(face.normal)
            && depth > body.slop
            && face.distance > wall.distance - body.ray_radius()
    }
}

/// Whether all that is within range along `push` is ground, the joints in it, or steps. No search could find a wall then.
fn is_in_the_open(terrain: &mut Terrain, feet: DVec3, push: DVec3) -> bool {
    let body = terrain.body;
    let is_ahead = |piece: &Piece| {
        piece.source.heft == Heft::Terrain
            && !body.is_underfoot(piece, feet)
            && piece.reaches_past(feet, push)
    };
    let is_pushed = |face: &Contact| !body.is_ground(face.normal) && face.inward().dot(push) > GLANCING;
    let range = body.capsule(feet).with_radius(GRAB_RANGE * body.radius);
    !terrain.any_overlap(range, is_ahead, is_pushed, |terrain, face| {
        // An upright face is seldom a step, and is left to the search.
        is_on_outer_surface(terrain, face) && !(face.normal.y > 0.0 && Step::at(terrain, face).is_some())
    })
}

/// Whether a walk in `direction` is still stopped after sliding aside to clear the closest point of `wall`.
/// A door frame that only the shoulder meets does not stop it, nor does a beam that the head clears, or a threshold.
fn is_in_the_way(
    terrain: &mut Terrain,
    feet: DVec3,
    direction: DVec3,
    ground: DVec3,
    wall: &Contact,
) -> bool {
    let to_wall = level(wall.point - feet);
    let beside = to_wall.reject_from_normalized(direction);
    let is_beside = beside.length() > terrain.body.touch();
    let aside = if is_beside { (terrain.body.radius - beside.length()).max(0.0) } else { 0.0 };
    // As far as the axis would go to reach the wall's plane.
    let ahead = direction * to_wall.length() / to_wall.normalize_or_zero().dot(direction).max(GLANCING);
    let way = along_ground(ahead, ground, &Planes::default());
    let start = feet - beside.normalize_or_zero() * aside;
    terrain.sweep(Purpose::FindWall, start, way).hit.is_some_and(|hit| {
        // Anything but that wall itself may be walked over.
        let is_that_wall = hit.point.distance(wall.point) < terrain.body.ray_radius() && !is_beside;
        is_that_wall
            || find_ground(terrain, start)
                .is_none_or(|ground| tried_walk(terrain, start, ground, ahead).wall.is_some())
    })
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
    let has_footing = hold.supports(terrain, body.shins(feet), bottom)
        || hold.supports(terrain, body.knees(feet), None)
        || (body.ledge_assist && bottom.is_some_and(|hit| hit.source.climbable && body.is_steep(hit.normal)));
    if !has_footing && hold.is_barred_by(terrain, bottom) {
        return Err(Some(Refusal::NotClimbable));
    }
    if has_footing && hold.has_handhold(terrain, body.head(feet), top) {
        return Ok(Approach::Climb(hold));
    }
    let mantle = if body.ledge_assist {
        route::search(terrain, feet, &hold, -hold.outward(), body.arm_reach())
    } else {
        route::plan(terrain, feet, &hold, top, Tops::Any, true).ok()
    };
    mantle.map(Approach::Mantle).ok_or(refusal)
}
