//! What a character touched in its latest move.

use super::Up;
use crate::ColliderId;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The collision flags of the latest move. The sides are the character's own, whichever way is [up](Up).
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
    /// It holds a ladder.
    pub on_ladder: bool,
    /// Moving solids leave it no room. It stays where it is until they do.
    pub crushed: bool,
    /// The character that it stands on.
    pub stomping: Option<ColliderId>,
    /// The character that stands on it.
    pub stomped_by: Option<ColliderId>,
    /// The character that touches its left side.
    pub bumping_left: Option<ColliderId>,
    /// The character that touches its right side.
    pub bumping_right: Option<ColliderId>,
    /// What `ground_normal` is measured from.
    #[serde(default)]
    up: Up,
}

impl Contacts {
    /// The angle from level of what it stands or slides on, in degrees.
    pub fn slope_angle(&self) -> f32 {
        let normal = self.up.vector_to_local(self.ground_normal);
        libm::atan2f(normal.x.abs(), normal.y).to_degrees()
    }

    /// The contacts of a move that was made in the frame of `up`, as a game reads them.
    #[inline]
    pub(super) fn in_world(self, up: Up) -> Self {
        Self { ground_normal: up.vector_to_world(self.ground_normal), up, ..self }
    }

    /// Notes that the character `other` touches this one, with `normal` pointing from it to this one.
    pub(super) fn note_character(&mut self, other: ColliderId, normal: Vec2) {
        let side = match (normal.y.abs() > normal.x.abs(), normal.x + normal.y > 0.0) {
            (true, true) => &mut self.stomping,
            (true, false) => &mut self.stomped_by,
            (false, true) => &mut self.bumping_left,
            (false, false) => &mut self.bumping_right,
        };
        side.get_or_insert(other);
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
            on_ladder: false,
            crushed: false,
            stomping: None,
            stomped_by: None,
            bumping_left: None,
            bumping_right: None,
            up: Up::Y,
        }
    }
}
