//! Rules on each item of one layer, from what it says and what its layer and neighbours are.

use super::layer_role::{Basis, LayerRole, Purpose};
use super::selectors::Selectors;
use super::words::{self, Keyword, Meaning};
use super::{Choice, Doubt, Ground};
use crate::Treatment::{self, Ladder, OneWay, Skip, Solid, Spawn};
use crate::import::plan::{Content, Item, Layer, Look};

/// Where this share of a layer is marked as solid, the designer marks all that is.
const MARKED_SHARE: f64 = 0.25;
/// Where this share of a layer has shapes, whole blocks among them, the rest is decoration.
const SHAPED_SHARE: f64 = 0.5;
/// The share of its cell that a block covers at least.
const BLOCK: f64 = 0.95;
/// The least rank of a spawn that says that it is the player's.
pub(super) const PLAYER_RANK: u8 = 3;

/// Decides what each item of one layer is, from facts about the layer as a whole.
pub(super) struct Classifier<'a> {
    layer: &'a Layer,
    role: &'a LayerRole,
    selectors: &'a Selectors<'a>,
    ground: Ground,
    keywords: Vec<Option<Keyword>>,
    marks_its_solids: bool,
    shapes_its_solids: bool,
    /// A value of this IntGrid is named as ground, by the designer or by an override.
    names_its_solids: bool,
    has_several_values: bool,
}

fn keyword_of(layer: &Layer, item: &Item) -> Option<Keyword> {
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

fn is_marked_solid(word: Option<&Keyword>) -> bool {
    word.is_some_and(|word| word.is_property && matches!(word.meaning, Meaning::Collision | Meaning::Terrain))
}

impl<'a> Classifier<'a> {
    pub fn new(layer: &'a Layer, role: &'a LayerRole, selectors: &'a Selectors<'a>, ground: Ground) -> Self {
        let keywords: Vec<_> = layer.items.iter().map(|item| keyword_of(layer, item)).collect();
        let all: usize = layer.items.iter().map(Item::count).sum();
        let share = |holds: &dyn Fn(&Item, Option<&Keyword>) -> bool| {
            let items = layer.items.iter().zip(&keywords).filter(|(item, word)| holds(item, word.as_ref()));
            items.map(|(item, _)| item.count()).sum::<usize>() as f64 / all as f64
        };
        let is_block =
            |item: &Item| item.figures.iter().map(|figure| figure.amount(layer.cell)).sum::<f64>() >= BLOCK;
        let has_shaped_block = layer.items.iter().any(|item| item.look == Look::Shaped && is_block(item));
        let is_chosen =
            |item: &Item| selectors.for_labels(layer, item).is_some_and(|each| each.treatment == Solid);
        let is_ground = |word: &Keyword| {
            matches!(word.meaning, Meaning::Collision | Meaning::Terrain | Meaning::Material)
        };
        let is_for_collision = role.is_for_collision();
        Self {
            marks_its_solids: share(&|_, word| {
                is_marked_solid(word)
                    || word.is_some_and(|word| word.is_property && word.meaning == Meaning::OneWay)
            }) >= MARKED_SHARE
                && share(&|_, word| is_marked_solid(word)) > 0.0,
            shapes_its_solids: has_shaped_block && share(&|item, _| item.look == Look::Shaped) > SHAPED_SHARE,
            names_its_solids: layer.items.iter().any(is_chosen)
                || (!is_for_collision && keywords.iter().flatten().any(is_ground)),
            has_several_values: layer
                .items
                .windows(2)
                .any(|pair| pair[0].labels.names != pair[1].labels.names),
            layer,
            role,
            selectors,
            ground,
            keywords,
        }
    }

    pub fn choices(&self) -> Vec<Choice> {
        let rule = |(item, word): (&Item, &Option<Keyword>)| {
            let choice = self.overridden(item).unwrap_or_else(|| self.guessed(item, word.as_ref()));
            let has_no_shape = item.figures.is_empty() && choice.treatment.is_terrain();
            if has_no_shape { Choice::new(Skip, "a point or a text has no shape") } else { choice }
        };
        self.layer.items.iter().zip(&self.keywords).map(rule).collect()
    }

    fn overridden(&self, item: &Item) -> Option<Choice> {
        let (row, labels) =
            (self.selectors.for_row(self.layer, item), self.selectors.for_labels(self.layer, item));
        let selector = row.or(labels)?;
        let choice = Choice::new(selector.treatment, format!("override `{}`", selector.text));
        Some(Choice {
            rank: Choice::OVERRIDDEN,
            is_named_ground: row.is_none() && selector.treatment == Solid,
            ..choice
        })
    }

    fn guessed(&self, item: &Item, word: Option<&Keyword>) -> Choice {
        if let Purpose::Only(treatment) = self.role.purpose {
            return self.as_its_layer(treatment);
        }
        if let Some(choice) =
            word.and_then(|word| self.by_its_own_word(item, word)).or_else(|| self.by_its_art(item, word))
        {
            return choice;
        }
        match self.role.purpose {
            Purpose::Mostly(Solid) => self.in_solid_layer(item, word),
            Purpose::Mostly(Spawn) | Purpose::Unknown => self.in_other_layer(item, word),
            Purpose::Mostly(treatment) | Purpose::Only(treatment) => self.as_its_layer(treatment),
        }
    }

    fn as_its_layer(&self, treatment: Treatment) -> Choice {
        let rank = if self.role.basis == Basis::Override { Choice::OVERRIDDEN } else { 0 };
        Choice { rank, ..Choice::new(treatment, &self.role.why) }
    }

    /// One-ways, ladders and spawns count in any layer, and what is not terrain counts in none.
    fn by_its_own_word(&self, item: &Item, word: &Keyword) -> Option<Choice> {
        use Meaning as M;
        let is_object = self.layer.content == Content::Objects;
        let is_enemy = self.role.meaning == Some(M::Thing) && is_object;
        let treatment = match word.meaning {
            M::OneWay if !is_enemy => OneWay,
            M::Ladder => Ladder,
            M::Start if is_enemy && !words::has_any(&self.layer.title, &["checkpoint"]) => Skip,
            M::Start
                if item
                    .labels
                    .names
                    .iter()
                    .flat_map(|name| words::meanings(name))
                    .any(|it| it == M::Thing) =>
            {
                return Some(Choice::new(Skip, "it is the spawn of a pickup or a creature"));
            }
            M::Player | M::Start => {
                let all = words::meanings(&word.words);
                let rank = 1 + 2 * u8::from(all.contains(&M::Player)) + u8::from(all.contains(&M::Start));
                return Some(Choice { rank, ..Choice::new(Spawn, word.reason()) });
            }
            M::Hazard
                if !item.cells().is_empty() && self.role.is_solid() && self.role.basis == Basis::Property =>
            {
                return None;
            }
            M::Scenery if is_object && self.role.is_for_collision() => return None,
            M::Moving | M::Passable | M::Liquid | M::Hazard | M::Thing | M::Scenery => Skip,
            _ => return None,
        };
        Some(Choice::new(treatment, word.reason()))
    }

    /// A tile that rules draw on a cell may be tagged as what the cell is.
    fn by_its_art(&self, item: &Item, word: Option<&Keyword>) -> Option<Choice> {
        let telling = item.labels.hints.iter().filter(|hint| !words::is_hanging(hint)).find_map(|hint| {
            let treatment = match words::meanings(hint).into_iter().min()? {
                Meaning::OneWay => OneWay,
                Meaning::Ladder => Ladder,
                _ => return None,
            };
            Some(Choice::new(treatment, format!("its tile is tagged `{hint}`")))
        });
        if self.layer.content == Content::Art {
            return Some(Choice {
                doubt: telling.map(|_| Doubt::TaggedArt),
                ..Choice::new(Skip, "it is only a picture")
            });
        }
        telling.map(|choice| Choice { doubt: word.map(|_| Doubt::TaggedArt), ..choice })
    }

    /// The choice for an item that says that it is ground of some kind.
    fn as_ground(&self, word: &Keyword) -> Option<Choice> {
        let choice = Choice::new(Solid, word.reason());
        match word.meaning {
            Meaning::Platform if self.role.meaning != Some(Meaning::Platform) => {
                Some(Choice { is_platform: true, ..choice })
            }
            Meaning::Platform | Meaning::Collision | Meaning::Terrain => Some(choice),
            Meaning::Material if self.layer.content == Content::Values => Some(choice),
            _ => None,
        }
    }

    fn in_solid_layer(&self, item: &Item, word: Option<&Keyword>) -> Choice {
        if let Some(choice) = word.and_then(|word| self.as_ground(word)) {
            return choice;
        }
        let LayerRole { basis, .. } = *self.role;
        let is_picture = self.layer.content == Content::Objects && item.look == Look::Plain;
        let takes_all = self.role.is_for_collision() || (basis == Basis::Override && !is_picture);
        match self.layer.content {
            Content::Values if self.names_its_solids && basis != Basis::Override => {
                Choice::new(Skip, "other values are named as ground, and this one is not")
                    .doubted(Doubt::Unexplained)
            }
            Content::Values if self.has_several_values && basis != Basis::Override => {
                Choice::new(Solid, format!("{}, and the value's name says nothing", self.role.why))
                    .doubted(Doubt::MuteValue)
            }
            Content::Objects if basis == Basis::Fallback && !item.labels.names.is_empty() => {
                Choice::new(Skip, "nothing says that it is solid")
            }
            _ if takes_all => self.as_its_layer(Solid),
            _ if self.marks_its_solids && item.look != Look::Shaped => {
                Choice::new(Skip, "the solids of this layer are marked, and this is not")
            }
            _ if self.shapes_its_solids && item.look == Look::Plain => {
                Choice::new(Skip, "the solids of this layer have collision shapes, and this has none")
            }
            _ => self.as_its_layer(Solid),
        }
    }

    fn in_other_layer(&self, item: &Item, word: Option<&Keyword>) -> Choice {
        let is_object = self.layer.content == Content::Objects;
        let hints_count = match self.ground {
            Ground::Open => true,
            Ground::Traced => self.layer.content != Content::Tiles,
            Ground::Chosen => false,
        };
        match word.filter(|word| word.is_property || hints_count).and_then(|word| self.as_ground(word)) {
            Some(choice) => choice,
            None if self.role.purpose == Purpose::Mostly(Spawn) => self.as_its_layer(Spawn),
            None if !is_object && hints_count && item.look == Look::Shaped => {
                Choice::new(Solid, "the tiles have collision shapes")
            }
            None if !is_object && hints_count => {
                Choice::new(Skip, &self.role.why).doubted(Doubt::Unexplained)
            }
            None => Choice::new(Skip, &self.role.why),
        }
    }
}
