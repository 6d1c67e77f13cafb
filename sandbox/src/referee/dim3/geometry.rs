//! The distance from an upright segment to a piece, by comparing every pair of their features.

use crate::terrain::Piece3d;
use std::f64::consts::PI;
use surefoot_controller::glam::{DVec3, Vec3Swizzles};

/// A volume, in cubic metres, that the rounding of a sliver face cannot account for.
const CLEARLY: f64 = 1e-3;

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
            Piece3d::Triangle(corners) => self.way_from_triangle(corners, limit),
            Piece3d::Hull(ref faces) if encloses(faces, self.low) => DVec3::ZERO,
            Piece3d::Hull(ref faces) => faces
                .iter()
                .filter(|face| [self.low, self.high()].iter().any(|&end| volume_over(face, end) > -CLEARLY))
                .fold(DVec3::INFINITY, |least, &face| {
                    shorter(least, self.way_from_triangle(face, limit.min(least.length())))
                }),
        }
    }

    fn way_from_box(self, min: DVec3, max: DVec3) -> DVec3 {
        (self.low - max).max(DVec3::ZERO) + (self.high() - min).min(DVec3::ZERO)
    }

    fn way_from_triangle(self, [a, b, c]: [DVec3; 3], limit: f64) -> DVec3 {
        if self.way_from_box(a.min(b).min(c), a.max(b).max(c)).length() > limit {
            return DVec3::INFINITY;
        }
        let (edges, normal) = ([(a, b), (b, c), (c, a)], (b - a).cross(c - a).normalize());
        let is_over_face =
            |point: DVec3| edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0);
        let [low, high] = [self.low, self.high()].map(|end| (end, (end - a).dot(normal)));
        if low.1 * high.1 < 0.0 && is_over_face(low.0.lerp(high.0, low.1 / (low.1 - high.1))) {
            return DVec3::ZERO;
        }
        if low.1 * high.1 > 0.0 {
            let (end, height) = if low.1.abs() < high.1.abs() { low } else { high };
            // Rounding can tilt the normal of a sliver, which then has a thickness along it.
            let thickness = (b - a).dot(normal).abs().max((c - a).dot(normal).abs());
            if height.abs() - thickness > limit {
                return DVec3::INFINITY;
            } else if is_over_face(end) {
                return normal * height;
            }
        }
        let from_face =
            [low, high].into_iter().filter(|&(end, _)| is_over_face(end)).map(|(_, height)| normal * height);
        from_face.chain(edges.map(|(from, to)| self.way_from_edge(from, to))).fold(DVec3::INFINITY, shorter)
    }

    /// The nearest point of an edge is nearest to one of the axis's ends, or to the axis seen from above.
    fn way_from_edge(self, from: DVec3, to: DVec3) -> DVec3 {
        let along = to - from;
        let toward = |end: DVec3| (end - from).dot(along) / along.length_squared();
        let from_above = (self.low - from).xz().dot(along.xz()) / along.xz().length_squared();
        let shares =
            [toward(self.low), toward(self.high()), from_above].into_iter().filter(|share| !share.is_nan());
        let points = shares.map(|share| from + along * share.clamp(0.0, 1.0));
        points.map(|point| self.way_from_box(point, point)).fold(DVec3::INFINITY, shorter)
    }
}

fn shorter(a: DVec3, b: DVec3) -> DVec3 {
    if b.length_squared() < a.length_squared() { b } else { a }
}

/// Six times the volume between a face and a point, positive on its outer side.
fn volume_over(face: &[DVec3; 3], point: DVec3) -> f64 {
    let [a, b, c] = *face;
    (b - a).cross(c - a).dot(point - a)
}

/// Seen from inside, the faces of a closed surface fill the whole sphere; from outside they cancel.
fn encloses(faces: &[[DVec3; 3]], point: DVec3) -> bool {
    let half_solid_angle = |face: &[DVec3; 3]| {
        let [a, b, c] = face.map(|corner| (corner - point).normalize());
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
        let hull = Piece3d::Hull(Shape3d::Box { min, max }.triangles());
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let axis =
                Axis { low: DVec3::from([(); 3].map(|()| rng.f64() * 5.0 - 2.5)), length: rng.f64() * 3.0 };
            let expected = axis.way_from(&Piece3d::Box { min, max }, 9.0).length();
            assert!((axis.way_from(&hull, 9.0).length() - expected).abs() < 1e-12, "{}", axis.low);
        }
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
            let found = axis.way_from_triangle([a, b, c], sampled + 1e-12).length();
            assert!((-1e-12..1.0 / f64::from(STEPS)).contains(&(sampled - found)), "{found} for {sampled}");
        }
    }
}
