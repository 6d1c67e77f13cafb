//! What the window is doing, with no egui in it: the scene, the runs, the tape and the clock.
//!
//! Invariant: unless a [`replay`] is under way, every pane has played exactly the tape. Going back
//! and forth in time only reads the recordings.

mod clock;
mod command;
mod goals;
mod lineup;
mod marks;
mod pad;
mod pane;
mod replay;
mod runs;
mod tape;
#[cfg(test)]
mod tests;

pub(crate) use command::Command;
pub(crate) use lineup::Tutorials;
pub(crate) use marks::Marks;
pub(crate) use pad::Button;
pub(crate) use pane::Pane;

use crate::controllers::Roster;
use crate::draw::dim3::Model;
use crate::reach::has_checked_goals;
use crate::referee::Fault;
use crate::report;
use crate::slices;
use crate::terrain::Terrain;
use clock::Clock;
use goals::GoalSearch;
use pad::Pad;
use replay::Replay;
use runs::{Prepared, Runs};
use std::sync::Arc;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{Held, Scene, Script};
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
        let is_test = !scene.expectations.is_empty() || has_checked_goals(scene);
        let is_blank = scene.inputs.is_empty() && !is_test && scene.open_at.is_none();
        if is_blank { Self::Hand } else { Self::Script }
    }
}

/// Several controllers playing one scene with the same input.
pub(crate) struct Session {
    roster: Roster,
    /// What the runs are made from. During a replay, these three are ahead of them.
    scene: Arc<Scene>,
    lineup: Vec<String>,
    tape: Tape,
    runs: Runs,
    replay: Replay,
    goal_search: Option<GoalSearch>,
    /// Goes up whenever recorded ticks are replaced.
    revision: u64,
    last_run: Option<Tape>,
    playhead: usize,
    marks: Marks,
    driver: Driver,
    script: Script,
    pad: Pad,
    gamepad: Held,
    clock: Clock,
    /// Time was last moved by a single step, so a press waits for the next one.
    is_stepping: bool,
    /// Live ticks since anything was held.
    idle: usize,
    /// It began on a test that fails, which is then what the user has come for.
    pub opened_failing: bool,
}

impl Session {
    pub fn new(scene: Arc<Scene>, driver: Driver, roster: Roster) -> Self {
        let lineup = lineup::for_scene(&scene, roster);
        slices::finish(Self::with_lineup(scene, driver, roster, lineup))
    }

    /// Makes a session on another scene, which plays its script. It keeps this one's speed, and its
    /// controllers unless either scene names its own.
    pub fn successor(&self) -> impl AsyncFnOnce(Arc<Scene>) -> Self + Send + use<> {
        let chosen = self.scene.compared_names().is_empty().then(|| self.lineup.clone());
        let (rate, revision, roster) = (self.clock.rate, self.revision + 1, self.roster);
        async move |scene: Arc<Scene>| {
            let suits = |chosen: &Vec<String>| chosen.iter().all(|name| roster.names(&scene).contains(name));
            let kept = chosen.filter(|chosen| suits(chosen) && scene.compared_names().is_empty());
            let lineup = kept.unwrap_or_else(|| lineup::for_scene(&scene, roster));
            let mut session =
                Self::with_lineup(Arc::clone(&scene), Driver::for_scene(&scene), roster, lineup).await;
            (session.clock.rate, session.revision) = (rate, revision);
            session
        }
    }

    async fn with_lineup(scene: Arc<Scene>, driver: Driver, roster: Roster, lineup: Vec<String>) -> Self {
        let mut runs = Runs::new(Prepared::new(Arc::clone(&scene), None), roster, &lineup);
        let tape =
            if driver == Driver::Script { Tape::scripted(&scene, runs.room()) } else { Tape::default() };
        runs.play(&tape).await;
        let mut session = Self {
            roster,
            runs,
            script: scene.script(scene.hz),
            scene,
            lineup,
            tape,
            replay: Replay::default(),
            goal_search: None,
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
            opened_failing: false,
        };
        session.show();
        let failing = session.failing_tick();
        session.opened_failing = failing.is_some();
        let named = session
            .scene
            .open_at
            .filter(|_| driver == Driver::Script)
            .map(|seconds| session.scene.tick_at(seconds));
        if let Some(tick) = named.or(failing) {
            session.apply(Command::Seek(tick));
        }
        session
    }

    /// The first tick on which a controller fails a test that it should pass.
    fn failing_tick(&self) -> Option<usize> {
        let intended = self.scene.intended_names();
        let tested = self.panes().iter().filter(|pane| {
            !self.scene.expectations.is_empty() && intended.contains(&pane.entrant().name.to_string())
        });
        tested.filter_map(|pane| Some(self.tick_showing(pane, pane.surprise()?))).min()
    }

    /// What was held on every tick, if the player has held any of it.
    pub fn play_by_hand(&self) -> Option<&[Held]> {
        self.tape.has_play_from(self.tape.scripted).then_some(&self.tape.inputs)
    }

    /// A scene that plays the recording in these panes, and opens at the tick in view.
    pub fn moment(&self) -> Scene {
        let mut scene = Scene::clone(self.scene());
        if self.driver == Driver::Hand {
            scene = scene.without_claims();
            scene.set_script(&self.tape.inputs);
        }
        let own = Roster::default().names(&scene);
        scene.set_compared_names(self.distinct_lineup().filter(|name| own.contains(name)).collect());
        scene.open_at = Some(scene.time_of(self.tick()));
        scene
    }

    /// Whether `scene` has the dimensions of its own.
    pub fn suits(&self, scene: &Scene) -> bool {
        scene.controllers() == self.scene.controllers()
    }

    /// The one that the panes have run.
    pub fn scene(&self) -> &Arc<Scene> {
        &self.runs.prepared.scene
    }

    pub fn terrain(&self) -> &Terrain {
        &self.runs.prepared.terrain
    }

    /// The names of all that a pane could show.
    pub fn choices(&self) -> Vec<String> {
        self.roster.names(self.scene())
    }

    /// The names of what the panes show, or soon will.
    pub fn lineup(&self) -> &[String] {
        &self.lineup
    }

    /// The same, with each name only where it first stands.
    pub fn distinct_lineup(&self) -> impl Iterator<Item = String> {
        let firsts =
            self.lineup.iter().enumerate().filter(|&(pane, name)| !self.lineup[..pane].contains(name));
        firsts.map(|(_, name)| name.clone())
    }

    /// The width and height of the first pane's character, which every camera is scaled by.
    pub fn size(&self) -> DVec2 {
        self.panes()[0].entrant().size()
    }

    /// The run that every pane is measured against, if the scene has one.
    pub fn ghost(&self) -> Option<&Pane> {
        self.runs.ghost.as_ref()
    }

    /// The terrain to draw, if the scene is 3D.
    pub fn model(&self) -> Option<&Arc<Model>> {
        self.runs.prepared.model.as_ref()
    }

    pub fn is_3d(&self) -> bool {
        self.model().is_some()
    }

    pub fn panes(&self) -> &[Pane] {
        &self.runs.panes
    }

    /// The tick in view.
    pub fn tick(&self) -> usize {
        self.playhead.min(self.end())
    }

    /// The time in view.
    pub fn seconds(&self) -> f64 {
        self.scene().exact_time_of(self.tick())
    }

    /// The own tick of `pane` that is in view on `tick`.
    pub fn tick_of(&self, pane: &Pane, tick: usize) -> usize {
        pane.recording().tick_at(self.scene().exact_time_of(tick))
    }

    /// The first tick on which the own tick `own` of `pane` is in view, or past.
    pub fn tick_showing(&self, pane: &Pane, own: usize) -> usize {
        let earliest = ((own as f64 - 0.5) / pane.entrant().hz * self.scene().hz) as usize;
        (earliest..self.end()).find(|&tick| self.tick_of(pane, tick) >= own).unwrap_or(self.end())
    }

    /// The whole recording of every pane, as Markdown.
    pub fn comparison(&self) -> String {
        let is_scripted = self.tape.scripted == self.end() && self.tape.restarts.is_empty();
        let label = |pane: &Pane| match (is_scripted, pane.awaits_goals()) {
            (false, _) => "by hand",
            (true, true) => "running",
            (true, false) => pane.whole_verdict(self.scene()).label(),
        };
        let table =
            report::comparison(self.scene(), self.panes().iter().map(|pane| (&pane.run, label(pane))));
        table.escaped().markdown()
    }

    /// The last tick that is recorded.
    pub fn end(&self) -> usize {
        self.runs.last_tick
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn marks(&self) -> Marks {
        self.marks
    }

    /// What was held in the step that led to `tick`.
    pub fn held_before(&self, tick: usize) -> Held {
        tick.checked_sub(1).and_then(|step| self.tape.inputs.get(step)).copied().unwrap_or_default()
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
        self.driver == Driver::Script && self.playhead >= self.scene.last_tick()
    }

    /// The first tick since the last restart on which any two panes were apart.
    pub fn parted(&self) -> Option<usize> {
        self.runs.parted
    }

    /// The tick of the first fault after the one in view, in any pane.
    /// After the last comes the first, so that it also works at the end of live play.
    pub fn next_fault(&self) -> Option<usize> {
        let first_from = |tick| self.faults_around(tick).filter_map(|(_, next)| next).min();
        first_from(self.tick() + 1).or_else(|| first_from(0))
    }

    pub fn previous_fault(&self) -> Option<usize> {
        self.faults_around(self.tick()).filter_map(|(previous, _)| previous).max()
    }

    /// For each pane, the tick of the last fault before `tick`, and of the first from it on.
    fn faults_around(&self, tick: usize) -> impl Iterator<Item = (Option<usize>, Option<usize>)> {
        self.panes().iter().map(move |pane| {
            let faults = pane.run.faults();
            let shown_on = |fault: &Fault| self.tick_showing(pane, fault.tick);
            let (before, after) = faults.split_at(faults.partition_point(|fault| shown_on(fault) < tick));
            (before.last().map(shown_on), after.first().map(shown_on))
        })
    }

    /// `None` if the panes run both forms, or neither.
    pub fn tutorials(&self) -> Option<Tutorials> {
        Tutorials::in_lineup(&self.lineup)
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
            } else if self.playhead < self.scene.last_tick() {
                self.tape.scripted = self.playhead + 1;
                self.record(self.script.held_on(self.playhead));
            }
        }
        if ticks > 0 {
            self.show();
        }
    }

    fn play_live(&mut self) {
        let rates = self.panes().iter().chain(self.ghost()).map(|pane| pane.entrant().hz);
        let least_ticks = (self.scene.hz / rates.fold(self.scene.hz, f64::min)).ceil() as usize;
        let held = pad::joined(self.pad.sample(least_ticks), self.gamepad);
        self.record(held);
        self.idle = if held == Held::default() { self.idle + 1 } else { 0 };
        self.clock.paused |= self.idle > self.scene.tick_at(LONGEST_IDLE);
        let Some(pane) = self.runs.casualty() else { return };
        match self.runs.checkpoint_of(pane) {
            None => self.cut(0),
            checkpoint => self.runs.restart(self.tape.restarts.push_mut(Restart {
                tick: self.playhead,
                pane,
                checkpoint,
            })),
        }
    }

    fn record(&mut self, held: Held) {
        self.tape.inputs.push(held);
        self.runs.step(held, self.playhead < self.tape.scripted);
        self.playhead += 1;
    }

    fn show(&mut self) {
        let is_taped = self.driver == Driver::Script && self.tape.scripted >= self.scene.last_tick();
        let (seconds, has_ended) = (self.seconds(), self.script_has_ended());
        let is_whole = (is_taped || has_ended) && self.tape.restarts.is_empty() && !self.is_replaying();
        let played = is_whole.then_some(&*self.scene);
        self.runs.all_mut().for_each(|pane| pane.show(seconds, played, has_ended));
    }
}
