//! The tilesets and templates that a map refers to, each read once.

use super::model::{Object, Template, Tileset};
use super::tile::{ID_BITS, PlacedTile};
use super::{tmx, xml};
use crate::SceneError;
use crate::import::plan::label;
use crate::import::reading::{Reading, SAVE_AGAIN, Source};
use glam::DVec2;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Tilesets by their first global id.
#[derive(Default)]
pub(super) struct Tilesets {
    by_first_id: BTreeMap<u32, Rc<Tileset>>,
    /// For an id that no tileset holds.
    blank: Tileset,
}

impl Tilesets {
    pub fn tile(&self, gid: u32, grid: DVec2) -> PlacedTile<'_> {
        match self.by_first_id.range(..=gid & ID_BITS).next_back() {
            Some((first, tileset)) => PlacedTile { tileset, gid, id: (gid & ID_BITS) - first, grid },
            None => PlacedTile { tileset: &self.blank, gid, id: 0, grid },
        }
    }
}

/// A template's object, and the tileset that its tile is in.
pub(super) struct LoadedTemplate {
    pub object: Object,
    pub tilesets: Tilesets,
}

#[derive(Default)]
pub(super) struct Cache {
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Option<Rc<LoadedTemplate>>>,
}

impl Cache {
    /// The tilesets that the file at `from` lists.
    pub fn tilesets(
        &mut self,
        listed: Vec<Tileset>,
        from: &Path,
        reading: &mut Reading<'_>,
    ) -> Result<Tilesets, SceneError> {
        let mut tilesets = Tilesets::default();
        for tileset in listed {
            let first = tileset.firstgid;
            let tileset = match &tileset.source {
                Some(name) => self.tileset(name, from, reading)?,
                None => Rc::new(Tileset { path: from.to_owned(), ..tileset }),
            };
            tilesets.by_first_id.insert(first, tileset);
        }
        Ok(tilesets)
    }

    fn tileset(
        &mut self,
        name: &str,
        from: &Path,
        reading: &mut Reading<'_>,
    ) -> Result<Rc<Tileset>, SceneError> {
        let key = from.with_file_name("").join(name);
        if let Some(known) = self.tilesets.get(&key) {
            return Ok(known.clone());
        }
        let tileset = Rc::new(read_tileset(name, from, reading)?);
        self.tilesets.insert(key, tileset.clone());
        Ok(tileset)
    }

    /// The template that the map at `from` calls `name`, unless it is missing.
    pub fn template(
        &mut self,
        name: &str,
        from: &Path,
        reading: &mut Reading<'_>,
    ) -> Result<Option<Rc<LoadedTemplate>>, SceneError> {
        let key = from.with_file_name("").join(name);
        if !self.templates.contains_key(&key) {
            let template = self.read_template(name, from, reading)?.map(Rc::new);
            self.templates.insert(key.clone(), template);
        }
        Ok(self.templates[&key].clone())
    }

    fn read_template(
        &mut self,
        name: &str,
        from: &Path,
        reading: &mut Reading<'_>,
    ) -> Result<Option<LoadedTemplate>, SceneError> {
        let Some((path, text)) = reading.open(from, name)? else {
            reading.warn(format!(
                "the template `{}` is missing, so its objects lack its class, size and shape",
                label(name)
            ));
            return Ok(None);
        };
        let source = Source { path: &path, text: &text };
        let Template { tileset, object } = if source.is_xml() {
            xml::parse(source, "template", tmx::template)?
        } else {
            source.json("a Tiled template")?
        };
        if object.template.is_some() {
            return Err(
                source.refuse("the template is made from a template, which Tiled does not allow", SAVE_AGAIN)
            );
        }
        Ok(Some(LoadedTemplate { object, tilesets: self.tilesets(Vec::from_iter(tileset), &path, reading)? }))
    }
}

/// A map that was exported to JSON still names its `.tsx`, though that may have been exported too.
fn read_tileset(name: &str, from: &Path, reading: &mut Reading<'_>) -> Result<Tileset, SceneError> {
    let renamed = ["tsx", "tsj", "json"]
        .map(|ending| Path::new(name).with_extension(ending).to_string_lossy().into_owned());
    for candidate in [name].into_iter().chain(renamed.iter().map(String::as_str)) {
        let Some((path, text)) = reading.open(from, candidate)?.filter(|(path, _)| path != from) else {
            continue;
        };
        if candidate != name {
            reading.warn(format!(
                "the tileset `{}` is missing, so `{}` was read instead",
                label(name),
                label(candidate)
            ));
        }
        let source = Source { path: &path, text: &text };
        let tileset: Tileset = if source.is_xml() {
            xml::parse(source, "tileset", tmx::tileset)?
        } else {
            source.json("a Tiled tileset")?
        };
        if tileset.source.is_some() || tileset.tilewidth.is_none() {
            return Err(source.refuse("not a Tiled tileset: it has no tiles of its own", SAVE_AGAIN));
        }
        return Ok(Tileset { path, ..tileset });
    }
    reading.warn(format!(
        "the tileset `{}` is missing, so its tiles are whole cells, without their shapes and properties",
        label(name)
    ));
    Ok(Tileset::default())
}
