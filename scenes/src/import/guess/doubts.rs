//! Guesses that may well be wrong, each as a warning with the flag that settles it.

use super::fallback::{breadth, is_wide};
use super::layer_role::{Basis, Purpose};
use super::words::{self, Meaning};
use super::{Choice, LayerGuess, part_of};
use crate::import::plan::{Content, Item, Layer, Look};
use crate::{Bounds, Treatment};
use std::collections::{BTreeMap, BTreeSet};

/// A collision layer with more kinds of tile than this is art that collides, and its tiles are no code.
const MOST_KINDS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    /// Skipped, and nothing says what it is.
    Unexplained,
    /// Not solid, though something says that it is solid.
    MaybeSolid,
    /// An IntGrid value that is solid only by its layer.
    MuteValue,
    /// Solid beside the main ground, though it may be art or one-way.
    SecondSolid,
    /// A collision layer has a few kinds of tile, which may not all mean solid.
    TileKinds,
    /// Taken as a ladder, though it may be decoration.
    Prop,
    /// The tile that is drawn on it is tagged as something else than its layer says.
    TaggedArt,
    /// Taken as the player's spawn, though it may be an item's or an enemy's.
    WhoseSpawn,
}

/// `room` is the map, if it has edges.
pub(super) fn of(guesses: &[LayerGuess<'_>], room: Option<Bounds>) -> Vec<String> {
    let main = main_ground(guesses);
    let mut warnings = Vec::new();
    for (index, guess) in guesses.iter().enumerate() {
        let of_solids = has_tile_kinds(guess).then_some(Doubt::TileKinds);
        let of_solids =
            of_solids.or(main.filter(|&main| main != index && is_second(guess)).map(|_| Doubt::SecondSolid));
        // Shapes with no word on them may trace the ground, if they lie along enough of it.
        let bare = || guess.layer.items.iter().filter(|item| is_bare_shape(item));
        let span = bare().map(Item::bounds).reduce(Bounds::union).map_or(0.0, |it| it.max.x - it.min.x);
        let traced = breadth(guess.layer, bare()).min(span);
        let may_trace =
            guess.role.purpose == Purpose::Unknown && room.is_none_or(|room| is_wide(traced, room));
        let mut doubted: BTreeMap<Doubt, Vec<&Item>> = BTreeMap::new();
        for (item, choice) in
            guess.layer.items.iter().zip(&guess.choices).filter(|(_, it)| !it.is_overridden())
        {
            let doubt = choice.doubt.or_else(|| match choice.treatment {
                Treatment::Solid => of_solids,
                Treatment::Skip if may_trace && is_bare_shape(item) => Some(Doubt::Unexplained),
                _ => of_item(guess, item, choice),
            });
            doubt.into_iter().for_each(|doubt| doubted.entry(doubt).or_default().push(item));
        }
        warnings.extend(doubted.iter().map(|(doubt, items)| doubt.warning(guess.layer, items)));
    }
    warnings
}

fn is_bare_shape(item: &Item) -> bool {
    item.look == Look::Drawn && item.labels == Default::default() && !item.figures.is_empty()
}

/// The layer that is most plainly the ground, if there is one that is solid as a whole.
fn main_ground(guesses: &[LayerGuess<'_>]) -> Option<usize> {
    let weight = |guess: &LayerGuess<'_>| {
        let is_platforms = guess.role.meaning == Some(Meaning::Platform);
        (guess.role.is_for_collision(), !is_platforms, guess.solids().map(Item::count).sum::<usize>())
    };
    let solid =
        guesses.iter().enumerate().filter(|(_, it)| it.role.is_solid() && it.solids().next().is_some());
    solid.max_by_key(|(_, guess)| weight(guess)).map(|(index, _)| index)
}

/// Whether it may be art or one-way, beside the main ground.
fn is_second(guess: &LayerGuess<'_>) -> bool {
    let is_stated = guess.role.is_for_collision() || guess.role.basis >= Basis::Property;
    let may_be_art = guess.layer.content != Content::Objects;
    !is_stated && (may_be_art || guess.role.meaning == Some(Meaning::Platform))
}

fn has_tile_kinds(guess: &LayerGuess<'_>) -> bool {
    let is_mute = |item: &Item| {
        item.look == Look::Plain
            && words::stated(&item.labels).or_else(|| words::named(&item.labels)).is_none()
    };
    let guessed = guess
        .layer
        .items
        .iter()
        .zip(&guess.choices)
        .filter(|(_, it)| it.is_firm_ground() && !it.is_overridden());
    let kinds = || kinds(guessed.map(|(item, _)| item).filter(|item| is_mute(item)));
    guess.layer.content == Content::Tiles
        && guess.role.is_for_collision()
        && (2..=MOST_KINDS).contains(&kinds().len())
}

fn kinds<'a>(items: impl Iterator<Item = &'a Item>) -> BTreeSet<&'a str> {
    items.filter_map(|item| item.labels.ids.first().map(String::as_str)).collect()
}

/// The doubt that the names of an item, or else of its layer, leave.
fn of_item(guess: &LayerGuess<'_>, item: &Item, choice: &Choice) -> Option<Doubt> {
    use Meaning::*;
    if guess.layer.has_parallax || words::stated(&item.labels).is_some() {
        return None;
    }
    let names =
        if words::named(&item.labels).is_some() { &item.labels.names } else { &guess.layer.labels.names };
    let all: Vec<_> = names.iter().flat_map(|name| words::meanings(name)).collect();
    let (is_object, is_scenery) =
        (guess.layer.content == Content::Objects, guess.role.meaning == Some(Scenery));
    match (choice.treatment, all.iter().min()) {
        (Treatment::Skip, _) if is_scenery || item.figures.is_empty() => None,
        (Treatment::Skip, Some(Thing)) => {
            all.iter().any(|it| matches!(it, Collision | Platform | Terrain)).then_some(Doubt::MaybeSolid)
        }
        (Treatment::Skip, Some(Material)) => is_object.then_some(Doubt::MaybeSolid),
        (Treatment::Ladder, _)
            if guess.layer.content != Content::Values && guess.role.basis < Basis::Property =>
        {
            (is_scenery || all.contains(&Scenery) || names.iter().any(|name| words::is_hanging(name)))
                .then_some(Doubt::Prop)
        }
        (Treatment::Spawn, _) if !all.contains(&Player) => {
            item.labels.names.iter().any(|name| words::has_unknown_word(name)).then_some(Doubt::WhoseSpawn)
        }
        _ => None,
    }
}

impl Doubt {
    fn warning(self, layer: &Layer, items: &[&Item]) -> String {
        let count: usize = items.iter().map(|item| item.count()).sum();
        let noun = if layer.content == Content::Objects { "object" } else { "cell" };
        let (plural, were) = if count == 1 { ("", "was") } else { ("s", "were") };
        let (title, first) = (&layer.title, items[0]);
        let these = format!("{count} {noun}{plural} of `{title}` {were}");
        let row = format!(
            "{title}/{}",
            first.labels.hints.first().cloned().unwrap_or_else(|| part_of(layer, first))
        );
        let it = if items.len() == layer.items.len() && self != Self::WhoseSpawn { title } else { &row };
        match self {
            Self::Unexplained => format!(
                "{these} skipped because nothing says what they are; --solid or --skip `{it}` settles it"
            ),
            Self::MaybeSolid => {
                format!("{these} not taken as solid, but may be; --solid or --skip `{it}` settles it")
            }
            Self::MuteValue => format!(
                "{these} taken as solid though their values do not say so; --solid, --one-way or --skip `{row}` settles it"
            ),
            Self::SecondSolid => format!(
                "{these} taken as solid beside other ground, but may be art or one-way; --solid, --one-way or --skip `{it}` settles it"
            ),
            Self::TileKinds => {
                let kinds = Vec::from_iter(kinds(items.iter().copied()));
                format!(
                    "`{title}` has several kinds of tile ({}), and all were taken as solid; --one-way, --ladder or --skip `{title}/{}` takes one kind, and --solid `{title}` all",
                    kinds.join(", "),
                    kinds.last().unwrap_or(&"tiles")
                )
            }
            Self::Prop => {
                format!("{these} taken as a ladder but may be a prop; --ladder or --skip `{it}` settles it")
            }
            Self::TaggedArt => format!(
                "{these} drawn with tiles whose tags say otherwise than the layer; --one-way, --ladder, --solid or --skip `{row}` settles it"
            ),
            Self::WhoseSpawn => {
                format!("the spawn `{row}` may be an item's or an enemy's; --spawn names the player's")
            }
        }
    }
}
