//! The terrain and the spawn of a 3D scene.

use super::{Crate3d, MeshNode, Route, Shape3d, Solid, Walker3d, Zones};
use glam::DVec3;

/// A level to walk and climb in.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Level3d {
    /// Where the lowest point of the character's capsule starts.
    pub spawn: DVec3,
    /// Where it looks at first, in degrees: 0 is along -z, and positive turns left.
    pub facing: f64,
    /// The layers that do not exist for the character.
    pub ignore_layers: Vec<String>,
    /// The terrain, in the order of the file.
    pub solids: Vec<Solid3d>,
    /// The hazards, springs and checkpoints.
    pub zones: Zones<Shape3d>,
    /// The enemies.
    pub walkers: Vec<Walker3d>,
    /// The dynamic boxes.
    pub crates: Vec<Crate3d>,
}

impl Level3d {
    /// The shapes of its solids and zones.
    pub fn shapes_mut(&mut self) -> impl Iterator<Item = &mut Shape3d> {
        self.solids.iter_mut().map(|solid| &mut solid.shape).chain(self.zones.shapes_mut())
    }

    /// The solids that exist for the character, each with its place in [`Self::solids`].
    pub fn blocking_solids(&self) -> impl Iterator<Item = (usize, &Solid3d)> {
        self.solids.iter().enumerate().filter(|(_, solid)| !self.ignore_layers.contains(&solid.layer))
    }
}

/// One `[[solid]]` of a 3D scene.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solid3d {
    /// Its shape, where it is drawn.
    pub shape: Shape3d,
    /// What reports call it.
    pub name: Option<String>,
    /// The layer that it is on.
    pub layer: String,
    /// How much of it can be climbed.
    pub climbable: Climbable,
    /// Whether it hurts what touches it.
    pub hazard: bool,
    /// Where it travels.
    pub route: Route,
    /// Degrees a second about the upright through the centre of its bounds, positive left.
    pub spin: f64,
}

/// How much of a solid can be climbed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Climbable {
    /// All of it, or none of it.
    Whole(bool),
    /// The nodes of a mesh that have one of these names, and their children.
    Nodes(Vec<String>),
}

impl Climbable {
    /// Whether `node` of a mesh can be climbed or, given `None`, a solid that is not a mesh.
    pub fn includes(&self, node: Option<&MeshNode>) -> bool {
        match self {
            Self::Whole(climbable) => *climbable,
            Self::Nodes(names) => node.is_some_and(|node| node.is_among(names)),
        }
    }
}

/// One triangle of a solid's surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Face {
    /// Counter-clockwise seen from outside. A mesh's faces are solid from both sides.
    pub corners: [DVec3; 3],
    /// Whether it belongs to something climbable, however it is tilted.
    pub climbable: bool,
}

impl Solid3d {
    /// A nameless, still, climbable solid on the default layer.
    pub fn new(shape: Shape3d) -> Self {
        let layer = Solid::DEFAULT_LAYER.to_owned();
        Self {
            shape,
            name: None,
            layer,
            climbable: Climbable::Whole(true),
            hazard: false,
            route: Route::default(),
            spin: 0.0,
        }
    }

    /// Whether it travels or spins.
    pub fn moves(&self) -> bool {
        self.spin != 0.0 || self.route.moves()
    }

    /// Its surface where it is drawn. A cylinder's is a close polygon; the others are exact.
    pub fn faces(&self) -> Vec<Face> {
        let face = |node| {
            let climbable = self.climbable.includes(node);
            move |corners| Face { corners, climbable }
        };
        match &self.shape {
            Shape3d::Mesh(mesh) => mesh
                .nodes
                .iter()
                .flat_map(|node| node.triangles.iter().copied().map(face(Some(node))))
                .collect(),
            shape => shape.triangles().into_iter().map(face(None)).collect(),
        }
    }
}
