//! Reads an LDtk project into a [`Plan`]: a whole world, or one level.

mod layers;
mod model;
mod tiles;

use super::plan::{Plan, label};
use super::reading::{Reading, SAVE_AGAIN, Source};
use crate::{Bounds, SceneError, spelling};
use glam::DVec2;
use layers::Layers;
use model::{LayerInstance, Level, Project, World};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::path::Path;

/// LDtk's own default, in pixels.
const GRID_SIZE: f64 = 16.0;

pub(super) enum Kind {
    Project,
    /// A `.ldtkl`, by the name of its level.
    Level(String),
}

/// Which of LDtk's files `source` is, if any.
pub(super) fn kind_of(source: Source<'_>) -> Result<Option<Kind>, SceneError> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase", expecting = "a level")]
    struct Keys {
        defs: Option<IgnoredAny>,
        layer_instances: Option<IgnoredAny>,
        identifier: Option<String>,
    }
    if source.is_xml() {
        return Ok(None);
    }
    let keys: Keys = source.json("a Tiled map or an LDtk project")?;
    Ok(keys.defs.map(|_| Kind::Project).or(keys.layer_instances.and(keys.identifier).map(Kind::Level)))
}

pub(super) fn read(
    source: Source<'_>,
    kind: Kind,
    level: Option<&str>,
    reading: &mut Reading<'_>,
) -> Result<Plan, SceneError> {
    let Kind::Level(name) = kind else { return read_project(source, level, reading) };
    // What its values mean is in the project, which lies beside the folder of its levels.
    let folder = reading.files.absolute(source.path).parent().map(Path::to_owned).unwrap_or_default();
    let project = format!("{}.ldtk", folder.file_name().unwrap_or_default().to_string_lossy());
    let missing = || {
        source.refuse(
            format!("this is one level of an LDtk project, and `../{}` is missing", label(&project)),
            "import the .ldtk file, with --level",
        )
    };
    let (path, text) = reading.open(&folder, &project)?.ok_or_else(missing)?;
    read_project(Source { path: &path, text: &text }, level.or(Some(&name)), reading)
}

fn read_project(
    source: Source<'_>,
    wanted: Option<&str>,
    reading: &mut Reading<'_>,
) -> Result<Plan, SceneError> {
    let Project { defs, default_grid_size, world_layout, levels, mut worlds } =
        source.json("an LDtk project")?;
    worlds.insert(0, World { identifier: String::new(), world_layout, levels });
    worlds.retain(|world| !world.levels.is_empty());
    worlds.iter_mut().for_each(lay_out);
    let names: Vec<_> =
        worlds.iter().flat_map(|world| &world.levels).map(|level| label(&level.identifier)).collect();
    let levels = choose(worlds, wanted, reading).ok_or_else(|| no_such_level(source, wanted, &names))?;
    let first_room = levels.first().map(Level::bounds);
    let mut layers = Layers::new(&defs);
    for mut level in levels {
        let instances = instances(&mut level, source, reading)?;
        instances.iter().rev().for_each(|instance| layers.paint(&level, instance, source, reading));
        reading.art.rooms.push(crate::Room { name: label(&level.identifier), bounds: level.bounds() });
        for instance in instances {
            layers.add(&level, instance, source, reading)?;
        }
    }
    let tile = DVec2::splat(default_grid_size.filter(|&size| size >= 1.0).unwrap_or(GRID_SIZE));
    Ok(Plan { layers: layers.finish(), tile, first_room, levels: names })
}

/// The levels of a linear layout have no place of their own, and follow each other.
fn lay_out(world: &mut World) {
    let step = match world.world_layout.as_deref() {
        Some("LinearHorizontal") => DVec2::X,
        Some("LinearVertical") => DVec2::Y,
        Some(_) => return,
        None if world.levels.iter().any(|level| level.corner() != world.levels[0].corner()) => return,
        None => DVec2::X,
    };
    let mut next = DVec2::ZERO;
    for level in &mut world.levels {
        (level.world_x, level.world_y) = next.into();
        next += step * DVec2::new(level.px_wid, level.px_hei);
    }
}

/// The level that is `wanted`, or else one depth of the world that is, or else of the first.
fn choose(worlds: Vec<World>, wanted: Option<&str>, reading: &mut Reading<'_>) -> Option<Vec<Level>> {
    let is_wanted = |name: &str| wanted.is_some_and(|wanted| wanted.to_lowercase() == name.to_lowercase());
    if worlds.iter().flat_map(|world| &world.levels).any(|level| is_wanted(&level.identifier)) {
        return worlds
            .into_iter()
            .flat_map(|world| world.levels)
            .find(|level| is_wanted(&level.identifier))
            .map(|level| vec![level]);
    }
    if let ([first, second, ..], None) = (&worlds[..], wanted) {
        let (first, second) = (label(&first.identifier), label(&second.identifier));
        reading.warn(format!(
            "of {} worlds only `{first}` was taken; --level names another, such as `{second}`",
            worlds.len()
        ));
    }
    let world = worlds.into_iter().find(|world| wanted.is_none() || is_wanted(&world.identifier))?;
    let depth =
        world.levels.iter().map(|level| level.world_depth).min_by_key(|depth| depth.unsigned_abs())?;
    let (taken, others): (Vec<_>, Vec<_>) =
        world.levels.into_iter().partition(|level| level.world_depth == depth);
    if let Some(other) = others.first() {
        let (count, name) = (others.len(), label(&other.identifier));
        reading.warn(format!(
            "levels not at depth {depth} were left out ({count}, such as `{name}`); --level takes one"
        ));
    }
    Some(taken)
}

fn no_such_level(source: Source<'_>, wanted: Option<&str>, names: &[String]) -> SceneError {
    let Some(wanted) = wanted.filter(|_| !names.is_empty()) else {
        return source.refuse("the project has no levels", "draw one in LDtk");
    };
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let cause = format!("there is no level `{}`; its levels are {}", label(wanted), spelling::list(&names));
    let fix = spelling::meant(wanted, &names)
        .map_or("pick one, or leave out --level for the whole world".to_owned(), |name| {
            format!("did you mean `{name}`?")
        });
    source.refuse(cause, fix)
}

fn instances(
    level: &mut Level,
    project: Source<'_>,
    reading: &mut Reading<'_>,
) -> Result<Vec<LayerInstance>, SceneError> {
    if let Some(instances) = level.layer_instances.take() {
        return Ok(instances);
    }
    let (name, file) = (label(&level.identifier), level.external_rel_path.as_deref().unwrap_or_default());
    let missing = || {
        project.refuse(
            format!("the file of the level `{name}` is missing: `{}`", label(file)),
            "copy the project with the folder of its levels",
        )
    };
    let (path, text) = reading.open(project.path, file)?.ok_or_else(missing)?;
    let source = Source { path: &path, text: &text };
    source
        .json::<Level>("an LDtk level")?
        .layer_instances
        .ok_or_else(|| source.refuse("the level has no layers", SAVE_AGAIN))
}

impl Level {
    fn bounds(&self) -> Bounds {
        Bounds { min: self.corner(), max: self.corner() + DVec2::new(self.px_wid, self.px_hei) }
    }

    fn corner(&self) -> DVec2 {
        DVec2::new(self.world_x, self.world_y)
    }
}
