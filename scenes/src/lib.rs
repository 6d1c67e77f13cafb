//! The Surefoot scene format, and the scenes that come with the sandbox.
//!
//! [`Scene::open`] reads a scene file, a level or a bundled scene, for `surefoot-sandbox` to run.
//! [`dim2::LoadedLevel`] and its twin in `dim3` put the same files into a game's own rapier world.
//!
//! A 2D game turns off the default features `3d` and `bundled`.
//!
//! Invariants: this crate simulates nothing. A [`Scene`] that it reads has been validated.
//! No file, however damaged, makes it panic, and it never leaves a file half written.
#![warn(clippy::disallowed_methods)]

#[doc(hidden)]
pub mod limits;

pub mod dim2;
#[cfg(feature = "3d")]
pub mod dim3;

mod angle;
mod bundled;
mod document;
mod error;
mod file;
mod format;
mod import;
mod loaded;
#[cfg(feature = "3d")]
mod mesh;
mod scene;
mod spelling;

pub use error::SceneError;
pub use loaded::{Marker, Touched};
pub use scene::{ControllerName, FaultKind, Scene};

// The model under a scene, and the sandbox's own tools. They are no part of the promised API.
#[doc(hidden)]
pub use {
    bundled::{Bundled, bundled},
    document::{Document, PACKED, SaveError, TooLong, is_as_packed, is_link, is_source_file, link_to},
    file::{Disk, Files, MemoryFiles, Metadata, write_atomically},
    format::schema,
    import::{Art, Overrides, Report, Room, Row, Sprite, Treatment},
    scene::*,
};
