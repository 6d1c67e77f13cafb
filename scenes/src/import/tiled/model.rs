//! Tiled's files as its JSON has them, from 2013 on. The XML reader fills the same types.

use crate::import::number::{numbers, whole, with_integers};
use crate::import::plan::{Labels, label};
use glam::DVec2;
use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

#[derive(Deserialize)]
pub(super) struct Map {
    #[serde(default)]
    pub orientation: String,
    #[serde(default, deserialize_with = "whole")]
    pub width: u32,
    #[serde(default, deserialize_with = "whole")]
    pub height: u32,
    pub tilewidth: f64,
    pub tileheight: f64,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
    /// Where it starts in an XML file.
    #[serde(skip)]
    pub at: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
    pub visible: Option<Flag>,
    pub offsetx: f64,
    pub offsety: f64,
    pub parallaxx: Option<f64>,
    pub parallaxy: Option<f64>,
    pub properties: Properties,
    /// An offset in cells, which only early versions let a layer have.
    pub x: f64,
    pub y: f64,
    #[serde(deserialize_with = "whole")]
    pub width: Option<u32>,
    #[serde(deserialize_with = "whole")]
    pub height: Option<u32>,
    pub compression: Option<String>,
    pub data: Option<Data>,
    pub chunks: Option<Vec<Chunk>>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
    #[serde(skip)]
    pub at: Option<usize>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    #[serde(deserialize_with = "whole")]
    pub x: i32,
    #[serde(deserialize_with = "whole")]
    pub y: i32,
    #[serde(deserialize_with = "whole")]
    pub width: u32,
    #[serde(deserialize_with = "whole")]
    pub height: u32,
    pub data: Data,
}

/// A grid's global tile ids, row by row.
pub(super) enum Data {
    Plain(Vec<u32>),
    Base64(String),
}

/// What is left out is the template's.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    #[serde(deserialize_with = "whole")]
    pub id: Option<u64>,
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// Tiled 1.9 alone calls the type this.
    pub class: Option<String>,
    pub template: Option<String>,
    #[serde(deserialize_with = "whole")]
    pub gid: Option<u32>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub point: bool,
    pub ellipse: bool,
    pub capsule: bool,
    pub text: Option<Text>,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub properties: Properties,
}

/// What a text object says.
#[derive(Clone, Deserialize)]
#[serde(from = "Value")]
pub(super) struct Text(pub Arc<str>);

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    #[serde(deserialize_with = "whole")]
    pub firstgid: u32,
    pub source: Option<String>,
    pub tilewidth: Option<f64>,
    pub tileheight: Option<f64>,
    pub tileoffset: Point,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    pub image: Option<String>,
    pub imagewidth: Option<f64>,
    pub margin: Option<f64>,
    pub spacing: Option<f64>,
    /// The file that it is in.
    #[serde(skip)]
    pub path: std::path::PathBuf,
    pub tiles: Tiles,
    /// Before Tiled 1.2, by tile id.
    pub tileproperties: BTreeMap<u32, Properties>,
}

/// By id. A list since Tiled 1.2, and a dictionary before.
#[derive(Default)]
pub(super) struct Tiles(pub BTreeMap<u32, Tile>);

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    #[serde(deserialize_with = "whole")]
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub image: Option<String>,
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    /// Of the part of its image that it shows.
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub objectgroup: Option<Layer>,
    pub properties: Properties,
}

/// True or false, which some exporters write as a number.
#[derive(Clone, Copy, Deserialize)]
#[serde(from = "Value")]
pub(super) struct Flag(pub bool);

/// Labels with no names. Among their properties a class counts as true, and its members are listed after it.
#[derive(Default, Deserialize)]
#[serde(from = "Value")]
pub(super) struct Properties(pub Labels);

impl From<Point> for DVec2 {
    fn from(Point { x, y }: Point) -> Self {
        Self::new(x, y)
    }
}

impl From<Value> for Text {
    fn from(value: Value) -> Self {
        Self(value["text"].as_str().unwrap_or_default().into())
    }
}

impl From<Value> for Flag {
    fn from(value: Value) -> Self {
        Self(value != false && value != 0.0)
    }
}

impl Properties {
    pub fn of<'a>(all: impl Iterator<Item = (&'a str, &'a Value)>) -> Self {
        let mut properties = Self::default();
        for (key, value) in all {
            properties.add(key, value);
            properties.0.add_data(key, value);
        }
        properties
    }

    /// Whether a property of this type says nothing. A plain one with no value is an early flag, and is true.
    pub fn is_unset(kind: Option<&str>, value: &str) -> bool {
        matches!((kind, value), (Some("list"), _) | (Some("file" | "color"), "") | (Some("object"), "" | "0"))
    }

    pub fn with_names<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Labels {
        Labels { names: Labels::named(names).names, ..self.0.clone() }
    }

    fn add(&mut self, key: &str, value: &Value) {
        let text = match value {
            Value::String(text) => label(text),
            Value::Object(_) => "true".to_owned(),
            Value::Array(_) | Value::Null => return,
            other => other.to_string(),
        };
        self.0.properties.push((label(key), text));
        value.as_object().into_iter().flatten().for_each(|(key, value)| self.add(key, value));
    }
}

/// A list since Tiled 1.2, and a dictionary before.
impl From<Value> for Properties {
    fn from(value: Value) -> Self {
        let value = with_integers(value);
        let listed = value
            .as_array()
            .into_iter()
            .flatten()
            .filter(|each| {
                !Self::is_unset(each["type"].as_str(), each["value"].to_string().trim_matches('"'))
            })
            .filter_map(|each| Some((each["name"].as_str()?, &each["value"])));
        let keyed = value.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value));
        Self::of(listed.chain(keyed))
    }
}

impl FromIterator<Tile> for Tiles {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        Self(tiles.into_iter().map(|tile| (tile.id, tile)).collect())
    }
}

// These two are read by hand: an untagged enum would copy the whole value, and lose its line.

impl<'de> Deserialize<'de> for Tiles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Tiles;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("tiles")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Tiles, A::Error> {
                Vec::<Tile>::deserialize(de::value::SeqAccessDeserializer::new(list)).map(Tiles::from_iter)
            }

            fn visit_map<A: de::MapAccess<'de>>(self, dictionary: A) -> Result<Tiles, A::Error> {
                Deserialize::deserialize(de::value::MapAccessDeserializer::new(dictionary)).map(Tiles)
            }
        }
        deserializer.deserialize_any(Either)
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Data;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("tile data")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Data, A::Error> {
                Deserialize::deserialize(de::value::SeqAccessDeserializer::new(list))
                    .map(numbers)
                    .map(Data::Plain)
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Base64(text.to_owned()))
            }
        }
        deserializer.deserialize_any(Either)
    }
}
