//! The referee in two dimensions.

mod geometry;

use super::Fault;
use crate::simulation::{Part, Recording, Terrain2d};
use geometry::{V2, depth};
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{ControllerName, FaultKind, Level2d};

/// The core is the box shrunk by at least this many metres on every side …
const CORE_INSET: f64 = 0.02;
/// … and by this much more than the skin or shell.
const BEYOND_SKIN: f64 = 0.005;
/// Seconds in which a character that starts inside a solid must leave it.
const SPAWN_GRACE: f64 = 0.25;

pub(super) struct Judge {
    half: V2,
    core: V2,
}

impl Judge {
    pub fn new(level: &Level2d, controller: ControllerName) -> Self {
        let settings = &level.settings;
        let skin = match controller {
            ControllerName::Rays | ControllerName::RaysClassic => settings.rays.skin,
            ControllerName::Rapier => settings.rapier.offset,
            _ => settings.shape_cast.shell_radius,
        };
        let half = V2::new(settings.size.x.into(), settings.size.y.into()) / 2.0;
        Self { half, core: half.add_scalar(-CORE_INSET.max(f64::from(skin) + BEYOND_SKIN)) }
    }

    pub fn examine(
        &self,
        level: &Level2d,
        terrain: &Terrain2d,
        recording: &Recording,
        tick: usize,
        found: &mut Vec<Fault>,
    ) {
        let centre = |tick: usize| {
            V2::new(recording.frames[tick].feet().x, recording.frames[tick].feet().y + self.half.y)
        };
        if tick as f64 <= SPAWN_GRACE * recording.hz
            && self.deepest(terrain, centre(0), centre(0), self.half * 0.999).is_some()
        {
            return;
        }
        let (from, to) = (centre(tick - 1), centre(tick));
        let mut report = |kind, size: f64, part: &Part, verb: &str| {
            let name = level.solids[part.solid.unwrap_or_default()]
                .name
                .as_ref()
                .map_or(format!("solid {}", part.solid.unwrap_or_default() + 1), |name| format!("`{name}`"));
            let sentence = format!("{verb} {name}");
            found.push(Fault {
                kind,
                tick,
                place: recording.frames[tick].feet(),
                size,
                solid: part.solid,
                sentence,
            });
        };
        if let Some((part, depth)) = self.deepest(terrain, to, to, self.core) {
            let size = depth + self.half.x - self.core.x;
            report(FaultKind::Penetration, size, part, &format!("sank {size:.2} into"));
        } else if let Some((part, _)) = self.deepest(terrain, from, to, self.core / 2.0)
            && self.deepest(terrain, from, from, self.core).is_none()
        {
            let is_clear = |via: V2| {
                [from, to].iter().all(|&end| self.deepest(terrain, end, via, self.core / 2.0).is_none())
            };
            let over = (from + to) / 2.0 + V2::y() * (to - from).norm() / 2.0;
            if ![V2::new(from.x, to.y), V2::new(to.x, from.y), over].into_iter().any(is_clear) {
                report(FaultKind::Tunnel, (to - from).norm(), part, "passed through");
            }
        }
    }

    /// The part that a box of `half` size goes deepest into on its way from `from` to `to`.
    fn deepest<'a>(&self, terrain: &'a Terrain2d, from: V2, to: V2, half: V2) -> Option<(&'a Part, f64)> {
        let (min, max) = (from.inf(&to) - half, from.sup(&to) + half);
        let parts = terrain.near(DVec2::new(min.x, min.y), DVec2::new(max.x, max.y)).filter(|part| {
            !part.is_ignored && part.mover.is_none() && part.role == surefoot_controller::dim2::Role::Solid
        });
        let depths = parts.map(|part| (part, depth(&part.piece, from, to, half)));
        depths.filter(|&(_, depth)| depth >= 0.0).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}
