//! The parts of LDtk's JSON that bear on collision, from version 0.6 on.

use crate::import::number::{grid, whole};
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project {
    pub defs: Definitions,
    pub default_grid_size: Option<f64>,
    /// These two are empty in a project that has `worlds`.
    pub world_layout: Option<String>,
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    pub identifier: String,
    pub world_layout: Option<String>,
    pub levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub identifier: String,
    pub int_grid_values: Vec<GridValue>,
    pub int_grid_values_groups: Vec<ValueGroup>,
    pub parallax_factor_x: f64,
    pub parallax_factor_y: f64,
    pub tile_pivot_x: f64,
    pub tile_pivot_y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct GridValue {
    /// Early versions number the values by their order.
    #[serde(deserialize_with = "whole")]
    pub value: Option<u32>,
    pub identifier: Option<String>,
    #[serde(deserialize_with = "whole")]
    pub group_uid: i64,
}

#[derive(Deserialize)]
pub(super) struct ValueGroup {
    #[serde(deserialize_with = "whole")]
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tileset {
    #[serde(deserialize_with = "whole")]
    pub uid: i64,
    pub tile_grid_size: f64,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    #[serde(deserialize_with = "whole")]
    pub tile_id: u32,
    pub data: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    #[serde(deserialize_with = "whole")]
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub identifier: String,
    #[serde(default)]
    pub world_x: f64,
    #[serde(default)]
    pub world_y: f64,
    #[serde(default, deserialize_with = "whole")]
    pub world_depth: i32,
    pub px_wid: f64,
    pub px_hei: f64,
    pub external_rel_path: Option<String>,
    /// Null if the level has a file of its own.
    pub layer_instances: Option<Vec<LayerInstance>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerInstance {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid", deserialize_with = "whole")]
    pub columns: u32,
    #[serde(rename = "__cHei", deserialize_with = "whole")]
    pub rows: u32,
    #[serde(rename = "__gridSize", deserialize_with = "whole")]
    pub grid_size: std::num::NonZeroU32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: f64,
    #[serde(rename = "__tilesetDefUid", default, deserialize_with = "whole")]
    pub tileset_uid: Option<i64>,

    #[serde(default, deserialize_with = "grid")]
    pub int_grid_csv: Option<Vec<u32>>,
    /// Before version 0.8.
    pub int_grid: Option<Vec<EarlyCell>>,
    #[serde(rename = "__tilesetRelPath")]
    pub image: Option<String>,
    pub visible: Option<bool>,
    #[serde(default)]
    pub grid_tiles: Vec<GridTile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<GridTile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EarlyCell {
    #[serde(deserialize_with = "whole")]
    pub coord_id: u32,
    /// Counted from 0.
    #[serde(deserialize_with = "whole")]
    pub v: u32,
}

#[derive(Deserialize)]
pub(super) struct GridTile {
    pub px: [f64; 2],
    #[serde(default, deserialize_with = "whole")]
    pub t: u32,
    /// Its top left corner in its image.
    pub src: Option<[f64; 2]>,
    /// Bit 0 mirrors it, and bit 1 turns it upside down.
    #[serde(default, deserialize_with = "whole")]
    pub f: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    pub iid: Option<String>,
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "__pivot", default)]
    pub pivot: [f64; 2],
    pub px: [f64; 2],
    pub width: Option<f64>,
    pub height: Option<f64>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__value", default, deserialize_with = "whole")]
    pub value: Value,
}
