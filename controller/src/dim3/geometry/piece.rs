//! One convex piece of terrain, and its distance from a capsule's axis.

use super::gjk::{self, Gap};
use super::{Bounds, Capsule, Frame, level};
use crate::ColliderId;
use glam::DVec3;
use rapier3d::prelude::SharedShape;
use std::ops::Range;

/// An axis nearer to a core than this share of the capsule's radius is in it, and has no way out.
const INSIDE: f64 = 1e-6;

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
#[derive(Clone, Debug)]
pub(super) enum Core {
    /// The hull of a run of the gathered world points: a point, segment, triangle or polyhedron.
    Points(Range<usize>),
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
        shape: SharedShape,
    },
}

/// A core grown by a radius.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(super) core: Core,
    pub(super) rounding: f64,
    pub(super) bounds: Bounds,
    /// Orders the pieces of one collider.
    pub(super) serial: usize,
    pub source: Source,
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
    pub fn is_inside(&self) -> bool {
        self.normal == DVec3::ZERO
    }

    /// Whether `other` is only a joint in this contact's face. The next triangle or block of a flat face has a
    /// closest point too, on its edge, with a false normal. That point is further from the axis, and stands
    /// out of the face by less than it is further.
    pub fn hides(&self, other: &Self) -> bool {
        let further = other.distance - self.distance;
        further > 0.0 && (other.point - self.point).dot(self.normal) < further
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

    pub(super) fn contact(&self, capsule: Capsule, points: &[DVec3]) -> Contact {
        let gap = self.gap(capsule, points);
        let length = gap.vector.length();
        let normal = if length > INSIDE * capsule.radius { gap.vector / length } else { DVec3::ZERO };
        let point = gap.from + normal * self.rounding;
        Contact { distance: length - self.rounding, normal, point, source: self.source }
    }

    fn gap(&self, capsule: Capsule, points: &[DVec3]) -> Gap {
        match self.core {
            Core::Box { frame, half } if frame.is_upright() => {
                gap_to_prism(capsule, frame, half.y, |point| point.max(-half).min(half))
            }
            Core::Cylinder { frame, radius, half_height } if frame.is_upright() => {
                gap_to_prism(capsule, frame, half_height, |point| point.clamp_length_max(radius))
            }
            _ => gjk::gap(capsule.base, capsule.length, self.bounds.center(), |direction| {
                self.core.support(direction, points)
            }),
        }
    }
}

/// The closed form for an upright prism: height and plan are independent. `clamp` takes a level local
/// point to the nearest point of the plan.
fn gap_to_prism(capsule: Capsule, frame: Frame, half_height: f64, clamp: impl Fn(DVec3) -> DVec3) -> Gap {
    let plan = frame.rotation.conjugate() * level(capsule.base - frame.origin);
    let across = level(frame.rotation * (plan - clamp(plan)));
    let surface_y = capsule.base.y.max(frame.origin.y - half_height).min(frame.origin.y + half_height);
    let axis_y = surface_y.max(capsule.base.y).min(capsule.base.y + capsule.length);
    Gap { vector: across.with_y(axis_y - surface_y), from: (capsule.base - across).with_y(surface_y) }
}

impl Core {
    /// The farthest point in `direction`.
    pub(super) fn support(&self, direction: DVec3, points: &[DVec3]) -> DVec3 {
        let in_frame = |frame: Frame, support: &dyn Fn(DVec3) -> DVec3| {
            frame.point(support(frame.rotation.conjugate() * direction))
        };
        let rim = |local: DVec3, radius: f64, y: f64| (level(local).normalize_or_zero() * radius).with_y(y);
        match *self {
            Self::Points(ref run) => farthest(&points[run.clone()], direction),
            Self::Box { frame, half } => in_frame(frame, &|local| half.copysign(local)),
            Self::Cylinder { frame, radius, half_height } => {
                in_frame(frame, &|local| rim(local, radius, half_height.copysign(local.y)))
            }
            Self::Cone { frame, radius, half_height } => in_frame(frame, &|local| {
                farthest(&[DVec3::Y * half_height, rim(local, radius, -half_height)], local)
            }),
            Self::Custom { frame, ref shape } => in_frame(frame, &|local| {
                let toward = local.normalize_or(DVec3::Y).as_vec3();
                shape.as_support_map().map_or(DVec3::ZERO, |map| map.local_support_point(toward).as_dvec3())
            }),
        }
    }
}

fn farthest(points: &[DVec3], direction: DVec3) -> DVec3 {
    let mut best = (f64::NEG_INFINITY, DVec3::ZERO);
    for &point in points {
        let projection = point.dot(direction);
        if projection > best.0 {
            best = (projection, point);
        }
    }
    best.1
}
