//! Wall time → whole ticks.

/// Seconds of a stalled frame that are made up; the rest is dropped, so a stall cannot snowball.
const LONGEST_FRAME: f64 = 0.25;

/// Deals out fixed ticks at any frame rate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub paused: bool,
    /// Simulated seconds to a real one.
    pub rate: f64,
    /// The part of a tick that has passed. It starts at a half, so that when frames and ticks
    /// have the same rate, jitter does not give one frame two ticks and the next none.
    owed: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { paused: false, rate: 1.0, owed: 0.5 }
    }
}

impl Clock {
    /// How many ticks fall due in `seconds` of wall time.
    pub fn ticks_in(&mut self, seconds: f64, hz: f64) -> usize {
        if self.paused {
            return 0;
        }
        self.owed += seconds.clamp(0.0, LONGEST_FRAME) * self.rate * hz;
        let due = self.owed.floor();
        self.owed -= due;
        due as usize
    }
}
