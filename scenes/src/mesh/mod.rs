//! Reads the triangles of a glTF or GLB file. Materials, images and animations are not read.

mod accessor;
mod buffers;
mod json;
mod pose;
mod scene;
mod write;

pub(crate) use scene::{is_mesh, scene_of};
pub(crate) use write::packed_triangles;

use crate::error::parser_message;
use crate::{Files, MeshNode, SceneError, limits};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use buffers::Buffers;
use glam::{DMat4, DVec3, Mat4};
use gltf::mesh::Mode;
use gltf::{Node, Primitive, Semantic};
use json::Parsed;
use std::path::Path;

/// Nodes nested deeper than this are refused.
const DEEPEST_NODE: usize = 256;

/// Why a mesh cannot be used.
#[derive(Debug)]
pub(crate) struct MeshError {
    /// Words that follow the file's name.
    pub cause: String,
    pub fix: &'static str,
}

impl MeshError {
    pub fn of_file(self, path: &Path) -> SceneError {
        SceneError::of_file(path, format!("it {}", self.cause), self.fix)
    }

    fn damaged(detail: impl std::fmt::Display) -> Self {
        let detail = parser_message(&detail.to_string());
        Self {
            cause: format!("is not a valid glTF 2.0 file: {detail}"),
            fix: "export it again as .glb or .gltf",
        }
    }

    fn compressed(extension: &str) -> Self {
        Self { cause: format!("is compressed with {extension}"), fix: "export it without compression" }
    }

    fn too_large(what: String) -> Self {
        Self {
            cause: format!("is over the limit of {what}"),
            fix: "export only the level's collision meshes",
        }
    }
}

/// How a `mesh` starts that is the file itself, and no path.
pub(crate) const PACKED: &str = "data:model/gltf+json;base64,";

fn read(path: &Path, files: &dyn Files) -> Result<Vec<u8>, MeshError> {
    buffers::read_file(path, files).map_err(|error| MeshError {
        cause: format!("cannot be read: {error}"),
        fix: "give the path of a .glb or .gltf file, relative to the scene file",
    })
}

/// The geometry of the file at `path`, with its buffers, as a data URI.
pub(crate) fn packed(path: &Path, files: &dyn Files) -> Result<String, MeshError> {
    let Parsed { document, blob, mut root, .. } = json::parse(&read(path, files)?)?;
    let buffers = Buffers::new(&document, blob, path.parent().unwrap_or(path), files);
    // One that cannot be read is not needed, or the mesh would not have opened.
    for buffer in document.buffers() {
        let uri = write::buffer_uri(buffers.get(&buffer).unwrap_or_default());
        root["buffers"][buffer.index()]["uri"] = uri.into();
    }
    Ok(write::file_uri(&root))
}

/// The nodes of the default scene that have triangles, of the file at `path` or of the data URI `name`.
pub(crate) fn load(name: &str, path: &Path, files: &dyn Files) -> Result<Vec<MeshNode>, MeshError> {
    let unpacked = |data| BASE64_STANDARD.decode(data).map_err(MeshError::damaged);
    let bytes = name.strip_prefix(PACKED).map_or_else(|| read(path, files), unpacked)?;
    let mut parsed = json::parse(&bytes)?;
    let buffers = Buffers::new(&parsed.document, parsed.blob.take(), path.parent().unwrap_or(path), files);
    let mut tree = Tree { worlds: vec![None; parsed.document.nodes().len()], meshes: Vec::new() };
    let scene = parsed.document.default_scene().or_else(|| parsed.document.scenes().next());
    for node in scene.iter().flat_map(gltf::Scene::nodes) {
        tree.add(node, DMat4::IDENTITY, &[], 0)?;
    }
    let read =
        |is_posed| Reader { parsed: &parsed, buffers: &buffers, tree: &tree, is_posed, triangles: 0 }.nodes();
    let unposed = |error: MeshError| {
        let doubt = Some(
            format!("is read without its instancing, skins and morph weights: with them it {}", error.cause)
                .into(),
        );
        read(false)
            .map(|nodes| nodes.into_iter().map(|node| MeshNode { doubt: doubt.clone(), ..node }).collect())
    };
    let nodes: Vec<_> = read(true)
        .or_else(unposed)
        .map_err(|error| parsed.compression.map_or(error, MeshError::compressed))?;
    if nodes.is_empty() {
        return Err(MeshError {
            cause: "has no triangles in its scene".to_owned(),
            fix: "export it with its meshes",
        });
    }
    Ok(nodes)
}

/// The nodes of a scene.
struct Tree<'a> {
    /// By the index of the node.
    worlds: Vec<Option<DMat4>>,
    /// Those that have a mesh, each with its ancestors' names and its own.
    meshes: Vec<(Node<'a>, Vec<String>)>,
}

impl<'a> Tree<'a> {
    fn add(
        &mut self,
        node: Node<'a>,
        parent: DMat4,
        above: &[String],
        depth: usize,
    ) -> Result<(), MeshError> {
        let world = parent * Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
        if self.worlds[node.index()].replace(world).is_some() {
            return Err(MeshError::damaged("a node has two parents, or is its own"));
        }
        if depth > DEEPEST_NODE {
            return Err(MeshError::too_large(format!("{DEEPEST_NODE} nested nodes")));
        }
        let names: Vec<_> = above.iter().cloned().chain(node.name().map(str::to_owned)).collect();
        let mut children = node.children();
        self.meshes.extend(node.mesh().map(|_| (node, names.clone())));
        children.try_for_each(|child| self.add(child, world, &names, depth + 1))
    }
}

struct Reader<'a> {
    parsed: &'a Parsed,
    buffers: &'a Buffers<'a>,
    tree: &'a Tree<'a>,
    /// Whether instances, skins and morph weights count.
    is_posed: bool,
    triangles: usize,
}

impl Reader<'_> {
    fn nodes(mut self) -> Result<Vec<MeshNode>, MeshError> {
        let mut nodes = Vec::new();
        self.buffers.decoded.set(0);
        for (node, names) in &self.tree.meshes {
            let given = self.parsed.instances.get(node.index()).filter(|_| self.is_posed);
            let instances =
                pose::instances(given.copied().unwrap_or_default(), &self.parsed.document, self.buffers)?;
            let mut triangles = Vec::new();
            for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
                let (points, world) = self.points(node, &primitive)?;
                for &instance in &instances {
                    triangles.extend(self.triangles(&primitive, &points, world * instance)?);
                }
            }
            if !triangles.is_empty() {
                nodes.push(MeshNode { names: names.clone(), triangles, doubt: None });
            }
        }
        Ok(nodes)
    }

    /// With what takes them into the world. A skin does that itself, and its node's transform does not count.
    fn points(&self, node: &Node<'_>, primitive: &Primitive<'_>) -> Result<(Vec<DVec3>, DMat4), MeshError> {
        let positions = primitive.get(&Semantic::Positions);
        let mut points = positions.map_or(Ok(Vec::new()), |it| accessor::points(&it, self.buffers))?;
        if self.is_posed {
            pose::morph(&mut points, node, primitive, self.buffers)?;
            if let Some(skin) = node.skin() {
                pose::skin(&mut points, &skin, primitive, &self.tree.worlds, self.buffers)?;
                return Ok((points, DMat4::IDENTITY));
            }
        }
        Ok((points, self.tree.worlds[node.index()].unwrap_or_default()))
    }

    fn triangles(
        &mut self,
        primitive: &Primitive<'_>,
        points: &[DVec3],
        transform: DMat4,
    ) -> Result<Vec<[DVec3; 3]>, MeshError> {
        let points: Vec<_> = points.iter().map(|&point| transform.transform_point3(point)).collect();
        if !points.iter().all(|point| point.abs().cmple(DVec3::splat(limits::COORDINATE)).all()) {
            return Err(MeshError::too_large(format!("{} m from the origin", limits::COORDINATE)));
        }
        let order = match primitive.indices() {
            Some(indices) => accessor::indices(&indices, self.buffers)?,
            None => (0..points.len()).collect(),
        };
        if order.iter().any(|&index| index >= points.len()) {
            return Err(MeshError::damaged("a triangle names a point that is not there"));
        }
        let faces = faces(primitive.mode(), &order);
        self.triangles += faces.len().max(points.len() / 3).max(order.len() / 3).max(1);
        if self.triangles > limits::PIECES {
            return Err(MeshError::too_large(format!("{} triangles", limits::PIECES)));
        }
        let is_mirrored = transform.determinant() < 0.0;
        let wound = faces.into_iter().map(|[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] });
        let triangles = wound.map(|face| face.map(|index| points[index]));
        Ok(triangles.filter(|&[a, b, c]| (b - a).cross(c - a) != DVec3::ZERO).collect())
    }
}

/// The triangles that `order` stands for. Points and lines are not solid.
fn faces(mode: Mode, order: &[usize]) -> Vec<[usize; 3]> {
    match mode {
        Mode::Triangles => order.as_chunks().0.to_vec(),
        Mode::TriangleFan => order.windows(2).skip(1).map(|edge| [order[0], edge[0], edge[1]]).collect(),
        Mode::TriangleStrip => order
            .windows(3)
            .enumerate()
            .map(|(i, three)| [three[0], three[1 + i % 2], three[2 - i % 2]])
            .collect(),
        _ => Vec::new(),
    }
}
