//! The way that a climber went a tick ago, which its next move does not go against.
//!
//! Among cramped faces, each can ask for the opposite of the last. So while the stick is steady, the *course* is one
//! more plane for a [shift](super::shift) to slide along. A tick that gets nowhere frees the next to turn back, as in
//! a sharp corner. It does that only a few times with less than its own width between, since more is going to and fro.
//! For the same reason it goes only one *lap* round a pit that it hardly has room in.

use super::shift::BLOCKED;
use crate::dim3::geometry::Frame;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;

/// The cosine of 25°. A stick that turns by less than that has only wavered.
const STEADY: f64 = 0.9;

/// This many turns back can be the way up a chimney.
const MOST_TURNS: u8 = 3;
/// A lap is turning on the spot if its last corner is fewer than this many of its own widths on from its first.
const SHORTEST_LAP: f64 = 2.0;

/// Each direction is a unit vector, or zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Course {
    /// When it began: to the right, and up.
    asked: DVec2,
    went: DVec3,
    /// How often it has just turned back, and how far it has gone since.
    turns: u8,
    gone: f64,
    is_free: bool,
    lap: Lap,
}

/// How far a climber has just gone round inner corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Lap {
    /// The level direction away from its wall.
    outward: DVec3,
    radians: f64,
    length: f64,
}

impl Lap {
    /// This lap after a move of `length` to that `side`, which ends on a wall that faces `outward`.
    fn after(self, side: f64, length: f64, outward: DVec3, width: f64) -> Self {
        let turn = libm::atan2(outward.cross(self.outward).y * side, outward.dot(self.outward));
        let (radians, length) = (self.radians + turn, self.length + length);
        if radians > 0.0 && length < SHORTEST_LAP * width && self.outward != DVec3::ZERO && side != 0.0 {
            Self { outward, radians, length }
        } else {
            Self { outward, ..Self::default() }
        }
    }
}

impl Course {
    /// This course after a tick that `wanted` a move along the wall, `moved` in the world, and ended on a wall that faces `outward`.
    pub fn after(self, wanted: DVec2, moved: DVec3, outward: DVec3, width: f64) -> Self {
        let asked = if self.asked == DVec2::ZERO { wanted.normalize_or_zero() } else { self.asked };
        let side = if wanted.x == 0.0 { 0.0 } else { wanted.x.signum() };
        let lap = self.lap.after(side, moved.length(), outward, width);
        let Some(went) = moved.try_normalize().filter(|_| moved.length() > BLOCKED * wanted.length()) else {
            return Self { asked, is_free: self.turns < MOST_TURNS || self.gone >= width, lap, ..self };
        };
        let (turns, gone) = match self.is_free && went.dot(self.went) < 0.0 {
            true => (if self.gone < width { self.turns + 1 } else { 1 }, 0.0),
            false => (self.turns, self.gone),
        };
        Self { asked, went, turns, gone: gone + moved.length(), is_free: false, lap }
    }

    /// Whether it has been once round a pit that is too small to go round, and so goes no further sideways.
    pub fn is_penned(self) -> bool {
        self.lap.radians >= TAU
    }

    /// The direction that a move must not go against, or zero.
    pub fn binding(self) -> DVec3 {
        if self.is_free { DVec3::ZERO } else { self.went }
    }

    /// Whether `wanted` asks for the same again.
    pub fn is_kept_by(&self, wanted: DVec2) -> bool {
        self.asked.dot(wanted.normalize_or_zero()) > STEADY && self.asked.x * wanted.x >= 0.0
    }

    /// Turns with the wall.
    pub fn ride(&mut self, motion: Frame) {
        (self.went, self.lap.outward) = (motion.turned(self.went), motion.turned(self.lap.outward));
    }
}
