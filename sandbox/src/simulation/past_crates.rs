//! The crates as the characters met them on each tick, so that the tick can be made again.

use crate::physics::CrateState;
use crate::record::Recording;
use std::collections::BTreeMap;
use surefoot_controller::glam::{DVec3, Vec3};

/// What a [`Recording`] lacks: it has only where each crate was at the end of a tick.
#[derive(Default)]
pub(super) struct PastCrates {
    /// For each frame in turn, the velocity of every crate.
    velocities: Vec<Vec3>,
    /// Where a crate was before a character moved it out of itself, by its place in `velocities`.
    moved_from: BTreeMap<usize, DVec3>,
}

impl PastCrates {
    pub fn reserve(&mut self, states: usize) {
        self.velocities.reserve_exact(states);
    }

    /// Keeps the crates that were `met` on the last tick of `recording`.
    pub fn record(&mut self, met: &[CrateState], recording: &Recording) {
        for (state, &end) in met.iter().zip(ends(recording, recording.last_tick(), met.len())) {
            if state.center != end {
                self.moved_from.insert(self.velocities.len(), state.center);
            }
            self.velocities.push(state.velocity);
        }
    }

    /// The `count` crates that were met on `tick`.
    pub fn at(&self, tick: usize, count: usize, recording: &Recording) -> Vec<CrateState> {
        let state = |(index, end): (usize, &DVec3)| CrateState {
            center: *self.moved_from.get(&index).unwrap_or(end),
            velocity: self.velocities[index],
        };
        (tick * count..).zip(ends(recording, tick, count)).map(state).collect()
    }
}

/// The centres of the `count` crates at the end of `tick`.
fn ends(recording: &Recording, tick: usize, count: usize) -> &[DVec3] {
    let actors = recording.actors_at(tick);
    &actors[actors.len() - count..]
}
