//! Painting the cells of a grid, which grows to hold them.

use std::iter::repeat_n;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{Shape, Solid, Tile};

/// Points tried for each metre of a stroke, so that a quick one leaves no gaps.
const SAMPLES: f64 = 4.0;

pub(super) fn is_grid(solid: &Solid) -> bool {
    matches!(solid.shape, Shape::Tiles { .. })
}

/// Whether it is a grid that reaches to within a cell of `point`.
pub(super) fn is_beside(solid: &Solid, point: DVec2) -> bool {
    is_grid(solid) && {
        let bounds = solid.shape.bounds();
        point.cmpge(bounds.min - 1.0).all() && point.cmple(bounds.max + 1.0).all()
    }
}

/// `solid`, with `tile` in each cell along the stroke; `None` if that leaves no cell filled.
pub(super) fn painted(solid: &Solid, [from, to]: [DVec2; 2], tile: Tile) -> Option<Solid> {
    let mut solid = solid.clone();
    let Shape::Tiles { origin, rows } = &mut solid.shape else { return Some(solid) };
    let steps = (from.distance(to) * SAMPLES).ceil().max(1.0);
    (0..=steps as usize).for_each(|step| set(origin, rows, from.lerp(to, step as f64 / steps), tile));
    rows.iter().flatten().any(|&cell| cell != Tile::Empty).then_some(solid)
}

fn set(origin: &mut DVec2, rows: &mut Vec<Vec<Tile>>, point: DVec2, tile: Tile) {
    let cell = |origin: DVec2| (point - origin).floor();
    if tile != Tile::Empty {
        let lacking = (-cell(*origin)).max(DVec2::ZERO);
        rows.iter_mut().for_each(|row| drop(row.splice(..0, repeat_n(Tile::Empty, lacking.x as usize))));
        rows.extend(repeat_n(vec![Tile::Empty], lacking.y as usize));
        *origin -= lacking;
        let above = (cell(*origin).y as usize + 1).saturating_sub(rows.len());
        rows.splice(..0, repeat_n(vec![Tile::Empty], above));
    }
    let DVec2 { x, y } = cell(*origin);
    let Some(row) = rows.iter_mut().rev().nth(y as usize).filter(|_| x >= 0.0 && y >= 0.0) else { return };
    if tile != Tile::Empty && row.len() <= x as usize {
        row.resize(x as usize + 1, Tile::Empty);
    }
    row.get_mut(x as usize).into_iter().for_each(|place| *place = tile);
}
