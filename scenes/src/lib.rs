//! The Surefoot scene format, and the scenes that come with the sandbox.
//!
//! Invariants: this crate simulates nothing. A [`Scene`] that it hands out has been validated.

mod scene;

pub use scene::*;
