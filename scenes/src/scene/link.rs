//! A level editor's file that a scene takes its terrain from, on every load.

use super::Level2d;
use crate::file::{self, Version};
use crate::import::{self, ImportedLevel};
use crate::{Files, Overrides, Report, SceneError};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The key `level`. What it has given comes first in each list of a [`Level2d`].
#[derive(Clone, Debug)]
pub struct Link {
    /// The path as the scene gives it, which is relative to the scene's file.
    pub file: String,
    /// The absolute path that it was read from.
    pub found_at: PathBuf,
    /// How it was imported.
    pub overrides: Overrides,
    /// What was taken and skipped.
    pub report: Arc<Report>,
    /// What it has given.
    pub taken: Arc<Level2d>,
    /// Whether the overrides are the scene's, and not those saved beside the level.
    pub(crate) has_own_overrides: bool,
    pub(crate) versions: Vec<Version>,
}

impl PartialEq for Link {
    fn eq(&self, other: &Self) -> bool {
        (&self.found_at, &self.overrides) == (&other.found_at, &other.overrides)
    }
}

impl Link {
    pub(crate) fn open(
        file: String,
        path: &Path,
        own: Option<Overrides>,
        files: &dyn Files,
    ) -> Result<Self, SceneError> {
        let mut versions = vec![Version::of(path, files)];
        let refusal =
            |cause| SceneError::of_file(path, cause, "name a Tiled or LDtk file, relative to the scene file");
        if !files.is_file(path) {
            return Err(refusal("there is no such file"));
        }
        let (text, _) = file::read_text(path, files)?;
        if !import::is_level(path, &text) {
            return Err(refusal("not a Tiled map or an LDtk project"));
        }
        let has_own_overrides = own.is_some();
        versions.extend(own.is_none().then(|| Version::of(&Overrides::file_for(path), files)));
        let overrides = own.map_or_else(|| Overrides::load_in(path, files), Ok)?;
        let ImportedLevel { level, report, .. } =
            import::import(path, &text, &overrides, files, &mut versions)?;
        let (found_at, report, taken) = (files.absolute(path), Arc::new(report), Arc::new(level));
        Ok(Self { file, found_at, overrides, report, taken, has_own_overrides, versions })
    }

    /// The same level, imported with `overrides`.
    pub fn overridden(&self, overrides: Overrides, files: &dyn Files) -> Result<Self, SceneError> {
        Self::open(self.file.clone(), &self.found_at, Some(overrides), files)
    }
}

impl Level2d {
    /// Only what the scene itself has. It is `None` if there is no link, or if what that gave has been changed.
    pub(crate) fn own_part(&self) -> Option<Self> {
        let (taken, mut own) = (&self.link.as_ref()?.taken, Self::default());
        own.solids = self.solids.strip_prefix(&taken.solids[..])?.to_vec();
        own.ladders = self.ladders.strip_prefix(&taken.ladders[..])?.to_vec();
        own.goals = self.goals.strip_prefix(&taken.goals[..])?.to_vec();
        own.zones.hazards = self.zones.hazards.strip_prefix(&taken.zones.hazards[..])?.to_vec();
        own.zones.springs = self.zones.springs.strip_prefix(&taken.zones.springs[..])?.to_vec();
        own.zones.checkpoints = self.zones.checkpoints.strip_prefix(&taken.zones.checkpoints[..])?.to_vec();
        (own.spawn, own.ignore_layers, own.link) =
            (self.spawn, self.ignore_layers.clone(), self.link.clone());
        (own.walkers, own.crates, own.cues) = (self.walkers.clone(), self.crates.clone(), self.cues.clone());
        Some(own)
    }

    /// Takes what `link` gives, in place of what its own gave. A spawn that was the level's follows it.
    pub fn follow(&mut self, link: Link) {
        if let Some(own) = self.own_part() {
            *self = own;
        }
        if self.link.as_ref().is_some_and(|old| old.taken.spawn == self.spawn) {
            self.spawn = link.taken.spawn;
        }
        self.put_first(Level2d::clone(&link.taken));
        self.link = Some(link);
    }
}
