//! Where files come from and go to. Only `disk`, `atomic` and `Recorder::save` touch the file system.

mod atomic;
mod disk;
mod memory;
mod text;
mod version;

pub use atomic::write_atomically;
pub use disk::Disk;
pub use memory::MemoryFiles;
pub(crate) use text::{encode, normalized, read_text, with_line_ends_of};
pub(crate) use version::Version;

use crate::limits;
use std::path::{Path, PathBuf};
use std::{fmt, io};

/// A place that holds files: the [`Disk`], or [`MemoryFiles`] where there is none.
pub trait Files: fmt::Debug + Send + Sync {
    /// The bytes of a file. One over [`limits::FILE_BYTES`] is an error.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Makes or replaces a file, whole or not at all.
    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()>;

    /// Deletes a file.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// What is at `path`, without reading it.
    fn metadata(&self, path: &Path) -> io::Result<Metadata>;

    /// `path` from the root.
    fn absolute(&self, path: &Path) -> PathBuf;

    /// `path` with its links followed, so that two paths of one file are equal.
    fn canonical(&self, path: &Path) -> PathBuf;

    /// The names of what is in `folder`.
    fn names_in(&self, folder: &Path) -> io::Result<Vec<String>>;

    /// Makes `folder` and those above it, in a place that has folders.
    fn make_folder(&self, _folder: &Path) -> io::Result<()> {
        Ok(())
    }

    /// Whether there is a plain file at `path`.
    fn is_file(&self, path: &Path) -> bool {
        self.metadata(path).is_ok_and(|found| found.is_file)
    }
}

/// What is known of a file without reading it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Metadata {
    /// False for a folder, a pipe or a device.
    pub is_file: bool,
    /// In bytes.
    pub size: u64,
    /// A number that changes when the file is written.
    pub revision: u128,
}

fn require_within_limit(size: u64) -> io::Result<()> {
    let cause = format!("it is over the limit of {} MB", limits::FILE_BYTES >> 20);
    (size <= limits::FILE_BYTES).then_some(()).ok_or(io::Error::new(io::ErrorKind::FileTooLarge, cause))
}
