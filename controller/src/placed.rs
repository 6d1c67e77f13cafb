//! How a character came to be where it is.

use crate::tolerance::JOLT;
use serde::{Deserialize, Serialize};

/// A character has been put somewhere, and has not moved since.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Placed {
    Spawned,
    Teleported,
}

/// Whether a character that has just been placed has really fallen since, so that any ground is landed on.
/// It `wanted` to rise by so many metres, and has `risen` by so many.
pub(crate) fn has_fallen(wanted: f64, risen: f64) -> bool {
    wanted.max(risen) < -JOLT
}
