//! The distance from an upright segment to a piece, by comparing every pair of their features.

use crate::terrain::Piece3d;
use nalgebra::Vector3;
use std::f64::consts::PI;
use surefoot_controller::glam::DVec3;

/// A volume, in cubic metres, that the rounding of a sliver face cannot account for.
const CLEARLY: f64 = 1e-3;

pub(super) type V3 = Vector3<f64>;

pub(super) fn v3(point: DVec3) -> V3 {
    V3::new(point.x, point.y, point.z)
}

/// An upright segment: a capsule's axis.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub low: V3,
    pub length: f64,
}

impl Axis {
    fn high(self) -> V3 {
        self.low + V3::y() * self.length
    }

    /// The distance to `piece`, 0 if they meet. Any distance over `limit` may stand for another.
    pub fn distance_to(self, piece: &Piece3d, limit: f64) -> f64 {
        match piece {
            Piece3d::Box { min, max } => self.distance_to_box(v3(*min), v3(*max)),
            Piece3d::Cylinder { base, radius, height } => {
                let across = ((self.low - v3(*base)).xz().norm() - radius).max(0.0);
                across.hypot((self.low.y - base.y - height).max(base.y - self.high().y).max(0.0))
            }
            Piece3d::Triangle(corners) => self.distance_to_triangle(corners.map(v3), limit),
            Piece3d::Hull(faces) if encloses(faces, self.low) => 0.0,
            Piece3d::Hull(faces) => faces
                .iter()
                .filter(|face| [self.low, self.high()].iter().any(|&end| volume_over(face, end) > -CLEARLY))
                .fold(f64::INFINITY, |least, face| {
                    least.min(self.distance_to_triangle(face.map(v3), limit.min(least)))
                }),
        }
    }

    fn distance_to_box(self, min: V3, max: V3) -> f64 {
        (min - self.high()).sup(&(self.low - max)).sup(&V3::zeros()).norm()
    }

    fn distance_to_triangle(self, [a, b, c]: [V3; 3], limit: f64) -> f64 {
        if self.distance_to_box(a.inf(&b).inf(&c), a.sup(&b).sup(&c)) > limit {
            return f64::INFINITY;
        }
        let (edges, normal) = ([(a, b), (b, c), (c, a)], (b - a).cross(&(c - a)).normalize());
        let is_over_face =
            |point: V3| edges.iter().all(|(from, to)| (to - from).cross(&(point - from)).dot(&normal) >= 0.0);
        let [low, high] = [self.low, self.high()].map(|end| (end, (end - a).dot(&normal)));
        if low.1 * high.1 < 0.0 && is_over_face(low.0.lerp(&high.0, low.1 / (low.1 - high.1))) {
            return 0.0;
        }
        if low.1 * high.1 > 0.0 {
            let (end, height) = if low.1.abs() < high.1.abs() { low } else { high };
            // Rounding can tilt the normal of a sliver, which then has a thickness along it.
            let thickness = (b - a).dot(&normal).abs().max((c - a).dot(&normal).abs());
            if height.abs() - thickness > limit {
                return f64::INFINITY;
            } else if is_over_face(end) {
                return height.abs();
            }
        }
        let to_face =
            [low, high].into_iter().filter(|&(end, _)| is_over_face(end)).map(|(_, height)| height.abs());
        to_face.chain(edges.map(|(from, to)| self.distance_to_edge(from, to))).fold(f64::INFINITY, f64::min)
    }

    /// The nearest point of an edge is nearest to one of the axis's ends, or to the axis seen from above.
    fn distance_to_edge(self, from: V3, to: V3) -> f64 {
        let along = to - from;
        let toward = |end: V3| (end - from).dot(&along) / along.norm_squared();
        let from_above = (self.low - from).xz().dot(&along.xz()) / along.xz().norm_squared();
        let shares =
            [toward(self.low), toward(self.high()), from_above].into_iter().filter(|share| !share.is_nan());
        let points = shares.map(|share| from + along * share.clamp(0.0, 1.0));
        points.map(|point| self.distance_to_box(point, point)).fold(f64::INFINITY, f64::min)
    }
}

/// Six times the volume between a face and a point, positive on its outer side.
fn volume_over(face: &[DVec3; 3], point: V3) -> f64 {
    let [a, b, c] = face.map(v3);
    (b - a).cross(&(c - a)).dot(&(point - a))
}

/// Seen from inside, the faces of a closed surface fill the whole sphere; from outside they cancel.
fn encloses(faces: &[[DVec3; 3]], point: V3) -> bool {
    let half_solid_angle = |face: &[DVec3; 3]| {
        let [a, b, c] = face.map(|corner| (v3(corner) - point).normalize());
        a.dot(&b.cross(&c)).atan2(1.0 + a.dot(&b) + b.dot(&c) + c.dot(&a))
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
            let axis = Axis { low: V3::from_fn(|_, _| rng.f64() * 5.0 - 2.5), length: rng.f64() * 3.0 };
            let expected = axis.distance_to(&Piece3d::Box { min, max }, 9.0);
            assert!((axis.distance_to(&hull, 9.0) - expected).abs() < 1e-12, "{}", axis.low);
        }
    }

    #[test]
    fn a_triangle_within_the_limit_is_as_far_as_its_nearest_point() {
        const STEPS: u32 = 40;
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let [a, b, c, low] = [(); 4].map(|()| V3::from_fn(|_, _| rng.f64()));
            let axis = Axis { low, length: rng.f64() / 2.0 };
            let grid = (0..=STEPS).flat_map(|i| (0..=STEPS - i).map(move |j| [i, j].map(f64::from)));
            let points = grid.map(|[i, j]| a + ((b - a) * i + (c - a) * j) / f64::from(STEPS));
            let sampled = points.map(|point| axis.distance_to_box(point, point)).fold(f64::MAX, f64::min);
            let found = axis.distance_to_triangle([a, b, c], sampled + 1e-12);
            assert!((-1e-12..1.0 / f64::from(STEPS)).contains(&(sampled - found)), "{found} for {sampled}");
        }
    }
}
