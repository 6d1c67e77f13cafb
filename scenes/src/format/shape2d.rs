//! The keys that give a 2D solid its shape.

use super::table::Table;
use super::value_type::{LENGTH, List, Point, Row, Text};
use super::writer::{Literal, Verbatim, Writer};
use crate::scene::polygon::{self, Flaw};
use crate::{Bounds, Shape, Tile, limits};
use glam::DVec2;

pub(super) fn read(table: &mut Table<'_, '_>) -> Option<Shape> {
    table.require_one_of("shape", &["box", "polygon", "polyline", "circle", "tiles"]);
    let shapes = [
        read_box(table).map(|Bounds { min, max }| Shape::Box { min, max }),
        read_polygon(table),
        read_polyline(table),
        read_circle(table),
        read_tiles(table),
    ];
    shapes.into_iter().flatten().next()
}

/// The key `box`: any two opposite corners.
pub(super) fn read_box(table: &mut Table<'_, '_>) -> Option<Bounds> {
    let bounds = Bounds::around(table.get("box", Row::<_, 2>(Point))?);
    if bounds.min.cmpeq(bounds.max).any() {
        table.refuse("box", "`box` has no area", "give two opposite corners; a thin line is a `polyline`");
    }
    Some(bounds)
}

fn read_polygon(table: &mut Table<'_, '_>) -> Option<Shape> {
    let outline = polygon::tidied(table.get("polygon", List(Point))?);
    if outline.len() > limits::POLYGON_POINTS {
        let cause = format!("`polygon` is over the limit of {} points", limits::POLYGON_POINTS);
        table.refuse("polygon", cause, "split it into several solids");
        return None;
    }
    match polygon::convex_parts(&outline) {
        Ok(_) => return Some(Shape::Polygon(outline)),
        Err(Flaw::NoArea) => {
            let fix = "give at least three points that are not in line; a thin line is a `polyline`";
            table.refuse("polygon", "`polygon` has no area", fix);
        }
        Err(Flaw::Crosses([from, to])) => {
            let cause = format!("`polygon` crosses itself between {} and {}", from.literal(), to.literal());
            table.refuse("polygon", cause, "list the points in order around the outline, or split it in two");
        }
    }
    None
}

fn read_polyline(table: &mut Table<'_, '_>) -> Option<Shape> {
    let mut points = table.get("polyline", List(Point))?;
    points.dedup();
    if points.len() < 2 {
        table.refuse("polyline", "`polyline` has no length", "give at least two different points");
    }
    Some(Shape::Polyline(points))
}

fn read_circle(table: &mut Table<'_, '_>) -> Option<Shape> {
    table.optional_table("circle", |circle| {
        let center = circle.require("center", Point);
        let radius = circle.require("radius", LENGTH);
        Some(Shape::Circle { center: center?, radius: radius? })
    })
}

/// The `box` of a table that can have no other shape.
pub(super) fn read_only_box(table: &mut Table<'_, '_>) -> Option<Bounds> {
    table.require_one_of("shape", &["box"]);
    read_box(table)
}

fn read_tiles(table: &mut Table<'_, '_>) -> Option<Shape> {
    let picture = table.get("tiles", Text);
    let origin = table.get("origin", Point).unwrap_or_default();
    if table.has("origin") && !table.has("tiles") {
        table.refuse("origin", "`origin` only places `tiles`", "remove it, and move the shape's own points");
    }
    let picture = picture?;
    let lines: Vec<_> =
        picture.trim_end().lines().map(str::trim_end).skip_while(|line| line.is_empty()).collect();
    let width = lines.iter().map(|line| line.len()).max();
    let Some(width) = width else {
        table.refuse("tiles", "`tiles` is blank", "draw at least one row of cells");
        return None;
    };
    if (origin + DVec2::new(width as f64, lines.len() as f64)).max_element() > limits::COORDINATE {
        let cause = format!("`tiles` reaches past the limit of {} m from the origin", limits::COORDINATE);
        table.refuse("tiles", cause, "make the grid smaller, or move its `origin`");
        return None;
    }
    let row = |line: &str| line.chars().map(|symbol| Tile::from_symbol(symbol).ok_or(symbol)).collect();
    let rows: Result<_, char> = lines.into_iter().map(row).collect();
    rows.map(|rows| Shape::Tiles { origin, rows }).map_err(|symbol| refuse_cell(table, symbol)).ok()
}

fn refuse_cell(table: &Table<'_, '_>, symbol: char) {
    let symbols: String = Tile::ALL.iter().flat_map(|tile| [tile.symbol(), ' ']).collect();
    let cause = format!("`tiles` has the unknown cell {symbol:?}");
    table.refuse_letter("tiles", symbol, cause, format!("draw with {symbols}and spaces"));
}

pub(super) fn write(writer: &mut Writer, shape: &Shape) {
    match shape {
        Shape::Box { min, max } => writer.set("box", &[*min, *max]),
        Shape::Polygon(outline) => writer.set("polygon", &outline[..]),
        Shape::Polyline(points) => writer.set("polyline", &points[..]),
        Shape::Circle { center, radius } => {
            let circle = format!("{{ center = {}, radius = {} }}", center.literal(), radius.literal());
            writer.set("circle", &Verbatim(circle));
        }
        Shape::Tiles { origin, rows } => {
            writer.set("tiles", &Verbatim(format!("'''\n{}'''", picture(rows))));
            writer.set_unless("origin", origin, &DVec2::ZERO);
        }
    }
}

fn picture(rows: &[Vec<Tile>]) -> String {
    let lines = rows.iter().enumerate().flat_map(|(index, row)| {
        // A blank first or last line would be dropped, and the grid would shift.
        let filler = (row.is_empty() && (index == 0 || index + 1 == rows.len())).then_some(&Tile::Empty);
        row.iter().chain(filler).map(|tile| tile.symbol()).chain(['\n'])
    });
    lines.collect()
}
