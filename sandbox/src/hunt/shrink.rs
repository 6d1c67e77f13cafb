//! Shrinks a sighting to the fewest solids, the shortest input and the roundest numbers.
//!
//! Every candidate is written out and read back before it is played, so the file that is saved is
//! the scene that was seen to fail.

use super::script::{clear_claims, set_script, time_of};
use super::space::Space;
use super::trial::Sighting;
use super::{Finding, Hunt, Progress};
use crate::referee::Fault;
use crate::simulation::{Recording, Run, Stage};
use std::sync::Arc;
use surefoot_scenes::{ControllerName, FaultKind, Held, Scene};

/// The passes are repeated until they change nothing, or this many times.
const MOST_ROUNDS: usize = 4;
/// One shrinking plays at most this many ticks, and reads at most this many bytes, in all.
const MOST_EFFORT: usize = 30_000_000;
/// Seconds that a candidate is played beyond the fault so far, and that a finding goes on after it.
const AFTERMATH: f64 = 0.25;

pub(super) fn shrink(hunt: &Hunt, sighting: &Sighting, progress: &Progress) -> Finding {
    let Sighting { stage, recording, fault, .. } = sighting;
    let space = hunt.space();
    let as_played = |mut scene: Scene| {
        space.spawn_at(&mut scene, &recording.frames[0]);
        clear_claims(&mut scene);
        set_script(&mut scene, &held_in(recording)[..fault.tick]);
        scene
    };
    let (whole, cropped) =
        (as_played(Scene::clone(&stage.scene)), as_played(space.cropped(stage, recording)));
    let (recording, fault) = (recording.clone(), fault.clone());
    let mut shrinker =
        Shrinker { space, controller: hunt.controller, progress, effort: 0, scene: whole, recording, fault };
    shrinker.attempt(cropped);
    for _ in 0..MOST_ROUNDS {
        let before = shrinker.scene.clone();
        shrinker.start_later();
        shrinker.drop_things();
        shrinker.drop_inputs();
        shrinker.simplify();
        shrinker.round_numbers();
        if shrinker.scene == before {
            break;
        }
    }
    shrinker.finish()
}

fn held_in(recording: &Recording) -> Vec<Held> {
    recording.frames[1..].iter().map(|frame| frame.held).collect()
}

/// The smallest failing scene so far.
struct Shrinker<'a> {
    space: &'static dyn Space,
    controller: ControllerName,
    progress: &'a Progress,
    effort: usize,
    scene: Scene,
    recording: Recording,
    fault: Fault,
}

impl Shrinker<'_> {
    fn must_stop(&self) -> bool {
        self.effort > MOST_EFFORT || !self.progress.may_shrink()
    }

    /// Keeps `candidate` if it shows the same kind of fault, and no later than just after the present one.
    fn attempt(&mut self, candidate: Scene) -> bool {
        if self.must_stop() || candidate == self.scene {
            return false;
        }
        let text = candidate.to_toml();
        self.effort += text.len();
        let Ok(mut scene) = Scene::parse(&text, "finding.toml") else { return false };
        let ticks = scene.last_tick() + scene.tick_at(AFTERMATH);
        let Some((recording, fault)) = self.play(&scene, ticks, self.fault.kind) else { return false };
        set_script(&mut scene, &held_in(&recording));
        (self.scene, self.recording, self.fault) = (scene, recording, fault);
        true
    }

    fn attempt_edit(&mut self, edit: impl FnOnce(&mut Scene)) -> bool {
        let mut candidate = self.scene.clone();
        edit(&mut candidate);
        self.attempt(candidate)
    }

    /// Plays until the first fault of `kind`.
    fn play(&mut self, scene: &Scene, ticks: usize, kind: FaultKind) -> Option<(Recording, Fault)> {
        let mut run = Run::new(&Stage::new(Arc::new(scene.clone())), self.controller);
        for held in scene.script().take(ticks) {
            run.step(held);
            self.effort += 1;
            if let Some(fault) = run.recording().faults.iter().find(|fault| fault.kind == kind).cloned() {
                return Some((run.into_recording(), fault));
            }
        }
        None
    }

    /// Moves the spawn along the way that was taken, as close to the fault as still shows it.
    fn start_later(&mut self) {
        let leads = std::iter::successors(Some(2), |lead: &usize| Some(lead + lead.div_ceil(3)));
        let last = self.fault.tick;
        for start in leads.map_while(|lead| last.checked_sub(lead).filter(|&start| start > 0)) {
            let (space, frame, held) =
                (self.space, self.recording.frames[start].clone(), held_in(&self.recording));
            let later = |scene: &mut Scene| {
                space.spawn_at(scene, &frame);
                set_script(scene, &held[start..last]);
            };
            if self.attempt_edit(later) {
                return;
            }
        }
    }

    /// Removes runs of items, halving their length down to one.
    fn drop_runs(
        &mut self,
        count: impl Fn(&Scene) -> usize,
        remove: impl Fn(&mut Scene, std::ops::Range<usize>),
    ) {
        let mut length = count(&self.scene);
        while length > 0 {
            let mut first = 0;
            while first < count(&self.scene) && !self.must_stop() {
                let run = first..(first + length).min(count(&self.scene));
                if !self.attempt_edit(|scene| remove(scene, run)) {
                    first += length;
                }
            }
            length = if length == 1 { 0 } else { length.div_ceil(2) };
        }
    }

    fn drop_things(&mut self) {
        let space = self.space;
        self.drop_runs(|scene| space.count_things(scene), |scene, run| space.remove_things(scene, run));
    }

    fn drop_inputs(&mut self) {
        self.drop_runs(|scene| scene.inputs.len(), |scene, run| drop(scene.inputs.drain(run)));
        let releases: [fn(&mut Held); 3] =
            [|held| held.jump = false, |held| held.y = 0.0, |held| held.x = held.x.round()];
        for release in releases {
            self.attempt_edit(|scene| scene.inputs.iter_mut().for_each(|input| release(&mut input.held)));
        }
    }

    /// Puts settings back to their defaults, and tries the level's own simplifications.
    fn simplify(&mut self) {
        let space = self.space;
        self.attempt_edit(|scene| scene.hz = 60.0);
        for group in 0..space.tunables(&mut self.scene).len() {
            for setting in space.tunables(&mut self.scene)[group].settings() {
                let value = space.tunables(&mut self.scene)[group].get(setting.key);
                let rounded =
                    [1.0, 10.0, 100.0].map(|scale| value.map(|value| (value * scale).round() / scale));
                let mut choices = [None].into_iter().chain(rounded).take_while(|&choice| choice != value);
                choices.any(|choice| {
                    self.attempt_edit(|scene| space.tunables(scene)[group].set(setting.key, choice))
                });
            }
        }
        let mut tried = 0;
        while !self.must_stop()
            && let Some(candidate) = space.simpler(&self.scene).into_iter().nth(tried)
        {
            tried += usize::from(!self.attempt(candidate));
        }
    }

    fn round_numbers(&mut self) {
        let space = self.space;
        for index in 0..space.numbers(&mut self.scene).len() {
            let value = space.numbers(&mut self.scene).get(index).map(|number| **number);
            let Some(value) = value.filter(|_| !self.must_stop()) else { return };
            let rounded =
                [1.0, 2.0, 10.0, 100.0, 1e3, 1e4].map(|scale| (value * scale).round() / scale + 0.0);
            let mut choices = rounded.into_iter().take_while(|&choice| choice != value);
            choices.any(|choice| self.attempt_edit(|scene| *space.numbers(scene)[index] = choice));
        }
    }

    fn finish(self) -> Finding {
        let Self { mut scene, fault, controller, .. } = self;
        scene.name = format!("{controller}: {}", fault.kind);
        scene.about = format!("On tick {}, `{controller}` {fault}.", fault.tick);
        scene.open_at = Some(time_of(&scene, fault.tick));
        scene.duration = time_of(&scene, fault.tick + scene.tick_at(AFTERMATH));
        scene.compare = vec![controller];
        Finding { scene, fault }
    }
}
