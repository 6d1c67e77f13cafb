//! Moving along a wall.
//!
//! The capsule keeps its axis at the wall offset from the closest point of the wall. That one rule
//! rounds outer corners, follows curves and leans, and ignores seams. Each part of a move is a *shift*:
//!
//! 1. Sweep along the wall's plane, sliding along whatever is in the way.
//! 2. Find the closest wall from there. In an inner corner it is the next one.
//! 3. Sweep back to the offset, at no more than climbing speed.
//! 4. Take the shift back if the hands, or the side probe, have run out of climbable wall.
//!
//! Step 3 leaves at least half of the height that step 1 gained, and is level unless the shift climbs. So
//! however the closest wall changes, a climb keeps going the way of the stick. Nor do steps 1 and 3 go against
//! the [course](super::course) of the tick before.

use super::hold::{Hold, SHARPEST_TURN, STEEPEST_EDGE_Y};
use super::{Course, Effort};
use crate::dim3::geometry::{Contact, Planes};
use crate::dim3::terrain::Terrain;
use crate::dim3::{Purpose, Refusal};
use crate::tolerance::SAME_WAY;
use glam::{DVec2, DVec3};

/// A shift that covers less than this share of its length is blocked.
pub(super) const BLOCKED: f64 = 0.05;
/// The sine of the least angle, about 17°, at which meeting a new wall counts as getting somewhere.
const TURNED: f64 = 0.3;
/// A shift goes against the stick, up or down, only if it makes this share of its way to the side: under a roof
/// that slopes by up to 18°.
pub(super) const ALONG_A_ROOF: f64 = 0.9;

/// A character on a wall, part of the way through a tick.
pub(super) struct Climber<'t, 'a> {
    pub terrain: &'t mut Terrain<'a>,
    pub feet: DVec3,
    pub hold: Hold,
    /// How much further this tick may move towards the offset.
    pub approach: f64,
    /// How far over the feet the ledge is that it hangs from, if it does.
    pub ledge: Option<f64>,
    /// How the same stick has taken it so far.
    course: Course,
    /// Why the latest shift that failed did so.
    pub stop: Option<Refusal>,
    /// The hit of the top ray at `feet`, if it has been cast and hit, so that it is not cast twice.
    pub top: Option<Contact>,
}

impl<'t, 'a> Climber<'t, 'a> {
    pub fn new(terrain: &'t mut Terrain<'a>, feet: DVec3, hold: Hold, effort: Effort) -> Self {
        let (approach, course) = (effort.approach, effort.course.unwrap_or_default());
        Self { terrain, feet, hold, approach, ledge: None, course, stop: None, top: None }
    }

    /// Shifts by `wanted` or, if the wall ends that way, by one axis of it. Returns how far it got.
    pub fn go(&mut self, wanted: DVec2) -> DVec2 {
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

    /// Closes on the offset without climbing, unless that brings another wall too near.
    pub fn settle(&mut self) {
        let to_offset = self.way_to_offset(self.feet, self.hold, 0.0).clamp_length_max(self.approach);
        let feet = self.terrain.sweep(Purpose::Climb, self.feet, to_offset).feet;
        let offset = self.terrain.body.wall_offset;
        let is_better = |hold: &Hold| (hold.distance - offset).abs() < (self.hold.distance - offset).abs();
        if let Some(hold) = self.hold.follow(self.terrain, feet, DVec3::ZERO).filter(is_better)
            && hold.has_foothold(self.terrain, feet, true)
        {
            (self.feet, self.hold, self.top) = (feet, hold, None);
        }
    }

    /// Slides `by` in the wall's plane, and finds the wall there. If a bulge of the wall itself is in the
    /// way, it slides out over that.
    fn slide(&mut self, by: DVec3) -> Option<(DVec3, Hold)> {
        let (body, mut planes) = (self.terrain.body, Planes::default());
        planes.block(self.hold.normal);
        planes.block(self.course.binding());
        let mut slide_along = |planes| {
            let slid = self.terrain.slide_among(Purpose::Climb, self.feet, by, planes, |_| true);
            Some((slid, self.hold.follow(self.terrain, slid, by)?))
        };
        let stays_on = |(slid, hold): &(DVec3, Hold)| {
            (*slid - self.feet).dot(self.hold.normal) <= BLOCKED * BLOCKED * by.length()
                || hold.distance <= body.wall_offset + body.slop
        };
        slide_along(planes).filter(stays_on).or_else(|| {
            planes.block(-self.hold.normal);
            slide_along(planes)
        })
    }

    /// Makes one shift of `way`, to the right and up, unless that gets no further in the direction
    /// `wanted`. Returns how far it got.
    fn shift(&mut self, way: DVec2, wanted: DVec2) -> Option<DVec2> {
        if way.x != 0.0 && self.course.is_penned() {
            return self.stop(Refusal::Blocked);
        }
        let (right, up) = (self.hold.right(), self.hold.up());
        let Some((slid, hold)) = self.slide(right * way.x + up * way.y) else {
            return self.stop(Refusal::NoHold);
        };
        let to_offset = self.way_to_offset(slid, hold, way.y);
        // Taking back an overshoot into a corner adds no speed, so only the rest is rationed.
        let adds_speed = (slid + to_offset).distance(self.feet) > way.length() + self.approach;
        let correction = to_offset.clamp_length_max(if adds_speed {
            self.approach
        } else {
            self.approach.max(way.length())
        });
        let feet = self.terrain.sweep(Purpose::Climb, slid, correction).feet;
        let hold = Hold { distance: hold.distance + (feet - slid).dot(hold.normal), ..hold };
        let on_wall = |to: DVec3| DVec2::new((to - self.feet).dot(right), (to - self.feet).dot(up));
        let (gone, least) = (on_wall(feet), BLOCKED * way.length_squared());
        let has_turned = hold.normal.dot(right) * way.x < -TURNED * way.x.abs();
        let is_blocked = if way.x == 0.0 {
            on_wall(slid).dot(wanted) < least || (feet.y - self.feet.y) * way.y <= 0.0
        } else {
            let is_backward =
                (feet.y - self.feet.y) * wanted.y < -least * BLOCKED && gone.x / way.x < ALONG_A_ROOF;
            is_backward || (gone.dot(wanted) < least && !has_turned)
        };
        self.top = match self.try_limbs(way, wanted.y, feet, &hold) {
            Ok(_) if is_blocked => return self.stop(Refusal::Blocked),
            Ok(top) => top,
            // The wall has not ended at a face that stands out from it, and cannot be held.
            Err(Refusal::NoHold) if has_turned => return self.stop(Refusal::Blocked),
            Err(refusal) => return self.stop(refusal),
        };
        self.approach = (self.approach - feet.distance(slid)).max(0.0);
        (self.feet, self.hold) = (feet, hold);
        Some(gone)
    }

    /// Notes why a shift failed. A face that is not climbable is the reason that a player most needs.
    fn stop<T>(&mut self, refusal: Refusal) -> Option<T> {
        self.stop = self.stop.filter(|&stop| stop == Refusal::NotClimbable).or(Some(refusal));
        None
    }

    /// The shortest move from `feet` to the offset from `hold` that keeps the offset from the other walls too.
    /// It is level if `rise` is zero, and otherwise gives up at most half of the height gained that way.
    fn way_to_offset(&mut self, feet: DVec3, hold: Hold, rise: f64) -> DVec3 {
        let body = self.terrain.body;
        let to_hold = hold.normal * (body.wall_offset - hold.distance);
        let mut walls = Planes::default();
        if rise == 0.0 {
            walls.block(DVec3::Y);
            walls.block(DVec3::NEG_Y);
        } else {
            let onward = DVec3::Y * rise.signum();
            walls.demand(onward, -(feet - self.feet).dot(onward).max(0.0) / 2.0);
        }
        let course = self.course.binding();
        walls.demand(course, -(feet - self.feet).dot(course).max(0.0));
        walls.demand(hold.normal, body.wall_offset - hold.distance);
        walls.pin();
        // Where there is no room for the offset from all of them, it at least comes no nearer to any.
        let mut cramped = walls;
        for wall in self.terrain.overlaps(body.capsule(feet).with_radius(body.wall_offset + to_hold.length()))
        {
            let is_beside = !wall.is_inside() && wall.normal.dot(hold.normal) > SHARPEST_TURN;
            let is_lower_edge = (-STEEPEST_EDGE_Y..0.0).contains(&wall.normal.y);
            if wall.source.climbable && (body.is_facet(wall.normal) || is_lower_edge) && is_beside {
                walls.demand(wall.normal, body.wall_offset - wall.distance);
                cramped.demand(wall.normal, (body.wall_offset - wall.distance).min(0.0));
            }
        }
        walls.nearest(to_hold).or_else(|| cramped.nearest(to_hold)).unwrap_or_default()
    }

    /// The hit of the top ray where a shift has led, or what is wrong with the wall there.
    /// A climber that is asked to `rise` never takes its feet off the wall, since it would fall and climb the same way again.
    /// Nor does one turn onto a face that only its hands reach, such as the end of a sill.
    fn try_limbs(
        &mut self,
        way: DVec2,
        rise: f64,
        feet: DVec3,
        hold: &Hold,
    ) -> Result<Option<Contact>, Refusal> {
        let (body, terrain) = (self.terrain.body, &mut *self.terrain);
        let ledge = self.ledge.map(|height| feet + DVec3::Y * height);
        let grips =
            |terrain: &mut Terrain, side| ledge.is_some_and(|top| hold.grips_ledge(terrain, top, side));
        if way.x != 0.0
            && hold.is_barred_beside(terrain, feet, way.x.signum())
            && !grips(terrain, way.x.signum())
        {
            return Err(Refusal::NotClimbable);
        }
        let top = (way.y > 0.0).then(|| hold.reach_up(terrain, feet)).flatten();
        if hold.is_barred_by(terrain, top) || (way.y < 0.0 && hold.is_barred_below(terrain, feet)) {
            return Err(Refusal::NotClimbable);
        }
        let has_hold = if way.y > 0.0 {
            hold.has_handhold(terrain, body.head(feet), top)
        } else {
            // A ledge that has just been caught may be under the shoulders.
            let hands = ledge.map_or(body.shoulders(feet), |top| top.min(body.shoulders(feet)));
            way.x == 0.0 || way.y < 0.0 || hold.has_handhold(terrain, hands, None) || grips(terrain, 0.0)
        };
        let is_turning = hold.outward().dot(self.hold.outward()) < SAME_WAY;
        let needs_feet = rise > 0.0
            || (is_turning && self.hold.keeps_feet(terrain, if rise < 0.0 { feet } else { self.feet }, rise));
        let holds = has_hold && (!needs_feet || hold.keeps_feet(terrain, feet, rise));
        holds.then_some(top).ok_or(Refusal::NoHold)
    }
}
