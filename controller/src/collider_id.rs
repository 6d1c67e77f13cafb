//! A collider's identity, free of rapier's types.

use serde::{Deserialize, Serialize};
use std::num::NonZeroU32;

/// Names one collider of the game's world. It converts to and from rapier's `ColliderHandle`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ColliderId {
    /// One more than rapier's index, so that an `Option` of it takes no more room. A character holds six.
    number: NonZeroU32,
    generation: u32,
}

impl ColliderId {
    pub(crate) fn from_raw_parts((index, generation): (u32, u32)) -> Self {
        Self { number: NonZeroU32::MIN.saturating_add(index), generation }
    }

    pub(crate) fn index(self) -> u32 {
        self.number.get() - 1
    }

    pub(crate) fn generation(self) -> u32 {
        self.generation
    }
}
