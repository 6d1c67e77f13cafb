//! The system's file dialogs.

use crate::platform::{ENDINGS, Unpicked};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// `rfd` gives the same answer for Cancel as for a system with no dialog. Nobody cancels this quickly.
const QUICKEST_CANCEL: Duration = Duration::from_millis(300);

pub(crate) fn ask_what_to_open() -> Result<PathBuf, Unpicked> {
    timed(|| rfd::FileDialog::new().add_filter("Scenes and levels", &ENDINGS).pick_file())
}

pub(crate) fn ask_where_to_save(near: &Path) -> Result<PathBuf, Unpicked> {
    let dialog = rfd::FileDialog::new().add_filter("Scenes", &["toml"]);
    let name = near.file_name().unwrap_or_default().to_string_lossy();
    timed(|| dialog.set_directory(near.parent().unwrap_or(near)).set_file_name(name).save_file())
}

fn timed(ask: impl FnOnce() -> Option<PathBuf>) -> Result<PathBuf, Unpicked> {
    let start = Instant::now();
    ask()
        .ok_or_else(|| if start.elapsed() < QUICKEST_CANCEL { Unpicked::NoDialog } else { Unpicked::Nothing })
}
