//! A hunt that runs behind the window, and what it found.

use crate::hunt::{Finding, Hunt, Mix, Progress, Source, Tally};
use crate::platform::Job;
use crate::window::session::Session;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use surefoot_scenes::{Edition, Files};

/// Findings of each kind that are shrunk and listed, for each controller.
const KEEP: usize = 2;

/// What the hunt of one controller came to.
pub(in crate::window) struct Catch {
    pub name: String,
    pub ticks: u64,
    pub faults: u64,
    pub findings: Vec<Finding>,
    /// Why a guest was not hunted, or not to the end.
    pub excuse: Option<String>,
}

impl Catch {
    async fn of(hunt: &Hunt, progress: &Progress) -> Self {
        let Tally { coverage, counts, mut findings, skipped, .. } = hunt.run_in_slices(progress).await;
        findings.sort_by_key(|finding| finding.start);
        let unrun = (coverage.ticks() == 0).then(|| "The hunt was stopped before its turn.".to_owned());
        let excuse = skipped.or(progress.trouble.get().cloned()).or(unrun);
        Self {
            name: hunt.name().to_owned(),
            ticks: coverage.ticks(),
            faults: counts.values().sum(),
            findings,
            excuse,
        }
    }
}

pub(in crate::window) struct Hunter {
    /// For each controller.
    pub ticks: u64,
    pub seed: u64,
    pub on_generated_terrain: bool,
    /// The name of the level that the latest hunt was on, unless that was on generated terrain.
    pub level: Option<String>,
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
            level: None,
            catches: Vec::new(),
            job: None,
            progress: Arc::default(),
            all_ticks: 1,
        }
    }
}

impl Hunter {
    /// Hunts with each of the session's controllers in turn.
    pub fn start(&mut self, session: &Session, files: &Arc<dyn Files>) {
        let mut hunts: Vec<Hunt> = Vec::new();
        for entrant in session.panes().iter().map(|pane| pane.entrant()) {
            let source = match self.on_generated_terrain {
                true => Source::Generated(entrant.spec, Mix::Everything, Edition::LATEST),
                false => Source::Level(Arc::clone(session.scene()), entrant.clone()),
            };
            let hunt = Hunt {
                seed: self.seed,
                keep: KEEP,
                files: Arc::clone(files),
                keeps_terrain: !self.on_generated_terrain,
                ..Hunt::new(source, self.ticks)
            };
            if hunts.iter().all(|other| other.name() != hunt.name()) {
                hunts.push(hunt);
            }
        }
        (self.progress, self.all_ticks) = (Arc::default(), self.ticks * hunts.len() as u64);
        let progress = Arc::clone(&self.progress);
        self.catches.clear();
        self.level = (!self.on_generated_terrain).then(|| session.scene().name.clone());
        self.job = Some(Job::search(async move || {
            let mut catches = Vec::new();
            for hunt in hunts {
                catches.push(Catch::of(&hunt, &progress).await);
            }
            catches
        }));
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

    pub(super) fn poll(&mut self) {
        if let Some(catches) = Job::finish(&mut self.job, Duration::ZERO) {
            self.catches = catches;
        }
    }
}

impl Drop for Hunter {
    fn drop(&mut self) {
        self.stop();
    }
}
