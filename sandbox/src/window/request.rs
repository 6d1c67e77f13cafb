//! What the user can ask for.

use super::cameras::Aim;
use super::project::Edit;
use super::session::Command;
use super::storage::NamedPreset;
use super::workbench::Tab;
use crate::draw::dim3::Orbit;
use crate::platform::Arrival;
use crate::record::BodyId;
use std::path::PathBuf;
use std::sync::Arc;
use surefoot_controller::glam::{DVec2, DVec3};
use surefoot_scenes::{Bundled, Overrides, Scene};

/// What a key or a panel hands back to the app.
#[derive(Clone, Debug)]
pub(super) enum Request {
    Session(Command),
    /// One view of all the panes, in place of a pane each.
    Overlay(bool),
    /// Each pane follows its own character, in place of all showing one place.
    Unlink(bool),
    /// Moves every camera by this many metres.
    Pan(DVec2),
    /// Magnifies by `factor`, keeping still what is `about` metres from the cameras's anchor.
    Zoom {
        factor: f64,
        about: DVec2,
    },
    /// Turns the 3D camera round the character.
    Orbit(Orbit),
    /// Selects a thing of the level, or nothing, and turns the workbench to the pane that it was clicked in.
    Pick {
        body: Option<BodyId>,
        pane: usize,
        /// The point of the terrain that was clicked.
        place: Option<DVec3>,
    },
    /// Plays from this place or, with none, from the spawn again. The scene is not changed.
    PlayFrom(Option<DVec3>),
    /// Holds the 2D camera still until time moves.
    Pin(Aim),
    ResetView,
    ToggleTheme,
    ToggleGuide,
    ShowGallery,
    /// Goes to the tick of a fault, and turns the inspector to its controller.
    SeekFault(usize),
    ToggleWorkbench,
    ShowTab(Tab),
    ShowShortcuts,
    CloseDialog,
    CloseNotice,
    Edit(Edit),
    DeleteSelection,
    Duplicate,
    CopySelection,
    Paste(String),
    /// Makes the recording the script, and saves.
    KeepRecording,
    /// Writes the level, the tuning, the recording and the tick in view as one file.
    Share,
    /// Puts the same on the clipboard, as a link.
    CopyLink,
    /// Opens the scene or the level among files that have come together.
    Take(Arrival),
    Undo,
    Redo,
    /// Puts text on the clipboard.
    Copy(String),
    KeepPreset(NamedPreset),
    ForgetPreset(NamedPreset),
    /// Leaves the scene, once any unsaved work has been asked about.
    Leave(Departure),
    /// Leaves the scene, and gives up any unsaved work.
    Discard(Departure),
    /// Saves into the scene's own file, or asks for one.
    Save,
    SaveAndLeave(Departure),
    AskWhereToSave,
    AskWhereToSaveTest(Arc<Scene>),
    /// Writes a file, once any file in its way has been asked about.
    Write(Writing),
    Overwrite(Writing),
    /// Reads the scene's files again, and gives up any unsaved terrain.
    Reload,
    /// Imports the level again, with these choices.
    Override(Overrides),
    DiscardRecovered,
    /// Asks for a file with the system's dialog.
    Browse,
    /// Asks with the system's dialog where to write, starting from this path.
    BrowseToWrite(Writing),
}

/// What the scene in the window may be left for.
#[derive(Clone, Debug)]
pub(super) enum Departure {
    Bundled(Bundled),
    /// Or a link.
    File(PathBuf),
    /// A level, imported with these choices in place of its saved ones.
    Level(PathBuf, Overrides),
    /// A new one.
    Scene(Arc<Scene>),
    /// One that a hunt has found. What it replaces is kept.
    Finding(Arc<Scene>),
    /// What that replaced.
    Back,
    /// The work that a crash left.
    Recovered,
    Quit,
}

/// A scene file to write.
#[derive(Clone, Debug)]
pub(super) struct Writing {
    pub path: PathBuf,
    /// A test, in place of the scene in the window.
    pub test: Option<Arc<Scene>>,
    pub then: Option<Departure>,
}

impl Writing {
    /// The same to another file, which gets the usual ending if it has none.
    pub fn at(&self, path: PathBuf) -> Self {
        let path = if path.extension().is_none() { path.with_extension("toml") } else { path };
        Self { path, ..self.clone() }
    }
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Session(command)
    }
}
