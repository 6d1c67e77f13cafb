//! Buffers that outlive a tick.

use super::geometry::{Contact, Nearby, Priced};
use super::neighbours::{Displacement, Push};
use super::world::Path;
use super::{Hit, Query, Up};
use crate::ColliderId;
use crate::solver::Solver;
use crate::trigger::Crossings;
use std::sync::{Mutex, PoisonError};

/// Working memory for [`Character::tick`](super::Character::tick). Keep one and lend it to every
/// character: nothing in it affects a result, and a steady tick then allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    pub(super) workspace: Workspace,
    pub(super) queries: Option<Vec<Query>>,
    pub(super) pushes: Vec<Push>,
    pub(super) displacements: Vec<Displacement>,
    pub(super) casts: u32,
    pub(super) path: Path,
    pub(super) hits: Vec<Hit>,
    pub(super) crossings: Crossings,
}

/// What only a tick in progress reads.
#[derive(Debug, Default)]
pub(super) struct Buffers {
    pub nearby: Nearby,
    pub colliders: Vec<ColliderId>,
    pub contacts: Vec<Contact>,
    pub priced: Vec<Priced>,
    pub solver: Solver,
    /// The pushable bodies that count as terrain, since they have no room to give way.
    pub fixed: Vec<ColliderId>,
}

/// Keeps a [`Scratch`] `Sync`, though pieces note their distances in cells. It is never locked.
#[derive(Debug, Default)]
pub(super) struct Workspace(Mutex<Buffers>);

impl Workspace {
    pub fn buffers(&mut self) -> &mut Buffers {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Workspace {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Scratch {
    pub(super) fn begin_tick(&mut self) {
        self.queries.iter_mut().for_each(Vec::clear);
        self.pushes.clear();
        self.displacements.clear();
        self.path.corners.clear();
        (self.casts, self.path.hold) = (0, None);
    }

    /// Takes the queries that have been recorded in the character's frame to the world's.
    pub(super) fn end_tick(&mut self) {
        let up = self.path.up;
        for Query { from, to, hit, .. } in self.queries.iter_mut().flatten().filter(|_| up != Up::Y) {
            let hit = hit.iter_mut().flat_map(|hit| [&mut hit.point, &mut hit.normal]);
            hit.chain([from, to]).for_each(|vector| *vector = up.vector_to_world(*vector));
        }
    }

    /// Turns the recording of queries on or off. It starts off.
    pub fn record_queries(&mut self, record: bool) {
        self.queries = record.then(|| self.queries.take().unwrap_or_default());
    }

    /// The queries of the latest tick, in order, if they were recorded.
    pub fn queries(&self) -> &[Query] {
        self.queries.as_deref().unwrap_or_default()
    }

    /// How many sweeps and rays the latest tick made, recorded or not.
    #[doc(hidden)]
    pub fn cast_count(&self) -> u32 {
        self.casts
    }
}
