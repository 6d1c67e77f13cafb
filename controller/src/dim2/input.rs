//! What is asked of a tick: by the player, and then by a motor.

use super::motor::{MoveMode, Wish};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// What the player holds. Presses are derived from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Input {
    /// Left to right, -1 … 1.
    pub x: f32,
    /// Down to up, -1 … 1: climbs ladders, and down with jump drops through a one-way platform.
    pub y: f32,
    /// The jump button.
    pub jump: bool,
    /// Crouches, if [`crouch_height`](super::BodySettings::crouch_height) is set.
    pub crouch: bool,
    /// The dash button, if [`dash_distance`](super::MotorSettings::dash_distance) is set.
    pub dash: bool,
}

impl Input {
    /// The two axes and the jump button, and nothing else held.
    pub fn new(x: f32, y: f32, jump: bool) -> Self {
        Self { x, y, jump, ..Self::default() }
    }
}

/// What is wanted of one tick: made by [`Character::steer`](super::Character::steer), or by a game's own motor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intent {
    /// Its displacement is in the world's axes.
    pub(super) wish: Wish,
    pub(super) dt: f32,
}

impl Intent {
    /// A move by `displacement` that takes `dt` seconds. On the ground, the sideways part is measured along the
    /// surface, and only an upward part leaves it. The classics read the sideways part alone.
    pub fn new(displacement: Vec2, dt: f32) -> Self {
        Self { wish: Wish { displacement, ..Wish::default() }, dt }
    }

    /// The same jump, drop or climb with another displacement, as when wind is added to it.
    #[must_use]
    pub fn with_displacement(mut self, displacement: Vec2) -> Self {
        self.wish.displacement = displacement;
        self
    }

    /// The same move, down through the one-way platform under the feet.
    #[must_use]
    pub fn dropping(mut self) -> Self {
        self.wish.mode = MoveMode::Drop;
        self
    }

    /// How far it wants to move.
    pub fn displacement(&self) -> Vec2 {
        self.wish.displacement
    }
}
