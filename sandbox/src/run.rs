//! A simulation under the referee's eye.

use crate::controllers::Entrant;
use crate::record::{Query, Recording, Spawn};
use crate::referee::{Coverage, Fault, Referee};
use crate::simulation::Simulation;
use crate::slices;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use surefoot_scenes::{Held, Scene, limits};

/// A simulation and its referee, kept in step. The referee reads the recording, and changes nothing.
pub(crate) struct Run {
    simulation: Simulation,
    referee: Referee,
    /// Why the referee does not look.
    skipped: Option<String>,
}

impl Run {
    /// A run at tick 0.
    pub fn new(entrant: &Entrant) -> Self {
        // A program says what it supports when its simulation is made.
        let simulation = Simulation::new(entrant);
        Self { simulation, referee: Referee::new(entrant), skipped: entrant.reason_to_skip() }
    }

    /// A run of the script of `scene`, to its end. One that is skipped stays at tick 0, and one with trouble stops.
    pub fn scripted(entrant: &Entrant, scene: &Scene) -> Self {
        slices::finish(Self::counted(entrant, scene, &AtomicU64::default()))
    }

    /// The same, adding to `ticks` for whoever watches.
    pub async fn counted(entrant: &Entrant, scene: &Scene, ticks: &AtomicU64) -> Self {
        let mut run = Self::new(entrant);
        run.simulation.reserve(entrant.last_tick(scene));
        for held in scene.script(entrant.hz).take(entrant.last_tick(scene)) {
            if !run.is_judged() {
                break;
            }
            run.step(held);
            ticks.fetch_add(1, Relaxed);
            slices::pause().await;
        }
        run
    }

    pub fn step(&mut self, held: Held) {
        self.simulation.step(held);
        self.judge();
    }

    fn judge(&mut self) {
        if self.is_judged() {
            self.referee.catch_up(self.simulation.recording());
        }
    }

    pub fn is_judged(&self) -> bool {
        self.skipped.is_none() && self.trouble().is_none()
    }

    /// Why its guest is not judged on this scene.
    pub fn skipped(&self) -> Option<&str> {
        self.skipped.as_deref()
    }

    /// What its guest did in place of answering.
    pub fn trouble(&self) -> Option<&str> {
        self.simulation.trouble()
    }

    /// Itself, or its trouble as an error.
    pub fn untroubled(self) -> anyhow::Result<Self> {
        self.trouble().map_or(Ok(()), |trouble| Err(anyhow::anyhow!("{trouble}")))?;
        Ok(self)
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

    pub fn started_inside_a_solid(&self) -> bool {
        self.referee.started_inside()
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
        self.judge();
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

/// Refuses to keep the runs of `entrants` all at once, if they would not fit in [`limits::RECORDING_BYTES`].
pub(crate) fn require_room(entrants: &[Entrant], scene: &Scene) -> anyhow::Result<()> {
    let bytes: u64 =
        entrants.iter().map(|it| it.last_tick(scene) as u64 * Simulation::bytes_a_tick(it)).sum();
    anyhow::ensure!(
        bytes <= limits::RECORDING_BYTES,
        "`{}` would need {} MB to record, over the limit of {} MB; shorten its `duration`, lower its `hz`, or run fewer controllers, walkers or crates",
        scene.name,
        bytes >> 20,
        limits::RECORDING_BYTES >> 20
    );
    Ok(())
}
