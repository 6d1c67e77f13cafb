//! What the window asks of the machine: the user's files, threads, a folder of its own, file dialogs, news
//! of changed files, and gamepads. To run the window elsewhere, as in a browser, fill these.

pub(crate) mod dialogs;
#[cfg(any(windows, target_os = "macos", feature = "gamepad"))]
mod gamepad;
mod job;
mod watcher;

pub(crate) use job::Job;
pub(crate) use watcher::Watcher;

use etcetera::BaseStrategy;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use surefoot_scenes::{Disk, Files, Held};

pub(crate) struct Platform {
    /// Where scenes and levels are read and written.
    pub files: Arc<dyn Files>,
    /// For the preferences, the presets and the recovery files.
    pub folder: Option<PathBuf>,
    /// What the gamepads hold, each time that it changes.
    pub gamepad: Option<Receiver<Held>>,
}

/// It has no folder and no gamepad, so it remembers nothing.
impl Default for Platform {
    fn default() -> Self {
        Self { files: Arc::new(Disk), folder: None, gamepad: None }
    }
}

impl Platform {
    /// The user's own. A gamepad wakes `context`.
    pub fn of_user(context: &egui::Context) -> Self {
        let (sender, gamepad) = mpsc::channel();
        let context = context.clone();
        let report = move |held: Held| {
            context.request_repaint();
            sender.send(held).is_ok()
        };
        #[cfg(any(windows, target_os = "macos", feature = "gamepad"))]
        gamepad::listen(report);
        #[cfg(not(any(windows, target_os = "macos", feature = "gamepad")))]
        drop(report);
        let folder = etcetera::choose_base_strategy().ok().map(|base| base.config_dir().join("surefoot"));
        Self { folder, gamepad: Some(gamepad), ..Self::default() }
    }
}
