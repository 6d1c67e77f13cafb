//! What a project's tilesets say about their tiles.

use super::model::Tileset;
use crate::import::plan::{Labels, label};
use serde_json::{Map, Value};
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct TileId {
    pub tileset: Option<i64>,
    pub id: u32,
}

#[derive(Default)]
pub(super) struct Tiles {
    /// Enum tags, and then custom data.
    said: HashMap<TileId, Labels>,
    sizes: HashMap<Option<i64>, f64>,
}

impl Tiles {
    pub fn new(tilesets: &[Tileset]) -> Self {
        let mut tiles = Self::default();
        for set in tilesets {
            let tileset = Some(set.uid);
            tiles.sizes.insert(tileset, set.tile_grid_size);
            for tag in &set.enum_tags {
                for &id in &tag.tile_ids {
                    tiles
                        .said
                        .entry(TileId { tileset, id })
                        .or_default()
                        .names
                        .push(label(&tag.enum_value_id));
                }
            }
            for each in &set.custom_data {
                let said = tiles.said.entry(TileId { tileset, id: each.tile_id }).or_default();
                add_custom_data(said, each.data.as_deref().unwrap_or_default());
            }
        }
        tiles
    }

    pub fn said(&self, tile: TileId) -> Option<&Labels> {
        self.said.get(&tile)
    }

    /// In pixels.
    pub fn size(&self, tile: TileId) -> f64 {
        self.sizes.get(&tile.tileset).copied().unwrap_or_default()
    }
}

/// It is free text. Games put a JSON object there, or a list of words and of `key=value` or `key: value`.
fn add_custom_data(labels: &mut Labels, data: &str) {
    if let Ok(object) = serde_json::from_str::<Map<String, Value>>(data) {
        return object.iter().for_each(|(key, value)| add_field(labels, key, value));
    }
    for entry in data.split(['\n', ',', ';']).filter(|entry| !entry.trim().is_empty()) {
        match entry.split_once(['=', ':']) {
            Some((key, value)) => add_field(labels, key, &value.trim().into()),
            None => labels.names.push(label(entry)),
        }
    }
}

/// A field is a property too if it is a flag or a text that has been set.
pub(super) fn add_field(labels: &mut Labels, key: &str, value: &Value) {
    labels.add_data(key, value);
    let text = match value {
        Value::String(text) => label(text),
        Value::Bool(flag) => flag.to_string(),
        _ => return,
    };
    labels.properties.extend((!text.is_empty()).then(|| (label(key), text)));
}
