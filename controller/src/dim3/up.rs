//! Which way is up. A tick works in the character's own frame, where that is always +y.

use super::geometry::Frame;
use crate::tolerance::F32_ROUNDING;
use glam::{DMat3, DQuat, DVec3, Quat, Vec3};
use serde::{Deserialize, Serialize};

/// Which way is up in the game's world.
///
/// Places, velocities and normals are always in the game's own axes. The yaw is about this direction: 0 looks
/// along what -z becomes when +y is turned to it by the shortest way. For [`Up::Z`] that is +y.
///
/// ```
/// # use surefoot_controller::dim3::{Settings, Up};
/// # use surefoot_controller::glam::Vec3;
/// let mut settings = Settings::default();
/// settings.up = Up::Z;
/// settings.up = settings.up.flipped();
/// assert_eq!(settings.up, Up::new(Vec3::NEG_Z));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Up(Vec3);

impl Default for Up {
    fn default() -> Self {
        Self::Y
    }
}

impl Up {
    /// Up is +y.
    pub const Y: Self = Self(Vec3::Y);
    /// Up is +z.
    pub const Z: Self = Self(Vec3::Z);

    /// Up is `direction`. One with no length is +y.
    pub fn new(direction: Vec3) -> Self {
        Self(direction.normalize_or(Vec3::Y))
    }

    /// The opposite up: a flip of gravity.
    #[must_use]
    pub fn flipped(self) -> Self {
        Self(-self.0)
    }

    /// The unit vector that a jump goes along.
    pub fn direction(self) -> Vec3 {
        self.0.normalize_or(Vec3::Y)
    }

    /// The rotation that stands a y-up model this way up.
    pub fn rotation(self) -> Quat {
        self.frame().rotation.as_quat()
    }

    /// From the character's frame to the world's. It is exact for an up that lies along an axis.
    pub(super) fn axes(self) -> DMat3 {
        let up @ DVec3 { x, y, z } = self.0.as_dvec3().normalize_or(DVec3::Y);
        // The unit vector along which up leans, seen from +y. Straight down is a roll about z.
        let lean = DVec3::new(x, 0.0, z).normalize_or(DVec3::X);
        let tilted = |axis: DVec3| axis + lean * lean.dot(axis) * (y - 1.0) - DVec3::Y * up.dot(axis);
        DMat3::from_cols(tilted(DVec3::X), up, tilted(DVec3::Z))
    }

    /// The same as a rotation.
    pub(super) fn frame(self) -> Frame {
        Frame { rotation: DQuat::from_mat3(&self.axes()), origin: DVec3::ZERO }
    }

    /// A place or direction of the world, in the character's frame.
    #[inline]
    pub(super) fn to_local(self, world: DVec3) -> DVec3 {
        if self == Self::Y { world } else { self.axes().transpose() * world }
    }

    #[inline]
    pub(super) fn to_world(self, local: DVec3) -> DVec3 {
        if self == Self::Y { local } else { self.axes() * local }
    }

    /// [`Self::to_local`] for a direction in `f32`. A part that only rounding gives it is none.
    #[inline]
    pub(super) fn vector_to_local(self, world: Vec3) -> Vec3 {
        if self == Self::Y {
            return world;
        }
        let local = self.to_local(world.as_dvec3()).as_vec3();
        Vec3::select(
            local.abs().cmplt(Vec3::splat(F32_ROUNDING * local.abs().max_element())),
            Vec3::ZERO,
            local,
        )
    }

    #[inline]
    pub(super) fn vector_to_world(self, local: Vec3) -> Vec3 {
        if self == Self::Y { local } else { self.to_world(local.as_dvec3()).as_vec3() }
    }

    /// A collider's place in the character's frame. One that only rounding tilts is upright.
    #[inline]
    pub(super) fn place(self, collider: Frame) -> Frame {
        if self == Self::Y {
            return collider;
        }
        let mut rotation = self.frame().rotation.conjugate() * collider.rotation;
        if rotation.x.abs().max(rotation.z.abs()) < F32_ROUNDING.into() {
            rotation = DQuat::from_xyzw(0.0, rotation.y, 0.0, rotation.w).normalize();
        }
        Frame { rotation, origin: self.to_local(collider.origin) }
    }

    /// A motion of the world, as the character's frame sees it.
    pub(super) fn motion_to_local(self, motion: Frame) -> Frame {
        if self == Self::Y { motion } else { self.frame().inverse().of(motion).of(self.frame()) }
    }
}
