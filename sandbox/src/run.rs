//! A simulation under the referee's eye.

use crate::controllers::Entrant;
use crate::record::{Query, Recording, Spawn};
use crate::referee::{Coverage, Fault, Referee};
use crate::simulation::Simulation;
use surefoot_scenes::{Held, Scene};

/// A simulation and its referee, kept in step. The referee reads the recording, and changes nothing.
pub(crate) struct Run {
    simulation: Simulation,
    referee: Referee,
}

impl Run {
    /// A run at tick 0.
    pub fn new(entrant: &Entrant) -> Self {
        Self { simulation: Simulation::new(entrant), referee: Referee::new(entrant) }
    }

    /// A run of the script of `scene`, to its end.
    pub fn scripted(entrant: &Entrant, scene: &Scene) -> Self {
        let mut run = Self::new(entrant);
        scene.script(entrant.hz).take(entrant.last_tick(scene)).for_each(|held| run.step(held));
        run
    }

    pub fn step(&mut self, held: Held) {
        self.simulation.step(held);
        self.referee.catch_up(self.simulation.recording());
    }

    pub fn entrant(&self) -> &Entrant {
        self.simulation.entrant()
    }

    pub fn recording(&self) -> &Recording {
        self.simulation.recording()
    }

    /// In order of tick. A fault that lasts is listed once, at its first tick.
    pub fn faults(&self) -> &[Fault] {
        &self.referee.faults
    }

    pub fn coverage(&self) -> Coverage {
        self.referee.coverage
    }

    /// Starts again at tick 0 from `spawn`.
    pub fn restart_from(&mut self, spawn: Spawn) {
        self.simulation.restart_from(spawn);
        self.referee = Referee::new(self.entrant());
    }

    /// Forgets everything after `tick`, so that the next step follows it.
    #[cfg(feature = "gui")]
    pub fn rewind(&mut self, tick: usize) {
        self.simulation.rewind(tick);
        self.referee = Referee::new(self.entrant());
        self.referee.catch_up(self.simulation.recording());
    }

    /// Carries on in the state in which `other`, a run of the same duration, has ended. The referee is
    /// told how that came about, so that it knows a jump under way.
    #[cfg(feature = "gui")]
    pub fn continue_from(&mut self, other: &Self) {
        self.simulation.continue_from(&other.simulation);
        let (mut past, theirs) = (self.recording().clone(), other.recording());
        for (tick, frame) in past.frames.iter_mut().enumerate() {
            frame.clone_from(&theirs.frames[theirs.tick_at(self.recording().time_of(tick))]);
        }
        self.referee.adopt_history(self.simulation.entrant(), &past);
    }

    /// The queries of the step that led to `tick`.
    pub fn queries_at(&mut self, tick: usize) -> Vec<Query> {
        self.simulation.queries_at(tick)
    }
}
