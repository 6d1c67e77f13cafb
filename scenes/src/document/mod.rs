//! An open file: what it holds, whether it has changed on disk, and how to save into it.
//!
//! A save compares the keys of the scene as it was opened with those of the scene to save, and
//! makes just those changes to the text as it was opened. So undoing an edit restores its
//! comments too, even across saves.

mod edit;
mod pack;
mod pairing;
mod save;
mod url;
mod value;

pub use pack::{PACKED, is_as_packed};
pub use save::{SaveError, is_source_file};
pub use url::{TooLong, is_link, link_to};

use crate::file::{self, Version};
use crate::import::{self, ImportedLevel};
use crate::{Bundled, Disk, Files, Level, Link, Overrides, Report, Scene, SceneError, bundled};
use encoding_rs::{Encoding, UTF_8};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A scene, and the file that it came from.
#[derive(Clone, Debug)]
pub struct Document {
    /// As it was opened or last saved.
    scene: Scene,
    /// Where [`Self::save`] writes, and the text that should be there.
    own_file: Option<(PathBuf, String)>,
    /// The text that saves are merged into. It keeps its byte order mark and its line ends.
    original: Option<Original>,
    /// How it was imported, if its file is a level.
    import: Option<(Overrides, Report)>,
    versions: Vec<Version>,
    /// Where it reads, reloads and saves.
    storage: Arc<dyn Files>,
}

#[derive(Clone, Debug)]
struct Original {
    text: String,
    encoding: &'static Encoding,
    /// The scene that `text` holds; `None` until a save makes the document's scene differ.
    scene: Option<Scene>,
}

impl Document {
    /// A scene that has no file yet.
    pub fn new(scene: Scene) -> Self {
        Self::new_in(scene, Arc::new(Disk))
    }

    /// Like [`Self::new`], to be saved in `files`.
    pub fn new_in(scene: Scene, files: Arc<dyn Files>) -> Self {
        Self { scene, own_file: None, original: None, import: None, versions: Vec::new(), storage: files }
    }

    /// Opens the scene file or the level at `source` or, if there is none, the bundled scene of that name, or that link.
    pub fn open(source: impl AsRef<Path>) -> Result<Self, SceneError> {
        Self::open_in(source, Arc::new(Disk))
    }

    /// Like [`Self::open`], from `files`. The document keeps them, to reload and to save.
    pub fn open_in(source: impl AsRef<Path>, files: Arc<dyn Files>) -> Result<Self, SceneError> {
        let path = source.as_ref();
        let is_missing = files.metadata(path).is_err_and(|error| error.kind() == io::ErrorKind::NotFound);
        match Bundled::named(&path.to_string_lossy()) {
            Some(scene) if !files.is_file(path) => scene.open_in(files),
            _ if let Some(link) = path.to_str().filter(|it| is_link(it) && !files.is_file(path)) => {
                Ok(Self::new_in(url::scene_in(link)?, files))
            }
            _ if is_missing => Err(bundled::not_found(path)),
            _ => Self::read(path, None, files, &mut Vec::new()),
        }
    }

    /// Imports the level at `path` with these overrides, in place of those saved for it.
    pub fn import(path: impl AsRef<Path>, overrides: Overrides) -> Result<Self, SceneError> {
        Self::import_in(path, overrides, Arc::new(Disk))
    }

    /// Like [`Self::import`], from `files`.
    pub fn import_in(
        path: impl AsRef<Path>,
        overrides: Overrides,
        files: Arc<dyn Files>,
    ) -> Result<Self, SceneError> {
        Self::read(path.as_ref(), Some(overrides), files, &mut Vec::new())
    }

    /// Even after an error, `versions` has each file that was looked for.
    fn read(
        path: &Path,
        overrides: Option<Overrides>,
        storage: Arc<dyn Files>,
        versions: &mut Vec<Version>,
    ) -> Result<Self, SceneError> {
        let files = &*storage;
        versions.push(Version::of(path, files));
        #[cfg(feature = "3d")]
        if crate::mesh::is_mesh(path) {
            if overrides.is_some() {
                return Err(SceneError::of_file(
                    path,
                    "a glTF mesh needs no import",
                    "open it as it is, or `pack` it",
                ));
            }
            let scene = crate::mesh::scene_of(path, files)?;
            return Ok(Self { versions: versions.clone(), ..Self::new_in(scene, storage) });
        }
        let (text, encoding) = file::read_text(path, files)?;
        if import::is_level(path, &text) {
            versions.push(Version::of(&Overrides::file_for(path), files));
            let overrides = overrides.map_or_else(|| Overrides::load_in(path, files), Ok)?;
            let ImportedLevel { name, level, report } =
                import::import(path, &text, &overrides, files, versions)?;
            let scene = Scene::new(name, Level::Dim2(level));
            return Ok(Self {
                import: Some((overrides, report)),
                versions: versions.clone(),
                ..Self::new_in(scene, storage)
            });
        }
        if overrides.is_some() {
            let fix = "give a .tmx, .tmj, .json, .world or .ldtk file; a scene needs no import";
            return Err(SceneError::of_file(path, "not a Tiled map or an LDtk project", fix));
        }
        let scene = Scene::parse_in(&text, path, files)?;
        versions.extend(linked_versions(&scene, files));
        let own_file = Some((path.to_owned(), text.clone()));
        let original = Some(Original { text, encoding, scene: None });
        Ok(Self { own_file, original, versions: versions.clone(), ..Self::new_in(scene, storage) })
    }

    /// What was taken and skipped, if its file is a level.
    pub fn report(&self) -> Option<&Report> {
        self.import.as_ref().map(|(_, report)| report)
    }

    /// The overrides that it was imported with, if its file is a level.
    pub fn overrides(&self) -> Option<&Overrides> {
        self.import.as_ref().map(|(overrides, _)| overrides)
    }

    /// If its file is a level, its scene names that as its `level` from now on.
    #[must_use]
    pub fn linked(mut self) -> Self {
        let path = self.level_path();
        if let (Some((overrides, report)), Level::Dim2(level)) = (self.import.clone(), &mut self.scene.level)
            && level.link.is_none()
        {
            level.link = Some(Link {
                file: path.file_name().unwrap_or_default().to_string_lossy().into(),
                found_at: self.storage.absolute(&path),
                has_own_overrides: overrides != Overrides::default(),
                overrides,
                report: Arc::new(report),
                taken: Arc::new(level.clone()),
                versions: self.versions.clone(),
            });
        }
        self
    }

    /// For a document whose file is a level: takes `link`, which is that level with other overrides, and saves those.
    pub fn adopt(&mut self, link: &Link) {
        self.import = Some((link.overrides.clone(), Report::clone(&link.report)));
        self.scene.set_link(Some(link.clone()));
        self.save_overrides();
    }

    /// Whether the scene file no longer holds what its scene was read from, or saved as.
    pub fn has_own_file_changed(&self) -> bool {
        let is_same = |(path, text): &(PathBuf, String)| {
            file::read_text(path, &*self.storage).is_ok_and(|now| now.0 == *text)
        };
        !self.own_file.as_ref().is_none_or(is_same)
    }

    /// Saves its overrides beside its level, for every later import. If it cannot, the report says so.
    pub fn save_overrides(&mut self) {
        let path = self.level_path();
        let Some((overrides, report)) = &mut self.import else { return };
        let file = Overrides::file_for(&path);
        if let Err(error) = overrides.save_in(&path, &*self.storage) {
            report.warnings.push(format!("the overrides cannot be saved in {}: {error}", file.display()));
        }
        for version in self.versions.iter_mut().filter(|version| version.path == file) {
            *version = Version::of(&file, &*self.storage);
        }
    }

    fn level_path(&self) -> PathBuf {
        self.files().next().unwrap_or(Path::new("")).to_owned()
    }

    /// The scene as it was opened or last saved.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Where it reads, reloads and saves.
    pub fn storage(&self) -> &Arc<dyn Files> {
        &self.storage
    }

    /// Gives up the file, and keeps the scene.
    pub fn into_scene(self) -> Scene {
        self.scene
    }

    /// The scene file that [`Self::save`] writes. A bundled, new or imported scene has none.
    pub fn path(&self) -> Option<&Path> {
        self.own_file.as_ref().map(|(path, _)| path.as_path())
    }

    /// Every file that the scene was made from, its own first. Some may not exist yet.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.versions.iter().map(|version| version.path.as_path())
    }

    /// Whether one of [`Self::files`] has been written by something else since it was last read.
    /// Only their metadata is read.
    pub fn changed_on_disk(&self) -> bool {
        self.versions.iter().any(|version| *version != Version::of(&version.path, &*self.storage))
    }

    /// Reads the files again. After an error it keeps the last good scene, and
    /// [`Self::changed_on_disk`] is false until the next write.
    pub fn reload(&mut self) -> Result<(), SceneError> {
        self.versions = self.files().map(|path| Version::of(path, &*self.storage)).collect();
        let Some(source) = self.versions.first() else { return Ok(()) };
        let mut sought = Vec::new();
        let read = Self::read(&source.path, None, self.storage.clone(), &mut sought);
        sought.retain(|version| self.files().all(|file| file != version.path));
        self.versions.extend(sought);
        *self = read?;
        Ok(())
    }
}

/// Of the files besides its own that `scene` is made from.
fn linked_versions(scene: &Scene, files: &dyn Files) -> impl Iterator<Item = Version> {
    let meshes = scene.mesh_files().into_iter().map(|path| Version::of(path, files));
    meshes.chain(scene.link().into_iter().flat_map(|link| link.versions.clone()))
}

impl Bundled {
    /// Opens it, so that a saved copy keeps its comments.
    pub fn open(self) -> Result<Document, SceneError> {
        self.open_in(Arc::new(Disk))
    }

    /// Like [`Self::open`], for a copy that is saved among `files`.
    pub fn open_in(self, files: Arc<dyn Files>) -> Result<Document, SceneError> {
        let original = Original { text: self.text().to_owned(), encoding: UTF_8, scene: None };
        Ok(Document { original: Some(original), ..Document::new_in(self.load()?, files) })
    }
}

impl Scene {
    /// Reads the scene file, or imports the level, at `path`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        Document::read(path.as_ref(), None, Arc::new(Disk), &mut Vec::new()).map(Document::into_scene)
    }

    /// Like [`Self::load`] but, if there is no such file, reads the bundled scene of that name, or that link.
    pub fn open(source: impl AsRef<Path>) -> Result<Self, SceneError> {
        Document::open(source).map(Document::into_scene)
    }
}
