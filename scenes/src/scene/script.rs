//! Scripted input, and what is expected of it.

use super::{Edition, Level, Scene};
use surefoot_controller::Event;
#[cfg(feature = "3d")]
use surefoot_controller::dim3::State;

/// Everything that the player holds on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Held {
    /// Left to right, -1 … 1.
    pub x: f32,
    /// Down to up, -1 … 1. In 3D, back to forward while off a wall.
    pub y: f32,
    /// The jump button.
    pub jump: bool,
    /// In 3D: right to left, -1 … 1.
    pub turn: f32,
    /// In 3D: lets go of the wall.
    pub drop: bool,
    /// Crouches.
    pub crouch: bool,
    /// The dash button.
    pub dash: bool,
}

/// One `[[input]]`: held from `at` until the next one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct InputChange {
    /// When it starts, in seconds.
    pub at: f64,
    /// What is held.
    pub held: Held,
}

impl InputChange {
    /// `held` from `at` seconds on.
    pub fn new(at: f64, held: Held) -> Self {
        Self { at, held }
    }
}

/// The numbers from `min` to `max`, both included. Either may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    /// The lowest.
    pub min: f64,
    /// The highest.
    pub max: f64,
}

impl Range {
    /// Whether `value` lies in the range. NaN never does.
    pub fn contains(self, value: f64) -> bool {
        self.min <= value && value <= self.max
    }
}

/// The ticks on which an expectation is judged, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum When {
    /// On this tick.
    At(f64),
    /// On every tick of this span.
    During(Range),
    /// On some tick up to this one.
    By(f64),
}

/// One `[[expect]]`: conditions that must all hold on the same tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expectation {
    /// When they must hold.
    pub when: When,
    /// Where the feet are, left to right.
    pub x: Option<Range>,
    /// How high the feet are.
    pub y: Option<Range>,
    /// In 3D: where the feet are along z.
    pub z: Option<Range>,
    /// In 3D: the facing, in degrees.
    pub yaw: Option<Range>,
    /// In 3D: what the character is doing.
    #[cfg(feature = "3d")]
    pub state: Option<State>,
    /// The distance moved in that tick, times the tick rate.
    pub speed: Option<Range>,
    /// Whether the character stands on ground.
    pub grounded: Option<bool>,
    /// An event that the tick has.
    pub event: Option<Event>,
    /// An event that is on none of the ticks of its time, even if that is [`When::By`].
    pub no_event: Option<Event>,
}

impl Expectation {
    /// An expectation with no conditions yet.
    pub fn new(when: When) -> Self {
        Self {
            when,
            x: None,
            y: None,
            z: None,
            yaw: None,
            #[cfg(feature = "3d")]
            state: None,
            speed: None,
            grounded: None,
            event: None,
            no_event: None,
        }
    }
}

/// The tick that a time in seconds means at `hz` ticks a second.
pub fn tick_at(seconds: f64, hz: f64) -> usize {
    (seconds * hz).round() as usize
}

/// A scene's inputs at one tick rate. As an iterator it gives what each step holds, without end.
#[derive(Clone, Debug)]
pub struct Script {
    /// In order of tick.
    changes: Vec<(usize, Held)>,
    next: usize,
}

impl Script {
    /// What is held in the step that starts from `tick`.
    pub fn held_on(&self, tick: usize) -> Held {
        let begun = &self.changes[..self.changes.partition_point(|&(from, _)| from <= tick)];
        begun.last().map(|&(_, held)| held).unwrap_or_default()
    }
}

impl Iterator for Script {
    type Item = Held;

    fn next(&mut self) -> Option<Held> {
        self.next += 1;
        Some(self.held_on(self.next - 1))
    }
}

#[doc(hidden)]
impl Scene {
    /// Its inputs, for a run at `hz`.
    pub fn script(&self, hz: f64) -> Script {
        let mut changes: Vec<_> =
            self.inputs.iter().map(|change| (tick_at(change.at, hz), change.held)).collect();
        changes.sort_by_key(|&(tick, _)| tick);
        Script { changes, next: 0 }
    }

    /// The time at which runs of any rate are shown for `tick` of the scene's. Its last tick is the end of each.
    pub fn exact_time_of(&self, tick: usize) -> f64 {
        if tick == self.last_tick() { self.duration } else { tick as f64 / self.hz }
    }

    /// The shortest decimal that means `tick` at the scene's rate.
    pub fn time_of(&self, tick: usize) -> f64 {
        let exact = tick as f64 / self.hz;
        let mut rounded =
            (0..9).map(|places| f64::from(10_u32.pow(places))).map(|scale| (exact * scale).round() / scale);
        rounded.find(|seconds| (seconds * self.hz - tick as f64).abs() < 0.25).unwrap_or(exact)
    }

    /// Makes `held`, one entry a tick, the whole script.
    pub fn set_script(&mut self, held: &[Held]) {
        let before = std::iter::once(Held::default()).chain(held.iter().copied());
        let changes = held.iter().zip(before).enumerate().filter(|(_, (now, before))| *now != before);
        self.inputs = changes.map(|(tick, (&now, _))| InputChange::new(self.time_of(tick), now)).collect();
        self.duration = self.time_of(held.len().max(1));
    }

    /// The start of a new scene on the same level. It has none of what this one says of its own script
    /// and goals, and like every new scene it asks for the latest referee.
    #[must_use]
    pub fn without_claims(&self) -> Self {
        let mut scene = self.clone();
        (scene.expectations, scene.callouts, scene.open_at) = (Vec::new(), Vec::new(), None);
        scene.set_known_failing_names(Vec::new());
        scene.referee = Edition::LATEST;
        match &mut scene.level {
            Level::Dim2(level) => level.goals.retain(|goal| !goal.is_checked),
            #[cfg(feature = "3d")]
            Level::Dim3(_) => {}
        }
        scene
    }
}
