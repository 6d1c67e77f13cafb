//! What a search leaves out, in words.

use crate::controllers::Entrant;
use crate::reach::count;
use crate::terrain::Terrain2d;
use std::collections::BTreeSet;
use surefoot_scenes::{Report, Scene};

/// Of the names of skipped things.
const MOST_NAMED: usize = 6;

pub(super) fn of(scene: &Scene, terrain: &Terrain2d, entrant: &Entrant) -> Vec<String> {
    let level = &terrain.level;
    let hazards = level.zones.hazards.len() + level.solids.iter().filter(|solid| solid.hazard).count();
    let rules = [
        (terrain.movers.len(), "Moving solids are waited for and ridden."),
        (level.walkers.len(), "Walkers are kept clear of: ways that stand on one or turn it are left out."),
        (level.crates.len(), "Crates are stood on where they come to rest: ways that push one are left out."),
        (hazards, "Ways that touch a hazard are left out."),
    ];
    let rules = rules.into_iter().filter(|&(things, _)| things > 0).map(|(_, rule)| rule.to_owned());
    let lacking = entrant.caveat().map(|caveat| format!("{caveat}."));
    rules.chain(lacking).chain(scene.link().and_then(|link| skipped(&link.report))).collect()
}

/// A door, a key or a lift with no path may open or bar a way in the game.
fn skipped(report: &Report) -> Option<String> {
    let names = BTreeSet::from_iter(report.skipped.iter().filter_map(|marker| marker.names.first()));
    let mut named = Vec::from_iter(names.iter().take(MOST_NAMED).map(|name| format!("`{name}`")));
    named.extend((names.len() > MOST_NAMED).then(|| "…".to_owned()));
    let list = if named.is_empty() { String::new() } else { format!(" ({})", named.join(", ")) };
    let things = count(report.skipped.len(), "thing");
    (!report.skipped.is_empty()).then(|| format!("Left out, as the import skipped them: {things}{list}."))
}
