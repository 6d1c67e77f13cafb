//! Shrinks a raw finding to the fewest solids, the shortest input and the roundest numbers.
//!
//! Every candidate is written out and read back before it is played, so the file that is saved is
//! the scene that was seen to fail.

use super::trial::RawFinding;
use super::{Finding, Hunt, Progress, Start, dim2, dim3};
use crate::controllers::{Entrant, Setup, Spec};
use crate::record::{Recording, Spawn};
use crate::referee::Fault;
use crate::run::Run;
use crate::slices;
use crate::terrain::Terrain;
use std::ops::Range;
use surefoot_controller::dim3::Settings;
use surefoot_scenes::{FaultKind, Files, Held, Level, Scene};

/// The passes are repeated until they change nothing, or this many times.
const MOST_ROUNDS: usize = 4;
/// One shrinking plays at most this many ticks, and reads at most this many bytes, in all.
const MOST_EFFORT: usize = 30_000_000;
/// Seconds that a candidate is played beyond the fault so far, and that a finding goes on after it.
const AFTERMATH: f64 = 0.25;

/// The ways in which a level can be made smaller and plainer.
pub(super) trait Shrinkable {
    fn spawn_at(&mut self, spawn: Spawn);

    /// How many solids and other bodies it has.
    fn count_bodies(&self) -> usize;

    fn remove_bodies(&mut self, range: Range<usize>);

    /// Levels that each differ from it by one simplification, such as a solid that no longer moves.
    fn simpler(&self) -> Vec<Level>;

    /// Its coordinates and speeds, to be rounded.
    fn numbers(&mut self) -> Vec<&mut f64>;
}

fn level_of(scene: &mut Scene) -> &mut dyn Shrinkable {
    match &mut scene.level {
        Level::Dim2(level) => level,
        Level::Dim3(level) => level,
    }
}

pub(super) async fn shrink(
    RawFinding { scene, is_generated, entrant, recording, fault, start, .. }: &RawFinding,
    &Hunt { keeps_terrain, ref files, .. }: &Hunt,
    progress: &Progress,
) -> Finding {
    let mut whole = entrant.alone_in(scene);
    whole.referee = entrant.edition;
    whole.set_script(&held_in(recording)[..fault.tick]);
    let mut cropped = whole.clone();
    cropped.level = match &entrant.setup {
        Setup::Dim2(terrain, _) => Level::Dim2(dim2::cropped(terrain, entrant.size(), recording)),
        Setup::Dim3(terrain, _) => Level::Dim3(dim3::cropped(terrain, &entrant.tuning.settings(), recording)),
    };
    for scene in [&mut whole, &mut cropped] {
        level_of(scene).spawn_at(recording.frames[0].as_spawn());
    }
    let (recording, fault, spec) = (recording.clone(), fault.clone(), entrant.spec);
    let starts_free = keeps_terrain && *start != Start::InsideSolid;
    let mut shrinker =
        Shrinker { spec, files: &**files, progress, effort: 0, scene: whole, starts_free, recording, fault };
    shrinker.attempt(cropped).await;
    for _ in 0..MOST_ROUNDS {
        let before = shrinker.scene.clone();
        shrinker.start_later().await;
        if keeps_terrain {
            break;
        }
        if *is_generated {
            shrinker.replace_meshes(&entrant.tuning.settings()).await;
        }
        shrinker.drop_bodies().await;
        shrinker.drop_inputs().await;
        shrinker.simplify().await;
        shrinker.round_numbers().await;
        if shrinker.scene == before {
            break;
        }
    }
    shrinker.finish(&entrant.name, *start)
}

fn held_in(recording: &Recording) -> Vec<Held> {
    recording.frames[1..].iter().map(|frame| frame.held).collect()
}

/// The smallest failing scene so far.
struct Shrinker<'a> {
    spec: &'static Spec,
    files: &'a dyn Files,
    progress: &'a Progress,
    effort: usize,
    scene: Scene,
    /// No candidate may start inside a solid.
    starts_free: bool,
    recording: Recording,
    fault: Fault,
}

impl Shrinker<'_> {
    fn must_stop(&self) -> bool {
        self.effort > MOST_EFFORT || !self.progress.may_shrink()
    }

    /// Keeps `candidate` if it shows the same kind of fault, and no later than just after the present one.
    async fn attempt(&mut self, candidate: Scene) -> bool {
        if self.must_stop() || candidate == self.scene {
            return false;
        }
        slices::pause().await;
        let text = candidate.to_toml();
        self.effort += text.len();
        let Ok(mut scene) = Scene::parse_in(&text, "finding.toml", self.files) else { return false };
        let ticks = scene.last_tick() + scene.tick_at(AFTERMATH);
        let Some((recording, fault)) = self.play(&scene, ticks, self.fault.kind) else { return false };
        scene.set_script(&held_in(&recording));
        (self.scene, self.recording, self.fault) = (scene, recording, fault);
        true
    }

    async fn attempt_edit(&mut self, edit: impl FnOnce(&mut Scene)) -> bool {
        let mut candidate = self.scene.clone();
        edit(&mut candidate);
        self.attempt(candidate).await
    }

    /// Stops at the first choice that is kept.
    async fn attempt_each<T>(&mut self, choices: impl IntoIterator<Item = T>, edit: impl Fn(&mut Scene, T)) {
        for choice in choices {
            if self.attempt_edit(|scene| edit(scene, choice)).await {
                return;
            }
        }
    }

    /// Plays until the first fault of `kind`.
    fn play(&mut self, scene: &Scene, ticks: usize, kind: FaultKind) -> Option<(Recording, Fault)> {
        let mut run = Run::new(&Entrant::new(&Terrain::new(&scene.level), scene, self.spec)?);
        for held in scene.script(scene.hz).take(ticks) {
            run.step(held);
            self.effort += 1;
            if !self.progress.allows(&run) || (self.starts_free && run.started_inside_a_solid()) {
                return None;
            }
            if let Some(fault) = run.faults().iter().find(|fault| fault.kind == kind).cloned() {
                return Some((run.recording().clone(), fault));
            }
        }
        None
    }

    /// Moves the spawn along the way that was taken, as close to the fault as still shows it.
    async fn start_later(&mut self) {
        let leads = std::iter::successors(Some(2), |lead: &usize| Some(lead + lead.div_ceil(3)));
        let last = self.fault.tick;
        let (frames, held) = (self.recording.frames.clone(), held_in(&self.recording));
        let starts = leads.map_while(|lead| last.checked_sub(lead).filter(|&start| start > 0));
        let later = |scene: &mut Scene, start: usize| {
            level_of(scene).spawn_at(frames[start].as_spawn());
            scene.set_script(&held[start..last]);
        };
        self.attempt_each(starts, later).await;
    }

    /// Puts hulls, which can be read and dropped one by one, in place of the meshes.
    async fn replace_meshes(&mut self, settings: &Settings) {
        let Level::Dim3(level) = &self.scene.level else { return };
        let plain = Level::Dim3(dim3::without_meshes(level, settings, &self.recording));
        self.attempt_edit(|scene| scene.level = plain).await;
    }

    /// Removes runs of items, halving their length down to one.
    async fn drop_runs(
        &mut self,
        count: impl Fn(&mut Scene) -> usize,
        remove: impl Fn(&mut Scene, Range<usize>),
    ) {
        let mut length = count(&mut self.scene);
        while length > 0 {
            let mut first = 0;
            while first < count(&mut self.scene) && !self.must_stop() {
                let run = first..(first + length).min(count(&mut self.scene));
                if !self.attempt_edit(|scene| remove(scene, run)).await {
                    first += length;
                }
            }
            length = if length == 1 { 0 } else { length.div_ceil(2) };
        }
    }

    async fn drop_bodies(&mut self) {
        self.drop_runs(
            |scene| level_of(scene).count_bodies(),
            |scene, run| level_of(scene).remove_bodies(run),
        )
        .await;
    }

    async fn drop_inputs(&mut self) {
        self.drop_runs(|scene| scene.inputs.len(), |scene, run| drop(scene.inputs.drain(run))).await;
        let releases: [fn(&mut Held); 5] = [
            |held| held.jump = false,
            |held| held.dash = false,
            |held| held.crouch = false,
            |held| held.y = 0.0,
            |held| held.x = held.x.round(),
        ];
        for release in releases {
            self.attempt_edit(|scene| scene.inputs.iter_mut().for_each(|input| release(&mut input.held)))
                .await;
        }
    }

    /// Puts settings back to their defaults, and tries the level's own simplifications.
    async fn simplify(&mut self) {
        self.attempt_edit(|scene| scene.hz = 60.0).await;
        for entry in self.scene.level.given_entries(&self.scene.tuning).collect::<Vec<_>>() {
            let rounded =
                [1.0, 10.0, 100.0].map(|scale| entry.value.map(|value| (value * scale).round() / scale));
            let choices = [None].into_iter().chain(rounded).take_while(|&choice| choice != entry.value);
            self.attempt_each(choices, |scene, choice| {
                scene.tuning = scene.tuning.clone().with(entry.group, entry.setting.key, choice);
            })
            .await;
        }
        let sizes = [None, self.scene.tuning.size.map(|size| (size * 10.0).round() / 10.0)];
        self.attempt_each(sizes, |scene, size| scene.tuning.size = size).await;
        let mut tried = 0;
        while !self.must_stop()
            && let Some(level) = level_of(&mut self.scene).simpler().into_iter().nth(tried)
        {
            tried += usize::from(!self.attempt_edit(|scene| scene.level = level).await);
        }
    }

    async fn round_numbers(&mut self) {
        for index in 0..level_of(&mut self.scene).numbers().len() {
            let value = level_of(&mut self.scene).numbers().get(index).map(|number| **number);
            let Some(value) = value.filter(|_| !self.must_stop()) else { return };
            let rounded =
                [1.0, 2.0, 10.0, 100.0, 1e3, 1e4].map(|scale| (value * scale).round() / scale + 0.0);
            let choices = rounded.into_iter().take_while(|&choice| choice != value);
            self.attempt_each(choices, |scene, choice| *level_of(scene).numbers()[index] = choice).await;
        }
    }

    fn finish(self, name: &str, start: Start) -> Finding {
        let Self { mut scene, fault, spec, .. } = self;
        scene.name = format!("{name}: {}", fault.kind);
        scene.about = format!("On tick {}, `{name}` {fault}.", fault.tick);
        scene.open_at = Some(scene.time_of(fault.tick));
        scene.duration = scene.time_of(fault.tick + scene.tick_at(AFTERMATH));
        Finding { scene, fault, start, controller: spec.name }
    }
}
