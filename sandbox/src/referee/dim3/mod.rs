//! The referee in three dimensions. Each rule is a method of [`Tick`].

mod climbing;
mod contact;
mod geometry;
mod ground;
mod history;
mod motion;
mod stuck;
mod surroundings;
#[cfg(test)]
mod tests;
mod walking;

use super::{Fault, Rules, Ruling, SPAWN_GRACE};
use crate::record::{Frame, Recording};
use crate::terrain::Terrain3d;
use surefoot_controller::glam::DVec3;

use history::History;
use std::sync::Arc;
use surefoot_controller::dim3::{Settings, State};
use surefoot_scenes::{Edition, FaultKind};
use surroundings::{Gap, Placed, Surroundings};

/// A capsule that is no deeper in anything than this, in metres, has room.
const SNUG: f64 = 0.002;
/// A squeezed character is expected to find room that is this many radii away.
const ESCAPES: [f64; 3] = [0.25, 0.5, 1.0];

pub(super) struct Judge {
    terrain: Arc<Terrain3d>,
    settings: Settings,
    edition: Edition,
    history: History,
}

impl Judge {
    pub fn new(terrain: &Arc<Terrain3d>, settings: Settings, edition: Edition) -> Self {
        Self { terrain: Arc::clone(terrain), settings, edition, history: History::default() }
    }
}

impl Rules for Judge {
    fn examine(
        &mut self,
        recording: &Recording,
        tick: usize,
        rule: &mut dyn FnMut(FaultKind, Ruling<Fault>),
    ) {
        let Self { terrain, settings, edition, history } = self;
        let now = Tick { around: Surroundings::new(terrain, settings), edition: *edition, recording, tick };
        history.begin_tick(&now);
        if now.is_leaving_spawn() {
            return;
        }
        rule(FaultKind::Penetration, now.penetration());
        rule(FaultKind::Tunnel, now.tunnel().into());
        rule(FaultKind::Hover, now.hover());
        rule(FaultKind::Jitter, now.jitter());
        rule(FaultKind::Pop, now.pop());
        if now.edition == Edition::First {
            return rule(FaultKind::Stuck, now.stuck());
        }
        let stance = now.stance(history.last.as_ref());
        let stalled = now.stalled_climb(&stance, history);
        rule(FaultKind::Stuck, if now.state(tick) == State::OnWall { stalled } else { now.stuck() });
        rule(FaultKind::Stuck, now.false_crush().into());
        rule(FaultKind::Jitter, now.shuttling(&stance, history));
        rule(FaultKind::LostGround, now.lost_ground(&stance, history));
        rule(FaultKind::Snag, now.snag(&stance, history));
        rule(FaultKind::Creep, now.creep(&stance, history));
        rule(FaultKind::SteepClimb, now.steep_climb(&stance, history));
        history.last = Some(stance);
    }
}

/// One tick before the referee.
struct Tick<'a> {
    around: Surroundings<'a>,
    edition: Edition,
    recording: &'a Recording,
    tick: usize,
}

impl Tick<'_> {
    /// The nearest solid, to say where a fault of movement happened.
    fn beside(&self) -> Option<Gap> {
        self.around.nearest(self.placed(self.tick), 2.0 * self.around.radius)
    }

    /// A fault of movement, near whatever solid is closest.
    fn misstep(&self, kind: FaultKind, size: f64, words: &str) -> Fault {
        let beside = self.beside();
        self.fault(kind, size, beside, &format!("{words}{}", if beside.is_some() { " at" } else { "" }))
    }

    fn is_leaving_spawn(&self) -> bool {
        self.tick as f64 <= SPAWN_GRACE * self.recording.hz && !self.around.is_clear(self.placed(0), -SNUG)
    }

    /// Whether a moving solid presses on the capsule, and there is no room near by.
    fn is_crushed(&self, at: Placed) -> bool {
        let moves = |gap: Gap| self.around.level.solids[gap.solid].route.moves();
        let mut ways =
            directions().flat_map(|direction| ESCAPES.map(|radii| direction * radii * self.around.radius));
        self.around.gaps(at, -SNUG).any(moves)
            && !ways.any(|way| self.around.is_clear(at.moved(way), -SNUG / 2.0))
    }

    fn dt(&self) -> f64 {
        1.0 / self.recording.hz
    }

    fn facing(&self) -> DVec3 {
        let (sin, cos) = f64::from(self.frame(self.tick).yaw).to_radians().sin_cos();
        DVec3::new(-sin, 0.0, -cos)
    }

    /// Where the stick points in the world, no longer than 1.
    fn push(&self) -> DVec3 {
        let (held, forward) = (self.frame(self.tick).held, self.facing());
        (forward * f64::from(held.y) + forward.cross(DVec3::Y) * f64::from(held.x)).clamp_length_max(1.0)
    }

    fn placed(&self, tick: usize) -> Placed {
        Placed { feet: self.recording.frames[tick].feet, seconds: tick as f64 / self.recording.hz }
    }

    fn frame(&self, tick: usize) -> &Frame {
        &self.recording.frames[tick]
    }

    fn state(&self, tick: usize) -> State {
        self.frame(tick).state()
    }

    /// How far the feet moved in `tick`.
    fn step(&self, tick: usize) -> DVec3 {
        self.placed(tick).feet - self.placed(tick - 1).feet
    }

    /// The speed of the fastest moving solid that could carry or push the character in this tick.
    fn carrier_speed(&self) -> f64 {
        let level = self.around.level;
        if !self.around.has_movers() {
            return 0.0;
        }
        let reach =
            f64::from(self.around.settings.climb.wall_offset + self.around.settings.climb.detect_distance)
                + 2.0 * self.around.radius;
        let gaps = [self.tick - 1, self.tick]
            .into_iter()
            .flat_map(|tick| self.around.gaps(self.placed(tick), reach));
        let routes = gaps.map(|gap| &level.solids[gap.solid].route).filter(|route| route.moves());
        routes.map(|route| route.speed).fold(0.0, f64::max)
    }

    /// Whether a moving solid has come to where the character was.
    fn is_pushed(&self, tick: usize) -> bool {
        let stayed = Placed { feet: self.placed(tick - 1).feet, ..self.placed(tick) };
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
        let place = self.recording.frames[self.tick].feet;
        Fault { kind, tick: self.tick, place, size, solid, sentence }
    }
}

/// Towards the faces, edges and corners of a cube.
fn directions() -> impl Iterator<Item = DVec3> {
    (0..27).filter_map(|i| {
        DVec3::from([i % 3, i / 3 % 3, i / 9].map(|step| f64::from(step - 1))).try_normalize()
    })
}
