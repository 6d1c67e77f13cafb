//! One controller's share of a session.

use crate::draw::{Actor, Standing};
use crate::simulation::{Frame, Queries, Recording, Run, Stage};
use crate::verdict::Verdict;
use std::sync::Arc;
use surefoot_controller::Events;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::{ControllerName, Held, Scene};

/// A run, and what the panels show of the tick in view, worked out once and not on every frame.
pub(crate) struct Lane {
    run: Run,
    queries: Queries,
    pub standing: Standing,
    /// The ticks that have events, so that the timeline need not read every frame.
    pub eventful: Vec<usize>,
    /// Where the feet were on each tick before the last change to the scene.
    pub ghost: Vec<DVec3>,
    /// The hash of the run, while the end of the script is in view.
    pub hash: Option<u64>,
    /// The verdict and the hash of the run as it stands, if asked for. Each reads all of it.
    ending: Option<(Standing, u64)>,
}

impl Lane {
    pub(super) fn new(stage: &Arc<Stage>, controller: ControllerName) -> Self {
        let mut run = Run::new(stage, controller);
        let (queries, standing) = (run.queries_at(0), Standing::so_far(run.recording(), 0));
        Self { run, queries, standing, eventful: Vec::new(), ghost: Vec::new(), hash: None, ending: None }
    }

    pub fn recording(&self) -> &Recording {
        self.run.recording()
    }

    pub fn controller(&self) -> ControllerName {
        self.recording().controller
    }

    pub fn actor(&self) -> Actor<'_> {
        Actor { recording: self.recording(), queries: &self.queries }
    }

    pub fn path(&self) -> Vec<DVec3> {
        self.recording().frames.iter().map(Frame::feet).collect()
    }

    pub(super) fn step(&mut self, held: Held) {
        self.run.step(held);
        self.ending = None;
        if self.recording().last().events != Events::default() {
            self.eventful.push(self.recording().last_tick());
        }
    }

    pub(super) fn rewind(&mut self, tick: usize) {
        self.run.rewind(tick);
        self.ending = None;
        self.eventful.retain(|&event| event <= tick);
    }

    pub(super) fn continue_from(&mut self, other: &Recording) {
        self.run.continue_from(other);
        self.ending = None;
    }

    /// The verdict and the hash of a run that has played the whole script of `scene`.
    pub(super) fn judge(&mut self, scene: &Scene) -> &(Standing, u64) {
        self.ending.get_or_insert_with(|| {
            let verdict = Verdict::of(scene, self.run.recording());
            (Standing::of_script(&verdict), verdict.hash())
        })
    }

    /// Brings `tick` into view. `finished` is the scene, if its script ends there.
    pub(super) fn show(&mut self, tick: usize, finished: Option<&Scene>) {
        self.queries = self.run.queries_at(tick);
        (self.standing, self.hash) = match finished.map(|scene| self.judge(scene).clone()) {
            Some((standing, hash)) => (standing, Some(hash)),
            None => (Standing::so_far(self.recording(), tick), None),
        };
    }
}
