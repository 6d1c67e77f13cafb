//! Tells tile layers that only picture the ground from those that are it.
//!
//! Many levels have a layer made for collision, and a `Ground` layer of art beneath it. In others
//! the collision layer adds only a few slopes or walls, and `Ground` is solid too.

use super::layer_role::{Basis, Purpose};
use super::selectors::Selectors;
use super::{Choice, Doubt, Ground, LayerGuess};
use crate::import::index::Index;
use crate::import::plan::{Cell, Content, Item, Layer};
use crate::{Bounds, Treatment};

/// A layer is art if collision lies on this share of its ledges, or has this share of its area.
const TRACED_SHARE: f64 = 0.5;

/// Says whether there was any art.
pub(super) fn set_aside(guesses: &mut [LayerGuess<'_>], selectors: &Selectors<'_>) -> bool {
    let tracers = guesses.iter().filter(|guess| traces(guess));
    let solids: Vec<_> = tracers.flat_map(|guess| guess.solids().map(|item| (guess.layer, item))).collect();
    if solids.is_empty() || !guesses.iter().any(may_be_art) {
        return false;
    }
    let amount: f64 = solids.iter().map(|&(layer, item)| amount(layer, item)).sum();
    let index = Index::new(solids.iter().flat_map(|&(layer, item)| boxes(layer, item)));
    let has_collision_layer =
        guesses.iter().any(|guess| guess.role.is_for_collision() && guess.solids().next().is_some());
    let mut is_any_art = false;
    for guess in guesses.iter_mut().filter(|guess| may_be_art(guess)) {
        let cells: usize = guess.layer.items.iter().map(Item::count).sum();
        let is_covered = covered_share(guess.layer, &guess.layer.ledges(), &index) >= TRACED_SHARE;
        if is_covered || amount >= TRACED_SHARE * cells as f64 {
            guess.role.purpose = Purpose::Unknown;
            guess.role.why = "it is art: another layer holds the collision".to_owned();
            guess.classify(selectors, Ground::Traced);
            if has_collision_layer && is_covered {
                drop_flags(guess, &index);
            }
            is_any_art = true;
        }
    }
    is_any_art
}

fn traces(guess: &LayerGuess<'_>) -> bool {
    guess.role.is_for_collision() || guess.layer.content == Content::Values
}

fn may_be_art(guess: &LayerGuess<'_>) -> bool {
    let is_open = guess.role.is_solid() || guess.role.purpose == Purpose::Unknown;
    let has_tiles = guess.layer.content == Content::Tiles && !guess.layer.items.is_empty();
    has_tiles && is_open && !traces(guess) && guess.role.basis == Basis::Name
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

/// Tiles of art may still be marked as solid. That is in doubt only where the collision leaves them out.
fn drop_flags(guess: &mut LayerGuess<'_>, collision: &Index) {
    let items = guess.layer.items.iter().zip(&mut guess.choices);
    for (item, choice) in items.filter(|(_, choice)| choice.is_firm_ground() && !choice.is_overridden()) {
        let doubt = (covered_share(guess.layer, item.cells(), collision) < 1.0).then_some(Doubt::MaybeSolid);
        *choice = Choice { doubt, ..Choice::new(Treatment::Skip, &guess.role.why) };
    }
}

fn covered_share(layer: &Layer, cells: &[Cell], collision: &Index) -> f64 {
    let corners = cells.iter().map(|&cell| layer.corner(cell));
    let covered =
        corners.filter(|&min| collision.near(Bounds { min, max: min + layer.cell }).next().is_some());
    covered.count() as f64 / cells.len() as f64
}
