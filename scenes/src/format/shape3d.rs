//! The keys that give a 3D solid its shape.

use super::table::Table;
use super::value_type::{COORDINATE, LENGTH, List, Node, Pair, Text, ValueType, exactly, schema_of_exactly};
use super::writer::{Literal, Verbatim, Writer};
use crate::error::{Problem, excerpt};
use crate::{Mesh, Shape3d, limits, mesh};
use glam::DVec3;
use serde_json::Value;
use std::path::Path;

/// A place in 3D.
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

/// A mesh is looked for in `folder`, and its triangles are taken from `pieces_left`.
pub(super) fn read(table: &mut Table<'_, '_>, folder: &Path, pieces_left: &mut usize) -> Option<Shape3d> {
    table.require_one_of("shape", &["box", "hull", "cylinder", "mesh"]);
    let shapes =
        [read_box(table), read_hull(table), read_cylinder(table), read_mesh(table, folder, pieces_left)];
    shapes.into_iter().flatten().next()
}

fn read_box(table: &mut Table<'_, '_>) -> Option<Shape3d> {
    let [a, b] = table.get("box", Pair(Point3))?;
    if a.cmpeq(b).any() {
        table.refuse("box", "`box` has no volume", "give two opposite corners that differ in x, y and z");
    }
    Some(Shape3d::Box { min: a.min(b), max: a.max(b) })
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

fn read_mesh(table: &mut Table<'_, '_>, folder: &Path, pieces_left: &mut usize) -> Option<Shape3d> {
    let file = table.get("mesh", Text).filter(|_| *pieces_left > 0)?;
    // A scene saved on Windows may part folders with backslashes.
    let path = folder.join(file.replace('\\', "/"));
    let refuse = |error: mesh::MeshError| {
        table.refuse("mesh", format!("the mesh `{}` {}", excerpt(&file), error.cause), error.fix);
    };
    let nodes = mesh::load(&path, table.files()).map_err(refuse).ok()?;
    *pieces_left = pieces_left.saturating_sub(nodes.iter().map(|node| node.triangles.len()).sum());
    if *pieces_left == 0 {
        let cause = format!("the meshes reach the limit of {} triangles", limits::PIECES);
        table.refuse("mesh", cause, "split the level into several scenes");
    }
    let found_at = table.files().absolute(&path);
    Some(Shape3d::Mesh(Mesh { file, found_at, nodes: nodes.into() }))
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
        Shape3d::Mesh(mesh) => writer.set("mesh", &mesh.file),
    }
}
