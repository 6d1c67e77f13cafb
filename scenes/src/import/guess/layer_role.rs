//! What a layer as a whole is taken for.

use super::selectors::Selectors;
use super::words::{self, Keyword, Meaning};
use crate::Treatment;
use crate::import::plan::Layer;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    /// All of it is treated like this, whatever its items say.
    Only(Treatment),
    /// Its items are treated like this, unless they say otherwise.
    Mostly(Treatment),
    /// Nothing says.
    Unknown,
}

/// Where a layer's purpose comes from, the weakest first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Basis {
    /// It was the likeliest, when nothing else was solid.
    Fallback,
    Name,
    Property,
    Override,
}

pub(super) struct LayerRole {
    pub purpose: Purpose,
    pub basis: Basis,
    /// Of its name or property.
    pub meaning: Option<Meaning>,
    pub why: String,
}

impl LayerRole {
    pub fn of(layer: &Layer, selectors: &Selectors<'_>) -> Self {
        let word = keyword_of(layer);
        let meaning = word.as_ref().map(|word| word.meaning);
        let role = |purpose, basis, why| Self { purpose, basis, meaning, why };
        if let Some(selector) = selectors.for_layer(layer) {
            let purpose = match selector.treatment {
                Treatment::Solid => Purpose::Mostly(Treatment::Solid),
                other => Purpose::Only(other),
            };
            return role(purpose, Basis::Override, format!("override `{}`", selector.text));
        }
        if layer.has_parallax {
            return role(
                Purpose::Only(Treatment::Skip),
                Basis::Property,
                "the layer has parallax".to_owned(),
            );
        }
        match word.map(|word| (purpose_of(word.meaning), word)) {
            None | Some((Purpose::Unknown, _)) => {
                role(Purpose::Unknown, Basis::Name, "nothing says that it is solid".to_owned())
            }
            Some((purpose, word)) => {
                let basis = if word.is_property { Basis::Property } else { Basis::Name };
                role(purpose, basis, format!("layer {}", word.reason()))
            }
        }
    }

    pub fn is_solid(&self) -> bool {
        self.purpose == Purpose::Mostly(Treatment::Solid)
    }

    /// Whether it was made for collision, and is not art that happens to be ground.
    pub fn is_for_collision(&self) -> bool {
        self.is_solid() && self.meaning == Some(Meaning::Collision)
    }
}

/// A layer's own word counts before its group's, but walls in the background are scenery.
fn keyword_of(layer: &Layer) -> Option<Keyword> {
    let named = match (words::named(&layer.labels), words::named(&layer.groups)) {
        (Some(own), Some(group)) if own.meaning > Meaning::Collision && group.meaning < own.meaning => {
            Some(group)
        }
        (own, group) => own.or(group),
    };
    let stated = words::stated(&layer.labels).or_else(|| words::stated(&layer.groups));
    stated.filter(|stated| words::outweighs(stated, named.as_ref())).or(named)
}

fn purpose_of(meaning: Meaning) -> Purpose {
    use Meaning::*;
    match meaning {
        Moving => Purpose::Only(Treatment::Skip),
        OneWay => Purpose::Mostly(Treatment::OneWay),
        Ladder => Purpose::Mostly(Treatment::Ladder),
        Passable | Liquid | Hazard | Thing | Scenery => Purpose::Mostly(Treatment::Skip),
        Collision | Platform | Terrain => Purpose::Mostly(Treatment::Solid),
        Player | Start => Purpose::Mostly(Treatment::Spawn),
        Material | Main => Purpose::Unknown,
    }
}

impl Keyword {
    /// Such as "name `Water` means a liquid".
    pub fn reason(&self) -> String {
        use Meaning::*;
        let sense = match self.meaning {
            Moving => " means that the game moves it",
            Passable => " means no collision",
            Liquid => " means a liquid",
            Hazard => " means a hazard",
            Thing => " means a pickup, creature or trigger",
            Scenery => " means scenery",
            _ => "",
        };
        format!("{} `{}`{sense}", if self.is_property { "property" } else { "name" }, self.words)
    }
}
