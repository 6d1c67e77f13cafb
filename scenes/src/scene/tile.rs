//! The cells of a `tiles` grid.

use super::Piece;
use glam::DVec2;
use surefoot_controller::dim2::Role;

/// What fills one 1×1 cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Nothing: `.` or a space.
    Empty,
    /// A block: `#`.
    Full,
    /// A 45° floor that rises to the right: `/`.
    Rising,
    /// A 45° floor that falls to the right: `\`.
    Falling,
    /// A one-way platform along the top edge: `-`.
    OneWay,
    /// A ladder: `H`.
    Ladder,
}

impl Tile {
    /// Every kind of cell.
    pub const ALL: &[Self] =
        &[Self::Empty, Self::Full, Self::Rising, Self::Falling, Self::OneWay, Self::Ladder];

    /// The character that draws it in a scene file.
    pub fn symbol(self) -> char {
        match self {
            Self::Empty => '.',
            Self::Full => '#',
            Self::Rising => '/',
            Self::Falling => '\\',
            Self::OneWay => '-',
            Self::Ladder => 'H',
        }
    }

    /// The cell that `symbol` draws, if any.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        let symbol = if symbol == ' ' { '.' } else { symbol };
        Self::ALL.iter().copied().find(|tile| tile.symbol() == symbol)
    }

    /// The role that it has whatever its solid says.
    pub(super) fn own_role(self) -> Option<Role> {
        match self {
            Self::OneWay => Some(Role::OneWay),
            Self::Ladder => Some(Role::Ladder),
            _ => None,
        }
    }

    /// What fills a cell whose lower left corner is `min`.
    pub(super) fn piece(self, min: DVec2) -> Option<Piece> {
        match self {
            Self::Empty => None,
            Self::OneWay => Some(Piece::Segment([min + DVec2::Y, min + 1.0])),
            Self::Full | Self::Ladder => Some(Piece::Box { min, max: min + 1.0 }),
            Self::Rising => Some(Piece::Convex(vec![min, min + DVec2::X, min + 1.0])),
            Self::Falling => Some(Piece::Convex(vec![min, min + DVec2::X, min + DVec2::Y])),
        }
    }
}
