//! Tells tile layers that only picture the ground from those that are it.
//!
//! Many levels have a layer made for collision, and a `Ground` layer of art beneath it. In others
//! the collision layer adds only a few slopes or walls, and `Ground` is solid too.

use super::selectors::Selectors;
use super::stance::{Basis, Purpose};
use super::{Case, Ground};
use crate::Bounds;
use crate::import::index::Index;
use crate::import::plan::{Content, Item, Layer};

/// A layer is art if collision lies on this share of its ledges, or has this share of its area.
const TRACED_SHARE: f64 = 0.5;

/// Says whether there was any art.
pub(super) fn set_aside(cases: &mut [Case<'_>], selectors: &Selectors<'_>) -> bool {
    let tracers = cases.iter().filter(|case| traces(case));
    let solids: Vec<_> = tracers.flat_map(|case| case.solids().map(|item| (case.layer, item))).collect();
    if solids.is_empty() || !cases.iter().any(may_be_art) {
        return false;
    }
    let amount: f64 = solids.iter().map(|&(layer, item)| amount(layer, item)).sum();
    let index = Index::new(solids.iter().flat_map(|&(layer, item)| boxes(layer, item)));
    let mut is_any_art = false;
    for case in cases.iter_mut().filter(|case| may_be_art(case)) {
        let cells: usize = case.layer.items.iter().map(Item::count).sum();
        if amount >= TRACED_SHARE * cells as f64 || is_covered(case.layer, &index) {
            case.stance.purpose = Purpose::Unknown;
            case.stance.why = "it is art: another layer holds the collision".to_owned();
            case.judge(selectors, Ground::Traced);
            is_any_art = true;
        }
    }
    is_any_art
}

fn traces(case: &Case<'_>) -> bool {
    case.stance.is_for_collision() || case.layer.content == Content::Values
}

fn may_be_art(case: &Case<'_>) -> bool {
    let is_open = case.stance.is_solid() || case.stance.purpose == Purpose::Unknown;
    let has_tiles = case.layer.content == Content::Tiles && !case.layer.items.is_empty();
    has_tiles && is_open && !traces(case) && case.stance.basis == Basis::Name
}

/// Its area, or the length of its lines, in cells.
fn amount(layer: &Layer, item: &Item) -> f64 {
    item.figures.iter().map(|figure| figure.amount(layer.cell)).sum::<f64>() * item.count() as f64
}

fn boxes<'a>(layer: &'a Layer, item: &'a Item) -> impl Iterator<Item = Bounds> + 'a {
    let Bounds { min, max } = item.bounds();
    let cells = item.cells().iter().map(|&cell| layer.corner(cell));
    let corners = cells.chain(item.cells().is_empty().then(Default::default));
    corners.map(move |corner| Bounds { min: corner + min, max: corner + max })
}

fn is_covered(layer: &Layer, collision: &Index) -> bool {
    let ledges = layer.ledges();
    let corners = ledges.iter().map(|&cell| layer.corner(cell));
    let covered =
        corners.filter(|&min| collision.near(Bounds { min, max: min + layer.cell }).next().is_some());
    covered.count() as f64 >= TRACED_SHARE * ledges.len() as f64
}
