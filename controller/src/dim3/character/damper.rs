//! A filter on moves that stops the character from shaking.
//!
//! A move depends on which face is held or stood on. Where rough faces meet, that choice can flip on
//! every tick, and each move then undoes the one before. No single move is wrong, so it takes a
//! memory to tell: a second reversal running is not made.

use glam::{DVec3, Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// Seconds for which a reversal is refused. Then it is made, in case it is the only way on.
const LONGEST_REST: f32 = 0.25;

/// The latest move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Damper {
    stick: Vec2,
    moved: Vec3,
    was_reversal: bool,
    rested: f32,
}

impl Damper {
    /// Whether to make `moved`, which the player's `stick` led to. A move under `slop` is no move.
    pub fn allows(&mut self, stick: Vec2, moved: DVec3, slop: f64, dt: f32) -> bool {
        if self.was_reversal && self.rested < LONGEST_REST && self.is_reversal(stick, moved, slop) {
            self.rested += dt;
            return false;
        }
        self.note(stick, moved, slop);
        true
    }

    /// Remembers a move that is made whatever came before, as a fall is.
    pub fn note(&mut self, stick: Vec2, moved: DVec3, slop: f64) {
        let was_reversal = self.is_reversal(stick, moved, slop);
        *self = Self { stick, moved: moved.as_vec3(), was_reversal, rested: 0.0 };
    }

    fn is_reversal(&self, stick: Vec2, moved: DVec3, slop: f64) -> bool {
        stick == self.stick && moved.length() > slop && moved.as_vec3().dot(self.moved) < 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shake_is_refused_unless_the_player_makes_it() {
        let allowed = |sticks: [f32; 5]| {
            let (mut damper, mut moves) = (Damper::default(), [1.0, -1.0, 1.0, 1.0, -1.0].into_iter());
            sticks.map(|x| damper.allows(Vec2::X * x, DVec3::X * moves.next().unwrap(), 0.001, 0.01))
        };
        assert_eq!(allowed([1.0; 5]), [true, true, false, false, true]);
        assert_eq!(allowed([1.0, -1.0, 1.0, 1.0, -1.0]), [true; 5]);
    }
}
