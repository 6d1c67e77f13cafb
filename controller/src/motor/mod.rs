//! The parts of a motor that are the same in two and three dimensions.

mod dash;
mod jump;
mod smoothing;

pub(crate) use dash::{Dash, DashRules};
pub(crate) use jump::{Arc, Fall, Jump};
pub(crate) use smoothing::{Easing, Smoothed};

use crate::tolerance::F32_ROUNDING;
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A launch that no tick has begun yet, in the world's axes. What is sideways in it depends on the up of that tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Launch<V> {
    pub velocity: V,
    /// The character's velocity until then.
    pub replaced: V,
}

/// An axis pushed further than this means up or down, so that a stick held sideways does not.
pub(crate) const DELIBERATE: f32 = 0.3;

/// A longer tick than this, in seconds, is a stall and is played as this long.
const LONGEST_TICK: f32 = 0.25;

/// Seconds after being knocked off a ladder or a wall, or letting go of a wall, before a push takes one again.
pub(crate) const REGRAB_WAIT: f32 = 0.25;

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

/// A number of seconds or a share that is not negative, with NaN read as 0.
pub(crate) fn usable_amount(amount: f32) -> f32 {
    if amount > 0.0 { amount.min(f32::MAX) } else { 0.0 }
}

/// Whether a `part` of a velocity whose greatest part is `whole` is more than a game's sines and sums can leave of nothing.
pub(crate) fn is_meant(part: f32, whole: f32) -> bool {
    part.abs() > F32_ROUNDING * whole
}

/// Whether a `velocity` in the character's frame is meant to go anywhere but straight up or down.
pub(crate) fn is_aslant(velocity: Vec3) -> bool {
    is_meant(velocity.x.abs().max(velocity.z.abs()), velocity.y.abs())
}

/// `speed` plus as much of `change` as brings it nearer to 0.
#[cfg(feature = "2d")]
pub(crate) fn slowed_by(speed: f32, change: f32) -> f32 {
    (speed + change).max(speed.min(0.0)).min(speed.max(0.0))
}

/// The speed at which a tick's flight met ground that rises at `lift`, after the `share` of it that was free. `mean` is
/// the tick's mean upward speed, and `gain` the downward speed that it adds.
pub(crate) fn landing_speed(mean: f32, gain: f32, share: f32, lift: f32) -> f32 {
    let (first, last) = (mean + gain / 2.0, mean - gain / 2.0);
    let fall = if mean < 0.0 {
        (first * first + (last * last - first * first) * share.clamp(0.0, 1.0)).sqrt()
    } else {
        -mean
    };
    (fall + lift).max(0.0)
}

/// The part of a walk's `rise` that ground of this `grade` does not explain over a level distance of `run`.
/// Less than `least` is none.
pub(crate) fn step_in(rise: f64, run: f64, grade: f64, least: f64) -> f32 {
    let step = rise.abs() - run * grade;
    if step > least { step.copysign(rise) as f32 } else { 0.0 }
}
