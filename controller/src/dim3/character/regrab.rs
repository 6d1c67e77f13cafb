//! The wait between leaving a wall and taking one again, while forward is still held.

use crate::motor::REGRAB_WAIT;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Regrab {
    seconds_left: f32,
    runs_in_the_air: bool,
}

impl Regrab {
    /// After letting go of a wall, or losing it. Only time on the ground counts.
    pub const LET_GO: Self = Self { seconds_left: REGRAB_WAIT, runs_in_the_air: false };
    /// After a game has knocked it off a wall.
    pub const KNOCKED_OFF: Self = Self { seconds_left: REGRAB_WAIT, runs_in_the_air: true };

    /// Lets `dt` seconds pass. Releasing forward ends the wait.
    pub fn advance(&mut self, is_pushing: bool, is_grounded: bool, dt: f32) {
        let waited = if is_grounded || self.runs_in_the_air { dt } else { 0.0 };
        self.seconds_left = if is_pushing { (self.seconds_left - waited).max(0.0) } else { 0.0 };
    }

    pub fn is_waiting(self) -> bool {
        self.seconds_left > 0.0
    }
}
