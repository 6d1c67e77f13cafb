//! What every run of one scene shares.

use super::{Terrain2d, Terrain3d};
use std::sync::Arc;
use surefoot_scenes::{Level, Scene};

/// A scene with its terrain cut into indexed pieces.
#[derive(Debug)]
pub(crate) struct Stage {
    pub scene: Arc<Scene>,
    pub terrain: Terrain,
}

#[derive(Debug)]
pub(crate) enum Terrain {
    Dim2(Terrain2d),
    Dim3(Terrain3d),
}

impl Terrain {
    /// The height of the lowest solid, or of the spawn if that is lower.
    pub fn lowest(&self) -> f64 {
        match self {
            Self::Dim2(terrain) => terrain.bounds.min.y,
            Self::Dim3(terrain) => terrain.bounds[0].y,
        }
    }
}

impl Stage {
    pub fn new(scene: Arc<Scene>) -> Arc<Self> {
        let terrain = match &scene.level {
            Level::Dim2(level) => Terrain::Dim2(Terrain2d::new(level)),
            Level::Dim3(level) => Terrain::Dim3(Terrain3d::new(level)),
        };
        Arc::new(Self { scene, terrain })
    }
}
