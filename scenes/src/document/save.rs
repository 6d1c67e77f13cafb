//! Writes a document's file, or says why that would lose something.

use super::{Document, Original, edit, linked_versions};
use crate::file::{self, Version};
use crate::{Files, Scene, SceneError};
use std::path::{Path, PathBuf};
use std::{fmt, io};

/// The endings of the files of Tiled, LDtk and glTF.
const SOURCE_ENDINGS: &[&str] =
    &["tmx", "tmj", "tsx", "tsj", "tx", "tj", "json", "world", "ldtk", "ldtkl", "glb", "gltf", "bin"];

/// Whether `path` ends like a file of a level editor or a modeller. Those are never to be written.
pub fn is_source_file(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| SOURCE_ENDINGS.iter().any(|source| ending.eq_ignore_ascii_case(source)))
}

/// Why nothing was saved.
#[derive(Debug)]
#[non_exhaustive]
pub enum SaveError {
    /// The scene has no file of its own yet: ask for one, and use [`Document::save_as`].
    NoFile,
    /// Something else has written the file: ask, and use [`Document::save_as`] to overwrite it.
    ChangedOnDisk(PathBuf),
    /// The file is a level editor's, and those are never written.
    SourceLevel(PathBuf),
    /// The scene breaks a rule of the format, so its file could not be opened again.
    Invalid(SceneError),
    /// The file cannot be written.
    Unwritable(PathBuf, io::Error),
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoFile => f.write_str("the scene has no file of its own yet"),
            Self::ChangedOnDisk(path) => {
                write!(f, "{} has changed on disk since it was opened", path.display())
            }
            Self::SourceLevel(path) => {
                write!(
                    f,
                    "{} is a level editor's file, and those are never written; name a .toml file",
                    path.display()
                )
            }
            Self::Invalid(error) => write!(f, "the scene could not be opened again:\n{error}"),
            Self::Unwritable(path, error) => write!(f, "cannot write {}: {error}", path.display()),
        }
    }
}

impl std::error::Error for SaveError {}

impl Document {
    /// Saves `scene` into the document's own file, unless something else has changed that.
    pub fn save(&mut self, scene: &Scene) -> Result<(), SaveError> {
        let (path, _) = self.own_file.as_ref().ok_or(SaveError::NoFile)?;
        if self.storage.metadata(path).is_ok() && self.has_own_file_changed() {
            return Err(SaveError::ChangedOnDisk(path.clone()));
        }
        self.save_as(path.clone(), scene)
    }

    /// Saves `scene` at `path`, over any scene that is there, and makes that the document's file.
    pub fn save_as(&mut self, path: impl AsRef<Path>, scene: &Scene) -> Result<(), SaveError> {
        let path = path.as_ref();
        if self.is_source(path) {
            return Err(SaveError::SourceLevel(path.to_owned()));
        }
        let text = self.text_at(path, scene).map_err(SaveError::Invalid)?;
        let encoding = self.original.as_ref().map_or(encoding_rs::UTF_8, |original| original.encoding);
        let files = &*self.storage;
        files
            .write(path, &file::encode(&text, encoding))
            .map_err(|error| SaveError::Unwritable(path.to_owned(), error))?;
        let opened = std::mem::replace(&mut self.scene, scene.clone());
        if let Some(original) = &mut self.original {
            original.scene.get_or_insert(opened);
        }
        self.versions = [Version::of(path, files)].into_iter().chain(linked_versions(scene, files)).collect();
        (self.own_file, self.import) = (Some((path.to_owned(), text)), None);
        Ok(())
    }

    /// The text that saving `scene` at `path` would write. It has been read back and compared.
    pub fn text_at(&self, path: &Path, scene: &Scene) -> Result<String, SceneError> {
        let files = &*self.storage;
        let wanted = with_paths_from(path, scene.clone(), files).written();
        let plain = wanted.text();
        let parse = |text: &str| Scene::parse_linked(text, path, files, scene.link());
        let meaning = parse(&plain)?;
        let Some(Original { text, scene: opened, .. }) = &self.original else { return Ok(plain) };
        let opened = opened.as_ref().unwrap_or(&self.scene).written();
        let keeps_name = path.file_stem().is_some_and(|stem| *stem == *scene.name);
        let edited = edit::apply(&file::normalized(text), &opened, &wanted, keeps_name);
        // Only a scene with other `dimensions` does not fit the old text.
        let reads_back = |text: &String| parse(text).is_ok_and(|read| read == meaning);
        Ok(file::with_line_ends_of(text, &edited.filter(reads_back).unwrap_or(plain)))
    }

    fn is_source(&self, path: &Path) -> bool {
        let target = self.storage.canonical(path);
        let is_own = self.path().is_some_and(|own| own == path);
        let is_input = self
            .files()
            .skip(usize::from(self.own_file.is_some()))
            .any(|file| self.storage.is_file(file) && self.storage.canonical(file) == target);
        is_input || (!is_own && is_source_file(&target))
    }
}

/// `scene`, with its level and each mesh named so that a file at `path` finds it.
fn with_paths_from(path: &Path, mut scene: Scene, files: &dyn Files) -> Scene {
    let folder = files.canonical(&files.absolute(path).with_file_name(""));
    for (name, found_at) in scene.linked_files_mut() {
        let target = files.canonical(found_at);
        if files.canonical(&folder.join(name.replace('\\', "/"))) != target {
            let way = pathdiff::diff_paths(&target, &folder).unwrap_or(target);
            *name = way.to_string_lossy().replace('\\', "/");
        }
    }
    scene
}
