//! Finds the scenes that `check` is asked about.

use anyhow::{Result, ensure};
use std::fmt;
use std::path::{Path, PathBuf};
use surefoot_scenes::{Bundled, Scene, SceneError};
use walkdir::{DirEntry, WalkDir};

/// Where a scene comes from. It displays as what `surefoot run` would take.
pub(super) enum Source {
    Bundled(Bundled),
    /// A file, or a bundled name.
    Named(PathBuf),
}

impl Source {
    pub fn load(&self) -> Result<Scene, SceneError> {
        match self {
            Self::Bundled(bundled) => bundled.load(),
            Self::Named(path) => super::import::open(path),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bundled(bundled) if bundled.group().is_empty() => f.write_str(bundled.name()),
            Self::Bundled(bundled) => write!(f, "{}/{}", bundled.group(), bundled.name()),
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
        files.extend(if path.is_dir() { files_under(path)? } else { vec![path.clone()] });
    }
    Ok(files.into_iter().map(Source::Named).collect())
}

pub(super) fn is_scene_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_visible = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(is_visible) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_scene_file(entry.path()) => {
                files.push(entry.into_path());
            }
            // A link back to a folder above leads to nothing new.
            Err(error) if error.loop_ancestor().is_none() => anyhow::bail!("{error}"),
            _ => {}
        }
    }
    ensure!(!files.is_empty(), "{}: there is no .toml scene in this folder", folder.display());
    Ok(files)
}
