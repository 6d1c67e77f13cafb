//! One controller's share of a session.

use crate::draw::{Actor, Standing};
use crate::simulation::{Queries, Recording, Run, Stage};
use std::sync::Arc;
use surefoot_scenes::{ControllerName, Held, Scene};

/// A run, and what the panels show of the tick in view, worked out once and not on every frame.
pub(crate) struct Lane {
    run: Run,
    queries: Queries,
    pub standing: Standing,
}

impl Lane {
    /// `controller`, after playing `inputs` from the spawn.
    pub(super) fn new(stage: &Arc<Stage>, controller: ControllerName, inputs: &[Held]) -> Self {
        let mut run = Run::new(stage, controller);
        for &held in inputs {
            run.step(held);
        }
        let tick = inputs.len();
        Self { queries: run.queries_at(tick), standing: Standing::so_far(run.recording(), tick), run }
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

    pub(super) fn step(&mut self, held: Held) {
        self.run.step(held);
    }

    pub(super) fn respawn(&mut self) {
        self.run.rewind(0);
    }

    /// Brings `tick` into view. `finished` is the scene, if its script ends there.
    pub(super) fn show(&mut self, tick: usize, finished: Option<&Scene>) {
        self.queries = self.run.queries_at(tick);
        self.standing = match finished {
            Some(scene) => Standing::of_script(scene, self.recording()),
            None => Standing::so_far(self.recording(), tick),
        };
    }
}
