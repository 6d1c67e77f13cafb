//! The form that `--json` gives a finished run.

use crate::check::Played;
use crate::referee::Coverage;
use crate::report::end_position;
use crate::verdict::Verdict;
use serde::Serialize;
use surefoot_controller::Event;
use surefoot_scenes::FaultKind;

/// One entry of `results`. It holds no timings, so that two runs print the same bytes.
#[derive(Serialize)]
pub(super) struct RunResult {
    controller: String,
    /// Of the ticks below.
    hz: f64,
    passed: bool,
    known_failing: bool,
    position: Vec<f64>,
    /// In hexadecimal: JSON's numbers cannot hold 64 bits.
    hash: String,
    faults: Vec<FaultEntry>,
    judged: Coverage,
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
    pub fn new(Played { run, verdict, .. }: &Played) -> Self {
        let faults = run.faults().iter();
        let frames = run.recording().frames.iter().enumerate();
        let failures = verdict.failures().iter();
        Self {
            controller: verdict.name().to_owned(),
            hz: run.entrant().hz,
            passed: verdict.passed(),
            known_failing: verdict.is_known_failing(),
            position: end_position(run),
            hash: format!("{:016x}", verdict.hash()),
            faults: faults
                .map(|each| FaultEntry { kind: each.kind, tick: each.tick, reason: each.to_string() })
                .collect(),
            judged: run.coverage(),
            events: frames
                .flat_map(|(tick, frame)| frame.events.iter().map(move |kind| EventEntry { kind, tick }))
                .collect(),
            failures: failures
                .map(|each| FailureEntry { tick: each.tick, reason: each.reason.clone() })
                .collect(),
        }
    }
}

/// One entry of `skipped`: a guest that was not judged.
#[derive(Serialize)]
pub(super) struct Skip {
    pub controller: String,
    pub reason: String,
}

impl Skip {
    pub fn of(verdict: &Verdict) -> Option<Self> {
        Some(Self { controller: verdict.name().to_owned(), reason: verdict.skipped()?.to_owned() })
    }
}
