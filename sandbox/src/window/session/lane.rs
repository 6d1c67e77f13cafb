//! One controller's share of a session.

use crate::draw::{Actor, Standing};
use crate::simulation::{Frame, Queries, Recording, Run, Stage};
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
}

impl Lane {
    pub(super) fn new(stage: &Arc<Stage>, controller: ControllerName) -> Self {
        let mut run = Run::new(stage, controller);
        let (queries, standing) = (run.queries_at(0), Standing::so_far(run.recording(), 0));
        Self { run, queries, standing, eventful: Vec::new(), ghost: Vec::new(), hash: None }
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
        if self.recording().last().events != Events::default() {
            self.eventful.push(self.recording().last_tick());
        }
    }

    pub(super) fn rewind(&mut self, tick: usize) {
        self.run.rewind(tick);
        self.eventful.retain(|&event| event <= tick);
    }

    pub(super) fn continue_from(&mut self, other: &Recording) {
        self.run.continue_from(other);
    }

    /// Brings `tick` into view. `finished` is the scene, if its script ends there.
    pub(super) fn show(&mut self, tick: usize, finished: Option<&Scene>) {
        self.queries = self.run.queries_at(tick);
        self.hash = finished.map(|_| self.recording().hash());
        self.standing = match finished {
            Some(scene) => Standing::of_script(scene, self.recording()),
            None => Standing::so_far(self.recording(), tick),
        };
    }
}
