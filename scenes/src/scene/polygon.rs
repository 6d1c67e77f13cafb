//! Splits an outline into convex parts, exactly and with no new vertices.
//!
//! A constrained Delaunay triangulation gives triangles that are as fat as the outline allows.
//! Hertel–Mehlhorn then removes each diagonal that no corner needs, longest first.

use crate::angle;
use glam::DVec2;
use spade::handles::{FixedDirectedEdgeHandle, FixedUndirectedEdgeHandle};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};
use std::collections::{HashMap, HashSet};
use std::f64::consts::PI;

/// A corner that turns by less than this, in radians, is rounding in a straight edge.
const STRAIGHT: f64 = 1e-9;

/// Up to this many points, edges are added to a finished triangulation; the pinned hashes depend on how that
/// breaks ties. It takes quadratic time on a large star, so with more points the edges go in with the points.
const FEW_POINTS: usize = 1000;

type Mesh = ConstrainedDelaunayTriangulation<Point2<f64>>;
type Edge = FixedDirectedEdgeHandle;

/// Why an outline has no inside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flaw {
    /// Its points lie on one line.
    NoArea,
    /// The edge between these points crosses another.
    Crosses([DVec2; 2]),
}

/// `outline` counter-clockwise, without repeated and closing points.
pub(crate) fn tidied(mut outline: Vec<DVec2>) -> Vec<DVec2> {
    outline.dedup();
    if outline.len() > 1 && outline.first() == outline.last() {
        outline.pop();
    }
    if is_clockwise(&outline) {
        outline.reverse();
    }
    outline
}

fn is_clockwise(outline: &[DVec2]) -> bool {
    let fan = outline.windows(2).map(|edge| (edge[0] - outline[0]).perp_dot(edge[1] - outline[0]));
    fan.sum::<f64>() < 0.0
}

/// Counter-clockwise convex outlines that together cover exactly what `outline` encloses.
pub(crate) fn convex_parts(outline: &[DVec2]) -> Result<Vec<Vec<DVec2>>, Flaw> {
    let mut outline = corners(outline.iter().copied());
    if outline.len() < 3 {
        return Err(Flaw::NoArea);
    }
    if is_clockwise(&outline) {
        outline.reverse();
    }
    // The same parts, bit for bit, whichever point the designer began with.
    let lower_left = |a: DVec2, b: DVec2| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y));
    let first = (0..outline.len()).min_by(|&a, &b| lower_left(outline[a], outline[b]));
    outline.rotate_left(first.unwrap_or(0));
    if is_convex(&outline) {
        return Ok(vec![outline]);
    }
    let (mesh, border) = triangulate(&outline)?;
    let mut parts = Parts::of_triangles(&mesh, &border);
    parts.merge();
    Some(parts.outlines()).filter(|parts| !parts.is_empty()).ok_or(Flaw::NoArea)
}

/// The sine of the left turn at `b`; zero if two of the points are the same.
fn turn(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b - a).normalize_or_zero().perp_dot((c - b).normalize_or_zero())
}

/// The points of a closed outline at which it turns.
fn corners(outline: impl Iterator<Item = DVec2>) -> Vec<DVec2> {
    let straight = |a, b, c| turn(a, b, c).abs() < STRAIGHT;
    let mut kept: Vec<DVec2> = Vec::new();
    for point in outline {
        while matches!(kept[..], [.., a, b] if straight(a, b, point)) {
            kept.pop();
        }
        kept.push(point);
    }
    let mut rest = &kept[..];
    loop {
        rest = match *rest {
            [first, .., before, last] if straight(before, last, first) => &rest[..rest.len() - 1],
            [first, after, .., last] if straight(last, first, after) => &rest[1..],
            _ => return rest.to_vec(),
        };
    }
}

/// Whether it only turns left, and goes round once: a five-pointed star goes round twice.
fn is_convex(outline: &[DVec2]) -> bool {
    let point = |index: usize| outline[index % outline.len()];
    let turns =
        (0..outline.len()).map(|i| angle::between(point(i + 1) - point(i), point(i + 2) - point(i + 1)));
    turns.clone().all(|angle| angle > 0.0) && turns.sum::<f64>() < 3.0 * PI
}

/// A triangulation of the outline's points, and those of its edges that part inside from outside.
fn triangulate(outline: &[DVec2]) -> Result<(Mesh, HashSet<FixedUndirectedEdgeHandle>), Flaw> {
    let vertex = |point: DVec2| spade::mitigate_underflow(Point2::new(point.x, point.y));
    // Adding zero makes -0 and 0 the same key.
    let key = |point: Point2<f64>| [point.x + 0.0, point.y + 0.0].map(f64::to_bits);
    let (points, count) = (outline.iter().copied().map(vertex).collect(), outline.len());
    let edges = || (0..count).map(|index| [index, (index + 1) % count]).collect();
    let mesh = if count > FEW_POINTS {
        Mesh::try_bulk_load_cdt(points, edges(), drop)
    } else {
        Mesh::bulk_load(points)
    };
    let mut mesh = mesh.or(Err(Flaw::NoArea))?;
    let handles: HashMap<_, _> = mesh.vertices().map(|each| (key(each.position()), each.fix())).collect();
    let mut border = HashSet::new();
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let [start, end] = [from, to].map(|point| handles[&key(vertex(point))]);
        let edges = mesh.try_add_constraint(start, end);
        if edges.is_empty() && start != end {
            return Err(Flaw::Crosses([from, to]));
        }
        // An edge that is drawn twice, like the cut that leads to a hole, parts nothing.
        for edge in edges.into_iter().map(Edge::as_undirected) {
            if !border.remove(&edge) {
                border.insert(edge);
            }
        }
    }
    Ok((mesh, border))
}

/// Convex parts, each a counter-clockwise ring of the mesh's edges.
struct Parts<'a> {
    mesh: &'a Mesh,
    /// By the index of an edge: its neighbours in its ring, if it is in one.
    links: Vec<Option<Link>>,
}

#[derive(Clone, Copy)]
struct Link {
    before: Edge,
    after: Edge,
}

impl<'a> Parts<'a> {
    /// The triangles that lie behind an odd number of `border` edges, seen from outside.
    fn of_triangles(mesh: &'a Mesh, border: &HashSet<FixedUndirectedEdgeHandle>) -> Self {
        let mut links = vec![None; mesh.num_directed_edges()];
        let mut seen = vec![false; mesh.num_all_faces()];
        let mut leaving: Vec<_> = mesh.convex_hull().map(|edge| (edge, false)).collect();
        while let Some((edge, was_inside)) = leaving.pop() {
            let Some(face) = edge.rev().face().as_inner() else { continue };
            if std::mem::replace(&mut seen[face.index()], true) {
                continue;
            }
            let inside = was_inside != border.contains(&edge.fix().as_undirected());
            for side in face.adjacent_edges() {
                let link = Link { before: side.prev().fix(), after: side.next().fix() };
                links[side.index()] = inside.then_some(link);
                leaving.push((side, inside));
            }
        }
        Self { mesh, links }
    }

    fn start(&self, edge: Edge) -> DVec2 {
        let point = self.mesh.directed_edge(edge).from().position();
        DVec2::new(point.x, point.y)
    }

    fn merge(&mut self) {
        let mut edges: Vec<_> = self.mesh.undirected_edges().collect();
        edges.sort_by(|a, b| b.length_2().total_cmp(&a.length_2()));
        for edge in edges {
            self.remove_if_needless(edge.as_directed().fix());
        }
    }

    /// Joins the parts on both sides of `edge`, if the corners at both of its ends stay convex.
    fn remove_if_needless(&mut self, edge: Edge) {
        let (Some(left), Some(right)) = (self.links[edge.index()], self.links[edge.rev().index()]) else {
            return;
        };
        let joints = [(left.before, right.after), (right.before, left.after)];
        let stays_convex = |&(into, out): &(Edge, Edge)| {
            let (a, b, c) = (self.start(into), self.start(out), self.start(out.rev()));
            let turn = turn(a, b, c);
            turn >= STRAIGHT || (turn > -STRAIGHT && (b - a).dot(c - b) > 0.0)
        };
        if !joints.iter().all(stays_convex) {
            return;
        }
        for (into, out) in joints {
            self.links[into.index()] = self.links[into.index()].map(|link| Link { after: out, ..link });
            self.links[out.index()] = self.links[out.index()].map(|link| Link { before: into, ..link });
        }
        self.links[edge.index()] = None;
        self.links[edge.rev().index()] = None;
    }

    fn outlines(mut self) -> Vec<Vec<DVec2>> {
        let mesh = self.mesh;
        let rings = mesh.fixed_directed_edges().map(|mut edge| {
            let mut ring = Vec::new();
            while let Some(link) = self.links[edge.index()].take() {
                ring.push(self.start(edge));
                edge = link.after;
            }
            corners(ring.into_iter())
        });
        rings.filter(|ring| ring.len() >= 3).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(points: &[[i32; 2]]) -> Vec<DVec2> {
        points.iter().map(|&[x, y]| DVec2::new(x.into(), y.into())).collect()
    }

    fn area(outline: &[DVec2]) -> f64 {
        outline.iter().zip(outline.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b) / 2.0).sum()
    }

    #[test]
    fn a_convex_outline_stays_whole_and_loses_needless_points() {
        let square = outline(&[[1, 0], [0, 0], [0, 2], [0, 2], [2, 2], [2, 0], [1, 0]]);
        assert_eq!(convex_parts(&square), Ok(vec![outline(&[[0, 0], [2, 0], [2, 2], [0, 2]])]));
    }

    #[test]
    fn an_ell_falls_into_two_parts() {
        let ell = outline(&[[0, 0], [4, 0], [4, 1], [1, 1], [1, 4], [0, 4]]);
        assert_eq!(convex_parts(&ell).unwrap().len(), 2);
    }

    #[test]
    fn a_hole_behind_a_cut_stays_open() {
        let frame = [[0, 0], [3, 0], [3, 3], [0, 3], [0, 0], [1, 1], [1, 2], [2, 2], [2, 1], [1, 1]];
        let parts = convex_parts(&outline(&frame)).unwrap();
        assert_eq!(parts.iter().map(|part| area(part)).sum::<f64>(), 8.0);
    }

    #[test]
    fn flat_and_crossed_outlines_are_flawed() {
        assert_eq!(convex_parts(&outline(&[[0, 0], [1, 1], [3, 3]])), Err(Flaw::NoArea));
        let star = outline(&[[0, 10], [-6, -8], [10, 3], [-10, 3], [6, -8]]);
        assert!(matches!(convex_parts(&star), Err(Flaw::Crosses(_))));
    }

    #[test]
    fn jagged_outlines_keep_their_area_and_their_vertices() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 4..200 {
            let spoke = |index| angle::direction(2.0 * PI * f64::from(index) / f64::from(count));
            let jagged: Vec<_> = (0..count).map(|index| spoke(index) * (1.0 + 9.0 * random.f64())).collect();
            let parts = convex_parts(&jagged).unwrap();
            assert!(parts.iter().all(|part| is_convex(part)));
            assert!(parts.iter().flatten().all(|point| jagged.contains(point)));
            assert!((parts.iter().map(|part| area(part)).sum::<f64>() - area(&jagged)).abs() < 1e-9);
        }
    }
}
