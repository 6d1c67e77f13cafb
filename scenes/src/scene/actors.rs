//! What moves in a 2D level besides the character and the solids: walkers and crates.

use super::Bounds;
use glam::DVec2;

/// One `[[walker]]`: a kinematic enemy on the same controller as the character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walker {
    /// Where the middle of its feet starts.
    pub spawn: DVec2,
    /// Its width and height.
    pub size: DVec2,
    /// Negative starts it to the left. It turns at walls and at characters.
    pub speed: f64,
}

impl Walker {
    /// A walker of the default size and speed.
    pub fn new(spawn: DVec2) -> Self {
        Self { spawn, size: DVec2::ONE, speed: -2.0 }
    }
}

/// One `[[crate]]`: a dynamic box that does not tip over.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crate {
    /// Where it starts.
    pub bounds: Bounds,
    /// In kilograms. With none it is pushed at full speed, whatever its size.
    pub mass: Option<f64>,
}

impl Crate {
    /// A crate with no mass of its own.
    pub fn new(bounds: Bounds) -> Self {
        Self { bounds, mass: None }
    }

    /// Its width and height.
    pub fn size(&self) -> DVec2 {
        self.bounds.max - self.bounds.min
    }
}
