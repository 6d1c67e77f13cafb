//! One entrant playing on its terrain: inputs in, a recording out. It knows nothing of the referee.

mod order;
mod past_crates;
mod world;

pub(crate) use world::{AnyWorld, World};

use crate::controllers::{Entrant, Setup};
use crate::record::{Frame, Query, Recording, Spawn};
use past_crates::PastCrates;
use std::collections::BTreeMap;
use surefoot_controller::glam::{DVec3, Vec3};
use surefoot_scenes::Held;
use world::Saved;

/// Ticks from one checkpoint to the next, which is the most that going back has to play again.
const CHECKPOINT_EVERY: usize = 32;

/// A world on tick 0.
pub(crate) fn world_of(entrant: &Entrant) -> Box<dyn AnyWorld> {
    // parry has assertions that rapier's controller can trip. A guest's panic is for its author to see.
    let (hz, catches) = (entrant.hz, !entrant.spec.is_guest());
    match &entrant.setup {
        Setup::Dim2(terrain, plug) => Box::new(
            World::new(terrain, plug.start, plug.settings(&entrant.tuning), hz).catching_panics(catches),
        ),
        Setup::Dim3(terrain, plug) => {
            Box::new(World::new(terrain, plug.start, entrant.tuning.settings(), hz).catching_panics(catches))
        }
    }
}

pub(crate) struct Simulation {
    entrant: Entrant,
    world: Box<dyn AnyWorld>,
    recording: Recording,
    crates: PastCrates,
    /// By tick. A controller without snapshots has none.
    checkpoints: BTreeMap<usize, Saved>,
    /// The state after the tick whose queries were last asked for, so that the next tick's take one step.
    inspected: Option<(usize, Saved)>,
    /// Where past ticks are made again, if that would disturb `world`.
    spare: Option<Box<dyn AnyWorld>>,
}

impl Simulation {
    pub fn new(entrant: &Entrant) -> Self {
        let mut simulation = Self {
            entrant: entrant.clone(),
            world: world_of(entrant),
            recording: Recording { hz: entrant.hz, frames: Vec::new(), actors: Vec::new() },
            crates: PastCrates::default(),
            checkpoints: BTreeMap::new(),
            inspected: None,
            spare: None,
        };
        simulation.record(simulation.world.player().clone());
        simulation
    }

    /// About how much its recording and its checkpoints grow on each tick.
    pub fn bytes_a_tick(entrant: &Entrant) -> u64 {
        /// A character's state and its frame, with their boxes.
        const CHECKPOINT: usize = 800;
        let (walkers, crates) = match &entrant.setup {
            Setup::Dim2(terrain, _) => (terrain.level.walkers.len(), terrain.level.crates.len()),
            Setup::Dim3(terrain, _) => (terrain.level.walkers.len(), terrain.level.crates.len()),
        };
        let actors = (walkers + crates) * size_of::<DVec3>() + crates * size_of::<Vec3>();
        (size_of::<Frame>() + actors + (1 + walkers) * CHECKPOINT / CHECKPOINT_EVERY) as u64
    }

    /// Makes room for `ticks` more, so that the recording is not copied as it grows.
    pub fn reserve(&mut self, ticks: usize) {
        self.recording.frames.reserve_exact(ticks);
        self.recording.actors.reserve_exact(ticks * self.world.actors().len());
        self.crates.reserve(ticks * self.world.crates().len());
    }

    pub fn entrant(&self) -> &Entrant {
        &self.entrant
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Why the controller has stopped working.
    pub fn trouble(&self) -> Option<&str> {
        self.world.trouble()
    }

    pub fn step(&mut self, held: Held) {
        let frame = self.world.step(self.recording.frames.len(), held);
        self.record(frame);
    }

    fn record(&mut self, frame: Frame) {
        self.recording.frames.push(frame);
        self.recording.actors.extend(self.world.actors());
        self.crates.record(self.world.crates(), &self.recording);
        if self.recording.last_tick().is_multiple_of(CHECKPOINT_EVERY) {
            self.save_checkpoint();
        }
    }

    fn save_checkpoint(&mut self) {
        self.checkpoints.extend(self.world.save().map(|saved| (self.recording.last_tick(), saved)));
    }

    /// Starts again at tick 0 from `spawn`. Only walkers and crates make it build the world again.
    pub fn restart_from(&mut self, spawn: Spawn) {
        if self.world.has_actors() {
            self.world = world_of(&self.entrant);
        }
        self.world.respawn(spawn);
        self.recording.frames.clear();
        self.recording.actors.clear();
        self.crates = PastCrates::default();
        (self.checkpoints, self.inspected) = Default::default();
        self.record(self.world.player().clone());
    }

    /// Forgets everything after `tick`, so that the next step follows it. The same inputs take the
    /// world there again: from a checkpoint if one restores all of it, and otherwise from the start.
    #[cfg(any(feature = "gui", test))]
    pub fn rewind(&mut self, tick: usize) {
        let checkpoint = self.checkpoints.range(..=tick).next_back().filter(|_| !self.world.has_actors());
        let from = checkpoint.map_or(0, |(&from, _)| from);
        let inputs: Vec<_> = self.recording.frames[from + 1..=tick].iter().map(|frame| frame.held).collect();
        if let Some((_, saved)) = checkpoint {
            self.world.restore(saved);
            self.recording.truncate(from);
            self.checkpoints.retain(|&saved_on, _| saved_on <= from);
            self.inspected = None;
        } else {
            self.restart_from(self.recording.frames[0].as_spawn());
        }
        inputs.into_iter().for_each(|held| self.step(held));
    }

    /// Carries on in the state in which `other` has ended. Walkers and crates stay as they are.
    #[cfg(feature = "gui")]
    pub fn continue_from(&mut self, other: &Self) {
        let Some(last) = self.recording.frames.last_mut() else { return };
        *last = Frame {
            held: last.held,
            events: last.events,
            has_panicked: false,
            ..other.recording.last().clone()
        };
        self.world.take_state(last, other.world.player_snapshot());
        self.save_checkpoint();
        self.inspected = None;
    }

    /// The queries of the step that led to `tick`. They are not stored: that step is made again, from
    /// the nearest saved state. A controller without snapshots shows none.
    pub fn queries_at(&mut self, tick: usize) -> Vec<Query> {
        let inspected = self.inspected.as_ref().map(|(on, saved)| (on, saved)).filter(|&(&on, _)| on < tick);
        let start =
            inspected.into_iter().chain(self.checkpoints.range(..tick).next_back()).max_by_key(|&(on, _)| on);
        let (Some((&from, saved)), Some(now)) = (start, self.world.save()) else { return Vec::new() };
        let world = match self.world.has_actors() {
            true => self.spare.get_or_insert_with(|| world_of(&self.entrant)),
            false => &mut self.world,
        };
        world.restore(saved);
        let (count, mut queries) = (world.crates().len(), Vec::new());
        for tick in from + 1..=tick {
            let crates = self.crates.at(tick, count, &self.recording);
            queries = world.replay(tick, self.recording.frames[tick].held, &crates);
        }
        self.inspected = world.save().map(|saved| (tick, saved));
        world.restore(&now);
        queries
    }
}

#[cfg(test)]
mod tests;
