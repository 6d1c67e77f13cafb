//! What happened to a character in one tick.

use serde::{Deserialize, Serialize};
use std::fmt;

/// Something a game may answer with a sound or an animation. It fires on the first tick of its cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// A jump began.
    Jump,
    /// The feet met the ground. A 2D character that is made on the ground fires it on its first tick; a 3D one does not.
    Land,
    /// The head met a ceiling.
    Ceiling,
    /// A side met a wall. It does not fire again while that wall is touched and pushed at.
    Wall,
    /// Moving solids leave no room. Unlike the others, it fires on every such tick.
    Crushed,
    /// One character's feet met another's head, whichever of them moved. Both get it.
    Stomp,
    /// Two characters met side to side. Both get it.
    Bump,
    /// A free character took a wall, to climb or to mantle. A dynamic body turns kinematic now.
    Grab,
    /// A mantle began.
    Mantle,
    /// A character left a wall or ended a mantle, and is free again.
    Release,
    /// A dash began.
    Dash,
    /// It began to touch a hazard. Only a level knows its hazards, so a tick never has this.
    Hurt,
}

impl Event {
    /// Every event.
    pub const ALL: &[Self] = &[
        Self::Jump,
        Self::Land,
        Self::Ceiling,
        Self::Wall,
        Self::Crushed,
        Self::Stomp,
        Self::Bump,
        Self::Grab,
        Self::Mantle,
        Self::Release,
        Self::Dash,
        Self::Hurt,
    ];

    /// The name used in scene files and reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Jump => "jump",
            Self::Land => "land",
            Self::Ceiling => "ceiling",
            Self::Wall => "wall",
            Self::Crushed => "crushed",
            Self::Stomp => "stomp",
            Self::Bump => "bump",
            Self::Grab => "grab",
            Self::Mantle => "mantle",
            Self::Release => "release",
            Self::Dash => "dash",
            Self::Hurt => "hurt",
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The events of one tick.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Events(u32);

impl Events {
    /// Whether `event` happened.
    pub fn contains(self, event: Event) -> bool {
        self.0 & (1 << event as u32) != 0
    }

    /// The events that happened, in the order of [`Event::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Event> {
        Event::ALL.iter().copied().filter(move |&event| self.contains(event))
    }

    #[doc(hidden)]
    pub fn add_if(&mut self, happened: bool, event: Event) {
        self.0 |= u32::from(happened) << event as u32;
    }

    /// The same without a new meeting with a wall or a ceiling, which a teleport is not.
    pub(crate) fn without_arrivals(self) -> Self {
        self.without(Event::Wall).without(Event::Ceiling)
    }

    pub(crate) fn without(self, event: Event) -> Self {
        Self(self.0 & !(1 << event as u32))
    }
}

impl fmt::Debug for Events {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
