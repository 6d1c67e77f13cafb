//! One convex piece of terrain, and its distance from a capsule's axis.

use super::corners::{Corners, CustomShape, Hull, farthest};
use super::gjk::{self, Gap};
use super::{Bounds, Capsule, Frame, level, triangle};
use crate::ColliderId;
use glam::DVec3;
use std::cell::Cell;

/// What a collider does when it and a character are pressed together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heft {
    /// Fixed, kinematic or too heavy to push. The character moves out of its way.
    Terrain,
    /// Another character, which moves out of the way too.
    Character,
    /// A dynamic body that can be pushed, and that pushes back.
    Crate,
    /// A dynamic body that is too light to move a character.
    Pebble,
}

impl Heft {
    pub fn is_pushable(self) -> bool {
        matches!(self, Self::Crate | Self::Pebble)
    }
}

/// What a piece takes from its collider.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub collider: ColliderId,
    pub climbable: bool,
    pub heft: Heft,
    /// How far it moved in this tick. A character carries nothing, and has none.
    pub shift: DVec3,
}

/// A convex shape with sharp edges.
#[derive(Clone, Copy, Debug)]
pub(super) enum Core {
    /// A point, a segment or a polyhedron.
    Hull(Hull),
    Triangle([DVec3; 3]),
    Box {
        frame: Frame,
        half: DVec3,
    },
    Cylinder {
        frame: Frame,
        radius: f64,
        half_height: f64,
    },
    Cone {
        frame: Frame,
        radius: f64,
        half_height: f64,
    },
    /// A game's own convex shape, as exact as its f32 support function.
    Custom {
        frame: Frame,
        shape: CustomShape,
    },
}

/// A core grown by a radius.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(super) core: Core,
    pub(super) rounding: f64,
    pub(super) bounds: Bounds,
    pub source: Source,
    /// Where its latest measurement is kept, if it `is_measured`.
    pub(super) slot: u32,
    pub(super) is_measured: Cell<bool>,
}

/// The point of a piece that is closest to a capsule's axis.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    /// From the piece's surface to the axis.
    pub distance: f64,
    /// From the piece towards the axis; zero if the axis is inside its core.
    pub normal: DVec3,
    pub point: DVec3,
    pub source: Source,
}

impl Contact {
    /// The level direction into this face; zero if the face is level.
    pub fn inward(&self) -> DVec3 {
        -level(self.normal).normalize_or_zero()
    }

    pub fn is_inside(&self) -> bool {
        self.normal == DVec3::ZERO
    }

    /// Whether `other` is only a joint in this contact's face. The next triangle or block of a flat face has a
    /// closest point too, on its edge, with a false normal. That point is further from the axis, and stands
    /// out of the face by less than it is further, and than `most`.
    pub fn hides(&self, other: &Self, most: f64) -> bool {
        let further = other.distance - self.distance;
        further > 0.0 && (other.point - self.point).dot(self.normal) < further.min(most)
    }

    /// The height of this contact's plane at `place`, seen from above.
    pub fn height_at(&self, place: DVec3) -> f64 {
        self.point.y - level(place - self.point).dot(self.normal) / self.normal.y
    }
}

impl Piece {
    pub fn reaches(&self, bounds: Bounds) -> bool {
        self.bounds.meets(bounds)
    }

    /// The direction to the head of `capsule` from the ball at the foot of this piece, if that is an upright capsule too.
    pub fn way_to_head(&self, capsule: Capsule) -> DVec3 {
        let foot = self.bounds.center().with_y(self.bounds.min.y + self.bounds.half().min_element());
        (capsule.axis().max - foot).normalize_or_zero()
    }

    /// The level direction from its middle to the axis of `capsule`.
    pub fn way_to_axis(&self, capsule: Capsule) -> DVec3 {
        level(capsule.base - self.bounds.center()).normalize_or(DVec3::X)
    }

    /// Whether any of its box lies beyond `point` in `direction`.
    pub fn reaches_past(&self, point: DVec3, direction: DVec3) -> bool {
        let (least, most) = (self.bounds.min - point, self.bounds.max - point);
        (least * direction).max(most * direction).element_sum() > 0.0
    }

    /// A quick test of whether it lies under a plane that has a normal with at least `least_y`, and that passes at
    /// least `depth` under `point`. It may fail to tell.
    #[inline]
    pub fn is_floor_under(&self, point: DVec3, least_y: f64, depth: f64) -> bool {
        self.bounds.max.y < point.y - depth
            || matches!(&self.core, Core::Triangle(it) if triangle::is_floor_under(it, point, least_y, depth + self.rounding))
    }

    /// The shortest gap from the core to the axis. Any gap that is longer than `limit` may stand for another.
    #[inline]
    pub(super) fn gap(&self, capsule: Capsule, limit: f64, corners: &Corners) -> Gap {
        let inner = || self.bounds.center();
        match self.core {
            Core::Triangle(ref corners) => triangle::gap(corners, capsule),
            Core::Hull(ref hull) => gjk::gap(capsule, limit, inner(), |way| corners.farthest(hull, way)),
            Core::Box { frame, half } if frame.is_upright() => {
                gap_to_prism(capsule, frame, half.y, |point| point.max(-half).min(half))
            }
            Core::Cylinder { frame, radius, half_height } if frame.is_upright() => {
                gap_to_prism(capsule, frame, half_height, |point| point.clamp_length_max(radius))
            }
            _ => gjk::gap(capsule, limit, inner(), |way| self.core.support(way, corners)),
        }
    }
}

/// The closed form for an upright prism: height and plan are independent. `clamp` takes a level local
/// point to the nearest point of the plan.
#[inline]
fn gap_to_prism(capsule: Capsule, frame: Frame, half_height: f64, clamp: impl Fn(DVec3) -> DVec3) -> Gap {
    let plan = frame.unturned(level(capsule.base - frame.origin));
    let across = level(frame.turned(plan - clamp(plan)));
    let surface_y = capsule.base.y.max(frame.origin.y - half_height).min(frame.origin.y + half_height);
    let axis_y = surface_y.max(capsule.base.y).min(capsule.base.y + capsule.length);
    Gap { vector: across.with_y(axis_y - surface_y), from: (capsule.base - across).with_y(surface_y) }
}

impl Core {
    /// The farthest point in `direction`.
    #[inline]
    pub(super) fn support(&self, direction: DVec3, corners: &Corners) -> DVec3 {
        let rim = |local: DVec3, radius: f64, y: f64| (level(local).normalize_or_zero() * radius).with_y(y);
        match *self {
            Self::Hull(ref hull) => corners.farthest(hull, direction),
            Self::Triangle(ref corners) => farthest(corners, direction),
            Self::Box { frame, half } => in_frame(frame, direction, |local| half.copysign(local)),
            Self::Cylinder { frame, radius, half_height } => {
                in_frame(frame, direction, |local| rim(local, radius, half_height.copysign(local.y)))
            }
            Self::Cone { frame, radius, half_height } => in_frame(frame, direction, |local| {
                farthest(&[DVec3::Y * half_height, rim(local, radius, -half_height)], local)
            }),
            Self::Custom { frame, shape } => {
                in_frame(frame, direction, |local| corners.farthest_of(shape, local))
            }
        }
    }
}

/// The farthest point in `direction` of a shape that has the function `support` in its own `frame`.
fn in_frame(frame: Frame, direction: DVec3, support: impl Fn(DVec3) -> DVec3) -> DVec3 {
    frame.point(support(frame.unturned(direction)))
}
