//! The terrain and the character of a 2D scene.

use super::Shape;
use glam::DVec2;
use surefoot_controller::dim2::Settings;

/// A side-on level.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Level2d {
    /// Where the middle of the character's feet starts.
    pub spawn: DVec2,
    /// The character's size and tuning. Each run picks its own `controller`.
    pub settings: Settings,
    /// The layers that do not exist for the character.
    pub ignore_layers: Vec<String>,
    /// The terrain, in the order of the file.
    pub solids: Vec<Solid>,
}

/// One `[[solid]]`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solid {
    /// Its outline.
    pub shape: Shape,
    /// What reports call it.
    pub name: Option<String>,
    /// The layer that it is on.
    pub layer: String,
}

impl Solid {
    /// The layer of a solid that names none.
    pub const DEFAULT_LAYER: &str = "default";

    /// A nameless solid on the default layer.
    pub fn new(shape: Shape) -> Self {
        Self { shape, name: None, layer: Self::DEFAULT_LAYER.to_owned() }
    }
}
