//! What a climber does when it pushes up and gets nowhere.
//!
//! After a moment it searches widely for a top. Failing that it looks for a *detour*: at most a radius to the
//! side and then a radius up, to a place where its hands find wall again. Both are swept before they begin,
//! and both end higher, so they cannot repeat.

use super::climb::{Climbed, climb};
use super::hold::Hold;
use super::route::{SIDESTEPS, is_clear, search};
use crate::dim3::Purpose;
use crate::dim3::terrain::Terrain;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// Seconds between searches. A search takes hundreds of queries, and a snag that clears itself needs none.
const PATIENCE: f64 = 0.1;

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
        let facing = hold.facing(terrain, climbed.feet);
        if let Some(mantle) = search(terrain, climbed.feet, &hold, facing, terrain.body.full_reach()) {
            return Climbed { mantle: Some(mantle), refusal: None, ..climbed };
        }
        let Some((legs, hold)) = find_detour(terrain, climbed.feet, &hold, facing) else {
            return climbed;
        };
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

/// The legs of the shortest detour from `hold`, and the wall at its end.
fn find_detour(terrain: &mut Terrain, feet: DVec3, hold: &Hold, facing: DVec3) -> Option<([DVec3; 2], Hold)> {
    let (radius, directions) = (terrain.body.radius, [facing, -hold.outward()]);
    let asides =
        SIDESTEPS.into_iter().flat_map(|side| directions.map(|it| it.cross(DVec3::Y) * side * radius));
    std::iter::once(DVec3::ZERO).chain(asides).find_map(|aside| {
        let rise = DVec3::Y * radius;
        let end = feet + aside + rise;
        let hold = is_clear(terrain, &[feet, feet + aside, end]).then(|| hold.onward(terrain, end))??;
        Some(([aside, rise], hold))
    })
}
