//! The cells of a `tiles` grid.

use super::Piece;
use glam::DVec2;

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
}

impl Tile {
    /// Every kind of cell.
    pub const ALL: &[Self] = &[Self::Empty, Self::Full, Self::Rising, Self::Falling];

    /// The character that draws it in a scene file.
    pub fn symbol(self) -> char {
        match self {
            Self::Empty => '.',
            Self::Full => '#',
            Self::Rising => '/',
            Self::Falling => '\\',
        }
    }

    /// The cell that `symbol` draws, if any.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        let symbol = if symbol == ' ' { '.' } else { symbol };
        Self::ALL.iter().copied().find(|tile| tile.symbol() == symbol)
    }

    /// What is solid in a cell whose lower left corner is `min`.
    pub(super) fn piece(self, min: DVec2) -> Option<Piece> {
        match self {
            Self::Empty => None,
            Self::Full => Some(Piece::Box { min, max: min + 1.0 }),
            Self::Rising => Some(Piece::Convex(vec![min, min + DVec2::X, min + 1.0])),
            Self::Falling => Some(Piece::Convex(vec![min, min + DVec2::X, min + DVec2::Y])),
        }
    }
}
