//! What a character touched in its latest move.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The collision flags of the latest move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contacts {
    /// A ceiling stopped it.
    pub above: bool,
    /// It stands on ground.
    pub below: bool,
    /// A wall on its left stopped it.
    pub left: bool,
    /// A wall on its right stopped it.
    pub right: bool,
    /// It walked up a slope.
    pub climbing: bool,
    /// It walked down a slope.
    pub descending: bool,
    /// It slid down a slope too steep to stand on.
    pub sliding: bool,
    /// The normal of what it stands or slides on; straight up in the air.
    pub ground_normal: Vec2,
}

impl Contacts {
    /// The angle from level of what it stands or slides on, in degrees.
    pub fn slope_angle(&self) -> f32 {
        self.ground_normal.x.abs().atan2(self.ground_normal.y).to_degrees()
    }
}

impl Default for Contacts {
    fn default() -> Self {
        Self {
            above: false,
            below: false,
            left: false,
            right: false,
            climbing: false,
            descending: false,
            sliding: false,
            ground_normal: Vec2::Y,
        }
    }
}
