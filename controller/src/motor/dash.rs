//! A dash: a set distance in a set time, level and without gravity.

use crate::tolerance::TIMER_SLACK;
use serde::{Deserialize, Serialize};

/// A change of speed of less than this share of a dash's own, as a fan makes in a tick, does not end that dash.
const SHRUGGED_OFF: f32 = 0.1;

/// The settings of a dash.
#[derive(Clone, Copy)]
pub(crate) struct DashRules {
    pub distance: f32,
    pub time: f32,
    pub in_air: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Dash {
    held: bool,
    distance_left: f32,
    seconds_left: f32,
    used_in_air: u32,
}

impl Dash {
    /// Reads the button. True on the tick of a press.
    pub fn read_button(&mut self, held: bool) -> bool {
        !std::mem::replace(&mut self.held, held) && held
    }

    /// Begins a dash, unless one is under way or none is left. Returns whether it did.
    pub fn try_begin(&mut self, rules: DashRules, is_supported: bool) -> bool {
        let begins =
            rules.distance > 0.0 && !self.is_on() && (is_supported || self.used_in_air < rules.in_air);
        if begins {
            (self.distance_left, self.seconds_left) = (rules.distance, rules.time);
            self.used_in_air += u32::from(!is_supported);
        }
        begins
    }

    pub fn is_on(&self) -> bool {
        self.distance_left > 0.0
    }

    /// The distance of this tick. Every tick has an equal share, so that no tick rate changes the whole.
    pub fn advance(&mut self, dt: f32) -> f32 {
        let distance = self.distance_left / (self.seconds_left / dt - TIMER_SLACK).ceil().max(1.0);
        (self.distance_left, self.seconds_left) = (self.distance_left - distance, self.seconds_left - dt);
        distance
    }

    /// Whether it is under way, and too fast for a `change` of speed to end it.
    pub fn outweighs(&self, change: f32) -> bool {
        self.is_on() && change * self.seconds_left < SHRUGGED_OFF * self.distance_left
    }

    /// Goes faster by `speed` for the rest of its time.
    pub fn speed_up(&mut self, speed: f32) {
        self.distance_left += speed * self.seconds_left;
    }

    pub fn end(&mut self) {
        self.distance_left = 0.0;
    }

    pub fn refill(&mut self) {
        self.used_in_air = 0;
    }
}
