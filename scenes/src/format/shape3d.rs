//! The keys that give a 3D solid its shape.

use super::mesh::{self, Meshes};
use super::table::Table;
use super::value_type::{COORDINATE, LENGTH, List, Node, Row, ValueType, exactly, schema_of_exactly};
use super::writer::{Literal, Verbatim, Writer};
use crate::error::Problem;
use crate::{Shape3d, limits};
use glam::DVec3;
use serde_json::Value;
use surefoot_controller::dim3::State;

/// A place in 3D.
#[derive(Clone, Copy)]
pub(super) struct Point3;

impl ValueType for Point3 {
    type Value = DVec3;

    fn describe(&self) -> String {
        "a point [x, y, z]".to_owned()
    }

    fn schema(&self) -> Value {
        schema_of_exactly(3, &COORDINATE)
    }

    fn read(&self, node: &Node<'_>) -> Result<DVec3, Problem> {
        exactly(self, &COORDINATE, node).map(DVec3::from_array)
    }
}

impl Literal for DVec3 {
    fn literal(&self) -> String {
        self.to_array().literal()
    }
}

impl Literal for State {
    fn literal(&self) -> String {
        self.name().literal()
    }
}

pub(super) fn read(table: &mut Table<'_, '_>, meshes: &mut Meshes<'_>) -> Option<Shape3d> {
    table.require_one_of("shape", &["box", "hull", "cylinder", "mesh"]);
    let cuboid = read_box(table).map(|[min, max]| Shape3d::Box { min, max });
    let shapes = [cuboid, read_hull(table), read_cylinder(table), meshes.read(table).map(Shape3d::Mesh)];
    shapes.into_iter().flatten().next()
}

/// Its least and its greatest corner.
pub(super) fn read_box(table: &mut Table<'_, '_>) -> Option<[DVec3; 2]> {
    let [a, b] = table.get("box", Row::<_, 2>(Point3))?;
    if a.cmpeq(b).any() {
        table.refuse("box", "`box` has no volume", "give two opposite corners that differ in x, y and z");
    }
    Some([a.min(b), a.max(b)])
}

fn read_hull(table: &mut Table<'_, '_>) -> Option<Shape3d> {
    let points = table.get("hull", List(Point3))?;
    if points.len() > limits::HULL_POINTS {
        let cause = format!("`hull` is over the limit of {} points", limits::HULL_POINTS);
        table.refuse("hull", cause, "leave out points, or use a `mesh`");
        return None;
    }
    let hull = Shape3d::Hull(points);
    if hull.triangles().is_empty() {
        table.refuse("hull", "`hull` has no volume", "give at least four points that are not in one plane");
    }
    Some(hull)
}

fn read_cylinder(table: &mut Table<'_, '_>) -> Option<Shape3d> {
    table.optional_table("cylinder", |cylinder| {
        let base = cylinder.require("base", Point3);
        let (radius, height) = (cylinder.require("radius", LENGTH), cylinder.require("height", LENGTH));
        Some(Shape3d::Cylinder { base: base?, radius: radius?, height: height? })
    })
}

pub(super) fn refuse_squat_capsule(table: &Table<'_, '_>, height: f32, radius: f32) {
    if height < 2.0 * radius {
        let cause = format!("a `height` of {height} is less than twice the `radius` of {radius}");
        let key = if table.has("height") { "height" } else { "radius" };
        table.refuse(key, cause, "make the capsule taller or thinner");
    }
}

pub(super) fn write(writer: &mut Writer, shape: &Shape3d) {
    match shape {
        Shape3d::Box { min, max } => writer.set("box", &[*min, *max]),
        Shape3d::Hull(points) => writer.set("hull", &points[..]),
        Shape3d::Cylinder { base, radius, height } => {
            let [base, radius, height] = [base.literal(), radius.literal(), height.literal()];
            writer.set(
                "cylinder",
                &Verbatim(format!("{{ base = {base}, radius = {radius}, height = {height} }}")),
            );
        }
        Shape3d::Mesh(each) => mesh::write(writer, each),
    }
}
