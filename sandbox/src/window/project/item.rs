//! The things of a level, one at a time.

use crate::record::{BodyId, MarkKind};
use surefoot_controller::glam::{DVec2, DVec3};
use surefoot_scenes::{
    Bounds, Crate, Crate3d, Effect, Goal, Level, Level2d, Shape, Solid, Solid3d, Spring, Walker, Walker3d,
};

/// A copy of one thing of a level.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Item {
    Spawn(DVec2),
    Solid(Solid),
    Ladder(Bounds),
    Zone(Shape, Effect),
    Goal(Goal),
    Crate(Crate),
    Walker(Walker),
    Spawn3d { feet: DVec3, facing: f64 },
    Solid3d(Solid3d),
    Crate3d(Crate3d),
    Walker3d(Walker3d),
}

/// The id of the first thing of each list.
const FIRSTS: [BodyId; 8] = [
    BodyId::Walker(0),
    BodyId::Crate(0),
    BodyId::Mark(MarkKind::Goal, 0),
    BodyId::Mark(MarkKind::Checkpoint, 0),
    BodyId::Mark(MarkKind::Spring, 0),
    BodyId::Mark(MarkKind::Hazard, 0),
    BodyId::Ladder(0),
    BodyId::Solid(0),
];

impl BodyId {
    /// Every thing of `level` but its spawn, the small kinds first.
    pub fn all_in(level: &Level) -> impl Iterator<Item = Self> {
        FIRSTS
            .into_iter()
            .flat_map(move |first| (0..first.count_in(level)).map(move |index| first.with_index(index)))
    }

    fn with_index(mut self, new: usize) -> Self {
        if let Self::Solid(index)
        | Self::Ladder(index)
        | Self::Crate(index)
        | Self::Walker(index)
        | Self::Mark(_, index) = &mut self
        {
            *index = new;
        }
        self
    }

    /// The length of its list.
    fn count_in(self, level: &Level) -> usize {
        match (self, level) {
            (_, Level::Dim2(level)) => self.count_in_2d(level),
            (Self::Solid(_), Level::Dim3(level)) => level.solids.len(),
            (Self::Crate(_), Level::Dim3(level)) => level.crates.len(),
            (Self::Walker(_), Level::Dim3(level)) => level.walkers.len(),
            _ => 0,
        }
    }

    fn count_in_2d(self, level: &Level2d) -> usize {
        match self {
            Self::Solid(_) => level.solids.len(),
            Self::Ladder(_) => level.ladders.len(),
            Self::Crate(_) => level.crates.len(),
            Self::Walker(_) => level.walkers.len(),
            Self::Mark(MarkKind::Hazard, _) => level.zones.hazards.len(),
            Self::Mark(MarkKind::Spring, _) => level.zones.springs.len(),
            Self::Mark(MarkKind::Checkpoint, _) => level.zones.checkpoints.len(),
            Self::Mark(MarkKind::Goal, _) => level.goals.len(),
            Self::Spawn => 0,
        }
    }

    /// The level editor's file that it comes from on every load, if any.
    pub fn source(self, level: &Level) -> Option<&str> {
        let Level::Dim2(Level2d { link: Some(link), .. }) = level else { return None };
        (self.index() < self.count_in_2d(&link.taken)).then_some(&link.file)
    }

    pub fn find(self, level: &Level) -> Option<Item> {
        Some(match (self, level) {
            (Self::Spawn, Level::Dim2(level)) => Item::Spawn(level.spawn),
            (Self::Solid(index), Level::Dim2(level)) => Item::Solid(level.solids.get(index)?.clone()),
            (Self::Ladder(index), Level::Dim2(level)) => Item::Ladder(*level.ladders.get(index)?),
            (Self::Crate(index), Level::Dim2(level)) => Item::Crate(*level.crates.get(index)?),
            (Self::Walker(index), Level::Dim2(level)) => Item::Walker(*level.walkers.get(index)?),
            (Self::Mark(kind, index), Level::Dim2(Level2d { zones, goals, .. })) => match kind {
                MarkKind::Hazard => Item::Zone(zones.hazards.get(index)?.clone(), Effect::Hazard),
                MarkKind::Spring => zones
                    .springs
                    .get(index)
                    .map(|it| Item::Zone(it.shape.clone(), Effect::Spring(it.velocity)))?,
                MarkKind::Checkpoint => Item::Zone(zones.checkpoints.get(index)?.clone(), Effect::Checkpoint),
                MarkKind::Goal => Item::Goal(goals.get(index)?.clone()),
            },
            (Self::Spawn, Level::Dim3(level)) => Item::Spawn3d { feet: level.spawn, facing: level.facing },
            (Self::Solid(index), Level::Dim3(level)) => Item::Solid3d(level.solids.get(index)?.clone()),
            (Self::Crate(index), Level::Dim3(level)) => Item::Crate3d(*level.crates.get(index)?),
            (Self::Walker(index), Level::Dim3(level)) => Item::Walker3d(*level.walkers.get(index)?),
            _ => return None,
        })
    }

    pub(super) fn remove_from(self, level: &mut Level) {
        let index = self.index();
        match (self, level) {
            (_, level) if index >= self.count_in(level) => {}
            (Self::Solid(_), Level::Dim2(level)) => _ = level.solids.remove(index),
            (Self::Ladder(_), Level::Dim2(level)) => _ = level.ladders.remove(index),
            (Self::Crate(_), Level::Dim2(level)) => _ = level.crates.remove(index),
            (Self::Walker(_), Level::Dim2(level)) => _ = level.walkers.remove(index),
            (Self::Mark(MarkKind::Hazard, _), Level::Dim2(level)) => _ = level.zones.hazards.remove(index),
            (Self::Mark(MarkKind::Spring, _), Level::Dim2(level)) => _ = level.zones.springs.remove(index),
            (Self::Mark(MarkKind::Checkpoint, _), Level::Dim2(level)) => {
                _ = level.zones.checkpoints.remove(index);
            }
            (Self::Mark(MarkKind::Goal, _), Level::Dim2(level)) => _ = level.goals.remove(index),
            (Self::Solid(_), Level::Dim3(level)) => _ = level.solids.remove(index),
            (Self::Crate(_), Level::Dim3(level)) => _ = level.crates.remove(index),
            (Self::Walker(_), Level::Dim3(level)) => _ = level.walkers.remove(index),
            _ => {}
        }
    }

    /// Its own name, or else its kind and its number as the referee counts them.
    pub fn name(self, level: &Level) -> String {
        let kind = match self {
            Self::Spawn => return "spawn".to_owned(),
            Self::Solid(_) => "solid",
            Self::Ladder(_) => "ladder",
            Self::Crate(_) => "crate",
            Self::Walker(_) => "walker",
            Self::Mark(MarkKind::Hazard, _) => "hazard",
            Self::Mark(MarkKind::Spring, _) => "spring",
            Self::Mark(MarkKind::Checkpoint, _) => "checkpoint",
            Self::Mark(MarkKind::Goal, _) => "goal",
        };
        let own = match (self, level) {
            (Self::Solid(index), Level::Dim2(level)) => {
                level.solids.get(index).and_then(|it| it.name.clone())
            }
            (Self::Solid(index), Level::Dim3(level)) => {
                level.solids.get(index).and_then(|it| it.name.clone())
            }
            _ => None,
        };
        own.unwrap_or_else(|| format!("{kind} {}", self.index() + 1))
    }
}

impl Item {
    /// The id that it would get if it were added to `level`.
    pub fn next_id(&self, level: &Level) -> BodyId {
        let first = match self {
            Self::Spawn(_) | Self::Spawn3d { .. } => BodyId::Spawn,
            Self::Solid(_) | Self::Solid3d(_) => BodyId::Solid(0),
            Self::Crate(_) | Self::Crate3d(_) => BodyId::Crate(0),
            Self::Walker(_) | Self::Walker3d(_) => BodyId::Walker(0),
            Self::Ladder(_) => BodyId::Ladder(0),
            Self::Zone(_, Effect::Hazard) => BodyId::Mark(MarkKind::Hazard, 0),
            Self::Zone(_, Effect::Spring(_)) => BodyId::Mark(MarkKind::Spring, 0),
            Self::Zone(_, Effect::Checkpoint) => BodyId::Mark(MarkKind::Checkpoint, 0),
            Self::Goal(_) => BodyId::Mark(MarkKind::Goal, 0),
        };
        first.with_index(first.count_in(level))
    }

    pub fn put_in(self, level: &mut Level, index: usize) {
        match (self, level) {
            (Self::Spawn(feet), Level::Dim2(level)) => level.spawn = feet,
            (Self::Solid(solid), Level::Dim2(level)) => put(&mut level.solids, index, solid),
            (Self::Ladder(bounds), Level::Dim2(level)) => put(&mut level.ladders, index, bounds),
            (Self::Zone(shape, effect), Level::Dim2(Level2d { zones, .. })) => match effect {
                Effect::Hazard => put(&mut zones.hazards, index, shape),
                Effect::Spring(velocity) => put(&mut zones.springs, index, Spring { shape, velocity }),
                Effect::Checkpoint => put(&mut zones.checkpoints, index, shape),
            },
            (Self::Goal(goal), Level::Dim2(level)) => put(&mut level.goals, index, goal),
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
