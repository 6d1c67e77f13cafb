//! Rules on each item of one layer, from what it says and what its layer and neighbours are.

use super::selectors::Selectors;
use super::stance::{Basis, Purpose, Stance};
use super::words::{self, Clue, Meaning};
use super::{Ground, Ruling};
use crate::Treatment::{self, Ladder, OneWay, Skip, Solid, Spawn};
use crate::import::plan::{Content, Item, Layer, Look};

/// Where this share of a layer is marked as solid, the designer marks all that is.
const MARKED_SHARE: f64 = 0.25;
/// Where this share of a layer has shapes, whole blocks among them, the rest is decoration.
const SHAPED_SHARE: f64 = 0.5;
/// The share of its cell that a block covers at least.
const BLOCK: f64 = 0.95;

/// What holds for a whole layer.
pub(super) struct Judge<'a> {
    layer: &'a Layer,
    stance: &'a Stance,
    selectors: &'a Selectors<'a>,
    ground: Ground,
    clues: Vec<Option<Clue>>,
    marks_its_solids: bool,
    shapes_its_solids: bool,
    /// A value of this IntGrid is named as ground, by the designer or by an override.
    names_its_solids: bool,
}

fn clue_of(layer: &Layer, item: &Item) -> Option<Clue> {
    use Meaning::*;
    match (words::stated(&item.labels), words::named(&item.labels)) {
        // An enemy collides too, and a ladder or a platform that collides is still one.
        (Some(stated), Some(named)) => {
            let is_actor =
                layer.content == Content::Objects && matches!(named.meaning, Moving | Thing | Player | Start);
            let is_special = matches!(
                (named.meaning, stated.meaning),
                (OneWay | Ladder, Passable | Collision) | (Platform, Collision)
            );
            Some(if is_actor || is_special || !words::outweighs(&stated, Some(&named)) {
                named
            } else {
                stated
            })
        }
        (stated, named) => stated.or(named),
    }
}

fn is_marked_solid(clue: Option<&Clue>) -> bool {
    clue.is_some_and(|clue| clue.is_property && matches!(clue.meaning, Meaning::Collision | Meaning::Terrain))
}

impl<'a> Judge<'a> {
    pub fn new(layer: &'a Layer, stance: &'a Stance, selectors: &'a Selectors<'a>, ground: Ground) -> Self {
        let clues: Vec<_> = layer.items.iter().map(|item| clue_of(layer, item)).collect();
        let all: usize = layer.items.iter().map(Item::count).sum();
        let share = |holds: &dyn Fn(&Item, Option<&Clue>) -> bool| {
            let items = layer.items.iter().zip(&clues).filter(|(item, clue)| holds(item, clue.as_ref()));
            items.map(|(item, _)| item.count()).sum::<usize>() as f64 / all as f64
        };
        let is_block =
            |item: &Item| item.figures.iter().map(|figure| figure.amount(layer.cell)).sum::<f64>() >= BLOCK;
        let has_shaped_block = layer.items.iter().any(|item| item.look == Look::Shaped && is_block(item));
        let is_chosen =
            |item: &Item| selectors.for_labels(layer, item).is_some_and(|each| each.treatment == Solid);
        let is_ground =
            |clue: &Clue| matches!(clue.meaning, Meaning::Collision | Meaning::Terrain | Meaning::Material);
        let is_for_collision = stance.is_for_collision();
        Self {
            marks_its_solids: share(&|_, clue| {
                is_marked_solid(clue)
                    || clue.is_some_and(|clue| clue.is_property && clue.meaning == Meaning::OneWay)
            }) >= MARKED_SHARE
                && share(&|_, clue| is_marked_solid(clue)) > 0.0,
            shapes_its_solids: has_shaped_block && share(&|item, _| item.look == Look::Shaped) > SHAPED_SHARE,
            names_its_solids: layer.items.iter().any(is_chosen)
                || (!is_for_collision && clues.iter().flatten().any(is_ground)),
            layer,
            stance,
            selectors,
            ground,
            clues,
        }
    }

    pub fn rulings(&self) -> Vec<Ruling> {
        let rule = |(item, clue): (&Item, &Option<Clue>)| {
            let ruling = self.overridden(item).unwrap_or_else(|| self.guessed(item, clue.as_ref()));
            let has_no_shape = item.figures.is_empty() && matches!(ruling.treatment, Solid | OneWay | Ladder);
            if has_no_shape { Ruling::new(Skip, "a point or a text has no shape") } else { ruling }
        };
        self.layer.items.iter().zip(&self.clues).map(rule).collect()
    }

    fn overridden(&self, item: &Item) -> Option<Ruling> {
        let (row, labels) =
            (self.selectors.for_row(self.layer, item), self.selectors.for_labels(self.layer, item));
        let selector = row.or(labels)?;
        let ruling = Ruling::new(selector.treatment, format!("override `{}`", selector.text));
        Some(Ruling {
            rank: u8::MAX,
            is_named_ground: row.is_none() && selector.treatment == Solid,
            ..ruling
        })
    }

    fn guessed(&self, item: &Item, clue: Option<&Clue>) -> Ruling {
        if let Purpose::Only(treatment) = self.stance.purpose {
            return self.as_its_layer(treatment);
        }
        if let Some(ruling) = clue.and_then(|clue| self.by_its_own_word(item, clue)) {
            return ruling;
        }
        match self.stance.purpose {
            Purpose::Mostly(Solid) => self.in_solid_layer(item, clue),
            Purpose::Mostly(Spawn) | Purpose::Unknown => self.in_other_layer(item, clue),
            Purpose::Mostly(treatment) | Purpose::Only(treatment) => self.as_its_layer(treatment),
        }
    }

    fn as_its_layer(&self, treatment: Treatment) -> Ruling {
        let rank = if self.stance.basis == Basis::Override { u8::MAX } else { 0 };
        Ruling { rank, ..Ruling::new(treatment, &self.stance.why) }
    }

    /// One-ways, ladders and spawns count in any layer, and what is not terrain counts in none.
    fn by_its_own_word(&self, item: &Item, clue: &Clue) -> Option<Ruling> {
        use Meaning as M;
        let is_object = self.layer.content == Content::Objects;
        let is_enemy = self.stance.meaning == Some(M::Thing) && is_object;
        let treatment = match clue.meaning {
            M::OneWay if !is_enemy => OneWay,
            M::Ladder => Ladder,
            M::Player | M::Start if is_enemy && clue.meaning == M::Start => Skip,
            M::Player | M::Start => {
                let all = words::meanings(&clue.words);
                let rank = 1 + 2 * u8::from(all.contains(&M::Player)) + u8::from(all.contains(&M::Start));
                return Some(Ruling { rank, ..Ruling::new(Spawn, clue.reason()) });
            }
            M::Hazard
                if !item.cells().is_empty()
                    && self.stance.is_solid()
                    && self.stance.basis == Basis::Property =>
            {
                return None;
            }
            M::Scenery if is_object && self.stance.is_for_collision() => return None,
            M::Moving | M::Passable | M::Liquid | M::Hazard | M::Thing | M::Scenery => Skip,
            _ => return None,
        };
        Some(Ruling::new(treatment, clue.reason()))
    }

    /// The ruling on an item that says that it is ground of some kind.
    fn as_ground(&self, clue: &Clue) -> Option<Ruling> {
        let ruling = Ruling::new(Solid, clue.reason());
        match clue.meaning {
            Meaning::Platform if self.stance.meaning != Some(Meaning::Platform) => {
                Some(Ruling { is_platform: true, ..ruling })
            }
            Meaning::Platform | Meaning::Collision | Meaning::Terrain => Some(ruling),
            Meaning::Material if self.layer.content == Content::Values => Some(ruling),
            _ => None,
        }
    }

    fn in_solid_layer(&self, item: &Item, clue: Option<&Clue>) -> Ruling {
        if let Some(ruling) = clue.and_then(|clue| self.as_ground(clue)) {
            return ruling;
        }
        let Stance { basis, .. } = *self.stance;
        let is_picture = self.layer.content == Content::Objects && item.look == Look::Plain;
        let takes_all = self.stance.is_for_collision() || (basis == Basis::Override && !is_picture);
        match self.layer.content {
            Content::Values if self.names_its_solids && basis != Basis::Override => {
                Ruling::doubtful(Skip, "other values are named as ground, and this one is not")
            }
            Content::Values if self.layer.items.len() > 1 && basis != Basis::Override => {
                Ruling::doubtful(Solid, format!("{}, and the value's name says nothing", self.stance.why))
            }
            Content::Objects if basis == Basis::Fallback && !item.labels.names.is_empty() => {
                Ruling::new(Skip, "nothing says that it is solid")
            }
            _ if takes_all => self.as_its_layer(Solid),
            _ if self.marks_its_solids && item.look != Look::Shaped => {
                Ruling::new(Skip, "the solids of this layer are marked, and this is not")
            }
            _ if self.shapes_its_solids && item.look == Look::Plain => {
                Ruling::new(Skip, "the solids of this layer have collision shapes, and this has none")
            }
            _ => self.as_its_layer(Solid),
        }
    }

    fn in_other_layer(&self, item: &Item, clue: Option<&Clue>) -> Ruling {
        let is_object = self.layer.content == Content::Objects;
        let hints_count = match self.ground {
            Ground::Open => true,
            Ground::Traced => self.layer.content != Content::Tiles,
            Ground::Chosen => false,
        };
        match clue.filter(|clue| clue.is_property || hints_count).and_then(|clue| self.as_ground(clue)) {
            Some(ruling) => ruling,
            None if self.stance.purpose == Purpose::Mostly(Spawn) => self.as_its_layer(Spawn),
            None if !is_object && hints_count && item.look == Look::Shaped => {
                Ruling::new(Solid, "the tiles have collision shapes")
            }
            None if !is_object && hints_count => Ruling::doubtful(Skip, &self.stance.why),
            None => Ruling::new(Skip, &self.stance.why),
        }
    }
}
