//! The closest points of an upright segment and a convex shape, by the GJK algorithm.
//!
//! The set of all differences `segment point - shape point` is convex, and its point nearest the
//! origin is the shortest way from the shape to the segment. A simplex of its corners walks towards
//! that point. On flat-faced shapes it arrives exactly, in a few steps.

use super::Capsule;
use crate::tolerance::{ROUNDING, SQUARED_ROUNDING};
use glam::DVec3;

/// Curved shapes only approach the answer; this many steps leave an error far below the slop.
const MOST_STEPS: usize = 48;

/// A difference, and the point of the shape that it starts from.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    pub vector: DVec3,
    pub from: DVec3,
}

/// The nearest point of a few differences, as a mix of them.
#[derive(Clone, Copy)]
struct Mix {
    vector: DVec3,
    squared: f64,
    /// Which of the kept corners it is made of, besides the newest, and how much of each.
    kept: [usize; 2],
    shares: [f64; 2],
    count: usize,
}

/// The corners that span the nearest point found so far. The first is the newest.
struct Simplex {
    corners: [Gap; 3],
    nearest: Mix,
}

/// The shortest gap from the shape to the axis of a capsule; zero if they meet. If that is longer than `limit`, it may
/// be the gap, also over `limit`, from a plane that touches the shape and has all of it behind. `support` gives the
/// shape's farthest point in a direction, and `inner` is near its middle.
#[inline(never)]
pub(super) fn gap(capsule: Capsule, limit: f64, inner: DVec3, support: impl Fn(DVec3) -> DVec3) -> Gap {
    let Capsule { base, length, .. } = capsule;
    let corner_against = |direction: DVec3| {
        let from = support(direction);
        Gap { vector: base + DVec3::Y * if direction.y < 0.0 { length } else { 0.0 } - from, from }
    };
    let first = corner_against(base - inner);
    let mut simplex = Simplex { corners: [first; 3], nearest: Mix::point(first.vector) };
    for _ in 0..MOST_STEPS {
        let Mix { vector: nearest, squared, .. } = simplex.nearest;
        let corner = corner_against(nearest);
        // Every difference lies beyond a plane, whose distance is this over the length of `nearest`.
        let beyond = nearest.dot(corner.vector);
        if squared - beyond <= SQUARED_ROUNDING * squared {
            break;
        } else if beyond > 0.0 && beyond * beyond > limit * limit * squared * (1.0 + SQUARED_ROUNDING) {
            return Gap { vector: nearest * (beyond / squared), from: corner.from };
        }
        match simplex.nearest_with(corner.vector) {
            None => return Gap { vector: DVec3::ZERO, from: simplex.from() },
            Some(next) if next.squared < squared => {
                let [first, second] = next.kept;
                simplex.corners = [corner, simplex.corners[first], simplex.corners[second]];
                simplex.nearest = next;
            }
            Some(_) => break,
        }
    }
    Gap { vector: simplex.nearest.vector, from: simplex.from() }
}

impl Simplex {
    /// The point of the shape that the nearest difference starts from.
    #[inline]
    fn from(&self) -> DVec3 {
        let ([a, b, c], [to_b, to_c]) = (&self.corners, self.nearest.shares);
        a.from + (b.from - a.from) * to_b + (c.from - a.from) * to_c
    }

    /// The nearest part that includes `new` of this simplex joined to it. `None` if they enclose the origin.
    #[inline(always)]
    fn nearest_with(&self, new: DVec3) -> Option<Mix> {
        let [a, b, c] = [self.corners[0].vector, self.corners[1].vector, self.corners[2].vector];
        let nearer = |first: Mix, second: Mix| if second.squared < first.squared { second } else { first };
        Some(match self.nearest.count {
            0 => Mix::edge(new, a, 0),
            1 => Mix::face(new, [a, b], [0, 1])
                .unwrap_or_else(|| nearer(Mix::edge(new, a, 0), Mix::edge(new, b, 1))),
            _ if encloses_origin([new, a, b, c]) => return None,
            _ => {
                let mut best =
                    nearer(nearer(Mix::edge(new, a, 0), Mix::edge(new, b, 1)), Mix::edge(new, c, 2));
                for (others, kept) in [([a, b], [0, 1]), ([b, c], [1, 2]), ([c, a], [2, 0])] {
                    best = Mix::face(new, others, kept).map_or(best, |face| nearer(face, best));
                }
                best
            }
        })
    }
}

impl Mix {
    #[inline(always)]
    fn point(vector: DVec3) -> Self {
        Self { vector, squared: vector.length_squared(), kept: [0; 2], shares: [0.0; 2], count: 0 }
    }

    /// The nearest point of the edge from the newest corner `a` to the kept corner `b`.
    #[inline(always)]
    fn edge(a: DVec3, b: DVec3, kept: usize) -> Self {
        let along = b - a;
        let share = -a.dot(along) / along.length_squared();
        if share >= 1.0 {
            Self { kept: [kept; 2], shares: [1.0, 0.0], count: 1, ..Self::point(b) }
        } else if share > 0.0 {
            Self { kept: [kept; 2], shares: [share, 0.0], count: 1, ..Self::point(a + along * share) }
        } else {
            Self::point(a)
        }
    }

    /// The nearest point of a triangle's plane, if that is in the triangle.
    #[inline(always)]
    fn face(a: DVec3, [b, c]: [DVec3; 2], kept: [usize; 2]) -> Option<Self> {
        let (ab, ac) = (b - a, c - a);
        let normal = ab.cross(ac);
        let (area, across) = (normal.length_squared(), a.cross(normal));
        let (to_b, to_c) = (ac.dot(across), -ab.dot(across));
        let is_inside = (to_b >= 0.0) & (to_c >= 0.0) & (to_b + to_c <= area);
        (is_inside && area > ROUNDING * ROUNDING * ab.length_squared() * ac.length_squared()).then(|| Self {
            kept,
            shares: [to_b / area, to_c / area],
            count: 2,
            ..Self::point(normal * (a.dot(normal) / area))
        })
    }
}

/// The point of a triangle's plane that is nearest to the origin, if that is in the triangle.
#[inline(always)]
pub(super) fn nearest_on_face([a, b, c]: [DVec3; 3]) -> Option<DVec3> {
    Mix::face(a, [b, c], [0, 1]).map(|mix| mix.vector)
}

#[inline]
fn encloses_origin([a, b, c, d]: [DVec3; 4]) -> bool {
    let volumes = [b.dot(c.cross(d)), -a.dot(c.cross(d)), a.dot(b.cross(d)), -a.dot(b.cross(c))];
    let whole: f64 = volumes.iter().sum();
    let size = || (b - a).length() * (c - a).length() * (d - a).length();
    volumes.iter().all(|volume| volume * whole >= 0.0) && whole.abs() > ROUNDING * size()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The distance from the origin to the hull of `points`, by trying every three of them.
    fn by_every_triangle(points: &[DVec3]) -> f64 {
        let to_edge =
            |a: DVec3, b: DVec3| a.lerp(b, (-a.dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)).length();
        let (mut least, mut is_outside) = (f64::MAX, false);
        for (i, &a) in points.iter().enumerate() {
            for (j, &b) in points[..i].iter().enumerate() {
                least = least.min(to_edge(a, b));
                for &c in &points[..j] {
                    let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
                    let normal = normal * a.dot(normal).signum();
                    is_outside |= points.iter().all(|point| (point - a).dot(normal) > -1e-12);
                    if [(a, b), (b, c), (c, a)]
                        .map(|(from, to)| from.cross(to).dot(normal).signum())
                        .iter()
                        .sum::<f64>()
                        .abs()
                        == 3.0
                    {
                        least = least.min(a.dot(normal));
                    }
                }
            }
        }
        if is_outside { least } else { 0.0 }
    }

    #[test]
    fn the_gap_is_that_of_the_nearest_triangle_of_all_differences() {
        let (mut rng, mut apart) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..1000 {
            let [size, base] = [(); 2].map(|()| DVec3::from([(); 3].map(|()| rng.f64())));
            let (base, length) = (base - 0.2, rng.f64() + 0.01);
            let corners: Vec<_> =
                (0..rng.u32(3..9)).map(|_| DVec3::from([(); 3].map(|()| rng.f64())) * (size + 0.2)).collect();
            let support =
                |way: DVec3| *corners.iter().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))).unwrap();
            let fast = gap(Capsule { base, length, radius: 0.0 }, f64::INFINITY, corners[0], support)
                .vector
                .length();
            let differences =
                corners.iter().flat_map(|corner| [base - corner, base + DVec3::Y * length - corner]);
            let slow = by_every_triangle(&Vec::from_iter(differences));
            assert!((fast - slow).abs() < 1e-7, "{fast} for {slow}");
            apart += usize::from(slow > 0.0);
        }
        assert!((500..990).contains(&apart), "{apart}");
    }
}
