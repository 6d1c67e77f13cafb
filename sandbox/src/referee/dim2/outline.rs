//! The referee's own geometry: a box against a convex outline or a true circle.

use super::V2;

/// Metres by which rounding may dent a convex outline, even a thousand kilometres from the origin.
const DENT: f64 = 1e-9;

/// A counter-clockwise convex outline, a segment, or one point with a radius.
#[derive(Clone, Copy)]
pub(super) struct Outline<'a> {
    pub corners: &'a [V2],
    pub radius: f64,
}

/// The heights at which the centre of a box is blocked, on one upright line.
#[derive(Clone, Copy)]
pub(super) struct Column {
    pub bottom: f64,
    pub top: f64,
    /// The normal of what a box at `top` rests on.
    pub normal: V2,
}

impl Outline<'_> {
    fn edges(&self) -> impl Iterator<Item = [V2; 2]> {
        let last = self.corners[self.corners.len() - 1];
        self.corners.iter().scan(last, |from, &to| Some([std::mem::replace(from, to), to]))
    }

    /// How far a box must move to stop touching the outline; negative if they are apart.
    pub fn depth_at(&self, centre: V2, half: V2) -> f64 {
        self.depth_along(centre, centre, half)
    }

    /// The same for all the area that the box covers from `from` to `to`. By separating axes.
    pub fn depth_along(&self, from: V2, to: V2, half: V2) -> f64 {
        let mut calipers = Calipers { corners: self.corners, jaws: [0; 2] };
        let mut overlap_on = |axis: V2| {
            let (reach, ends) = (axis.abs().dot(&half) + self.radius, [axis.dot(&from), axis.dot(&to)]);
            let [low, high] = calipers.shadow(axis);
            (ends[0].max(ends[1]) + reach - low).min(high + reach - ends[0].min(ends[1]))
        };
        let upright = overlap_on(V2::x()).min(overlap_on(V2::y()));
        if upright < 0.0 {
            return upright;
        }
        let across = |edge: V2| V2::new(edge.y, -edge.x);
        let from_box =
            |centre: V2| self.corners[0] - self.corners[0].sup(&(centre - half)).inf(&(centre + half));
        let round = [from, to].into_iter().filter(|_| self.radius > 0.0).map(from_box);
        let slanted = self.edges().map(|[a, b]| b - a).chain([to - from]).map(across).chain(round);
        slanted
            .filter(|axis| axis.x != 0.0 && axis.y != 0.0)
            .map(|axis| overlap_on(axis.normalize()))
            .fold(upright, f64::min)
    }

    /// Where a box whose centre is at `x` is blocked, if anywhere.
    pub fn column(&self, x: f64, half: V2) -> Option<Column> {
        let (left, right) = (x - half.x, x + half.x);
        let mut column = Column { bottom: f64::INFINITY, top: f64::NEG_INFINITY, normal: V2::y() };
        let mut include = |y: f64, normal: V2| {
            column.bottom = column.bottom.min(y - half.y);
            if y + half.y > column.top {
                (column.top, column.normal) = (y + half.y, normal);
            }
        };
        if self.radius > 0.0 {
            let (centre, aside) = (self.corners[0], self.corners[0].x.clamp(left, right) - self.corners[0].x);
            let up = Some(self.radius.powi(2) - aside.powi(2)).filter(|&square| square > 0.0)?.sqrt();
            include(centre.y - up, V2::y());
            include(centre.y + up, V2::new(aside, up) / self.radius);
        } else {
            self.corners
                .iter()
                .filter(|corner| (left..=right).contains(&corner.x))
                .for_each(|corner| include(corner.y, V2::y()));
            for [a, b] in self.edges() {
                for side in [left, right].into_iter().filter(|side| (a.x - side) * (b.x - side) < 0.0) {
                    let grade = (b.y - a.y) / (b.x - a.x);
                    include(a.y + grade * (side - a.x), V2::new(-grade, 1.0) / (1.0 + grade * grade).sqrt());
                }
            }
        }
        column.top.is_finite().then_some(column)
    }
}

/// Measures a convex outline along one axis after another. Each jaw walks on from the corner at which it last
/// rested, so the normals of all the edges, in order, take it once round the outline.
struct Calipers<'a> {
    corners: &'a [V2],
    /// The lowest and the highest corner on the latest axis.
    jaws: [usize; 2],
}

impl Calipers<'_> {
    /// Up to this many corners, looking at each is quicker than walking.
    const FEW: usize = 8;

    /// The least and the greatest projection of a corner on the unit vector `axis`.
    fn shadow(&mut self, axis: V2) -> [f64; 2] {
        if self.corners.len() <= Self::FEW {
            return shadow_of_all(self.corners, axis);
        }
        self.jaws = [self.farthest(self.jaws[0], -axis), self.farthest(self.jaws[1], axis)];
        self.jaws.map(|jaw| axis.dot(&self.corners[jaw]))
    }

    /// Walks both ways from the corner `start`, for as long as the outline does not fall away along `axis`.
    fn farthest(&self, start: usize, axis: V2) -> usize {
        let count = self.corners.len();
        let (mut best, mut most) = (start, axis.dot(&self.corners[start]));
        for stride in [1, count - 1] {
            for place in (1..count).map(|steps| (start + steps * stride) % count) {
                let projection = axis.dot(&self.corners[place]);
                if projection > most {
                    (best, most) = (place, projection);
                } else if projection < most - DENT {
                    break;
                }
            }
        }
        best
    }
}

fn shadow_of_all(corners: &[V2], axis: V2) -> [f64; 2] {
    let projections = corners.iter().map(|corner| axis.dot(corner));
    projections.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], at| [low.min(at), high.max(at)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f64::consts::TAU;

    #[test]
    fn calipers_measure_what_looking_at_every_corner_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            // Some corners are so close together that their order is rounding.
            let twins =
                (0..rng.u32(5..200)).map(|_| rng.f64() * TAU).flat_map(|angle| [angle, angle + 1e-14]);
            let mut angles: Vec<_> = twins.collect();
            angles.sort_by(f64::total_cmp);
            let (width, middle) = (0.01 + 20.0 * rng.f64(), V2::new(1000.0 * rng.f64(), 3.0));
            let corners: Vec<_> =
                angles.iter().map(|at| middle + V2::new(width * at.cos(), at.sin())).collect();
            let mut calipers = Calipers { corners: &corners, jaws: [0; 2] };
            let edges = corners.windows(2).filter_map(|ends| (ends[1] - ends[0]).try_normalize(0.0));
            for axis in edges.map(|edge| V2::new(edge.y, -edge.x)).chain([V2::x(), -V2::x(), V2::y()]) {
                assert_eq!(calipers.shadow(axis), shadow_of_all(&corners, axis), "{axis}");
            }
        }
    }
}
