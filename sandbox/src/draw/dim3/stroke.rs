//! The one kind of mark that is drawn over 3D terrain: a segment with round ends.

use crate::draw::Color;
use std::f64::consts::TAU;
use surefoot_controller::glam::DVec3;

const CIRCLE_SIDES: u32 = 40;

/// A line, a limb or a capsule. With equal ends it is a dot or a ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub ends: [DVec3; 2],
    pub pen: Pen,
    pub color: Color,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pen {
    /// Flat, and this many pixels wide at any distance.
    Line(f32),
    /// A solid of this radius in metres.
    Limb(f64),
    /// A solid of this radius in metres, which is a whole character.
    Capsule(f64),
    /// A see-through solid of this radius in metres.
    Shell(f64),
}

impl Stroke {
    pub fn line(from: DVec3, to: DVec3, width: f32, color: Color) -> Self {
        Self { ends: [from, to], pen: Pen::Line(width), color }
    }

    pub fn dot(at: DVec3, width: f32, color: Color) -> Self {
        Self::line(at, at, width, color)
    }

    pub fn path(points: &[DVec3], width: f32, color: Color) -> impl Iterator<Item = Self> {
        points.windows(2).map(move |pair| Self::line(pair[0], pair[1], width, color))
    }

    /// A circle round the unit vector `axis`.
    pub fn circle(center: DVec3, axis: DVec3, radius: f64, width: f32, color: Color) -> Vec<Self> {
        let (east, north) = axis.any_orthonormal_pair();
        let corner = |side: u32| {
            let (sin, cos) = (TAU * f64::from(side) / f64::from(CIRCLE_SIDES)).sin_cos();
            center + (east * cos + north * sin) * radius
        };
        (0..CIRCLE_SIDES).map(|side| Self::line(corner(side), corner(side + 1), width, color)).collect()
    }
}
