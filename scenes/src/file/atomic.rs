//! Replaces a file in one step.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Writes `contents` to `path`, so that a crash or a full disk leaves the old file or the new one.
///
/// A link is followed, permissions are kept, and a read-only file is refused. A device or a pipe
/// cannot be replaced, and is simply written to.
pub fn write_atomically(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let path = path.as_ref();
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, contents);
    }
    let permissions = old.map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().filter(|folder| folder.is_dir());
    let folder =
        folder.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "its folder does not exist"))?;
    // Made like any new file, since a temporary one would be private to its owner.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    draft.write_all(contents.as_ref())?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file().sync_all()?;
    draft.persist(target).map(drop).map_err(|failure| failure.error)
}
