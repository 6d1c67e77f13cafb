//! The hunt: seeded play under the referee's eye, with each fault shrunk to a small scene.
//!
//! A hunt is cut into numbered trials. Each depends on the seed and its number alone, and the
//! findings kept are chosen from the lowest numbers, so threads and shards change no result.

mod dim2;
mod dim3;
pub(crate) mod script;
mod selection;
mod shrink;
mod space;
mod trial;

use crate::referee::Fault;
use crate::simulation::{Stage, fingerprint};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};
use surefoot_scenes::{ControllerName, FaultKind, Scene};
use trial::{Sighting, TRIAL_TICKS};

/// Where to hunt.
#[derive(Clone)]
pub(crate) enum Grounds {
    /// New terrain of every kind for each trial.
    Generated,
    /// The same, with only still solids: what every controller supports.
    GeneratedStill,
    /// One level, from many starting places.
    Level(Arc<Stage>),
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
    pub grounds: Grounds,
    pub controller: ControllerName,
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
}

impl Progress {
    /// The first call ends the search, and the second the shrinking. What was found is kept.
    pub fn interrupt(&self) {
        self.interruptions.store(self.interruptions.load(Relaxed).saturating_add(1), Relaxed);
    }

    pub fn is_interrupted(&self) -> bool {
        self.interruptions.load(Relaxed) > 0
    }

    fn may_shrink(&self) -> bool {
        self.interruptions.load(Relaxed) < 2
    }
}

/// A small scene whose script shows a fault.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub scene: Scene,
    pub fault: Fault,
}

impl Finding {
    /// A name that tells it from every other finding, and is the same on every run.
    pub fn file_name(&self) -> String {
        let digest = fingerprint(self.scene.to_toml().bytes()) as u32;
        format!("{}-{}-{digest:08x}.toml", self.scene.default_controllers()[0], self.fault.kind)
    }
}

/// What a hunt came to.
#[derive(Debug, Default)]
pub(crate) struct Bag {
    pub ticks: u64,
    pub counts: BTreeMap<FaultKind, u64>,
    /// By kind.
    pub findings: Vec<Finding>,
}

/// What some trials came to, before shrinking.
#[derive(Default)]
struct Tally {
    ticks: u64,
    counts: BTreeMap<FaultKind, u64>,
    sightings: Vec<Sighting>,
}

impl Tally {
    /// Of each kind, only the `most` earliest sightings stay.
    fn merge(mut self, other: Self, most: usize) -> Self {
        self.ticks += other.ticks;
        for (kind, count) in other.counts {
            *self.counts.entry(kind).or_default() += count;
        }
        self.sightings.extend(other.sightings);
        self.sightings.sort_by_key(|sighting| (sighting.fault.kind, sighting.trial));
        let mut kept = BTreeMap::<FaultKind, usize>::new();
        self.sightings.retain(|sighting| {
            *kept.entry(sighting.fault.kind).and_modify(|count| *count += 1).or_insert(1) <= most
        });
        self
    }
}

impl Hunt {
    /// The ticks that this shard plays.
    pub fn own_ticks(&self) -> u64 {
        let (whole, rest) = (self.ticks / TRIAL_TICKS, self.ticks % TRIAL_TICKS);
        let Shard { index, count } = self.shard;
        whole.saturating_sub(index).div_ceil(count) * TRIAL_TICKS
            + if whole % count == index { rest } else { 0 }
    }

    pub fn run(&self, progress: &Progress) -> Bag {
        let Shard { index, count } = self.shard;
        let own_trials = self.ticks.div_ceil(TRIAL_TICKS).saturating_sub(index).div_ceil(count);
        let most = self.keep * selection::TRIES;
        let tally = (0..own_trials)
            .take_while(|_| !progress.is_interrupted())
            .par_bridge()
            .map_init(|| None, |kept_run, turn| trial::play(self, index + turn * count, kept_run, progress))
            .reduce(Tally::default, |a, b| a.merge(b, most))
            .merge(Tally::default(), most);
        let kinds = tally.sightings.par_chunk_by(|a, b| a.fault.kind == b.fault.kind);
        let findings =
            kinds.flat_map_iter(|sightings| selection::findings(self, sightings, progress)).collect();
        Bag { ticks: tally.ticks, counts: tally.counts, findings }
    }

    fn space(&self) -> &'static dyn space::Space {
        if self.controller.dim2().is_some() { &dim2::Plane } else { &dim3::Volume }
    }
}

#[cfg(test)]
mod tests;
