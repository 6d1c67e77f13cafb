//! Finding the ground, and following it at one speed.
//!
//! A walk is a chain of straight segments. Each ends where the face underfoot does, or where a cast
//! along it meets the next, so crests and valleys are taken exactly at any speed.
//!
//! ```text
//!           2       3
//!         ,--->-------.
//!    1   /  __________ \ 4
//!   --->'  /          \ v
//!   ______/            \
//! ```

use super::cast::Contact;
use super::{Caster, MOST_FACES, MOST_SEGMENTS, Mover};
use crate::dim2::Purpose;
use glam::DVec2;

impl<C: Caster> Mover<'_, C> {
    /// Finds again the ground that the last tick ended on, unless this one jumps.
    #[inline]
    pub fn keep_to_ground(&mut self) {
        if self.keeps_to_ground {
            self.ground = self.settle(self.lip + self.lifted);
        }
    }

    /// Finds what is right under the feet, without moving.
    pub(super) fn find_ground_in_place(&mut self) {
        let below = self.cast(Purpose::FindGround, DVec2::NEG_Y, self.clearance);
        self.ground = below.filter(|contact| self.is_ground(contact.normal));
    }

    /// Lowers the box onto ground that is at most `depth` below, down any steep faces on the way.
    /// If there is none, the box stays where it was.
    #[inline]
    pub(super) fn settle(&mut self, depth: f64) -> Option<Contact> {
        let start = self.at;
        for _ in 0..MOST_FACES {
            let left = depth - (start.y - self.at.y);
            let Some(face) = self.go(Purpose::FindGround, DVec2::NEG_Y, left).stop else { break };
            if self.is_ground(face.normal) {
                self.rise_out_of(&face);
                return Some(face);
            }
            let (downhill, left) = (face.normal.x.signum(), depth - (start.y - self.at.y));
            if let Some(ground) = self.slide_down(&face, left / -face.tangent(downhill).y).stop {
                return Some(ground);
            }
            if start.y - self.at.y >= depth - self.rounding {
                break;
            }
        }
        self.at = start;
        None
    }

    /// Regains the clearance over `ground` if the feet are too close to it, or just inside a one-way.
    #[inline]
    pub(super) fn rise_out_of(&mut self, ground: &Contact) {
        if ground.distance < -self.clearance / 2.0 {
            self.go(Purpose::Step, DVec2::Y, -ground.distance);
        }
    }

    /// How far it is along `face` to just past its end on `side`.
    #[inline]
    pub(super) fn length_to_end(&self, face: &Contact, side: f64) -> f64 {
        ((face.end(side).x - self.at.x) / face.tangent(side).x).max(0.0) + self.clearance
    }

    /// Walks `distance` along the ground, to the right if positive. Returns the part of it that
    /// is left if the ground ends.
    #[inline]
    pub fn walk(&mut self, distance: f64) -> f64 {
        if self.ground.is_some() { self.follow_ground(distance) } else { distance }
    }

    fn follow_ground(&mut self, distance: f64) -> f64 {
        let (side, mut left) = (distance.signum(), distance.abs());
        for _ in 0..MOST_SEGMENTS {
            let Some(ground) = self.ground else { return left.max(0.0) * side };
            if left <= self.rounding {
                break;
            }
            let rise = ground.tangent(side).y;
            if rise > 0.0 && ground.normal.y < self.rules.climb_normal_y {
                self.block(side, &ground);
                break;
            } else if rise < 0.0 && ground.normal.y < self.rules.descend_normal_y {
                (self.ground, self.keeps_to_ground) = (None, false);
            } else if let Some(covered) = self.walk_segment(&ground, side, left) {
                left -= covered;
                self.mark_corner();
            } else {
                break;
            }
        }
        0.0
    }

    /// Walks at most `length` along `ground`, and finds what comes next. Returns the distance
    /// covered, or `None` if the walk ends here.
    #[inline]
    fn walk_segment(&mut self, ground: &Contact, side: f64, length: f64) -> Option<f64> {
        let (from, tangent) = (self.at, ground.tangent(side));
        // A segment runs three clearances past the face's end, one of them from `length_to_end`. The swept
        // box is two clearances narrower than the character, so that bridges a hole of the character's width.
        // A climb stops at the face's end instead, or it would hit a low ceiling; a level segment follows.
        let beyond = if tangent.y > 0.0 { -self.clearance } else { 2.0 * self.clearance };
        let to_end = self.length_to_end(ground, side) + beyond;
        let segment = self.go(Purpose::Sideways, tangent, length.min(to_end));
        if segment.length > self.rounding {
            let contacts = &mut self.outcome.contacts;
            (contacts.climbing, contacts.descending) = (tangent.y > 0.0, tangent.y < 0.0);
        }
        match segment.stop {
            Some(face) if self.is_ground(face.normal) => self.ground = Some(face),
            None if tangent.y > 0.0 && to_end < length => self.ground = Some(ground.level_at(self.at)),
            Some(wall) if let Some(forward) = self.step_up(&wall, side, self.step_height()) => {
                return Some(segment.length + forward);
            }
            stop => {
                stop.inspect(|wall| self.block(side, wall));
                let forward = self.leave_if_past(ground, side);
                // A drop that only slides the box back is not taken, or steady input would shake the box.
                let is_set_back = self.ground.is_some() && (self.at.x - from.x) * side <= 0.0;
                if is_set_back {
                    (self.at, self.ground) = (from, Some(*ground));
                }
                return (stop.is_none() && !is_set_back).then_some(segment.length + forward);
            }
        }
        Some(segment.length)
    }

    /// If the box has passed the end of `ground`, looks for the next, up to a step below.
    /// Returns how far forward that took it.
    #[inline]
    fn leave_if_past(&mut self, ground: &Contact, side: f64) -> f64 {
        let from = self.at;
        if (from.x - ground.end(side).x) * side >= 0.0 {
            self.ground = self.settle(self.step_depth());
            // A way down that slides back under the ledge is a fall, and not a step.
            if self.ground.is_some() && (from.x - self.at.x) * side > self.lip {
                (self.at, self.ground, self.keeps_to_ground) = (from, None, false);
            }
        }
        ((self.at.x - from.x) * side).max(0.0)
    }
}
