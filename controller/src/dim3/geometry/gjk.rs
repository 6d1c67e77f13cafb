//! The closest points of an upright segment and a convex shape, by the GJK algorithm.
//!
//! The set of all differences `segment point - shape point` is convex, and its point nearest the
//! origin is the shortest way from the shape to the segment. A simplex of its corners walks towards
//! that point. On flat-faced shapes it arrives exactly, in a few steps.

use glam::DVec3;

/// Curved shapes only approach the answer; this many steps leave an error far below the slop.
const MOST_STEPS: usize = 48;
/// The search ends when a step could shorten the squared distance by no more than this share.
const CONVERGED: f64 = 1e-13;
/// A triangle or tetrahedron thinner than this share of its size has no usable inside.
const FLAT: f64 = 1e-10;

/// A difference, and the point of the shape that it starts from.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    pub vector: DVec3,
    pub from: DVec3,
}

/// The corners that span the nearest point found so far.
#[derive(Clone, Copy)]
struct Simplex {
    corners: [Gap; 3],
    count: usize,
    nearest: Gap,
}

/// The shortest gap from the shape to the segment that rises by `length` from `base`; zero if they
/// meet. `support` gives the shape's farthest point in a direction, and `inner` is near its middle.
pub(super) fn gap(base: DVec3, length: f64, inner: DVec3, support: impl Fn(DVec3) -> DVec3) -> Gap {
    let corner_against = |direction: DVec3| {
        let from = support(direction);
        Gap { vector: base + DVec3::Y * if direction.y < 0.0 { length } else { 0.0 } - from, from }
    };
    let mut simplex = Simplex::point(corner_against(base - inner));
    for _ in 0..MOST_STEPS {
        let (nearest, squared) = (simplex.nearest.vector, simplex.squared());
        let corner = corner_against(nearest);
        if squared - nearest.dot(corner.vector) <= CONVERGED * squared {
            break;
        }
        let next = simplex.with(corner);
        if next.squared() >= squared {
            break;
        }
        simplex = next;
    }
    simplex.nearest
}

impl Simplex {
    fn squared(&self) -> f64 {
        self.nearest.vector.length_squared()
    }

    fn nearer(self, other: Self) -> Self {
        if other.squared() < self.squared() { other } else { self }
    }

    /// The nearest part of this simplex joined to `new`. That part always includes `new`.
    fn with(&self, new: Gap) -> Self {
        let [a, b, c] = self.corners;
        match self.count {
            1 => Self::edge(new, a),
            2 => Self::triangle(new, a, b),
            _ if encloses_origin([new, a, b, c].map(|corner| corner.vector)) => {
                Self::point(Gap { vector: DVec3::ZERO, ..self.nearest })
            }
            _ => {
                Self::triangle(new, a, b).nearer(Self::triangle(new, b, c)).nearer(Self::triangle(new, c, a))
            }
        }
    }

    fn point(a: Gap) -> Self {
        Self { corners: [a; 3], count: 1, nearest: a }
    }

    fn edge(a: Gap, b: Gap) -> Self {
        let along = b.vector - a.vector;
        let share = -a.vector.dot(along) / along.length_squared();
        if share >= 1.0 {
            Self::point(b)
        } else if share > 0.0 {
            let nearest = Gap { vector: a.vector + along * share, from: a.from.lerp(b.from, share) };
            Self { corners: [a, b, b], count: 2, nearest }
        } else {
            Self::point(a)
        }
    }

    fn triangle(a: Gap, b: Gap, c: Gap) -> Self {
        let (ab, ac) = (b.vector - a.vector, c.vector - a.vector);
        let normal = ab.cross(ac);
        let area = normal.length_squared();
        if area > FLAT * FLAT * ab.length_squared() * ac.length_squared() {
            let (to_b, to_c) = (ac.cross(a.vector).dot(normal) / area, a.vector.cross(ab).dot(normal) / area);
            if to_b >= 0.0 && to_c >= 0.0 && to_b + to_c <= 1.0 {
                let from = a.from + (b.from - a.from) * to_b + (c.from - a.from) * to_c;
                let nearest = Gap { vector: normal * (a.vector.dot(normal) / area), from };
                return Self { corners: [a, b, c], count: 3, nearest };
            }
        }
        Self::edge(a, b).nearer(Self::edge(a, c))
    }
}

fn encloses_origin([a, b, c, d]: [DVec3; 4]) -> bool {
    let volumes = [b.dot(c.cross(d)), -a.dot(c.cross(d)), a.dot(b.cross(d)), -a.dot(b.cross(c))];
    let whole: f64 = volumes.iter().sum();
    let size = (b - a).length() * (c - a).length() * (d - a).length();
    whole.abs() > FLAT * size && volumes.iter().all(|volume| volume * whole >= 0.0)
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
            let fast = gap(base, length, corners[0], support).vector.length();
            let differences =
                corners.iter().flat_map(|corner| [base - corner, base + DVec3::Y * length - corner]);
            let slow = by_every_triangle(&Vec::from_iter(differences));
            assert!((fast - slow).abs() < 1e-7, "{fast} for {slow}");
            apart += usize::from(slow > 0.0);
        }
        assert!((500..990).contains(&apart), "{apart}");
    }
}
