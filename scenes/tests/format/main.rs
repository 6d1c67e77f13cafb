//! The scene format, through the crate's public functions.

mod dim3;
mod editing;
mod gltf;
mod mistakes;
mod reading;
mod saving;
mod variants;

use surefoot_controller::dim2::Settings;
use surefoot_scenes::{Level, Level2d, Scene};

/// A scene that gives a value to a key of every kind.
const EVERYTHING: &str = include_str!("everything.toml");

fn everything() -> Scene {
    Scene::parse(EVERYTHING, "everything.toml").expect("the sample is valid")
}

/// The shortest scene, with `more` from line 4 on.
fn with(more: &str) -> String {
    format!("format = 1\n[character]\nspawn = [0, 0]\n{more}")
}

fn level(text: &str) -> Level2d {
    match Scene::parse(text, "level.toml").map(|scene| scene.level) {
        Ok(Level::Dim2(level)) => level,
        other => panic!("{other:?}"),
    }
}

fn settings(text: &str) -> Settings {
    Scene::parse(text, "level.toml").expect("the scene is valid").tuning.settings()
}
