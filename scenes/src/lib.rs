//! The Surefoot scene format, and the scenes that come with the sandbox.
//!
//! Invariants: this crate simulates nothing. A [`Scene`] that it hands out has been validated.
//! No file, however damaged, makes it panic, and it never leaves a file half written.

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

pub use bundled::{Bundled, bundled};
pub use document::{Document, SaveError, is_source_file};
pub use error::SceneError;
pub use file::write_atomically;
pub use format::schema;
pub use import::{Overrides, Report, Row, Treatment};
pub use scene::*;
