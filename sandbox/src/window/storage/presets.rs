//! Tunings that the user keeps by name, for any scene.

use super::Folder;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::io::ErrorKind;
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
    folder: Option<Folder>,
    pub all: Vec<NamedPreset>,
}

impl Presets {
    pub fn new(folder: &Folder) -> Self {
        Self { all: read(folder).unwrap_or_default(), folder: Some(folder.clone()) }
    }

    /// Forgets any preset with the name and the dimensions of `preset`, and adds this one if it `is_kept`.
    /// The file is read again first, since another window may have added to it. A damaged one is left alone.
    pub fn change(&mut self, preset: NamedPreset, is_kept: bool) -> Result<()> {
        let mut all = self.folder.as_ref().map_or_else(|| Ok(self.all.clone()), read)?;
        all.retain(|other| (&other.name, other.is_3d) != (&preset.name, preset.is_3d));
        all.extend(is_kept.then_some(preset));
        if let Some(folder) = &self.folder {
            folder.write(FILE, &serde_json::to_vec_pretty(&all)?)?;
        }
        self.all = all;
        Ok(())
    }
}

fn read(folder: &Folder) -> Result<Vec<NamedPreset>> {
    match folder.read(FILE) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        bytes => serde_json::from_slice(&bytes?)
            .with_context(|| format!("{} is damaged", folder.path.join(FILE).display())),
    }
}
