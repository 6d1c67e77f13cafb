//! Gathers each layer's cells and entities from all the levels.

use super::model::{Definitions, Entity, GridTile, LayerDefinition, LayerInstance, Level};
use super::tiles::{TileId, Tiles, add_field};
use crate::import::plan::{Cell, Content, Figure, Item, Labels, Layer, Look, Place, Sheet, label};
use crate::import::reading::{Reading, SAVE_AGAIN, Source};
use crate::{Bounds, SceneError, Sprite};
use glam::{DAffine2, DVec2, IVec2, UVec2};
use std::collections::{BTreeMap, HashMap};

pub(super) struct Layers<'a> {
    /// By their names, which are unique.
    definitions: HashMap<&'a str, &'a LayerDefinition>,
    tiles: Tiles,
    places: HashMap<String, usize>,
    gathered: Vec<Gathered<'a>>,
}

struct Gathered<'a> {
    layer: Layer,
    definition: Option<&'a LayerDefinition>,
    cells: BTreeMap<Filling, Vec<Cell>>,
}

/// What a cell holds.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Filling {
    /// An IntGrid value, and the topmost tile that rules have drawn there and of which something is said.
    Value(u32, Option<TileId>),
    Placed(TileId),
    /// Such a tile in an auto-layer.
    Drawn(TileId),
}

impl<'a> Layers<'a> {
    pub fn new(definitions: &'a Definitions) -> Self {
        let tiles = Tiles::new(&definitions.tilesets);
        let definitions = definitions.layers.iter().map(|layer| (layer.identifier.as_str(), layer)).collect();
        Self { definitions, tiles, places: HashMap::new(), gathered: Vec::new() }
    }

    pub fn add(
        &mut self,
        level: &Level,
        instance: LayerInstance,
        source: Source<'_>,
        reading: &mut Reading<'_>,
    ) -> Result<(), SceneError> {
        let place = self.place_of(&instance);
        let Gathered { layer, cells, .. } = &mut self.gathered[place];
        let cell = layer.cell;
        let located = |tile: &GridTile| {
            (
                (DVec2::from_array(tile.px) / cell).round().as_ivec2(),
                TileId { tileset: instance.tileset_uid, id: tile.t },
            )
        };
        let drawn = instance
            .auto_layer_tiles
            .iter()
            .map(located)
            .filter(|&(_, tile)| self.tiles.said(tile).is_some());
        let drawn_at: HashMap<_, _> = drawn.clone().collect();
        let title = format!("{}/{}", label(&level.identifier), layer.title);
        let (sheet, origin) =
            (layer.sheets.len() as u32, level.corner() + DVec2::new(instance.offset_x, instance.offset_y));
        if layer.content == Content::Values {
            reading.count_grid(instance.columns, instance.rows)?;
            let wrong_size = || {
                source.refuse(
                    format!("the IntGrid of `{title}` does not have the size of its level"),
                    SAVE_AGAIN,
                )
            };
            for (at, value) in values(&instance).ok_or_else(wrong_size)? {
                reading.count(1)?;
                cells
                    .entry(Filling::Value(value, drawn_at.get(&at).copied()))
                    .or_default()
                    .push(Cell { sheet, at });
            }
        }
        reading.count(instance.grid_tiles.len())?;
        for (at, tile) in instance.grid_tiles.iter().map(located).filter(|_| layer.content == Content::Tiles)
        {
            cells.entry(Filling::Placed(tile)).or_default().push(Cell { sheet, at });
        }
        for (at, tile) in drawn.filter(|_| layer.content == Content::Art) {
            cells.entry(Filling::Drawn(tile)).or_default().push(Cell { sheet, at });
        }
        for entity in &instance.entity_instances {
            layer.items.push(reading.counted(entity_item(entity, &title, origin, layer.cell))?);
        }
        layer.sheets.push(Sheet { title, origin });
        Ok(())
    }

    /// Adds the pictures of the tiles of `instance` to the art.
    pub fn paint(
        &self,
        level: &Level,
        instance: &LayerInstance,
        source: Source<'_>,
        reading: &mut Reading<'_>,
    ) {
        let seen = instance.image.as_ref().filter(|_| instance.visible != Some(false));
        let Some(image) = seen.and_then(|name| reading.image(source.path, name)) else { return };
        let origin = level.corner() + DVec2::new(instance.offset_x, instance.offset_y);
        let size = self.tiles.size(TileId { tileset: instance.tileset_uid, id: 0 });
        for tile in instance.auto_layer_tiles.iter().chain(&instance.grid_tiles) {
            let (min, flips) = (
                DVec2::from(tile.src.unwrap_or_default()),
                DVec2::new((tile.f & 1).into(), (tile.f >> 1 & 1).into()),
            );
            let place = DAffine2::from_scale_angle_translation((1.0 - 2.0 * flips) * size, 0.0, flips * size);
            reading.art.stamp(
                Sprite { image, part: Bounds { min, max: min + size }, place },
                [origin + DVec2::from(tile.px)].into_iter(),
            );
        }
    }

    fn place_of(&mut self, instance: &LayerInstance) -> usize {
        let place = *self.places.entry(instance.identifier.clone()).or_insert(self.gathered.len());
        if place == self.gathered.len() {
            let definition = self.definitions.get(instance.identifier.as_str()).copied();
            let layer = Layer {
                title: label(&instance.identifier),
                labels: Labels::named([&*instance.identifier]),
                content: match instance.kind.as_str() {
                    "IntGrid" => Content::Values,
                    "Tiles" => Content::Tiles,
                    "Entities" => Content::Objects,
                    _ => Content::Art,
                },
                has_parallax: definition
                    .is_some_and(|each| each.parallax_factor_x != 0.0 || each.parallax_factor_y != 0.0),
                cell: DVec2::splat(instance.grid_size.get().into()),
                ..Layer::default()
            };
            self.gathered.push(Gathered { layer, definition, cells: BTreeMap::new() });
        }
        place
    }

    pub fn finish(self) -> Vec<Layer> {
        let finish = |Gathered { mut layer, definition, cells }| {
            let names = value_names(definition);
            let pivot = definition.map_or(DVec2::ZERO, |it| DVec2::new(it.tile_pivot_x, it.tile_pivot_y));
            let said = |tile| self.tiles.said(tile).cloned().unwrap_or_default();
            for (filling, cells) in cells {
                let (labels, size) = match filling {
                    Filling::Placed(tile) => (
                        Labels { ids: vec![format!("tile={}", tile.id)], ..said(tile) },
                        self.tiles.size(tile),
                    ),
                    Filling::Drawn(tile) => (Labels { hints: said(tile).names, ..Labels::default() }, 0.0),
                    Filling::Value(value, tile) => {
                        let [name, group] = names.get(&value).copied().unwrap_or_default();
                        let hints = tile.map(|tile| said(tile).names).unwrap_or_default();
                        (Labels { hints, ..Labels::named([name, &value.to_string(), group]) }, 0.0)
                    }
                };
                // A tile that is larger than its cell grows about the layer's pivot.
                let size = layer.cell.max(DVec2::splat(size));
                let corner = pivot * (layer.cell - size);
                let figures = vec![Figure::rectangle(corner, corner + size)];
                layer.items.push(Item { labels, look: Look::Plain, figures, place: Place::Cells(cells) });
            }
            layer
        };
        self.gathered.into_iter().map(finish).collect()
    }
}

/// The name of each IntGrid value, and that of its group.
fn value_names(definition: Option<&LayerDefinition>) -> HashMap<u32, [&str; 2]> {
    let Some(definition) = definition else { return HashMap::new() };
    let groups: HashMap<_, _> = definition
        .int_grid_values_groups
        .iter()
        .map(|group| (group.uid, group.identifier.as_deref()))
        .collect();
    let values = definition.int_grid_values.iter().zip(1..);
    values
        .map(|(value, number)| {
            let names = [value.identifier.as_deref(), groups.get(&value.group_uid).copied().flatten()];
            (value.value.unwrap_or(number), names.map(Option::unwrap_or_default))
        })
        .collect()
}

/// The cells that are not empty, unless the grid has the wrong size.
fn values(instance: &LayerInstance) -> Option<impl Iterator<Item = (IVec2, u32)>> {
    let (columns, csv) = (instance.columns.max(1), instance.int_grid_csv.as_deref());
    let fits = csv.map_or(instance.int_grid.is_some(), |csv| {
        csv.len() as u64 == u64::from(instance.columns) * u64::from(instance.rows)
    });
    let early = instance
        .int_grid
        .iter()
        .flatten()
        .filter(move |_| csv.is_none())
        .map(|cell| (cell.coord_id, cell.v.saturating_add(1)));
    let filled =
        (0..).zip(csv.unwrap_or_default().iter().copied()).chain(early).filter(|&(_, value)| value != 0);
    fits.then(|| {
        filled.map(move |(index, value)| (UVec2::new(index % columns, index / columns).as_ivec2(), value))
    })
}

fn entity_item(entity: &Entity, sheet: &str, origin: DVec2, cell: DVec2) -> Item {
    let size = DVec2::new(entity.width.unwrap_or(cell.x), entity.height.unwrap_or(cell.y));
    let position = DVec2::from_array(entity.px);
    let min = origin + position - DVec2::from_array(entity.pivot) * size;
    let mut labels = Labels::named([&entity.identifier].into_iter().chain(&entity.tags).map(String::as_str));
    entity.field_instances.iter().for_each(|field| add_field(&mut labels, &field.identifier, &field.value));
    let at = (position / cell).floor();
    let stop = |point: &serde_json::Value| {
        Some((DVec2::new(point["cx"].as_f64()?, point["cy"].as_f64()?) - at) * cell)
    };
    let values = entity.field_instances.iter().map(|field| &field.value);
    let path = values
        .flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice))
        .filter_map(stop)
        .collect();
    let title = format!("{sheet} {} at {},{}", label(&entity.identifier), at.x, at.y);
    let place = Place::Object {
        title,
        id: entity.iid.as_deref().map(label),
        feet: min + size * DVec2::new(0.5, 1.0),
        frame: Bounds { min, max: min + size },
        path,
    };
    Item { labels, look: Look::Drawn, figures: vec![Figure::rectangle(min, min + size)], place }
}
