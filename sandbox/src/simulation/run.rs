//! One controller playing one scene.

use super::world2d::World2d;
use super::{Recording, Stage, Terrain};
use crate::referee::Referee;
use std::sync::Arc;
use surefoot_controller::dim2;
use surefoot_scenes::{ControllerName, Held, Level};

/// The queries of one tick.
#[derive(Clone, Debug)]
pub(crate) enum Queries {
    Dim2(Vec<dim2::Query>),
}

enum World {
    Dim2(World2d),
}

/// A simulation, its recording and its referee, kept in step.
pub(crate) struct Run {
    stage: Arc<Stage>,
    world: World,
    referee: Referee,
    recording: Recording,
}

impl Run {
    /// A run at tick 0. `controller` must be one of the scene's.
    pub fn new(stage: &Arc<Stage>, controller: ControllerName) -> Self {
        let hz = stage.scene.hz;
        let (first, world) = match (&stage.scene.level, &stage.terrain) {
            (Level::Dim2(level), Terrain::Dim2(terrain)) => {
                let world = World2d::new(level, terrain, controller.dim2().unwrap_or_default(), hz);
                (world.first_frame(), World::Dim2(world))
            }
            _ => unreachable!("a stage's terrain is made from its level"),
        };
        let recording = Recording { controller, hz, frames: vec![first], faults: Vec::new() };
        Self { stage: Arc::clone(stage), world, referee: Referee::new(stage, controller), recording }
    }

    /// A run of the scene's script, to its end.
    pub fn scripted(stage: &Arc<Stage>, controller: ControllerName) -> Self {
        let mut run = Self::new(stage, controller);
        for held in stage.scene.script().take(stage.scene.last_tick()) {
            run.step(held);
        }
        run
    }

    pub fn step(&mut self, held: Held) {
        let frame = match &mut self.world {
            World::Dim2(world) => world.step(held),
        };
        self.recording.frames.push(frame);
        self.referee.judge_last_tick(&self.stage, &mut self.recording);
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn into_recording(self) -> Recording {
        self.recording
    }

    /// Forgets everything after `tick`, so that the next step follows it.
    pub fn rewind(&mut self, tick: usize) {
        self.recording.frames.truncate(tick + 1);
        self.recording.faults.retain(|fault| fault.tick <= tick);
        match &mut self.world {
            World::Dim2(world) => world.restore(self.recording.last()),
        }
        self.referee.resume(&self.stage, &self.recording);
    }

    /// The queries of the step that led to `tick`. They are not stored: that step is made again.
    pub fn queries_at(&mut self, tick: usize) -> Queries {
        let frames = &self.recording.frames;
        let step = tick.checked_sub(1).and_then(|before| Some((&frames[before], frames.get(tick)?.held)));
        match &mut self.world {
            World::Dim2(world) => Queries::Dim2(
                step.map(|(before, held)| world.queries_after(before, held)).unwrap_or_default(),
            ),
        }
    }
}
