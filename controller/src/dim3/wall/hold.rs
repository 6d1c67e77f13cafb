//! Which wall a character holds, and the rays that test it.

use crate::ColliderId;
use crate::dim3::Purpose;
use crate::dim3::body::Body;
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
/// A side probe, or a hand, starts this many radii from the axis.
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
        let probe = body.capsule(feet).with_radius(hold_distance(terrain));
        let is_held = |terrain: &mut Terrain, wall: &Contact| {
            is_on_outer_surface(terrain, wall)
                && (body.is_facet(wall.normal) || is_edge_of_wall(terrain, wall))
        };
        terrain.best_overlap(probe, cost, is_held).map(Self::from)
    }

    /// The wall that a climber could go on up from `feet`: this one, or else the one nearest to its hands.
    pub fn onward(&self, terrain: &mut Terrain, feet: DVec3) -> Option<Self> {
        let (body, head) = (terrain.body, terrain.body.head(feet));
        let cost = |wall: &Contact| is_climbable_wall(&body, wall).then_some(wall.distance);
        let hands = Capsule::sphere(head, body.wall_offset + body.radius);
        let nearest = terrain.best_overlap(hands, cost, is_on_outer_surface).map(Self::from);
        std::iter::once(*self).chain(nearest).find_map(|wall| {
            let hold = wall.follow(terrain, feet, DVec3::ZERO)?;
            let top = hold.top_ray(terrain, feet);
            let has_holds = wall.has_handhold(terrain, head, top) && hold.has_foothold(terrain, feet, true);
            (has_holds && !hold.is_barred_by(terrain, top)).then_some(hold)
        })
    }

    /// Whether there is wall for the feet. They can be drawn up to wall at the knees if `may_draw_up`.
    pub fn has_foothold(&self, terrain: &mut Terrain, feet: DVec3, may_draw_up: bool) -> bool {
        let (body, bottom) = (terrain.body, self.bottom_ray(terrain, feet));
        bottom.is_some_and(|hit| hit.source.climbable)
            || self.is_barred_by(terrain, bottom)
            || self.supports(terrain, body.shins(feet), None)
            || (may_draw_up && self.supports(terrain, body.knees(feet), None))
    }

    /// The level direction in which a climber at `feet` faces the wall. It comes from the wall's distance on
    /// either side, which changes smoothly where the closest point jumps from bump to bump.
    pub fn facing(&self, terrain: &mut Terrain, feet: DVec3) -> DVec3 {
        let (body, outward, right) = (terrain.body, self.outward(), self.right());
        let [on_left, on_right] = [-1.0, 1.0].map(|side| {
            let beside = body.capsule(feet + right * side * body.wall_offset);
            let walls = terrain.overlaps(beside.with_radius(self.distance + body.wall_offset));
            let same = walls.filter(|wall| wall.source.climbable && wall.normal.dot(outward) > SAME_WALL);
            same.map(|wall| wall.distance).reduce(f64::min)
        });
        let slant =
            on_left.zip(on_right).map_or(0.0, |(left, right)| (right - left) / (2.0 * body.wall_offset));
        -(right * slant + outward * (1.0 - slant * slant).max(0.0).sqrt()).normalize_or(outward)
    }

    /// Whether the hands find wall from `limb`, whose `ray` may be known, or by reaching up over a facet.
    pub fn has_handhold(&self, terrain: &mut Terrain, limb: DVec3, ray: Option<Contact>) -> bool {
        let (body, ahead) = (terrain.body, self.outward() * -terrain.body.detect_distance);
        let reaches_over = |terrain: &mut Terrain| {
            let facet = ray.or_else(|| wall_ray(terrain, Purpose::TopRay, limb, ahead));
            facet
                .filter(|facet| facet.source.climbable && !facet.is_inside() && body.is_facet(facet.normal))
                .is_some_and(|facet| {
                    // As far from the facet's plane as the limb is.
                    let up_it = DVec3::Y.reject_from_normalized(facet.normal);
                    [0.5, 1.0].into_iter().any(|share| {
                        let from = limb + up_it / up_it.y * share * body.full_reach();
                        terrain
                            .ray(Purpose::TopRay, from, ahead)
                            .is_some_and(|hit| is_climbable_wall(&body, &hit))
                    })
                })
        };
        self.supports(terrain, limb, ray) || reaches_over(terrain)
    }

    /// A ray at the wall from the head or, if that meets a face that cannot be climbed, from a hand that does better.
    pub fn top_ray(&self, terrain: &mut Terrain, feet: DVec3) -> Option<Contact> {
        let (body, head) = (terrain.body, terrain.body.head(feet));
        let top = wall_ray(terrain, Purpose::TopRay, head, self.outward() * -2.0 * body.detect_distance);
        if !self.is_barred_by(terrain, top) {
            return top;
        }
        let ahead = self.outward() * -hold_distance(terrain);
        let hands = [-1.0, 1.0].map(|side| head + self.right() * side * SIDE_PROBE * body.radius);
        let mut hits = hands.into_iter().filter_map(|hand| wall_ray(terrain, Purpose::TopRay, hand, ahead));
        hits.find(|hit| is_climbable_wall(&body, hit)).or(top)
    }

    pub fn bottom_ray(&self, terrain: &mut Terrain, feet: DVec3) -> Option<Contact> {
        let body = terrain.body;
        wall_ray(terrain, Purpose::BottomRay, body.shins(feet), self.outward() * -body.detect_distance)
    }

    /// A ray at the wall from beside the chest; `side` is +1 on the right and -1 on the left.
    pub fn side_probe(&self, terrain: &mut Terrain, feet: DVec3, side: f64) -> Option<Contact> {
        let body = terrain.body;
        let from = feet + DVec3::Y * body.height / 2.0 + self.right() * side * SIDE_PROBE * body.radius;
        wall_ray(terrain, Purpose::SideProbe, from, self.outward() * -hold_distance(terrain))
    }

    /// Whether a hand or foot at `limb` finds climbable wall ahead. `ray` is the ray from there; where
    /// it misses, as beside a tapering corner or at a crack, the closest point decides.
    pub fn supports(&self, terrain: &mut Terrain, limb: DVec3, ray: Option<Contact>) -> bool {
        let (body, outward) = (terrain.body, self.outward());
        let is_usable =
            |wall: &Contact| is_climbable_wall(&body, wall) && wall.normal.dot(outward) > SAME_WALL;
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
            let is_face = terrain.body.is_steep(hit.normal);
            let is_bare = !hit.source.climbable && hit.source.heft == Heft::Terrain;
            is_bare && is_face && self.depth_of(hit.point) <= HOLD_MARGIN * terrain.body.radius
        })
    }

    /// How far `point` lies behind the plane of the wall.
    pub fn depth_of(&self, point: DVec3) -> f64 {
        (self.point - point).dot(self.normal)
    }
}

/// A ray at a wall. Where a climbable face is flush with one that is not, it meets the climbable one.
fn wall_ray(terrain: &mut Terrain, purpose: Purpose, from: DVec3, by: DVec3) -> Option<Contact> {
    let (body, hit) = (terrain.body, terrain.ray(purpose, from, by)?);
    if hit.source.climbable || hit.is_inside() {
        return Some(hit);
    }
    let at_hit = Capsule::sphere(hit.point + hit.normal * body.touch(), body.touch() + body.slop);
    terrain
        .overlaps(at_hit)
        .find(|flush| flush.source.climbable)
        .map_or(Some(hit), |flush| Some(Contact { source: flush.source, ..hit }))
}

pub(super) fn is_climbable_wall(body: &Body, contact: &Contact) -> bool {
    contact.source.climbable && !contact.is_inside() && body.is_wall(contact.normal)
}

fn hold_distance(terrain: &Terrain) -> f64 {
    terrain.body.wall_offset + HOLD_MARGIN * terrain.body.radius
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

/// Whether a contact is on the upper or lower edge of a wall.
pub(super) fn is_edge_of_wall(terrain: &mut Terrain, contact: &Contact) -> bool {
    let body = terrain.body;
    let (outward, gap) = (level(contact.normal).normalize_or_zero(), 2.0 * body.ray_radius());
    let from = contact.point + outward * 2.0 * gap - DVec3::Y * gap.copysign(contact.normal.y);
    let face = terrain.ray(Purpose::FindWall, from, outward * -3.0 * gap);
    face.is_some_and(|face| !face.is_inside() && body.is_wall(face.normal))
}
