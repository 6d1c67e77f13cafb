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
use crate::slices;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use surefoot_scenes::{Disk, Edition, FaultKind, Files, Scene};
use trial::{RawFinding, TRIAL_TICKS};

/// Trials that each thread gets before the results are merged.
const BATCH_TRIALS: usize = 32;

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
    /// A finding is only cropped and started later, so that it is still a part of the level, with its tuning.
    pub keeps_terrain: bool,
    /// Where the level's meshes are.
    pub files: Arc<dyn Files>,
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

/// Where the play began that led to a fault. The first is the surest to be met by a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Start {
    Spawn,
    /// Also any place on generated terrain.
    Elsewhere,
    InsideSolid,
}

/// A small scene whose script shows a fault.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub scene: Scene,
    pub fault: Fault,
    #[cfg_attr(not(any(feature = "gui", test)), expect(dead_code, reason = "only the window shows it"))]
    pub start: Start,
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
    /// Of each kind, only `most` raw findings stay: by their start, and then the earliest.
    fn merge(mut self, other: Self, most: usize) -> Self {
        self.coverage.add(other.coverage);
        for (kind, count) in other.counts {
            *self.counts.entry(kind).or_default() += count;
        }
        self.raw.extend(other.raw);
        self.raw.sort_by_key(|raw| (raw.fault.kind, raw.start, raw.trial));
        let mut kept = BTreeMap::<FaultKind, usize>::new();
        self.raw
            .retain(|raw| *kept.entry(raw.fault.kind).and_modify(|count| *count += 1).or_insert(1) <= most);
        self
    }
}

impl Hunt {
    /// The whole of a hunt with seed 0, which keeps one finding of each kind.
    pub fn new(source: Source, ticks: u64) -> Self {
        Self {
            source,
            ticks,
            seed: 0,
            shard: Shard::WHOLE,
            keep: 1,
            keeps_terrain: false,
            files: Arc::new(Disk),
        }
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

    pub fn run(&self, progress: &Progress) -> Tally {
        slices::finish(self.run_in_slices(progress))
    }

    pub async fn run_in_slices(&self, progress: &Progress) -> Tally {
        if let Some(run) = trial::greet(&self.source).filter(|run| !progress.allows(run)) {
            return Tally { skipped: run.skipped().map(str::to_owned), ..Tally::default() };
        }
        let mut tally = self.play_trials(progress).await;
        for raw in std::mem::take(&mut tally.raw).chunk_by(|a, b| a.fault.kind == b.fault.kind) {
            tally.findings.extend(selection::findings(raw, self, progress).await);
        }
        tally
    }

    async fn play_trials(&self, progress: &Progress) -> Tally {
        let (mut tally, idle, Shard { index, count }) = (Tally::default(), Mutex::default(), self.shard);
        let own_trials = self.ticks.div_ceil(TRIAL_TICKS).saturating_sub(index).div_ceil(count);
        let mut numbers = (0..own_trials).map(|turn| index + turn * count).peekable();
        while numbers.peek().is_some() && !progress.is_interrupted() {
            let batch = numbers.by_ref().take(BATCH_TRIALS * rayon::current_num_threads()).collect();
            let play = async |number| match progress.is_interrupted() {
                true => Tally::default(),
                false => trial::play(self, number, &idle, progress).await,
            };
            let trials = slices::map(batch, play).await.into_iter();
            tally = trials.fold(tally, |all, one| all.merge(one, self.keep * selection::TRIES));
        }
        tally
    }
}

#[cfg(test)]
mod tests;
