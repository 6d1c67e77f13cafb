//! One controller playing one scene.

use super::world2d::World2d;
use super::world3d::World3d;
use super::{Frame, Pose, Recording, Stage, Terrain};
use crate::referee::Referee;
use std::sync::Arc;
use surefoot_controller::{dim2, dim3};
use surefoot_scenes::{ControllerName, Held, Level};

/// The queries of one tick.
#[derive(Clone, Debug)]
pub(crate) enum Queries {
    Dim2(Vec<dim2::Query>),
    Dim3(Vec<dim3::Query>),
}

enum World {
    Dim2(Box<World2d>),
    Dim3(Box<World3d>),
}

impl World {
    fn new(stage: &Stage, controller: ControllerName) -> Self {
        match (&stage.scene.level, &stage.terrain) {
            (Level::Dim2(level), Terrain::Dim2(terrain)) => Self::Dim2(Box::new(World2d::new(
                level,
                terrain,
                controller.dim2().unwrap_or_default(),
                stage.scene.hz,
            ))),
            (Level::Dim3(level), _) => Self::Dim3(Box::new(World3d::new(level, stage.scene.hz))),
            _ => unreachable!("a stage's terrain is made from its level"),
        }
    }

    /// Whether it has a state that frames do not hold, so that it cannot be put back to one.
    fn has_actors(&self) -> bool {
        matches!(self, Self::Dim2(world) if world.has_actors())
    }

    fn restore(&mut self, frame: &Frame) {
        match self {
            Self::Dim2(world) => world.restore(frame),
            Self::Dim3(world) => world.restore(frame),
        }
    }

    fn record(&self, frame: Frame, recording: &mut Recording) {
        recording.frames.push(frame);
        match self {
            Self::Dim2(world) => recording.actors.extend(world.actors()),
            Self::Dim3(_) => {}
        }
    }
}

/// A simulation, its recording and its referee, kept in step.
pub(crate) struct Run {
    stage: Arc<Stage>,
    world: World,
    /// Where past ticks are made again, if that would disturb `world`.
    spare: Option<Box<World>>,
    referee: Referee,
    recording: Recording,
}

impl Run {
    /// A run at tick 0. `controller` must be one of the scene's.
    pub fn new(stage: &Arc<Stage>, controller: ControllerName) -> Self {
        let world = World::new(stage, controller);
        let first = match &world {
            World::Dim2(world) => world.first_frame(),
            World::Dim3(world) => world.first_frame(),
        };
        let mut recording = Recording {
            controller,
            hz: stage.scene.hz,
            frames: Vec::new(),
            actors: Vec::new(),
            faults: Vec::new(),
        };
        world.record(first, &mut recording);
        Self {
            stage: Arc::clone(stage),
            world,
            spare: None,
            referee: Referee::new(stage, controller),
            recording,
        }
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
        let tick = self.recording.frames.len();
        let frame = match (&mut self.world, &self.stage.terrain) {
            (World::Dim2(world), Terrain::Dim2(terrain)) => world.step(terrain, tick, held),
            (World::Dim3(world), _) => world.step(tick, held),
            _ => unreachable!("a run's world is made from its stage"),
        };
        self.world.record(frame, &mut self.recording);
        self.referee.judge_last_tick(&self.stage, &mut self.recording);
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn into_recording(self) -> Recording {
        self.recording
    }

    /// Forgets everything after `tick`, so that the next step follows it.
    #[cfg(any(feature = "gui", test))]
    pub fn rewind(&mut self, tick: usize) {
        self.recording.frames.truncate(tick + 1);
        if self.world.has_actors() {
            // rapier's contacts cannot be put back, so the crates get there again by the same inputs.
            let past = self.recording.frames.split_off(1);
            self.restart_from(self.recording.frames[0].pose.clone());
            return past.iter().for_each(|frame| self.step(frame.held));
        }
        self.recording.faults.retain(|fault| fault.tick <= tick);
        self.world.restore(self.recording.last());
        self.referee = Referee::caught_up(&self.stage, &self.recording);
    }

    /// Starts again at tick 0 with the character in `pose`, and without building the terrain again.
    pub fn restart_from(&mut self, pose: Pose) {
        if self.world.has_actors() {
            self.world = World::new(&self.stage, self.recording.controller);
        }
        let first = Frame { pose, ..self.recording.frames[0] };
        self.world.restore(&first);
        self.recording.frames.clear();
        self.recording.actors.clear();
        self.recording.faults.clear();
        self.world.record(first, &mut self.recording);
        self.referee = Referee::new(&self.stage, self.recording.controller);
    }

    /// Carries on in the state in which `other`, a run of the same length, has ended. The referee is
    /// told how that came about, so that it knows a jump under way. Walkers and crates stay as they are.
    #[cfg(feature = "gui")]
    pub fn continue_from(&mut self, other: &Recording) {
        let last = self.recording.last_tick();
        self.recording.frames[last].pose = other.last().pose.clone();
        self.world.restore(self.recording.last());
        let past = Recording { controller: self.recording.controller, ..other.clone() };
        self.referee = Referee::caught_up(&self.stage, &past);
    }

    /// The queries of the step that led to `tick`. They are not stored: that step is made again.
    pub fn queries_at(&mut self, tick: usize) -> Queries {
        let (stage, recording) = (&self.stage, &self.recording);
        let is_step = (1..=recording.last_tick()).contains(&tick);
        let world = if self.world.has_actors() {
            self.spare.get_or_insert_with(|| Box::new(World::new(stage, recording.controller)))
        } else {
            &mut self.world
        };
        match (world, &stage.terrain) {
            (World::Dim2(world), Terrain::Dim2(terrain)) => {
                Queries::Dim2(if is_step { world.queries_at(terrain, recording, tick) } else { Vec::new() })
            }
            (World::Dim3(world), _) => {
                Queries::Dim3(if is_step { world.queries_at(recording, tick) } else { Vec::new() })
            }
            _ => unreachable!("a run's world is made from its stage"),
        }
    }
}
