//! What an import took, what it skipped, and why.

use super::Treatment;
use super::guess::{Guess, part_of};
use super::plan::{Content, Item, Layer, Place, Plan};
use crate::{Bounds, Marker, spelling};
use glam::{DAffine2, DVec2};
use serde::Serialize;
use std::collections::HashMap;

/// What an import made of a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Every part of every layer, in the order of the file.
    pub rows: Vec<Row>,
    /// How the spawn was found, as a phrase.
    pub spawn: String,
    /// What may have made the import wrong, each as a sentence.
    pub warnings: Vec<String>,
    /// The selectors of the overrides that name nothing in the level.
    pub unmatched: Vec<String>,
    /// The names of all the levels of an LDtk project or a Tiled world.
    pub levels: Vec<String>,
    /// What plays no part in the scene, and has a name or is an object, in metres.
    #[serde(skip)]
    pub skipped: Vec<Marker<DVec2>>,
    /// The tiles' pictures and the rooms.
    #[serde(skip)]
    pub art: super::Art,
}

/// The cells or objects of one layer that are alike, and were treated alike.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// The layer's name, after those of its groups.
    pub layer: String,
    /// A class, name, value or property, or else a word such as `tiles`. An empty layer has none.
    pub part: String,
    /// What names this part in an override.
    pub selector: String,
    /// How many cells or objects.
    pub count: usize,
    /// What they became.
    pub taken_as: Treatment,
    /// The reason, as a phrase.
    pub why: String,
    /// Where they lie, in metres. Cells that follow each other in a row are one box.
    #[serde(skip)]
    pub places: Vec<Bounds>,
}

impl Report {
    pub(super) fn new(plan: &Plan, guess: &Guess, mut warnings: Vec<String>) -> Self {
        let mut rows = Vec::new();
        for (layer, choices) in plan.layers.iter().zip(&guess.choices) {
            let mut places = HashMap::new();
            for (item, choice) in layer.items.iter().zip(choices) {
                let place = *places
                    .entry((part_of(layer, item), choice.treatment, &choice.why))
                    .or_insert_with_key(|(part, ..)| {
                        rows.push(Row::new(layer, part, choice.treatment, &choice.why));
                        rows.len() - 1
                    });
                rows[place].add(layer, item);
            }
            if layer.items.is_empty() {
                let why = if layer.content == Content::Art { "it is only a picture" } else { "it is empty" };
                rows.push(Row::new(layer, "", Treatment::Skip, why));
            }
        }
        warnings.extend_from_slice(&guess.doubts);
        Self {
            rows,
            warnings,
            unmatched: guess.unmatched.clone(),
            levels: plan.levels.clone(),
            ..Self::default()
        }
    }

    /// Takes its art and its rows' places from pixels to metres.
    pub(super) fn transform(&mut self, by: DAffine2) {
        self.art.transform(by);
        for place in self.rows.iter_mut().flat_map(|row| &mut row.places) {
            *place = Bounds::around([place.min, place.max].map(|corner| by.transform_point2(corner)));
        }
    }

    /// The rows that have something at `point`. What is thinner than `reach` is found from that far.
    pub fn rows_at(&self, point: DVec2, reach: f64) -> impl Iterator<Item = &Row> {
        let holds = move |place: &Bounds| {
            let slack = if (place.max - place.min).min_element() < reach { reach } else { 0.0 };
            point.clamp(place.min, place.max).distance(point) <= slack
        };
        self.rows.iter().filter(move |row| row.places.iter().any(holds))
    }

    /// The layers' names, for an error that asks to pick one.
    pub fn layer_list(&self) -> String {
        let mut names: Vec<_> = self.rows.iter().map(|row| row.layer.as_str()).collect();
        names.dedup();
        if names.is_empty() {
            return "it has no layers".to_owned();
        }
        format!("its layers are {}", spelling::list(&names))
    }
}

impl Row {
    fn new(layer: &Layer, part: &str, taken_as: Treatment, why: &str) -> Self {
        let selector = if part.is_empty() { layer.title.clone() } else { format!("{}/{part}", layer.title) };
        Self {
            layer: layer.title.clone(),
            part: part.to_owned(),
            selector,
            count: 0,
            taken_as,
            why: why.to_owned(),
            places: Vec::new(),
        }
    }

    /// Its places are in the level's pixels until [`Report::transform`].
    fn add(&mut self, layer: &Layer, item: &Item) {
        self.count += item.count();
        if let Place::Object { feet, .. } = item.place {
            self.places.push(if item.figures.is_empty() { Bounds::around([feet]) } else { item.bounds() });
        }
        for min in item.cells().iter().map(|&cell| layer.corner(cell)) {
            let max = min + layer.cell;
            match self.places.last_mut() {
                Some(run) if run.max == max.with_x(min.x) => run.max = max,
                _ => self.places.push(Bounds { min, max }),
            }
        }
    }
}
