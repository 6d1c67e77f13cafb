//! The referee's own geometry: a box against a convex outline or a true circle.

use super::V2;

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
        let overlap_on = |axis: V2| {
            let (reach, ends) = (axis.abs().dot(&half) + self.radius, [axis.dot(&from), axis.dot(&to)]);
            let shadow = self.corners.iter().map(|corner| axis.dot(corner));
            let (low, high) = shadow
                .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), at| (low.min(at), high.max(at)));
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
