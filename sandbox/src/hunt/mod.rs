//! The hunt: seeded play under the referee's eye, with each fault shrunk to a small scene.
//!
//! A hunt is cut into numbered trials. Each depends on the seed and its number alone, and the
//! findings kept are chosen from the lowest numbers, so threads and shards change no result.

mod dice;
mod dim2;
mod dim3;
mod moves;
mod selection;
mod shrink;
mod trial;

use crate::controllers::{Entrant, Spec};
use crate::record::fingerprint;
use crate::referee::{Coverage, Fault};
use crate::run::Run;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use surefoot_scenes::{Edition, FaultKind, Scene};
use trial::{RawFinding, TRIAL_TICKS};

/// Trials that each thread gets in one slice of a hunt.
const SLICE_TRIALS: u64 = 32;

/// Who is hunted, and where.
#[derive(Clone)]
pub(crate) enum Source {
    /// New terrain and a new tuning for each trial.
    Generated(&'static Spec, Mix, Edition),
    /// One level, from many starting places.
    Level(Arc<Scene>, Entrant),
}

/// What generated terrain holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mix {
    Everything,
    /// Only the features that the controller claims.
    Claimed,
    /// Only still solids: what every controller supports.
    Still,
}

/// One of `count` equal shares of the trials, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };
}

#[derive(Clone)]
pub(crate) struct Hunt {
    pub source: Source,
    /// Over all shards.
    pub ticks: u64,
    pub seed: u64,
    pub shard: Shard,
    /// How many findings of each kind to keep.
    pub keep: usize,
}

/// How far a hunt has got, and the way to stop it. Shared with whoever watches.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    pub ticks: AtomicU64,
    pub faults: AtomicU64,
    interruptions: AtomicU8,
    /// What a program did in place of answering. That ends the hunt.
    pub trouble: OnceLock<String>,
}

impl Progress {
    /// The first call ends the search, and the second the shrinking. What was found is kept.
    pub fn interrupt(&self) {
        self.interruptions.store(self.interruptions.load(Relaxed).saturating_add(1), Relaxed);
    }

    pub fn is_interrupted(&self) -> bool {
        self.interruptions.load(Relaxed) > 0 || self.trouble.get().is_some()
    }

    fn may_shrink(&self) -> bool {
        self.interruptions.load(Relaxed) < 2 && self.trouble.get().is_none()
    }

    /// Whether `run` can go on. If it has trouble, so has the hunt.
    fn allows(&self, run: &Run) -> bool {
        if let Some(trouble) = run.trouble() {
            self.trouble.get_or_init(|| trouble.to_owned());
        }
        run.is_judged()
    }
}

/// A small scene whose script shows a fault.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub scene: Scene,
    pub fault: Fault,
    /// The name of the controller that made it, whichever variant that was of.
    controller: &'static str,
}

impl Finding {
    /// A name that tells it from every other finding, and is the same on every run.
    pub fn file_name(&self) -> String {
        let digest = fingerprint(self.scene.to_toml().bytes()) as u32;
        format!("{}-{}-{digest:08x}.toml", self.controller, self.fault.kind)
    }
}

/// What some trials came to.
#[derive(Default)]
pub(crate) struct Tally {
    pub coverage: Coverage,
    pub counts: BTreeMap<FaultKind, u64>,
    /// By kind. A finished hunt has only these, and no raw ones.
    pub findings: Vec<Finding>,
    /// Why a guest was not hunted at all.
    pub skipped: Option<String>,
    raw: Vec<RawFinding>,
}

impl Tally {
    /// Of each kind, only the `most` earliest raw findings stay.
    fn merge(mut self, other: Self, most: usize) -> Self {
        self.coverage.add(other.coverage);
        for (kind, count) in other.counts {
            *self.counts.entry(kind).or_default() += count;
        }
        self.raw.extend(other.raw);
        self.raw.sort_by_key(|raw| (raw.fault.kind, raw.trial));
        let mut kept = BTreeMap::<FaultKind, usize>::new();
        self.raw
            .retain(|raw| *kept.entry(raw.fault.kind).and_modify(|count| *count += 1).or_insert(1) <= most);
        self
    }
}

/// A hunt under way.
pub(crate) struct Hunting {
    hunt: Hunt,
    /// How many of this shard's trials have been played.
    played: u64,
    tally: Tally,
    /// Runs on the hunt's level that no thread is using. They save building its world for every trial.
    idle: Mutex<Vec<Run>>,
}

impl Hunt {
    /// The whole of a hunt with seed 0, which keeps one finding of each kind.
    pub fn new(source: Source, ticks: u64) -> Self {
        Self { source, ticks, seed: 0, shard: Shard::WHOLE, keep: 1 }
    }

    /// Of the controller or the variant.
    pub fn name(&self) -> &str {
        match &self.source {
            Source::Generated(spec, ..) => spec.name,
            Source::Level(_, entrant) => &entrant.name,
        }
    }

    /// The ticks that this shard plays.
    pub fn own_ticks(&self) -> u64 {
        let (whole, rest) = (self.ticks / TRIAL_TICKS, self.ticks % TRIAL_TICKS);
        let Shard { index, count } = self.shard;
        whole.saturating_sub(index).div_ceil(count) * TRIAL_TICKS
            + if whole % count == index { rest } else { 0 }
    }

    pub fn begin(&self) -> Hunting {
        Hunting { hunt: self.clone(), played: 0, tally: Tally::default(), idle: Mutex::default() }
    }

    pub fn run(&self, progress: &Progress) -> Tally {
        let mut hunting = self.begin();
        loop {
            if let Some(tally) = hunting.advance(progress) {
                return tally;
            }
        }
    }
}

impl Hunting {
    /// Does one slice of the work: some trials, or the shrinking of one kind of fault. The last gives the result.
    pub fn advance(&mut self, progress: &Progress) -> Option<Tally> {
        let Self { hunt, played, tally, idle } = self;
        if *played == 0
            && let Some(run) = trial::greet(&hunt.source).filter(|run| !progress.allows(run))
        {
            return Some(Tally { skipped: run.skipped().map(str::to_owned), ..Tally::default() });
        }
        let Shard { index, count } = hunt.shard;
        let own_trials = hunt.ticks.div_ceil(TRIAL_TICKS).saturating_sub(index).div_ceil(count);
        if *played < own_trials && !progress.is_interrupted() {
            let turns = *played..own_trials.min(*played + SLICE_TRIALS * rayon::current_num_threads() as u64);
            *played = turns.end;
            let most = hunt.keep * selection::TRIES;
            let turns = turns.take_while(|_| !progress.is_interrupted()).par_bridge();
            let trials = turns.map(|turn| trial::play(hunt, index + turn * count, idle, progress));
            *tally =
                std::mem::take(tally).merge(trials.reduce(Tally::default, |a, b| a.merge(b, most)), most);
            return None;
        }
        let Some(kind) = tally.raw.first().map(|raw| raw.fault.kind) else {
            return Some(std::mem::take(tally));
        };
        let raw: Vec<_> = tally.raw.extract_if(.., |raw| raw.fault.kind == kind).collect();
        tally.findings.extend(selection::findings(&raw, hunt.keep, progress));
        None
    }
}

#[cfg(test)]
mod tests;
