//! Tunings that the user keeps by name, for any scene.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use surefoot_scenes::Tuning;

const FILE: &str = "presets.json";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::window) struct NamedPreset {
    pub name: String,
    pub is_3d: bool,
    /// Over the library's defaults.
    pub tuning: Tuning,
}

#[derive(Default)]
pub(in crate::window) struct Presets {
    file: Option<PathBuf>,
    pub all: Vec<NamedPreset>,
}

impl Presets {
    pub fn new(folder: &Path) -> Self {
        let file = folder.join(FILE);
        Self { all: read(&file).unwrap_or_default(), file: Some(file) }
    }

    /// Forgets any preset with the name and the dimensions of `preset`, and adds this one if it `is_kept`.
    /// The file is read again first, since another window may have added to it. A damaged one is left alone.
    pub fn change(&mut self, preset: NamedPreset, is_kept: bool) -> Result<()> {
        let mut all = self.file.as_deref().map_or_else(|| Ok(self.all.clone()), read)?;
        all.retain(|other| (&other.name, other.is_3d) != (&preset.name, preset.is_3d));
        all.extend(is_kept.then_some(preset));
        if let Some(file) = &self.file {
            file.parent().map(std::fs::create_dir_all).transpose()?;
            surefoot_scenes::write_atomically(file, serde_json::to_vec_pretty(&all)?)?;
        }
        self.all = all;
        Ok(())
    }
}

fn read(file: &Path) -> Result<Vec<NamedPreset>> {
    match std::fs::read(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        bytes => serde_json::from_slice(&bytes?).with_context(|| format!("{} is damaged", file.display())),
    }
}
