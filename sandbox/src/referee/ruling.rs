//! What a rule answers, and how often each did.

use serde::{Serialize, Serializer};
use surefoot_scenes::FaultKind;

const KINDS: usize = FaultKind::ALL.len();

/// One rule's answer on one tick.
pub(super) enum Ruling<F> {
    /// All is well, or the situation that the rule is about did not arise.
    Pass,
    Fault(F),
    /// An exemption kept the rule from looking.
    NotJudged,
}

impl<F> Ruling<F> {
    pub fn map<G>(self, change: impl FnOnce(F) -> G) -> Ruling<G> {
        match self {
            Self::Pass => Ruling::Pass,
            Self::Fault(fault) => Ruling::Fault(change(fault)),
            Self::NotJudged => Ruling::NotJudged,
        }
    }

    /// The same, but with no fault where `is_exempt` says so.
    pub fn unless(self, is_exempt: impl FnOnce() -> bool) -> Self {
        if matches!(self, Self::Fault(_)) && is_exempt() { Self::NotJudged } else { self }
    }
}

impl<F> From<Option<F>> for Ruling<F> {
    fn from(fault: Option<F>) -> Self {
        fault.map_or(Self::Pass, Self::Fault)
    }
}

/// The answers of one tick, by kind. A kind may have several rules, and the gravest answer counts.
#[derive(Clone, Copy, Default)]
pub(super) struct Answers([Answer; KINDS]);

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Answer {
    #[default]
    NoRuleRan,
    Pass,
    NotJudged,
    Fault,
}

impl Answers {
    pub fn note<F>(&mut self, kind: FaultKind, ruling: &Ruling<F>) {
        let answer = match ruling {
            Ruling::Pass => Answer::Pass,
            Ruling::Fault(_) => Answer::Fault,
            Ruling::NotJudged => Answer::NotJudged,
        };
        self.0[kind as usize] = answer.max(self.0[kind as usize]);
    }

    pub fn has_fault(&self, kind: FaultKind) -> bool {
        self.0[kind as usize] == Answer::Fault
    }
}

/// On how many ticks each kind of fault was looked for. In JSON it is the share, by kind.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Coverage {
    ticks: u64,
    judged: [u64; KINDS],
}

impl Coverage {
    pub(super) fn add_tick(&mut self, answers: &Answers) {
        let judged = answers.0.map(|answer| u64::from(matches!(answer, Answer::Pass | Answer::Fault)));
        self.add(Self { ticks: 1, judged });
    }

    pub fn add(&mut self, other: Self) {
        self.ticks += other.ticks;
        self.judged.iter_mut().zip(other.judged).for_each(|(sum, more)| *sum += more);
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The share of ticks on which `kind` got an answer. It is 0 for a rule that did not run.
    pub fn share(&self, kind: FaultKind) -> f64 {
        self.judged[kind as usize] as f64 / self.ticks.max(1) as f64
    }
}

impl Serialize for Coverage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(FaultKind::ALL.iter().map(|&kind| (kind, self.share(kind))))
    }
}
