//! Reads a `.world`: maps side by side, as one level.

use super::cache::Cache;
use crate::import::plan::{Layer, Place, Plan, label};
use crate::import::reading::{Reading, SAVE_AGAIN, Source};
use crate::{SceneError, spelling};
use glam::DVec2;
use regex_lite::Regex;
use serde::Deserialize;
use std::collections::HashMap;
use std::path::Path;

#[derive(Default, Deserialize)]
#[serde(default)]
struct World {
    maps: Vec<Entry>,
    patterns: Vec<Pattern>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entry {
    file_name: String,
    x: f64,
    y: f64,
}

/// Places each map whose name it matches by the two numbers that it captures.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    offset_x: f64,
    offset_y: f64,
}

impl Entry {
    fn name(&self) -> String {
        label(&Path::new(&self.file_name).file_stem().unwrap_or_default().to_string_lossy())
    }
}

/// All of its maps, or the one that is `wanted`.
pub(in crate::import) fn read(
    source: Source<'_>,
    wanted: Option<&str>,
    reading: &mut Reading<'_>,
) -> Result<Plan, SceneError> {
    let World { mut maps, patterns } = source.json("a Tiled world")?;
    for pattern in &patterns {
        maps.extend(pattern.entries(source, reading)?);
    }
    let levels: Vec<_> = maps.iter().map(Entry::name).collect();
    maps.retain(|map| wanted.is_none_or(|wanted| wanted.to_lowercase() == map.name().to_lowercase()));
    let (mut cache, mut layers, mut first) = (Cache::default(), Layers::default(), None);
    for map in &maps {
        let missing = || {
            source.refuse(
                format!("the map `{}` is missing", label(&map.file_name)),
                "copy the world with its maps",
            )
        };
        let (path, text) = reading.open(source.path, &map.file_name)?.ok_or_else(missing)?;
        let mut plan = super::read_map(
            Source { path: &path, text: &text },
            DVec2::new(map.x, map.y),
            &mut cache,
            reading,
        )?;
        plan.layers.drain(..).for_each(|layer| layers.add(layer, &map.name()));
        reading.art.rooms.extend(plan.first_room.map(|bounds| crate::Room { name: map.name(), bounds }));
        first.get_or_insert(plan);
    }
    let Some(first) = first else {
        let names = spelling::list(&Vec::from_iter(levels.iter().map(String::as_str)));
        return Err(match wanted.filter(|_| !levels.is_empty()) {
            Some(wanted) => source.refuse(
                format!("there is no map `{}`; its maps are {names}", label(wanted)),
                "pick one, or leave out --level",
            ),
            None => source.refuse("the world has no maps", "add one in Tiled"),
        });
    };
    Ok(Plan { layers: layers.all, levels, ..first })
}

impl Pattern {
    fn entries(&self, world: Source<'_>, reading: &mut Reading<'_>) -> Result<Vec<Entry>, SceneError> {
        let refuse = |cause: String| {
            world.refuse(format!("the pattern `{}` {cause}", label(&self.regexp)), SAVE_AGAIN)
        };
        let regex = Regex::new(&self.regexp).map_err(|error| refuse(format!("cannot be read: {error}")))?;
        let folder = reading.files.absolute(world.path).with_file_name("");
        let mut names =
            reading.files.names_in(&folder).map_err(|error| refuse(format!("cannot be matched: {error}")))?;
        reading.count(names.len())?;
        names.sort();
        let entry = |file_name: String| {
            let found =
                regex.captures(&file_name).filter(|_| crate::import::is_level(file_name.as_ref(), ""))?;
            let [x, y] = [1, 2].map(|group| found.get(group)?.as_str().parse::<f64>().ok());
            let x = x? * self.multiplier_x.unwrap_or(1.0) + self.offset_x;
            Some(Entry { x, y: y? * self.multiplier_y.unwrap_or(1.0) + self.offset_y, file_name })
        };
        Ok(names.into_iter().filter_map(entry).collect())
    }
}

/// Layers that are alike in several maps are one layer, and are guessed as one.
#[derive(Default)]
struct Layers {
    all: Vec<Layer>,
    latest_by_title: HashMap<String, usize>,
}

impl Layers {
    fn add(&mut self, mut layer: Layer, map: &str) {
        let is_alike = |other: &Layer| {
            (other.content, other.cell, other.has_parallax, &other.labels, &other.groups)
                == (layer.content, layer.cell, layer.has_parallax, &layer.labels, &layer.groups)
        };
        let known =
            self.latest_by_title.get(&layer.title).copied().filter(|&index| is_alike(&self.all[index]));
        let sheets_before = known.map_or(0, |index| self.all[index].sheets.len() as u32);
        layer.sheets.iter_mut().for_each(|sheet| sheet.title = format!("{map}/{}", sheet.title));
        for item in &mut layer.items {
            match &mut item.place {
                Place::Cells(cells) => cells.iter_mut().for_each(|cell| cell.sheet += sheets_before),
                Place::Object { title, .. } => *title = format!("{map}/{title}"),
            }
        }
        if let Some(index) = known {
            self.all[index].sheets.extend(layer.sheets);
            self.all[index].items.extend(layer.items);
        } else {
            self.latest_by_title.insert(layer.title.clone(), self.all.len());
            self.all.push(layer);
        }
    }
}
