//! One trial: a few short lives on one terrain.

use super::{Grounds, Hunt, Progress, Tally};
use crate::referee::Fault;
use crate::simulation::{Frame, Recording, Run, Stage};
use fastrand::Rng;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

pub(super) const TRIAL_TICKS: u64 = 2000;
/// Many short lives start from more places than one long one, and shrink sooner.
const LIFE_TICKS: u64 = 500;
/// A character this far under the lowest solid, in metres, will not come back.
const ABYSS: f64 = 5.0;

/// The first fault of its kind in one trial, with the life that led to it.
pub(super) struct Sighting {
    pub trial: u64,
    pub stage: Arc<Stage>,
    pub recording: Recording,
    pub fault: Fault,
}

/// Plays trial `number`. `kept_run` saves building a given level's world for every trial.
pub(super) fn play(hunt: &Hunt, number: u64, kept_run: &mut Option<Run>, progress: &Progress) -> Tally {
    let mut rng = Rng::with_seed(Rng::with_seed(hunt.seed).u64(..) ^ Rng::with_seed(!number).u64(..));
    let space = hunt.space();
    let stage = match &hunt.grounds {
        Grounds::Level(stage) => Arc::clone(stage),
        grounds => {
            *kept_run = None;
            Stage::new(Arc::new(space.generate(&mut rng, matches!(grounds, Grounds::GeneratedStill))))
        }
    };
    let run = kept_run.get_or_insert_with(|| Run::new(&stage, hunt.controller));
    let mut tally = Tally::default();
    let budget = TRIAL_TICKS.min(hunt.ticks - number * TRIAL_TICKS);
    while tally.ticks < budget {
        run.restart_from(space.starting_pose(&stage, &mut rng));
        let mut bot = space.bot(&stage.scene);
        for _ in 0..LIFE_TICKS.min(budget - tally.ticks) {
            run.step(bot.hold(run.recording().last(), &mut rng));
            if is_lost(&stage, run.recording().last()) {
                break;
            }
        }
        tally.add_life(number, &stage, run.recording());
    }
    progress.ticks.fetch_add(tally.ticks, Relaxed);
    progress.faults.fetch_add(tally.counts.values().sum(), Relaxed);
    tally
}

/// Whether the character has fallen out of the level.
fn is_lost(stage: &Stage, frame: &Frame) -> bool {
    !frame.feet().is_finite() || frame.feet().y < stage.terrain.lowest() - ABYSS
}

impl Tally {
    fn add_life(&mut self, trial: u64, stage: &Arc<Stage>, recording: &Recording) {
        self.ticks += recording.last_tick() as u64;
        for fault in recording.faults.iter().filter(|fault| !stage.scene.allow_faults.contains(&fault.kind)) {
            let count = self.counts.entry(fault.kind).or_default();
            *count += 1;
            if *count == 1 {
                self.sightings.push(Sighting {
                    trial,
                    stage: Arc::clone(stage),
                    recording: recording.clone(),
                    fault: fault.clone(),
                });
            }
        }
    }
}
