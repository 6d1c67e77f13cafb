//! The shapes of 3D solids, and their surfaces as triangles.

use super::{Hull, Mesh};
use glam::DVec3;
use std::f64::consts::TAU;

/// The sides of the polygon that stands for a cylinder in a picture.
const CYLINDER_SIDES: u32 = 64;

/// A 3D solid's shape, as the designer gave it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape3d {
    /// A box along the axes.
    Box {
        /// Its least corner.
        min: DVec3,
        /// Its greatest corner.
        max: DVec3,
    },
    /// The convex hull of these points.
    Hull(Vec<DVec3>),
    /// An upright cylinder.
    Cylinder {
        /// The middle of its lower end.
        base: DVec3,
        /// Its radius.
        radius: f64,
        /// Its height.
        height: f64,
    },
    /// The triangles of a glTF file: a surface, with no inside.
    Mesh(Mesh),
}

impl Shape3d {
    pub(super) fn mesh(&self) -> Option<&Mesh> {
        if let Self::Mesh(mesh) = self { Some(mesh) } else { None }
    }

    /// The least and the greatest corner of the box around it.
    pub fn bounds(&self) -> [DVec3; 2] {
        match *self {
            Self::Box { min, max } => [min, max],
            Self::Hull(ref points) => around(points),
            Self::Cylinder { base, radius, height } => {
                [base - DVec3::new(radius, 0.0, radius), base + DVec3::new(radius, height, radius)]
            }
            Self::Mesh(ref mesh) => around(mesh.nodes.iter().flat_map(|node| node.triangles.as_flattened())),
        }
    }

    /// Its surface, counter-clockwise seen from outside. A flat hull has none.
    pub fn triangles(&self) -> Vec<[DVec3; 3]> {
        match *self {
            Self::Box { min, max } => {
                let plan = [(min.x, min.z), (min.x, max.z), (max.x, max.z), (max.x, min.z)];
                prism(&plan.map(|(x, z)| DVec3::new(x, min.y, z)), max.y)
            }
            Self::Hull(ref points) => {
                let Hull { corners, faces } = Hull::of(points);
                faces.into_iter().map(|face| face.map(|index| corners[index as usize])).collect()
            }
            Self::Cylinder { base, radius, height } => {
                let rim = (0..CYLINDER_SIDES)
                    .map(|side| libm::sincos(TAU * f64::from(side) / f64::from(CYLINDER_SIDES)));
                let rim: Vec<_> = rim.map(|(sin, cos)| base + DVec3::new(sin, 0.0, cos) * radius).collect();
                prism(&rim, base.y + height)
            }
            Self::Mesh(ref mesh) => {
                mesh.nodes.iter().flat_map(|node| node.triangles.iter().copied()).collect()
            }
        }
    }
}

fn around<'a>(points: impl IntoIterator<Item = &'a DVec3>) -> [DVec3; 2] {
    let empty = [DVec3::INFINITY, DVec3::NEG_INFINITY];
    points.into_iter().fold(empty, |[min, max], &point| [min.min(point), max.max(point)])
}

/// The surface over a convex `floor`, counter-clockwise seen from above, up to the height `top`.
fn prism(floor: &[DVec3], top: f64) -> Vec<[DVec3; 3]> {
    let edges = floor.iter().zip(floor.iter().cycle().skip(1));
    let sides = edges.flat_map(|(&a, &b)| [[a, b, b.with_y(top)], [a, b.with_y(top), a.with_y(top)]]);
    let fan = floor[1..].windows(2).map(|edge| [floor[0], edge[0], edge[1]]);
    sides.chain(fan.flat_map(|[a, b, c]| [[a, c, b], [a, b, c].map(|corner| corner.with_y(top))])).collect()
}
