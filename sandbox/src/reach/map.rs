//! What a survey has found out about every surface.

use super::{Resolution, Surface};
use crate::controllers::Entrant;
use crate::terrain::Terrain2d;
use std::sync::Arc;

/// How a surface stands with the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    /// A replayed route gets there.
    Reached,
    /// A replayed route gets there, and none was found back to where the player starts.
    Trap,
    /// The whole search found no route.
    NoRoute,
    /// The budget ran out, or the routes found did not survive their replay.
    Undecided,
}

impl Access {
    pub const ALL: [Self; 4] = [Self::Reached, Self::Trap, Self::NoRoute, Self::Undecided];

    pub fn is_reached(self) -> bool {
        matches!(self, Self::Reached | Self::Trap)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Reached => "reached",
            Self::Trap => "trap",
            Self::NoRoute => "no route found",
            Self::Undecided => "undecided",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mapped {
    pub surface: Surface,
    /// Surfaces that a walk joins have the same.
    pub place: usize,
    pub access: Access,
}

/// Every surface of a level, for one controller.
pub(crate) struct Map {
    pub entrant: Entrant,
    /// The one that was searched.
    pub terrain: Arc<Terrain2d>,
    /// From left to right.
    pub surfaces: Vec<Mapped>,
    /// By name.
    pub goals: Vec<(String, Access)>,
    /// The search ran to its end and decided everything, traps included.
    pub is_complete: bool,
    pub resolution: Resolution,
    /// What was left out, and why it is not complete.
    pub notes: Vec<String>,
}

impl Map {
    pub fn count(&self, access: Access) -> usize {
        self.surfaces.iter().filter(|mapped| mapped.access == access).count()
    }

    /// The kinds of access that a legend explains.
    pub fn legend(&self) -> impl Iterator<Item = Access> {
        Access::ALL.into_iter().filter(|&access| access != Access::Undecided || !self.is_complete)
    }

    pub fn method(&self) -> String {
        format!("Searched with {}, in {}.", self.entrant, self.resolution)
    }

    /// Such as "12 surfaces: 9 reached (2 of them traps), 3 with no route found".
    pub fn summary(&self) -> String {
        let [safe, traps, missed, undecided] = Access::ALL.map(|access| self.count(access));
        let parts = [
            (true, format!("{}: {} reached", super::count(self.surfaces.len(), "surface"), safe + traps)),
            (traps > 0, format!(" ({traps} with no way back)")),
            (missed > 0, format!(", {missed} with no route found")),
            (undecided > 0, format!(", {undecided} undecided")),
        ];
        parts.into_iter().filter_map(|(applies, text)| applies.then_some(text)).collect()
    }
}
