//! Finished runs with their verdicts, and the form that `--json` gives them.

use crate::simulation::{Recording, Run, Stage};
use crate::verdict::Verdict;
use serde::Serialize;
use std::sync::Arc;
use surefoot_controller::Event;
use surefoot_scenes::{ControllerName, FaultKind, Level, Scene};

/// One controller's whole run of a scene's script.
pub(super) struct Played {
    pub recording: Recording,
    pub verdict: Verdict,
}

/// Plays the script of `scene` with each of `controllers` in turn.
pub(super) fn play(scene: &Arc<Scene>, controllers: Vec<ControllerName>) -> impl Iterator<Item = Played> {
    let stage = Stage::new(Arc::clone(scene));
    controllers.into_iter().map(move |controller| {
        let recording = Run::scripted(&stage, controller).into_recording();
        Played { verdict: Verdict::of(scene, &recording).with_goals(&stage), recording }
    })
}

/// The coordinates of the feet at the end of `recording`, as many as the scene has dimensions.
pub(super) fn end_position(scene: &Scene, recording: &Recording) -> Vec<f64> {
    let feet = recording.last().feet();
    match scene.level {
        Level::Dim2(_) => vec![feet.x, feet.y],
        Level::Dim3(_) => feet.to_array().to_vec(),
    }
}

/// One entry of `results`. It holds no timings, so that two runs print the same bytes.
#[derive(Serialize)]
pub(super) struct RunResult {
    controller: ControllerName,
    passed: bool,
    known_failing: bool,
    position: Vec<f64>,
    /// In hexadecimal: JSON's numbers cannot hold 64 bits.
    hash: String,
    faults: Vec<FaultEntry>,
    events: Vec<EventEntry>,
    failures: Vec<FailureEntry>,
}

#[derive(Serialize)]
struct FaultEntry {
    kind: FaultKind,
    tick: usize,
    reason: String,
}

#[derive(Serialize)]
struct EventEntry {
    kind: Event,
    tick: usize,
}

#[derive(Serialize)]
struct FailureEntry {
    tick: usize,
    reason: String,
}

impl RunResult {
    pub fn new(scene: &Scene, Played { recording, verdict }: &Played) -> Self {
        let faults = recording.faults.iter();
        let frames = recording.frames.iter().enumerate();
        let failures = verdict.failures().iter();
        Self {
            controller: recording.controller,
            passed: verdict.passed(),
            known_failing: verdict.is_known_failing(),
            position: end_position(scene, recording),
            hash: format!("{:016x}", verdict.hash()),
            faults: faults
                .map(|each| FaultEntry { kind: each.kind, tick: each.tick, reason: each.to_string() })
                .collect(),
            events: frames
                .flat_map(|(tick, frame)| frame.events.iter().map(move |kind| EventEntry { kind, tick }))
                .collect(),
            failures: failures
                .map(|each| FailureEntry { tick: each.tick, reason: each.reason.clone() })
                .collect(),
        }
    }
}
