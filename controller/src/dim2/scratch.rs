//! Buffers that the caller keeps, so that a steady tick allocates nothing.

use super::Query;
use super::outcome::{Lift, Push};
use super::query::Log;
use super::terrain::Nearby;
use crate::solver::Solver;
use crate::tolerance::least_normal_y;

/// Working memory for moves. One serves any number of characters on one thread, and nothing in it
/// affects a later move, so it needs no saving.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    pub(super) near: Nearby,
    pub(super) log: Log,
    pub(super) solver: Solver,
    pub(super) push: Option<Push>,
    pub(super) lifts: Vec<Lift>,
    /// The latest slope limit, in degrees and as [`least_normal_y`].
    slope_limit: Option<(f32, f64)>,
}

impl Scratch {
    /// [`least_normal_y`], remembered from move to move, since its cosine would be a few percent of a tick.
    #[inline]
    pub(super) fn least_normal_y(&mut self, degrees: f32) -> f64 {
        self.slope_limit.take_if(|&mut (known, _)| known != degrees);
        self.slope_limit.get_or_insert_with(|| (degrees, least_normal_y(degrees))).1
    }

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
