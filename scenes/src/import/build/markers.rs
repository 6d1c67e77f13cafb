//! What a level holds besides its terrain and its spawn.

use crate::import::guess::Choice;
use crate::import::plan::{Content, Figure, Item, Layer, Look, Place, Plan};
use crate::{Marker, Treatment};
use glam::{DAffine2, DVec2};

/// If the named cells have more points and labels than this between them, they are art, and are left out.
const MOST_CELL_CONTENT: usize = 1_000_000;

/// Each object, and each cell that has a name, whose treatment `counts`. A nameless object goes by its layer's name,
/// and a goal is also called that.
pub(super) fn of(
    plan: &Plan,
    choices: &[Vec<Choice>],
    to_metres: DAffine2,
    counts: fn(Treatment) -> bool,
) -> Vec<Marker<DVec2>> {
    let skipped = plan.layers.iter().zip(choices).flat_map(|(layer, choices)| {
        let items = layer.items.iter().zip(choices).filter(|(_, choice)| counts(choice.treatment));
        items.map(move |(item, choice)| (layer, item, choice.treatment == Treatment::Goal))
    });
    let marks = |&(layer, item, is_goal): &(&Layer, &Item, bool)| {
        is_goal || layer.content == Content::Objects || !item.labels.names.is_empty()
    };
    let skipped: Vec<_> = skipped.filter(marks).collect();
    let takes_cells = skipped.iter().map(|(_, item, _)| item.cells().len() * item.weight()).sum::<usize>()
        <= MOST_CELL_CONTENT;
    let mut markers = Vec::new();
    for (layer, item, is_goal) in skipped {
        let mut names = if item.labels.names.is_empty() { &layer.labels } else { &item.labels }.names.clone();
        names.extend(is_goal.then(|| "goal".to_owned()));
        let marker = |feet, size| Marker {
            names: names.clone(),
            id: None,
            feet: to_metres.transform_point2(feet),
            size: to_metres.transform_vector2(size).abs(),
            path: Vec::new(),
            properties: item.labels.data.clone(),
        };
        match &item.place {
            Place::Object { id, frame, path, .. } => {
                let feet = frame.center().with_y(frame.max.y);
                let stops = match &item.figures[..] {
                    [Figure::Line(points)] if item.look == Look::Drawn => points.clone(),
                    _ => path.iter().map(|stop| feet + stop).collect(),
                };
                let path = stops.into_iter().map(|stop| to_metres.transform_point2(stop)).collect();
                markers.push(Marker { id: id.clone(), path, ..marker(feet, frame.max - frame.min) });
            }
            Place::Cells(cells) if takes_cells => {
                let feet = |&cell| layer.feet(cell);
                markers.extend(cells.iter().map(|cell| marker(feet(cell), layer.cell)));
            }
            Place::Cells(_) => {}
        }
    }
    markers
}
