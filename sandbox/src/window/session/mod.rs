//! What the window is doing, with no egui in it: the scene, the runs, the tape and the clock.
//!
//! Invariant: unless a [`replay`] is under way, every lane has played exactly the tape. Going back
//! and forth in time only reads the recordings.

mod cast;
mod clock;
mod command;
mod lane;
mod marks;
mod pad;
mod replay;
mod runs;
mod tape;
#[cfg(test)]
mod tests;

pub(crate) use cast::Edition;
pub(crate) use command::Command;
pub(crate) use lane::Lane;
pub(crate) use marks::Marks;
pub(crate) use pad::Button;

use crate::draw::Feature;
use crate::draw::dim3::Model;
use crate::simulation::Stage;
use clock::Clock;
use pad::Pad;
use replay::Replay;
use runs::{Runs, Scenery};
use std::sync::Arc;
use surefoot_scenes::{ControllerName, Held, Scene};
use tape::{Restart, Tape};

/// Seconds without input after which live play pauses, so that a forgotten window records nothing.
const LONGEST_IDLE: f64 = 300.0;

/// Where new input comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Driver {
    Hand,
    Script,
}

impl Driver {
    /// The script, if the scene has anything to show or to judge.
    pub fn for_scene(scene: &Scene) -> Self {
        let is_blank = scene.inputs.is_empty() && scene.expectations.is_empty() && scene.open_at.is_none();
        if is_blank { Self::Hand } else { Self::Script }
    }
}

/// Several controllers playing one scene with the same input.
pub(crate) struct Session {
    /// What the runs are made from. During a replay, these three are ahead of them.
    scene: Arc<Scene>,
    cast: Vec<ControllerName>,
    tape: Tape,
    runs: Runs,
    replay: Replay,
    /// Goes up whenever recorded ticks are replaced.
    revision: u64,
    last_run: Option<Tape>,
    playhead: usize,
    marks: Marks,
    driver: Driver,
    /// The scene's input for each tick of its duration.
    script: Vec<Held>,
    pad: Pad,
    gamepad: Held,
    clock: Clock,
    /// Time was last moved by a single step, so a press waits for the next one.
    is_stepping: bool,
    /// Live ticks since anything was held.
    idle: usize,
}

impl Session {
    pub fn new(scene: Arc<Scene>, driver: Driver) -> Self {
        let cast = cast::for_scene(&scene);
        Self::with_cast(scene, driver, cast)
    }

    /// Makes a session on another scene, which plays its script. It keeps this one's speed, and its
    /// controllers unless either scene names its own.
    pub fn successor(&self) -> impl FnOnce(Arc<Scene>) -> Self + Send + use<> {
        let chosen = self.scene.compare.is_empty().then(|| self.cast.clone());
        let (rate, revision) = (self.clock.rate, self.revision + 1);
        move |scene| {
            let kept = chosen.filter(|chosen| cast::suits(chosen, &scene) && scene.compare.is_empty());
            let cast = kept.unwrap_or_else(|| cast::for_scene(&scene));
            let mut session = Self::with_cast(Arc::clone(&scene), Driver::for_scene(&scene), cast);
            (session.clock.rate, session.revision) = (rate, revision);
            session
        }
    }

    fn with_cast(scene: Arc<Scene>, driver: Driver, cast: Vec<ControllerName>) -> Self {
        let tape = if driver == Driver::Script { Tape::scripted(&scene) } else { Tape::default() };
        let mut session = Self {
            runs: Runs::play(Scenery::new(Arc::clone(&scene)), &cast, &tape),
            script: scene.script().take(scene.last_tick()).collect(),
            scene,
            cast,
            tape,
            replay: Replay::default(),
            revision: 0,
            last_run: None,
            playhead: 0,
            marks: Marks::default(),
            driver,
            pad: Pad::default(),
            gamepad: Held::default(),
            clock: Clock::default(),
            is_stepping: false,
            idle: 0,
        };
        if let Some(seconds) = session.scene.open_at.filter(|_| driver == Driver::Script) {
            session.apply(Command::Seek(session.scene.tick_at(seconds)));
        }
        session
    }

    /// Whether its controllers can run `scene`.
    pub fn suits(&self, scene: &Scene) -> bool {
        cast::suits(&self.cast, scene)
    }

    pub fn stage(&self) -> &Arc<Stage> {
        &self.runs.scenery.stage
    }

    /// The one that the lanes have run.
    pub fn scene(&self) -> &Scene {
        &self.stage().scene
    }

    /// Those that the scene uses.
    pub fn features(&self) -> &[Feature] {
        &self.runs.scenery.features
    }

    /// The terrain to draw, if the scene is 3D.
    pub fn model(&self) -> Option<&Arc<Model>> {
        self.runs.scenery.model.as_ref()
    }

    pub fn is_3d(&self) -> bool {
        self.model().is_some()
    }

    pub fn lanes(&self) -> &[Lane] {
        &self.runs.lanes
    }

    /// The tick in view.
    pub fn tick(&self) -> usize {
        self.playhead.min(self.end())
    }

    /// The last tick that is recorded.
    pub fn end(&self) -> usize {
        self.runs.last_tick()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn marks(&self) -> Marks {
        self.marks
    }

    pub fn restarts(&self) -> &[Restart] {
        &self.tape.restarts
    }

    pub fn has_last_run(&self) -> bool {
        self.last_run.is_some()
    }

    pub fn driver(&self) -> Driver {
        self.driver
    }

    pub fn rate(&self) -> f64 {
        self.clock.rate
    }

    /// Whether time passes. If not, nothing changes until the next command.
    pub fn is_running(&self) -> bool {
        !self.clock.paused && (self.marks.is_looped || !self.script_has_ended())
    }

    pub fn script_has_ended(&self) -> bool {
        self.driver == Driver::Script && self.playhead >= self.script.len()
    }

    /// The first tick since the last restart on which any two lanes were apart.
    pub fn parted(&self) -> Option<usize> {
        self.runs.parted
    }

    /// The tick of the first fault after the one in view, in any lane.
    /// After the last comes the first, so that it also works at the end of live play.
    pub fn next_fault(&self) -> Option<usize> {
        let first_from = |tick| self.faults_around(tick).filter_map(|(_, next)| next).min();
        first_from(self.tick() + 1).or_else(|| first_from(0))
    }

    pub fn previous_fault(&self) -> Option<usize> {
        self.faults_around(self.tick()).filter_map(|(previous, _)| previous).max()
    }

    /// For each lane, the tick of the last fault before `tick`, and of the first from it on.
    fn faults_around(&self, tick: usize) -> impl Iterator<Item = (Option<usize>, Option<usize>)> {
        self.lanes().iter().map(move |lane| {
            let faults = &lane.recording().faults;
            let (before, after) = faults.split_at(faults.partition_point(|fault| fault.tick < tick));
            (before.last().map(|fault| fault.tick), after.first().map(|fault| fault.tick))
        })
    }

    /// `None` if the lanes run both editions, or neither.
    pub fn edition(&self) -> Option<Edition> {
        Edition::of_cast(&self.cast)
    }

    /// Plays the ticks that fall due in `seconds` of wall time.
    pub fn advance(&mut self, seconds: f64) {
        if self.is_running() {
            let due = self.clock.ticks_in(seconds, self.scene.hz);
            self.run(due);
        }
    }

    fn run(&mut self, ticks: usize) {
        for _ in 0..ticks {
            let looped = self.marks.range(self.end());
            if self.is_replaying() {
                break;
            } else if self.marks.is_looped && !(*looped.start()..*looped.end()).contains(&self.playhead) {
                self.playhead = *looped.start();
            } else if self.playhead < self.end() {
                self.playhead += 1;
            } else if self.driver == Driver::Hand {
                self.play_live();
            } else if let Some(&held) = self.script.get(self.playhead) {
                self.record(held);
            }
        }
        if ticks > 0 {
            self.show();
        }
    }

    fn play_live(&mut self) {
        let held = pad::joined(self.pad.sample(), self.gamepad);
        self.record(held);
        self.idle = if held == Held::default() { self.idle + 1 } else { 0 };
        self.clock.paused |= self.idle > self.scene.tick_at(LONGEST_IDLE);
        if self.runs.has_anyone_fallen() {
            self.cut(0);
        }
    }

    fn record(&mut self, held: Held) {
        self.tape.inputs.push(held);
        self.runs.step(held);
        self.playhead += 1;
    }

    fn show(&mut self) {
        let is_judged = self.script_has_ended() && self.tape.restarts.is_empty() && !self.is_replaying();
        let (tick, finished) = (self.tick(), is_judged.then_some(&*self.scene));
        self.runs.lanes.iter_mut().for_each(|lane| lane.show(tick, finished));
    }
}
