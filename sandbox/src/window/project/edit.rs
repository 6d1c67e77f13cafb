//! The changes that can be made to a scene.

use super::Tuning;
use surefoot_controller::glam::{DVec2, DVec3};
use surefoot_scenes::{Bounds, Climbable, Level, Level2d, Level3d, Scene, Shape3d, Solid, Solid3d, Walker};

/// Which thing of a level: its list, and its place in that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Id {
    Spawn,
    Solid(usize),
    Ladder(usize),
    Crate(usize),
    Walker(usize),
}

/// A copy of one thing of a level.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Thing {
    Spawn(DVec2),
    Solid(Solid),
    Ladder(Bounds),
    Crate(Bounds),
    Walker(Walker),
    Spawn3d { feet: DVec3, facing: f64 },
    Solid3d(Solid3d),
}

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    /// Replaces a thing or, with the id that [`Thing::next_id`] gives, adds one.
    Put(Id, Thing),
    Remove(Id),
    Tune(Tuning),
}

impl Id {
    pub fn find(self, level: &Level) -> Option<Thing> {
        Some(match (self, level) {
            (Self::Spawn, Level::Dim2(level)) => Thing::Spawn(level.spawn),
            (Self::Solid(index), Level::Dim2(level)) => Thing::Solid(level.solids.get(index)?.clone()),
            (Self::Ladder(index), Level::Dim2(level)) => Thing::Ladder(*level.ladders.get(index)?),
            (Self::Crate(index), Level::Dim2(level)) => Thing::Crate(*level.crates.get(index)?),
            (Self::Walker(index), Level::Dim2(level)) => Thing::Walker(*level.walkers.get(index)?),
            (Self::Spawn, Level::Dim3(level)) => Thing::Spawn3d { feet: level.spawn, facing: level.facing },
            (Self::Solid(index), Level::Dim3(level)) => Thing::Solid3d(level.solids.get(index)?.clone()),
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

    pub fn index(self) -> usize {
        match self {
            Self::Spawn => 0,
            Self::Solid(index) | Self::Ladder(index) | Self::Crate(index) | Self::Walker(index) => index,
        }
    }
}

impl Thing {
    /// The id that it would get if it were added to `level`.
    pub fn next_id(&self, level: &Level) -> Id {
        match (self, level) {
            (Self::Solid(_), Level::Dim2(level)) => Id::Solid(level.solids.len()),
            (Self::Ladder(_), Level::Dim2(level)) => Id::Ladder(level.ladders.len()),
            (Self::Crate(_), Level::Dim2(level)) => Id::Crate(level.crates.len()),
            (Self::Walker(_), Level::Dim2(level)) => Id::Walker(level.walkers.len()),
            (Self::Solid3d(_), Level::Dim3(level)) => Id::Solid(level.solids.len()),
            _ => Id::Spawn,
        }
    }

    fn put_in(self, level: &mut Level, index: usize) {
        match (self, level) {
            (Self::Spawn(feet), Level::Dim2(level)) => level.spawn = feet,
            (Self::Solid(solid), Level::Dim2(level)) => put(&mut level.solids, index, solid),
            (Self::Ladder(bounds), Level::Dim2(level)) => put(&mut level.ladders, index, bounds),
            (Self::Crate(bounds), Level::Dim2(level)) => put(&mut level.crates, index, bounds),
            (Self::Walker(walker), Level::Dim2(level)) => put(&mut level.walkers, index, walker),
            (Self::Spawn3d { feet, facing }, Level::Dim3(level)) => {
                (level.spawn, level.facing) = (feet, facing);
            }
            (Self::Solid3d(solid), Level::Dim3(level)) => put(&mut level.solids, index, solid),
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
    pub(super) fn apply(self, level: &mut Level) {
        match (self, level) {
            (Self::Put(id, thing), level) => thing.put_in(level, id.index()),
            (Self::Tune(tuning), level) => tuning.put_in(level),
            (Self::Remove(Id::Solid(index)), Level::Dim2(level)) => remove(&mut level.solids, index),
            (Self::Remove(Id::Ladder(index)), Level::Dim2(level)) => remove(&mut level.ladders, index),
            (Self::Remove(Id::Crate(index)), Level::Dim2(level)) => remove(&mut level.crates, index),
            (Self::Remove(Id::Walker(index)), Level::Dim2(level)) => remove(&mut level.walkers, index),
            (Self::Remove(Id::Solid(index)), Level::Dim3(level)) => remove(&mut level.solids, index),
            (Self::Remove(_), _) => {}
        }
    }

    /// This edit as a file would give it back, or the rule of the format that it breaks. It is made to
    /// an empty level, which is written and read, so the window needs no rules of its own.
    pub(super) fn checked(self, like: &Level) -> Result<Self, String> {
        let mut level = self.alone_in(like);
        if let Level::Dim3(level) = &mut level {
            level.solids.iter_mut().for_each(without_mesh);
        }
        let read = Scene::parse(&Scene::new("edit", level).to_toml(), "").map_err(|error| {
            let report = error.to_string();
            let headline = report.lines().next().unwrap_or_default();
            headline.split_once(": ").map_or(headline, |(_, cause)| cause).to_owned()
        })?;
        Ok(match (self, Id::Solid(0).find(&read.level)) {
            // Reading turns an outline counter-clockwise.
            (Self::Put(id, Thing::Solid(mut solid)), Some(Thing::Solid(read))) => {
                solid.shape = read.shape;
                // A solid that is moved or reshaped no longer lies on the level editor's cells.
                let is_in_place =
                    matches!(id.find(like), Some(Thing::Solid(old)) if old.shape == solid.shape);
                solid.cell = solid.cell.filter(|_| is_in_place);
                Self::Put(id, Thing::Solid(solid))
            }
            (edit, _) => edit,
        })
    }

    /// An empty level with only this edit made to it. It ignores the layers that `like` does.
    fn alone_in(&self, like: &Level) -> Level {
        let mut level = match like {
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
        self.clone().apply(&mut level);
        level
    }
}

/// Puts a box in place of a mesh, which no edit changes, so that its file need not be read.
fn without_mesh(solid: &mut Solid3d) {
    if matches!(solid.shape, Shape3d::Mesh(_)) {
        solid.shape = Shape3d::Box { min: DVec3::ZERO, max: DVec3::ONE };
        solid.climbable = Climbable::Whole(false);
    }
}
