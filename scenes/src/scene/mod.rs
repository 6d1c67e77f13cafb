//! A scene as the rest of the workspace sees it: plain values, defaults filled in.

mod actors;
#[cfg(feature = "3d")]
mod actors3d;
mod goal;
#[cfg(feature = "3d")]
mod hull;
mod imported;
mod level2d;
#[cfg(feature = "3d")]
mod level3d;
mod link;
#[cfg(feature = "3d")]
mod mesh;
mod names;
pub(crate) mod polygon;
mod replay;
mod route;
mod script;
mod shape;
#[cfg(feature = "3d")]
mod shape3d;
mod tile;
mod tuning;
mod variant;
mod warnings;
mod zones;

pub use actors::{Crate, Walker};
#[cfg(feature = "3d")]
pub use actors3d::{Crate3d, Walker3d};
pub use goal::Goal;
#[cfg(feature = "3d")]
pub(crate) use hull::Hull;
pub(crate) use imported::Extras;
pub use imported::Imported;
pub use level2d::{Level2d, Solid, SolidPart};
#[cfg(feature = "3d")]
pub use level3d::{Climbable, Face, Level3d, Solid3d};
pub use link::Link;
#[cfg(feature = "3d")]
pub use mesh::{Mesh, MeshNode, Placing};
pub use names::{ControllerName, Edition, FaultKind};
pub use replay::{Cue, Key, Track};
pub use route::Route;
pub use script::{Expectation, Held, InputChange, Range, Script, When, tick_at};
pub use shape::{Bounds, Piece, Shape};
#[cfg(feature = "3d")]
pub use shape3d::Shape3d;
pub use tile::Tile;
pub use tuning::{Entry, Group, Settings, Tuning};
pub use variant::{Callout, Variant};
pub use zones::{Effect, Spring, Zones};

use std::path::Path;
use variant::ListedVariants;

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
    /// The controllers to compare on it; with none, the usual ones. Variants are not in this list.
    pub compare: Vec<ControllerName>,
    /// The time, in seconds, at which the window opens it, paused.
    pub open_at: Option<f64>,
    /// The controllers that must fail it. Variants are not in this list.
    pub known_failing: Vec<ControllerName>,
    /// The faults that do not fail it.
    pub allow_faults: Vec<FaultKind>,
    /// The rules that it is judged by.
    #[doc(hidden)]
    pub referee: Edition,
    /// The terrain and the spawn.
    #[doc(hidden)]
    pub level: Level,
    /// The character's size and settings, where they are not the library's defaults.
    #[doc(hidden)]
    pub tuning: Tuning,
    /// The controllers that have a tuning or a tick rate of their own.
    #[doc(hidden)]
    pub variants: Vec<Variant>,
    compared_variants: ListedVariants,
    failing_variants: ListedVariants,
    /// The controller or variant that the window draws as a ghost in every pane.
    #[doc(hidden)]
    pub ghost: Option<String>,
    /// What the window says while the script plays.
    #[doc(hidden)]
    pub callouts: Vec<Callout>,
    /// The script, in the order of the file.
    #[doc(hidden)]
    pub inputs: Vec<InputChange>,
    /// What a run must show.
    #[doc(hidden)]
    pub expectations: Vec<Expectation>,
}

/// The part of a scene that depends on its number of dimensions.
#[derive(Clone, Debug, PartialEq)]
#[allow(
    clippy::large_enum_variant,
    reason = "a scene has one; the sizes depend on the features and the target"
)]
pub enum Level {
    /// A side-on platformer level.
    Dim2(Level2d),
    /// A level to walk and climb in.
    #[cfg(feature = "3d")]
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
            referee: Edition::default(),
            level,
            tuning: Tuning::default(),
            variants: Vec::new(),
            compared_variants: ListedVariants::default(),
            failing_variants: ListedVariants::default(),
            ghost: None,
            callouts: Vec::new(),
            inputs: Vec::new(),
            expectations: Vec::new(),
        }
    }

    /// The level editor's file that its terrain comes from, if any.
    #[doc(hidden)]
    pub fn link(&self) -> Option<&Link> {
        match &self.level {
            Level::Dim2(level) => level.link.as_ref(),
            #[cfg(feature = "3d")]
            Level::Dim3(_) => None,
        }
    }

    /// Puts `link` in place of its own. With none, what that gave becomes the scene's own.
    #[doc(hidden)]
    pub fn set_link(&mut self, link: Option<Link>) {
        match &mut self.level {
            Level::Dim2(level) if let Some(link) = link => level.follow(link),
            Level::Dim2(level) => level.link = None,
            #[cfg(feature = "3d")]
            Level::Dim3(_) => {}
        }
    }

    /// Where each of its meshes was found.
    pub(crate) fn mesh_files(&self) -> Vec<&Path> {
        match &self.level {
            Level::Dim2(_) => Vec::new(),
            #[cfg(feature = "3d")]
            Level::Dim3(level) => {
                let shapes = level
                    .solids
                    .iter()
                    .map(|solid| &solid.shape)
                    .chain(level.zones.iter().map(|(shape, _)| shape));
                let meshes = shapes.filter_map(Shape3d::mesh);
                meshes.filter(|mesh| !mesh.is_packed()).map(|mesh| &*mesh.found_at).collect()
            }
        }
    }

    /// What the scene calls each file that it names, and where that was found.
    pub(crate) fn linked_files_mut(&mut self) -> Vec<(&mut String, &Path)> {
        match &mut self.level {
            Level::Dim2(level) => {
                level.link.iter_mut().map(|link| (&mut link.file, link.found_at.as_path())).collect()
            }
            #[cfg(feature = "3d")]
            Level::Dim3(level) => {
                let meshes = level
                    .shapes_mut()
                    .filter_map(|shape| if let Shape3d::Mesh(mesh) = shape { Some(mesh) } else { None });
                meshes
                    .filter(|mesh| !mesh.is_packed())
                    .map(|mesh| (&mut mesh.file, mesh.found_at.as_path()))
                    .collect()
            }
        }
    }

    /// The tick that a time in seconds means.
    pub fn tick_at(&self, seconds: f64) -> usize {
        tick_at(seconds, self.hz)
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
            #[cfg(feature = "3d")]
            Level::Dim3(_) => &[Climb, ClimbClassic, Rapier3d],
        }
    }

    /// The controllers that are compared on it unless others are asked for.
    pub fn default_controllers(&self) -> &[ControllerName] {
        use ControllerName::*;
        match self.level {
            _ if !self.compare.is_empty() => &self.compare,
            Level::Dim2(_) => &[Rays, ShapeCast, Rapier],
            #[cfg(feature = "3d")]
            Level::Dim3(_) => &[Climb],
        }
    }
}
