//! A glTF file's triangles, and where a scene puts them.

use crate::angle;
use crate::error::excerpt;
use glam::DVec3;
use std::path::PathBuf;
use std::sync::Arc;

/// A glTF or GLB file, loaded and placed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// The path as the scene gives it, which is relative to the scene's file.
    pub file: String,
    /// The absolute path that it was read from. Put this in `file` to save the scene in another folder.
    pub found_at: PathBuf,
    /// The chosen nodes that have triangles, where the scene puts them.
    pub nodes: Arc<[MeshNode]>,
    placing: Placing,
    /// All of the file's nodes, where the file has them.
    source: Arc<[MeshNode]>,
}

/// The triangles of one node of a mesh.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshNode {
    /// The names of the node's ancestors, and its own.
    pub names: Vec<String>,
    /// The node's transform and its ancestors' are applied.
    pub triangles: Vec<[DVec3; 3]>,
    /// Why it may not be where its file means it, as words that follow the file's name.
    pub(crate) doubt: Option<Arc<str>>,
}

impl MeshNode {
    /// Whether it has one of `names`, or is under a node that has.
    pub fn is_among(&self, names: &[String]) -> bool {
        self.names.iter().any(|name| names.contains(name))
    }
}

/// Which nodes of a mesh are used, and where. They are scaled and turned about the file's origin, and then moved.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placing {
    /// Only these nodes and their children; with none, all.
    pub nodes: Option<Vec<String>>,
    /// Metres in one of the file's units.
    pub scale: f64,
    /// Degrees about the upright, positive left.
    pub yaw: f64,
    /// Where the file's origin goes.
    pub offset: DVec3,
}

impl Default for Placing {
    fn default() -> Self {
        Self { nodes: None, scale: 1.0, yaw: 0.0, offset: DVec3::ZERO }
    }
}

impl Mesh {
    /// The whole of a file, as it is there.
    pub(crate) fn new(file: String, found_at: PathBuf, nodes: Arc<[MeshNode]>) -> Self {
        Self { file, found_at, source: Arc::clone(&nodes), nodes, placing: Placing::default() }
    }

    /// A [packed](Self::is_packed) mesh with a triangle for each three `corners`, rounded as a file's are.
    pub fn of_triangles(corners: &[DVec3]) -> Option<Self> {
        let (file, found_at) = (crate::mesh::packed_triangles(corners), PathBuf::new());
        let nodes = crate::mesh::load(&file, &found_at, &crate::MemoryFiles::default()).ok()?;
        Some(Self::new(file, found_at, nodes.into()))
    }

    /// Whether `file` is the file itself, as a data URI.
    pub fn is_packed(&self) -> bool {
        self.file.starts_with(crate::mesh::PACKED)
    }

    /// The name of each of the file's nodes that has triangles, or else that of its nearest ancestor that has one.
    pub fn node_names(&self) -> std::collections::BTreeSet<&str> {
        self.source.iter().filter_map(|node| node.names.last().map(String::as_str)).collect()
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        // The suffixes are Godot's, and the prefixes Unreal's.
        let is_for_collision = |name: &&String| {
            let name = name.to_lowercase();
            name.contains("colli")
                || name.ends_with("colonly")
                || name.ends_with("-col")
                || ["ucx_", "ubx_"].iter().any(|it| name.starts_with(it))
        };
        let marks = || self.nodes.iter().map(|node| node.names.iter().find(is_for_collision));
        let beside_art = marks()
            .flatten()
            .next()
            .filter(|_| self.placing.nodes.is_none() && marks().any(|it| it.is_none()));
        let beside_art = beside_art.map(|name| format!("is solid as a whole, though its node `{}` seems made for collision; `nodes` chooses what is solid", excerpt(name)));
        let doubts = self
            .nodes
            .iter()
            .find_map(|node| node.doubt.as_deref())
            .map(str::to_owned)
            .into_iter()
            .chain(beside_art);
        doubts.map(|doubt| format!("the mesh `{}` {doubt}", excerpt(&self.file))).collect()
    }

    /// Which of its nodes are used, and where.
    pub fn placing(&self) -> &Placing {
        &self.placing
    }

    /// The same file with `placing` in place of its own.
    #[must_use]
    pub fn placed(&self, placing: Placing) -> Self {
        let turn = angle::yaw(placing.yaw.to_radians());
        let place = |corner: DVec3| turn * (corner * placing.scale) + placing.offset;
        let placed = |node: &MeshNode| MeshNode {
            names: node.names.clone(),
            doubt: node.doubt.clone(),
            triangles: node.triangles.iter().map(|triangle| triangle.map(place)).collect(),
        };
        let is_chosen = |node: &&MeshNode| placing.nodes.as_ref().is_none_or(|names| node.is_among(names));
        let nodes = if placing == Placing::default() {
            Arc::clone(&self.source)
        } else {
            self.source.iter().filter(is_chosen).map(placed).collect()
        };
        Self { nodes, placing, ..self.clone() }
    }
}
