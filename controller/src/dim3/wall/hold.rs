//! Which wall a character holds, and the rays that test it.

use crate::ColliderId;
use crate::dim3::Purpose;
use crate::dim3::geometry::{Capsule, Contact, Heft, level};
use crate::dim3::terrain::Terrain;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The edge of a block is rounded until its normal is 70° from level; past that it is a ledge or a ceiling.
const STEEPEST_EDGE_Y: f64 = 0.94;
/// The cosine of the sharpest turn to a new wall, about 143°. Past that it is the wall behind.
pub(super) const SHARPEST_TURN: f64 = -0.8;
/// The cosine of the widest angle, 60°, between the held wall and one that a hand or foot may use.
const SAME_WALL: f64 = 0.5;
/// A wall at right angles must be this many radii nearer to win, unless the character moves into it.
const HYSTERESIS: f64 = 0.5;
/// A wall is kept while it is within this many radii past the offset: a ledge too narrow to stand on.
const HOLD_MARGIN: f64 = 2.0;
/// The ball that tells the outer surface from an internal edge is this many radii in radius.
const INTERNAL_EDGE_PROBE: f64 = 0.2;
/// A side probe starts this many radii from the axis.
const SIDE_PROBE: f64 = 0.75;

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

    /// The wall to hold at `feet`, after a move `sideways` along this one.
    pub fn follow(&self, terrain: &mut Terrain, feet: DVec3, sideways: DVec3) -> Option<Self> {
        let (body, outward) = (terrain.body, self.outward());
        let cost = |wall: &Contact| {
            let turn = level(wall.normal).normalize_or_zero().dot(outward);
            let hysteresis =
                if wall.normal.dot(sideways) < 0.0 { 0.0 } else { HYSTERESIS * body.radius * (1.0 - turn) };
            (wall.source.climbable && turn > SHARPEST_TURN && wall.normal.y.abs() <= STEEPEST_EDGE_Y)
                .then_some(wall.distance + hysteresis)
        };
        let probe = body.capsule(feet).with_radius(hold_distance(terrain));
        terrain.best_overlap(probe, cost, is_wall_or_its_edge).map(Self::from)
    }

    pub fn top_ray(&self, terrain: &mut Terrain, feet: DVec3) -> Option<Contact> {
        let body = terrain.body;
        terrain.ray(Purpose::TopRay, body.head(feet), self.outward() * -2.0 * body.detect_distance)
    }

    pub fn bottom_ray(&self, terrain: &mut Terrain, feet: DVec3) -> Option<Contact> {
        let body = terrain.body;
        terrain.ray(Purpose::BottomRay, body.shins(feet), self.outward() * -body.detect_distance)
    }

    /// A ray at the wall from beside the chest; `side` is +1 on the right and -1 on the left.
    pub fn side_probe(&self, terrain: &mut Terrain, feet: DVec3, side: f64) -> Option<Contact> {
        let body = terrain.body;
        let from = feet + DVec3::Y * body.height / 2.0 + self.right() * side * SIDE_PROBE * body.radius;
        terrain.ray(Purpose::SideProbe, from, self.outward() * -hold_distance(terrain))
    }

    /// Whether a hand or foot at `limb` finds climbable wall ahead. `ray` is the ray from there; where
    /// it misses, as beside a tapering corner or at a crack, the closest point decides.
    pub fn supports(&self, terrain: &mut Terrain, limb: DVec3, ray: Option<Contact>) -> bool {
        let (body, outward) = (terrain.body, self.outward());
        let is_usable = |wall: &Contact| {
            wall.source.climbable && body.is_wall(wall.normal) && wall.normal.dot(outward) > SAME_WALL
        };
        if ray.is_some_and(|hit| is_usable(&hit) && hit.point.distance(limb) <= body.detect_distance) {
            return true;
        }
        let probe = Capsule::sphere(limb, body.detect_distance);
        terrain
            .best_overlap(probe, |wall| is_usable(wall).then_some(wall.distance), is_on_outer_surface)
            .is_some()
    }

    /// Whether a ray ended on a face that continues this wall but cannot be climbed.
    pub fn is_barred_by(&self, terrain: &Terrain, ray: Option<Contact>) -> bool {
        ray.is_some_and(|hit| {
            let is_face = !terrain.body.is_ground(hit.normal) && !terrain.body.is_ceiling(hit.normal);
            let is_bare = !hit.source.climbable && hit.source.heft == Heft::Terrain;
            is_bare && is_face && self.depth_of(hit.point) <= HOLD_MARGIN * terrain.body.radius
        })
    }

    /// How far `point` lies behind the plane of the wall.
    pub fn depth_of(&self, point: DVec3) -> f64 {
        (self.point - point).dot(self.normal)
    }
}

fn hold_distance(terrain: &Terrain) -> f64 {
    terrain.body.wall_offset + HOLD_MARGIN * terrain.body.radius
}

/// Whether a closest point is on the terrain's surface. At a seam, each block also has a closest point
/// on its internal edge, with a false normal; a small ball set on that one sinks into the neighbour.
pub(super) fn is_on_outer_surface(terrain: &mut Terrain, contact: &Contact) -> bool {
    let radius = INTERNAL_EDGE_PROBE * terrain.body.radius;
    let ball = Capsule::sphere(contact.point + contact.normal * radius, radius - terrain.body.slop);
    terrain.overlaps(ball).next().is_none()
}

/// Whether a contact is on a wall, or on the upper or lower edge of one.
pub(super) fn is_wall_or_its_edge(terrain: &mut Terrain, contact: &Contact) -> bool {
    let body = terrain.body;
    let is_edge = |terrain: &mut Terrain| {
        let (outward, gap) = (level(contact.normal).normalize_or_zero(), 2.0 * body.ray_radius());
        let from = contact.point + outward * 2.0 * gap - DVec3::Y * gap.copysign(contact.normal.y);
        terrain
            .ray(Purpose::FindWall, from, outward * -3.0 * gap)
            .is_some_and(|face| !face.is_inside() && body.is_wall(face.normal))
    };
    is_on_outer_surface(terrain, contact) && (body.is_wall(contact.normal) || is_edge(terrain))
}
