//! The rules about where the capsule is: in a solid, through one, or over nothing.

use super::geometry::V3;
use super::surroundings::Moment;
use super::{Trial, directions};
use crate::referee::{CORE_INSET, Fault};
use surefoot_scenes::FaultKind;

/// A grounded capsule has something within this many metres under it.
const HOVER: f64 = 0.05;

impl Trial<'_> {
    pub fn penetration(&self) -> Option<Fault> {
        let now = self.moment(self.tick);
        let gap = self.around.nearest(now, -CORE_INSET).filter(|_| !self.is_crushed(now))?;
        Some(self.fault(
            FaultKind::Penetration,
            -gap.width,
            Some(gap),
            &format!("sank {:.2} into", -gap.width),
        ))
    }

    pub fn tunnel(&self) -> Option<Fault> {
        let (from, to) = (self.moment(self.tick - 1), self.moment(self.tick));
        let blocker = self.around.blocker(from, to)?;
        let is_free = |at: Moment| self.around.is_clear(at, -CORE_INSET);
        let is_open = |feet: V3| {
            let via = Moment { feet, seconds: from.seconds.midpoint(to.seconds) };
            self.around.is_clear(via, -self.around.radius / 2.0)
                && self.around.blocker(from, via).or_else(|| self.around.blocker(via, to)).is_none()
        };
        let is_fault = is_free(from) && is_free(to) && !detours(from.feet, to.feet).any(is_open);
        is_fault.then(|| {
            self.fault(FaultKind::Tunnel, (to.feet - from.feet).norm(), Some(blocker), "passed through")
        })
    }

    pub fn hover(&self) -> Option<Fault> {
        let now = self.moment(self.tick);
        let is_fault = self.frame(self.tick).grounded()
            && !self.around.is_supported(now, HOVER)
            && !self.is_crushed(now);
        is_fault.then(|| self.fault(FaultKind::Hover, HOVER, None, "was grounded with nothing under it"))
    }
}

/// Corners of short ways from one place to another: up and over, along and down, or round one side.
fn detours(from: V3, to: V3) -> impl Iterator<Item = V3> {
    let (middle, half) = ((from + to) / 2.0, (to - from).norm() / 2.0);
    let square = [V3::new(from.x, to.y, from.z), V3::new(to.x, from.y, to.z)];
    square.into_iter().chain(directions().map(move |direction| middle + direction * half))
}
