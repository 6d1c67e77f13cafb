//! Turns any parry shape into convex pieces.

use super::{Bounds, Edge, Nearby, Piece, Source, round};
use crate::dim2::Up;
use crate::tolerance::ROUNDING;
use glam::{DMat2, DVec2, Vec2};
use rapier2d::parry::shape::{Shape, TypedShape};
use rapier2d::prelude::{Aabb, Pose};

/// A shape of the game's own making is asked for its outline in this many directions.
const SUPPORT_SAMPLES: u32 = 128;

/// Where a shape is in the character's frame, in `f64`.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub origin: DVec2,
    /// Where the shape's own axes point.
    axes: DMat2,
}

impl Placement {
    #[inline]
    pub fn of(pose: &Pose, up: Up) -> Self {
        let x_axis = up.vector_to_local(Vec2::new(pose.rotation.re, pose.rotation.im)).as_dvec2();
        Self {
            origin: up.to_local(pose.translation.as_dvec2()),
            axes: DMat2::from_cols(x_axis, x_axis.perp() * up.handedness()),
        }
    }

    fn point(self, local: Vec2) -> DVec2 {
        self.origin + self.axes * local.as_dvec2()
    }

    fn then(self, inner: &Pose) -> Self {
        let inner = Self::of(inner, Up::Y);
        Self { origin: self.origin + self.axes * inner.origin, axes: self.axes * inner.axes }
    }

    /// A box in the shape's own frame that holds all of `region`.
    fn local_aabb(self, region: Bounds) -> Aabb {
        let back = self.axes.transpose();
        let (centre, half) = (back * (region.centre() - self.origin), back.abs() * region.half());
        Aabb::new((centre - half).as_vec2(), (centre + half).as_vec2())
    }
}

impl Nearby {
    /// Adds the parts of `shape` that touch the region.
    #[inline(always)]
    pub(super) fn add_shape(&mut self, shape: &dyn Shape, at: Placement, source: Source) {
        match shape.as_typed_shape() {
            TypedShape::Cuboid(cuboid) => self.add_cuboid(Vec2::ZERO, cuboid.half_extents, at, source),
            typed => self.add_other_shape(shape, typed, at, source),
        }
    }

    /// Most shapes are boxes, so the rest are kept out of the loop that gathers.
    #[inline(never)]
    fn add_other_shape(&mut self, shape: &dyn Shape, typed: TypedShape<'_>, at: Placement, source: Source) {
        match typed {
            TypedShape::ConvexPolygon(polygon) => self.add_convex(polygon.points(), 0.0, at, source),
            TypedShape::Triangle(triangle) => self.add_convex(triangle.vertices(), 0.0, at, source),
            TypedShape::Segment(segment) => self.add_convex(&[segment.a, segment.b], 0.0, at, source),
            TypedShape::Ball(ball) => self.add_convex(&[Vec2::ZERO], ball.radius, at, source),
            TypedShape::Capsule(capsule) => {
                self.add_convex(&[capsule.segment.a, capsule.segment.b], capsule.radius, at, source);
            }
            TypedShape::RoundCuboid(round) => {
                let corners = corners(Vec2::ZERO, round.inner_shape.half_extents);
                self.add_convex(&corners, round.border_radius, at, source);
            }
            TypedShape::RoundTriangle(round) => {
                self.add_convex(round.inner_shape.vertices(), round.border_radius, at, source);
            }
            TypedShape::RoundConvexPolygon(round) => {
                self.add_convex(round.inner_shape.points(), round.border_radius, at, source);
            }
            TypedShape::HalfSpace(half_space) => self.add_half_space(half_space.normal, at, source),
            _ => self.add_parts(shape, at, source),
        }
    }

    /// Descends into a shape made of many, so that only its nearby parts cost anything.
    fn add_parts(&mut self, shape: &dyn Shape, at: Placement, source: Source) {
        let local = at.local_aabb(self.region);
        if let Some(field) = shape.as_heightfield() {
            field.map_elements_in_local_aabb(&local, &mut |_, part| {
                self.add_convex(&[part.a, part.b], 0.0, at, source);
            });
        } else if let Some(voxels) = shape.as_voxels() {
            for voxel in voxels.voxels_intersecting_local_aabb(&local).filter(|voxel| !voxel.state.is_empty())
            {
                self.add_cuboid(voxel.center, voxels.voxel_size() / 2.0, at, source);
            }
        } else if let Some(composite) = shape.as_composite_shape() {
            for index in composite.bvh().intersect_aabb(&local) {
                composite.map_part_at(index, &mut |pose, part, _| {
                    self.add_shape(part, pose.map_or(at, |pose| at.then(pose)), source);
                });
            }
        } else if let Some(convex) = shape.as_support_map() {
            let direction = |sample| {
                super::unit_at(std::f64::consts::TAU * sample as f64 / SUPPORT_SAMPLES as f64).as_vec2()
            };
            let outline: [Vec2; SUPPORT_SAMPLES as usize] =
                std::array::from_fn(|sample| convex.local_support_point(direction(sample)));
            self.add_convex(&outline, 0.0, at, source);
        } else {
            let aabb = shape.compute_local_aabb();
            self.add_cuboid(aabb.center(), aabb.half_extents(), at, source);
        }
    }

    #[inline(always)]
    fn add_cuboid(&mut self, centre: Vec2, half: Vec2, at: Placement, source: Source) {
        if at.axes.x_axis.y != 0.0 {
            return self.add_convex(&corners(centre, half), 0.0, at, source);
        }
        let bounds = Bounds::around(at.point(centre), half.as_dvec2());
        if bounds.touches(self.region) {
            self.add_piece(Piece { bounds, low_sides: bounds, high_sides: bounds, edges: 0..0, source });
        }
    }

    /// A half-space becomes a square that is larger than the region.
    fn add_half_space(&mut self, normal: Vec2, at: Placement, source: Source) {
        let normal = (at.axes * normal.as_dvec2()).normalize();
        let (middle, size) =
            ((self.region.min + self.region.max) / 2.0, self.region.min.distance(self.region.max));
        let height = normal.dot(middle - at.origin);
        let (foot, along, down) =
            (middle - normal * height, normal.perp() * size, normal * -(size + height.abs()));
        self.outline.clear();
        self.outline.extend([foot - along, foot + along, foot + along + down, foot - along + down]);
        self.add_outline(source);
    }

    /// Adds the convex outline `points`, of either winding, grown by `radius`.
    fn add_convex(&mut self, points: &[Vec2], radius: f32, at: Placement, source: Source) {
        self.outline.clear();
        self.outline.extend(points.iter().map(|&point| at.point(point)));
        let first = self.outline[0];
        let twice_area: f64 =
            self.outline.windows(2).map(|edge| (edge[0] - first).perp_dot(edge[1] - first)).sum();
        if twice_area < 0.0 {
            self.outline.reverse();
        }
        if radius > 0.0 {
            self.outline.dedup();
            round::grow(&self.outline, f64::from(radius), self.region, self.detail, &mut self.rounded);
            std::mem::swap(&mut self.outline, &mut self.rounded);
        }
        self.add_outline(source);
    }

    /// Adds the counter-clockwise outline in the buffer.
    fn add_outline(&mut self, source: Source) {
        let nothing = Bounds { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
        let bounds = self
            .outline
            .iter()
            .fold(nothing, |b, &point| Bounds { min: b.min.min(point), max: b.max.max(point) });
        if !bounds.touches(self.region) {
            return;
        }
        let rounding = ROUNDING * self.detail.unit;
        let (mut low_sides, mut high_sides, first_slant) = (nothing, nothing, self.edges.len() as u32);
        let mut from = self.outline[self.outline.len() - 1];
        for &to in &self.outline {
            widen_where_level(&mut low_sides, to, to - bounds.min, rounding);
            widen_where_level(&mut high_sides, to, bounds.max - to, rounding);
            let edge = to - from;
            if edge.x.abs() > rounding && edge.y.abs() > rounding {
                let ends = if edge.x > 0.0 { [from, to] } else { [to, from] };
                self.edges.push(Edge { normal: -edge.perp() * edge.length_recip(), ends });
            }
            from = to;
        }
        self.add_piece(Piece {
            bounds,
            low_sides,
            high_sides,
            edges: first_slant..self.edges.len() as u32,
            source,
        });
    }

    #[inline]
    fn add_piece(&mut self, piece: Piece) {
        self.is_plain &= piece.source.is_plain();
        self.roles |= 1 << piece.source.role as u8;
        self.pieces.push(piece);
    }
}

/// Takes `point` into the span of each side of the bounds that it lies on; `inset` is its distance from them.
#[inline]
fn widen_where_level(sides: &mut Bounds, point: DVec2, inset: DVec2, rounding: f64) {
    if inset.x <= rounding {
        (sides.min.y, sides.max.y) = (sides.min.y.min(point.y), sides.max.y.max(point.y));
    }
    if inset.y <= rounding {
        (sides.min.x, sides.max.x) = (sides.min.x.min(point.x), sides.max.x.max(point.x));
    }
}

fn corners(centre: Vec2, half: Vec2) -> [Vec2; 4] {
    [centre - half, centre + Vec2::new(half.x, -half.y), centre + half, centre + Vec2::new(-half.x, half.y)]
}
