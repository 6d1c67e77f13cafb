//! Judges every tick in `f64`, from positions, inputs and the scene's geometry.
//!
//! It shares no code with the controllers, and takes nothing that they claim on trust.

mod dim2;
mod dim3;
mod fault;

pub(crate) use fault::Fault;

use crate::simulation::{Recording, Stage, Terrain};
use surefoot_scenes::{ControllerName, FaultKind, Level};

/// The core is the character shrunk by at least this many metres on every side.
const CORE_INSET: f64 = 0.02;
/// Seconds in which a character that starts inside a solid must leave it.
const SPAWN_GRACE: f64 = 0.25;

/// Follows one recording as it grows.
pub(crate) struct Referee {
    rules: Rules,
    /// The kinds of fault that the tick before had.
    ongoing: Vec<FaultKind>,
    found: Vec<Fault>,
}

enum Rules {
    Dim2(Box<dim2::Judge>),
    Dim3,
}

impl Referee {
    pub fn new(stage: &Stage, controller: ControllerName) -> Self {
        let rules = match &stage.scene.level {
            Level::Dim2(level) => Rules::Dim2(Box::new(dim2::Judge::new(level, controller, stage.scene.hz))),
            Level::Dim3(_) => Rules::Dim3,
        };
        Self { rules, ongoing: Vec::new(), found: Vec::new() }
    }

    /// Adds to `recording` the faults that begin on its last tick.
    pub fn judge_last_tick(&mut self, stage: &Stage, recording: &mut Recording) {
        self.examine(stage, recording, recording.last_tick());
        let ongoing =
            std::mem::replace(&mut self.ongoing, self.found.iter().map(|fault| fault.kind).collect());
        recording.faults.extend(self.found.drain(..).filter(|fault| !ongoing.contains(&fault.kind)));
    }

    /// A referee that has followed all of `recording`, ready for its next tick.
    #[cfg(any(feature = "gui", test))]
    pub fn caught_up(stage: &Stage, recording: &Recording) -> Self {
        let mut referee = Self::new(stage, recording.controller);
        for tick in 0..=recording.last_tick() {
            referee.examine(stage, recording, tick);
            referee.ongoing = referee.found.drain(..).map(|fault| fault.kind).collect();
        }
        referee
    }

    fn examine(&mut self, stage: &Stage, recording: &Recording, tick: usize) {
        if !recording.frames[tick].feet().is_finite() {
            let before = recording.frames[tick.saturating_sub(1)].feet();
            return self.found.push(Fault {
                kind: FaultKind::NonFinite,
                tick,
                place: Some(before).filter(|feet| feet.is_finite()).unwrap_or_default(),
                size: 0.0,
                solid: None,
                sentence: "its position is no longer a finite number".to_owned(),
            });
        }
        match (&mut self.rules, &stage.scene.level, &stage.terrain) {
            _ if tick == 0 || !recording.frames[tick - 1].feet().is_finite() => {}
            (Rules::Dim2(judge), Level::Dim2(level), Terrain::Dim2(terrain)) => {
                judge.examine(level, terrain, recording, tick, &mut self.found);
            }
            (Rules::Dim3, Level::Dim3(level), Terrain::Dim3(terrain)) => {
                dim3::examine(level, terrain, recording, tick, &mut self.found);
            }
            _ => unreachable!("a stage's terrain is made from its level"),
        }
    }
}
