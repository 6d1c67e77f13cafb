//! Telling a face that a free character pushes at from one that it only passes.

use super::hold::{Hold, is_edge_of_wall, is_on_outer_surface};
use crate::dim3::Purpose;
use crate::dim3::body::Body;
use crate::dim3::free::{Step, along_ground, find_ground, fly, tried_walk};
use crate::dim3::geometry::{Capsule, Contact, Heft, Piece, Planes, level};
use crate::dim3::terrain::Terrain;
use glam::DVec3;

/// A wall is taken within this many radii of the axis.
pub(crate) const GRAB_RANGE: f64 = 2.0;
/// The cosine of the widest angle, 60°, between the probed direction and the wall found there.
pub(super) const AHEAD: f64 = 0.5;
/// The sine of 9.5°: a push that closes on a wall at less than this only walks along it.
const GLANCING: f64 = 0.165;
/// A character that comes by a wall at this share of its speed, which is within 26° of along it, is running past.
const RUNNING_PAST: f64 = 0.9;
/// A move along such a wall makes at least this share of its way.
const SLIDING_BY: f64 = RUNNING_PAST * RUNNING_PAST;

/// Where a free character is going.
#[derive(Clone, Copy)]
pub(crate) struct Heading {
    pub facing: DVec3,
    /// The level direction of the stick.
    pub push: DVec3,
    /// Its velocity, as a share of what the stick asks for; zero once it has begun to push at a wall, or is stopped by one.
    pub run_up: DVec3,
    /// The normal of the ground, or up in the air.
    pub ground: DVec3,
}

impl Heading {
    /// Whether it goes into `face`, and not along it.
    fn closes_on(&self, face: &Contact) -> bool {
        let inward = face.inward();
        inward.dot(self.push) > GLANCING && inward.cross(self.run_up).length() < RUNNING_PAST
    }
}

/// One search for a face that is pushed at, in a level `direction` from the capsule at `feet`.
#[derive(Clone, Copy)]
pub(super) struct Search {
    pub feet: DVec3,
    pub heading: Heading,
    pub direction: DVec3,
    pub faces: Faces,
}

/// Which faces a search is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Faces {
    Walls,
    /// Those near a point on the axis, where a bare face counts only if it is at that height.
    LevelWith(DVec3),
    /// All that are not ground.
    Any,
}

impl Search {
    pub fn nearest(self, terrain: &mut Terrain) -> Option<Contact> {
        let (Self { feet, heading, direction, faces }, body) = (self, terrain.body);
        let limb = if let Faces::LevelWith(limb) = faces { Some(limb) } else { None };
        let part = limb.map_or(body.capsule(feet), |limb| Capsule::sphere(limb, body.radius));
        let counts = |face: &Contact| {
            face.source.climbable || limb.is_none_or(|limb| (face.point.y - limb.y).abs() <= body.touch())
        };
        let cost = |wall: &Contact| {
            let is_pushed = wall.inward().dot(direction) > AHEAD && heading.closes_on(wall);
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
                    .any(|way| is_in_the_way(terrain, feet, way, heading, wall))
        })
    }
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
pub(super) fn is_in_the_open(terrain: &mut Terrain, feet: DVec3, push: DVec3) -> bool {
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
    heading: Heading,
    wall: &Contact,
) -> bool {
    let to_wall = level(wall.point - feet);
    let beside = to_wall.reject_from_normalized(direction);
    let is_beside = beside.length() > terrain.body.touch();
    let aside = if is_beside { (terrain.body.radius - beside.length()).max(0.0) } else { 0.0 };
    // As far as the axis would go to reach the wall's plane.
    let ahead = direction * to_wall.length() / to_wall.normalize_or_zero().dot(direction).max(GLANCING);
    let way = along_ground(ahead, heading.ground, &Planes::default());
    let start = feet - beside.normalize_or_zero() * aside;
    terrain.sweep(Purpose::FindWall, start, way).hit.is_some_and(|hit| {
        // Anything but that wall itself may be walked over.
        let is_that_wall = hit.point.distance(wall.point) < terrain.body.ray_radius() && !is_beside;
        is_that_wall || is_held_up(terrain, start, ahead, heading, &hit)
    })
}

/// Whether a move `ahead` from `start`, which meets `first`, is held up by a wall that `heading` closes on. It may go over
/// a step. It may slide along other walls, such as the side of a doorway, if that takes it on by its own width.
fn is_held_up(terrain: &mut Terrain, start: DVec3, ahead: DVec3, heading: Heading, first: &Contact) -> bool {
    let (body, ground) = (terrain.body, find_ground(terrain, start));
    let is_pushed = |face: &Contact| !body.is_ground(face.normal) && heading.closes_on(face);
    if ground.is_some_and(|ground| tried_walk(terrain, start, ground, ahead).wall.is_none()) {
        return false;
    }
    // What stands out from a bare wall, as a ladder does, is there to be climbed.
    let is_bare = |face: Contact| {
        !face.source.climbable && face.source.heft == Heft::Terrain && body.is_wall(face.normal)
    };
    let range = body.capsule(start).with_radius(GRAB_RANGE * body.radius);
    if (is_pushed(first) && !Step::is_low(terrain, first)) || terrain.overlaps(range).any(is_bare) {
        return true;
    }
    let past = ahead + ahead.normalize() * 2.0 * body.radius;
    let end = match ground {
        Some(ground) => tried_walk(terrain, start, ground, past).feet,
        None => terrain.trying(|terrain| fly(terrain, start, past)).feet,
    };
    (end - start).dot(past) < SLIDING_BY * past.length_squared()
        || terrain.touches(end).any(|face| is_pushed(&face))
}
