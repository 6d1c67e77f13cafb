//! Poses, boxes and the upright capsule.

use glam::{DMat3, DQuat, DVec3};
use rapier3d::prelude::{Aabb, Pose};
use serde::{Deserialize, Serialize};

/// The horizontal part of a vector.
pub(crate) fn level(vector: DVec3) -> DVec3 {
    vector.with_y(0.0)
}

/// An upright capsule. With no length it is a sphere.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capsule {
    /// The lower end of its axis.
    pub base: DVec3,
    /// The length of its axis.
    pub length: f64,
    pub radius: f64,
}

impl Capsule {
    pub fn sphere(center: DVec3, radius: f64) -> Self {
        Self { base: center, length: 0.0, radius }
    }

    pub fn moved(self, by: DVec3) -> Self {
        Self { base: self.base + by, ..self }
    }

    pub fn with_radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// The box around its axis.
    pub fn axis(self) -> Bounds {
        Bounds { min: self.base, max: self.base.with_y(self.base.y + self.length) }
    }

    pub fn bounds(self) -> Bounds {
        self.axis().grown(self.radius)
    }
}

/// A box along the axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    pub fn around(point: DVec3, half: DVec3) -> Self {
        Self { min: point - half, max: point + half }
    }

    pub fn center(self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    pub fn half(self) -> DVec3 {
        (self.max - self.min) / 2.0
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Everything that the box covers on its way along `by`.
    pub fn swept(self, by: DVec3) -> Self {
        self.union(Self { min: self.min + by, max: self.max + by })
    }

    pub fn meets(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn contains(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    /// The box in f32, rounded outwards.
    pub fn to_parry(self) -> Aabb {
        let [under, over] = [self.min, self.max].map(|corner| corner.abs() * f64::from(f32::EPSILON));
        Aabb::new((self.min - under).as_vec3(), (self.max + over).as_vec3())
    }
}

/// A rotation and then a translation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Frame {
    pub rotation: DQuat,
    pub origin: DVec3,
}

impl Frame {
    /// The world point at `local`.
    #[inline]
    pub fn point(self, local: DVec3) -> DVec3 {
        self.turned(local) + self.origin
    }

    /// The world direction of `local`.
    #[inline]
    pub fn turned(self, local: DVec3) -> DVec3 {
        if self.is_turned() { self.rotation * local } else { local }
    }

    /// The local direction of `world`.
    #[inline]
    pub fn unturned(self, world: DVec3) -> DVec3 {
        if self.is_turned() { self.rotation.conjugate() * world } else { world }
    }

    #[inline]
    fn is_turned(self) -> bool {
        self.rotation != DQuat::IDENTITY
    }

    pub fn inverse(self) -> Self {
        let rotation = self.rotation.conjugate();
        Self { rotation, origin: self.unturned(-self.origin) }
    }

    /// The frame that applies `inner` and then this one.
    pub fn of(self, inner: Self) -> Self {
        Self { rotation: self.rotation * inner.rotation, origin: self.point(inner.origin) }
    }

    /// The frame with the same axes at the point `local`.
    #[inline]
    pub fn at(self, local: DVec3) -> Self {
        Self { origin: self.point(local), ..self }
    }

    /// Whether it turns about the vertical only.
    pub fn is_upright(self) -> bool {
        self.rotation.x == 0.0 && self.rotation.z == 0.0
    }

    /// The world box around a local one.
    #[inline(always)]
    pub fn bounds(self, local: Bounds) -> Bounds {
        Bounds::around(self.point(local.center()), self.extent(local.half()))
    }

    /// Half the size of the world box around a local one.
    #[inline(always)]
    pub fn extent(self, half: DVec3) -> DVec3 {
        if self.is_turned() { DMat3::from_quat(self.rotation).abs() * half } else { half }
    }
}

impl From<&Pose> for Frame {
    #[inline]
    fn from(pose: &Pose) -> Self {
        let rotation = pose.rotation.as_dquat();
        Self {
            rotation: if rotation == DQuat::IDENTITY { rotation } else { rotation.normalize() },
            origin: pose.translation.as_dvec3(),
        }
    }
}
