//! The questions that the rules ask about a capsule among the solids.

use super::geometry::{Axis, V3, v3};
use crate::simulation::Terrain3d;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::Level3d;

/// A path is tested at no more than this many places.
const MOST_SAMPLES: f64 = 512.0;

/// Where the feet are, and when.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub feet: V3,
    pub seconds: f64,
}

impl Moment {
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
    terrain: &'a Terrain3d,
    pub radius: f64,
    height: f64,
}

impl<'a> Surroundings<'a> {
    pub fn new(level: &'a Level3d, terrain: &'a Terrain3d) -> Self {
        let body = level.settings.body;
        Self { level, terrain, radius: body.radius.into(), height: body.height.into() }
    }

    /// Each gap of at most `margin`. A negative margin asks about a capsule shrunk by that much.
    pub fn gaps(&self, at: Moment, margin: f64) -> impl Iterator<Item = Gap> {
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
    pub fn nearest(&self, at: Moment, margin: f64) -> Option<Gap> {
        self.gaps(at, margin).min_by(|a, b| a.width.total_cmp(&b.width).then(a.solid.cmp(&b.solid)))
    }

    /// The first solid that a capsule of half the radius touches on the straight way between two
    /// moments. The ends themselves are not tested.
    pub fn blocker(&self, from: Moment, to: Moment) -> Option<Gap> {
        let span = (to.feet - from.feet).norm() + self.terrain.top_speed * (to.seconds - from.seconds);
        let samples = (2.0 * span / self.radius).ceil().min(MOST_SAMPLES);
        (1..samples as u32).map(|sample| f64::from(sample) / samples).find_map(|share| {
            let seconds = from.seconds + (to.seconds - from.seconds) * share;
            self.nearest(Moment { feet: from.feet.lerp(&to.feet, share), seconds }, -self.radius / 2.0)
        })
    }
}
