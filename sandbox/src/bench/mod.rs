//! The cost of one character tick, for each controller in each of a few worlds.
//!
//! Every controller in every world takes a turn in each round, and keeps its best, so that a slow
//! spell of the machine falls on all alike. Compare ratios, not times from different runs.

pub(crate) mod dim2;
pub(crate) mod dim3;

use serde::Serialize;

/// One controller in one world.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Row {
    pub world: String,
    pub colliders: usize,
    pub characters: usize,
    pub controller: &'static str,
    pub ns_per_tick: f64,
    /// The baseline's time over this one's.
    pub speedup: f64,
    /// Metres a second, to show that it really moved: sideways in 2D, and from start to end in 3D.
    pub mean_speed: f64,
    pub grounded_share: f64,
}

/// The golden ratio less 1. The fractions of its multiples spread evenly from 0 to 1.
const GOLDEN_RATIO: f32 = 0.618_034;
