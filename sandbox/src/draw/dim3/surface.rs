//! What a face is to the climber, and the colour that says so.

use crate::draw::{Color, Palette};
use surefoot_controller::dim3::Settings;
use surefoot_controller::glam::DVec3;

/// Towards the sun: askew, so that no two sides of a box are lit alike.
const SUN: DVec3 = DVec3::new(-0.36, 0.72, 0.59);
/// Degrees by which a face drawn at exactly a limit may miss it.
const LIMIT_SLACK: f64 = 0.01;

/// One side of a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    Walkable,
    Climbable,
    /// Too steep to walk, and not to be held: smooth walls, steep roofs and ceilings.
    Bare,
    Crate,
    Hazard,
}

impl Surface {
    pub fn of(normal: DVec3, climbable: bool, settings: &Settings) -> Self {
        let slope = normal.y.clamp(-1.0, 1.0).acos().to_degrees();
        if slope <= f64::from(settings.body.max_slope) + LIMIT_SLACK {
            Self::Walkable
        } else if climbable && (slope - 90.0).abs() <= f64::from(settings.climb.max_lean) + LIMIT_SLACK {
            Self::Climbable
        } else {
            Self::Bare
        }
    }

    /// Its colour in the sun's light, when it faces along `normal`.
    pub fn lit(self, normal: DVec3, palette: &Palette) -> Color {
        let [shade, light] = match (self, *palette == Palette::DARK) {
            (Self::Walkable, true) => [0x1e2736, 0x52627c],
            (Self::Climbable, true) => [0x3d2f2b, 0xa07b58],
            (Self::Bare, true) => [0x171b24, 0x3f4654],
            (Self::Crate, true) => [0x2a2826, 0x6b604f],
            (Self::Hazard, true) => [0x42201c, 0xa8503f],
            (Self::Hazard, false) => [0xc97a68, 0xffc9ba],
            (Self::Walkable, false) => [0x97a5b9, 0xe9eef5],
            (Self::Climbable, false) => [0xb58c68, 0xfadcb4],
            (Self::Bare, false) => [0x7e899b, 0xd0d7e1],
            (Self::Crate, false) => [0xb3a592, 0xe9e1d5],
        }
        .map(Color::hex);
        let sunlight = (1.0 + normal.dot(SUN)) / 2.0;
        // Ground also darkens as it tilts, or a ramp that faces the sun would look level.
        let tilt = if self == Self::Walkable { normal.with_y(0.0).length() } else { 0.0 };
        let share = sunlight * (1.0 - 0.7 * tilt);
        let channel = |at: usize| f64::from(shade.0[at]) * (1.0 - share) + f64::from(light.0[at]) * share;
        Color([0, 1, 2, 3].map(|at| channel(at).round() as u8))
    }
}
