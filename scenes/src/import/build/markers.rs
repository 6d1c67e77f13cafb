//! What a level holds besides its terrain and its spawn.

use crate::import::guess::Choice;
use crate::import::plan::{Content, Item, Layer, Place, Plan};
use crate::{Marker, Treatment};
use glam::{DAffine2, DVec2};

/// If the named cells have more points and labels than this between them, they are art, and are left out.
const MOST_CELL_CONTENT: usize = 1_000_000;

/// Each object, and each cell that has a name, whose treatment `counts`. A nameless object goes by its layer's name.
pub(super) fn of(
    plan: &Plan,
    choices: &[Vec<Choice>],
    to_metres: DAffine2,
    counts: fn(Treatment) -> bool,
) -> Vec<Marker<DVec2>> {
    let skipped = plan.layers.iter().zip(choices).flat_map(|(layer, choices)| {
        let items = layer.items.iter().zip(choices).filter(|(_, choice)| counts(choice.treatment));
        items.map(move |(item, _)| (layer, item))
    });
    let marks =
        |(layer, item): &(&Layer, &Item)| layer.content == Content::Objects || !item.labels.names.is_empty();
    let skipped: Vec<_> = skipped.filter(marks).collect();
    let takes_cells = skipped.iter().map(|(_, item)| item.cells().len() * item.weight()).sum::<usize>()
        <= MOST_CELL_CONTENT;
    let mut markers = Vec::new();
    for (layer, item) in skipped {
        let marker = |feet, size| Marker {
            names: if item.labels.names.is_empty() { &layer.labels } else { &item.labels }.names.clone(),
            feet: to_metres.transform_point2(feet),
            size: to_metres.transform_vector2(size).abs(),
            properties: item.labels.properties.clone(),
        };
        match &item.place {
            &Place::Object { feet, .. } => markers.push(marker(feet, item.bounds().max - item.bounds().min)),
            Place::Cells(cells) if takes_cells => {
                let feet = |&cell| layer.feet(cell);
                markers.extend(cells.iter().map(|cell| marker(feet(cell), layer.cell)));
            }
            Place::Cells(_) => {}
        }
    }
    markers
}
