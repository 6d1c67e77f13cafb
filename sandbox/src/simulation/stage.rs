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

impl Stage {
    pub fn new(scene: Arc<Scene>) -> Arc<Self> {
        let terrain = match &scene.level {
            Level::Dim2(level) => Terrain::Dim2(Terrain2d::new(level)),
            Level::Dim3(level) => Terrain::Dim3(Terrain3d::new(level)),
        };
        Arc::new(Self { scene, terrain })
    }
}
