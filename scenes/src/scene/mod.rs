//! A scene as the rest of the workspace sees it: plain values, defaults filled in.

mod goal;
mod level2d;
mod level3d;
mod names;
pub(crate) mod polygon;
mod route;
mod script;
mod shape;
mod shape3d;
mod tile;

pub use goal::Goal;
pub use level2d::{Level2d, Solid, SolidPart, Walker};
pub use level3d::{Climbable, Face, Level3d, Solid3d};
pub use names::{ControllerName, FaultKind};
pub use route::Route;
pub use script::{Expectation, Held, InputChange, Range, When};
pub use shape::{Bounds, Piece, Shape};
pub use shape3d::{Mesh, MeshNode, Shape3d};
pub use tile::Tile;

/// A level, a character, a script of inputs and what should come of them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// Its title.
    pub name: String,
    /// What to watch for.
    pub about: String,
    /// Ticks a second.
    pub hz: f64,
    /// Seconds in a scripted run.
    pub duration: f64,
    /// The controllers to compare on it; with none, the usual ones.
    pub compare: Vec<ControllerName>,
    /// The time, in seconds, at which the window opens it, paused.
    pub open_at: Option<f64>,
    /// The controllers that must fail it.
    pub known_failing: Vec<ControllerName>,
    /// The faults that do not fail it.
    pub allow_faults: Vec<FaultKind>,
    /// The terrain and the character.
    #[doc(hidden)]
    pub level: Level,
    /// The script, in the order of the file.
    #[doc(hidden)]
    pub inputs: Vec<InputChange>,
    /// What a run must show.
    #[doc(hidden)]
    pub expectations: Vec<Expectation>,
}

/// The part of a scene that depends on its number of dimensions.
#[derive(Clone, Debug, PartialEq)]
pub enum Level {
    /// A side-on platformer level.
    Dim2(Level2d),
    /// A level to walk and climb in.
    Dim3(Level3d),
}

impl Scene {
    /// A scene of `level` with no script and every other key at its default.
    #[doc(hidden)]
    pub fn new(name: impl Into<String>, level: Level) -> Self {
        Self {
            name: name.into(),
            about: String::new(),
            hz: 60.0,
            duration: 5.0,
            compare: Vec::new(),
            open_at: None,
            known_failing: Vec::new(),
            allow_faults: Vec::new(),
            level,
            inputs: Vec::new(),
            expectations: Vec::new(),
        }
    }

    /// The tick that a time in seconds means.
    pub fn tick_at(&self, seconds: f64) -> usize {
        (seconds * self.hz).round() as usize
    }

    /// The last tick of a scripted run.
    pub fn last_tick(&self) -> usize {
        self.tick_at(self.duration)
    }

    /// Every controller that can run it.
    pub fn controllers(&self) -> &'static [ControllerName] {
        use ControllerName::*;
        match self.level {
            Level::Dim2(_) => &[Rays, ShapeCast, Rapier, RaysClassic, ShapeCastClassic],
            Level::Dim3(_) => &[Climb],
        }
    }

    /// The controllers that are compared on it unless others are asked for.
    pub fn default_controllers(&self) -> &[ControllerName] {
        use ControllerName::*;
        match self.level {
            _ if !self.compare.is_empty() => &self.compare,
            Level::Dim2(_) => &[Rays, ShapeCast, Rapier],
            Level::Dim3(_) => &[Climb],
        }
    }

    /// Every controller that it is meant for: those in `compare`, or else all that can run it.
    #[doc(hidden)]
    pub fn intended_controllers(&self) -> &[ControllerName] {
        if self.compare.is_empty() { self.controllers() } else { &self.compare }
    }

    /// What the script holds on each tick, from tick 0 and without end.
    #[doc(hidden)]
    pub fn script(&self) -> impl Iterator<Item = Held> + use<> {
        let mut changes: Vec<_> =
            self.inputs.iter().map(|change| (self.tick_at(change.at), change.held)).collect();
        changes.sort_by_key(|&(tick, _)| tick);
        let mut changes = changes.into_iter().peekable();
        (0..).scan(Held::default(), move |held, now| {
            while let Some((_, next)) = changes.next_if(|&(tick, _)| tick <= now) {
                *held = next;
            }
            Some(*held)
        })
    }
}
