//! A level cut into convex parts that can be found by place. Every run on the level shares it, so it
//! holds no settings.

mod dim2;
mod dim3;
mod hull3d;
mod motion3d;

pub(crate) use dim2::{Part, Placement, Terrain2d, crate_outline};
pub(crate) use dim3::{Piece3d, Solids, Terrain3d, crate_corners};
pub(crate) use hull3d::{Face3d, Hull3d};
pub(crate) use motion3d::{Motion3d, Placement3d};

use std::sync::Arc;
use surefoot_scenes::Level;

#[derive(Clone, Debug)]
pub(crate) enum Terrain {
    Dim2(Arc<Terrain2d>),
    Dim3(Arc<Terrain3d>),
}

impl Terrain {
    pub fn new(level: &Level) -> Self {
        match level {
            Level::Dim2(level) => Self::Dim2(Arc::new(Terrain2d::new(level.clone()))),
            Level::Dim3(level) => Self::Dim3(Arc::new(Terrain3d::new(level.clone()))),
        }
    }

    /// Whether both are one and the same, which a change of settings leaves them.
    #[cfg(feature = "gui")]
    pub fn is(&self, other: &Self) -> bool {
        let address = |terrain: &Self| match terrain {
            Self::Dim2(terrain) => Arc::as_ptr(terrain).addr(),
            Self::Dim3(terrain) => Arc::as_ptr(terrain).addr(),
        };
        address(self) == address(other)
    }

    /// The height of the lowest solid, or of the spawn if that is lower.
    pub fn lowest(&self) -> f64 {
        match self {
            Self::Dim2(terrain) => terrain.bounds.min.y,
            Self::Dim3(terrain) => terrain.bounds[0].y,
        }
    }
}
