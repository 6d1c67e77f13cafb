//! Runs character controllers on scenes and judges what they do.
//!
//! The public API is what a scene test needs: [`assert_scenes_pass`] for a folder, and [`run_scene`] for one scene.
//!
//! Data flows one way: scene → rapier world → ticks → recording → referee → views.
//! A run is a pure function of its scene, controller and inputs.

mod bench;
mod cli;
mod draw;
mod hunt;
mod reach;
mod referee;
mod render;
mod simulation;
mod verdict;
#[cfg(feature = "gui")]
mod window;

// For the binary alone.
#[doc(hidden)]
pub use cli::run_command_line;
pub use surefoot_scenes::{ControllerName, FaultKind, Scene, SceneError};
pub use verdict::{Failure, Verdict, assert_scenes_pass, run_scene};
