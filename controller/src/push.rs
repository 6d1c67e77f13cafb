//! Pushing a dynamic body, in either number of dimensions.

/// What carries a body is looked for this many times its size under its centre: past a stack of crates, or a jump.
pub(crate) const DEEPEST_GROUND: f32 = 3.0;

/// The impulse that takes a body of `mass`, which goes at `present`, to `speed` along the same line. It is
/// zero if the body is that fast already. A body heavier than `full_speed_mass` is slower, in proportion.
pub(crate) fn impulse(speed: f32, present: f32, mass: f32, full_speed_mass: f32) -> f32 {
    let speed = speed * (full_speed_mass / mass).min(1.0);
    let missing = speed - present;
    // Friction will take about as much again during the next step, so half of that is paid ahead.
    let ahead = missing.abs().min(speed.abs()).copysign(speed) / 2.0;
    if missing * speed > 0.0 { (missing + ahead) * mass } else { 0.0 }
}
