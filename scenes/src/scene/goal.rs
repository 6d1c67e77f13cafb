//! A place that the player must be able to get to, or must not.

use glam::DVec2;

/// One `[[goal]]`: `check` searches for a route to it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Goal {
    /// What reports call it.
    pub name: String,
    /// Where the middle of the feet has to get to.
    pub at: DVec2,
    /// How near counts as there, in metres.
    pub within: f64,
    /// Whether there should be a route.
    pub reachable: bool,
    /// Whether `check` holds it to that. An imported goal is only shown.
    pub is_checked: bool,
}

impl Goal {
    /// The `within` of a goal that gives none.
    pub const DEFAULT_WITHIN: f64 = 0.5;

    /// A goal that should be reachable.
    pub fn new(name: impl Into<String>, at: DVec2) -> Self {
        Self { name: name.into(), at, within: Self::DEFAULT_WITHIN, reachable: true, is_checked: true }
    }
}
