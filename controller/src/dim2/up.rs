//! Which way is up. The mover works in the character's own frame, where that is always +y.

use crate::tolerance::F32_ROUNDING;
use glam::{DMat2, DVec2, Vec2};
use serde::{Deserialize, Serialize};

/// Which way is up in the game's world, and which side of that is right.
///
/// Places, velocities and normals are always in the game's own axes. Only [`Input`](super::Input), the size of
/// the box and the sides in [`Contacts`](super::Contacts) are the character's.
///
/// ```
/// # use surefoot_controller::dim2::{Settings, Up};
/// # use surefoot_controller::glam::Vec2;
/// let mut settings = Settings::default();
/// settings.up = Up::Y_DOWN; // screen pixels
/// settings.up = settings.up.flipped(); // walk on the ceiling
/// assert_eq!((settings.up.direction(), settings.up.right()), (Vec2::Y, Vec2::X));
/// settings.up = Up::new(Vec2::X); // on the right of a planet
/// assert_eq!(settings.up.right(), Vec2::NEG_Y);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Up {
    direction: Vec2,
    #[serde(default)]
    mirrored: bool,
}

impl Default for Up {
    fn default() -> Self {
        Self::Y
    }
}

impl Up {
    /// Up is +y and right is +x.
    pub const Y: Self = Self { direction: Vec2::Y, mirrored: false };
    /// Up is -y and right is +x, as on a screen.
    pub const Y_DOWN: Self = Self { direction: Vec2::NEG_Y, mirrored: true };

    /// [`Self::Y`], turned so that up is `direction`. One with no length is +y.
    pub fn new(direction: Vec2) -> Self {
        Self { direction: direction.normalize_or(Vec2::Y), mirrored: false }
    }

    /// The same up, with left and right exchanged. A world whose y is down needs this after [`Self::new`].
    #[must_use]
    pub fn mirrored(self) -> Self {
        Self { mirrored: !self.mirrored, ..self }
    }

    /// The opposite up, with the same right: a flip of gravity.
    #[must_use]
    pub fn flipped(self) -> Self {
        Self { direction: -self.direction, mirrored: !self.mirrored }
    }

    /// The unit vector that a jump goes along.
    pub fn direction(self) -> Vec2 {
        self.axes().y_axis.as_vec2()
    }

    /// The unit vector that a positive `Input::x` walks along.
    pub fn right(self) -> Vec2 {
        self.axes().x_axis.as_vec2()
    }

    /// From the character's frame to the world's.
    // If this is inlined, its root and its division are worked out even when up is +y.
    #[inline(never)]
    pub(super) fn axes(self) -> DMat2 {
        let up = self.direction.as_dvec2().normalize_or(DVec2::Y);
        DMat2::from_cols(if self.mirrored { up.perp() } else { -up.perp() }, up)
    }

    /// A place or direction of the world, in the character's frame.
    #[inline]
    pub(super) fn to_local(self, world: DVec2) -> DVec2 {
        if self == Self::Y { world } else { self.axes().transpose() * world }
    }

    #[inline]
    pub(super) fn to_world(self, local: DVec2) -> DVec2 {
        if self == Self::Y { local } else { self.axes() * local }
    }

    /// [`Self::to_local`] for a direction in `f32`. One that only rounding takes off an axis lies along it.
    #[inline]
    pub(super) fn vector_to_local(self, world: Vec2) -> Vec2 {
        if self == Self::Y {
            return world;
        }
        let local = self.to_local(world.as_dvec2()).as_vec2();
        Vec2::select(
            local.abs().cmplt(Vec2::splat(F32_ROUNDING * local.abs().max_element())),
            Vec2::ZERO,
            local,
        )
    }

    #[inline]
    pub(super) fn vector_to_world(self, local: Vec2) -> Vec2 {
        if self == Self::Y { local } else { self.to_world(local.as_dvec2()).as_vec2() }
    }

    /// The sign that a counter-clockwise turn of the world has in the character's frame.
    pub(super) fn handedness(self) -> f64 {
        if self.mirrored { -1.0 } else { 1.0 }
    }

    /// The rotation of a collider that stands this way up.
    pub(super) fn rotation(self) -> rapier2d::prelude::Rotation {
        let up = self.direction();
        rapier2d::prelude::Rotation::from_cos_sin_unchecked(up.y, 0.0 - up.x)
    }
}
