//! Scene format 1: TOML to [`Scene`] and back.
//!
//! Each part of a scene has one file, with its `read` beside its `write`. A `read` asks its
//! [`Table`](table::Table) for every key that it knows, present or not, and names the
//! [`ValueType`](value_type::ValueType) of the value. Nothing else lists the keys: a key that nobody
//! asked for is unknown. Reading goes on after a mistake, so that one attempt reports them all.

mod actors;
#[cfg(feature = "3d")]
mod actors3d;
mod goal;
mod header;
mod layers;
mod level2d;
#[cfg(feature = "3d")]
mod level3d;
mod link;
#[cfg(feature = "3d")]
mod mesh;
mod replay;
mod route;
mod schema;
mod script;
mod shape2d;
#[cfg(feature = "3d")]
mod shape3d;
mod syntax;
mod table;
mod tuning;
mod value_type;
mod variant;
pub(crate) mod writer;
mod zones;

pub use schema::schema;

use crate::{Disk, Files, Link, Scene, SceneError, file};
use std::path::Path;

impl Scene {
    /// Reads a scene from `text`. `path` gives it its default name, is what errors call it, and is
    /// where its `level` and its meshes are looked for.
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self, SceneError> {
        Self::parse_in(text, path, &Disk)
    }

    /// Like [`Self::parse`], with its `level` and its meshes read from `files`.
    #[doc(hidden)]
    pub fn parse_in(text: &str, path: impl AsRef<Path>, files: &dyn Files) -> Result<Self, SceneError> {
        Self::parse_linked(text, path.as_ref(), files, None)
    }

    /// With a `known` link, its `level` is not read again.
    pub(crate) fn parse_linked(
        text: &str,
        path: &Path,
        files: &dyn Files,
        known: Option<&Link>,
    ) -> Result<Self, SceneError> {
        let text = file::normalized(text);
        syntax::parse(&text)
            .and_then(|document| {
                table::read_document(&text, &document, files, |root| header::read(root, path, known))
            })
            .map_err(|problems| SceneError::in_text(path, &text, problems))
    }

    /// The text of a scene file that reads back as this scene. Keys at their defaults are left out.
    pub fn to_toml(&self) -> String {
        self.written().text()
    }

    /// Every key of its file, as it would be written.
    pub(crate) fn written(&self) -> writer::Writer {
        let mut writer = writer::Writer::new();
        header::write(&mut writer, self);
        writer
    }
}
