//! Whether the hands and feet find wall, and the rays that tell.

use super::hold::{
    HOLD_MARGIN, Hold, SAME_WALL, hold_distance, is_climbable_wall, is_corner_of_walls, is_on_outer_surface,
};
use crate::dim3::Purpose;
use crate::dim3::free::fly;
use crate::dim3::geometry::{Capsule, Contact, Heft};
use crate::dim3::terrain::Terrain;
use glam::DVec3;

/// A side probe, or a hand, starts this many radii from the axis.
const SIDE_PROBE: f64 = 0.75;
/// The rays of a reach overlap by half, so that one meets a rung squarely, unless that takes more than this many.
const MOST_RAYS_IN_A_REACH: u32 = 64;

impl Hold {
    /// Whether the hands find wall from `limb`, whose `ray` may be known, or by reaching up over a facet.
    pub fn has_handhold(&self, terrain: &mut Terrain, limb: DVec3, ray: Option<Contact>) -> bool {
        if self.supports(terrain, limb, ray) {
            return true;
        }
        let (body, ahead) = (terrain.body, self.outward() * -terrain.body.detect_distance);
        let is_facet = |hit: &Contact| hit.source.climbable && !hit.is_inside() && body.is_facet(hit.normal);
        let Some(facet) = ray.or_else(|| wall_ray(terrain, Purpose::TopRay, limb, ahead)).filter(is_facet)
        else {
            return false;
        };
        let up_it = DVec3::Y.reject_from_normalized(facet.normal);
        let reach = up_it / up_it.y * body.full_reach();
        self.next_wall(terrain, Purpose::TopRay, limb, reach, body.detect_distance).is_some()
    }

    /// Whether there is wall for the feet. They can be drawn up to wall at the knees if `may_draw_up`.
    pub fn has_foothold(&self, terrain: &mut Terrain, feet: DVec3, may_draw_up: bool) -> bool {
        let (body, bottom) = (terrain.body, self.bottom_ray(terrain, feet));
        bottom.is_some_and(|hit| hit.source.climbable || self.is_bare(terrain, &hit))
            || self.supports(terrain, body.shins(feet), None)
            || (may_draw_up && self.supports(terrain, body.knees(feet), None))
    }

    /// Whether the feet keep a climber on the wall while it goes up by `rise`. Climbing down needs wall below, if only past an opening.
    pub fn keeps_feet(&self, terrain: &mut Terrain, feet: DVec3, rise: f64) -> bool {
        let (shins, down) = (terrain.body.shins(feet), DVec3::NEG_Y * terrain.body.height);
        self.has_foothold(terrain, feet, rise >= 0.0)
            || (rise < 0.0
                && self.next_wall(terrain, Purpose::BottomRay, shins, down, hold_distance(terrain)).is_some())
    }

    /// The [top ray](Self::top_ray) or, if that meets a face that cannot be climbed, the next wall above.
    pub fn reach_up(&self, terrain: &mut Terrain, feet: DVec3) -> Option<Contact> {
        let (body, top) = (terrain.body, self.top_ray(terrain, feet));
        let bare = top.filter(|hit| self.is_bare(terrain, hit));
        bare.and_then(|bare| {
            self.wall_past(terrain, Purpose::TopRay, bare, body.head(feet), DVec3::Y * body.arm_reach())
        })
        .or(top)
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

    /// Climbable wall within the `reach` of a `limb` that has met a `bare` face.
    fn wall_past(
        &self,
        terrain: &mut Terrain,
        purpose: Purpose,
        bare: Contact,
        limb: DVec3,
        reach: DVec3,
    ) -> Option<Contact> {
        let range = bare.point.distance(limb) + HOLD_MARGIN * terrain.body.radius;
        self.next_wall(terrain, purpose, limb, reach, range)
    }

    /// Climbable wall within `range` straight ahead of a `limb` that moves by at most `reach`.
    fn next_wall(
        &self,
        terrain: &mut Terrain,
        purpose: Purpose,
        limb: DVec3,
        reach: DVec3,
        range: f64,
    ) -> Option<Contact> {
        let (body, ahead) = (terrain.body, self.outward() * -range);
        let rays = ((reach.length() / body.ray_radius()) as u32).min(MOST_RAYS_IN_A_REACH);
        let starts = (1..=rays).map(|ray| limb + reach * f64::from(ray) / f64::from(rays));
        starts
            .filter_map(|from| wall_ray(terrain, purpose, from, ahead))
            .find(|hit| is_climbable_wall(&body, hit))
    }

    pub fn bottom_ray(&self, terrain: &mut Terrain, feet: DVec3) -> Option<Contact> {
        let body = terrain.body;
        wall_ray(terrain, Purpose::BottomRay, body.shins(feet), self.outward() * -body.detect_distance)
    }

    /// Whether bare wall stops a climb down. It does not if the feet can reach past it, to more wall or to the ground.
    pub fn is_barred_below(&self, terrain: &mut Terrain, feet: DVec3) -> bool {
        let (body, bottom) = (terrain.body, self.bottom_ray(terrain, feet));
        bottom.filter(|_| self.is_barred_by(terrain, bottom)).is_some_and(|bare| {
            self.wall_past(
                terrain,
                Purpose::BottomRay,
                bare,
                body.shins(feet),
                DVec3::NEG_Y * body.arm_reach(),
            )
            .is_none()
                && !lands_within(terrain, feet, body.arm_reach())
        })
    }

    /// Whether bare wall beside the chest stops a climb to that `side`, which is +1 on the right and -1 on the left.
    /// It does not if a *rung* is in reach: climbable wall that stands out from it. Nor does a band that the chest is on.
    pub fn is_barred_beside(&self, terrain: &mut Terrain, feet: DVec3, side: f64) -> bool {
        let (body, ahead) = (terrain.body, self.outward() * -hold_distance(terrain));
        let chest = feet + DVec3::Y * body.height / 2.0;
        let from = chest + self.right() * side * SIDE_PROBE * body.radius;
        let probe = wall_ray(terrain, Purpose::SideProbe, from, ahead);
        let Some(bare) = probe.filter(|_| self.is_barred_by(terrain, probe)) else { return false };
        let mut wall_past = |reach| self.wall_past(terrain, Purpose::SideProbe, bare, from, reach);
        let is_rung = |wall: Contact| Self::from(bare).depth_of(wall.point) < -body.touch();
        let above = wall_past(DVec3::Y * body.arm_reach());
        if above.is_some_and(is_rung) || wall_past(self.right() * side * body.radius).is_some_and(is_rung) {
            return false;
        }
        above.is_none() || {
            let middle = wall_ray(terrain, Purpose::SideProbe, chest, ahead);
            !self.is_barred_by(terrain, middle)
        }
    }

    /// Whether a hand at the height of a ledge's `top` meets something climbable, or a bare coping on that. Whatever is
    /// under the ledge does not matter. `side` is +1 for the right hand, -1 for the left, and 0 for between them.
    pub fn grips_ledge(&self, terrain: &mut Terrain, top: DVec3, side: f64) -> bool {
        let (body, ahead) = (terrain.body, self.outward() * -hold_distance(terrain));
        let hand = top - DVec3::Y * body.ray_radius() + self.right() * side * SIDE_PROBE * body.radius;
        wall_ray(terrain, Purpose::SideProbe, hand, ahead).is_some_and(|hit| {
            hit.source.climbable
                || self
                    .wall_past(terrain, Purpose::SideProbe, hit, hand, DVec3::NEG_Y * body.arm_reach())
                    .is_some()
        })
    }

    /// Whether a hand or foot at `limb` finds climbable wall ahead. `ray` is the ray from there; where
    /// it misses, as beside a tapering corner or at a crack, the closest point decides.
    pub fn supports(&self, terrain: &mut Terrain, limb: DVec3, ray: Option<Contact>) -> bool {
        let (body, outward) = (terrain.body, self.outward());
        let is_ahead = |it: &Contact| it.source.climbable && it.normal.dot(outward) > SAME_WALL;
        let is_usable = |wall: &Contact| is_ahead(wall) && is_climbable_wall(&body, wall);
        if ray.is_some_and(|hit| is_usable(&hit) && hit.point.distance(limb) <= body.detect_distance) {
            return true;
        }
        let probe = Capsule::sphere(limb, body.detect_distance);
        let mut nearest = |counts: &dyn Fn(&Contact) -> bool| {
            terrain.best_overlap(probe, |it| counts(it).then_some(it.distance), is_on_outer_surface)
        };
        nearest(&is_usable).is_some()
            || nearest(&is_ahead).is_some_and(|edge| is_corner_of_walls(terrain, &edge))
    }

    /// Whether a ray ended on a face that continues this wall but cannot be climbed.
    pub fn is_barred_by(&self, terrain: &Terrain, ray: Option<Contact>) -> bool {
        ray.is_some_and(|hit| terrain.body.is_steep(hit.normal) && self.is_bare(terrain, &hit))
    }

    /// Whether a `hit` is on a part of this wall that cannot be climbed, if only on an edge of that.
    fn is_bare(&self, terrain: &Terrain, hit: &Contact) -> bool {
        let is_near = self.depth_of(hit.point) <= HOLD_MARGIN * terrain.body.radius;
        !hit.source.climbable && hit.source.heft == Heft::Terrain && is_near
    }
}

/// Whether a drop of `depth` from `feet` ends on ground, if only by sliding off a plinth.
pub(super) fn lands_within(terrain: &mut Terrain, feet: DVec3, depth: f64) -> bool {
    terrain.trying(|terrain| fly(terrain, feet, DVec3::NEG_Y * depth)).ground.is_some()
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
