//! The lanes of a session, in step with each other.

use super::Lane;
use super::tape::Tape;
use crate::draw::Feature;
use crate::draw::dim3::Model;
use crate::simulation::Stage;
use std::sync::Arc;
use surefoot_scenes::{ControllerName, Held, Level, Scene};

/// Metres under both the lowest solid and the spawn at which a character has left the level.
const LONGEST_FALL: f64 = 20.0;

/// All that is worked out from the scene alone. A replay of the same scene keeps it.
#[derive(Clone)]
pub(super) struct Scenery {
    pub stage: Arc<Stage>,
    pub features: Vec<Feature>,
    /// If the scene is 3D.
    pub model: Option<Arc<Model>>,
}

impl Scenery {
    pub fn new(scene: Arc<Scene>) -> Self {
        let model =
            if let Level::Dim3(level) = &scene.level { Some(Arc::new(Model::new(level))) } else { None };
        let stage = Stage::new(scene);
        Self { features: Feature::used_by(&stage), stage, model }
    }
}

pub(super) struct Runs {
    pub scenery: Scenery,
    /// Never empty, and all of one length.
    pub lanes: Vec<Lane>,
    /// The first tick since the last restart on which any two lanes were apart.
    pub parted: Option<usize>,
}

impl Runs {
    /// Each of `cast`, after playing all of `tape`.
    pub fn play(scenery: Scenery, cast: &[ControllerName], tape: &Tape) -> Self {
        let lanes = cast.iter().map(|&controller| Lane::new(&scenery.stage, controller)).collect();
        let mut runs = Self { scenery, lanes, parted: None };
        let mut restarts = tape.restarts.iter().peekable();
        for (before, &held) in tape.inputs.iter().enumerate() {
            runs.step(held);
            if let Some(restart) = restarts.next_if(|restart| restart.tick == before + 1) {
                runs.restart_from(restart.lane);
            }
        }
        // Judging here, off the frame, keeps a seek to the end as quick as any other.
        let scene = &runs.scenery.stage.scene;
        if tape.inputs.len() == scene.last_tick() {
            runs.lanes.iter_mut().for_each(|lane| _ = lane.judge(scene));
        }
        runs
    }

    pub fn last_tick(&self) -> usize {
        self.lanes[0].recording().last_tick()
    }

    pub fn step(&mut self, held: Held) {
        self.lanes.iter_mut().for_each(|lane| lane.step(held));
        let frames = || self.lanes.iter().map(|lane| lane.recording().last());
        if self.parted.is_none() && !frames().all(|one| frames().all(|other| one.is_near(other.feet()))) {
            self.parted = Some(self.last_tick());
        }
    }

    /// Forgets everything after `tick`. The tape must have had no restart.
    pub fn rewind(&mut self, tick: usize) {
        self.lanes.iter_mut().for_each(|lane| lane.rewind(tick));
        self.parted = self.parted.filter(|&parted| parted <= tick);
    }

    pub fn has_anyone_fallen(&self) -> bool {
        let lowest = self.scenery.stage.terrain.lowest();
        self.lanes.iter().any(|lane| lane.recording().last().feet().y < lowest - LONGEST_FALL)
    }

    fn restart_from(&mut self, source: usize) {
        let (before, rest) = self.lanes.split_at_mut(source);
        let Some((source, after)) = rest.split_first_mut() else { return };
        before.iter_mut().chain(after).for_each(|lane| lane.continue_from(source.recording()));
        self.parted = None;
    }
}
