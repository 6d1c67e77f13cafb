//! The terrain and the spawn of a 2D scene.

use super::{Bounds, Crate, Cue, Goal, Imported, Link, Piece, Route, Shape, Track, Walker, Zones};
use glam::{DVec2, IVec2};
use surefoot_controller::dim2::Role;

/// A side-on level.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Level2d {
    /// Where the middle of the character's feet starts.
    pub spawn: DVec2,
    /// The layers that do not exist for the character.
    pub ignore_layers: Vec<String>,
    /// The terrain, in the order of the file.
    pub solids: Vec<Solid>,
    /// The `[[ladder]]` boxes. A solid's `tiles` may hold more ladders.
    pub ladders: Vec<Bounds>,
    /// The hazards, springs and checkpoints.
    pub zones: Zones<Shape>,
    /// The enemies.
    pub walkers: Vec<Walker>,
    /// The dynamic boxes.
    pub crates: Vec<Crate>,
    /// The places that must be reachable, or must not.
    pub goals: Vec<Goal>,
    /// What a game did to the character.
    pub cues: Vec<Cue>,
    /// Which ladders, zones and goals came from a level editor.
    pub imported: Imported,
    /// The level editor's file that is read on every load.
    pub link: Option<Link>,
}

/// One `[[solid]]`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solid {
    /// Its outline.
    pub shape: Shape,
    /// What reports call it.
    pub name: Option<String>,
    /// The layer that it is on.
    pub layer: String,
    /// For whole cells from a level editor: the column and the row there of its top left cell.
    pub cell: Option<IVec2>,
    /// Whether it blocks only what comes from above.
    pub one_way: bool,
    /// Whether it hurts what touches it.
    pub hazard: bool,
    /// Where it travels.
    pub route: Route,
    /// Degrees a second, counter-clockwise about the centre of its bounds.
    pub spin: f64,
    /// What it did in a game. That adds to its route and its spin.
    pub track: Track,
}

/// A convex part of a solid, and what it is to a character.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SolidPart {
    /// Its outline, where the solid is drawn.
    pub piece: Piece,
    /// Solid, one-way, ladder or character.
    pub role: Role,
}

impl Solid {
    /// The layer of a solid that names none.
    pub const DEFAULT_LAYER: &str = "default";

    /// A nameless, still solid on the default layer.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            name: None,
            layer: Self::DEFAULT_LAYER.to_owned(),
            cell: None,
            one_way: false,
            hazard: false,
            route: Route::default(),
            spin: 0.0,
            track: Track::default(),
        }
    }

    /// What a report calls its part nearest to `point`, such as `ground cell 12,27`: its name and,
    /// if it came from a level editor's grid, the column and the row there. `point` is where the
    /// solid is drawn, and should lie inside the part that is meant.
    pub fn name_at(&self, point: DVec2) -> Option<String> {
        let Some(first) = self.cell else { return self.name.clone() };
        let Bounds { min, max } = self.shape.bounds();
        let last = ((max - min).round() - 1.0).max(DVec2::ZERO);
        let steps = DVec2::new(point.x - min.x, max.y - point.y).floor().clamp(DVec2::ZERO, last);
        let cell = first + steps.as_ivec2();
        Some(format!("{} cell {},{}", self.name.as_ref().unwrap_or(&self.layer), cell.x, cell.y))
    }

    /// Whether it travels, spins, comes or goes.
    pub fn moves(&self) -> bool {
        self.spin != 0.0 || self.route.moves() || self.track.is_given()
    }

    /// The pieces of its shape, each with its role.
    pub fn parts(&self) -> Vec<SolidPart> {
        let blocking = if self.track.is_character { Role::Character } else { Role::Solid };
        let whole = if self.one_way { Role::OneWay } else { blocking };
        let roles = self.shape.cell_roles().chain(std::iter::repeat(None));
        let part = |(piece, role): (Piece, Option<Role>)| SolidPart { piece, role: role.unwrap_or(whole) };
        self.shape.pieces().into_iter().zip(roles).map(part).collect()
    }
}
