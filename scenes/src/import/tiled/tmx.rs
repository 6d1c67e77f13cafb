//! Tiled's XML: `.tmx` maps, `.tsx` tilesets and `.tx` templates.

use super::model::{Chunk, Data, Flag, Layer, Map, Object, Point, Properties, Template, Text, Tile, Tileset};
use super::xml::Element;
use crate::SceneError;
use crate::error::excerpt;
use serde_json::Value;

type Result<T> = std::result::Result<T, SceneError>;

pub(super) fn map(element: Element<'_>) -> Result<Map> {
    Ok(Map {
        orientation: element.text("orientation").unwrap_or_default(),
        width: element.number("width")?.unwrap_or(0),
        height: element.number("height")?.unwrap_or(0),
        tilewidth: element.required("tilewidth")?,
        tileheight: element.required("tileheight")?,
        tilesets: element.all("tileset").map(tileset).collect::<Result<_>>()?,
        layers: layers(element)?,
        at: element.at(),
    })
}

pub(super) fn tileset(element: Element<'_>) -> Result<Tileset> {
    let offset = |offset: Element<'_>| {
        Ok(Point { x: offset.number("x")?.unwrap_or(0.0), y: offset.number("y")?.unwrap_or(0.0) })
    };
    Ok(Tileset {
        firstgid: element.number("firstgid")?.unwrap_or(1),
        source: element.text("source"),
        tilewidth: element.number("tilewidth")?,
        tileheight: element.number("tileheight")?,
        tileoffset: element.child("tileoffset").map_or(Ok(Point::default()), offset)?,
        objectalignment: element.text("objectalignment").unwrap_or_default(),
        tilerendersize: element.text("tilerendersize").unwrap_or_default(),
        fillmode: element.text("fillmode").unwrap_or_default(),
        image: element.child("image").and_then(|image| image.text("source")),
        imagewidth: element.child("image").and_then(|image| image.number("width").ok()?),
        margin: element.number("margin").ok().flatten(),
        spacing: element.number("spacing").ok().flatten(),
        tiles: element.all("tile").map(tile).collect::<Result<_>>()?,
        ..Tileset::default()
    })
}

pub(super) fn template(element: Element<'_>) -> Result<Template> {
    let shape =
        element.child("object").ok_or_else(|| element.refuse("the template has no <object>".to_owned()))?;
    Ok(Template { tileset: element.child("tileset").map(tileset).transpose()?, object: object(shape)? })
}

fn tile(element: Element<'_>) -> Result<Tile> {
    let of_image = |attribute| element.child("image").map_or(Ok(None), |image| image.number(attribute));
    Ok(Tile {
        id: element.required("id")?,
        kind: element.text("type").unwrap_or_default(),
        class: element.text("class").unwrap_or_default(),
        image: element.child("image").and_then(|image| image.text("source")),
        x: element.number("x").ok().flatten(),
        y: element.number("y").ok().flatten(),
        imagewidth: of_image("width")?,
        imageheight: of_image("height")?,
        width: element.number("width")?,
        height: element.number("height")?,
        objectgroup: element.child("objectgroup").map(layer).transpose()?,
        properties: properties(element),
    })
}

fn layers(parent: Element<'_>) -> Result<Vec<Layer>> {
    let is_layer =
        |child: &Element<'_>| matches!(child.name(), "layer" | "objectgroup" | "imagelayer" | "group");
    parent.children().filter(is_layer).map(layer).collect()
}

fn layer(element: Element<'_>) -> Result<Layer> {
    let mut layer = Layer {
        kind: if element.name() == "layer" { "tilelayer" } else { element.name() }.to_owned(),
        name: element.text("name").unwrap_or_default(),
        class: element.text("class").unwrap_or_default(),
        visible: element.text("visible").map(|text| Flag(text != "0" && text != "false")),
        offsetx: element.number("offsetx")?.unwrap_or(0.0),
        offsety: element.number("offsety")?.unwrap_or(0.0),
        parallaxx: element.number("parallaxx")?,
        parallaxy: element.number("parallaxy")?,
        properties: properties(element),
        x: element.number("x")?.unwrap_or(0.0),
        y: element.number("y")?.unwrap_or(0.0),
        width: element.number("width")?,
        height: element.number("height")?,
        objects: element.all("object").map(object).collect::<Result<_>>()?,
        layers: layers(element)?,
        at: element.at(),
        ..Layer::default()
    };
    if let Some(grid) = element.child("data") {
        let encoding = grid.text("encoding").unwrap_or_default();
        let chunks: Vec<_> = grid.all("chunk").map(|each| chunk(each, &encoding)).collect::<Result<_>>()?;
        layer.compression = grid.text("compression");
        // An empty layer of an infinite map has no chunks, and no cells either.
        let is_empty = grid.children().next().is_none() && grid.content().trim().is_empty();
        layer.data = (chunks.is_empty() && !is_empty).then(|| data(grid, &encoding)).transpose()?;
        layer.chunks = Some(chunks);
    }
    Ok(layer)
}

fn chunk(element: Element<'_>, encoding: &str) -> Result<Chunk> {
    Ok(Chunk {
        x: element.required("x")?,
        y: element.required("y")?,
        width: element.required("width")?,
        height: element.required("height")?,
        data: data(element, encoding)?,
    })
}

fn data(element: Element<'_>, encoding: &str) -> Result<Data> {
    let ids: Result<Vec<u32>> = match encoding {
        "base64" => return Ok(Data::Base64(element.content())),
        "csv" => {
            let content = element.content();
            let cells = content.split([',', '\n']).filter(|cell| !cell.trim().is_empty());
            cells.map(|cell| element.parse(cell, "the tile data")).collect()
        }
        "" => element.all("tile").map(|tile| Ok(tile.number("gid")?.unwrap_or(0))).collect(),
        other => Err(element.refuse(format!("the tile data has the unknown encoding `{}`", excerpt(other)))),
    };
    ids.map(Data::Plain)
}

fn object(element: Element<'_>) -> Result<Object> {
    Ok(Object {
        id: element.number("id")?,
        name: element.text("name"),
        kind: element.text("type"),
        class: element.text("class"),
        template: element.text("template"),
        gid: element.number("gid")?,
        x: element.number("x")?.unwrap_or(0.0),
        y: element.number("y")?.unwrap_or(0.0),
        width: element.number("width")?,
        height: element.number("height")?,
        rotation: element.number("rotation")?,
        point: element.child("point").is_some(),
        ellipse: element.child("ellipse").is_some(),
        capsule: element.child("capsule").is_some(),
        text: element.child("text").map(|text| Text(text.content().into())),
        polygon: element.child("polygon").map(points).transpose()?,
        polyline: element.child("polyline").map(points).transpose()?,
        properties: properties(element),
    })
}

fn points(element: Element<'_>) -> Result<Vec<Point>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        Ok(Point { x: element.parse(x, "`points`")?, y: element.parse(y, "`points`")? })
    };
    element.text("points").unwrap_or_default().split_whitespace().map(point).collect()
}

fn properties(owner: Element<'_>) -> Properties {
    Properties::of(members(owner).iter().map(|(key, value)| (key.as_str(), value)))
}

/// The properties that are set, each as text, or as an object if it is of a class.
fn members(owner: Element<'_>) -> Vec<(String, Value)> {
    let member = |property: Element<'_>| {
        let (kind, text) =
            (property.text("type"), property.text("value").unwrap_or_else(|| property.content()));
        let value = match kind.as_deref() {
            Some("class") => members(property).into_iter().collect(),
            kind if Properties::is_unset(kind, text.trim()) => return None,
            _ => Value::String(text),
        };
        Some((property.text("name").unwrap_or_default(), value))
    };
    owner.all("properties").flat_map(|list| list.all("property")).filter_map(member).collect()
}
