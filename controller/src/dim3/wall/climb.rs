//! Moving on a wall.
//!
//! The capsule keeps its axis at the wall offset from the closest point of the wall. That one rule
//! rounds outer corners, follows curves and leans, and ignores seams. Each part of a move is a *shift*:
//!
//! 1. Sweep along the wall's plane, sideways or up.
//! 2. Find the closest wall from there. In an inner corner it is the next one.
//! 3. Sweep back to the offset, at no more than climbing speed.
//! 4. Take the shift back if the hands, or the side probe, have run out of climbable wall.

use super::hold::{Hold, SHARPEST_TURN};
use super::mantle::Mantle;
use crate::dim3::free::{Footing, keep_footing};
use crate::dim3::geometry::Planes;
use crate::dim3::terrain::Terrain;
use crate::dim3::{Purpose, Refusal};
use glam::{DVec2, DVec3};

/// A shift that covers less than this share of its length is blocked.
const BLOCKED: f64 = 0.05;

/// Where a move on the wall ended.
pub(crate) struct Climbed {
    pub feet: DVec3,
    /// `None` once the wall is lost.
    pub hold: Option<Hold>,
    /// The floor that climbing down has reached.
    pub floor: Option<Footing>,
    /// The mantle that climbing up has reached.
    pub mantle: Option<Mantle>,
    pub refusal: Option<Refusal>,
    /// Whether it got anywhere sideways, and up or down.
    pub went: [bool; 2],
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Sideways,
    Up,
    Down,
    Nowhere,
}

struct Climber<'t, 'a> {
    terrain: &'t mut Terrain<'a>,
    feet: DVec3,
    hold: Hold,
    /// How much further this tick may move towards the offset.
    approach: f64,
    refusal: Option<Refusal>,
}

/// Moves `wanted.x` to the right and `wanted.y` up the wall, and up to `approach` towards the offset.
pub(crate) fn climb(terrain: &mut Terrain, feet: DVec3, hold: Hold, wanted: DVec2, approach: f64) -> Climbed {
    let mut climbed =
        Climbed { feet, hold: None, floor: None, mantle: None, refusal: None, went: [false; 2] };
    let Some(hold) = hold.follow(terrain, feet, DVec3::ZERO) else { return climbed };
    let parts = terrain.body.parts(wanted.abs().max_element());
    let part = wanted / f64::from(parts);
    let mut climber = Climber { terrain, feet, hold, approach, refusal: None };
    for _ in 0..parts {
        climbed.went[0] |= climber.go(Way::Sideways, part.x);
        climbed.went[1] |= climber.go(if part.y > 0.0 { Way::Up } else { Way::Down }, part.y);
    }
    if climbed.went == [false; 2] {
        climber.shift(Way::Nowhere, 0.0);
    }
    climber.finish(climbed, wanted.y)
}

impl Climber<'_, '_> {
    /// Shifts by `length`, and by what is left of it if that ran into a new face. True if it got anywhere.
    fn go(&mut self, way: Way, length: f64) -> bool {
        let from = self.feet;
        let went = length != 0.0 && self.shift(way, length);
        let left = 1.0 - self.feet.distance(from) / length.abs();
        if went && left > BLOCKED {
            self.shift(way, length * left);
        }
        went
    }

    /// Makes one shift of `length` to the right or up, and says whether it got anywhere.
    fn shift(&mut self, way: Way, length: f64) -> bool {
        let along = if way == Way::Sideways { self.hold.right() } else { self.hold.up() } * length;
        let sideways = if way == Way::Sideways { along } else { DVec3::ZERO };
        let mut in_plane = Planes::default();
        in_plane.block(self.hold.normal);
        in_plane.block(-self.hold.normal);
        let slid = self.terrain.slide_among(Purpose::Climb, self.feet, along, in_plane, |_| true);
        let Some(hold) = self.hold.follow(self.terrain, slid, sideways) else { return false };
        let allowance = self.approach.max(slid.distance(self.feet));
        let correction = self.way_to_offset(slid, &hold).clamp_length_max(allowance);
        let feet = self.terrain.sweep(Purpose::Climb, slid, correction).feet;
        let hold = Hold { distance: hold.distance + (feet - slid).dot(hold.normal), ..hold };
        let turned = hold.normal.dot(self.hold.normal) < 1.0 - BLOCKED;
        let went = (feet - self.feet).dot(along) > BLOCKED * along.length_squared() || turned;
        if (way != Way::Nowhere && !went) || !self.allows(way, length, feet, &hold) {
            return false;
        }
        self.approach = (self.approach - feet.distance(slid)).max(0.0);
        (self.feet, self.hold) = (feet, hold);
        true
    }

    /// The shortest move to the offset from `hold` that keeps the offset from the other walls too.
    fn way_to_offset(&mut self, feet: DVec3, hold: &Hold) -> DVec3 {
        let body = self.terrain.body;
        let to_hold = hold.normal * (body.wall_offset - hold.distance);
        let mut walls = Planes::default();
        walls.demand(hold.normal, body.wall_offset - hold.distance);
        for wall in self.terrain.overlaps(body.capsule(feet).with_radius(body.wall_offset + to_hold.length()))
        {
            let is_beside = !wall.is_inside() && wall.normal.dot(hold.normal) > SHARPEST_TURN;
            if wall.source.climbable && body.is_wall(wall.normal) && is_beside {
                walls.demand(wall.normal, body.wall_offset - wall.distance);
            }
        }
        walls.nearest(to_hold).unwrap_or(to_hold)
    }

    /// Whether there is still climbable wall where a shift has led.
    fn allows(&mut self, way: Way, length: f64, feet: DVec3, hold: &Hold) -> bool {
        let (body, terrain) = (self.terrain.body, &mut *self.terrain);
        let (ray, hands) = match way {
            Way::Sideways => (hold.side_probe(terrain, feet, length.signum()), Some(body.shoulders(feet))),
            Way::Up => (hold.top_ray(terrain, feet), Some(body.head(feet))),
            Way::Down => (hold.bottom_ray(terrain, feet), None),
            Way::Nowhere => return true,
        };
        if hold.is_barred_by(terrain, ray) {
            self.refusal = Some(Refusal::NotClimbable);
            return false;
        }
        let from_hands = ray.filter(|_| way == Way::Up);
        hands.is_none_or(|hands| hold.supports(terrain, hands, from_hands))
    }

    /// Looks for the ways off the wall: the top, the floor, and no wall under the feet.
    fn finish(self, climbed: Climbed, rise: f64) -> Climbed {
        let Self { terrain, feet, hold, refusal, .. } = self;
        let mut climbed = Climbed { feet, refusal, ..climbed };
        let (top, bottom) = (hold.top_ray(terrain, feet), hold.bottom_ray(terrain, feet));
        if rise > 0.0 {
            match Mantle::plan(terrain, feet, &hold, top) {
                Ok(mantle) => climbed.mantle = Some(mantle),
                Err(refusal) => climbed.refusal = climbed.refusal.or(refusal.filter(|_| !climbed.went[1])),
            }
        } else if rise < 0.0 {
            climbed.floor = keep_footing(terrain, feet, 0.0).footing;
        }
        let is_footed = bottom.is_some_and(|hit| hit.source.climbable)
            || hold.is_barred_by(terrain, bottom)
            || hold.supports(terrain, terrain.body.shins(feet), None);
        Climbed { hold: is_footed.then_some(hold), ..climbed }
    }
}
