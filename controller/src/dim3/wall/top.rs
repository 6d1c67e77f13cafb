//! Surveying the top of a wall with a row of rays from above.

use super::Hold;
use crate::dim3::geometry::{Contact, level};
use crate::dim3::terrain::Terrain;
use crate::dim3::{Decision, Purpose, Refusal};
use glam::DVec3;

/// The rays are this many radii apart. A top must be under two of them, which a ridge is not.
const SPACING: f64 = 0.25;
/// Enough rays to cross the lean of a wall between the feet and the head.
const MOST_RAYS_TO_LIP: u32 = 24;
/// Rays past the lip. A mantle ends under the middle one: 1.5 radii in, or midway on a narrow top.
const RAYS_ON_TOP: usize = 13;
/// The lip may be this many radii above the head: an arm's reach, past a bevel or a rounded edge.
const ARM_REACH: f64 = 2.0;

/// Where the feet would be at each place along a walkable top, from its lip inwards.
pub(super) struct Top {
    places: [DVec3; RAYS_ON_TOP],
    count: usize,
}

impl Top {
    /// Surveys the top of the held wall.
    pub fn find(terrain: &mut Terrain, feet: DVec3, hold: &Hold) -> Result<Self, Refusal> {
        let body = terrain.body;
        let pace = hold.outward() * -SPACING * body.radius;
        let first = level(hold.point).with_y(feet.y + body.height + ARM_REACH * body.radius) + pace / 2.0;
        let mut refusal = Refusal::NoRoomOnTop;
        for ray in 0..MOST_RAYS_TO_LIP.min((body.detect_distance / pace.length()) as u32) {
            let from = first + pace * f64::from(ray);
            match terrain.ray(
                Purpose::FindTop,
                from,
                DVec3::Y * (feet.y + body.ray_radius() + body.touch() - from.y),
            ) {
                Some(hit) if hit.is_inside() => break,
                Some(hit) if body.is_ground(hit.normal) => match Self::scan(terrain, from, &hit, pace) {
                    Ok(top) => return Ok(top),
                    Err(reason) => refusal = reason,
                },
                Some(hit) if !body.is_wall(hit.normal) => refusal = Refusal::TopTooSteep,
                _ => {}
            }
        }
        terrain.conclude(Decision::Refused(refusal));
        Err(refusal)
    }

    /// Follows the ground inwards from the `lip`, which the ray `from` found.
    fn scan(terrain: &mut Terrain, mut from: DVec3, lip: &Contact, pace: DVec3) -> Result<Self, Refusal> {
        let body = terrain.body;
        let leeway = body.steepest_drop(pace.length()).min(body.radius) + 2.0 * body.ray_radius();
        let (mut top, mut ground) = (Self { places: [DVec3::ZERO; RAYS_ON_TOP], count: 0 }, *lip);
        let end = loop {
            // On a slope the capsule's lowest point is off the ground.
            let surface = ground.point.y - level(from - ground.point).dot(ground.normal) / ground.normal.y;
            top.places[top.count] = from.with_y(surface + body.radius * (1.0 / ground.normal.y - 1.0));
            top.count += 1;
            if top.count == RAYS_ON_TOP {
                return Ok(top);
            }
            from = (from + pace).with_y(ground.point.y + leeway + body.ray_radius());
            match terrain.ray(Purpose::FindTop, from, DVec3::NEG_Y * 2.0 * leeway) {
                Some(hit) if body.is_ground(hit.normal) => ground = hit,
                end => break end,
            }
        };
        match end {
            _ if top.count >= 2 => Ok(top),
            Some(hit) if hit.is_inside() => Err(Refusal::NoRoomOnTop),
            _ => Err(Refusal::TopTooSteep),
        }
    }

    /// Places to end a mantle, the best first, each with the highest that the feet are on the way to it.
    pub fn landings(&self) -> impl Iterator<Item = DVec3> {
        let last = self.count - 1;
        [last, last / 2].into_iter().map(|span| {
            let (near, far) = (span / 2, span.div_ceil(2));
            let highest = self.places[..=far].iter().map(|place| place.y).fold(f64::MIN, f64::max);
            self.places[near].midpoint(self.places[far]).with_y(highest)
        })
    }
}
