//! Finds the scenes that `check` is asked about.

use crate::check::scene_files_under;
use anyhow::Result;
use std::fmt;
use std::path::PathBuf;
use surefoot_scenes::{Bundled, Document, SceneError, is_link};

/// Where a scene comes from. But for a link, it displays as what `surefoot run` would take.
pub(super) enum Source {
    Bundled(Bundled),
    /// A file, a link or a bundled name.
    Named(PathBuf),
}

impl Source {
    pub fn open(&self) -> Result<Document, SceneError> {
        match self {
            Self::Bundled(bundled) => bundled.open(),
            Self::Named(path) => super::import::open_document(path),
        }
    }

    pub fn path(&self) -> Option<PathBuf> {
        if let Self::Named(path) = self { Some(path.clone()) } else { None }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bundled(bundled) if bundled.group().is_empty() => f.write_str(bundled.name()),
            Self::Bundled(bundled) => write!(f, "{}/{}", bundled.group(), bundled.name()),
            Self::Named(path) if path.to_str().is_some_and(is_link) && !path.is_file() => {
                f.write_str("the link")
            }
            Self::Named(path) => path.display().fmt(f),
        }
    }
}

/// The scenes at and under `paths`, in a fixed order; with no path, the bundled ones.
pub(super) fn find(paths: &[PathBuf]) -> Result<Vec<Source>> {
    if paths.is_empty() {
        return Ok(surefoot_scenes::bundled().map(Source::Bundled).collect());
    }
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let found = scene_files_under(path)?;
        found
            .passed_over()
            .iter()
            .for_each(|words| super::output::notice(format_args!("{}: {words}", path.display())));
        files.extend(found.scenes);
    }
    Ok(files.into_iter().map(Source::Named).collect())
}
