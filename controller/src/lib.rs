//! Kinematic character controllers for rapier that do not sink into terrain, catch on
//! tile seams or hop down slopes.
//!
//! Invariants: this crate does no I/O, reads no clock and owns no world. A character's whole
//! state is one `Copy` value, and a tick is a pure function of that value, the settings, the
//! input and the borrowed world.
#![warn(clippy::disallowed_methods)]

#[cfg(feature = "2d")]
pub mod dim2;
#[cfg(feature = "3d")]
pub mod dim3;

mod collider_id;
mod event;
mod motor;
mod placed;
mod push;
mod solver;
mod tolerance;
mod trigger;
mod tunable;

pub use collider_id::ColliderId;
pub use event::{Event, Events};
pub use glam;
#[cfg(feature = "2d")]
pub use rapier2d;
#[cfg(feature = "3d")]
pub use rapier3d;
pub use trigger::Trigger;
/// The version of rapier that the `rapier` controller drives.
#[cfg(feature = "2d")]
#[doc(hidden)]
pub const RAPIER_VERSION: &str = rapier2d::VERSION;
/// The version of rapier that the `rapier-3d` controller drives.
#[cfg(feature = "3d")]
#[doc(hidden)]
pub const RAPIER_3D_VERSION: &str = rapier3d::VERSION;
// How the sandbox lists and changes settings. It is no part of the promised API.
#[doc(hidden)]
pub use tunable::{Setting, SettingKind, Tunable};
