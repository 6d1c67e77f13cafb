//! The computer's own files.

use super::{Files, Metadata, require_within_limit, write_atomically};
use crate::limits;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

/// The file system.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = fs::File::open(path)?;
        require_within_limit(file.metadata()?.len())?;
        // A pipe has no size until it has been read.
        let mut bytes = Vec::new();
        require_within_limit(file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)? as u64)?;
        Ok(bytes)
    }

    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        write_atomically(path, contents)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let found = fs::metadata(path)?;
        let modified = found.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Ok(Metadata {
            is_file: found.is_file(),
            size: found.len(),
            revision: modified.unwrap_or_default().as_nanos(),
        })
    }

    fn names_in(&self, folder: &Path) -> io::Result<Vec<String>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect()
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
    }
}
