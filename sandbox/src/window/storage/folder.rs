//! The window's own folder.

use crate::platform::Platform;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use surefoot_scenes::Files;

#[derive(Clone)]
pub(in crate::window) struct Folder {
    pub files: Arc<dyn Files>,
    pub path: PathBuf,
}

impl Folder {
    pub fn of(platform: &Platform) -> Option<Self> {
        Some(Self { files: Arc::clone(&platform.files), path: platform.folder.clone()? })
    }

    pub fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        self.files.read(&self.path.join(name))
    }

    /// Makes the folder too.
    pub fn write(&self, name: &str, contents: &[u8]) -> io::Result<()> {
        self.files.make_folder(&self.path)?;
        self.files.write(&self.path.join(name), contents)
    }
}
