//! What only a recording of a game has: solids that go where they once went, and the game's verbs.

use super::{Bounds, Range};
use glam::DVec2;
use surefoot_controller::dim2::Verbs;

/// One `[[verb]]`: what the game did to the character at a moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// In seconds. It acts before the tick that begins then.
    pub at: f64,
    /// In metres, with y up.
    pub verbs: Verbs,
}

/// Where a solid is at one moment of its track.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Key {
    /// In seconds.
    pub at: f64,
    /// From where it is drawn.
    pub offset: DVec2,
    /// Degrees, counter-clockwise about the centre of its bounds.
    pub angle: f64,
}

/// What a solid did in a game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    /// In order of time. It goes straight from each to the next, and waits at the first and the last.
    pub keys: Vec<Key>,
    /// The seconds in which it exists, if that is not always.
    pub during: Option<Range>,
    /// It is another character, and so neither carries nor pushes.
    pub is_character: bool,
}

impl Track {
    /// Whether there is anything to it.
    pub fn is_given(&self) -> bool {
        *self != Self::default()
    }

    /// Whether the solid exists after `seconds`.
    pub fn exists_at(&self, seconds: f64) -> bool {
        self.during.is_none_or(|during| during.contains(seconds))
    }

    /// Where the solid is after `seconds`.
    pub fn key_at(&self, seconds: f64) -> Key {
        let (past, coming) = self.keys.split_at(self.keys.partition_point(|key| key.at <= seconds));
        match (past.last(), coming.first()) {
            (Some(from), Some(to)) => from.towards(to, seconds),
            (from, to) => from.or(to).copied().unwrap_or_default(),
        }
    }

    /// The box around its offsets.
    pub fn reach(&self) -> Bounds {
        Bounds::around(self.keys.iter().map(|key| key.offset).chain([DVec2::ZERO]))
    }
}

impl Key {
    /// Where a solid that goes straight from this to `next` is at the time `at`.
    pub fn towards(&self, next: &Self, at: f64) -> Self {
        let share = (at - self.at) / (next.at - self.at);
        Self {
            at,
            offset: self.offset.lerp(next.offset, share),
            angle: self.angle + (next.angle - self.angle) * share,
        }
    }
}
