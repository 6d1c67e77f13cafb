//! Buffers that outlive a tick.

use super::Query;
use super::geometry::{Contact, Nearby, Priced};
use super::neighbours::Push;
use crate::ColliderId;
use crate::solver::Solver;
use std::sync::{Mutex, PoisonError};

/// Working memory for [`Character::tick`](super::Character::tick). Keep one and lend it to every
/// character: nothing in it affects a result, and a steady tick then allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    pub(super) workspace: Workspace,
    pub(super) queries: Option<Vec<Query>>,
    pub(super) pushes: Vec<Push>,
    pub(super) casts: u32,
}

/// What only a tick in progress reads.
#[derive(Debug, Default)]
pub(super) struct Buffers {
    pub nearby: Nearby,
    pub colliders: Vec<ColliderId>,
    pub contacts: Vec<Contact>,
    pub priced: Vec<Priced>,
    pub solver: Solver,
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
        self.casts = 0;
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
