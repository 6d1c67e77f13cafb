//! Files that are only in memory, such as those dropped on a web page.

use super::{Files, Metadata, require_within_limit};
use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A set of files by path. Relative paths start at its root, and folders need not be made.
#[derive(Debug, Default)]
pub struct MemoryFiles(Mutex<Store>);

#[derive(Debug, Default)]
struct Store {
    files: BTreeMap<PathBuf, StoredFile>,
    writes: u128,
}

#[derive(Debug)]
struct StoredFile {
    bytes: Vec<u8>,
    revision: u128,
}

impl MemoryFiles {
    /// Makes or replaces a file.
    pub fn insert(&self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        let mut store = self.store();
        store.writes += 1;
        let file = StoredFile { bytes: bytes.into(), revision: store.writes };
        store.files.insert(self.absolute(path.as_ref()), file);
    }

    fn store(&self) -> MutexGuard<'_, Store> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let store = self.store();
        let bytes = &store.files.get(&self.absolute(path)).ok_or(io::ErrorKind::NotFound)?.bytes;
        require_within_limit(bytes.len() as u64).map(|()| bytes.clone())
    }

    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        self.insert(path, contents);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.store().files.remove(&self.absolute(path)).map(drop).ok_or(io::ErrorKind::NotFound.into())
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let store = self.store();
        let file = store.files.get(&self.absolute(path)).ok_or(io::ErrorKind::NotFound)?;
        Ok(Metadata { is_file: true, size: file.bytes.len() as u64, revision: file.revision })
    }

    fn names_in(&self, folder: &Path) -> io::Result<Vec<String>> {
        let (folder, store) = (self.absolute(folder), self.store());
        let inside = store.files.keys().filter(|path| path.parent() == Some(&folder));
        Ok(inside.filter_map(|path| Some(path.file_name()?.to_string_lossy().into())).collect())
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        let mut absolute = PathBuf::from("/");
        for part in path.components() {
            match part {
                Component::Normal(name) => absolute.push(name),
                Component::ParentDir if absolute.file_name().is_some() => _ = absolute.pop(),
                // The root stands for some folder of the user's, so a way out of it is not a way back to it.
                Component::ParentDir => absolute.push(part),
                _ => {}
            }
        }
        absolute
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        self.absolute(path)
    }
}
