//! What each node of a mesh is: solid, climbable or ignored.

use crate::window::panels::widgets::{hint, named_row, switch};
use egui::Ui;
use surefoot_scenes::{Climbable, Mesh};

/// In points.
const NAME_WIDTH: f32 = 110.0;
/// More nodes than this are chosen in the scene's file.
const MOST_NODES: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Solid,
    Climbable,
    Ignored,
}

const USES: [(Use, &str, &str); 3] = [
    (Use::Solid, "solid", "It blocks, and cannot be climbed"),
    (Use::Climbable, "climb", "It blocks, and can be climbed"),
    (Use::Ignored, "ignore", "It is only art"),
];

pub(super) fn list(ui: &mut Ui, mesh: &mut Mesh, climbable: &mut Climbable) {
    let names = mesh.node_names();
    if names.len() > MOST_NODES {
        return hint(
            ui,
            &format!("It has {} nodes. Choose among them with `nodes` in the scene's file.", names.len()),
        );
    }
    let use_of =
        |name: &str| match mesh.nodes.iter().find(|node| node.names.last().is_some_and(|own| own == name)) {
            None => Use::Ignored,
            node if climbable.includes(node) => Use::Climbable,
            _ => Use::Solid,
        };
    let before: Vec<_> = names.into_iter().map(|name| (name.to_owned(), use_of(name))).collect();
    let row = |(name, now): &(String, Use)| {
        (name.clone(), named_row(ui, name, NAME_WIDTH, |ui, _| switch(ui, Some(*now), &USES)).unwrap_or(*now))
    };
    let uses: Vec<_> = before.iter().map(row).collect();
    let those = |counts: fn(Use) -> bool| {
        Vec::from_iter(uses.iter().filter(|it| counts(it.1)).map(|it| it.0.clone()))
    };
    let (kept, climbed) = (those(|it| it != Use::Ignored), those(|it| it == Use::Climbable));
    if uses != before && !kept.is_empty() {
        let is_whole = climbed.is_empty() || climbed == kept;
        *climbable = if is_whole { Climbable::Whole(!climbed.is_empty()) } else { Climbable::Nodes(climbed) };
        let mut placing = mesh.placing().clone();
        placing.nodes = (kept.len() < uses.len()).then_some(kept);
        *mesh = mesh.placed(placing);
    }
}
