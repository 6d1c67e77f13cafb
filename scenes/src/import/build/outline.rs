//! The simplest scene shapes that cover a figure.

use crate::import::plan::Figure;
use crate::scene::polygon::{self, Flaw};
use crate::{Bounds, Shape, limits};
use glam::DVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::slice::FloatSlice;

/// Coordinates are rounded to this many a metre: far finer than a pixel, and short to write.
const STEPS: f64 = 1e6;

pub(super) struct Outlined {
    pub shapes: Vec<Shape>,
    /// What was odd about the figure, in words that follow its name.
    pub remark: Option<&'static str>,
}

pub(super) fn rounded(point: DVec2) -> DVec2 {
    // Adding zero turns -0 into 0.
    (point * STEPS).round() / STEPS + 0.0
}

/// The error follows the figure's name too.
pub(super) fn shapes(figure: &Figure) -> Result<Outlined, String> {
    let plain = |shape| Ok(Outlined { shapes: vec![shape], remark: None });
    let mut points: Vec<_> = figure.points().into_iter().map(rounded).collect();
    points.dedup();
    if points.len() < 2 {
        return Ok(Outlined { shapes: Vec::new(), remark: Some("has no size, and was left out") });
    }
    if let Figure::Line(_) = figure {
        return plain(Shape::Polyline(points));
    }
    if points.len() > limits::POLYGON_POINTS {
        return Err(format!("is over the limit of {} points", limits::POLYGON_POINTS));
    }
    match circle(figure).map_or_else(|| simple(points.clone()), Ok) {
        Ok(shape) => plain(shape),
        Err(Flaw::NoArea) => plain(Shape::Polyline(polygon::tidied(points))),
        Err(Flaw::Crosses(_)) if points.len() > limits::CROSSED_POINTS => Err(format!(
            "crosses itself, and is over the limit of {} points for that",
            limits::CROSSED_POINTS
        )),
        Err(Flaw::Crosses(_)) => Ok(Outlined {
            shapes: untangled(&points),
            remark: Some("crosses itself; all that it encloses was taken"),
        }),
    }
}

/// `shape`, which [`shapes`] made, in another place.
pub(super) fn shifted(shape: &Shape, by: DVec2) -> Shape {
    let shift = |point: &DVec2| rounded(*point + by);
    match shape {
        Shape::Box { min, max } => Shape::Box { min: shift(min), max: shift(max) },
        Shape::Polygon(points) => Shape::Polygon(points.iter().map(shift).collect()),
        Shape::Polyline(points) => Shape::Polyline(points.iter().map(shift).collect()),
        Shape::Circle { center, radius } => Shape::Circle { center: shift(center), radius: *radius },
        Shape::Tiles { origin, rows } => Shape::Tiles { origin: shift(origin), rows: rows.clone() },
    }
}

fn circle(figure: &Figure) -> Option<Shape> {
    let Figure::Ellipse(place) = figure else { return None };
    let (a, b) = (place.x_axis, place.y_axis);
    let radii = rounded(DVec2::new(a.length(), b.length()));
    let is_round = radii.x == radii.y && radii.x > 0.0 && a.dot(b).abs() < radii.x / STEPS;
    is_round.then(|| Shape::Circle { center: rounded(place.translation), radius: radii.x })
}

/// A box or a polygon, as the reader of scene files would make it.
fn simple(points: Vec<DVec2>) -> Result<Shape, Flaw> {
    let outline = polygon::tidied(points);
    let Bounds { min, max } = Bounds::around(outline.iter().copied());
    match &polygon::convex_parts(&outline)?[..] {
        [part] if part.len() == 4 && part.iter().all(|point| (point.cmpeq(min) | point.cmpeq(max)).all()) => {
            Ok(Shape::Box { min, max })
        }
        _ => Ok(Shape::Polygon(outline)),
    }
}

/// Outlines that do not cross, around all that `points` wind about.
fn untangled(points: &[DVec2]) -> Vec<Shape> {
    let Bounds { min, max } = Bounds::around(points.iter().copied());
    let regions = Vec::from_iter(points.iter().map(DVec2::to_array)).simplify_shape(FillRule::NonZero);
    // A polygon has no holes, so the regions are cut through the middle of each.
    let cut = |hole: &Vec<[f64; 2]>| {
        let x = Bounds::around(hole.iter().copied().map(DVec2::from_array)).center().x;
        vec![[x, min.y - 1.0], [x, max.y + 1.0]]
    };
    let cuts: Vec<_> = regions.iter().flat_map(|region| region.iter().skip(1)).map(cut).collect();
    let regions = if cuts.is_empty() { regions } else { regions.slice_by(&cuts, FillRule::NonZero) };
    let outlines = regions.iter().filter_map(|region| region.first());
    outlines
        .filter_map(|outline| simple(outline.iter().map(|&point| rounded(point.into())).collect()).ok())
        .collect()
}
