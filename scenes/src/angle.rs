//! Turns that have the same bits on every platform, which glam's own do not.

use glam::DVec2;

/// The unit vector at `radians` from +x, counter-clockwise.
pub(crate) fn direction(radians: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(radians);
    DVec2::new(cos, sin)
}

/// The radians from `from` to `to`, counter-clockwise.
pub(crate) fn between(from: DVec2, to: DVec2) -> f64 {
    let cos = from.dot(to) / (from.length_squared() * to.length_squared()).sqrt();
    libm::acos(cos.clamp(-1.0, 1.0)) * from.perp_dot(to).signum()
}

/// The turn by `radians` about +y.
#[cfg(feature = "3d")]
pub(crate) fn yaw(radians: f64) -> glam::DQuat {
    let half = direction(radians / 2.0);
    glam::DQuat::from_xyzw(0.0, half.y, 0.0, half.x)
}
