//! The scenes that are compiled in, found by listing the folders `2d` and `3d`.

use crate::{Scene, SceneError, spelling};
use include_dir::{Dir, File};
use std::path::Path;

static FOLDERS: &[Dir<'_>] = &[
    #[cfg(feature = "bundled")]
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/2d"),
    #[cfg(all(feature = "bundled", feature = "3d"))]
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/3d"),
];

/// A scene that comes with the sandbox.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bundled(&'static File<'static>);

/// Every bundled scene: 2D before 3D, then by group, then by name.
pub fn bundled() -> impl Iterator<Item = Bundled> {
    FOLDERS.iter().flat_map(|folder| {
        let mut scenes = scenes_under(folder);
        scenes.sort_by_key(|scene| (scene.group(), scene.name()));
        scenes
    })
}

fn scenes_under(folder: &'static Dir<'static>) -> Vec<Bundled> {
    let here = folder.files().filter(|file| file.path().extension().is_some_and(|end| end == "toml"));
    here.map(Bundled).chain(folder.dirs().flat_map(scenes_under)).collect()
}

impl Bundled {
    /// The scene called `name` or `group/name`.
    pub fn named(name: &str) -> Option<Self> {
        bundled().find(|scene| scene.name() == name || scene.0.path().with_extension("") == Path::new(name))
    }

    /// What the command line calls it: its file's name. No two have the same.
    pub fn name(self) -> &'static str {
        self.0.path().file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    /// The folder that it lies in, or nothing for a scene in no group.
    pub fn group(self) -> &'static str {
        self.0.path().parent().and_then(Path::to_str).unwrap_or_default()
    }

    /// Its file's text, comments included.
    pub fn text(self) -> &'static str {
        self.0.contents_utf8().unwrap_or_default()
    }

    /// Reads it.
    pub fn load(self) -> Result<Scene, SceneError> {
        Scene::parse(self.text(), self.0.path())
    }
}

/// The error for a `path` that is neither a file nor a bundled name.
pub(crate) fn not_found(path: &Path) -> SceneError {
    let names: Vec<_> = bundled().map(Bundled::name).collect();
    let fix = match spelling::meant(&path.to_string_lossy(), &names) {
        Some(name) => format!("did you mean the bundled scene `{name}`?"),
        None => "check the path, or pick a name from `surefoot list`".to_owned(),
    };
    SceneError::of_file(path, "no such file or bundled scene", fix)
}
