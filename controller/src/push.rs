//! Pushing a dynamic body, in either number of dimensions.

/// What carries a body is looked for this many times half its size under it: past a tall stack of crates.
pub(crate) const DEEPEST_GROUND: f32 = 24.0;
/// And from this share of the way to its sides, so that what it only brushes is missed.
pub(crate) const UNDER_THE_SIDES: f32 = 0.98;

/// The impulse that takes a body of `mass`, which goes at `present`, to `speed` along the same line. It is
/// zero if the body is that fast already. A body heavier than `full_speed_mass` is slower, in proportion.
pub(crate) fn impulse(speed: f32, present: f32, mass: f32, full_speed_mass: f32) -> f32 {
    let speed = speed * (full_speed_mass / mass).min(1.0);
    let missing = speed - present;
    // Friction will take about as much again during the next step, so half of that is paid ahead.
    let ahead = missing.abs().min(speed.abs()).copysign(speed) / 2.0;
    if missing * speed > 0.0 { (missing + ahead) * mass } else { 0.0 }
}
