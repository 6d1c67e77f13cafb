//! What the capsule stands on: ground, a wedge between steep faces, or the edge of a step.

use super::calls::{Driver, Touch};
use crate::dim3::baselines::queries::{Mask, Surface};
use crate::dim3::geometry::{Planes, level};
use crate::dim3::{Probe, Purpose};
use glam::DVec3;

/// Ground within this many offsets is underfoot.
const UNDERFOOT: f64 = 2.0;
/// A gap of under this many offsets is left as it is, so that rounding moves nothing.
const IGNORED_GAP: f64 = 0.05;

impl Driver<'_, '_> {
    /// Looks for ground, and returns whether there is any.
    pub fn find_ground(&mut self) -> bool {
        let (center, margin) = (self.feet + DVec3::Y * self.body.radius, UNDERFOOT * self.offset);
        let touches = self.touches(center, margin);
        let walkable = touches.iter().copied().find(|touch| self.body.is_ground(touch.surface.normal));
        let probe = Probe::Sphere { radius: (self.body.radius + margin) as f32 };
        let met = walkable.or(touches.first().copied()).map(|touch| touch.surface);
        self.queries.record(Purpose::FindGround, probe, [center; 2], met);
        self.ground = walkable.or_else(|| self.wedge(&touches)).or_else(|| {
            // An edge is underfoot if it is that near straight down, and not only beside the capsule.
            let is_below =
                |touch: &Touch| touch.surface.normal.y > 0.0 && touch.gap <= margin * touch.surface.normal.y;
            let mut below = touches.into_iter().filter(is_below);
            below.find(|touch| self.step_top(touch.surface).is_some())
        });
        self.ground.is_some()
    }

    /// The support of steep faces that together stop a fall.
    fn wedge(&self, touches: &[Touch]) -> Option<Touch> {
        let mut faces = Planes::default();
        touches
            .iter()
            .filter(|touch| touch.gap <= self.offset / 2.0)
            .for_each(|touch| faces.block(touch.surface.normal));
        let normal = faces.support();
        let surface = Surface { normal, ..touches.first()?.surface };
        self.body.is_ground(normal).then_some(Touch { surface, gap: 0.0 })
    }

    /// If a steep `face` belongs to a step, the height of its top: ground at most `step_height` above the ground in front.
    pub fn step_top(&mut self, face: Surface) -> Option<f64> {
        let (body, margin) = (self.body, 2.0 * self.offset);
        let outward = level(face.normal).try_normalize().filter(|_| body.step_height > 0.0)?;
        let mut ground_below = |from: DVec3, depth: f64| {
            let hit = self.queries.ray(Purpose::FindStep, Mask::Blocking, from, DVec3::NEG_Y, depth);
            hit.filter(|hit| hit.point != from && body.is_ground(hit.normal)).map(|hit| hit.point.y)
        };
        let rise = body.step_height + body.touch();
        let floor = [margin, body.radius]
            .into_iter()
            .find_map(|out| ground_below(face.point + outward * out, rise))?;
        let above = (face.point - outward * margin).with_y(floor + rise + margin);
        ground_below(above, above.y - face.point.y + margin).filter(|&top| top <= floor + rise)
    }

    /// Moves down onto ground that is within `depth`, and returns whether there is any.
    pub fn snap_to_ground(&mut self, depth: f64) -> bool {
        let start = self.feet;
        if !self.find_ground() && depth > 0.0 {
            self.slide(Purpose::FindGround, DVec3::NEG_Y * depth, |normal| normal.y > 0.1);
            if !self.find_ground() {
                self.feet = start;
            }
        }
        // A cast stops up to a centimetre early or late, so the gap that is left is measured, and moved by.
        if let Some(Touch { surface, gap }) =
            self.ground.filter(|it| it.gap.abs() > IGNORED_GAP * self.offset)
        {
            let way = if self.body.is_ground(surface.normal) {
                DVec3::Y / surface.normal.y
            } else {
                surface.normal
            };
            self.slide(Purpose::FindGround, way * -gap, |normal| normal.dot(way) * gap > 0.0);
            self.find_ground();
        }
        self.ground.is_some()
    }
}
