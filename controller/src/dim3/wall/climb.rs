//! Moving on a wall.
//!
//! The capsule keeps its axis at the wall offset from the closest point of the wall. That one rule
//! rounds outer corners, follows curves and leans, and ignores seams. Each part of a move is a *shift*:
//!
//! 1. Sweep along the wall's plane, sliding along whatever is in the way.
//! 2. Find the closest wall from there. In an inner corner it is the next one.
//! 3. Sweep back to the offset, at no more than climbing speed.
//! 4. Take the shift back if the hands, or the side probe, have run out of climbable wall.

use super::hold::{Hold, SHARPEST_TURN};
use super::mantle::Mantle;
use crate::dim3::free::{GroundContact, snap_to_ground};
use crate::dim3::geometry::Planes;
use crate::dim3::terrain::Terrain;
use crate::dim3::{Purpose, Refusal};
use glam::{DVec2, DVec3};

/// A shift that covers less than this share of its length is blocked.
const BLOCKED: f64 = 0.05;
/// The sine of the least angle, about 17°, at which meeting a new wall counts as getting somewhere.
const TURNED: f64 = 0.3;

/// Where a move on the wall ended.
pub(crate) struct Climbed {
    pub feet: DVec3,
    /// `None` once the wall is lost.
    pub hold: Option<Hold>,
    /// The floor that climbing down has reached.
    pub floor: Option<GroundContact>,
    /// The mantle that climbing up has reached.
    pub mantle: Option<Mantle>,
    pub refusal: Option<Refusal>,
    /// Whether it got anywhere sideways, and up or down.
    pub went: [bool; 2],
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
    let gone: DVec2 = (0..parts).map(|_| climber.go(part)).sum();
    if gone == DVec2::ZERO {
        climber.shift(DVec2::ZERO, DVec2::ZERO);
    }
    climbed.went = (gone * wanted).cmpgt(BLOCKED * wanted * wanted).into();
    climber.finish(climbed, wanted.y)
}

impl Climber<'_, '_> {
    /// Shifts by `wanted` or, if the wall ends that way, by one axis of it. Returns how far it got.
    fn go(&mut self, wanted: DVec2) -> DVec2 {
        let ways = [wanted, wanted.with_y(0.0), wanted.with_x(0.0)];
        let count = if wanted.x != 0.0 && wanted.y != 0.0 { 3 } else { usize::from(wanted != DVec2::ZERO) };
        let (from, before) = (self.feet, self.hold.normal);
        let Some((way, gone)) = ways[..count].iter().find_map(|&way| Some((way, self.shift(way, wanted)?)))
        else {
            return DVec2::ZERO;
        };
        // A shift that ran into a new face spends the rest of its length on that face.
        let left = 1.0 - self.feet.distance(from) / way.length();
        let rest = (left > BLOCKED && self.hold.normal.dot(before) < 1.0 - BLOCKED)
            .then(|| self.shift(way * left, wanted * left));
        gone + rest.flatten().unwrap_or_default()
    }

    /// Makes one shift of `way`, to the right and up, unless that gets no further in the direction
    /// `wanted`. Returns how far it got.
    fn shift(&mut self, way: DVec2, wanted: DVec2) -> Option<DVec2> {
        let (right, up) = (self.hold.right(), self.hold.up());
        let mut in_plane = Planes::default();
        in_plane.block(self.hold.normal);
        in_plane.block(-self.hold.normal);
        let slid =
            self.terrain
                .slide_among(Purpose::Climb, self.feet, right * way.x + up * way.y, in_plane, |_| true);
        let hold = self.hold.follow(self.terrain, slid, right * way.x)?;
        let to_offset = self.way_to_offset(slid, &hold);
        // Taking back an overshoot into a corner adds no speed, so only the rest is rationed.
        let adds_speed = (slid + to_offset).distance(self.feet) > way.length() + self.approach;
        let correction = to_offset.clamp_length_max(if adds_speed {
            self.approach
        } else {
            self.approach.max(way.length())
        });
        let feet = self.terrain.sweep(Purpose::Climb, slid, correction).feet;
        let hold = Hold { distance: hold.distance + (feet - slid).dot(hold.normal), ..hold };
        let gone = DVec2::new((feet - self.feet).dot(right), (feet - self.feet).dot(up));
        let has_turned = hold.normal.dot(right) * way.x < -TURNED * way.x.abs();
        let is_blocked = gone.dot(wanted) < BLOCKED * way.length_squared() && !has_turned;
        if is_blocked || !self.allows(way, feet, &hold) {
            return None;
        }
        self.approach = (self.approach - feet.distance(slid)).max(0.0);
        (self.feet, self.hold) = (feet, hold);
        Some(gone)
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
    fn allows(&mut self, way: DVec2, feet: DVec3, hold: &Hold) -> bool {
        let (body, terrain) = (self.terrain.body, &mut *self.terrain);
        let side = (way.x != 0.0).then(|| hold.side_probe(terrain, feet, way.x.signum())).flatten();
        let top = (way.y > 0.0).then(|| hold.top_ray(terrain, feet)).flatten();
        let bottom = (way.y < 0.0).then(|| hold.bottom_ray(terrain, feet)).flatten();
        if [side, top, bottom].into_iter().any(|ray| hold.is_barred_by(terrain, ray)) {
            self.refusal = Some(Refusal::NotClimbable);
            false
        } else if way.y > 0.0 {
            hold.supports(terrain, body.head(feet), top)
        } else {
            way.x == 0.0 || hold.supports(terrain, body.shoulders(feet), None)
        }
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
            climbed.floor = snap_to_ground(terrain, feet, 0.0).ground;
        }
        let has_foothold = bottom.is_some_and(|hit| hit.source.climbable)
            || hold.is_barred_by(terrain, bottom)
            || hold.supports(terrain, terrain.body.shins(feet), None)
            // A foot can be drawn up to the wall, but climbing down needs wall below.
            || (rise >= 0.0 && hold.supports(terrain, terrain.body.knees(feet), None));
        Climbed { hold: has_foothold.then_some(hold), ..climbed }
    }
}
