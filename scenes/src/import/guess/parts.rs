//! Finds hazards, springs, checkpoints, goals and moving platforms among what is not terrain.

use super::words::{self, Meaning};
use super::{Choice, Doubt, LayerGuess};
use crate::Treatment;
use crate::import::plan::{Item, Place};

const LETHAL_LIQUIDS: &[&str] = &["lava", "acid", "magma", "岩浆"];
const THINGS: &[(Treatment, &[&str])] = &[
    (Treatment::Checkpoint, &["checkpoint"]),
    (Treatment::Spring, &["spring", "trampoline"]),
    (Treatment::Goal, &["goal", "finish", "exit"]),
];

pub(super) fn settle(guess: &mut LayerGuess<'_>) {
    let layer = guess.layer;
    let of_layer = words::stated(&layer.labels).or_else(|| words::named(&layer.labels));
    let may_have_parts = !layer.has_parallax && guess.role.meaning != Some(Meaning::Scenery);
    for (item, choice) in layer.items.iter().zip(&mut guess.choices) {
        let said = words::named(&item.labels).into_iter().chain(words::statements(&item.labels));
        let said: Vec<_> = said.filter(|word| word.meaning != Meaning::Passable).collect();
        // A `floor` on a layer of hazards is one of them, and a coin is not.
        let goes_by_layer = said.iter().all(|word| word.meaning >= Meaning::Collision);
        let said: Vec<_> =
            said.iter().chain(of_layer.iter().filter(|_| goes_by_layer)).map(|word| &word.words).collect();
        let found = said.iter().find_map(|name| Some((part_named(name, item)?, name)));
        let is_hazard = |name: &&String| words::meanings(name).contains(&Meaning::Hazard);
        match (choice.treatment, found) {
            (Treatment::Solid, Some((Treatment::Hazard, _))) => {
                (choice.hurts, choice.why) = (true, format!("{}, and it hurts", choice.why));
            }
            (Treatment::Skip, Some((part, name))) if may_have_parts && !choice.is_overridden() => {
                let kind = if part == Treatment::Solid { "platform, and has a path" } else { part.name() };
                let is_ground =
                    |it: &Meaning| matches!(it, Meaning::Collision | Meaning::Platform | Meaning::Terrain);
                let may_be_solid = part != Treatment::Solid
                    && said.iter().any(|name| words::meanings(name).iter().any(is_ground));
                *choice = Choice {
                    doubt: may_be_solid.then_some(Doubt::MaybeSolid),
                    ..Choice::new(part, format!("`{name}` means a {kind}"))
                };
            }
            (Treatment::Skip, None) if item.figures.is_empty() && said.iter().any(is_hazard) => {
                choice.why += ", but it has no shape";
            }
            _ => {}
        }
    }
}

fn part_named(name: &str, item: &Item) -> Option<Treatment> {
    use Meaning::*;
    let (all, has) = (words::meanings(name), |words| words::has_any(name, words));
    let is = |meaning| all.contains(&meaning);
    let has_path = matches!(&item.place, Place::Object { path, .. } if !path.is_empty());
    match THINGS.iter().find(|(_, words)| has(words)) {
        _ if is(Scenery) => None,
        Some(&(part, _)) => Some(part),
        // An enemy hurts too, but only the game knows where it goes.
        None if is(Thing) || item.figures.is_empty() => None,
        None if is(Hazard) || has(LETHAL_LIQUIDS) => (!is(Moving) && !has_path).then_some(Treatment::Hazard),
        None => (has_path && (is(Moving) || is(Platform))).then_some(Treatment::Solid),
    }
}
