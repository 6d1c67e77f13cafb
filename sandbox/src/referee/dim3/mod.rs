//! The referee in three dimensions. Each rule is a method of [`Trial`], listed in [`RULES`].

mod contact;
mod geometry;
mod motion;
mod stuck;
mod surroundings;
#[cfg(test)]
mod tests;

use super::{Fault, SPAWN_GRACE};
use crate::simulation::{Frame, Recording, Terrain3d};
use geometry::{V3, v3};
use surefoot_controller::dim3::{Character, State};
use surefoot_scenes::{FaultKind, Level3d};
use surroundings::{Gap, Moment, Surroundings};

/// A capsule that is no deeper in anything than this, in metres, has room.
const SNUG: f64 = 0.002;
/// A squeezed character is expected to find room that is this many radii away.
const ESCAPES: [f64; 3] = [0.25, 0.5, 1.0];

type Rule = fn(&Trial<'_>) -> Option<Fault>;
const RULES: [Rule; 6] = [
    |trial| trial.penetration(),
    |trial| trial.tunnel(),
    |trial| trial.hover(),
    |trial| trial.jitter(),
    |trial| trial.pop(),
    |trial| trial.stuck(),
];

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
    /// The nearest solid, to say where a fault of movement happened.
    fn beside(&self) -> Option<Gap> {
        self.around.nearest(self.moment(self.tick), 2.0 * self.around.radius)
    }

    /// A fault of movement, near whatever solid is closest.
    fn misstep(&self, kind: FaultKind, size: f64, words: &str) -> Fault {
        let beside = self.beside();
        self.fault(kind, size, beside, &format!("{words}{}", if beside.is_some() { " at" } else { "" }))
    }

    fn is_leaving_spawn(&self) -> bool {
        self.tick as f64 <= SPAWN_GRACE * self.recording.hz && !self.around.is_clear(self.moment(0), -SNUG)
    }

    /// Whether a moving solid presses on the capsule, and there is no room near by.
    fn is_crushed(&self, at: Moment) -> bool {
        let moves = |gap: Gap| self.around.level.solids[gap.solid].route.moves();
        let mut ways =
            directions().flat_map(|direction| ESCAPES.map(|radii| direction * radii * self.around.radius));
        self.around.gaps(at, -SNUG).any(moves)
            && !ways.any(|way| self.around.is_clear(at.moved(way), -SNUG / 2.0))
    }

    fn moment(&self, tick: usize) -> Moment {
        Moment { feet: v3(self.recording.frames[tick].feet()), seconds: tick as f64 / self.recording.hz }
    }

    fn frame(&self, tick: usize) -> &Frame {
        &self.recording.frames[tick]
    }

    fn state(&self, tick: usize) -> State {
        self.frame(tick).climber().map(Character::state).unwrap_or_default()
    }

    /// How far the feet moved in `tick`.
    fn step(&self, tick: usize) -> V3 {
        self.moment(tick).feet - self.moment(tick - 1).feet
    }

    /// The speed of the fastest moving solid that could carry or push the character in this tick.
    fn carrier_speed(&self) -> f64 {
        let level = self.around.level;
        if !self.around.has_movers() {
            return 0.0;
        }
        let reach = f64::from(level.settings.climb.wall_offset + level.settings.climb.detect_distance)
            + 2.0 * self.around.radius;
        let gaps = [self.tick - 1, self.tick]
            .into_iter()
            .flat_map(|tick| self.around.gaps(self.moment(tick), reach));
        let routes = gaps.map(|gap| &level.solids[gap.solid].route).filter(|route| route.moves());
        routes.map(|route| route.speed).fold(0.0, f64::max)
    }

    /// Whether a moving solid has come to where the character was.
    fn is_pushed(&self, tick: usize) -> bool {
        let stayed = Moment { feet: self.moment(tick - 1).feet, ..self.moment(tick) };
        self.around.gaps(stayed, 0.0).any(|gap| self.around.level.solids[gap.solid].route.moves())
    }

    /// A fault of this tick. If it is `on` a solid, that solid's name follows `words`.
    fn fault(&self, kind: FaultKind, size: f64, on: Option<Gap>, words: &str) -> Fault {
        let solid = on.map(|gap| gap.solid);
        let sentence = match solid.map(|solid| (solid, &self.around.level.solids[solid].name)) {
            Some((_, Some(name))) => format!("{words} `{name}`"),
            Some((solid, None)) => format!("{words} solid {}", solid + 1),
            None => words.to_owned(),
        };
        let place = self.recording.frames[self.tick].feet();
        Fault { kind, tick: self.tick, place, size, solid, sentence }
    }
}

/// Towards the faces, edges and corners of a cube.
fn directions() -> impl Iterator<Item = V3> {
    (0..27).filter_map(|i| {
        V3::from([i % 3, i / 3 % 3, i / 9].map(|step| f64::from(step - 1))).try_normalize(0.0)
    })
}
