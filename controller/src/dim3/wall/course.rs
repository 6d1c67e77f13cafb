//! The way that a climber went a tick ago, which its next move does not go against.
//!
//! Among cramped faces, each can ask for the opposite of the last. So while the stick is steady, the *course* is one
//! more plane for a [shift](super::shift) to slide along. A tick that gets nowhere frees the next to turn back, as in
//! a sharp corner. It does that only a few times with less than its own width between, since more is going to and fro.

use super::shift::BLOCKED;
use crate::dim3::geometry::Frame;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// The cosine of 25°. A stick that turns by less than that has only wavered.
const STEADY: f64 = 0.9;

/// This many turns back can be the way up a chimney.
const MOST_TURNS: u8 = 3;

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
}

impl Course {
    /// This course after a tick that `wanted` a move along the wall, and `moved` in the world.
    pub fn after(self, wanted: DVec2, moved: DVec3, width: f64) -> Self {
        let asked = if self.asked == DVec2::ZERO { wanted.normalize_or_zero() } else { self.asked };
        let Some(went) = moved.try_normalize().filter(|_| moved.length() > BLOCKED * wanted.length()) else {
            return Self { asked, is_free: self.turns < MOST_TURNS || self.gone >= width, ..self };
        };
        let (turns, gone) = match self.is_free && went.dot(self.went) < 0.0 {
            true => (if self.gone < width { self.turns + 1 } else { 1 }, 0.0),
            false => (self.turns, self.gone),
        };
        Self { asked, went, turns, gone: gone + moved.length(), is_free: false }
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
        self.went = motion.turned(self.went);
    }
}
