//! Surveying the tops of a wall with rows of rays from above.
//!
//! A lintel hides its sill from above, so there are three rows: at the knees, at the head and at the limit
//! of reach. They are less than the capsule's height apart, so one of them starts in any gap that it fits.

use crate::dim3::free::surface_below;
use crate::dim3::geometry::{Contact, Heft};
use crate::dim3::terrain::Terrain;
use crate::dim3::{Purpose, Refusal};
use glam::DVec3;

/// Rays past the lip. A mantle ends under the middle one: 1.5 radii in, or midway on a narrow top.
const RAYS_ON_TOP: usize = 13;
/// A row spans at most 16 radii.
const MOST_RAYS_IN_A_ROW: usize = 64;

/// What counts as a top.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tops {
    /// A face with room to stand well back from its lip.
    Roomy,
    /// Anywhere that the capsule can stand, even a rail. That will do for a character that cannot climb on.
    Any,
}

/// An upright plane, from a climber into the wall, in which tops are looked for.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    /// Where the feet begin to rise.
    pub start: DVec3,
    /// The level direction into the wall.
    pub inward: DVec3,
    pub tops: Tops,
    /// The least and the greatest distance from the axis to a lip.
    pub span: [f64; 2],
    /// The least and the greatest height of a lip.
    pub heights: [f64; 2],
}

/// Where the feet would be at each place along a walkable top, from its lip inwards.
pub(super) struct Top {
    places: [DVec3; RAYS_ON_TOP],
    count: usize,
}

impl Lane {
    /// The first thing that `mount` makes of a top, trying the lowest and nearest first. Otherwise, what
    /// was wrong with the tops, if there were any.
    pub fn survey<T>(
        &self,
        terrain: &mut Terrain,
        mut mount: impl FnMut(&mut Terrain, &Top) -> Option<T>,
    ) -> Result<T, Option<Refusal>> {
        let (body, mut refusal) = (terrain.body, None);
        let (tip, [lowest, highest], mut furthest) = (body.ray_radius(), self.heights, self.span[1]);
        let rows = [lowest + tip, body.knees(self.start).y, body.head(self.start).y, highest + tip];
        for row in rows.windows(2) {
            // The rows overlap, since an edge that is grazed where one ends is too near for the next to start over it.
            let (axis, depth) = (self.start.with_y(row[1]), row[1] - (row[0] - tip).max(rows[0].min(row[0])));
            let wall = terrain.ray(Purpose::FindTop, axis, self.inward * furthest);
            if wall.is_some_and(|it| it.source.heft != Heft::Terrain) {
                refusal = Some(Refusal::NoRoomOnTop);
            }
            let end = wall.map_or(furthest, |wall| (wall.point - axis).dot(self.inward) - tip);
            let mut distance = self.span[0] + if self.tops == Tops::Any { 0.0 } else { tip };
            for _ in 0..MOST_RAYS_IN_A_ROW {
                if distance >= end.min(furthest) {
                    break;
                }
                let (from, mut rays) = (axis + self.inward * distance, 1);
                match surface_below(terrain, Purpose::FindTop, from, depth) {
                    Some(lip) if body.is_ground(lip.normal) => {
                        let top = Top::scan(terrain, from, lip, self.inward);
                        if top.count > 1 || self.tops == Tops::Any {
                            if let Some(mounted) = mount(terrain, &top) {
                                return Ok(mounted);
                            }
                            (refusal, rays) = (Some(Refusal::NoRoomOnTop), top.count);
                            // A wall that goes on behind a narrow ledge is climbed, and not mantled from here.
                            furthest = if self.tops == Tops::Roomy { distance + tip } else { furthest };
                        }
                    }
                    Some(hit) if hit.is_inside() => break,
                    Some(hit) if !body.is_wall(hit.normal) => {
                        refusal = refusal.or(Some(Refusal::TopTooSteep));
                    }
                    _ => {}
                }
                // Rays overlap a little, or a sheet could pass between them.
                distance += 2.0 * tip * rays as f64 - body.touch();
            }
        }
        Err(refusal)
    }
}

impl Top {
    /// Follows the ground `inward` from the `lip`, which the ray `from` found.
    fn scan(terrain: &mut Terrain, mut from: DVec3, lip: Contact, inward: DVec3) -> Self {
        let (body, pace) = (terrain.body, 2.0 * terrain.body.ray_radius());
        let leeway = body.steepest_drop(pace).min(body.radius) + pace;
        let (mut top, mut ground) = (Self { places: [DVec3::ZERO; RAYS_ON_TOP], count: 0 }, lip);
        loop {
            // On a slope the capsule's lowest point is off the ground.
            let height = ground.height_at(from) + body.radius * (1.0 / ground.normal.y - 1.0);
            top.places[top.count] = from.with_y(height);
            top.count += 1;
            from = (from + inward * pace).with_y(ground.point.y + leeway + body.ray_radius());
            let next = (top.count < RAYS_ON_TOP)
                .then(|| surface_below(terrain, Purpose::FindTop, from, 2.0 * leeway));
            match next.flatten() {
                Some(hit) if body.is_ground(hit.normal) => ground = hit,
                _ => return top,
            }
        }
    }

    pub fn lip(&self) -> DVec3 {
        self.places[0]
    }

    /// Places to end a mantle, the best first, each with the highest that the feet are on the way to it.
    pub fn landings(&self, tops: Tops) -> impl Iterator<Item = DVec3> {
        let last = self.count - 1;
        let spans = [last, last / 2, 0, 2 * last];
        spans.into_iter().take(self.count.min(if tops == Tops::Any { 4 } else { 2 })).map(|span| {
            let (near, far) = (span / 2, span.div_ceil(2));
            let highest = self.places[..=far].iter().map(|place| place.y).fold(f64::MIN, f64::max);
            self.places[near].midpoint(self.places[far]).with_y(highest)
        })
    }
}
