//! The terrain around a character, cut into convex pieces.

use super::piece::Core;
use super::{Bounds, Capsule, Contact, Frame, Heft, Piece, Source};
use crate::ColliderId;
use glam::{DMat3, DQuat, DVec3, Vec3};
use rapier3d::parry::shape::{Cone, Cylinder, TypedShape};
use rapier3d::prelude::SharedShape;

/// Every piece that reaches into a region, in an order that does not depend on rapier's tree.
#[derive(Clone, Debug, Default)]
pub(crate) struct Nearby {
    region: Option<Bounds>,
    pieces: Vec<Piece>,
    pub(super) points: Vec<DVec3>,
}

impl Nearby {
    /// The region that has been gathered.
    pub fn region(&self) -> Bounds {
        self.region.unwrap_or(Bounds::EMPTY)
    }

    pub fn begin(&mut self, region: Bounds) {
        self.region = Some(region);
        self.pieces.clear();
        self.points.clear();
    }

    pub fn finish(&mut self) {
        self.pieces.sort_unstable_by_key(|piece| (piece.source.collider, piece.serial));
    }

    /// The pieces whose boxes meet `bounds`.
    pub fn within(&self, bounds: Bounds) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.reaches(bounds))
    }

    /// The point of `piece` that is closest to the axis of `capsule`.
    pub fn contact(&self, piece: &Piece, capsule: Capsule) -> Contact {
        piece.contact(capsule, &self.points)
    }

    /// How far along the unit vector `normal` `capsule` has to go to be wholly past `piece`.
    pub fn depth_along(&self, piece: &Piece, capsule: Capsule, normal: DVec3) -> f64 {
        let past = (piece.core.support(normal, &self.points) - capsule.base).dot(normal);
        past + piece.rounding + capsule.radius - (capsule.length * normal.y).min(0.0)
    }

    /// The closest point of each piece that `capsule` overlaps.
    pub fn overlaps(&self, capsule: Capsule) -> impl Iterator<Item = Contact> {
        self.within(capsule.bounds())
            .map(move |piece| piece.contact(capsule, &self.points))
            .filter(move |contact| contact.distance < capsule.radius)
    }

    /// The closest point of each character and pushable body that `capsule` overlaps.
    pub fn neighbours(&self, capsule: Capsule) -> impl Iterator<Item = Contact> {
        self.pieces
            .iter()
            .filter(|piece| piece.source.heft != Heft::Terrain)
            .map(move |piece| piece.contact(capsule, &self.points))
            .filter(move |contact| contact.distance < capsule.radius)
    }

    pub fn set_heft(&mut self, collider: ColliderId, heft: Heft) {
        self.pieces
            .iter_mut()
            .filter(|piece| piece.source.collider == collider)
            .for_each(|piece| piece.source.heft = heft);
    }

    /// Makes each character and pushable body thinner all round by what `by` says of its contacts with
    /// the two `capsules`. One for which it says `None` is dropped.
    pub fn shrink_neighbours(&mut self, capsules: [Capsule; 2], by: impl Fn([Contact; 2]) -> Option<f64>) {
        self.pieces.retain_mut(|piece| {
            piece.source.heft == Heft::Terrain
                || by(capsules.map(|capsule| piece.contact(capsule, &self.points)))
                    .inspect(|depth| piece.rounding -= depth)
                    .is_some()
        });
    }

    /// Adds the pieces of any parry shape.
    pub fn add(&mut self, shape: &SharedShape, frame: Frame, source: Source) {
        let mut adder = Adder { nearby: self, frame, source };
        match shape.as_typed_shape() {
            TypedShape::Ball(ball) => adder.hull(&[Vec3::ZERO], ball.radius),
            TypedShape::Capsule(capsule) => {
                adder.hull(&[capsule.segment.a, capsule.segment.b], capsule.radius);
            }
            TypedShape::Segment(segment) => adder.hull(&[segment.a, segment.b], 0.0),
            TypedShape::Triangle(triangle) => adder.hull(triangle.vertices(), 0.0),
            TypedShape::RoundTriangle(round) => adder.hull(round.inner_shape.vertices(), round.border_radius),
            TypedShape::ConvexPolyhedron(hull) => adder.hull(hull.points(), 0.0),
            TypedShape::RoundConvexPolyhedron(round) => {
                adder.hull(round.inner_shape.points(), round.border_radius);
            }
            TypedShape::Cuboid(cuboid) => adder.cuboid(Vec3::ZERO, cuboid.half_extents, 0.0),
            TypedShape::RoundCuboid(round) => {
                adder.cuboid(Vec3::ZERO, round.inner_shape.half_extents, round.border_radius);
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
        let region = self.frame.inverse().bounds(self.nearby.region()).to_parry();
        match shape.as_typed_shape() {
            TypedShape::TriMesh(mesh) => {
                mesh.bvh().intersect_aabb(&region).for_each(|i| self.hull(mesh.triangle(i).vertices(), 0.0));
            }
            TypedShape::HeightField(field) => {
                field.map_elements_in_local_aabb(&region, &mut |_, triangle| {
                    self.hull(triangle.vertices(), 0.0);
                });
            }
            TypedShape::Polyline(line) => {
                let segments = line.bvh().intersect_aabb(&region).map(|i| line.segment(i));
                segments.for_each(|segment| self.hull(&[segment.a, segment.b], 0.0));
            }
            TypedShape::Voxels(voxels) => {
                let filled =
                    voxels.voxels_intersecting_local_aabb(&region).filter(|voxel| !voxel.state.is_empty());
                filled.for_each(|voxel| self.cuboid(voxel.center, voxels.voxel_size() / 2.0, 0.0));
            }
            TypedShape::Compound(compound) => {
                for (pose, part) in
                    compound.bvh().intersect_aabb(&region).map(|i| &compound.shapes()[i as usize])
                {
                    self.nearby.add(part, self.frame.of(Frame::from(pose)), self.source);
                }
            }
            _ if shape.as_support_map().is_some() => {
                self.push(Core::Custom { frame: self.frame, shape: shape.clone() }, 0.0);
            }
            _ => {
                let bounds = shape.compute_local_aabb();
                self.cuboid(bounds.center(), bounds.half_extents(), 0.0);
            }
        }
    }

    fn hull(&mut self, corners: &[Vec3], rounding: f32) {
        let (points, frame) = (&mut self.nearby.points, self.frame);
        let first = points.len();
        points.extend(corners.iter().map(|corner| frame.point(corner.as_dvec3())));
        let run = first..points.len();
        self.push(Core::Points(run), rounding);
    }

    fn cuboid(&mut self, center: Vec3, half: Vec3, rounding: f32) {
        self.push(Core::Box { frame: self.frame.at(center.as_dvec3()), half: half.as_dvec3() }, rounding);
    }

    fn cylinder(&mut self, cylinder: &Cylinder, rounding: f32) {
        let (radius, half_height) = (cylinder.radius.into(), cylinder.half_height.into());
        self.push(Core::Cylinder { frame: self.frame, radius, half_height }, rounding);
    }

    fn cone(&mut self, cone: &Cone, rounding: f32) {
        let (radius, half_height) = (cone.radius.into(), cone.half_height.into());
        self.push(Core::Cone { frame: self.frame, radius, half_height }, rounding);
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
        self.push(Core::Box { frame, half: DVec3::splat(half) }, 0.0);
    }

    fn push(&mut self, core: Core, rounding: f32) {
        let Nearby { pieces, points, .. } = self.nearby;
        let bounds = match core {
            Core::Box { frame, half } => frame.bounds(Bounds::around(DVec3::ZERO, half)),
            Core::Points(ref run) => points[run.clone()]
                .iter()
                .fold(Bounds::EMPTY, |bounds, &point| bounds.union(Bounds { min: point, max: point })),
            _ => {
                let extreme =
                    |sign: f64| DVec3::AXES.map(|axis| core.support(axis * sign, points).dot(axis)).into();
                Bounds { min: extreme(-1.0), max: extreme(1.0) }
            }
        };
        let rounding = f64::from(rounding);
        pieces.push(Piece {
            core,
            rounding,
            bounds: bounds.grown(rounding),
            serial: pieces.len(),
            source: self.source,
        });
    }
}
