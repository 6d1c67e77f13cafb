//! Which wall a character holds.

use crate::ColliderId;
use crate::dim3::Purpose;
use crate::dim3::body::Body;
use crate::dim3::geometry::{Capsule, Contact, Frame, Heft, level};
use crate::dim3::terrain::Terrain;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::iter::once;

/// The edge of a block is rounded until its normal is 70° from level; past that it is a ledge or a ceiling.
pub(super) const STEEPEST_EDGE_Y: f64 = 0.94;
/// The cosine of the sharpest turn to a new wall, about 143°. Past that it is the wall behind.
pub(super) const SHARPEST_TURN: f64 = -0.8;
/// The cosine of the widest angle, 60°, between the held wall and one that a hand or foot may use.
pub(crate) const SAME_WALL: f64 = 0.5;
/// A wall at right angles must be this many radii nearer to win, unless the character moves into it.
const HYSTERESIS: f64 = 0.5;
/// A wall is kept while it is within this many radii past the offset: a ledge too narrow to stand on.
pub(super) const HOLD_MARGIN: f64 = 2.0;
/// Metres from the capsule within which a climber always has something climbable.
pub(super) const ARMS_LENGTH: f64 = 0.95;
/// The ball that tells the outer surface from an internal edge is this many radii in radius.
const INTERNAL_EDGE_PROBE: f64 = 0.2;

/// The closest point of the held wall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hold {
    /// From the wall towards the capsule's axis.
    pub normal: DVec3,
    pub point: DVec3,
    pub distance: f64,
    pub collider: ColliderId,
}

impl From<Contact> for Hold {
    fn from(Contact { normal, point, distance, source }: Contact) -> Self {
        Self { normal, point, distance, collider: source.collider }
    }
}

impl Hold {
    /// Moves with the wall.
    pub fn ride(&mut self, motion: Frame) {
        (self.normal, self.point) = (motion.rotation * self.normal, motion.point(self.point));
    }

    /// The level direction away from the wall.
    pub fn outward(&self) -> DVec3 {
        level(self.normal).normalize_or(DVec3::Z)
    }

    /// To the right of a character that faces the wall.
    pub fn right(&self) -> DVec3 {
        DVec3::Y.cross(self.outward())
    }

    /// Up the wall's face.
    pub fn up(&self) -> DVec3 {
        self.normal.cross(self.right())
    }

    /// The wall to hold at `feet`, after a move `by` along this one.
    pub fn follow(&self, terrain: &mut Terrain, feet: DVec3, by: DVec3) -> Option<Self> {
        let (body, outward) = (terrain.body, self.outward());
        let cost = |wall: &Contact| {
            let turn = level(wall.normal).normalize_or_zero().dot(outward);
            let hysteresis =
                if wall.normal.dot(by) < 0.0 { 0.0 } else { HYSTERESIS * body.radius * (1.0 - turn) };
            (wall.source.climbable && turn > SHARPEST_TURN && wall.normal.y.abs() <= STEEPEST_EDGE_Y)
                .then_some(wall.distance + hysteresis)
        };
        let reach = hold_distance(terrain);
        let is_held = |terrain: &mut Terrain, wall: &Contact| {
            is_on_outer_surface(terrain, wall)
                && (body.is_facet(wall.normal) || is_edge_of_wall(terrain, wall))
        };
        // An upright wall is as close at any height, and trim may bury the one point that is given for it.
        let limbs = body.legs(feet).into_iter().chain([body.shoulders(feet)]);
        let parts =
            once(body.capsule(feet).with_radius(reach)).chain(limbs.map(|limb| Capsule::sphere(limb, reach)));
        let mut walls = parts.filter_map(|part| terrain.best_overlap(part, cost, is_held)).peekable();
        let first = *walls.peek()?;
        let is_as_near = |wall: &Contact| wall.distance <= self.distance + HYSTERESIS * body.radius;
        Some(walls.find(is_as_near).unwrap_or(first).into())
    }

    /// The wall that a climber could go on up from `feet`: this one, or else the one nearest to its hands.
    pub fn onward(&self, terrain: &mut Terrain, feet: DVec3) -> Option<Self> {
        let (body, head) = (terrain.body, terrain.body.head(feet));
        let cost = |wall: &Contact| is_climbable_wall(&body, wall).then_some(wall.distance);
        let hands = Capsule::sphere(head, body.wall_offset + body.radius);
        let nearest = terrain.best_overlap(hands, cost, is_on_outer_surface).map(Self::from);
        once(*self).chain(nearest).find_map(|wall| {
            let hold = wall.follow(terrain, feet, DVec3::ZERO)?;
            let top = hold.top_ray(terrain, feet);
            let has_holds = wall.has_handhold(terrain, head, top) && hold.has_foothold(terrain, feet, true);
            (has_holds && !hold.is_barred_by(terrain, top)).then_some(hold)
        })
    }

    /// The level direction in which a climber at `feet` faces the wall. It comes from the wall's distance on
    /// either side, which changes smoothly where the closest point jumps from bump to bump.
    pub fn facing(&self, terrain: &mut Terrain, feet: DVec3) -> DVec3 {
        let (body, outward, right) = (terrain.body, self.outward(), self.right());
        let [on_left, on_right] = [-1.0, 1.0].map(|side| {
            let beside = body.capsule(feet + right * side * body.wall_offset);
            let cost = |wall: &Contact| {
                (wall.source.climbable && wall.normal.dot(outward) > SAME_WALL).then_some(wall.distance)
            };
            terrain
                .cheapest_overlap(beside.with_radius(self.distance + body.wall_offset), cost)
                .map(|it| it.cost)
        });
        let slant =
            on_left.zip(on_right).map_or(0.0, |(left, right)| (right - left) / (2.0 * body.wall_offset));
        -(right * slant + outward * (1.0 - slant * slant).max(0.0).sqrt()).normalize_or(outward)
    }

    /// Whether `other` is the same wall, and within the capsule's width and height.
    pub fn is_near(&self, other: &Self, body: &Body) -> bool {
        let apart = other.point - self.point;
        self.outward().dot(other.outward()) > SAME_WALL
            && level(apart).length() < 2.0 * body.radius
            && apart.y.abs() < body.height
    }

    /// How far `point` lies behind the plane of the wall.
    pub fn depth_of(&self, point: DVec3) -> f64 {
        (self.point - point).dot(self.normal)
    }
}

pub(super) fn is_climbable_wall(body: &Body, contact: &Contact) -> bool {
    contact.source.climbable && !contact.is_inside() && body.is_wall(contact.normal)
}

/// The furthest that the axis may be from a held wall.
pub(super) fn hold_distance(terrain: &Terrain) -> f64 {
    let body = &terrain.body;
    let at_arms_length = (body.radius + ARMS_LENGTH * body.metre).max(body.wall_offset + body.ray_radius());
    (body.wall_offset + HOLD_MARGIN * body.radius).min(at_arms_length)
}

/// Whether a closest point is on the terrain's surface. At a seam, each block also has a closest point
/// on its internal edge, with a false normal; a small ball set on that one sinks into the neighbour.
pub(super) fn is_on_outer_surface(terrain: &mut Terrain, contact: &Contact) -> bool {
    let radius = INTERNAL_EDGE_PROBE * terrain.body.radius;
    let ball = Capsule::sphere(contact.point + contact.normal * radius, radius - terrain.body.slop);
    // Where climbable wall gives way to bare, its edge is a real hold, unless it is buried.
    let is_edge_of_climbable = |other: &Contact| {
        contact.source.climbable && !other.source.climbable && other.distance > radius / 2.0
    };
    terrain.overlaps(ball).all(|other| is_edge_of_climbable(&other))
}

/// Whether no bare solid covers a climbable `face`, however thinly.
pub(super) fn is_uncovered(terrain: &mut Terrain, face: &Contact) -> bool {
    let touch = terrain.body.touch();
    let just_outside = Capsule::sphere(face.point + face.normal * 2.0 * touch, touch);
    terrain.overlaps(just_outside).all(|it| it.source.climbable || it.source.heft != Heft::Terrain)
}

/// Whether a contact is on the upper or lower edge of a wall.
pub(super) fn is_edge_of_wall(terrain: &mut Terrain, contact: &Contact) -> bool {
    let body = terrain.body;
    let (outward, gap) = (level(contact.normal).normalize_or_zero(), 2.0 * body.ray_radius());
    let from = contact.point + outward * 2.0 * gap - DVec3::Y * gap.copysign(contact.normal.y);
    let face = terrain.ray(Purpose::FindWall, from, outward * -3.0 * gap);
    face.is_some_and(|face| !face.is_inside() && body.is_wall(face.normal))
}

/// Whether a contact is on the outer corner of two climbable walls. Where they lean, it leans further than either.
pub(super) fn is_corner_of_walls(terrain: &mut Terrain, contact: &Contact) -> bool {
    let (body, gap) = (terrain.body, 2.0 * terrain.body.ray_radius());
    let right = DVec3::Y.cross(contact.normal).normalize_or_zero();
    [-1.0, 1.0].into_iter().all(|side| {
        let from = contact.point + (contact.normal + right * side) * gap;
        let face = terrain.ray(Purpose::FindWall, from, contact.normal * -body.radius);
        face.is_some_and(|face| is_climbable_wall(&body, &face))
    })
}
