//! Hidden-surface removal for a picture with no depth buffer.
//!
//! Tiles are painted from the farthest to the nearest. That order is wrong only where a tile lies
//! partly behind one that was painted before it, so those parts are cut away. Edges are painted
//! last, and lose whatever any tile hides.

use crate::draw::sketch::keep_side;
use crate::draw::{Color, Region};
use surefoot_controller::glam::{DVec2, DVec3};
use surefoot_controller::rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhNode};
use surefoot_controller::rapier2d::prelude::Aabb;

/// Metres by which a tile must be nearer to hide something, so that it never hides its own edges.
const THICKNESS: f64 = 1e-3;
/// Square metres under which a tile is seen edge-on, or a remnant is not worth painting.
const SLIVER: f64 = 1e-9;

/// A triangle or an edge, in the picture's axes: x to the right, y up and z towards the viewer.
pub(super) struct Shape<const CORNERS: usize> {
    pub corners: [DVec3; CORNERS],
    pub color: Color,
}

/// Convex outlines and then segments, to be painted in order.
#[derive(Default)]
pub(super) struct Flat {
    pub fills: Vec<(Vec<DVec2>, Color)>,
    pub lines: Vec<([DVec2; 2], Color)>,
}

/// Tiles from the farthest to the nearest, to be found by place.
pub(super) struct Layer {
    tiles: Vec<Shape<3>>,
    index: Bvh,
}

impl Layer {
    pub fn new(mut tiles: Vec<Shape<3>>) -> Self {
        tiles.retain(|tile| tile.normal().z.abs() > SLIVER);
        tiles.sort_by(|a, b| a.farthest().total_cmp(&b.farthest()));
        let bounds: Vec<_> = tiles.iter().map(Shape::bounds).collect();
        Self { tiles, index: Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds) }
    }

    /// What is seen of these tiles and of `edges`, when they are painted over `painted`.
    pub fn flatten(&self, edges: &[Shape<2>], painted: Option<&Self>) -> Flat {
        let before = |bounds, rank| {
            let others = painted.into_iter().flat_map(move |layer| layer.near(bounds, usize::MAX));
            self.near(bounds, rank).chain(others)
        };
        let mut flat = Flat::default();
        for (rank, tile) in self.tiles.iter().enumerate() {
            let mut parts = vec![tile.corners.map(DVec3::truncate).to_vec()];
            let can_hide =
                |other: &&Shape<3>| other.corners.iter().any(|corner| corner.z > tile.farthest() + THICKNESS);
            for other in before(tile.bounds(), rank).filter(can_hide) {
                parts = parts.into_iter().flat_map(|part| other.spare(part, tile)).collect();
            }
            flat.fills.extend(parts.into_iter().map(|part| (part, tile.color)));
        }
        for edge in edges {
            let hidden = before(edge.bounds(), usize::MAX).filter_map(|tile| tile.hidden_span(edge.corners));
            let [from, to] = edge.corners.map(DVec3::truncate);
            let seen = gaps(hidden.collect()).into_iter();
            flat.lines.extend(seen.map(|span| (span.map(|at| from.lerp(to, at)), edge.color)));
        }
        flat
    }

    /// Those of the first `count` tiles whose bounds touch `bounds`.
    fn near(&self, bounds: Aabb, count: usize) -> impl Iterator<Item = &Shape<3>> {
        let touches = move |node: &BvhNode| {
            node.mins().cmple(bounds.maxs).all() && bounds.mins.cmple(node.maxs()).all()
        };
        self.index
            .leaves(touches)
            .filter(move |&rank| (rank as usize) < count)
            .map(|rank| &self.tiles[rank as usize])
    }
}

impl<const CORNERS: usize> Shape<CORNERS> {
    pub fn touches(&self, region: Region) -> bool {
        let Region { min, max } = Region::around(self.corners.map(DVec3::truncate));
        min.cmple(region.max).all() && region.min.cmple(max).all()
    }

    fn farthest(&self) -> f64 {
        self.corners.iter().map(|corner| corner.z).fold(f64::INFINITY, f64::min)
    }

    fn bounds(&self) -> Aabb {
        Aabb::from_points(self.corners.map(|corner| corner.truncate().as_vec2()))
    }
}

impl Shape<3> {
    fn normal(&self) -> DVec3 {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a)
    }

    /// The place in its plane that is seen at `at`.
    fn lift(&self, at: DVec2) -> DVec3 {
        let (normal, corner) = (self.normal(), self.corners[0]);
        at.extend(corner.z - normal.truncate().dot(at - corner.truncate()) / normal.z)
    }

    /// Four measures of `place`, each linear in it, and all positive where this tile hides it.
    fn cover(&self, place: DVec3) -> [f64; 4] {
        let within = |side: usize| {
            let [from, to] = [side, (side + 1) % 3].map(|corner| self.corners[corner].truncate());
            (to - from).perp_dot(place.truncate() - from) * self.normal().z.signum()
        };
        [self.lift(place.truncate()).z - place.z - THICKNESS, within(0), within(1), within(2)]
    }

    /// What this tile leaves in sight of `part`, a convex part of `owner`.
    fn spare(&self, part: Vec<DVec2>, owner: &Self) -> Vec<Vec<DVec2>> {
        let (mut hidden, mut seen) = (part.clone(), Vec::new());
        for measure in 0..4 {
            let cover = |at| self.cover(owner.lift(at))[measure];
            seen.push(keep_side(&hidden, |at| -cover(at)));
            hidden = keep_side(&hidden, cover);
            if area(&hidden) <= SLIVER {
                return vec![part];
            }
        }
        seen.retain(|outline| area(outline) > SLIVER);
        seen
    }

    /// The stretch of a segment that this tile hides, as shares of its length.
    fn hidden_span(&self, ends: [DVec3; 2]) -> Option<[f64; 2]> {
        let [mut from, mut to] = [0.0_f64, 1.0];
        for (start, end) in self.cover(ends[0]).into_iter().zip(self.cover(ends[1])) {
            // The slack closes the crack between two tiles, which a segment may lie exactly along.
            match (start < -SLIVER, end < -SLIVER) {
                (true, true) => return None,
                (true, false) => from = from.max(start / (start - end)),
                (false, true) => to = to.min(start / (start - end)),
                (false, false) => {}
            }
        }
        (from < to).then_some([from, to])
    }
}

fn area(outline: &[DVec2]) -> f64 {
    let fan = outline.windows(2).map(|side| (side[0] - outline[0]).perp_dot(side[1] - outline[0]));
    fan.sum::<f64>().abs() / 2.0
}

/// What `spans` leave of 0 … 1.
fn gaps(mut spans: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    /// A smaller share is rounding between two spans that meet.
    const CRACK: f64 = 1e-6;
    spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let (mut reached, mut gaps) = (0.0_f64, Vec::new());
    for [from, to] in spans.into_iter().chain([[1.0; 2]]) {
        if from > reached + CRACK {
            gaps.push([reached, from]);
        }
        reached = reached.max(to);
    }
    gaps
}

#[cfg(test)]
mod tests {
    use super::*;
    use surefoot_controller::glam::dvec3;

    const RED: Color = Color([255, 0, 0, 255]);
    const BLUE: Color = Color([0, 0, 255, 255]);

    /// Two tiles with one outline, which pass through each other at x = 1.
    fn crossed() -> Vec<Shape<3>> {
        let tile = |slope: f64, color| Shape {
            corners: [(0.0, 0.0), (2.0, 0.0), (0.0, 2.0)].map(|(x, y)| dvec3(x, y, slope * (x - 1.0))),
            color,
        };
        vec![tile(1.0, RED), tile(0.0, BLUE)]
    }

    #[test]
    fn tiles_that_cross_each_show_where_they_are_nearer() {
        let fills = Layer::new(crossed()).flatten(&[], None).fills;
        let areas: Vec<_> =
            fills.iter().map(|(outline, color)| ((area(outline) * 100.0).round(), *color)).collect();
        assert_eq!(areas, [(200.0, RED), (150.0, BLUE)]);
    }

    #[test]
    fn an_edge_shows_only_where_no_tile_is_nearer() {
        let edge = Shape { corners: [dvec3(-1.0, 0.5, 0.0), dvec3(3.0, 0.5, 0.0)], color: RED };
        let lines = Layer::new(crossed()).flatten(&[edge], None).lines;
        let spans: Vec<_> = lines.iter().map(|(ends, _)| ends.map(|end| (end.x * 100.0).round())).collect();
        assert_eq!(spans, [[-100.0, 100.0], [150.0, 300.0]]);
    }
}
