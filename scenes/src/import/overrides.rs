//! What a designer has said in place of a guess, and the file beside the level that keeps it.

use crate::error::{Problem, parser_message};
use crate::{Disk, Files, SceneError, file};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

/// What a part of a level becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Treatment {
    /// Terrain.
    Solid,
    /// Terrain that blocks only what comes from above.
    OneWay,
    /// A ladder.
    Ladder,
    /// Where the character starts.
    Spawn,
    /// A zone that hurts.
    Hazard,
    /// A zone that launches.
    Spring,
    /// A zone to respawn in.
    Checkpoint,
    /// A place to get to.
    Goal,
    /// Nothing.
    Skip,
}

impl Treatment {
    /// Every treatment.
    pub const ALL: &[Self] = &[
        Self::Solid,
        Self::OneWay,
        Self::Ladder,
        Self::Spawn,
        Self::Hazard,
        Self::Spring,
        Self::Checkpoint,
        Self::Goal,
        Self::Skip,
    ];

    pub(super) fn is_terrain(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay | Self::Ladder)
    }

    /// Its word in reports, which is also its flag.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solid => "solid",
            Self::OneWay => "one-way",
            Self::Ladder => "ladder",
            Self::Spawn => "spawn",
            Self::Hazard => "hazard",
            Self::Spring => "spring",
            Self::Checkpoint => "checkpoint",
            Self::Goal => "goal",
            Self::Skip => "skip",
        }
    }
}

/// How to import one level. The default leaves everything to the guess.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Overrides {
    /// The one level or world to take from an LDtk project, or the one map from a Tiled world.
    pub level: Option<String>,
    /// Joins whole cells into large boxes. Without it each cell is a collider, with real seams.
    pub merge: bool,
    take: BTreeMap<String, Treatment>,
}

impl Overrides {
    /// Treats what `selector` names in this way or, with `None`, as the guess would. A selector is
    /// a layer, a class, a name, an IntGrid value, a `property=value` or that of a report's row.
    pub fn set(&mut self, selector: &str, treatment: Option<Treatment>) {
        self.take.retain(|other, _| other.to_lowercase() != selector.to_lowercase());
        self.take.extend(treatment.map(|treatment| (selector.to_owned(), treatment)));
    }

    /// The treatment that has been set for `selector`. Case does not matter.
    pub fn get(&self, selector: &str) -> Option<Treatment> {
        self.iter()
            .find(|(other, _)| other.to_lowercase() == selector.to_lowercase())
            .map(|(_, treatment)| treatment)
    }

    /// Each selector that has been set, and its treatment.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Treatment)> {
        self.take.iter().map(|(selector, &treatment)| (selector.as_str(), treatment))
    }

    /// The file that keeps the overrides of `level`: `cave.tmx.surefoot` for `cave.tmx`.
    pub fn file_for(level: &Path) -> PathBuf {
        level.with_added_extension("surefoot")
    }

    /// Those that have been saved for `level`, if any.
    pub fn load(level: &Path) -> Result<Self, SceneError> {
        Self::load_in(level, &Disk)
    }

    /// Like [`Self::load`], from `files`.
    pub fn load_in(level: &Path, files: &dyn Files) -> Result<Self, SceneError> {
        let path = Self::file_for(level);
        if !files.is_file(&path) {
            return Ok(Self::default());
        }
        let (text, _) = file::read_text(&path, files)?;
        let text = file::normalized(&text);
        toml::from_str(&text).map_err(|error| {
            let fix = "correct it, or delete this file to go back to the guess";
            let problem =
                Problem::new(error.span().unwrap_or_default(), parser_message(error.message()), fix);
            SceneError::in_text(&path, &text, vec![problem])
        })
    }

    /// Saves them for every later import of `level`. The default needs no file.
    pub fn save(&self, level: &Path) -> io::Result<()> {
        self.save_in(level, &Disk)
    }

    /// Like [`Self::save`], to `files`.
    pub fn save_in(&self, level: &Path, files: &dyn Files) -> io::Result<()> {
        let path = Self::file_for(level);
        if Self::load_in(level, files).is_ok_and(|saved| saved == *self) {
            return Ok(());
        }
        if *self == Self::default() {
            return files.remove(&path);
        }
        let keys = toml::to_string(self).map_err(io::Error::other)?;
        files.write(&path, format!("# How Surefoot imports the level of this name.\n{keys}").as_bytes())
    }
}
