//! What the window asks of the machine: files, jobs, file dialogs, news of changed files, and gamepads.
//!
//! `desktop` and `browser` give the same items, and one of them is built.

#[cfg(target_family = "wasm")]
pub(crate) mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

#[cfg(target_family = "wasm")]
use browser as host;
#[cfg(not(target_family = "wasm"))]
use desktop as host;
pub(crate) use host::{
    BUSY_INTERVAL, Job, Note, Watcher, ask_what_to_open, ask_where_to_save, hand_over, show_address, site,
};

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use surefoot_scenes::{Disk, Files, Held};

pub(crate) const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// Those of the files that open. Of several that are dropped together, the earliest here does.
pub(crate) const ENDINGS: [&str; 8] = ["toml", "world", "ldtk", "tmx", "tmj", "glb", "gltf", "json"];

pub(crate) struct Platform {
    /// Where everything is read and written.
    pub files: Arc<dyn Files>,
    /// For the preferences, the presets and the recovery files.
    pub folder: Option<PathBuf>,
    /// What the gamepads hold, each time that it changes.
    pub gamepad: Option<Receiver<Held>>,
    /// What a web page has been given.
    pub arrivals: Option<Receiver<Arrival>>,
}

/// Files that were dropped or picked together, or a link; or else what went wrong with them.
pub(crate) type Arrival = Result<Vec<PathBuf>, String>;

/// Why a file dialog gave no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unpicked {
    /// It was cancelled, or its answer comes later as an [`Arrival`].
    Nothing,
    NoDialog,
}

/// It has no folder and no gamepad, so it remembers nothing.
impl Default for Platform {
    fn default() -> Self {
        Self { files: Arc::new(Disk), folder: None, gamepad: None, arrivals: None }
    }
}
