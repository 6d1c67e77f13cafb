//! What the user can ask for.

use super::session::Command;
use crate::draw::dim3::Orbit;
use std::path::PathBuf;
use std::sync::Arc;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::Scene;

/// What a key or a panel hands back to the app.
#[derive(Clone, Debug)]
pub(super) enum Request {
    Session(Command),
    /// One view of all the lanes, in place of a pane each.
    Overlay(bool),
    /// Moves every camera by this many metres.
    Pan(DVec2),
    /// Magnifies by `factor`, keeping still what is `about` metres from the lens's anchor.
    Zoom {
        factor: f64,
        about: DVec2,
    },
    /// Turns the 3D camera round the character.
    Orbit(Orbit),
    /// Singles out a solid of the level, by its index, or none.
    PickSolid(Option<usize>),
    ResetView,
    ToggleTheme,
    ShowGallery(bool),
    OpenScene(Arc<Scene>),
    OpenFile(PathBuf),
    /// Asks for a file with the system's dialog.
    Browse,
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Session(command)
    }
}
