//! The layout and the recent files, kept from one start to the next.

use super::Folder;
use crate::window::workbench::Tab;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

const FILE: &str = "window.json";
const MOST_RECENT: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::window) struct Preferences {
    /// Of the window, in points.
    pub size: Option<[f32; 2]>,
    pub is_open: bool,
    pub tab: Tab,
    /// Of the workbench, in points.
    pub width: Option<f32>,
    pub overlaid: bool,
    pub unlinked: bool,
    /// The rows of keys and the legend are folded away.
    pub hides_guide: bool,
    /// `None` follows the system.
    pub dark: Option<bool>,
    /// The latest first.
    pub recent: Vec<PathBuf>,
}

impl Preferences {
    /// A file that is missing or damaged gives the defaults.
    pub fn read(folder: &Folder) -> Self {
        let text = folder.read(FILE).unwrap_or_default();
        serde_json::from_slice(&text).unwrap_or_default()
    }

    pub fn write(&self, folder: &Folder) -> std::io::Result<()> {
        folder.write(FILE, &serde_json::to_vec_pretty(self)?)
    }

    /// `path` is absolute.
    pub fn add_recent(&mut self, path: PathBuf) {
        // JSON holds only Unicode.
        if path.to_str().is_none() {
            return;
        }
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT);
    }
}
