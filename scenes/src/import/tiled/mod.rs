//! Reads a Tiled map, in XML or JSON, into a [`Plan`].

mod cache;
mod data;
mod model;
mod paths;
mod shape;
mod tile;
mod tmx;
mod world;
mod xml;

use super::plan::{Cell, Content, Item, Labels, Layer, Look, Place, Plan, Sheet, label};
use super::reading::{Reading, SAVE_AGAIN, Source};
use crate::error::excerpt;
use crate::{Bounds, SceneError};
use cache::{Cache, Tilesets};
use glam::{DAffine2, DVec2, IVec2, UVec2};
use model::{Chunk, Map, Object};
use std::collections::BTreeMap;
use tile::{ID_BITS, TilePart};

pub(super) use world::read as read_world;

pub(super) fn read(source: Source<'_>, reading: &mut Reading<'_>) -> Result<Plan, SceneError> {
    read_map(source, DVec2::ZERO, &mut Cache::default(), reading)
}

/// The map, with its top left corner at `corner`.
fn read_map(
    source: Source<'_>,
    corner: DVec2,
    cache: &mut Cache,
    reading: &mut Reading<'_>,
) -> Result<Plan, SceneError> {
    let map: Map = if source.is_xml() {
        xml::parse(source, "map", tmx::map)?
    } else {
        source.json("a Tiled map or an LDtk project")?
    };
    let (tile, size) = (DVec2::new(map.tilewidth, map.tileheight), UVec2::new(map.width, map.height));
    if !matches!(map.orientation.as_str(), "orthogonal" | "") {
        let cause =
            format!("the map is {}, and only orthogonal maps can be imported", excerpt(&map.orientation));
        return Err(source.refuse_at(map.at, cause, "use a side-on map whose orientation is Orthogonal"));
    }
    if tile.min_element() < 1.0 || !tile.is_finite() {
        return Err(source.refuse_at(map.at, "`tilewidth` and `tileheight` must be at least 1", SAVE_AGAIN));
    }
    let tilesets = cache.tilesets(map.tilesets, source.path, reading)?;
    let mut reader = Reader {
        source,
        reading,
        cache,
        paths: paths::Paths::among(&map.layers),
        tilesets,
        tile,
        size,
        is_infinite: false,
        layers: Vec::new(),
    };
    reader.add_layers(map.layers, &Layer::default(), corner)?;
    let first_room =
        (!reader.is_infinite).then(|| Bounds { min: corner, max: corner + size.as_dvec2() * tile });
    Ok(Plan { layers: reader.layers, tile, first_room, levels: Vec::new() })
}

struct Reader<'a, 'r> {
    source: Source<'a>,
    reading: &'a mut Reading<'r>,
    cache: &'a mut Cache,
    tilesets: Tilesets,
    paths: paths::Paths,
    tile: DVec2,
    /// In cells.
    size: UVec2,
    is_infinite: bool,
    layers: Vec<Layer>,
}

impl Reader<'_, '_> {
    /// Adds the layers of `group`, which lies at `offset`.
    fn add_layers(
        &mut self,
        layers: Vec<model::Layer>,
        group: &Layer,
        offset: DVec2,
    ) -> Result<(), SceneError> {
        for mut given in layers {
            let mut layer = self.blank_layer(&given, group);
            self.reading.count(1 + layer.groups.names.len() + layer.groups.properties.len())?;
            let offset = offset + DVec2::new(given.offsetx, given.offsety);
            let is_seen = !layer.is_hidden && !layer.has_parallax;
            match given.kind.as_str() {
                "group" => {
                    self.add_layers(given.layers, &layer, offset)?;
                    continue;
                }
                "tilelayer" => {
                    let origin = offset + DVec2::new(given.x, given.y) * self.tile;
                    layer.sheets.push(Sheet { title: layer.title.clone(), origin });
                    (layer.content, layer.items) =
                        (Content::Tiles, self.tiles(&mut given, is_seen.then_some(origin))?);
                }
                "objectgroup" => {
                    layer.content = Content::Objects;
                    for (object, number) in given.objects.into_iter().zip(1..) {
                        let title = format!("{} object {}", layer.title, object.id.unwrap_or(number));
                        layer.items.extend(self.object(object, &title, offset, is_seen)?);
                    }
                }
                "imagelayer" => {}
                other => self.reading.warn(format!(
                    "the layer `{}` is of the unknown type `{}`",
                    layer.title,
                    excerpt(other)
                )),
            }
            self.layers.push(layer);
        }
        Ok(())
    }

    fn blank_layer(&self, given: &model::Layer, group: &Layer) -> Layer {
        let name =
            Some(label(&given.name)).filter(|name| !name.is_empty()).unwrap_or_else(|| "unnamed".to_owned());
        Layer {
            title: if group.title.is_empty() { name } else { format!("{}/{name}", group.title) },
            labels: given.properties.with_names([&*given.class, &given.name]),
            groups: Labels::inherit(group.labels.clone(), &group.groups),
            is_hidden: group.is_hidden || given.visible.is_some_and(|visible| !visible.0),
            has_parallax: group.has_parallax
                || [given.parallaxx, given.parallaxy].iter().flatten().any(|&rate| rate != 1.0),
            cell: self.tile,
            ..Layer::default()
        }
    }

    /// A layer that is seen has its art painted from `seen_at`.
    fn tiles(&mut self, layer: &mut model::Layer, seen_at: Option<DVec2>) -> Result<Vec<Item>, SceneError> {
        let mut items = Vec::new();
        for (gid, mut cells) in self.cells_by_id(layer)? {
            let tile = self.tilesets.tile(gid, self.tile);
            if let Some(origin) = seen_at
                && let Some(sprite) = tile.sprite(tile.frame_in_cell(), self.reading)
            {
                self.reading
                    .art
                    .stamp(sprite, cells.iter().map(|cell| origin + cell.at.as_dvec2() * self.tile));
            }
            let mut parts = tile.in_cell().into_iter().peekable();
            while let Some(TilePart { labels, look, figures }) = parts.next() {
                let is_last = parts.peek().is_none();
                self.reading.count(if is_last { 0 } else { cells.len() })?;
                let place = Place::Cells(if is_last { std::mem::take(&mut cells) } else { cells.clone() });
                items.push(self.reading.counted(Item { labels, look, figures, place })?);
            }
        }
        Ok(items)
    }

    fn cells_by_id(&mut self, layer: &mut model::Layer) -> Result<BTreeMap<u32, Vec<Cell>>, SceneError> {
        let (width, height) = (layer.width.unwrap_or(self.size.x), layer.height.unwrap_or(self.size.y));
        let refuse = |cause: &str| {
            self.source.refuse_at(
                layer.at,
                format!("the tile data of `{}` {cause}", label(&layer.name)),
                SAVE_AGAIN,
            )
        };
        if layer.data.is_none() && layer.chunks.is_none() {
            return Err(refuse("is missing"));
        }
        let mut chunks = layer.chunks.take().unwrap_or_default();
        self.is_infinite |= !chunks.is_empty();
        chunks.extend(layer.data.take().map(|data| Chunk { x: 0, y: 0, width, height, data }));
        let mut cells: BTreeMap<u32, Vec<Cell>> = BTreeMap::new();
        for Chunk { x, y, width, height, data } in chunks {
            self.reading.count_grid(width, height)?;
            let compression = layer.compression.as_deref().unwrap_or_default();
            let ids = data::unpack(data, compression, width as usize * height as usize)
                .map_err(|cause| refuse(&cause))?;
            let filled = ids.iter().zip(0..).filter(|(gid, _)| *gid & ID_BITS != 0);
            self.reading.count(filled.clone().count())?;
            for (&gid, index) in filled {
                let at = IVec2::new(x, y).saturating_add_unsigned(UVec2::new(index % width, index / width));
                cells.entry(gid).or_default().push(Cell { sheet: 0, at });
            }
        }
        Ok(cells)
    }

    fn object(
        &mut self,
        mut object: Object,
        title: &str,
        offset: DVec2,
        is_seen: bool,
    ) -> Result<Vec<Item>, SceneError> {
        let template = match &object.template {
            Some(name) => self.cache.template(name, self.source.path, self.reading)?,
            None => None,
        };
        template.iter().for_each(|template| object.inherit(&template.object));
        let own_tile = object.gid.map(|gid| (&self.tilesets, gid));
        let tile = own_tile
            .or(template.as_ref().and_then(|template| Some((&template.tilesets, template.object.gid?))));
        let (parts, outline) = match tile.filter(|(_, gid)| gid & ID_BITS != 0) {
            Some((tilesets, gid)) => {
                let tile = tilesets.tile(gid, self.tile);
                let (parts, picture, frame) = tile.as_object(&object);
                if let Some(sprite) = tile.sprite(frame, self.reading).filter(|_| is_seen) {
                    self.reading.art.stamp(sprite, [offset].into_iter());
                }
                (parts, picture.points())
            }
            None => {
                let figure = object.figure();
                let outline =
                    figure.as_ref().map_or(vec![DVec2::new(object.x, object.y)], |figure| figure.points());
                (
                    vec![TilePart {
                        labels: Labels::default(),
                        look: Look::Drawn,
                        figures: Vec::from_iter(figure),
                    }],
                    outline,
                )
            }
        };
        let bounds = Bounds::around(outline);
        let feet = offset + DVec2::new(bounds.center().x, bounds.max.y);
        // A text places a spawn or a goal by its corner, and still has a box.
        let Bounds { min, max } = object.text_box().unwrap_or(bounds);
        let path = self.paths.of(&object);
        self.reading.count(path.len())?;
        let item = |TilePart { labels, look, figures }| Item {
            labels: object.labels().inherit(&labels),
            look,
            figures: figures.iter().map(|figure| figure.moved(DAffine2::from_translation(offset))).collect(),
            place: Place::Object {
                title: title.to_owned(),
                id: object.id.map(|id| id.to_string()),
                feet,
                frame: Bounds { min: min + offset, max: max + offset },
                path: path.to_vec(),
            },
        };
        parts.into_iter().map(|part| self.reading.counted(item(part))).collect()
    }
}
