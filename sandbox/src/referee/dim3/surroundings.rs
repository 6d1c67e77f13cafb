//! The questions that the rules ask about a capsule among the solids.

use super::geometry::{Axis, V3, v3};
use crate::terrain::Terrain3d;
use surefoot_controller::dim3::Settings;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::Level3d;

/// A path is tested at no more than this many places.
const MOST_SAMPLES: f64 = 512.0;

/// A gap of this many metres is a touch.
const TOUCH: f64 = 0.001;
/// A change of distance of this many metres is more than rounding.
const CLOSER: f64 = 1e-6;

/// Where the feet are, and when.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub feet: V3,
    pub seconds: f64,
}

impl Placed {
    pub fn moved(self, by: V3) -> Self {
        Self { feet: self.feet + by, ..self }
    }
}

/// How near a solid is to the capsule's surface; negative inside it.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub width: f64,
    pub solid: usize,
}

/// The level, as the character's capsule meets it.
pub(super) struct Surroundings<'a> {
    pub level: &'a Level3d,
    pub settings: &'a Settings,
    terrain: &'a Terrain3d,
    pub radius: f64,
    height: f64,
}

impl<'a> Surroundings<'a> {
    pub fn new(terrain: &'a Terrain3d, settings: &'a Settings) -> Self {
        let body = settings.body;
        Self {
            level: &terrain.level,
            settings,
            terrain,
            radius: body.radius.into(),
            height: body.height.into(),
        }
    }

    /// Each gap of at most `margin`. A negative margin asks about a capsule shrunk by that much.
    pub fn gaps(&self, at: Placed, margin: f64) -> impl Iterator<Item = Gap> {
        let (reach, length) = (self.radius + margin, (self.height - 2.0 * self.radius).max(0.0));
        let low = DVec3::new(at.feet.x, at.feet.y + self.radius, at.feet.z);
        let parts = self.terrain.near(low - reach, low + DVec3::Y * length + reach, at.seconds);
        let gaps = parts.map(move |(part, offset)| {
            let distance = Axis { low: v3(low - offset), length }.distance_to(&part.piece, reach);
            Gap { width: distance - self.radius, solid: part.solid }
        });
        gaps.filter(move |gap| gap.width <= margin)
    }

    /// The narrowest gap of at most `margin`.
    pub fn nearest(&self, at: Placed, margin: f64) -> Option<Gap> {
        self.gaps(at, margin).min_by(|a, b| a.width.total_cmp(&b.width).then(a.solid.cmp(&b.solid)))
    }

    /// Whether every gap is wider than `margin`.
    pub fn is_clear(&self, at: Placed, margin: f64) -> bool {
        self.gaps(at, margin).next().is_none()
    }

    pub fn has_movers(&self) -> bool {
        self.terrain.top_speed > 0.0
    }

    /// The speed of the fastest solid.
    pub fn top_speed(&self) -> f64 {
        self.terrain.top_speed
    }

    /// Whether lowering the capsule by `depth` brings it onto something. A wall beside it is not that.
    pub fn is_supported(&self, at: Placed, depth: f64) -> bool {
        let (reach, length) = (self.radius + TOUCH, (self.height - 2.0 * self.radius).max(0.0));
        let low = DVec3::new(at.feet.x, at.feet.y + self.radius, at.feet.z);
        let lowest = low - DVec3::Y * depth;
        self.terrain.near(lowest - reach, low + reach, at.seconds).any(|(part, offset)| {
            let distance =
                |low: DVec3, length| Axis { low: v3(low - offset), length }.distance_to(&part.piece, reach);
            let lowered = distance(lowest, length + depth);
            lowered <= reach && lowered < distance(low, length) - CLOSER
        })
    }

    /// The direction in which the capsule gets clear of what is within `margin` fastest.
    pub fn normal(&self, at: Placed, margin: f64) -> Option<V3> {
        let width = |by: V3| self.nearest(at.moved(by), margin + TOUCH).map(|gap| gap.width);
        let here = self.nearest(at, margin)?.width;
        let [x, y, z] = [V3::x(), V3::y(), V3::z()].map(|axis| width(axis * CLOSER));
        V3::new(x?, y?, z?).add_scalar(-here).try_normalize(0.0)
    }

    /// The first solid that a capsule of half the radius touches on the straight way between two
    /// moments. The ends themselves are not tested.
    pub fn blocker(&self, from: Placed, to: Placed) -> Option<Gap> {
        let span = (to.feet - from.feet).norm() + self.terrain.top_speed * (to.seconds - from.seconds);
        let samples = (2.0 * span / self.radius).ceil().min(MOST_SAMPLES);
        (1..samples as u32).map(|sample| f64::from(sample) / samples).find_map(|share| {
            let seconds = from.seconds + (to.seconds - from.seconds) * share;
            self.nearest(Placed { feet: from.feet.lerp(&to.feet, share), seconds }, -self.radius / 2.0)
        })
    }
}
