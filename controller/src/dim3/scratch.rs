//! Buffers that outlive a tick.

use super::Query;
use super::geometry::{Bounds, Contact, Nearby};
use super::neighbours::Push;
use crate::solver::Solver;

/// Working memory for [`Character::tick`](super::Character::tick). Keep one and lend it to every
/// character: nothing in it affects a result, and a steady tick then allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    pub(super) nearby: Nearby,
    pub(super) contacts: Vec<Contact>,
    pub(super) queries: Option<Vec<Query>>,
    pub(super) solver: Solver,
    pub(super) pushes: Vec<Push>,
    pub(super) casts: u32,
}

impl Scratch {
    pub(super) fn begin_tick(&mut self) {
        self.nearby.begin(Bounds::EMPTY);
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
