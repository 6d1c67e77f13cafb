//! One entrant's share of a session.

use crate::controllers::Entrant;
use crate::draw::{Actor, Standing};
use crate::record::{Query, Recording, Spawn};
use crate::run::Run;
use crate::verdict::Verdict;
use surefoot_controller::Events;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::{Held, Scene, Script, tick_at};

/// A run, and what the panels show of the moment in view, worked out once and not on every frame.
pub(crate) struct Pane {
    pub run: Run,
    /// The scene's script at its own rate, if that is not the scene's.
    script: Option<Script>,
    /// Its own tick of the moment in view.
    pub tick: usize,
    queries: Vec<Query>,
    pub standing: Standing,
    /// The ticks that have events, so that the timeline need not read every frame.
    pub eventful: Vec<usize>,
    /// Where the feet were on each tick before the last change to the scene.
    pub before: Vec<DVec3>,
    /// The hash of the run, while the end of the script is in view.
    pub hash: Option<u64>,
    /// The verdict and the hash of the run as it stands, if asked for. Each reads all of it.
    ending: Option<(Standing, u64)>,
}

impl Pane {
    pub(super) fn new(entrant: &Entrant, scene: &Scene) -> Self {
        Self {
            run: Run::new(entrant),
            script: (entrant.hz != scene.hz).then(|| scene.script(entrant.hz)),
            tick: 0,
            queries: Vec::new(),
            standing: Standing::so_far(&[]),
            eventful: Vec::new(),
            before: Vec::new(),
            hash: None,
            ending: None,
        }
    }

    pub fn entrant(&self) -> &Entrant {
        self.run.entrant()
    }

    pub fn recording(&self) -> &Recording {
        self.run.recording()
    }

    pub fn actor(&self) -> Actor<'_> {
        Actor::of(&self.run, self.tick, &self.queries)
    }

    pub fn path(&self) -> Vec<DVec3> {
        self.recording().frames.iter().map(|frame| frame.feet).collect()
    }

    /// Plays `held` until `seconds`. If that `is_scripted`, a pane with a rate of its own reads the script
    /// itself, so that its inputs change on the ticks that they do on the command line.
    pub(super) fn play_until(&mut self, seconds: f64, held: Held, is_scripted: bool) {
        for tick in self.recording().last_tick()..tick_at(seconds, self.entrant().hz) {
            self.run.step(
                self.script.as_ref().filter(|_| is_scripted).map_or(held, |script| script.held_on(tick)),
            );
            self.ending = None;
            if self.recording().last().events != Events::default() {
                self.eventful.push(tick + 1);
            }
        }
    }

    pub(super) fn rewind(&mut self, seconds: f64) {
        let tick = self.recording().tick_at(seconds);
        self.run.rewind(tick);
        (self.ending, self.tick) = (None, self.tick.min(tick));
        self.eventful.retain(|&event| event <= tick);
    }

    pub(super) fn continue_from(&mut self, other: &Self) {
        self.run.continue_from(&other.run);
        self.ending = None;
    }

    /// Goes on from `spawn`, at rest.
    pub(super) fn respawn(&mut self, spawn: Spawn) {
        let mut fresh = Run::new(self.entrant());
        fresh.restart_from(spawn);
        self.run.continue_from(&fresh);
        self.ending = None;
    }

    /// The verdict and the hash of a run that has played the whole script of `scene`.
    pub(super) fn judge(&mut self, scene: &Scene) -> &(Standing, u64) {
        self.ending.get_or_insert_with(|| {
            let verdict = Verdict::of(scene, &self.run);
            (Standing::of_script(&verdict), verdict.hash())
        })
    }

    /// Brings a moment into view. `finished` is the scene, if its script ends there.
    pub(super) fn show(&mut self, seconds: f64, finished: Option<&Scene>) {
        self.tick = self.recording().tick_at(seconds);
        self.queries = self.run.queries_at(self.tick);
        (self.standing, self.hash) = match finished.map(|scene| self.judge(scene).clone()) {
            Some((standing, hash)) => (standing, Some(hash)),
            None => (Standing::so_far(self.actor().faults), None),
        };
        if let Some(standing) = Standing::unjudged(&self.run) {
            (self.standing, self.hash) = (standing, None);
        }
    }
}
