//! The solids of a layer of cells. What a `tiles` picture can draw goes into one; any other tile
//! is a solid of its own.

use super::grid::{self, Drawn};
use super::outline::{rounded, shifted};
use super::{Builder, Refusal, Taken};
use crate::import::plan::{Item, Layer, Look, Sheet};
use crate::{Bounds, Shape, Tile, Treatment};
use glam::{DVec2, IVec2};
use std::collections::HashSet;

impl Builder<'_> {
    pub(super) fn add_cells(&mut self, layer: &Layer, taken: &[Taken<'_>]) -> Result<(), Refusal> {
        let is_metre = rounded(self.to_metres.transform_vector2(layer.cell)).abs() == DVec2::ONE;
        let mut pictures = vec![Vec::new(); layer.sheets.len()];
        for &(item, treatment) in taken {
            let Some(first) = item.cells().first() else { continue };
            let name = |sheet: u32, at: IVec2| {
                format!("{} cell {},{}", layer.sheets[sheet as usize].title, at.x, at.y)
            };
            let shapes = self.shapes_of_cell(item, treatment, &name(first.sheet, first.at))?;
            if let Some(tile) = symbol(&shapes, treatment).filter(|_| is_metre) {
                item.cells()
                    .iter()
                    .for_each(|cell| pictures[cell.sheet as usize].push(Drawn { at: cell.at, tile }));
                continue;
            }
            for &cell in item.cells() {
                let corner = rounded(self.to_metres.transform_point2(layer.corner(cell)));
                for shape in &shapes {
                    self.add(layer, name(cell.sheet, cell.at), shifted(shape, corner), treatment)?;
                }
            }
        }
        layer.sheets.iter().zip(pictures).try_for_each(|(sheet, cells)| self.add_picture(layer, sheet, cells))
    }

    /// In metres from the cell's top left corner.
    fn shapes_of_cell(
        &mut self,
        item: &Item,
        treatment: Treatment,
        title: &str,
    ) -> Result<Vec<Shape>, Refusal> {
        let mut shapes = Vec::new();
        for figure in &item.figures {
            shapes.extend(self.shapes(&figure.moved(self.to_metres), title)?);
        }
        let Some(Bounds { min, max }) = shapes.iter().map(Shape::bounds).reduce(Bounds::union) else {
            return Ok(shapes);
        };
        let is_sloped = shapes.iter().any(|shape| matches!(shape, Shape::Polygon(_)));
        if treatment == Treatment::OneWay && item.look == Look::Shaped && is_sloped && stands_in_rows(item) {
            self.report
                .warnings
                .push(format!("the one-way tile of `{title}` was made flat: in a row, its shape is a saw"));
            return Ok(vec![Shape::Box { min, max }]);
        }
        Ok(shapes)
    }

    fn add_picture(&mut self, layer: &Layer, sheet: &Sheet, cells: Vec<Drawn>) -> Result<(), Refusal> {
        let origin = self.to_metres.transform_point2(sheet.origin);
        let corner = |at: IVec2| rounded(origin + DVec2::new(at.x.into(), -f64::from(at.y)));
        let (whole, rest) = cells
            .into_iter()
            .partition(|cell| self.merges && !matches!(cell.tile, Tile::Rising | Tile::Falling));
        let boxes = grid::rectangles(whole).into_iter().map(|block| {
            let (top_left, size) = (corner(block.at), block.size.as_dvec2());
            let (min, max) = (rounded(top_left - size * DVec2::Y), rounded(top_left + size * DVec2::X));
            match block.tile {
                Tile::OneWay => (block.at, Shape::Polyline(vec![top_left, max]), Treatment::OneWay),
                Tile::Ladder => (block.at, Shape::Box { min, max }, Treatment::Ladder),
                _ => (block.at, Shape::Box { min, max }, Treatment::Solid),
            }
        });
        let pictures = grid::pictures(rest).into_iter().map(|(at, rows)| {
            let origin = rounded(corner(at) - rows.len() as f64 * DVec2::Y);
            (at, Shape::Tiles { origin, rows }, Treatment::Solid)
        });
        for (at, shape, treatment) in boxes.chain(pictures) {
            if let Some(solid) = self.add(layer, sheet.title.clone(), shape, treatment)? {
                solid.cell =
                    Some(at).filter(|at| at.as_dvec2().abs().max_element() <= crate::limits::COORDINATE);
            }
        }
        Ok(())
    }
}

/// Whether most of its cells have their like beside them.
fn stands_in_rows(item: &Item) -> bool {
    let cells: HashSet<_> = item.cells().iter().map(|cell| (cell.sheet, cell.at)).collect();
    let has_neighbour = |(sheet, at): &&(u32, IVec2)| {
        [IVec2::X, IVec2::NEG_X].iter().any(|&step| cells.contains(&(*sheet, at.wrapping_add(step))))
    };
    2 * cells.iter().filter(has_neighbour).count() > cells.len()
}

/// The cell of a `tiles` picture that is the same as `shapes`, if there is one.
fn symbol(shapes: &[Shape], treatment: Treatment) -> Option<Tile> {
    let (top_right, bottom_left, bottom_right) = (DVec2::X, DVec2::NEG_Y, DVec2::new(1.0, -1.0));
    match (shapes, treatment) {
        ([Shape::Box { min, max }], _) if (*min, *max) == (bottom_left, top_right) => Some(match treatment {
            Treatment::OneWay => Tile::OneWay,
            Treatment::Ladder => Tile::Ladder,
            _ => Tile::Full,
        }),
        ([Shape::Polygon(points)], Treatment::Solid) if points.len() == 3 => {
            let has = |top| [top, bottom_left, bottom_right].iter().all(|corner| points.contains(corner));
            has(top_right).then_some(Tile::Rising).or(has(DVec2::ZERO).then_some(Tile::Falling))
        }
        _ => None,
    }
}
