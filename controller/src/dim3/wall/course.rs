//! The way that a climber went a tick ago, which its next move does not go against.
//!
//! Among cramped faces, each can ask for the opposite of the last. So while the stick is steady, the *course* is one
//! more plane for a [shift](super::shift) to slide along. A tick that gets nowhere has no course, and frees the next.

use crate::dim3::geometry::Frame;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// The cosine of 25°. A stick that turns by less than that has only wavered.
const STEADY: f64 = 0.9;

/// Each direction is a unit vector, or zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Course {
    /// To the right, and up.
    asked: DVec2,
    pub went: DVec3,
}

impl Course {
    /// That of a tick that `wanted` a move along the wall, and `moved` in the world.
    pub fn of(wanted: DVec2, moved: DVec3) -> Self {
        Self { asked: wanted.normalize_or_zero(), went: moved.normalize_or_zero() }
    }

    /// Whether `wanted` asks for the same again.
    pub fn is_kept_by(&self, wanted: DVec2) -> bool {
        self.asked.dot(wanted.normalize_or_zero()) > STEADY
    }

    /// Turns with the wall.
    pub fn ride(&mut self, motion: Frame) {
        self.went = motion.turned(self.went);
    }
}
