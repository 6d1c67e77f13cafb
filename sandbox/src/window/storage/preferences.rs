//! The layout and the recent files, kept from one start to the next.

use crate::window::workbench::Tab;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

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
    pub fn read(folder: &Path) -> Self {
        let text = std::fs::read(folder.join(FILE)).unwrap_or_default();
        serde_json::from_slice(&text).unwrap_or_default()
    }

    pub fn write(&self, folder: &Path) -> std::io::Result<()> {
        std::fs::create_dir_all(folder)?;
        surefoot_scenes::write_atomically(folder.join(FILE), serde_json::to_vec_pretty(self)?)
    }

    pub fn add_recent(&mut self, path: &Path) {
        // JSON holds only Unicode.
        let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some()) else {
            return;
        };
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT);
    }
}
