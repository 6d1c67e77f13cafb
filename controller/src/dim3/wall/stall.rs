//! A climber that pushes up and gets no higher.
//!
//! After a moment of that it searches widely for a top. Failing that it looks for a [scramble](super::scramble), and
//! follows that as a *detour*. Both are swept before they begin, and both end further on, so they cannot repeat.
//! With no way on at all, it gets off onto any ground that is at hand.

use super::climb::{Climbed, Effort, climb};
use super::hold::{Hold, STEEPEST_EDGE_Y, is_on_outer_surface};
use super::mantle::is_in_reach;
use super::route::search;
use super::scramble::{Aim, GRIP, Scramble, scramble};
use crate::dim3::Purpose;
use crate::dim3::geometry::{Contact, Frame};
use crate::dim3::terrain::Terrain;
use crate::tolerance::SAME_WAY;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Seconds between searches. A search takes hundreds of queries, or a few thousand, and a snag that clears itself needs none.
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
    /// A climber that sets out along the `legs` of a detour.
    pub fn on_detour(legs: [DVec3; 2]) -> Self {
        Self { seconds: 0.0, detour: Some(legs) }
    }

    /// Plays `dt` seconds of [`climb`], or of the way round what stopped it.
    pub fn climb(
        &mut self,
        terrain: &mut Terrain,
        feet: DVec3,
        hold: Hold,
        effort: Effort,
        dt: f64,
    ) -> Climbed {
        let (before, wanted) = (std::mem::take(self), effort.wanted);
        if let Some(legs) =
            before.detour.filter(|_| effort.is_mostly(1.0) || (effort.course.is_some() && wanted.y > 0.0))
        {
            return self.follow_detour(terrain, feet, hold, legs, wanted.y);
        }
        let climbed = climb(terrain, feet, hold, effort);
        let [went_aside, went_up] = climbed.went;
        let is_stalled =
            wanted.y > 0.0 && !went_up && (!went_aside || effort.is_mostly(1.0)) && climbed.mantle.is_none();
        // A detour to a top may end by another wall, or by none. The search goes on from the one that it began at.
        let hold = if before.seconds >= PATIENCE { Some(hold) } else { climbed.hold };
        let Some(hold) = hold.filter(|_| is_stalled) else { return climbed };
        self.seconds = before.seconds;
        match self.find_way_on(terrain, climbed.feet, &hold, dt, !went_aside) {
            Some(Scramble::Onto(mantle)) => Climbed { mantle: Some(mantle), refusal: None, ..climbed },
            Some(Scramble::Up(legs, hold)) => {
                *self = Self::on_detour(legs);
                Climbed { hold: Some(hold), refusal: None, ..climbed }
            }
            None => climbed,
        }
    }

    /// Forgets how long it has waited.
    pub fn relax(&mut self) {
        self.seconds = 0.0;
    }

    /// Turns with the wall.
    pub fn ride(&mut self, motion: Frame) {
        self.detour = self.detour.map(|legs| legs.map(|leg| motion.turned(leg)));
    }

    /// Waits for `dt` seconds and, if it has waited long enough, searches for a way on, or else off if it `may_get_off`.
    pub fn find_way_on(
        &mut self,
        terrain: &mut Terrain,
        feet: DVec3,
        hold: &Hold,
        dt: f64,
        may_get_off: bool,
    ) -> Option<Scramble> {
        if self.seconds < PATIENCE {
            self.seconds += dt;
            return None;
        }
        self.seconds = 0.0;
        let (reach, directions) =
            (terrain.body.full_reach(), directions(terrain, feet, hold).into_iter().flatten());
        let mantle = directions.clone().find_map(|inward| search(terrain, feet, hold, inward, reach));
        mantle.map(Scramble::Onto).or_else(|| {
            let mut aims = std::iter::once(Aim::Onward).chain(may_get_off.then_some(Aim::Off));
            aims.find_map(|aim| scramble(terrain, feet, hold, directions.clone(), aim))
        })
    }

    /// Goes `length` further along the `legs`. Anything that has moved into them, or pushed it from the wall, ends the detour.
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
            let end = terrain.brush(Purpose::Climb, feet, feet + by);
            (feet, *leg, length) =
                (end.unwrap_or_else(|stop| stop), *leg - by, (length - by.length()).max(0.0));
            is_open &= end.is_ok();
        }
        is_open &= is_in_reach(terrain, feet);
        self.detour = (is_open && legs[1] != DVec3::ZERO).then_some(legs);
        self.seconds = if is_open { PATIENCE } else { 0.0 };
        Climbed { hold: Some(hold), went: [false, true], ..Climbed::at(feet) }
    }
}

/// The distinct level directions in which to look for a way on: ahead, and at each wall or slope that is near enough to hold.
fn directions(terrain: &mut Terrain, feet: DVec3, hold: &Hold) -> [Option<DVec3>; MOST_DIRECTIONS] {
    let (body, mut directions) = (terrain.body, [None; MOST_DIRECTIONS]);
    directions[0] = Some(hold.facing(terrain, feet));
    for next in 1..MOST_DIRECTIONS {
        let cost = |wall: &Contact| {
            let is_new = directions.iter().flatten().all(|known: &DVec3| known.dot(wall.inward()) < SAME_WAY);
            let rises = !body.is_ground(wall.normal) || wall.normal.y <= STEEPEST_EDGE_Y;
            (wall.source.climbable && rises && wall.inward() != DVec3::ZERO && is_new)
                .then_some(wall.distance)
        };
        let near = body.capsule(feet).with_radius(hold.distance.max(body.wall_offset) + GRIP * body.radius);
        directions[next] = terrain.best_overlap(near, cost, is_on_outer_surface).map(|wall| wall.inward());
    }
    directions
}
