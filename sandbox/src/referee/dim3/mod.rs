//! The referee in three dimensions. Each rule is a method of [`Tick`].

mod bodies;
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

use super::gait::TOGETHER;
use super::impetus::{Impetus, Moves};
use super::{Fault, Rules, Ruling, SPAWN_GRACE};
use crate::record::{BodyId, Frame, Recording};
use crate::terrain::{Solids, Terrain3d};
use bodies::Bodies;
use history::History;
use std::sync::Arc;
use surefoot_controller::dim3::{Settings, State};
use surefoot_controller::glam::DVec3;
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
    /// The speed of the fastest body that was near when it last stood or held on.
    boost: f64,
    impetus: Impetus,
    started_inside: bool,
}

impl Judge {
    pub fn new(terrain: &Arc<Terrain3d>, settings: Settings, edition: Edition) -> Self {
        Self {
            terrain: Arc::clone(terrain),
            settings,
            edition,
            history: History::default(),
            boost: 0.0,
            impetus: Impetus::default(),
            started_inside: false,
        }
    }
}

impl Rules for Judge {
    fn started_inside(&self) -> bool {
        self.started_inside
    }

    fn examine(
        &mut self,
        recording: &Recording,
        tick: usize,
        rule: &mut dyn FnMut(FaultKind, Ruling<Fault>),
    ) {
        let Self { terrain, settings, edition, history, boost, impetus, started_inside } = self;
        let ([before, frame], motor) = ([tick - 1, tick].map(|tick| &recording.frames[tick]), settings.motor);
        let smoothing = motor.ground_accel_time.max(motor.air_accel_time);
        let moves = Moves { dash_distance: motor.dash_distance, dash_time: motor.dash_time, smoothing };
        impetus.begin_tick(before, frame, moves, 1.0 / recording.hz);
        let bodies = Bodies {
            terrain,
            recording,
            solids: Solids::All,
            max_push_mass: settings.motor.max_push_mass.into(),
        };
        let mut now = Tick {
            // It crouches before it moves, and stands up after.
            around: Surroundings::new(bodies, settings, before.claims.crouched || frame.claims.crouched),
            edition: *edition,
            recording,
            tick,
            boost: 0.0,
            impetus: *impetus,
        };
        if tick == 1 || now.frame(tick - 1).claims.grounded || now.state(tick - 1) != State::Free {
            *boost = now.carrier_speed();
        }
        // The first edition allows for any solid that travels, however far away.
        now.boost = if now.edition == Edition::First { boost.max(terrain.top_travel) } else { *boost };
        history.begin_tick(&now);
        if now.is_leaving_spawn() {
            *started_inside = true;
            return;
        }
        rule(FaultKind::Penetration, now.penetration());
        rule(FaultKind::Tunnel, now.tunnel().into());
        rule(FaultKind::Hover, now.hover());
        rule(FaultKind::Jitter, now.jitter());
        if now.edition == Edition::First {
            rule(FaultKind::Pop, now.pop(|size| now.is_pushed(tick) || now.leaves_a_crush(size)));
            return rule(FaultKind::Stuck, now.stuck());
        }
        let stance = now.stance(history.last.as_ref());
        // A player sees more than the character's own length as a leap, whatever squeezed it out.
        rule(
            FaultKind::Pop,
            now.pop(|size| stance.is_pressed && size <= now.around.settings.body.height.into()),
        );
        let stalled = now.stalled_climb(&stance, history);
        rule(
            FaultKind::Stuck,
            if matches!(now.state(tick), State::OnWall | State::Hanging) { stalled } else { now.stuck() },
        );
        rule(FaultKind::Stuck, now.false_crush().or_else(|| now.needless_crouch()).into());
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
    /// The most that a body may have added to the speed of a flight.
    boost: f64,
    impetus: Impetus,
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

    /// Whether a moving body presses on the capsule, and there is no room near by.
    fn is_crushed(&self, at: Placed) -> bool {
        let mut ways =
            directions().flat_map(|direction| ESCAPES.map(|radii| direction * radii * self.around.radius));
        self.around.gaps(at, -SNUG).any(|gap| self.moves(gap.body, self.tick))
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

    /// The feet of this tick, among the bodies as they were a tick ago.
    fn before_bodies_moved(&self) -> Placed {
        Placed { feet: self.frame(self.tick).feet, ..self.placed(self.tick - 1) }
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

    /// The times at which `tick` begins and ends.
    fn span(&self, tick: usize) -> [f64; 2] {
        [tick - 1, tick].map(|tick| self.placed(tick).seconds)
    }

    /// Whether `body` is a solid that travels or spins, or a walker or a crate that moved in `tick`.
    fn moves(&self, body: BodyId, tick: usize) -> bool {
        match body {
            BodyId::Solid(index) => self.around.bodies.terrain.level.solids[index].moves(),
            _ => self.around.bodies.shift(body, DVec3::ZERO, self.span(tick)).length() > TOGETHER,
        }
    }

    /// The speed of the fastest solid or crate that could carry or push the character in this tick.
    fn carrier_speed(&self) -> f64 {
        let (bodies, climb) = (self.around.bodies, self.around.settings.climb);
        if !bodies.any_can_move() {
            return 0.0;
        }
        let reach = f64::from(climb.wall_offset + climb.detect_distance) + 2.0 * self.around.radius;
        let moving = &self.around.moving();
        let speeds = [self.tick - 1, self.tick].map(|tick| self.placed(tick)).into_iter().flat_map(|at| {
            let carriers = moving.gaps(at, reach).filter(|gap| !matches!(gap.body, BodyId::Walker(_)));
            carriers.map(move |gap| bodies.speed(gap.body, at.feet, at.seconds))
        });
        speeds.fold(0.0, f64::max)
    }

    /// Whether a moving body has come to where the character was.
    fn is_pushed(&self, tick: usize) -> bool {
        let stayed = Placed { feet: self.placed(tick - 1).feet, ..self.placed(tick) };
        self.around.moving().gaps(stayed, 0.0).any(|gap| self.moves(gap.body, tick))
    }

    /// A fault of this tick. If it is `on` a body, that body's name follows `words`.
    fn fault(&self, kind: FaultKind, size: f64, on: Option<Gap>, words: &str) -> Fault {
        let body = on.map(|gap| gap.body);
        let sentence =
            body.map_or(words.to_owned(), |body| format!("{words} {}", self.around.bodies.name(body)));
        let place = self.recording.frames[self.tick].feet;
        Fault { kind, tick: self.tick, place, size, sentence }
    }
}

/// Towards the faces, edges and corners of a cube.
fn directions() -> impl Iterator<Item = DVec3> {
    (0..27).filter_map(|i| {
        DVec3::from([i % 3, i / 3 % 3, i / 9].map(|step| f64::from(step - 1))).try_normalize()
    })
}
