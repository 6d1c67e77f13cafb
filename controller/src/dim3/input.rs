//! What the player holds.

use super::Settings;
use crate::motor::usable_axis;
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Root motion is cut to this many metres a tick, so that a wild value cannot gather a whole level.
const LONGEST_ROOT_MOTION: f32 = 10.0;

/// Everything that is held on one tick. Presses are derived from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Input {
    /// Left to right, -1 … 1: strafes, or moves along the wall.
    pub x: f32,
    /// Back to forward, -1 … 1: walks, or climbs down and up.
    pub y: f32,
    /// Right to left, -1 … 1: turns the facing while free.
    pub turn: f32,
    /// The jump button.
    pub jump: bool,
    /// Lets go of the wall.
    pub drop: bool,
    /// How far an animation moved its root in this tick, in place of the built-in speeds. It is in
    /// the character's frame: +x is right, +y up and -z forward. Walking reads x and z, climbing reads
    /// x and y, and a mantle advances along its path by the length. The move is still swept.
    pub root_motion: Option<Vec3>,
}

impl Input {
    /// The two axes and the jump button, and nothing else held.
    pub fn new(x: f32, y: f32, jump: bool) -> Self {
        Self { x, y, jump, ..Self::default() }
    }

    /// The same input with every number in range.
    pub(super) fn usable(self, settings: &Settings) -> Self {
        let longest = LONGEST_ROOT_MOTION * settings.length_unit;
        let cut =
            |motion: Vec3| if motion.is_finite() { motion.clamp_length_max(longest) } else { Vec3::ZERO };
        Self {
            x: usable_axis(self.x),
            y: usable_axis(self.y),
            turn: usable_axis(self.turn),
            root_motion: self.root_motion.map(cut),
            ..self
        }
    }
}
