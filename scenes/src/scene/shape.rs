//! The outlines of 2D solids, and the convex pieces that they fall into.

use super::{Tile, polygon};
use glam::DVec2;
use surefoot_controller::dim2::Role;

/// A solid's outline, as the designer drew it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// An upright box.
    Box {
        /// The lower left corner.
        min: DVec2,
        /// The upper right corner.
        max: DVec2,
    },
    /// Any simple outline, counter-clockwise.
    Polygon(Vec<DVec2>),
    /// A thin line, solid from both sides.
    Polyline(Vec<DVec2>),
    /// A disc.
    Circle {
        /// Its centre.
        center: DVec2,
        /// Its radius.
        radius: f64,
    },
    /// A grid of 1×1 cells.
    Tiles {
        /// The lower left corner of the grid.
        origin: DVec2,
        /// The cells, top row first. Rows may differ in length.
        rows: Vec<Vec<Tile>>,
    },
}

/// A convex part of a shape: what becomes one collider.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    /// An upright box.
    Box {
        /// The lower left corner.
        min: DVec2,
        /// The upper right corner.
        max: DVec2,
    },
    /// A convex outline, counter-clockwise.
    Convex(Vec<DVec2>),
    /// A line from one point to another.
    Segment([DVec2; 2]),
    /// A disc.
    Circle {
        /// Its centre.
        center: DVec2,
        /// Its radius.
        radius: f64,
    },
}

/// An upright box around something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lower left corner.
    pub min: DVec2,
    /// The upper right corner.
    pub max: DVec2,
}

impl Bounds {
    /// The smallest box around `points`; with none, a box of no size at the origin.
    pub fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes.reduce(Self::union).unwrap_or(Self { min: DVec2::ZERO, max: DVec2::ZERO })
    }

    /// Its centre.
    pub fn center(self) -> DVec2 {
        (self.min + self.max) / 2.0
    }

    /// The smallest box around both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

impl Piece {
    /// The smallest upright box around it.
    pub fn bounds(&self) -> Bounds {
        match *self {
            Self::Box { min, max } => Bounds { min, max },
            Self::Convex(ref points) => Bounds::around(points.iter().copied()),
            Self::Segment(ends) => Bounds::around(ends),
            Self::Circle { center, radius } => Bounds { min: center - radius, max: center + radius },
        }
    }
}

impl Shape {
    /// Its convex parts: one for each cell or segment, and few for a concave polygon.
    pub fn pieces(&self) -> Vec<Piece> {
        match *self {
            Self::Box { min, max } => vec![Piece::Box { min, max }],
            Self::Circle { center, radius } => vec![Piece::Circle { center, radius }],
            Self::Polygon(ref outline) => {
                polygon::convex_parts(outline).unwrap_or_default().into_iter().map(Piece::Convex).collect()
            }
            Self::Polyline(ref points) => {
                let segments = points.windows(2).filter(|ends| ends[0] != ends[1]);
                segments.map(|ends| Piece::Segment([ends[0], ends[1]])).collect()
            }
            Self::Tiles { origin, ref rows } => {
                filled_cells(origin, rows).filter_map(|(corner, tile)| tile.piece(corner)).collect()
            }
        }
    }

    /// For a grid, the role of its own that each of [`Self::pieces`] has, if any.
    pub(super) fn cell_roles(&self) -> impl Iterator<Item = Option<Role>> {
        let rows = if let Self::Tiles { rows, .. } = self { &rows[..] } else { &[] };
        filled_cells(DVec2::ZERO, rows).map(|(_, tile)| tile.own_role())
    }

    /// A number that [`Self::pieces`] does not exceed, found without making them.
    pub(crate) fn most_pieces(&self) -> usize {
        match self {
            Self::Box { .. } | Self::Circle { .. } => 1,
            Self::Polygon(points) | Self::Polyline(points) => points.len(),
            Self::Tiles { origin, rows } => filled_cells(*origin, rows).count(),
        }
    }

    /// The smallest upright box around all that is solid in it.
    pub fn bounds(&self) -> Bounds {
        match *self {
            Self::Box { min, max } => Bounds { min, max },
            Self::Circle { center, radius } => Bounds { min: center - radius, max: center + radius },
            Self::Polygon(ref points) | Self::Polyline(ref points) => Bounds::around(points.iter().copied()),
            Self::Tiles { origin, ref rows } => {
                Bounds::around(filled_cells(origin, rows).flat_map(|(corner, _)| [corner, corner + 1.0]))
            }
        }
    }
}

/// Each cell that is not empty, with its lower left corner.
fn filled_cells(origin: DVec2, rows: &[Vec<Tile>]) -> impl Iterator<Item = (DVec2, Tile)> {
    rows.iter().rev().enumerate().flat_map(move |(y, row)| {
        let filled = row.iter().enumerate().filter(|&(_, &tile)| tile != Tile::Empty);
        filled.map(move |(x, &tile)| (origin + DVec2::new(x as f64, y as f64), tile))
    })
}
