//! The rules about where the capsule is: in a solid, through one, or over nothing.

use super::geometry::V3;
use super::surroundings::{Gap, Placed};
use super::{Tick, directions};
use crate::referee::{CORE_INSET, Fault, Ruling};
use surefoot_controller::dim3::State;
use surefoot_scenes::FaultKind;

/// A grounded capsule has something within this many metres under it.
const HOVER: f64 = 0.05;

impl Tick<'_> {
    pub fn penetration(&self) -> Ruling<Fault> {
        let now = self.placed(self.tick);
        let sunk = |gap: Gap| {
            self.fault(FaultKind::Penetration, -gap.width, Some(gap), &format!("sank {:.2} into", -gap.width))
        };
        Ruling::from(self.around.nearest(now, -CORE_INSET).map(sunk)).unless(|| self.is_crushed(now))
    }

    pub fn tunnel(&self) -> Option<Fault> {
        let (from, to) = (self.placed(self.tick - 1), self.placed(self.tick));
        let blocker = self.around.blocker(from, to)?;
        let is_free = |at: Placed| self.around.is_clear(at, -CORE_INSET);
        let is_open = |feet: V3| {
            let via = Placed { feet, seconds: from.seconds.midpoint(to.seconds) };
            self.around.is_clear(via, -self.around.radius / 2.0)
                && self.around.blocker(from, via).or_else(|| self.around.blocker(via, to)).is_none()
        };
        let is_fault = is_free(from) && is_free(to) && !detours(from.feet, to.feet).any(is_open);
        is_fault.then(|| {
            self.fault(FaultKind::Tunnel, (to.feet - from.feet).norm(), Some(blocker), "passed through")
        })
    }

    pub fn hover(&self) -> Ruling<Fault> {
        if self.state(self.tick) != State::Free {
            return Ruling::NotJudged;
        }
        let now = self.placed(self.tick);
        let hovers = self.frame(self.tick).claims.grounded && !self.around.is_supported(now, HOVER);
        let fault =
            hovers.then(|| self.fault(FaultKind::Hover, HOVER, None, "was grounded with nothing under it"));
        Ruling::from(fault).unless(|| self.is_crushed(now))
    }
}

/// Corners of short ways from one place to another: up and over, along and down, or round one side.
fn detours(from: V3, to: V3) -> impl Iterator<Item = V3> {
    let (middle, half) = ((from + to) / 2.0, (to - from).norm() / 2.0);
    let square = [V3::new(from.x, to.y, from.z), V3::new(to.x, from.y, to.z)];
    square.into_iter().chain(directions().map(move |direction| middle + direction * half))
}
