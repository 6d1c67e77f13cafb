//! A hunt that runs behind the window, and what it found.

use crate::hunt::{Finding, Grounds, Hunt, Progress, Shard};
use crate::window::job::Job;
use crate::window::session::{Lane, Session};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use surefoot_scenes::ControllerName;

/// Findings of each kind that are shrunk and listed, for each controller.
const KEEP: usize = 2;

/// What the hunt of one controller came to.
pub(in crate::window) struct Catch {
    pub controller: ControllerName,
    pub ticks: u64,
    pub faults: u64,
    pub findings: Vec<Finding>,
}

pub(in crate::window) struct Hunter {
    /// For each controller.
    pub ticks: u64,
    pub seed: u64,
    pub on_generated_terrain: bool,
    pub catches: Vec<Catch>,
    job: Option<Job<Vec<Catch>>>,
    progress: Arc<Progress>,
    all_ticks: u64,
}

impl Default for Hunter {
    fn default() -> Self {
        Self {
            ticks: 100_000,
            seed: 0,
            on_generated_terrain: false,
            catches: Vec::new(),
            job: None,
            progress: Arc::default(),
            all_ticks: 1,
        }
    }
}

impl Hunter {
    /// Hunts with each of the session's controllers in turn.
    pub fn start(&mut self, session: &Session) {
        let mut controllers: Vec<_> = session.lanes().iter().map(Lane::controller).collect();
        controllers.sort();
        controllers.dedup();
        let grounds = if self.on_generated_terrain {
            Grounds::Generated
        } else {
            Grounds::Level(Arc::clone(session.stage()))
        };
        (self.progress, self.all_ticks) = (Arc::default(), self.ticks * controllers.len() as u64);
        let (ticks, seed, progress) = (self.ticks, self.seed, Arc::clone(&self.progress));
        let catch = move |controller| {
            let hunt =
                Hunt { grounds: grounds.clone(), controller, ticks, seed, shard: Shard::WHOLE, keep: KEEP };
            let bag = hunt.run(&progress);
            Catch { controller, ticks: bag.ticks, faults: bag.counts.values().sum(), findings: bag.findings }
        };
        self.catches.clear();
        self.job = Some(Job::start(move || controllers.into_iter().map(catch).collect()));
    }

    /// What was found until then is kept.
    pub fn stop(&self) {
        self.progress.interrupt();
    }

    /// While a hunt runs: the share of its ticks that are played, and the faults so far.
    pub fn progress(&self) -> Option<(f32, u64)> {
        let share = self.progress.ticks.load(Relaxed) as f32 / self.all_ticks as f32;
        let share = if self.progress.is_interrupted() { 1.0 } else { share };
        self.job.as_ref().map(|_| (share, self.progress.faults.load(Relaxed)))
    }

    pub(super) fn tend(&mut self) {
        if let Some(catches) = Job::finish(&mut self.job, Duration::ZERO) {
            self.catches = catches;
        }
    }
}
