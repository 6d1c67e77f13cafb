//! Reads the triangles of a glTF or GLB file. Materials, images, skins and animations are not read.

mod accessor;
mod buffers;

use crate::error::parser_message;
use crate::{Files, MeshNode, limits};
use glam::{DMat4, DVec3, Mat4};
use gltf::mesh::Mode;
use gltf::{Document, Gltf, Node, Primitive, Semantic};
use std::path::Path;

/// Extensions that change how geometry is stored. Any other that a file requires is about its looks.
const COMPRESSIONS: [&str; 4] = [
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "KHR_mesh_quantization",
];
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
    fn damaged(detail: impl std::fmt::Display) -> Self {
        let detail = parser_message(&detail.to_string());
        Self {
            cause: format!("is not a valid glTF 2.0 file: {detail}"),
            fix: "export it again as .glb or .gltf",
        }
    }

    fn too_large(what: String) -> Self {
        Self {
            cause: format!("is over the limit of {what}"),
            fix: "export only the level's collision meshes",
        }
    }
}

/// The nodes of the default scene of the file at `path` that have triangles.
pub(crate) fn load(path: &Path, files: &dyn Files) -> Result<Vec<MeshNode>, MeshError> {
    let bytes = files.read(path).map_err(|error| MeshError {
        cause: format!("cannot be read: {error}"),
        fix: "give the path of a .glb or .gltf file, relative to the scene file",
    })?;
    let Gltf { document, blob } = parse(&bytes)?;
    let buffers = buffers::load(&document, blob, path.parent().unwrap_or(path), files)?;
    let mut reader =
        Reader { buffers, seen: vec![false; document.nodes().len()], nodes: Vec::new(), triangles: 0 };
    let scene = document.default_scene().or_else(|| document.scenes().next());
    for node in scene.iter().flat_map(gltf::Scene::nodes) {
        reader.read_node(&node, DMat4::IDENTITY, &[], 0)?;
    }
    if reader.nodes.is_empty() {
        return Err(MeshError {
            cause: "has no triangles in its scene".to_owned(),
            fix: "export it with its meshes",
        });
    }
    Ok(reader.nodes)
}

fn parse(bytes: &[u8]) -> Result<Gltf, MeshError> {
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    if let [b'g', b'l', b'T', b'F', _, _, _, _, a, b, c, d, ..] = *bytes
        && !(20..=bytes.len()).contains(&(u32::from_le_bytes([a, b, c, d]) as usize))
    {
        return Err(MeshError::damaged("it is cut short, or its length is wrong"));
    }
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes).map_err(MeshError::damaged)?;
    let mut json = document.into_json();
    if let Some(extension) =
        json.extensions_required.iter().find(|name| COMPRESSIONS.contains(&name.as_str()))
    {
        return Err(MeshError {
            cause: format!("is compressed with {extension}"),
            fix: "export it without compression",
        });
    }
    // Only geometry is read, so only geometry has to be valid.
    json.extensions_required.clear();
    (json.materials, json.textures, json.images, json.animations) = Default::default();
    for primitive in json.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        primitive.material = None;
        if primitive.attributes.values().any(|accessor| accessor.value() >= json.accessors.len()) {
            return Err(MeshError::damaged("a mesh names data that is not there"));
        }
    }
    Ok(Gltf { document: Document::from_json(json).map_err(MeshError::damaged)?, blob })
}

struct Reader {
    buffers: Vec<Vec<u8>>,
    seen: Vec<bool>,
    nodes: Vec<MeshNode>,
    triangles: usize,
}

impl Reader {
    fn read_node(
        &mut self,
        node: &Node<'_>,
        parent: DMat4,
        above: &[String],
        depth: usize,
    ) -> Result<(), MeshError> {
        if std::mem::replace(&mut self.seen[node.index()], true) {
            return Err(MeshError::damaged("a node has two parents, or is its own"));
        }
        if depth > DEEPEST_NODE {
            return Err(MeshError::too_large(format!("{DEEPEST_NODE} nested nodes")));
        }
        let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
        let names: Vec<_> = above.iter().cloned().chain(node.name().map(str::to_owned)).collect();
        let mut triangles = Vec::new();
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            triangles.extend(self.read_primitive(&primitive, transform)?);
        }
        if !triangles.is_empty() {
            self.nodes.push(MeshNode { names: names.clone(), triangles });
        }
        node.children().try_for_each(|child| self.read_node(&child, transform, &names, depth + 1))
    }

    fn read_primitive(
        &mut self,
        primitive: &Primitive<'_>,
        transform: DMat4,
    ) -> Result<Vec<[DVec3; 3]>, MeshError> {
        let Some(positions) = primitive.get(&Semantic::Positions) else { return Ok(Vec::new()) };
        let points: Vec<_> = accessor::points(&positions, &self.buffers)?
            .into_iter()
            .map(|point| transform.transform_point3(point))
            .collect();
        if !points.iter().all(|point| point.abs().cmple(DVec3::splat(limits::COORDINATE)).all()) {
            return Err(MeshError::too_large(format!("{} m from the origin", limits::COORDINATE)));
        }
        let order = match primitive.indices() {
            Some(indices) => accessor::indices(&indices, &self.buffers)?,
            None => (0..points.len()).collect(),
        };
        if order.iter().any(|&index| index >= points.len()) {
            return Err(MeshError::damaged("a triangle names a point that is not there"));
        }
        let faces = faces(primitive.mode(), &order);
        self.triangles += faces.len().max(points.len() / 3);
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
