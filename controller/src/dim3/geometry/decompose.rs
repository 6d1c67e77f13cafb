//! Cutting parry's shapes into convex pieces.

use super::piece::Core;
use super::{Bounds, Frame, Nearby, Source};
use glam::{DMat3, DQuat, DVec3, Vec3};
use rapier3d::parry::partitioning::{Bvh, TraversalAction};
use rapier3d::parry::shape::{Cone, Cylinder, TypedShape};
use rapier3d::prelude::{Aabb, SharedShape};

impl Nearby {
    /// Adds the pieces of any parry shape.
    pub fn add(&mut self, shape: &SharedShape, frame: Frame, source: Source) {
        self.note(source);
        let mut adder = Adder { nearby: self, frame, source };
        match shape.as_typed_shape() {
            TypedShape::Ball(ball) => adder.hull(&[Vec3::ZERO], ball.radius),
            TypedShape::Capsule(capsule) => {
                adder.hull(&[capsule.segment.a, capsule.segment.b], capsule.radius);
            }
            TypedShape::Segment(segment) => adder.hull(&[segment.a, segment.b], 0.0),
            TypedShape::Triangle(triangle) => adder.triangle(triangle.vertices(), 0.0),
            TypedShape::RoundTriangle(round) => {
                adder.triangle(round.inner_shape.vertices(), round.border_radius);
            }
            TypedShape::ConvexPolyhedron(hull) => adder.hull(hull.points(), 0.0),
            TypedShape::RoundConvexPolyhedron(round) => {
                adder.hull(round.inner_shape.points(), round.border_radius);
            }
            TypedShape::Cuboid(cuboid) => adder.placed_box(frame, cuboid.half_extents.as_dvec3(), 0.0),
            TypedShape::RoundCuboid(round) => {
                adder.placed_box(frame, round.inner_shape.half_extents.as_dvec3(), round.border_radius);
            }
            TypedShape::Cylinder(cylinder) => adder.cylinder(cylinder, 0.0),
            TypedShape::RoundCylinder(round) => adder.cylinder(&round.inner_shape, round.border_radius),
            TypedShape::Cone(cone) => adder.cone(cone, 0.0),
            TypedShape::RoundCone(round) => adder.cone(&round.inner_shape, round.border_radius),
            TypedShape::HalfSpace(space) => adder.half_space(space.normal),
            _ => adder.parts(shape),
        }
    }
}

/// Adds the pieces of one placed shape.
struct Adder<'a> {
    nearby: &'a mut Nearby,
    frame: Frame,
    source: Source,
}

impl Adder<'_> {
    /// Descends into a shape of many parts, through its own tree.
    fn parts(&mut self, shape: &SharedShape) {
        let region = self.frame.inverse().bounds(self.nearby.region_for_parts(self.source)).to_parry();
        match shape.as_typed_shape() {
            TypedShape::TriMesh(mesh) => {
                visit_leaves(mesh.bvh(), &region, |i| self.triangle(mesh.triangle(i).vertices(), 0.0));
            }
            TypedShape::HeightField(field) => {
                field.map_elements_in_local_aabb(&region, &mut |_, triangle| {
                    self.triangle(triangle.vertices(), 0.0);
                });
            }
            TypedShape::Polyline(line) => {
                visit_leaves(line.bvh(), &region, |i| {
                    self.hull(&[line.segment(i).a, line.segment(i).b], 0.0);
                });
            }
            TypedShape::Voxels(voxels) => {
                let filled =
                    voxels.voxels_intersecting_local_aabb(&region).filter(|voxel| !voxel.state.is_empty());
                filled.for_each(|voxel| self.cuboid(voxel.center, voxels.voxel_size() / 2.0));
            }
            TypedShape::Compound(compound) => {
                visit_leaves(compound.bvh(), &region, |i| {
                    let (pose, part) = &compound.shapes()[i as usize];
                    self.nearby.add(part, self.frame.of(Frame::from(pose)), self.source);
                });
            }
            _ if shape.as_support_map().is_some() => {
                let shape = self.nearby.corners.add_shape(shape);
                self.curved(Core::Custom { frame: self.frame, shape }, 0.0);
            }
            _ => {
                let bounds = shape.compute_local_aabb();
                self.cuboid(bounds.center(), bounds.half_extents());
            }
        }
    }

    fn hull(&mut self, corners: &[Vec3], rounding: f32) {
        let points = corners.iter().map(|corner| self.frame.point(corner.as_dvec3()));
        let (hull, bounds) = self.nearby.corners.add(points);
        self.push(Core::Hull(hull), bounds, rounding);
    }

    #[inline(always)]
    fn triangle(&mut self, [a, b, c]: &[Vec3; 3], rounding: f32) {
        let place = |corner: &Vec3| self.frame.point(corner.as_dvec3());
        let [a, b, c] = [place(a), place(b), place(c)];
        self.push(Core::Triangle([a, b, c]), Bounds { min: a.min(b).min(c), max: a.max(b).max(c) }, rounding);
    }

    fn cuboid(&mut self, center: Vec3, half: Vec3) {
        self.placed_box(self.frame.at(center.as_dvec3()), half.as_dvec3(), 0.0);
    }

    fn placed_box(&mut self, frame: Frame, half: DVec3, rounding: f32) {
        self.push(Core::Box { frame, half }, Bounds::around(frame.origin, frame.extent(half)), rounding);
    }

    fn cylinder(&mut self, cylinder: &Cylinder, rounding: f32) {
        let (radius, half_height) = (cylinder.radius.into(), cylinder.half_height.into());
        self.curved(Core::Cylinder { frame: self.frame, radius, half_height }, rounding);
    }

    fn cone(&mut self, cone: &Cone, rounding: f32) {
        let (radius, half_height) = (cone.radius.into(), cone.half_height.into());
        self.curved(Core::Cone { frame: self.frame, radius, half_height }, rounding);
    }

    /// A half-space is a box under its plane that is wider and deeper than the region.
    fn half_space(&mut self, normal: Vec3) {
        let (region, normal) = (self.nearby.region(), self.frame.rotation * normal.as_dvec3().normalize());
        let height = (region.center() - self.frame.origin).dot(normal);
        let half = 2.0 * region.half().length() + height.abs();
        let across = normal.any_orthonormal_vector();
        let frame = Frame {
            rotation: DQuat::from_mat3(&DMat3::from_cols(across, normal, across.cross(normal))),
            origin: region.center() - normal * (height + half),
        };
        self.placed_box(frame, DVec3::splat(half), 0.0);
    }

    /// Adds a core whose box has to be found from its support function.
    fn curved(&mut self, core: Core, rounding: f32) {
        let extreme = |sign: f64| {
            DVec3::AXES.map(|axis| core.support(axis * sign, &self.nearby.corners).dot(axis)).into()
        };
        let bounds = Bounds { min: extreme(-1.0), max: extreme(1.0) };
        self.push(core, bounds, rounding);
    }

    #[inline(always)]
    fn push(&mut self, core: Core, bounds: Bounds, rounding: f32) {
        let rounding = f64::from(rounding);
        self.nearby.push(core, rounding, bounds.grown(rounding), self.source);
    }
}

/// Visits the leaves of one of rapier's trees that reach into `region`. Each node takes one four-lane comparison.
#[inline]
pub(crate) fn visit_leaves(tree: &Bvh, region: &Aabb, mut visit: impl FnMut(u32)) {
    let (min, max) = (region.mins.to_vec3a(), region.maxs.to_vec3a());
    tree.traverse(|node| {
        if !(node.mins().to_vec3a().cmple(max) & min.cmple(node.maxs().to_vec3a())).all() {
            return TraversalAction::Prune;
        }
        if let Some(leaf) = node.leaf_data() {
            visit(leaf);
        }
        TraversalAction::Continue
    });
}
