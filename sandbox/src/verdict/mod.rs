//! Whether a run passes its scene: its expectations hold, and the referee found no fault.

mod expectation;
mod spans;

use crate::run::Run;
use std::fmt;
use std::sync::Arc;
use surefoot_scenes::{ControllerName, FaultKind, Scene};

/// How one controller did on one scene. It displays as a short report.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    name: Arc<str>,
    controller: ControllerName,
    /// In order of tick.
    failures: Vec<Failure>,
    /// Whether the run has reached the end of the script.
    complete: bool,
    known_failing: bool,
    hash: u64,
    /// Why nothing was judged.
    skipped: Option<String>,
}

/// Where a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// Nothing has gone wrong, but the script is not over.
    Pending,
    Passed,
    Failed,
    Skipped,
}

/// A fault, or an expectation or a goal that did not hold.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Failure {
    /// The tick that shows it; 0 for a goal, which is about no run.
    pub tick: usize,
    /// The kind of fault, if it is one.
    pub fault: Option<FaultKind>,
    /// What went wrong, in one sentence. Its wording may change.
    pub reason: String,
    is_goal: bool,
}

impl Verdict {
    /// Judges `run` as far as it goes.
    pub(crate) fn of(scene: &Scene, run: &Run) -> Self {
        let (entrant, recording) = (run.entrant(), run.recording());
        let faults = run.faults().iter().filter(|fault| !scene.allow_faults.contains(&fault.kind));
        let faults = faults.map(|fault| Failure {
            fault: Some(fault.kind),
            ..Failure::at(fault.tick, format!("{}: {fault}", fault.kind))
        });
        let spans = std::cell::LazyCell::new(|| spans::Spans::new(recording));
        let unmet =
            scene.expectations.iter().filter_map(|each| expectation::failure(each, scene, recording, &spans));
        let mut failures: Vec<_> = faults.chain(unmet.filter(|_| run.is_judged())).collect();
        failures.sort_by_key(|failure| failure.tick);
        Self {
            name: Arc::clone(&entrant.name),
            controller: ControllerName::named(entrant.spec.name).unwrap_or(ControllerName::Other),
            failures,
            complete: recording.last_tick() >= entrant.last_tick(scene),
            known_failing: scene.known_failing_names().iter().any(|name| **name == *entrant.name),
            hash: recording.hash(),
            skipped: run.skipped().or(run.trouble()).map(str::to_owned),
        }
    }

    /// Adds a failure for each of these sentences on the scene's goals.
    pub(crate) fn with_unmet_goals(mut self, unmet: Vec<String>) -> Self {
        let unmet = unmet.into_iter();
        self.failures.splice(..0, unmet.map(|reason| Failure { is_goal: true, ..Failure::at(0, reason) }));
        self
    }

    pub(crate) fn outcome(&self) -> Outcome {
        match (self.failures.is_empty(), self.complete) {
            _ if self.skipped.is_some() => Outcome::Skipped,
            (false, _) => Outcome::Failed,
            (true, true) => Outcome::Passed,
            (true, false) => Outcome::Pending,
        }
    }

    /// The name of the variant that ran, or else of the controller.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The controller that ran.
    pub fn controller(&self) -> ControllerName {
        self.controller
    }

    /// Whether every expectation held, with no fault that the scene does not allow.
    pub fn passed(&self) -> bool {
        self.outcome() == Outcome::Passed
    }

    /// Why the scene was skipped, if it needs something that a [`Guest`](crate::Guest) does not claim.
    /// Such a run has not passed, and is as expected.
    pub fn skipped(&self) -> Option<&str> {
        self.skipped.as_deref()
    }

    /// Whether the scene's `known_failing` names the controller.
    pub fn is_known_failing(&self) -> bool {
        self.known_failing
    }

    /// Whether the run did what the scene says: it failed if it is known to, and otherwise passed.
    pub fn is_as_expected(&self) -> bool {
        self.skipped.is_some() || self.passed() != self.known_failing
    }

    /// What went wrong, earliest first.
    pub fn failures(&self) -> &[Failure] {
        &self.failures
    }

    /// The hash of the whole run, which `surefoot check --json` and the window show in hexadecimal.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The first thing that went wrong, as a sentence.
    pub(crate) fn reason(&self) -> Option<String> {
        self.failures.first().map(Failure::to_string)
    }

    /// The verdict in a word or two. Capitals mark bad news.
    pub(crate) fn label(&self) -> &'static str {
        match (self.outcome(), self.known_failing) {
            (Outcome::Pending, _) => "running",
            (Outcome::Skipped, _) => "skipped",
            (Outcome::Passed, false) => "pass",
            (Outcome::Passed, true) => "UNEXPECTED PASS",
            (Outcome::Failed, false) => "FAIL",
            (Outcome::Failed, true) => "known failure",
        }
    }
}

impl Failure {
    fn at(tick: usize, reason: String) -> Self {
        Self { tick, fault: None, reason, is_goal: false }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_goal {
            f.write_str(&self.reason)
        } else {
            write!(f, "tick {}: {}", self.tick, self.reason)
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Later failures mostly follow from the first few.
        const MOST_SHOWN: usize = 8;
        write!(f, "{}: {}", self.name, self.label())?;
        self.skipped.iter().try_for_each(|reason| write!(f, "\n  {reason}"))?;
        if self.passed() && self.known_failing {
            write!(f, "\n  it passes now, so take it out of `known_failing`")?;
        }
        self.failures.iter().take(MOST_SHOWN).try_for_each(|failure| write!(f, "\n  {failure}"))?;
        match self.failures.len().saturating_sub(MOST_SHOWN) {
            0 => Ok(()),
            more => write!(f, "\n  and {more} more"),
        }
    }
}

#[cfg(test)]
mod tests;
