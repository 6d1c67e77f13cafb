//! A capsule's axis against one triangle, in closed form.
//!
//! The distance from the triangle to a point on an upright line is a convex function of the point's height. It is
//! least at the height of the point of the triangle that is nearest to the line seen from above. So the nearest point
//! of the axis is at that height, or else at the end of the axis that is nearer to it.

use super::Capsule;
use super::gjk::{Gap, nearest_on_face};
use crate::tolerance::ROUNDING;
use glam::{DVec3, Vec3Swizzles};

/// The shortest gap from a triangle to the axis of a capsule.
#[inline]
pub(super) fn gap(corners: &[DVec3; 3], Capsule { base, length, .. }: Capsule) -> Gap {
    let [a, b, c] = [corners[0] - base, corners[1] - base, corners[2] - base];
    let height = if length == 0.0 || (a.y <= 0.0 && b.y <= 0.0 && c.y <= 0.0) {
        0.0
    } else if a.y >= length && b.y >= length && c.y >= length {
        length
    } else {
        let beside = nearest_from_above([a, b, c]);
        if beside.y > 0.0 && beside.y < length {
            return Gap { vector: -beside.with_y(0.0), from: base + beside };
        }
        if beside.y > 0.0 { length } else { 0.0 }
    };
    let up = DVec3::Y * height;
    let corners = [a - up, b - up, c - up];
    let nearest = nearest_on_face(corners).unwrap_or_else(|| nearest_on_edges(corners, DVec3::dot));
    Gap { vector: -nearest, from: base + up + nearest }
}

/// The point of a triangle that is nearest to the y axis.
#[inline]
fn nearest_from_above([a, b, c]: [DVec3; 3]) -> DVec3 {
    let area = |from: DVec3, to: DVec3| from.xz().perp_dot(to.xz());
    let weights = DVec3::new(area(b, c), area(c, a), area(a, b));
    let (whole, size) =
        (weights.element_sum(), a.xz().length_squared() + b.xz().length_squared() + c.xz().length_squared());
    if (weights * whole).cmpge(DVec3::ZERO).all() && whole.abs() > ROUNDING * size {
        return DVec3::Y * weights.dot(DVec3::new(a.y, b.y, c.y)) / whole;
    }
    nearest_on_edges([a, b, c], |from, to| from.x * to.x + from.z * to.z)
}

/// The point of a triangle's edges that is nearest to the origin, with lengths measured by `dot`.
#[inline]
fn nearest_on_edges([a, b, c]: [DVec3; 3], dot: impl Fn(DVec3, DVec3) -> f64) -> DVec3 {
    let on_edge = |from: DVec3, to: DVec3| {
        let along = to - from;
        let share = -dot(from, along) / dot(along, along);
        // An edge of no length has no share, and gives its start.
        let share = if share > 0.0 { share } else { 0.0 };
        from + along * if share < 1.0 { share } else { 1.0 }
    };
    let points = [on_edge(a, b), on_edge(b, c), on_edge(c, a)];
    let [first, second, third] =
        [dot(points[0], points[0]), dot(points[1], points[1]), dot(points[2], points[2])];
    points[if third < first && third < second { 2 } else { usize::from(second < first) }]
}

/// Whether `capsule` keeps clear of the plane of a triangle all the way along `by`.
#[inline]
pub(super) fn clears_plane(&[a, b, c]: &[DVec3; 3], capsule: Capsule, by: DVec3) -> bool {
    let (ab, ac) = (b - a, c - a);
    let normal = ab.cross(ac);
    let (height, along_axis, along_move) =
        ((capsule.base - a).dot(normal), normal.y * capsule.length, normal.dot(by));
    let spread = (along_axis.abs() + along_move.abs()) / 2.0;
    let least = (height + (along_axis + along_move) / 2.0).abs() - spread;
    // The second term keeps a sliver, whose normal is mostly rounding, from being trusted.
    let area = normal.length_squared() + ROUNDING * ab.length_squared() * ac.length_squared();
    least > 0.0 && least * least > capsule.radius * capsule.radius * area
}

/// Whether the plane of a triangle has a normal with at least `least_y`, and passes at least `depth` under `point`.
#[inline]
pub(super) fn is_floor_under(&[a, b, c]: &[DVec3; 3], point: DVec3, least_y: f64, depth: f64) -> bool {
    let normal = (b - a).cross(c - a);
    let (normal, area) = (normal * normal.y.signum(), normal.length());
    normal.y > least_y * area && (point - a).dot(normal) > depth * area
}
