//! The platform on Linux, Windows and macOS.

mod dialogs;
#[cfg(any(windows, target_os = "macos", feature = "gamepad"))]
mod gamepad;
mod job;
mod note;
mod watcher;

pub(crate) use crate::address::site;
pub(crate) use dialogs::{ask_what_to_open, ask_where_to_save};
pub(crate) use job::{BUSY_INTERVAL, Job};
pub(crate) use note::Note;
pub(crate) use watcher::Watcher;

use super::Platform;
use etcetera::BaseStrategy;
use std::path::Path;
use std::sync::mpsc;
use surefoot_scenes::{Files, Held};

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

/// A file that has been saved is already the user's.
pub(crate) fn hand_over(_: &dyn Files, _: &Path) {}

/// There is no address bar.
pub(crate) fn show_address(_: Option<&str>) {}
