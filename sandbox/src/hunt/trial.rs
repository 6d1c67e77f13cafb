//! One trial: a few short lives on one terrain.

use super::dice::{Bot, Dice, TICK_RATES};
use super::moves::Moves;
use super::{Hunt, Mix, Progress, Source, Start, Tally, dim2, dim3};
use crate::controllers::{Entrant, Plug, Setup, Spec};
use crate::record::{Frame, Recording, Spawn};
use crate::referee::Fault;
use crate::run::Run;
use crate::slices;
use crate::terrain::{Terrain2d, Terrain3d};
use fastrand::Rng;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use surefoot_scenes::{Edition, Level, Scene};

pub(super) const TRIAL_TICKS: u64 = 2000;
/// Many short lives start from more places than one long one, and shrink sooner.
const LIFE_TICKS: u64 = 500;
/// A character this far under the lowest solid, in metres, will not come back.
const ABYSS: f64 = 5.0;

/// A fault, with the life that led to it. A trial keeps the first of each kind from each sort of start.
pub(super) struct RawFinding {
    pub trial: u64,
    pub start: Start,
    pub scene: Arc<Scene>,
    /// Its terrain was generated, so hulls may stand for its meshes.
    pub is_generated: bool,
    pub entrant: Entrant,
    pub recording: Recording,
    pub fault: Fault,
}

/// Plays trial `number`. A hunt of a level borrows its run from `idle`, which saves building its world again.
pub(super) async fn play(hunt: &Hunt, number: u64, idle: &Mutex<Vec<Run>>, progress: &Progress) -> Tally {
    let mut rng = Rng::with_seed(Rng::with_seed(hunt.seed).u64(..) ^ Rng::with_seed(!number).u64(..));
    let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
    let (scene, entrant) = match &hunt.source {
        Source::Level(scene, entrant) => (Arc::clone(scene), entrant.clone()),
        &Source::Generated(spec, mix, edition) => generate(spec, mix, edition, &mut rng),
    };
    let spare = idle().pop();
    let (mut run, mut tally) = (spare.unwrap_or_else(|| Run::new(&entrant)), Tally::default());
    let budget = TRIAL_TICKS.min(hunt.ticks - number * TRIAL_TICKS);
    while tally.coverage.ticks() < budget && progress.allows(&run) {
        live(&mut run, LIFE_TICKS.min(budget - tally.coverage.ticks()), &mut rng);
        tally.add_life(number, &scene, matches!(hunt.source, Source::Generated(..)), &run);
        slices::pause().await;
    }
    idle().extend(matches!(hunt.source, Source::Level(..)).then_some(run));
    progress.ticks.fetch_add(tally.coverage.ticks(), Relaxed);
    progress.faults.fetch_add(tally.counts.values().sum(), Relaxed);
    tally
}

/// A run of no ticks, if `source` is of a guest. That makes a program say what it supports.
pub(super) fn greet(source: &Source) -> Option<Run> {
    match source {
        Source::Level(_, entrant) => entrant.spec.is_guest().then(|| Run::new(entrant)),
        &Source::Generated(spec, _, edition) => {
            spec.is_guest().then(|| Run::new(&generate(spec, Mix::Still, edition, &mut Rng::with_seed(0)).1))
        }
    }
}

/// A scene with new terrain, a new tuning and a new tick rate, and `spec` on it.
pub(super) fn generate(
    spec: &'static Spec,
    mix: Mix,
    edition: Edition,
    rng: &mut Rng,
) -> (Arc<Scene>, Entrant) {
    // A guest is judged only on what it claims.
    let keeps_to_claims = mix == Mix::Claimed || spec.is_guest();
    let is_still = mix == Mix::Still || (spec.is_guest() && !spec.claims_terrain());
    loop {
        let (setup, level, tuning) = match &spec.plug {
            Plug::Dim2(plug) => {
                let (level, tuning) = dim2::generate(rng, is_still);
                (Setup::Dim2(Arc::new(Terrain2d::new(level.clone())), plug), Level::Dim2(level), tuning)
            }
            Plug::Dim3(plug) => {
                let (level, tuning) = dim3::generate(rng, is_still);
                (Setup::Dim3(Arc::new(Terrain3d::new(level.clone())), plug), Level::Dim3(level), tuning)
            }
        };
        let mut scene = Scene::new("generated", level);
        (scene.tuning, scene.hz, scene.referee) = (tuning, rng.pick(&TICK_RATES), edition);
        let entrant = Entrant::with_setup(setup, &scene, spec);
        if !keeps_to_claims || entrant.unsupported().next().is_none() {
            return (Arc::new(scene), entrant);
        }
    }
}

/// Starts `run` again somewhere in its level, and lets a bot play until it has had `ticks` or falls out.
pub(super) fn live(run: &mut Run, ticks: u64, rng: &mut Rng) {
    let (entrant, lowest) = (run.entrant(), run.entrant().terrain().lowest());
    let (spawn, mut bot): (Spawn, Box<dyn Bot>) = match &entrant.setup {
        Setup::Dim2(terrain, _) => {
            (dim2::spawn(terrain, entrant.size(), rng), Box::new(dim2::Runner::new(entrant.hz)))
        }
        Setup::Dim3(terrain, _) => {
            (dim3::spawn(&terrain.level, rng), Box::new(dim3::Scrambler::new(entrant.hz)))
        }
    };
    let mut moves = Moves::new(entrant);
    run.restart_from(spawn);
    for _ in 0..ticks {
        run.step(moves.add_to(bot.hold(run.recording().last(), rng), rng));
        let &Frame { feet, has_panicked, .. } = run.recording().last();
        if has_panicked || !feet.is_finite() || feet.y < lowest - ABYSS || !run.is_judged() {
            break;
        }
    }
}

fn start_of(run: &Run, scene: &Scene) -> Start {
    let spawn = match &scene.level {
        Level::Dim2(level) => level.spawn.extend(0.0),
        Level::Dim3(level) => level.spawn,
    };
    if run.recording().frames[0].feet == spawn {
        Start::Spawn
    } else if run.started_inside_a_solid() {
        Start::InsideSolid
    } else {
        Start::Elsewhere
    }
}

impl Tally {
    fn add_life(&mut self, trial: u64, scene: &Arc<Scene>, is_generated: bool, run: &Run) {
        self.coverage.add(run.coverage());
        let start =
            std::cell::LazyCell::new(|| if is_generated { Start::Elsewhere } else { start_of(run, scene) });
        for fault in run.faults().iter().filter(|fault| !scene.allow_faults.contains(&fault.kind)) {
            *self.counts.entry(fault.kind).or_default() += 1;
            if self.raw.iter().all(|raw| (raw.fault.kind, raw.start) != (fault.kind, *start)) {
                let (scene, entrant, recording) =
                    (Arc::clone(scene), run.entrant().clone(), run.recording().clone());
                self.raw.push(RawFinding {
                    trial,
                    start: *start,
                    scene,
                    is_generated,
                    entrant,
                    recording,
                    fault: fault.clone(),
                });
            }
        }
    }
}
