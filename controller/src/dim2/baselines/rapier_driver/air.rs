//! Moving through the air, and on ladders.

use super::{Driver, is_ceiling};
use crate::dim2::ladder::Ladder;
use crate::dim2::terrain::Detail;
use crate::dim2::{Purpose, Role};
use glam::Vec2;

/// A rise or fall that gets less than this share of the way is wedged.
const WEDGED: f32 = 0.05;

impl Driver<'_> {
    /// Moves `distance` to the right, as far as the first wall.
    pub(super) fn fly(&mut self, distance: f32) {
        let least_y = self.ground_normal_y;
        let is_wall = |normal: Vec2| normal.y < least_y && normal.x * distance < 0.0;
        if distance != 0.0
            && let Some(wall) = self.slide(Purpose::Sideways, Vec2::X * distance, is_wall)
        {
            self.block(distance.signum(), wall);
        }
    }

    /// Rises by `height`, as far as the first ceiling.
    pub(super) fn rise(&mut self, height: f32) {
        let start = self.at;
        let ceiling = self.slide(Purpose::Vertical, Vec2::Y * height, is_ceiling);
        let risen = self.at.y - start.y;
        let is_stopped = ceiling.is_some() || (risen < WEDGED * height && height > self.tolerance);
        if is_stopped && !self.correct_corner(height - risen) {
            self.outcome.meet_ceiling(ceiling.map(|ceiling| ceiling.collider.into()));
        }
    }

    /// Gets round a ceiling's corner in three moves: aside by `corner_correction`, up by `height`, and back.
    fn correct_corner(&mut self, height: f32) -> bool {
        let (start, allowance) = (self.at, self.step.settings.motor.corner_correction);
        let height = height.max(2.0 * self.step.settings.rapier.offset);
        allowance > 0.0
            && [-1.0, 1.0].into_iter().any(|side| {
                self.slide(Purpose::Nudge, Vec2::X * side * allowance, |normal| normal.x * side < -0.5);
                let is_clear = self.slide(Purpose::Nudge, Vec2::Y * height, is_ceiling).is_none();
                if is_clear {
                    self.slide(Purpose::Nudge, Vec2::X * (start.x - self.at.x), |_| true);
                } else {
                    self.at = start;
                }
                is_clear
            })
    }

    /// Falls by `depth`, as far as the first ground.
    pub(super) fn fall(&mut self, depth: f32) {
        let (start, least_y) = (self.at, self.ground_normal_y);
        self.slide(Purpose::Vertical, Vec2::NEG_Y * depth, |normal| normal.y >= least_y);
        self.outcome.is_wedged = start.y - self.at.y < WEDGED * depth && depth > self.tolerance;
        if self.find_ground().is_some() {
            self.snap_to_ground();
        }
    }

    /// Casts to either side for a wall, so that a wall jump needs no push at it first.
    pub(super) fn look_for_walls(&mut self) {
        for side in [-1.0, 1.0] {
            let Some((handle, hit)) = self.cast(Purpose::LookAhead, self.at, Vec2::X * side) else {
                continue;
            };
            if self.role_of(handle) == Role::Solid && !self.is_ground(hit.normal1) && !is_ceiling(hit.normal1)
            {
                self.outcome.wall_side = side;
                self.outcome.wall_speed = self.step.velocity_of(handle.into(), self.at.as_dvec2()).x;
            }
        }
    }

    /// Climbs `ladder`, and stops with the feet level with its top. A climb that is blocked steers for
    /// the ladder's middle, which leads it into a narrow shaft.
    pub(super) fn climb(&mut self, ladder: Ladder, wanted: Vec2) {
        let (start, rise) = (self.at, wanted.y.min((ladder.top as f32 - self.feet_y()).max(0.0)));
        self.open_above = if rise < 0.0 { ladder.bottom as f32 + self.tolerance } else { f32::INFINITY };
        let least_y = self.ground_normal_y;
        let stops = |normal: Vec2| if rise > 0.0 { is_ceiling(normal) } else { normal.y >= least_y };
        let is_blocked = rise != 0.0 && self.slide(Purpose::Vertical, Vec2::Y * rise, stops).is_some();
        let leads_on = rise > 0.0 || (ladder.bottom as f32) < self.feet_y() - self.tolerance;
        let left = (rise.abs() - self.at.distance(start)).max(0.0);
        let to_middle = (ladder.middle_x as f32 - self.at.x).clamp(-left, left);
        let steers = is_blocked && leads_on && wanted.x == 0.0 && to_middle != 0.0;
        self.fly(if steers { to_middle } else { wanted.x });
        if rise <= 0.0 && !steers {
            self.find_ground();
        }
    }

    /// Ladders and other characters are sensed as the other controllers sense them; that moves nothing.
    pub(super) fn ladder(&mut self, margin: f32) -> Option<Ladder> {
        let (centre, half) = (self.at.as_dvec2(), self.step.settings.size.as_dvec2() / 2.0);
        let (margin, tolerance) = (f64::from(margin + self.tolerance), f64::from(self.tolerance));
        let unit = f64::from(self.step.settings.length_unit);
        let detail = Detail { unit, ground_normal_y: self.ground_normal_y.into() };
        let near = &mut self.scratch.near;
        near.gather(self.step.world, Ladder::region(centre, half, margin).grown(tolerance), detail);
        near.notice_characters(centre, half, tolerance / 2.0, &mut self.outcome.contacts);
        Ladder::at(near, centre, half, margin)
    }

    pub(super) fn notice_ladder(&mut self, was_climbing: bool) {
        let Some(ladder) = self.ladder(0.0) else { return };
        let (centre, half) = (self.at.as_dvec2(), self.shape.half_extents.as_dvec2());
        self.outcome.ladder = ladder.exits(&self.scratch.near, centre, half, 2.0 * f64::from(self.tolerance));
        self.outcome.contacts.on_ladder = was_climbing && !self.outcome.contacts.below;
    }
}
