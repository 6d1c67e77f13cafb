//! The parts of a motor that are the same in two and three dimensions.

mod jump;
mod smoothing;

pub(crate) use jump::{Arc, Jump};
pub(crate) use smoothing::Smoothed;

/// A longer tick than this, in seconds, is a stall and is played as this long.
const LONGEST_TICK: f32 = 0.25;

/// The time step to simulate, or `None` if no time passes.
pub(crate) fn usable_time_step(dt: f32) -> Option<f32> {
    /// Shorter than this, in seconds, a speed can no longer be told from a distance.
    const SHORTEST_TICK: f32 = 1e-6;
    (dt >= SHORTEST_TICK).then(|| dt.min(LONGEST_TICK))
}

/// An input axis within -1 … 1, with NaN read as released.
pub(crate) fn usable_axis(axis: f32) -> f32 {
    if axis.is_nan() { 0.0 } else { axis.clamp(-1.0, 1.0) }
}
