//! The changes that can be made to a scene.

use super::MOST_PANES;
use crate::record::BodyId;
use surefoot_controller::glam::{DVec2, DVec3};
use surefoot_scenes::{
    Bounds, Climbable, Crate, Crate3d, Level, Level2d, Level3d, Scene, Shape3d, Solid, Solid3d, Tuning,
    Variant, Walker, Walker3d,
};

/// A copy of one thing of a level.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Item {
    Spawn(DVec2),
    Solid(Solid),
    Ladder(Bounds),
    Crate(Crate),
    Walker(Walker),
    Spawn3d { feet: DVec3, facing: f64 },
    Solid3d(Solid3d),
    Crate3d(Crate3d),
    Walker3d(Walker3d),
}

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    /// Replaces a thing or, with the id that [`Item::next_id`] gives, adds one.
    Put(BodyId, Item),
    Remove(BodyId),
    /// Replaces the scene's own settings.
    Tune(Tuning),
    /// Makes `variant` what one pane of `lineup` shows, and that lineup what the scene compares.
    Pane {
        lineup: Vec<String>,
        pane: usize,
        variant: Variant,
    },
}

impl BodyId {
    pub fn find(self, level: &Level) -> Option<Item> {
        Some(match (self, level) {
            (Self::Spawn, Level::Dim2(level)) => Item::Spawn(level.spawn),
            (Self::Solid(index), Level::Dim2(level)) => Item::Solid(level.solids.get(index)?.clone()),
            (Self::Ladder(index), Level::Dim2(level)) => Item::Ladder(*level.ladders.get(index)?),
            (Self::Crate(index), Level::Dim2(level)) => Item::Crate(*level.crates.get(index)?),
            (Self::Walker(index), Level::Dim2(level)) => Item::Walker(*level.walkers.get(index)?),
            (Self::Spawn, Level::Dim3(level)) => Item::Spawn3d { feet: level.spawn, facing: level.facing },
            (Self::Solid(index), Level::Dim3(level)) => Item::Solid3d(level.solids.get(index)?.clone()),
            (Self::Crate(index), Level::Dim3(level)) => Item::Crate3d(*level.crates.get(index)?),
            (Self::Walker(index), Level::Dim3(level)) => Item::Walker3d(*level.walkers.get(index)?),
            _ => return None,
        })
    }

    /// Its own name, or else its kind and its number as the referee counts them.
    pub fn name(self, level: &Level) -> String {
        let (kind, index) = match self {
            Self::Spawn => return "spawn".to_owned(),
            Self::Solid(index) => ("solid", index),
            Self::Ladder(index) => ("ladder", index),
            Self::Crate(index) => ("crate", index),
            Self::Walker(index) => ("walker", index),
        };
        let own = match (self, level) {
            (Self::Solid(_), Level::Dim2(level)) => level.solids.get(index).and_then(|it| it.name.clone()),
            (Self::Solid(_), Level::Dim3(level)) => level.solids.get(index).and_then(|it| it.name.clone()),
            _ => None,
        };
        own.unwrap_or_else(|| format!("{kind} {}", index + 1))
    }
}

impl Item {
    /// The id that it would get if it were added to `level`.
    pub fn next_id(&self, level: &Level) -> BodyId {
        match (self, level) {
            (Self::Solid(_), Level::Dim2(level)) => BodyId::Solid(level.solids.len()),
            (Self::Ladder(_), Level::Dim2(level)) => BodyId::Ladder(level.ladders.len()),
            (Self::Crate(_), Level::Dim2(level)) => BodyId::Crate(level.crates.len()),
            (Self::Walker(_), Level::Dim2(level)) => BodyId::Walker(level.walkers.len()),
            (Self::Solid3d(_), Level::Dim3(level)) => BodyId::Solid(level.solids.len()),
            (Self::Crate3d(_), Level::Dim3(level)) => BodyId::Crate(level.crates.len()),
            (Self::Walker3d(_), Level::Dim3(level)) => BodyId::Walker(level.walkers.len()),
            _ => BodyId::Spawn,
        }
    }

    fn put_in(self, level: &mut Level, index: usize) {
        match (self, level) {
            (Self::Spawn(feet), Level::Dim2(level)) => level.spawn = feet,
            (Self::Solid(solid), Level::Dim2(level)) => put(&mut level.solids, index, solid),
            (Self::Ladder(bounds), Level::Dim2(level)) => put(&mut level.ladders, index, bounds),
            (Self::Crate(each), Level::Dim2(level)) => put(&mut level.crates, index, each),
            (Self::Walker(walker), Level::Dim2(level)) => put(&mut level.walkers, index, walker),
            (Self::Spawn3d { feet, facing }, Level::Dim3(level)) => {
                (level.spawn, level.facing) = (feet, facing);
            }
            (Self::Solid3d(solid), Level::Dim3(level)) => put(&mut level.solids, index, solid),
            (Self::Crate3d(each), Level::Dim3(level)) => put(&mut level.crates, index, each),
            (Self::Walker3d(walker), Level::Dim3(level)) => put(&mut level.walkers, index, walker),
            _ => {}
        }
    }
}

fn put<T>(list: &mut Vec<T>, index: usize, item: T) {
    match list.get_mut(index) {
        Some(place) => *place = item,
        None => list.push(item),
    }
}

fn remove<T>(list: &mut Vec<T>, index: usize) {
    if index < list.len() {
        list.remove(index);
    }
}

impl Edit {
    pub(super) fn apply(self, scene: &mut Scene) {
        match (self, &mut scene.level) {
            (Self::Put(id, thing), level) => thing.put_in(level, id.index()),
            (Self::Tune(tuning), _) => scene.tuning = tuning,
            (Self::Pane { lineup, pane, variant }, _) => put_variant(scene, lineup, pane, variant),
            (Self::Remove(BodyId::Solid(index)), Level::Dim2(level)) => remove(&mut level.solids, index),
            (Self::Remove(BodyId::Ladder(index)), Level::Dim2(level)) => remove(&mut level.ladders, index),
            (Self::Remove(BodyId::Crate(index)), Level::Dim2(level)) => remove(&mut level.crates, index),
            (Self::Remove(BodyId::Walker(index)), Level::Dim2(level)) => remove(&mut level.walkers, index),
            (Self::Remove(BodyId::Solid(index)), Level::Dim3(level)) => remove(&mut level.solids, index),
            (Self::Remove(BodyId::Crate(index)), Level::Dim3(level)) => remove(&mut level.crates, index),
            (Self::Remove(BodyId::Walker(index)), Level::Dim3(level)) => remove(&mut level.walkers, index),
            (Self::Remove(_), _) => {}
        }
    }

    /// This edit as a file would give it back, or the rule of the format that it breaks. It is made to
    /// an empty level, which is written and read, so the window needs no rules of its own.
    pub(super) fn checked(self, like: &Scene) -> Result<Self, String> {
        let mut scene = self.alone_in(like);
        if let Level::Dim3(level) = &mut scene.level {
            level.solids.iter_mut().for_each(without_mesh);
        }
        let read = Scene::parse(&scene.to_toml(), "").map_err(|error| {
            let report = error.to_string();
            let headline = report.lines().next().unwrap_or_default();
            headline.split_once(": ").map_or(headline, |(_, cause)| cause).to_owned()
        })?;
        Ok(match (self, BodyId::Solid(0).find(&read.level)) {
            // Reading turns an outline counter-clockwise.
            (Self::Put(id, Item::Solid(mut solid)), Some(Item::Solid(read))) => {
                solid.shape = read.shape;
                // A solid that is moved or reshaped no longer lies on the level editor's cells.
                let is_in_place =
                    matches!(id.find(&like.level), Some(Item::Solid(old)) if old.shape == solid.shape);
                solid.cell = solid.cell.filter(|_| is_in_place);
                Self::Put(id, Item::Solid(solid))
            }
            // Reading drops the settings that are at their defaults.
            (Self::Tune(_), _) => Self::Tune(read.tuning),
            (edit, _) => edit,
        })
    }

    /// An empty level with only this edit made to it. It has the settings, the variants and the ignored layers of `like`.
    fn alone_in(&self, like: &Scene) -> Scene {
        let level = match &like.level {
            Level::Dim2(like) => {
                let mut level = Level2d::default();
                level.ignore_layers.clone_from(&like.ignore_layers);
                Level::Dim2(level)
            }
            Level::Dim3(like) => {
                let mut level = Level3d::default();
                level.ignore_layers.clone_from(&like.ignore_layers);
                Level::Dim3(level)
            }
        };
        let mut scene = Scene::new("edit", level);
        (scene.duration, scene.hz) = (like.duration, like.hz);
        (scene.tuning, scene.variants) = (like.tuning.clone(), like.variants.clone());
        self.clone().apply(&mut scene);
        scene
    }
}

/// A variant that the pane already shows is replaced, and whatever names it follows a new name. A new one is
/// known to fail if its controller is. The panes become `compare`, before any that had no room for a pane.
fn put_variant(scene: &mut Scene, mut lineup: Vec<String>, pane: usize, variant: Variant) {
    let old = std::mem::replace(&mut lineup[pane], variant.name.clone());
    let unshown = scene.compared_names().into_iter().skip(MOST_PANES);
    lineup.extend(Vec::from_iter(unshown.filter(|name| *name != old && !lineup.contains(name))));
    let mut failing = scene.known_failing_names();
    if let Some(index) = scene.variants.iter().position(|other| other.name == old) {
        let callouts = scene.callouts.iter_mut().map(|it| &mut it.controller);
        let names = lineup.iter_mut().chain(&mut failing).chain(&mut scene.ghost).chain(callouts);
        names.filter(|name| **name == old).for_each(|name| name.clone_from(&variant.name));
        scene.variants[index] = variant;
    } else {
        failing.extend(failing.contains(&old).then(|| variant.name.clone()));
        scene.variants.push(variant);
    }
    scene.set_known_failing_names(failing);
    scene.set_compared_names(lineup);
}

/// Puts a box around a mesh and its origin in place of the mesh, so that its file need not be read.
fn without_mesh(solid: &mut Solid3d) {
    if let Shape3d::Mesh(mesh) = &solid.shape {
        let ([min, max], origin) = (solid.shape.bounds(), mesh.placing().offset);
        // A flat mesh would make a flat box, which is refused.
        solid.shape = Shape3d::Box { min: min.min(origin), max: max.max(origin).max(min + 1.0) };
        solid.climbable = Climbable::Whole(false);
    }
}
