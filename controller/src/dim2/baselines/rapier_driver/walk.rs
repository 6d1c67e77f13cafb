//! Walking at the motor's speed along the ground.
//!
//! `move_shape` projects a move onto the slope that it hits, so a level move comes out short uphill and,
//! once snapped, long downhill. The driver aims each move along the ground instead, and spends what a
//! change of slope cut off on a further move.

use super::{Collision, Driver, is_ceiling};
use crate::dim2::Purpose;
use glam::Vec2;

/// The most moves along the ground in one tick.
const MOST_MOVES: usize = 12;
/// A walk is done when it is within this share of its length.
const LENGTH_TOLERANCE: f32 = 0.01;
/// The sine of the angle, about 1°, within which two normals are taken for one slope.
const SAME_SLOPE: f32 = 0.02;
/// A walk is aimed this many offsets above rapier's gap. Exactly at the gap, its casts hit the ground by chance.
const LIFT: f32 = 0.1;
/// Ground more than this many offsets away is snapped to.
const RESTING_GAP: f32 = 1.3;

impl Driver<'_> {
    /// Walks `distance` along the ground, to the right if positive. Returns the part that is left if the ground ends.
    pub(super) fn walk(&mut self, distance: f32) -> f32 {
        if distance == 0.0 && self.find_ground().is_some() {
            return 0.0;
        }
        let (side, start) = (distance.signum(), self.at);
        let (mut left, mut normal) = (distance.abs(), self.step.last.contacts.ground_normal);
        let mut is_grounded = None;
        for _ in 0..MOST_MOVES {
            if left <= LENGTH_TOLERANCE * distance.abs() {
                break;
            }
            let slope = if self.is_ground(normal) { normal } else { Vec2::Y };
            let (from, tangent) = (self.at, -slope.perp() * side);
            is_grounded = None;
            match self.move_along(tangent, left) {
                Some(next) if self.is_ground(next.normal) => normal = next.normal,
                Some(wall) if !self.get_past(tangent, left - self.at.distance(from)) => {
                    self.block(side, wall);
                    break;
                }
                stop => {
                    is_grounded = Some(stop.is_some() || self.snap_to_ground());
                    normal = self.outcome.contacts.ground_normal;
                    if stop.is_none() && is_grounded == Some(true) && normal.dot(tangent) > SAME_SLOPE {
                        left -= self.shorten_over_crest(from, tangent, left);
                        normal = self.outcome.contacts.ground_normal;
                        continue;
                    }
                }
            }
            left -= (self.at - from).dot(tangent).max(0.0);
            if is_grounded == Some(false) {
                return left.max(0.0) * side;
            }
        }
        if is_grounded.is_none() {
            self.snap_to_ground();
        }
        let contacts = &mut self.outcome.contacts;
        let grade = -contacts.ground_normal.x * side;
        if contacts.below && self.at.x != start.x {
            (contacts.climbing, contacts.descending) = (grade > SAME_SLOPE, grade < -SAME_SLOPE);
        }
        0.0
    }

    /// One move of `length` along `tangent`, cut at the first face that leans against it.
    fn move_along(&mut self, tangent: Vec2, length: f32) -> Option<Collision> {
        let (offset, normal) = (self.step.settings.rapier.offset, tangent.perp() * tangent.x.signum());
        let ground = self.outcome.ground.or(self.step.last.ground);
        let gap = ground.map_or(0.0, |it| -it.offset.dot(normal) - self.shape.half_extents.dot(normal.abs()));
        let lift = ((1.0 + LIFT) * offset - gap).clamp(0.0, LIFT * offset);
        self.slide(Purpose::Sideways, tangent * length + normal * lift, |hit| hit.dot(tangent) < -SAME_SLOPE)
    }

    /// The snap down past a crest lengthens a move, so a move that came out too long is made again, shorter.
    /// Returns the distance covered.
    fn shorten_over_crest(&mut self, from: Vec2, tangent: Vec2, length: f32) -> f32 {
        let (end, covered) = (self.at, self.at.distance(from));
        if covered > (1.0 + LENGTH_TOLERANCE) * length {
            self.at = from;
            self.move_along(tangent, length * length / covered);
            if !self.snap_to_ground() {
                self.at = end;
                self.find_ground();
            }
        }
        self.at.distance(from)
    }

    /// Moves down onto the ground, if there is any within the snap distance. rapier's own snap skips a move that rose.
    pub(super) fn snap_to_ground(&mut self) -> bool {
        let (settings, start) = (self.step.settings, self.at);
        let gap = self.find_ground();
        if settings.rapier.snap_to_ground == 0.0
            || gap.is_some_and(|gap| gap <= RESTING_GAP * settings.rapier.offset)
        {
            return gap.is_some();
        }
        let least_y = self.ground_normal_y;
        // Past a crest, the ground is below by what the walk rose and by what the far slope has dropped.
        let (risen, run) = (start.y - self.step.centre.y as f32, self.step.wanted.x.abs() as f32);
        let least = settings.rapier.snap_to_ground.max(settings.body.step_height + self.tolerance);
        let depth = |normal_y: f32| {
            least.max(risen.max(0.0) + run * (1.0 / (normal_y * normal_y) - 1.0).sqrt().max(1.0))
        };
        let landing =
            self.slide(Purpose::FindGround, Vec2::NEG_Y * depth(least_y), |normal| normal.y >= least_y);
        if landing.is_none_or(|ground| start.y - self.at.y > depth(ground.normal.y)) {
            self.at = start;
        }
        self.find_ground().is_some()
    }

    /// Tries a step along the ground, and then a level one, which leads over a crest under a low ceiling.
    fn get_past(&mut self, tangent: Vec2, length: f32) -> bool {
        self.step_up(tangent, length)
            || (tangent.y > SAME_SLOPE && self.step_up(Vec2::X * tangent.x.signum(), length))
    }

    /// Takes a step as three moves: up, across and down. rapier's autostep sees only steps on the right.
    fn step_up(&mut self, tangent: Vec2, length: f32) -> bool {
        let (start, least_y) = (self.at, self.ground_normal_y);
        let height = self.step.settings.body.step_height.max(self.tolerance);
        let offset = self.step.settings.rapier.offset;
        let length = length.max(2.0 * offset);
        self.slide(Purpose::Step, Vec2::Y * height, is_ceiling);
        let raised = self.at;
        self.slide(Purpose::Step, tangent * length, |normal| {
            normal.y < least_y && normal.dot(tangent) < -SAME_SLOPE
        });
        let has_stepped = (self.at - raised).dot(tangent) > 0.5 * least_y * length && {
            self.slide(Purpose::Step, Vec2::NEG_Y * height, |normal| normal.y >= least_y);
            self.find_ground().is_some() && (self.at.x - start.x) * tangent.x > offset / 2.0
        };
        if !has_stepped {
            self.at = start;
        }
        has_stepped
    }
}
