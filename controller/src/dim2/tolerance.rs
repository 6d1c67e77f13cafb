//! The tolerances that several 2D modules share; the others are beside their one use.
//! Lengths are in metres and scale with `length_unit`.

/// The box that is swept is this much smaller than the character's on every side, and stops this
/// far short of what it hits. So the character rests flush, fits a gap of exactly its size, and
/// passes over the rounding errors of `f32` terrain up to about 8 km from the origin.
pub const CLEARANCE: f64 = 0.001;

/// The most that a curve and the facets that stand for it differ.
pub const CURVE_ERROR: f64 = 0.001;

/// A *lip* is an edge that is so little in the way that the box slides past it. It counts as one if it is
/// lower than the skin or shell and this much more …
pub const BEYOND_MARGIN: f64 = 0.006;
/// … or lower than this, which no player would take for an obstacle …
pub const LOWEST_LIP: f64 = 0.021;
/// … but never if it is higher than this, which would show as a jolt. A walk follows a drop this deep.
pub const HIGHEST_LIP: f64 = 0.044;

/// A length that only rounding in `f64` can produce.
pub const ROUNDING: f64 = 1e-9;

/// A unit direction that nears a face more slowly than this runs along it.
pub const PARALLEL: f64 = 1e-9;

/// Degrees added to a slope limit, so that a slope drawn exactly at the limit is walkable.
pub const SLOPE_SLACK: f64 = 0.01;

/// A normal with y at most this is within 45° of straight down, a drawn 45° included.
pub const CEILING_NORMAL_Y: f64 = -0.707;

/// The straight segments that one pass of a move may take. With the limits below, it bounds a move's queries.
pub const MOST_SEGMENTS: usize = 96;
/// The faces that a step or a nudge may follow.
pub const MOST_FACES: usize = 12;

/// No move is longer than this; the rest is dropped.
pub const LONGEST_MOVE: f64 = 10_000.0;

/// The least y of a normal that is no steeper than `degrees`.
pub fn least_normal_y(degrees: f32) -> f64 {
    libm::cos((f64::from(degrees).clamp(0.0, 89.0) + SLOPE_SLACK).to_radians())
}
