//! What moves in a level besides the character and the solids: walkers and crates.

use super::Bounds;
use glam::{DVec2, DVec3};
use surefoot_controller::dim3::BodySettings;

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

/// One `[[walker]]` of a 3D scene. It walks straight ahead, and back again from a wall or a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walker3d {
    /// Where the lowest point of its capsule starts.
    pub spawn: DVec3,
    /// Where it looks, in degrees: 0 is along -z, and positive turns left.
    pub facing: f64,
    /// Negative starts it backwards.
    pub speed: f64,
    /// From its feet to the top of its head.
    pub height: f32,
    /// The radius of its capsule.
    pub radius: f32,
}

impl Walker3d {
    /// A walker of the default speed, as large as the default character.
    pub fn new(spawn: DVec3) -> Self {
        let BodySettings { height, radius, .. } = BodySettings::default();
        Self { spawn, facing: 0.0, speed: 2.0, height, radius }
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

/// One `[[crate]]` of a 3D scene: a dynamic box that neither tips over nor turns.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crate3d {
    /// Its least corner at the start.
    pub min: DVec3,
    /// Its greatest corner at the start.
    pub max: DVec3,
    /// In kilograms.
    pub mass: f64,
}

impl Crate3d {
    /// The mass of a crate that gives none, in kilograms.
    pub const DEFAULT_MASS: f64 = 20.0;

    /// A crate of the default mass.
    pub fn new(min: DVec3, max: DVec3) -> Self {
        Self { min, max, mass: Self::DEFAULT_MASS }
    }

    /// Its extent along each axis.
    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }
}
