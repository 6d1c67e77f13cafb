//! The key `mesh` of a 3D solid, and the keys that choose its nodes and place them.

use super::shape3d::Point3;
use super::table::Table;
use super::value_type::{DEGREES, LENGTH, List, Text};
use super::writer::Writer;
use crate::error::excerpt;
use crate::mesh::{MeshError, PACKED, load};
use crate::{Mesh, MeshNode, Placing, limits, spelling};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The meshes of one scene. A file that is placed many times is read once.
pub(super) struct Meshes<'a> {
    folder: &'a Path,
    loaded: BTreeMap<PathBuf, Arc<[MeshNode]>>,
    /// Each placing counts its own triangles, and each file those that its first placing leaves out.
    triangles_left: usize,
}

impl<'a> Meshes<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, loaded: BTreeMap::new(), triangles_left: limits::PIECES }
    }

    pub fn read(&mut self, table: &mut Table<'_, '_>) -> Option<Mesh> {
        let (file, placing) = (table.get("mesh", Text), read_placing(table));
        let file = file.filter(|_| self.triangles_left > 0)?;
        // A scene saved on Windows may part folders with backslashes.
        let name = if file.starts_with(PACKED) { "packed mesh".to_owned() } else { file.replace('\\', "/") };
        let path = self.folder.join(name);
        let (found_at, refuse) = (table.files().absolute(&path), |error: MeshError| {
            table.refuse("mesh", format!("the mesh `{}` {}", excerpt(&file), error.cause), error.fix);
        });
        let key = if file.starts_with(PACKED) { file.clone().into() } else { found_at.clone() };
        let known = self.loaded.get(&key).cloned();
        let is_new = known.is_none();
        let nodes =
            known.or_else(|| load(&file, &path, table.files()).map_err(refuse).ok().map(Arc::from))?;
        self.loaded.insert(key, Arc::clone(&nodes));
        let whole = Mesh::new(file, found_at, nodes);
        refuse_unknown_nodes(table, "nodes", &whole, placing.nodes.as_deref().unwrap_or_default());
        let mesh = whole.placed(placing);
        self.count(table, if is_new { &whole } else { &mesh });
        refuse_far_corners(table, &mesh);
        (!mesh.nodes.is_empty()).then_some(mesh)
    }

    fn count(&mut self, table: &Table<'_, '_>, mesh: &Mesh) {
        let triangles = mesh.nodes.iter().map(|node| node.triangles.len()).sum();
        self.triangles_left = self.triangles_left.saturating_sub(triangles);
        if self.triangles_left == 0 {
            let cause = format!("the meshes reach the limit of {} triangles", limits::PIECES);
            table.refuse("mesh", cause, "split the level into several scenes");
        }
    }
}

fn read_placing(table: &mut Table<'_, '_>) -> Placing {
    let mut placing = Placing { nodes: table.get("nodes", List(Text)), ..Placing::default() };
    table.fill(&mut placing.offset, "offset", Point3);
    table.fill(&mut placing.scale, "scale", LENGTH);
    table.fill(&mut placing.yaw, "yaw", DEGREES);
    if placing.nodes.as_ref().is_some_and(Vec::is_empty) {
        table.refuse("nodes", "`nodes` chooses nothing", "name a node, or leave `nodes` out to use them all");
    }
    for key in ["nodes", "offset", "scale", "yaw"] {
        if table.has(key) && !table.has("mesh") {
            let fix = "remove it, and give the shape's own points as they should be";
            table.refuse(key, format!("only a `mesh` has `{key}`"), fix);
        }
    }
    placing
}

fn refuse_far_corners(table: &Table<'_, '_>, mesh: &Mesh) {
    let mut corners = mesh.nodes.iter().flat_map(|node| node.triangles.as_flattened());
    if corners.any(|corner| corner.abs().max_element() > limits::COORDINATE) {
        let key = ["scale", "offset"].into_iter().find(|key| table.has(key)).unwrap_or("yaw");
        let cause = format!("the mesh reaches past the limit of {} m from the origin", limits::COORDINATE);
        table.refuse(key, cause, "make its `scale` or its `offset` smaller");
    }
}

/// Refuses `key` if one of `names` is not that of a node of `mesh`.
pub(super) fn refuse_unknown_nodes(table: &Table<'_, '_>, key: &str, mesh: &Mesh, names: &[String]) {
    let known: BTreeSet<&str> = mesh.nodes.iter().flat_map(|node| &node.names).map(String::as_str).collect();
    if let Some(name) = names.iter().find(|name| !known.contains(name.as_str())) {
        let among = if mesh.placing().nodes.is_some() { " among its `nodes`" } else { "" };
        let cause =
            format!("`{}` has no node `{}` with triangles{among}", excerpt(&mesh.file), excerpt(name));
        let known = Vec::from_iter(known);
        let fix = match spelling::meant(name, &known) {
            Some(meant) => format!("did you mean `{}`?", excerpt(meant)),
            None if known.is_empty() => format!("name its nodes, or leave `{key}` out"),
            None => format!("its nodes are `{}`", excerpt(&known.join("`, `"))),
        };
        table.refuse(key, cause, fix);
    }
}

pub(super) fn write(writer: &mut Writer, mesh: &Mesh) {
    let (placing, default) = (mesh.placing(), Placing::default());
    writer.set("mesh", &mesh.file);
    writer.set_unless("nodes", placing.nodes.as_deref().unwrap_or_default(), &[]);
    writer.set_unless("offset", &placing.offset, &default.offset);
    writer.set_unless("scale", &placing.scale, &default.scale);
    writer.set_unless("yaw", &placing.yaw, &default.yaw);
}
