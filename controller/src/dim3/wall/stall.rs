//! What a climber does when it pushes up and gets nowhere.
//!
//! After a moment it searches widely for a top. Failing that it looks for a *detour*: at most a radius to the
//! side and then a radius up, to a place where its hands find wall again. Both are swept before they begin,
//! and both end higher, so they cannot repeat.

use super::climb::{Climbed, climb};
use super::hold::{Hold, is_on_outer_surface};
use super::route::{SIDESTEPS, is_clear, search};
use crate::dim3::Purpose;
use crate::dim3::geometry::Contact;
use crate::dim3::terrain::Terrain;
use crate::tolerance::SAME_WAY;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// Seconds between searches. A search takes hundreds of queries, and a snag that clears itself needs none.
const PATIENCE: f64 = 0.2;
/// A search looks ahead, and at up to three walls.
const MOST_DIRECTIONS: usize = 4;

/// How a climber is getting on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stall {
    /// Seconds of getting nowhere since the last search.
    seconds: f64,
    /// What is left of the legs of a detour.
    detour: Option<[DVec3; 2]>,
}

impl Stall {
    /// Plays `dt` seconds of [`climb`], or of the way round what stopped it.
    pub fn climb(
        &mut self,
        terrain: &mut Terrain,
        feet: DVec3,
        hold: Hold,
        wanted: DVec2,
        approach: f64,
        dt: f64,
    ) -> Climbed {
        let before = std::mem::take(self);
        if let Some(legs) = before.detour.filter(|_| wanted.y > 0.0) {
            return self.follow_detour(terrain, feet, hold, legs, wanted.y);
        }
        let climbed = climb(terrain, feet, hold, wanted, approach);
        let is_stalled = wanted.y > 0.0 && climbed.went == [false; 2] && climbed.mantle.is_none();
        let Some(hold) = climbed.hold.filter(|_| is_stalled) else { return climbed };
        if before.seconds < PATIENCE {
            self.seconds = before.seconds + dt;
            return climbed;
        }
        let (feet, reach) = (climbed.feet, terrain.body.full_reach());
        let directions = directions(terrain, feet, &hold).into_iter().flatten();
        if let Some(mantle) =
            directions.clone().find_map(|inward| search(terrain, feet, &hold, inward, reach))
        {
            return Climbed { mantle: Some(mantle), refusal: None, ..climbed };
        }
        let Some((legs, hold)) = find_detour(terrain, feet, &hold, directions) else { return climbed };
        self.detour = Some(legs);
        Climbed { hold: Some(hold), refusal: None, ..climbed }
    }

    /// Goes `length` further along the `legs`. Anything that has moved into them ends the detour.
    fn follow_detour(
        &mut self,
        terrain: &mut Terrain,
        mut feet: DVec3,
        hold: Hold,
        mut legs: [DVec3; 2],
        mut length: f64,
    ) -> Climbed {
        let mut is_open = true;
        for leg in &mut legs {
            let by = leg.clamp_length_max(length);
            let swept = terrain.sweep(Purpose::Climb, feet, by);
            (feet, *leg, length) = (swept.feet, *leg - by, (length - by.length()).max(0.0));
            is_open &= swept.hit.is_none();
        }
        self.detour = (is_open && legs[1] != DVec3::ZERO).then_some(legs);
        Climbed { hold: Some(hold), went: [false, true], ..Climbed::at(feet) }
    }
}

/// The distinct level directions in which to look for a way on: ahead, and at each wall that is near enough to hold.
fn directions(terrain: &mut Terrain, feet: DVec3, hold: &Hold) -> [Option<DVec3>; MOST_DIRECTIONS] {
    let (body, mut directions) = (terrain.body, [None; MOST_DIRECTIONS]);
    directions[0] = Some(hold.facing(terrain, feet));
    for next in 1..MOST_DIRECTIONS {
        let cost = |wall: &Contact| {
            let is_new = directions.iter().flatten().all(|known: &DVec3| known.dot(wall.inward()) < SAME_WAY);
            (wall.source.climbable && body.is_steep(wall.normal) && is_new).then_some(wall.distance)
        };
        let near = body.capsule(feet).with_radius(hold.distance.max(body.wall_offset) + body.touch());
        directions[next] = terrain.best_overlap(near, cost, is_on_outer_surface).map(|wall| wall.inward());
    }
    directions
}

/// The legs of the shortest detour across one of the `directions`, and the wall at its end.
fn find_detour(
    terrain: &mut Terrain,
    feet: DVec3,
    hold: &Hold,
    directions: impl Iterator<Item = DVec3> + Clone,
) -> Option<([DVec3; 2], Hold)> {
    let rise = DVec3::Y * terrain.body.radius;
    let asides =
        SIDESTEPS.into_iter().flat_map(|side| directions.clone().map(move |it| it.cross(rise) * side));
    std::iter::once(DVec3::ZERO).chain(asides).find_map(|aside| {
        let end = feet + aside + rise;
        let hold = is_clear(terrain, &[feet, feet + aside, end]).then(|| hold.onward(terrain, end))??;
        Some(([aside, rise], hold))
    })
}
