//! A question that a controller asked of the world, for the inspector.

use surefoot_controller::glam::DVec3;

/// One ray, cast or overlap test.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Query {
    /// Why it was made.
    pub purpose: String,
    pub probe: Probe,
    pub from: DVec3,
    /// Where it stopped: at its hit, or at the end of its length.
    pub to: DVec3,
    pub hit: Option<Hit>,
    /// What the controller made of it.
    pub decision: String,
    /// It is why a climb goes no further.
    pub is_refusal: bool,
}

/// The shape that a query was made with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Probe {
    Ray,
    Box { half_size: DVec3 },
    Capsule,
    Sphere { radius: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hit {
    pub point: DVec3,
    pub normal: DVec3,
    pub body: BodyId,
}

/// Something in a level, by its place in the level's list of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum BodyId {
    Solid(usize),
    Walker(usize),
    Crate(usize),
    Ladder(usize),
    /// No controller meets these. They are for the editor.
    #[cfg(feature = "gui")]
    Mark(MarkKind, usize),
    /// The player, who starts at the spawn.
    Spawn,
}

/// The lists of a level whose things are not bodies.
#[cfg(feature = "gui")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MarkKind {
    Hazard,
    Spring,
    Checkpoint,
    Goal,
}

impl BodyId {
    /// Its place in its list.
    pub fn index(self) -> usize {
        match self {
            Self::Spawn => 0,
            #[cfg(feature = "gui")]
            Self::Mark(_, index) => index,
            Self::Solid(index) | Self::Ladder(index) | Self::Crate(index) | Self::Walker(index) => index,
        }
    }
}
