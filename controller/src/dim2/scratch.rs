//! Buffers that the caller keeps, so that a steady tick allocates nothing.

use super::outcome::Push;
use super::query::Log;
use super::terrain::{Bounds, Displacement, Nearby};
use super::world::Path;
use super::{Hit, Query, Up};
use crate::solver::Solver;
use crate::tolerance::least_normal_y;
use crate::trigger::Crossings;
use glam::{DVec2, Vec2};

/// Working memory for moves. One serves any number of characters on one thread, and nothing in it
/// affects a later move, so it needs no saving.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    pub(super) near: Nearby,
    pub(super) log: Log,
    pub(super) solver: Solver,
    pub(super) push: Option<Push>,
    pub(super) displacements: Vec<Displacement>,
    pub(super) path: Path,
    pub(super) hits: Vec<Hit>,
    pub(super) crossings: Crossings,
    /// The latest slope limit, in degrees and as [`least_normal_y`].
    slope_limit: Option<(f32, f64)>,
}

impl Scratch {
    #[inline]
    pub(super) fn begin_move(&mut self) {
        self.log.clear();
        self.push = None;
        self.displacements.clear();
        self.path.corners.clear();
    }

    /// A box of `size` has moved to `centre`, and is now `body`.
    #[inline]
    pub(super) fn end_move(&mut self, centre: DVec2, size: Vec2, body: Bounds, is_on_ground: bool) {
        let path = &mut self.path;
        path.corners.push(centre);
        (path.half, path.ends[1], path.ends_on_ground) = (size.as_dvec2() / 2.0, body, is_on_ground);
        if path.up != Up::Y {
            self.log.turn_to_world(path.up);
        }
    }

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
