//! Getting round an edge that is only just in the way: steps, lips and ceiling corners.
//!
//! Each attempt is made of ordinary casts, and is undone if it leads nowhere.

use super::cast::Contact;
use super::{Caster, MOST_FACES, Mover};
use crate::dim2::{Purpose, Role};
use crate::solver::{Firmness, Rule, Way};
use crate::tolerance::ROUNDING;
use glam::DVec2;

impl<C: Caster> Mover<'_, C> {
    /// Climbs `wall` onto ground that is at most `height` above, if there is headroom all the way.
    /// Returns how far forward that took the box.
    pub(super) fn step_up(&mut self, wall: &Contact, side: f64, height: f64) -> Option<f64> {
        let start = self.at;
        let height = if wall.source.role == Role::Character { self.lip } else { height };
        let landing = self.climb_to_ground(*wall, side, start.y + height + self.clearance / 2.0);
        if landing.is_none() {
            self.at = start;
        }
        self.ground = landing.or(self.ground);
        landing.map(|_| (self.at.x - start.x) * side)
    }

    /// Rises to the top of one steep face after another, and no higher, so that a low ceiling beyond
    /// the step is no obstacle.
    fn climb_to_ground(&mut self, mut face: Contact, side: f64, highest: f64) -> Option<Contact> {
        let over_a_lip = self.at.y + self.lip;
        for _ in 0..MOST_FACES {
            let top = if face.extent[0].y > face.extent[1].y { face.extent[0] } else { face.extent[1] };
            let over_top = top + DVec2::new(side, 1.0) * self.clearance;
            if face.normal.y < -ROUNDING || over_top.y > highest {
                return None;
            }
            let ceiling = self.go(Purpose::Step, DVec2::Y, (over_top.y - self.at.y).max(0.0)).stop;
            if ceiling.is_some() && over_top.y <= over_a_lip {
                self.rise_under_riders(over_top.y - self.at.y);
            }
            if self.at.y <= top.y {
                return None;
            }
            let forward = self.go(Purpose::Step, DVec2::X * side, ((over_top.x - self.at.x) * side).max(0.0));
            face = forward.stop.or_else(|| self.go(Purpose::Step, DVec2::NEG_Y, self.lip).stop)?;
            if self.is_ground(face.normal) {
                return Some(face);
            }
            if face.normal.x * side > 0.0 {
                return self.settle(highest - self.step.centre.y);
            }
        }
        None
    }

    /// Rises by `height`, if all that is in the way can be lifted.
    #[cold]
    fn rise_under_riders(&mut self, height: f64) {
        let rule = Rule { way: Way::None, softest: Firmness::Crate, lift: self.lip };
        if self.obstacle(DVec2::Y * height, rule).is_none() {
            (self.at.y, self.is_lifting) = (self.at.y + height, true);
        }
    }

    /// Shifts the box sideways off the nearer end of `face`, by at most `allowance` or a lip, if
    /// that frees its way along `direction`.
    pub(super) fn nudge_past(&mut self, face: &Contact, direction: DVec2, allowance: f64) -> bool {
        let (start, allowance) = (self.at, allowance.max(self.lip));
        let nearer = if start.x - face.extent[0].x < face.extent[1].x - start.x { -1.0 } else { 1.0 };
        for side in [nearer, -nearer] {
            if self.shift_until_free(*face, direction, side, start.x + side * allowance) {
                return true;
            }
            self.at = start;
        }
        false
    }

    fn shift_until_free(&mut self, mut face: Contact, direction: DVec2, side: f64, furthest: f64) -> bool {
        for _ in 0..MOST_FACES {
            let clear = face.end(side).x + side * self.clearance;
            if (clear - furthest) * side > self.clearance / 2.0 {
                return false;
            }
            self.go(Purpose::Nudge, DVec2::X * side, ((clear - self.at.x) * side).max(0.0));
            if (self.at.x - face.end(side).x) * side <= 0.0 {
                return false;
            }
            match self.cast(Purpose::Nudge, direction, 2.0 * self.lip) {
                Some(next) => face = next,
                None => return true,
            }
        }
        false
    }
}
