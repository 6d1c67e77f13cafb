//! The referee in three dimensions. Each rule is a method of [`Trial`], listed in [`RULES`].

mod geometry;
mod surroundings;
#[cfg(test)]
mod tests;

use super::Fault;
use crate::simulation::{Recording, Terrain3d};
use geometry::{V3, v3};
use surefoot_scenes::{FaultKind, Level3d};
use surroundings::{Gap, Moment, Surroundings};

/// The core is the capsule shrunk by this many metres.
const CORE_INSET: f64 = 0.02;
/// A capsule that is no deeper in anything than this, in metres, has room.
const SNUG: f64 = 0.002;
/// Seconds in which a character that starts inside a solid must leave it.
const SPAWN_GRACE: f64 = 0.25;
/// A squeezed character is expected to find room that is this many radii away.
const ESCAPES: [f64; 3] = [0.25, 0.5, 1.0];

type Rule = fn(&Trial<'_>) -> Option<Fault>;
const RULES: [Rule; 2] = [|trial| trial.penetration(), |trial| trial.tunnel()];

/// Adds the faults of `tick`, which is not tick 0, to `found`.
pub(super) fn examine(
    level: &Level3d,
    terrain: &Terrain3d,
    recording: &Recording,
    tick: usize,
    found: &mut Vec<Fault>,
) {
    let trial = Trial { around: Surroundings::new(level, terrain), recording, tick };
    if !trial.is_leaving_spawn() {
        found.extend(RULES.iter().filter_map(|rule| rule(&trial)));
    }
}

/// One tick before the referee.
struct Trial<'a> {
    around: Surroundings<'a>,
    recording: &'a Recording,
    tick: usize,
}

impl Trial<'_> {
    fn penetration(&self) -> Option<Fault> {
        let now = self.moment(self.tick);
        let gap = self.around.nearest(now, -CORE_INSET).filter(|_| !self.is_crushed(now))?;
        Some(self.fault(FaultKind::Penetration, -gap.width, gap, &format!("sank {:.2} into", -gap.width)))
    }

    fn tunnel(&self) -> Option<Fault> {
        let (from, to) = (self.moment(self.tick - 1), self.moment(self.tick));
        let blocker = self.around.blocker(from, to)?;
        let is_free = |at: Moment| self.around.nearest(at, -CORE_INSET).is_none();
        let is_open = |feet: V3| {
            let via = Moment { feet, seconds: from.seconds.midpoint(to.seconds) };
            self.around.nearest(via, -self.around.radius / 2.0).is_none()
                && self.around.blocker(from, via).or_else(|| self.around.blocker(via, to)).is_none()
        };
        let is_fault = is_free(from) && is_free(to) && !detours(from.feet, to.feet).any(is_open);
        is_fault
            .then(|| self.fault(FaultKind::Tunnel, (to.feet - from.feet).norm(), blocker, "passed through"))
    }

    fn is_leaving_spawn(&self) -> bool {
        self.tick as f64 <= SPAWN_GRACE * self.recording.hz
            && self.around.nearest(self.moment(0), -SNUG).is_some()
    }

    /// Whether a moving solid presses on the capsule, and there is no room near by.
    fn is_crushed(&self, at: Moment) -> bool {
        let moves = |gap: Gap| self.around.level.solids[gap.solid].route.moves();
        let mut ways =
            directions().flat_map(|direction| ESCAPES.map(|radii| direction * radii * self.around.radius));
        self.around.gaps(at, -SNUG).any(moves)
            && ways.all(|way| self.around.nearest(at.moved(way), -SNUG).is_some())
    }

    fn moment(&self, tick: usize) -> Moment {
        Moment { feet: v3(self.recording.frames[tick].feet()), seconds: tick as f64 / self.recording.hz }
    }

    fn fault(&self, kind: FaultKind, size: f64, Gap { solid, .. }: Gap, verb: &str) -> Fault {
        let sentence = match &self.around.level.solids[solid].name {
            Some(name) => format!("{verb} `{name}`"),
            None => format!("{verb} solid {}", solid + 1),
        };
        let place = self.recording.frames[self.tick].feet();
        Fault { kind, tick: self.tick, place, size, solid: Some(solid), sentence }
    }
}

/// Corners of short ways from one place to another: up and over, along and down, or round one side.
fn detours(from: V3, to: V3) -> impl Iterator<Item = V3> {
    let (middle, half) = ((from + to) / 2.0, (to - from).norm() / 2.0);
    let square = [V3::new(from.x, to.y, from.z), V3::new(to.x, from.y, to.z)];
    square.into_iter().chain(directions().map(move |direction| middle + direction * half))
}

/// Towards the faces, edges and corners of a cube.
fn directions() -> impl Iterator<Item = V3> {
    (0..27).filter_map(|i| {
        V3::from([i % 3, i / 3 % 3, i / 9].map(|step| f64::from(step - 1))).try_normalize(0.0)
    })
}
