//! Buffers that the caller keeps, so that a steady tick allocates nothing.

use super::Query;
use super::outcome::Push;
use super::query::Log;
use super::terrain::Nearby;

/// Working memory for moves. One serves any number of characters on one thread, and nothing in it
/// affects a later move, so it needs no saving.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    pub(super) near: Nearby,
    pub(super) log: Log,
    pub(super) push: Option<Push>,
}

impl Scratch {
    /// Turns the recording of queries on or off. It starts off.
    pub fn record_queries(&mut self, is_on: bool) {
        self.log.is_on = is_on;
    }

    /// The queries of the latest move, in order, if recording is on.
    pub fn queries(&self) -> &[Query] {
        &self.log.queries
    }

    /// How many casts the latest move made, recorded or not. A fan of rays counts as one.
    #[doc(hidden)]
    pub fn cast_count(&self) -> u32 {
        self.log.casts
    }
}
