//! A collider's identity, free of rapier's types.

use serde::{Deserialize, Serialize};

/// Names one collider of the game's world. It converts to and from rapier's `ColliderHandle`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ColliderId {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}
