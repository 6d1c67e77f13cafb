//! The distance from an upright segment to a piece, by comparing every pair of their features.

use crate::terrain::{Face3d, Hull3d, Piece3d};
use std::f64::consts::PI;
use surefoot_controller::glam::{DVec3, Vec3Swizzles};

/// A volume, in cubic metres, that the rounding of a sliver face cannot account for.
const CLEARLY: f64 = 1e-3;
/// Metres within which a way is as short as a plane allows.
const EXACT: f64 = 1e-12;

/// An upright segment: a capsule's axis.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub low: DVec3,
    pub length: f64,
}

impl Axis {
    pub fn high(self) -> DVec3 {
        self.low + DVec3::Y * self.length
    }

    /// The shortest way from `piece` to the axis, zero if they meet. Any way over `limit` may stand for another.
    pub fn way_from(self, piece: &Piece3d, limit: f64) -> DVec3 {
        match *piece {
            Piece3d::Box { min, max } => self.way_from_box(min, max),
            Piece3d::Cylinder { base, radius, height } => {
                let rim = base + (self.low - base).with_y(0.0).clamp_length_max(radius);
                let way = self.way_from_box(rim, rim + DVec3::Y * height);
                if (self.low - base).xz().length() > radius { way } else { DVec3::Y * way.y }
            }
            Piece3d::Triangle(ref corners) => self.way_from_triangle(corners, limit),
            Piece3d::Hull(ref hull) => self.way_from_hull(hull, limit),
        }
    }

    #[inline]
    fn way_from_box(self, min: DVec3, max: DVec3) -> DVec3 {
        (self.low - max).max(DVec3::ZERO) + (self.high() - min).min(DVec3::ZERO)
    }

    /// A hull is no nearer than any of its planes. So most hulls are ruled out by one, and a face that is as near as
    /// the farthest plane is the nearest face.
    fn way_from_hull(self, Hull3d { faces, planes }: &Hull3d, limit: f64) -> DVec3 {
        let (mut clearance, mut first) = (0.0, None);
        for plane in planes {
            let height = plane.normal.dot(self.low) + (plane.normal.y * self.length).min(0.0) - plane.offset;
            if height > limit {
                return DVec3::INFINITY;
            } else if height > clearance {
                (clearance, first) = (height, Some(plane.face));
            }
        }
        if first.is_none() && encloses(faces, self.low) {
            return DVec3::ZERO;
        }
        let (before, after) = faces.split_at(first.unwrap_or_default());
        let (mut least, mut length) = (DVec3::INFINITY, f64::INFINITY);
        for face in after.iter().chain(before) {
            if volume_over(face, self.low) + (face.outward.y * self.length).max(0.0) > -CLEARLY {
                least = shorter(least, self.way_from_triangle(&face.corners, limit.min(length)));
                length = least.length();
                if length <= clearance + EXACT {
                    break;
                }
            }
        }
        least
    }

    fn way_from_triangle(self, &[a, b, c]: &[DVec3; 3], limit: f64) -> DVec3 {
        if self.way_from_box(a.min(b).min(c), a.max(b).max(c)).length() > limit {
            return DVec3::INFINITY;
        }
        let normal = (b - a).cross(c - a).normalize();
        let is_over_face = |point: DVec3| {
            let is_left_of = |from: DVec3, to: DVec3| (to - from).cross(point - from).dot(normal) >= 0.0;
            is_left_of(a, b) && is_left_of(b, c) && is_left_of(c, a)
        };
        let (low, high) = ((self.low - a).dot(normal), (self.high() - a).dot(normal));
        if low * high < 0.0 && is_over_face(self.low.lerp(self.high(), low / (low - high))) {
            return DVec3::ZERO;
        }
        let (end, height) = if low.abs() < high.abs() { (self.low, low) } else { (self.high(), high) };
        if low * high >= 0.0 {
            // Rounding can tilt the normal of a sliver, which then has a thickness along it.
            let thickness = (b - a).dot(normal).abs().max((c - a).dot(normal).abs());
            if height.abs() - thickness > limit {
                return DVec3::INFINITY;
            } else if is_over_face(end) {
                return normal * height;
            }
        }
        shorter(shorter(self.way_from_edge(a, b), self.way_from_edge(b, c)), self.way_from_edge(c, a))
    }

    /// The nearest point of an edge is the one that is nearest seen from above. If that is over or under the axis, it is
    /// the one that is nearest to that end.
    #[inline]
    fn way_from_edge(self, from: DVec3, to: DVec3) -> DVec3 {
        let along = to - from;
        // An edge of no length gives its start.
        let at = |share: f64| from + along * if share > 0.0 { share.min(1.0) } else { 0.0 };
        let mut point = at((self.low - from).xz().dot(along.xz()) / along.xz().length_squared());
        if point.y < self.low.y || point.y > self.high().y {
            let end = if point.y < self.low.y { self.low } else { self.high() };
            point = at((end - from).dot(along) / along.length_squared());
        }
        self.way_from_box(point, point)
    }
}

#[inline]
fn shorter(a: DVec3, b: DVec3) -> DVec3 {
    if b.length_squared() < a.length_squared() { b } else { a }
}

/// Six times the volume between a face and a point, positive on its outer side.
#[inline]
fn volume_over(face: &Face3d, point: DVec3) -> f64 {
    face.outward.dot(point - face.corners[0])
}

/// Seen from inside, the faces of a closed surface fill the whole sphere; from outside they cancel.
fn encloses(faces: &[Face3d], point: DVec3) -> bool {
    let half_solid_angle = |face: &Face3d| {
        let [a, b, c] = face.corners.map(|corner| (corner - point).normalize());
        a.dot(b.cross(c)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
    };
    !faces.iter().any(|face| volume_over(face, point) > CLEARLY)
        && faces.iter().map(half_solid_angle).sum::<f64>().abs() > PI
}

#[cfg(test)]
mod tests {
    use super::*;
    use surefoot_scenes::Shape3d;

    #[test]
    fn a_box_is_as_far_as_the_hull_of_its_faces() {
        let (min, max) = (DVec3::new(-1.0, 0.0, -0.5), DVec3::new(0.5, 2.0, 1.0));
        let hull = Piece3d::Hull(Hull3d::new(&Shape3d::Box { min, max }.triangles()));
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let axis =
                Axis { low: DVec3::from([(); 3].map(|()| rng.f64() * 5.0 - 2.5)), length: rng.f64() * 3.0 };
            let expected = axis.way_from(&Piece3d::Box { min, max }, 9.0).length();
            assert!((axis.way_from(&hull, 9.0).length() - expected).abs() < 1e-12, "{}", axis.low);
        }
    }

    #[test]
    fn a_hull_is_as_far_as_the_nearest_of_its_faces() {
        let (mut rng, mut apart) = (fastrand::Rng::with_seed(1), 0);
        for count in 4..150 {
            let mut point = || DVec3::from([(); 3].map(|()| rng.f64() - 0.5));
            let triangles = Shape3d::Hull((0..count).map(|_| point().normalize()).collect()).triangles();
            let hull = Hull3d::new(&triangles);
            for axis in [0.0, 0.3, 1.0].map(|length| Axis { low: point() * 5.0, length }) {
                let ways = triangles.iter().map(|face| axis.way_from_triangle(face, 9.0));
                let slow = ways.fold(DVec3::INFINITY, shorter).length();
                let slow = if encloses(&hull.faces, axis.low) { 0.0 } else { slow };
                assert!((axis.way_from_hull(&hull, slow + 1e-9).length() - slow).abs() < 1e-9, "{count}");
                apart += usize::from(slow > 0.0);
            }
        }
        assert!(apart > 300, "{apart}");
    }

    #[test]
    fn a_triangle_within_the_limit_is_as_far_as_its_nearest_point() {
        const STEPS: u32 = 40;
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let [a, b, c, low] = [(); 4].map(|()| DVec3::from([(); 3].map(|()| rng.f64())));
            let axis = Axis { low, length: rng.f64() / 2.0 };
            let grid = (0..=STEPS).flat_map(|i| (0..=STEPS - i).map(move |j| [i, j].map(f64::from)));
            let points = grid.map(|[i, j]| a + ((b - a) * i + (c - a) * j) / f64::from(STEPS));
            let sampled =
                points.map(|point| axis.way_from_box(point, point).length()).fold(f64::MAX, f64::min);
            let found = axis.way_from_triangle(&[a, b, c], sampled + 1e-12).length();
            assert!((-1e-12..1.0 / f64::from(STEPS)).contains(&(sampled - found)), "{found} for {sampled}");
        }
    }
}
