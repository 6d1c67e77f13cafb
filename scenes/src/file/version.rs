//! Tells whether a file has been written since it was read.

use super::{Files, Metadata};
use std::path::{Path, PathBuf};

/// A file, and its metadata at one moment. A missing file has none.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Version {
    pub path: PathBuf,
    seen: Option<Metadata>,
}

impl Version {
    /// Take it before reading, so that a write during the read counts as a change.
    pub fn of(path: &Path, files: &dyn Files) -> Self {
        Self { path: path.to_owned(), seen: files.metadata(path).ok() }
    }
}
