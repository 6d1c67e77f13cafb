//! How a character came to be where it is.

use serde::{Deserialize, Serialize};

/// A character has been put somewhere, and has not moved since.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Placed {
    Spawned,
    Teleported,
}
