//! A convex piece of terrain, and the closed-form sweep of a box against it.
//!
//! A piece is its bounding box cut by its slanted edges. Growing each of those planes by the
//! character's box turns a sweep into a ray from the box's centre, and a ray is the sweep of a box
//! of no size, so one clip serves both.

use super::{Bounds, Source};
use crate::tolerance::ROUNDING;
use glam::DVec2;
use std::hint::select_unpredictable;
use std::ops::Range;

/// A face that is neither level nor upright.
#[derive(Clone, Copy, Debug)]
pub(in crate::dim2) struct Edge {
    pub normal: DVec2,
    pub ends: [DVec2; 2],
}

impl Edge {
    /// How far a box is outside this face's plane.
    #[inline]
    fn gap(&self, centre: DVec2, half: DVec2) -> f64 {
        self.normal.dot(centre - self.ends[0]) - self.normal.abs().dot(half)
    }
}

/// One face of a piece. On a side of the bounding box it may be as short as a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::dim2) enum Face {
    Left,
    Right,
    Bottom,
    Top,
    Edge(u32),
}

#[derive(Clone, Debug)]
pub(in crate::dim2) struct Piece {
    pub bounds: Bounds,
    /// Where it touches the left and bottom of its bounds: `y` spans the left side, `x` the bottom.
    pub low_sides: Bounds,
    /// Where it touches the right and top of its bounds.
    pub high_sides: Bounds,
    pub edges: Range<u32>,
    pub source: Source,
}

/// A direction to cast in.
#[derive(Clone, Copy, Debug)]
pub(in crate::dim2) struct Line {
    pub direction: DVec2,
    /// One over each part of the direction.
    pub inverse: DVec2,
    /// A box that runs along a face no deeper than this passes it.
    pub graze: f64,
}

impl Line {
    #[inline]
    pub fn new(direction: DVec2, graze: f64) -> Self {
        Self { direction, inverse: direction.recip(), graze }
    }
}

/// The stretch of an endless line over which a box touches a piece.
#[derive(Clone, Copy, Debug)]
pub(in crate::dim2) struct Interval {
    pub enter: f64,
    pub exit: f64,
    /// The face by which it enters.
    pub face: Face,
}

impl Interval {
    #[inline]
    fn narrow(&mut self, enter: f64, exit: f64, face: Face) {
        let is_later = enter > self.enter;
        self.enter = select_unpredictable(is_later, enter, self.enter);
        self.face = select_unpredictable(is_later, face, self.face);
        self.exit = if exit < self.exit { exit } else { self.exit };
    }
}

impl Piece {
    /// Where a box of `half` size, sliding along `line` through `centre`, touches this piece.
    #[inline(always)]
    pub fn clip(&self, edges: &[Edge], centre: DVec2, half: DVec2, line: &Line) -> Option<Interval> {
        let (low, high) = (self.bounds.min - half - centre, self.bounds.max + half - centre);
        let mut interval = Interval { enter: f64::NEG_INFINITY, exit: f64::INFINITY, face: Face::Top };
        for (axis, low_face, high_face) in [(1, Face::Bottom, Face::Top), (0, Face::Left, Face::Right)] {
            let (to_low, to_high) = (low[axis] * line.inverse[axis], high[axis] * line.inverse[axis]);
            if line.direction[axis] > ROUNDING {
                interval.narrow(to_low, to_high, low_face);
            } else if line.direction[axis] < -ROUNDING {
                interval.narrow(to_high, to_low, high_face);
            } else if low[axis] > -line.graze || high[axis] < line.graze {
                return None;
            }
        }
        for (index, edge) in edges.iter().enumerate() {
            let (gap, closing) = (edge.gap(centre, half), -edge.normal.dot(line.direction));
            if closing > ROUNDING {
                interval.narrow(gap / closing, f64::INFINITY, Face::Edge(index as u32));
            } else if closing < -ROUNDING {
                interval.narrow(f64::NEG_INFINITY, gap / closing, Face::Top);
            } else if gap > -line.graze {
                return None;
            }
        }
        (interval.enter <= interval.exit + line.graze.abs()).then_some(interval)
    }

    /// Whether a box stays outside the plane of one of `edges` all the way along `motion`, and so
    /// cannot touch their piece. It is a cheap test that spares a whole fan of rays.
    #[inline]
    pub fn is_passed_by(edges: &[Edge], centre: DVec2, half: DVec2, motion: DVec2) -> bool {
        edges.iter().any(|edge| edge.gap(centre, half) + edge.normal.dot(motion).min(0.0) > 0.0)
    }

    /// Every face of the piece.
    pub fn faces(&self) -> impl Iterator<Item = Face> + use<> {
        [Face::Top, Face::Left, Face::Right, Face::Bottom]
            .into_iter()
            .chain((0..self.edges.len() as u32).map(Face::Edge))
    }

    /// How far a box is outside the plane of `face`.
    #[inline]
    pub fn gap(&self, edges: &[Edge], face: Face, centre: DVec2, half: DVec2) -> f64 {
        match face {
            Face::Left => self.bounds.min.x - half.x - centre.x,
            Face::Right => centre.x - half.x - self.bounds.max.x,
            Face::Bottom => self.bounds.min.y - half.y - centre.y,
            Face::Top => centre.y - half.y - self.bounds.max.y,
            Face::Edge(index) => edges[index as usize].gap(centre, half),
        }
    }

    /// Whether a box and the piece share more than their outlines.
    #[inline]
    pub fn overlaps(&self, edges: &[Edge], centre: DVec2, half: DVec2) -> bool {
        let (low, high) = (self.bounds.min - half - centre, self.bounds.max + half - centre);
        (low.x < 0.0) & (low.y < 0.0) & (high.x > 0.0) & (high.y > 0.0)
            && edges.iter().all(|edge| edge.gap(centre, half) < 0.0)
    }

    /// The face that a box is furthest outside of, or least far inside.
    pub fn nearest_face(&self, edges: &[Edge], centre: DVec2, half: DVec2) -> Face {
        let gap = |face| self.gap(edges, face, centre, half);
        self.faces().fold(Face::Top, |best, face| if gap(face) > gap(best) { face } else { best })
    }

    /// The ends of `face`, the left or lower one first.
    #[inline]
    pub fn ends(&self, edges: &[Edge], face: Face) -> [DVec2; 2] {
        let (Bounds { min, max }, low, high) = (self.bounds, self.low_sides, self.high_sides);
        match face {
            Face::Left => [DVec2::new(min.x, low.min.y), DVec2::new(min.x, low.max.y)],
            Face::Right => [DVec2::new(max.x, high.min.y), DVec2::new(max.x, high.max.y)],
            Face::Bottom => [DVec2::new(low.min.x, min.y), DVec2::new(low.max.x, min.y)],
            Face::Top => [DVec2::new(high.min.x, max.y), DVec2::new(high.max.x, max.y)],
            Face::Edge(index) => edges[index as usize].ends,
        }
    }

    /// Where the centre of a box is when it leaves `face` at either end, the left or lower one first.
    #[inline]
    pub fn face_extent(&self, edges: &[Edge], face: Face, half: DVec2) -> [DVec2; 2] {
        let [first, last] = self.ends(edges, face);
        let (right, up) = (DVec2::new(half.x, 0.0), DVec2::new(0.0, half.y));
        match face {
            Face::Left => [first - half, last - right + up],
            Face::Right => [first + right - up, last + half],
            Face::Bottom => [first - half, last + right - up],
            Face::Top => [first - right + up, last + half],
            Face::Edge(_) => {
                let corner = half.copysign(face.normal(edges));
                [first + corner, last + corner]
            }
        }
    }

    /// The normals of the two lines from `centre` along which a box just misses the piece. They point away from it.
    pub fn silhouette(&self, edges: &[Edge], centre: DVec2, half: DVec2) -> [DVec2; 2] {
        let corners =
            || self.faces().flat_map(|face| self.face_extent(edges, face, half)).map(|it| it - centre);
        [1.0, -1.0].map(|side: f64| {
            let outermost = corners().reduce(|a, b| if a.perp_dot(b) * side > 0.0 { b } else { a });
            outermost.unwrap_or_default().perp().normalize_or_zero() * side
        })
    }

    /// The point at which a box resting against `face` touches it.
    #[inline]
    pub fn touch_point(&self, edges: &[Edge], face: Face, centre: DVec2, half: DVec2) -> DVec2 {
        match face {
            Face::Edge(_) => centre - half.copysign(face.normal(edges)),
            _ => {
                let [first, last] = self.ends(edges, face);
                centre.max(first).min(last)
            }
        }
    }
}

impl Face {
    #[inline]
    pub fn normal(self, edges: &[Edge]) -> DVec2 {
        match self {
            Self::Left => DVec2::NEG_X,
            Self::Right => DVec2::X,
            Self::Bottom => DVec2::NEG_Y,
            Self::Top => DVec2::Y,
            Self::Edge(index) => edges[index as usize].normal,
        }
    }
}
