//! Gathers loose cells into pictures or rectangles, at a cost that ignores the space between them.

use crate::Tile;
use glam::IVec2;
use std::collections::HashMap;

/// A picture is at most this many cells wide and high, so that it reads well as text.
const PICTURE_SIDE: i32 = 100;

/// A cell by its column and its row, counted downwards.
#[derive(Clone, Copy)]
pub(super) struct Drawn {
    pub at: IVec2,
    pub tile: Tile,
}

/// A rectangle of like cells.
pub(super) struct Block {
    pub at: IVec2,
    pub size: IVec2,
    pub tile: Tile,
}

/// Each picture's top left cell, and its rows.
pub(super) fn pictures(mut cells: Vec<Drawn>) -> Vec<(IVec2, Vec<Vec<Tile>>)> {
    let square = |cell: &Drawn| (cell.at.y.div_euclid(PICTURE_SIDE), cell.at.x.div_euclid(PICTURE_SIDE));
    cells.sort_by_key(square);
    let picture = |cells: &[Drawn]| {
        let first = cells.iter().fold(IVec2::MAX, |first, cell| first.min(cell.at));
        let mut rows: Vec<Vec<Tile>> = Vec::new();
        for cell in cells {
            let [x, y] = (cell.at - first).to_array().map(|steps| steps as usize);
            rows.resize(rows.len().max(y + 1), Vec::new());
            let row = &mut rows[y];
            row.resize(row.len().max(x + 1), Tile::Empty);
            row[x] = cell.tile;
        }
        (first, rows)
    };
    cells.chunk_by(|a, b| square(a) == square(b)).map(picture).collect()
}

/// Joins cells into runs along each row, and runs of the same span into rectangles.
/// One-ways are edges, and stay one row high.
pub(super) fn rectangles(mut cells: Vec<Drawn>) -> Vec<Block> {
    cells.sort_by_key(|cell| (cell.at.y, cell.at.x));
    let continues = |a: &Drawn, b: &Drawn| a.tile == b.tile && a.at.wrapping_add(IVec2::X) == b.at;
    let mut blocks: Vec<Block> = Vec::new();
    let mut latest_by_column: HashMap<i32, usize> = HashMap::new();
    for run in cells.chunk_by(continues) {
        let (Drawn { at, tile }, width) = (run[0], run.len() as i32);
        let fits = |above: &&mut Block| {
            above.tile == tile && above.size.x == width && above.at.y.wrapping_add(above.size.y) == at.y
        };
        match latest_by_column.get(&at.x).and_then(|&index| blocks.get_mut(index)).filter(fits) {
            Some(above) if tile != Tile::OneWay => above.size.y += 1,
            _ => {
                latest_by_column.insert(at.x, blocks.len());
                blocks.push(Block { at, size: IVec2::new(width, 1), tile });
            }
        }
    }
    blocks
}
