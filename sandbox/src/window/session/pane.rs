//! One entrant's share of a session.

use crate::controllers::Entrant;
use crate::draw::{Actor, Standing};
use crate::reach::has_checked_goals;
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
    ending: Option<Ending>,
    /// A sentence for each goal that is not as the scene says. `None` until they have been searched for.
    unmet_goals: Option<Vec<String>>,
    /// The recording is all of the script, and nothing else.
    is_whole: bool,
}

/// How a run has done on the whole script. It is kept, since it reads all of the run.
#[derive(Clone)]
pub(super) struct Ending {
    standing: Standing,
    hash: u64,
    /// Its own tick of its first failure.
    fails_at: Option<usize>,
    is_as_expected: bool,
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
            unmet_goals: (!has_checked_goals(scene)).then(Vec::new),
            is_whole: false,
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

    /// For a run that has played the whole script of `scene`.
    pub(super) fn judge(&mut self, scene: &Scene) -> &Ending {
        let ending = self.ending.take().unwrap_or_else(|| {
            let verdict = self.whole_verdict(scene);
            let (mut standing, fails_at) =
                (Standing::of_script(&verdict), verdict.failures().first().map(|it| it.tick));
            if fails_at.is_none() && self.awaits_goals() {
                standing.headline = "searching its goals".to_owned();
            }
            Ending { standing, hash: verdict.hash(), fails_at, is_as_expected: verdict.is_as_expected() }
        });
        self.ending.insert(ending)
    }

    /// With the goals, once they have been searched for.
    pub(super) fn whole_verdict(&self, scene: &Scene) -> Verdict {
        Verdict::of(scene, &self.run).with_unmet_goals(self.unmet_goals.clone().unwrap_or_default())
    }

    pub(super) fn awaits_goals(&self) -> bool {
        self.unmet_goals.is_none()
    }

    pub(super) fn take_goals(&mut self, unmet: Vec<String>) {
        (self.unmet_goals, self.ending) = (Some(unmet), None);
    }

    /// How it does on the scene's script, and its own tick of its first failure, if the recording is all of that script.
    pub fn verdict(&self) -> Option<(&Standing, Option<usize>)> {
        self.ending.as_ref().filter(|_| self.is_whole).map(|ending| (&ending.standing, ending.fails_at))
    }

    /// That tick, if it is not known to fail.
    pub(super) fn surprise(&self) -> Option<usize> {
        self.ending.as_ref().filter(|ending| self.is_whole && !ending.is_as_expected)?.fails_at
    }

    /// Brings a moment into view. `played` is the scene, if the recording is all of its script, and `has_ended` says
    /// whether that ends there. A failure shows from its tick on.
    pub(super) fn show(&mut self, seconds: f64, played: Option<&Scene>, has_ended: bool) {
        (self.tick, self.is_whole) = (self.recording().tick_at(seconds), played.is_some());
        self.queries = self.run.queries_at(self.tick);
        let ending = played.map(|scene| self.judge(scene).clone());
        self.hash = ending.as_ref().filter(|_| has_ended).map(|ending| ending.hash);
        let is_due = |ending: &Ending| {
            has_ended || (!ending.is_as_expected && ending.fails_at.is_some_and(|tick| tick <= self.tick))
        };
        self.standing = ending
            .filter(is_due)
            .map_or_else(|| Standing::so_far(self.actor().faults), |ending| ending.standing);
        if let Some(standing) = Standing::unjudged(&self.run) {
            (self.standing, self.hash) = (standing, None);
        }
    }
}
