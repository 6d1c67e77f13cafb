//! The Surefoot scene format, and the scenes that come with the sandbox.
//!
//! [`Scene::open`] reads a scene file, a level or a bundled scene, for `surefoot-sandbox` to run.
//!
//! Invariants: this crate simulates nothing. A [`Scene`] that it reads has been validated.
//! No file, however damaged, makes it panic, and it never leaves a file half written.

#[doc(hidden)]
pub mod limits;

mod bundled;
mod document;
mod error;
mod file;
mod format;
mod import;
mod mesh;
mod scene;
mod spelling;

pub use error::SceneError;
pub use scene::{ControllerName, FaultKind, Scene};

// The model under a scene, and the sandbox's own tools. They are no part of the promised API.
#[doc(hidden)]
pub use {
    bundled::{Bundled, bundled},
    document::{Document, SaveError, is_source_file},
    file::{Disk, Files, MemoryFiles, Metadata, write_atomically},
    format::schema,
    import::{Overrides, Report, Row, Treatment},
    scene::*,
};
