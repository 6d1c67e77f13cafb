//! Runs character controllers on scenes and judges what they do.
//!
//! The public API is what a scene test needs: [`assert_scenes_pass`] for a folder, and [`run_scene`] or
//! [`run_variant`] for one scene. To judge a controller of your own, implement [`dim2::Controller`] or
//! [`dim3::Controller`], and make a [`Guest`] of it.
//!
//! Data flows one way: scene → rapier world → ticks → recording → referee → verdict → views.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports, reason = "a page has no command line"))]

#[cfg(not(target_family = "wasm"))]
mod address;
#[cfg(not(target_family = "wasm"))]
mod bench;
mod check;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod controllers;
mod draw;
mod hunt;
mod physics;
#[cfg(feature = "gui")]
mod platform;
mod reach;
mod record;
mod referee;
#[cfg(not(target_family = "wasm"))]
mod render;
mod report;
mod run;
mod simulation;
mod slices;
mod terrain;
mod verdict;
#[cfg(feature = "gui")]
mod window;

pub use check::{Guest, assert_scenes_pass, run_scene, run_variant};
// For the binary alone.
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub use cli::run_command_line;
#[cfg(not(target_family = "wasm"))]
pub use cli::run_command_line_with;
pub use controllers::guest::{Motor, Report, Support, dim2, dim3};
pub use surefoot_controller::{glam, rapier2d, rapier3d};
pub use surefoot_scenes::{ControllerName, FaultKind, Held, Scene, SceneError};
pub use verdict::{Failure, Verdict};

/// The scene that opens when none is named.
const WELCOME: &str = "welcome";
