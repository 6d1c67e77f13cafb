//! What an import has made in a level, as against what has been added by hand.

use super::{Bounds, Goal, Level2d, Shape, Solid};
use crate::Marker;
use glam::DVec2;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// The ladders, zones and goals that an import made, by their bounds. One that is moved is no longer among them.
#[derive(Clone, Debug, Default)]
pub struct Imported {
    places: HashSet<[u64; 4]>,
    pub(crate) extras: Option<Arc<Extras>>,
}

/// What an import found for a game. No scene file holds it, so it makes no two scenes differ.
#[derive(Debug)]
pub(crate) struct Extras {
    /// What is neither terrain nor the spawn, and has a name or is an object, in metres.
    pub markers: Vec<Marker<DVec2>>,
    pub warnings: Vec<String>,
}

impl PartialEq for Imported {
    fn eq(&self, other: &Self) -> bool {
        self.places == other.places
    }
}

impl Imported {
    fn key(Bounds { min, max }: Bounds) -> [u64; 4] {
        // Adding zero makes -0 and 0 the same.
        [min.x, min.y, max.x, max.y].map(|number| (number + 0.0).to_bits())
    }

    /// Notes that what has `bounds` was imported.
    pub fn add(&mut self, bounds: Bounds) {
        self.places.insert(Self::key(bounds));
    }

    /// Whether what has `bounds` was.
    pub fn has(&self, bounds: Bounds) -> bool {
        self.places.contains(&Self::key(bounds))
    }
}

impl Solid {
    /// Whether it is named as only an import names a solid: `ground cell 3,9`, `Collision object 7` or
    /// `Room/Things Bridge at 2,4`, on that layer. Whole cells have a `cell`, and their layer's name.
    pub fn is_imported(&self) -> bool {
        let is_number = |text: &str| text.split(',').all(|part| part.parse::<f64>().is_ok());
        let by_name = |name: &String| {
            let (place, number) = name.rsplit_once(' ')?;
            let (owner, kind) = place.rsplit_once(' ')?;
            Some(is_number(number) && ["cell", "object", "at"].contains(&kind) && owner.contains(&self.layer))
        };
        let is_picture =
            self.cell.is_some() && self.name.as_ref().is_none_or(|name| name.ends_with(&self.layer));
        is_picture || self.name.as_ref().and_then(by_name) == Some(true)
    }
}

impl Level2d {
    /// Takes the spawn and all else of `new` in place of what an earlier import made. It returns how many ladders it
    /// has kept without knowing whose they are, since release 0.1 did not mark its own.
    pub fn replace_import(&mut self, mut new: Self) -> usize {
        // What the level cannot say may have been corrected here.
        let velocities: HashMap<_, _> =
            self.zones.springs.iter().map(|it| (Imported::key(it.shape.bounds()), it.velocity)).collect();
        for spring in &mut new.zones.springs {
            spring.velocity =
                velocities.get(&Imported::key(spring.shape.bounds())).copied().unwrap_or(spring.velocity);
        }
        let place = |goal: &Goal| Imported::key(Bounds::around([goal.at]));
        let mut goals: HashMap<_, _> = new.goals.iter_mut().map(|goal| (place(goal), goal)).collect();
        self.goals.retain(|own| goals.remove(&place(own)).map(|twin| twin.clone_from(own)).is_none());
        let old = std::mem::take(&mut self.imported);
        let was_marked = old != Imported::default();
        let is_own = |bounds: Bounds| !old.has(bounds) && !new.imported.has(bounds);
        self.solids.retain(|solid| !solid.is_imported());
        self.ladders.retain(|&ladder| is_own(ladder));
        let stays: Vec<_> = self.zones.iter().map(|(shape, _): (&Shape, _)| is_own(shape.bounds())).collect();
        let mut stays = stays.into_iter();
        self.zones.retain(|| stays.next().unwrap_or(true));
        self.goals.retain(|goal| goal.is_checked || is_own(Bounds::around([goal.at])));
        let unknown = if was_marked { 0 } else { self.ladders.len() };
        self.spawn = new.spawn;
        self.put_first(new);
        unknown
    }

    /// Puts what an import has made before its own.
    pub(super) fn put_first(&mut self, new: Self) {
        self.goals.splice(..0, new.goals);
        self.solids.splice(..0, new.solids);
        self.ladders.splice(..0, new.ladders);
        self.zones.hazards.splice(..0, new.zones.hazards);
        self.zones.springs.splice(..0, new.zones.springs);
        self.zones.checkpoints.splice(..0, new.zones.checkpoints);
        self.imported = new.imported;
    }
}
