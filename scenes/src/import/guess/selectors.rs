//! Matches the designer's overrides to layers and items.

use super::words;
use crate::import::plan::{Content, Item, Labels, Layer, Look};
use crate::{Overrides, Treatment};
use std::cell::Cell;
use std::collections::BTreeMap;

/// The overrides, by their selectors in lower case.
pub(super) struct Selectors<'a>(BTreeMap<String, Selector<'a>>);

pub(super) struct Selector<'a> {
    pub text: &'a str,
    pub treatment: Treatment,
    is_used: Cell<bool>,
}

/// What a report calls the part of `layer` that `item` belongs to.
pub(in crate::import) fn part_of(layer: &Layer, item: &Item) -> String {
    let said = item.labels.names.first().cloned().or_else(|| Some(words::stated(&item.labels)?.words));
    said.unwrap_or_else(|| {
        let word = match (layer.content, item.look) {
            (_, Look::Drawn) if item.figures.is_empty() => "markers",
            (_, Look::Drawn) => "shapes",
            (Content::Objects, _) => "tile objects",
            (_, Look::Shaped) => "shaped tiles",
            (_, Look::Plain) => "tiles",
        };
        word.to_owned()
    })
}

fn selectors_of(labels: &Labels) -> impl Iterator<Item = String> {
    let properties = labels
        .properties
        .iter()
        .flat_map(|(key, value)| [Some(format!("{key}={value}")), (value == "true").then(|| key.clone())]);
    labels.names.iter().cloned().chain(properties.flatten())
}

impl<'a> Selectors<'a> {
    pub fn new(overrides: &'a Overrides) -> Self {
        let entry = |(text, treatment): (&'a str, _)| {
            (text.trim().to_lowercase(), Selector { text, treatment, is_used: Cell::new(false) })
        };
        Self(overrides.iter().map(entry).collect())
    }

    /// The override of the layer, or else of its nearest group that has one.
    pub fn for_layer(&self, layer: &Layer) -> Option<&Selector<'a>> {
        let paths = layer.title.rmatch_indices('/').map(|(end, _)| layer.title[..end].to_owned());
        self.first(
            [layer.title.clone()]
                .into_iter()
                .chain(selectors_of(&layer.labels))
                .chain(paths)
                .chain(selectors_of(&layer.groups)),
        )
    }

    /// The override of the item's tile, in this layer or in all, or else of its row in the report.
    pub fn for_row(&self, layer: &Layer, item: &Item) -> Option<&Selector<'a>> {
        let tiles = item.labels.ids.iter().chain(&item.labels.hints);
        let tiles = tiles.flat_map(|tile| [format!("{}/{tile}", layer.title), tile.clone()]);
        self.first(tiles.chain(std::iter::once_with(|| format!("{}/{}", layer.title, part_of(layer, item)))))
    }

    /// The override of the item's class, name, value or property, in this layer or in all.
    pub fn for_labels(&self, layer: &Layer, item: &Item) -> Option<&Selector<'a>> {
        let here = item.labels.names.iter().skip(1).map(|name| format!("{}/{name}", layer.title));
        self.first(here.chain(selectors_of(&item.labels)))
    }

    pub fn unused(&self) -> Vec<String> {
        self.0.values().filter(|each| !each.is_used.get()).map(|each| each.text.to_owned()).collect()
    }

    fn first(&self, names: impl Iterator<Item = String>) -> Option<&Selector<'a>> {
        if self.0.is_empty() {
            return None;
        }
        let found: Vec<_> = names.filter_map(|name| self.0.get(&name.to_lowercase())).collect();
        found.iter().for_each(|each| each.is_used.set(true));
        found.first().copied()
    }
}
