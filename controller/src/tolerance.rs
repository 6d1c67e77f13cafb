//! The tolerances: amounts by which two things may differ and still count as the same.
//!
//! Lengths are in metres, and scale with `length_unit`. Two other kinds of constant are beside their use: the thresholds
//! of one rule of movement, such as the range of a grab, and the limits on work.

// Rounding.

/// A share of any quantity, or a length, that only rounding in `f64` can produce. So a unit direction that nears
/// a face more slowly than this runs along it, and a triangle that is thinner than this share of its size is a line.
pub const ROUNDING: f64 = 1e-9;
/// The same for a squared length, area or volume, which loses less.
pub const SQUARED_ROUNDING: f64 = 1e-13;
/// The share of its greatest term by which a short sum in `f32` may be out.
pub const F32_ROUNDING: f32 = 16.0 * f32::EPSILON;
/// A share of a move or of a radius that is too small to matter, and is well over [`ROUNDING`]. A move that closes on a
/// surface by less runs along it, and an axis that is nearer to a solid is in it.
pub const GRAZE: f64 = 1e-6;

// Angles and times.

/// Degrees by which a surface may pass a limit, so that an `f32` face that is drawn at the limit is within it.
#[cfg(feature = "3d")]
pub const ANGLE_SLACK: f64 = 0.05;
/// The same for a 2D slope. Curves get a corner at that angle, so changing this changes every run on a curve.
#[cfg(feature = "2d")]
const SLOPE_SLACK: f64 = 0.01;
/// A normal with at most this y is within 45° of straight down, a drawn 45° included.
pub const CEILING_NORMAL_Y: f64 = -0.707;
/// The cosine of 1°. Two directions within that of each other are one.
pub const SAME_WAY: f64 = 0.999_85;
/// Timers are compared with this share of a tick to spare, so that rounding does not cost a tick.
pub const TIMER_SLACK: f32 = 0.01;
/// Once within this share of top speed of its target, a speed takes it, so that stopping ends.
pub const SPEED_SLACK: f32 = 1e-3;

// Lengths.

/// The longest jump of the feet that does not show. No lip is higher, and a walk follows a drop this deep.
pub const JOLT: f64 = 0.044;

/// The box that is swept is this much smaller than the character's on every side, and stops this far short of what
/// it hits. So the character rests flush, fits a gap of exactly its size, and passes over the rounding errors of `f32`
/// terrain up to about 8 km from the origin. A curve and the facets that stand for it differ by no more.
#[cfg(feature = "2d")]
pub const CLEARANCE: f64 = 0.001;
/// A *lip* is an edge that is so little in the way that the box slides past it. No player would take an edge that is
/// lower than this for an obstacle.
#[cfg(feature = "2d")]
pub const LOWEST_LIP: f64 = 0.021;
/// An edge is a lip too if it is lower than the skin or shell and this much more.
#[cfg(feature = "2d")]
pub const BEYOND_MARGIN: f64 = 0.006;

/// A capsule's move may sink this deep before it counts as a hit. That is more than the mismatch of `f32` blocks
/// laid side by side, so seams are not walls, and a gap of the capsule's own size fits.
#[cfg(feature = "3d")]
pub const SLOP: f64 = 0.0005;
/// A sweep that is within this share of the slop of its goal has arrived.
#[cfg(feature = "3d")]
pub const ARRIVED: f64 = 1e-4;
/// A surface within this distance of the capsule touches it, whichever way the slop was spent.
#[cfg(feature = "3d")]
pub const TOUCH: f64 = 4.0 * SLOP;
/// An edge, or a tread, is judged this far in from where it is first met. Nothing narrower bears a foot.
#[cfg(feature = "3d")]
pub const TOE: f64 = 0.012;
/// rapier's solver lets a body rest this deep inside a character.
#[cfg(feature = "3d")]
pub const RESTING: f64 = 0.005;
/// A body is left to that solver up to this depth inside a character. Any deeper shows.
#[cfg(feature = "3d")]
pub const SUNK: f64 = 0.015;

/// The least y of a unit normal whose slope is within `degrees`.
#[cfg(feature = "2d")]
pub fn least_normal_y(degrees: f32) -> f64 {
    libm::cos((f64::from(degrees).clamp(0.0, 89.0) + SLOPE_SLACK).to_radians())
}
