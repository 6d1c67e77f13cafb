//! A page's files: those that were dropped on it, and those that it has written.

use super::with_host;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use surefoot_scenes::{Files, MemoryFiles, Metadata};

pub(crate) static FILES: LazyLock<Arc<KeptFiles>> = LazyLock::new(Arc::default);

/// They are read from memory. The host keeps a copy of each for the next visit.
#[derive(Debug, Default)]
pub(crate) struct KeptFiles(pub MemoryFiles);

impl Files for KeptFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.read(path)
    }

    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        with_host(|host| host.keep(&self.absolute(path).to_string_lossy(), contents));
        self.0.write(path, contents)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        with_host(|host| host.forget(&self.absolute(path).to_string_lossy()));
        self.0.remove(path)
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        self.0.metadata(path)
    }

    fn names_in(&self, folder: &Path) -> io::Result<Vec<String>> {
        self.0.names_in(folder)
    }

    /// With no leading slash, so that a file is shown by the name that the user knows.
    fn absolute(&self, path: &Path) -> PathBuf {
        self.0.absolute(path).components().skip(1).collect()
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        self.absolute(path)
    }
}

/// A small text file. Tabs share no lock, so a tab may be offered the work of one that is still open.
pub(crate) struct Note(PathBuf);

impl Note {
    pub fn claim(path: &Path) -> io::Result<Self> {
        Ok(Self(path.to_owned()))
    }

    pub fn read(&self) -> io::Result<String> {
        String::from_utf8(FILES.read(&self.0)?).map_err(io::Error::other)
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        FILES.write(&self.0, text.as_bytes())
    }
}
