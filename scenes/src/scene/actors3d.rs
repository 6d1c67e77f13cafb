//! The walkers and crates of a 3D level.

use glam::DVec3;
use surefoot_controller::dim3::BodySettings;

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
