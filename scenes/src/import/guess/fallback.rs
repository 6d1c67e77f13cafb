//! Picks the layer that is the ground, when none says so.

use super::layer_role::{Basis, Purpose};
use super::selectors::Selectors;
use super::words::Meaning;
use super::{Ground, LayerGuess};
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

/// Makes the likeliest layer solid if the level has no ground. If that was a warning, says so.
pub(super) fn promote(guesses: &mut [LayerGuess<'_>], selectors: &Selectors<'_>) -> Option<String> {
    let extents =
        guesses.iter().filter(|guess| !guess.layer.has_parallax).filter_map(|guess| extent(guess.layer));
    let level = extents.reduce(Bounds::union)?;
    let solid_layers = guesses.iter().filter(|guess| guess.role.is_solid());
    let ground: f64 = solid_layers.map(|guess| breadth(guess.layer, guess.solids())).sum();
    let is_named = guesses.iter().flat_map(|guess| &guess.choices).any(|choice| choice.is_named_ground);
    if is_named || is_wide(ground, level) {
        return None;
    }
    // A few solids in a corner leave room only for a layer of cells that is not scenery.
    let is_candidate = |guess: &LayerGuess<'_>| {
        may_be_ground(guess)
            && (ground == 0.0
                || (guess.role.purpose == Purpose::Unknown && guess.layer.content != Content::Objects))
    };
    let rivals =
        guesses.iter().filter(|guess| is_candidate(guess) && guess.layer.content != Content::Objects).count();
    let candidates =
        guesses.iter_mut().filter(|guess| is_candidate(guess)).map(|guess| (likelihood(guess, level), guess));
    let (likelihood, guess) = candidates.max_by(|a, b| a.0.cmp(&b.0))?;
    let is_alone = rivals == 1 && ground == 0.0 && likelihood.has_cells;
    let why = match (likelihood.has_wide_solids, is_alone) {
        (true, _) => "the layer holds the level's other solids",
        (false, true) => "it is the only layer that can be the ground",
        (false, false) => "it is the layer that looks most like ground",
    };
    (guess.role.purpose, guess.role.basis, guess.role.why) =
        (Purpose::Mostly(Treatment::Solid), Basis::Fallback, why.to_owned());
    guess.classify(selectors, Ground::Open);
    let doubt = format!(
        "no layer says that it is the ground, so `{}` was picked; --solid names another",
        guess.layer.title
    );
    (!likelihood.has_wide_solids && !is_alone).then_some(doubt)
}

pub(super) fn is_wide(breadth: f64, level: Bounds) -> bool {
    breadth > 0.0 && breadth >= WIDE_SHARE * (level.max.x - level.min.x)
}

/// The widths of the objects, and of the columns that hold the cells, added up.
pub(super) fn breadth<'a>(layer: &Layer, items: impl Iterator<Item = &'a Item>) -> f64 {
    let (mut objects, mut columns) = (0.0, HashSet::new());
    for item in items {
        let Bounds { min, max } = item.bounds();
        objects += if item.cells().is_empty() { max.x - min.x } else { 0.0 };
        columns.extend(item.cells().iter().map(|cell| (cell.sheet, cell.at.x)));
    }
    objects + columns.len() as f64 * layer.cell.x
}

fn may_be_ground(guess: &LayerGuess<'_>) -> bool {
    let is_scenery = guess.role.meaning == Some(Meaning::Scenery) && guess.role.basis == Basis::Name;
    let is_open =
        guess.role.purpose == Purpose::Unknown || (is_scenery && guess.layer.content != Content::Objects);
    is_open && !guess.layer.items.is_empty() && guess.layer.content != Content::Art
}

fn likelihood(guess: &LayerGuess<'_>, level: Bounds) -> Likelihood {
    let (layer, size) = (guess.layer, level.max - level.min);
    let cells: usize = layer.items.iter().map(|item| item.cells().len()).sum();
    let nameless = layer.items.iter().filter(|item| item.labels.names.is_empty() && !item.figures.is_empty());
    // Where some outlines are typed as floors or walls, the untyped ones trace the rest.
    let traces = guess.solids().any(|item| item.look == Look::Drawn);
    let traced = nameless.clone().filter(|item| traces && item.look == Look::Drawn);
    Likelihood {
        has_wide_solids: is_wide(breadth(layer, guess.solids().chain(traced)), level),
        has_cells: cells > 0,
        is_not_scenery: guess.role.purpose == Purpose::Unknown,
        is_not_backdrop: (cells as f64) < BACKDROP_SHARE * (size / layer.cell).element_product(),
        is_int_grid: layer.content == Content::Values,
        is_visible: !layer.is_hidden,
        is_named_main: guess.role.meaning == Some(Meaning::Main) && !is_numbered(layer),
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
