//! Tells whether a file has been written since it was read.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A file, and its size and date at one moment. A missing file has neither.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stamp {
    pub path: PathBuf,
    seen: Option<(u64, Option<SystemTime>)>,
}

impl Stamp {
    /// Take it before reading, so that a write during the read counts as a change.
    pub fn of(path: &Path) -> Self {
        let seen = fs::metadata(path).ok().map(|file| (file.len(), file.modified().ok()));
        Self { path: path.to_owned(), seen }
    }

    pub fn is_outdated(&self) -> bool {
        *self != Self::of(&self.path)
    }
}
