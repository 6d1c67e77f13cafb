//! The controllers that a command can name: the sandbox's own, and the user's guests.

use super::{Entrant, Hue, REGISTRY, Spec};
use crate::terrain::Terrain;
use anyhow::{Result, ensure};
use surefoot_scenes::{Level, Scene};

#[derive(Clone, Copy, Default)]
pub(crate) struct Roster {
    /// A program is here twice, in 2D and in 3D.
    guests: &'static [&'static Spec],
}

impl Roster {
    /// The same with one more guest, which has a spec for each of its dimensions.
    pub fn with(self, specs: &[&'static Spec]) -> Result<Self> {
        for Spec { name, .. } in specs {
            // A name goes into file names and CSV files.
            let is_plain = |letter: char| letter.is_alphanumeric() || "-_.".contains(letter);
            ensure!(
                name.starts_with(char::is_alphanumeric) && name.chars().all(is_plain),
                "a controller cannot be called `{name}`; use letters and digits, and `-`, `_` or `.` between them"
            );
            let is_taken = self.specs().any(|spec| spec.name == *name);
            ensure!(!is_taken, "there is a controller called `{name}` already");
        }
        Ok(Self { guests: Vec::leak([self.guests, specs].concat()) })
    }

    /// Every controller, in the order of tables.
    pub fn specs(self) -> impl Iterator<Item = &'static Spec> + Clone {
        REGISTRY.iter().chain(self.guests).copied()
    }

    pub fn guests(self) -> impl Iterator<Item = &'static Spec> {
        self.guests.iter().copied()
    }

    /// Every controller's name, for a message.
    pub fn list(self) -> String {
        let mut names: Vec<_> = self.specs().map(|spec| spec.name).collect();
        names.dedup();
        names.join(", ")
    }

    /// The names of the guests that have the dimensions of `scene`.
    pub fn guests_for(self, scene: &Scene) -> Vec<String> {
        self.guests_on(&scene.level).map(|spec| spec.name.to_owned()).collect()
    }

    fn guests_on(self, level: &Level) -> impl Iterator<Item = &'static Spec> {
        self.guests().filter(|spec| spec.is_3d() == matches!(level, Level::Dim3(_)))
    }

    /// Every controller and variant that can run `scene`.
    pub fn names(self, scene: &Scene) -> Vec<String> {
        [scene.names(), self.guests_for(scene)].concat()
    }

    /// One for each of `names`. Each variant and guest gets a colour that no controller of ours has.
    pub fn entrants(self, terrain: &Terrain, scene: &Scene, names: &[String]) -> Result<Vec<Entrant>> {
        let entrant = |name: &String| {
            let guest = self.guests_on(&scene.level).find(|spec| spec.name == name);
            guest
                .and_then(|spec| Entrant::new(terrain, scene, spec))
                .map_or_else(|| Entrant::named(terrain, scene, name), Ok)
        };
        let mut all = names.iter().map(entrant).collect::<Result<Vec<_>>>()?;
        let others = all.iter_mut().filter(|entrant| entrant.is_variant() || entrant.spec.is_guest());
        (Hue::FIRST_OF_VARIANTS..).zip(others).for_each(|(hue, other)| other.hue = Hue(hue));
        Ok(all)
    }
}
