//! Picks the layer that is the ground, when none says so.

use super::selectors::Selectors;
use super::stance::{Basis, Purpose};
use super::words::Meaning;
use super::{Case, Ground};
use crate::import::plan::{Content, Item, Layer, Look};
use crate::{Bounds, Treatment};
use std::collections::HashSet;

/// Solids that lie along this share of the level's width are its ground, and not a few blocks on it.
const WIDE_SHARE: f64 = 0.25;
/// A layer that fills this share of the level is a backdrop.
const BACKDROP_SHARE: f64 = 0.9;

/// How likely a layer is to be the ground. The first field counts most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likelihood {
    has_wide_solids: bool,
    has_cells: bool,
    is_not_scenery: bool,
    is_not_backdrop: bool,
    is_int_grid: bool,
    is_visible: bool,
    is_named_main: bool,
    ledges: usize,
}

/// Makes the likeliest layer solid if the level has no ground. If that was a choice, says so.
pub(super) fn promote(cases: &mut [Case<'_>], selectors: &Selectors<'_>) -> Option<String> {
    let extents = cases.iter().filter(|case| !case.layer.has_parallax).filter_map(|case| extent(case.layer));
    let level = extents.reduce(Bounds::union)?;
    let solid_layers = cases.iter().filter(|case| case.stance.is_solid());
    let ground: f64 = solid_layers.map(|case| breadth(case.layer, case.solids())).sum();
    let is_named = cases.iter().flat_map(|case| &case.rulings).any(|ruling| ruling.is_named_ground);
    if is_named || is_wide(ground, level) {
        return None;
    }
    // A few solids in a corner leave room only for a layer of cells that is not scenery.
    let is_candidate = |case: &Case<'_>| {
        may_be_ground(case)
            && (ground == 0.0
                || (case.stance.purpose == Purpose::Unknown && case.layer.content != Content::Objects))
    };
    let rivals =
        cases.iter().filter(|case| is_candidate(case) && case.layer.content != Content::Objects).count();
    let candidates =
        cases.iter_mut().filter(|case| is_candidate(case)).map(|case| (likelihood(case, level), case));
    let (likelihood, case) = candidates.max_by(|a, b| a.0.cmp(&b.0))?;
    let is_alone = rivals == 1 && ground == 0.0 && likelihood.has_cells;
    let why = match (likelihood.has_wide_solids, is_alone) {
        (true, _) => "the layer holds the level's other solids",
        (false, true) => "it is the only layer that can be the ground",
        (false, false) => "it is the layer that looks most like ground",
    };
    (case.stance.purpose, case.stance.basis, case.stance.why) =
        (Purpose::Mostly(Treatment::Solid), Basis::Fallback, why.to_owned());
    case.judge(selectors, Ground::Open);
    let doubt = format!(
        "no layer says that it is the ground, so `{}` was picked; --solid names another",
        case.layer.title
    );
    (!likelihood.has_wide_solids && !is_alone).then_some(doubt)
}

fn is_wide(breadth: f64, level: Bounds) -> bool {
    breadth > 0.0 && breadth >= WIDE_SHARE * (level.max.x - level.min.x)
}

/// The widths of the objects, and of the columns that hold the cells, added up.
fn breadth<'a>(layer: &Layer, items: impl Iterator<Item = &'a Item>) -> f64 {
    let (mut objects, mut columns) = (0.0, HashSet::new());
    for item in items {
        let Bounds { min, max } = item.bounds();
        objects += if item.cells().is_empty() { max.x - min.x } else { 0.0 };
        columns.extend(item.cells().iter().map(|cell| (cell.sheet, cell.at.x)));
    }
    objects + columns.len() as f64 * layer.cell.x
}

fn may_be_ground(case: &Case<'_>) -> bool {
    let is_scenery = case.stance.meaning == Some(Meaning::Scenery) && case.stance.basis == Basis::Name;
    let is_open =
        case.stance.purpose == Purpose::Unknown || (is_scenery && case.layer.content != Content::Objects);
    is_open && !case.layer.items.is_empty()
}

fn likelihood(case: &Case<'_>, level: Bounds) -> Likelihood {
    let (layer, size) = (case.layer, level.max - level.min);
    let cells: usize = layer.items.iter().map(|item| item.cells().len()).sum();
    let nameless = layer.items.iter().filter(|item| item.labels.names.is_empty() && !item.figures.is_empty());
    // Where some outlines are typed as floors or walls, the untyped ones trace the rest.
    let traces = case.solids().any(|item| item.look == Look::Drawn);
    let traced = nameless.clone().filter(|item| traces && item.look == Look::Drawn);
    Likelihood {
        has_wide_solids: is_wide(breadth(layer, case.solids().chain(traced)), level),
        has_cells: cells > 0,
        is_not_scenery: case.stance.purpose == Purpose::Unknown,
        is_not_backdrop: (cells as f64) < BACKDROP_SHARE * (size / layer.cell).element_product(),
        is_int_grid: layer.content == Content::Values,
        is_visible: !layer.is_hidden,
        is_named_main: case.stance.meaning == Some(Meaning::Main) && !is_numbered(layer),
        ledges: if cells == 0 { nameless.count() } else { layer.ledges().len() },
    }
}

/// Tiled's own `Tile Layer 2` says nothing.
fn is_numbered(layer: &Layer) -> bool {
    layer.labels.names.iter().any(|name| name.starts_with("Tile Layer"))
}

fn extent(layer: &Layer) -> Option<Bounds> {
    let of_item = |item: &Item| match item.cells() {
        [] => item.bounds(),
        cells => Bounds::around(
            cells.iter().map(|&cell| layer.corner(cell)).flat_map(|min| [min, min + layer.cell]),
        ),
    };
    layer.items.iter().filter(|item| !item.figures.is_empty()).map(of_item).reduce(Bounds::union)
}
