//! What a character tells the rest of the game about itself.

use serde::{Deserialize, Serialize};
use std::fmt;

/// What a character is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum State {
    /// Walking, jumping or falling.
    #[default]
    Free,
    /// Holding a wall.
    OnWall,
    /// Pulling itself onto a top.
    Mantling,
    /// Holding a ledge, with [`ledge_hang`](super::ClimbSettings::ledge_hang).
    Hanging,
}

impl State {
    /// Every state.
    pub const ALL: &[Self] = &[Self::Free, Self::OnWall, Self::Mantling, Self::Hanging];

    /// The name used in scene files and reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::OnWall => "on-wall",
            Self::Mantling => "mantling",
            Self::Hanging => "hanging",
        }
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Why a character that pushes at a wall, or along it, goes no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Refusal {
    /// The face ahead is not climbable.
    NotClimbable,
    /// The capsule does not fit on the top, or on the way to it.
    NoRoomOnTop,
    /// The top is steeper than `max_slope`.
    TopTooSteep,
    /// Something is in the way, such as a roof.
    Blocked,
    /// The wall ends that way, or leans further than `max_lean`.
    NoHold,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::NotClimbable => "not climbable",
            Self::NoRoomOnTop => "no room on top",
            Self::TopTooSteep => "top too steep",
            Self::Blocked => "blocked",
            Self::NoHold => "nothing to hold",
        })
    }
}

/// Which climbing animation to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum AnimationMode {
    /// None: the character is off the wall.
    #[default]
    Still,
    /// The climbing loop, at [`Animation::climb_rate`].
    Climbing,
    /// The pull onto a top, at [`Animation::mantle_progress`].
    Mantling,
}

/// What an animation system needs to show the climb.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Animation {
    /// Which animation to play.
    pub mode: AnimationMode,
    /// +1 climbing up, -1 climbing down, 0 hanging or blocked.
    pub climb_rate: f32,
    /// +1 moving right along the wall, -1 moving left, 0 hanging or blocked.
    pub side_rate: f32,
    /// How much of the mantle is done, 0 … 1.
    pub mantle_progress: f32,
}
