//! The corners of the gathered hulls, and the one that is farthest in a direction.
//!
//! A hull of many corners is sifted in f32, four at a time, and only those within rounding of the farthest are
//! compared exactly. Climbing along its edges would not be exact: parry drops those between faces that are within
//! 1.5° of each other, and does not check that a game's mesh is convex.

use super::Bounds;
use crate::tolerance::F32_ROUNDING;
use glam::{DVec3, Vec3, Vec4};
use rapier3d::prelude::SharedShape;

/// A hull with more corners than this is sifted.
const FEW: usize = 24;

/// One hull among the [`Corners`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Hull {
    first_point: usize,
    count: usize,
    /// It has no quads if it has few corners.
    first_quad: usize,
    /// Half the size of its box.
    half: Vec3,
}

/// One of a game's own convex shapes among the [`Corners`].
#[derive(Clone, Copy, Debug)]
pub(super) struct CustomShape(usize);

#[derive(Clone, Debug, Default)]
pub(super) struct Corners {
    shapes: Vec<SharedShape>,
    points: Vec<DVec3>,
    /// The x, y and z of four points, from the middle of their hull.
    quads: Vec<[Vec4; 3]>,
}

impl Corners {
    pub fn clear(&mut self) {
        self.points.clear();
        self.quads.clear();
        self.shapes.clear();
    }

    /// Adds a shape that has a support function of its own.
    pub fn add_shape(&mut self, shape: &SharedShape) -> CustomShape {
        self.shapes.push(shape.clone());
        CustomShape(self.shapes.len() - 1)
    }

    /// The point of `shape` that is farthest in `direction`, both in its own frame.
    pub fn farthest_of(&self, shape: CustomShape, direction: DVec3) -> DVec3 {
        let toward = direction.normalize_or(DVec3::Y).as_vec3();
        self.shapes[shape.0]
            .as_support_map()
            .map_or(DVec3::ZERO, |map| map.local_support_point(toward).as_dvec3())
    }

    /// Adds the hull of `points`, and gives the box around it too.
    pub fn add(&mut self, points: impl Iterator<Item = DVec3>) -> (Hull, Bounds) {
        let (first_point, first_quad) = (self.points.len(), self.quads.len());
        self.points.extend(points);
        let points = &self.points[first_point..];
        let bounds = points.iter().fold(Bounds::EMPTY, |all, &it| all.union(Bounds { min: it, max: it }));
        if points.len() > FEW {
            let middle = bounds.center();
            self.quads.extend(points.chunks(4).map(|four| {
                let point = |lane: usize| (four.get(lane).unwrap_or(&four[0]) - middle).as_vec3();
                let [a, b, c, d] = [point(0), point(1), point(2), point(3)];
                [Vec4::new(a.x, b.x, c.x, d.x), Vec4::new(a.y, b.y, c.y, d.y), Vec4::new(a.z, b.z, c.z, d.z)]
            }));
        }
        (Hull { first_point, count: points.len(), first_quad, half: bounds.half().as_vec3() }, bounds)
    }

    /// The first of the corners of `hull` that are farthest in `direction`.
    #[inline]
    pub fn farthest(&self, hull: &Hull, direction: DVec3) -> DVec3 {
        let points = &self.points[hull.first_point..][..hull.count];
        if hull.count <= FEW {
            return farthest(points, direction);
        }
        sift(points, &self.quads[hull.first_quad..][..hull.count.div_ceil(4)], hull.half, direction)
    }
}

fn sift(points: &[DVec3], quads: &[[Vec4; 3]], half: Vec3, direction: DVec3) -> DVec3 {
    /// Quads that are passed over at once.
    const BLOCK: usize = 4;
    let way = (direction / direction.abs().max_element().max(f64::MIN_POSITIVE)).as_vec3();
    let (slack, [x, y, z]) = (F32_ROUNDING * half.dot(way.abs()), way.to_array().map(Vec4::splat));
    let project = |quad: &[Vec4; 3]| quad[0] * x + quad[1] * y + quad[2] * z;
    let most = |quads: &[[Vec4; 3]]| quads.iter().fold(Vec4::MIN, |most, quad| most.max(project(quad)));
    let (blocks, rest) = quads.as_chunks::<BLOCK>();
    // The best block is known only at the end, and is nearly always the only one within rounding of the best.
    let (mut best, mut runner_up, mut best_block) = (most(rest).max_element(), f32::MIN, blocks.len());
    for (index, block) in blocks.iter().enumerate() {
        let reach = most(block).max_element();
        let is_better = reach > best;
        let (high, low) = if is_better { (reach, best) } else { (best, reach) };
        best_block = if is_better { index } else { best_block };
        (best, runner_up) = (high, if low > runner_up { low } else { runner_up });
    }
    let least = best - slack;
    let (first, count) = if runner_up < least { (best_block * BLOCK, BLOCK) } else { (0, quads.len()) };
    let near = (quads.iter().zip(points.chunks(4)).skip(first).take(count))
        .filter(|(quad, _)| project(quad).cmpge(Vec4::splat(least)).any());
    farthest(near.flat_map(|(_, four)| four), direction)
}

/// The first of `points` that is farthest in `direction`.
#[inline]
pub(super) fn farthest<'a>(points: impl IntoIterator<Item = &'a DVec3>, direction: DVec3) -> DVec3 {
    let further = |best: (f64, &'a DVec3), point: &'a DVec3| {
        let projection = point.dot(direction);
        if projection > best.0 { (projection, point) } else { best }
    };
    *points.into_iter().fold((f64::NEG_INFINITY, &DVec3::ZERO), further).1
}
