//! The changes that can be made to a scene.

use super::{Item, MOST_PANES};
use crate::record::BodyId;
use surefoot_scenes::{
    Climbable, Expectation, Held, Level, Level2d, Level3d, Link, Scene, Shape3d, Solid3d, Tuning, Variant,
};

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    /// Replaces a thing or, with the id that [`Item::next_id`] gives, adds one.
    Put(BodyId, Item),
    Remove(BodyId),
    /// All of these in turn, or none.
    Several(Vec<Edit>),
    Title {
        name: String,
        about: String,
    },
    /// Makes this the script. What was expected of the old one goes with it.
    Script(Vec<Held>),
    Expect(Vec<Expectation>),
    /// Takes the level anew or, with none, makes its terrain the scene's own.
    Link(Option<Box<Link>>),
    /// Replaces the scene's own settings.
    Tune(Tuning),
    /// Makes `variant` what one pane of `lineup` shows, and that lineup what the scene compares.
    Pane {
        lineup: Vec<String>,
        pane: usize,
        variant: Variant,
    },
}

impl Edit {
    pub(super) fn apply(self, scene: &mut Scene) {
        match self {
            Self::Put(id, thing) => thing.put_in(&mut scene.level, id.index()),
            Self::Remove(id) => id.remove_from(&mut scene.level),
            Self::Several(edits) => edits.into_iter().for_each(|edit| edit.apply(scene)),
            Self::Title { name, about } => (scene.name, scene.about) = (name, about),
            Self::Script(held) => {
                (scene.expectations, scene.callouts, scene.open_at) = Default::default();
                scene.set_known_failing_names(Vec::new());
                scene.set_script(&held);
            }
            Self::Expect(expectations) => scene.expectations = expectations,
            Self::Link(link) => scene.set_link(link.map(|link| *link)),
            Self::Tune(tuning) => scene.tuning = tuning,
            Self::Pane { lineup, pane, variant } => put_variant(scene, lineup, pane, variant),
        }
    }

    /// This edit as a file would give it back, or the rule of the format that it breaks. It is made to
    /// an empty level, which is written and read, so the window needs no rules of its own.
    pub(super) fn checked(self, like: &Scene) -> Result<Self, String> {
        match self {
            Self::Several(edits) => {
                return edits
                    .into_iter()
                    .map(|edit| edit.checked(like))
                    .collect::<Result<_, _>>()
                    .map(Self::Several);
            }
            Self::Link(_) => return Ok(self),
            Self::Put(id, _) | Self::Remove(id) if let Some(file) = id.source(&like.level) => {
                return Err(format!(
                    "that comes from `{file}`. Change it there, or unlink the level on the Import page"
                ));
            }
            _ => {}
        }
        let mut scene = self.alone_in(like);
        if let Level::Dim3(level) = &mut scene.level {
            level.solids.iter_mut().for_each(without_mesh);
        }
        let read = reread(&scene)?;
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
    pub fn alone_in(&self, like: &Scene) -> Scene {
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

/// `scene` as its file would give it back, or the first rule that it breaks.
fn reread(scene: &Scene) -> Result<Scene, String> {
    Scene::parse(&scene.to_toml(), "").map_err(|error| {
        let report = error.to_string();
        let headline = report.lines().next().unwrap_or_default();
        headline.split_once(": ").map_or(headline, |(_, cause)| cause).to_owned()
    })
}

/// Walkers and crates are limited as a whole, which no edit shows by itself.
pub(super) fn require_room_for_actors(before: &Scene, after: &Scene) -> Result<(), String> {
    let actors =
        |level| BodyId::all_in(level).filter(|id| matches!(id, BodyId::Walker(_) | BodyId::Crate(_)));
    if actors(&after.level).count() <= actors(&before.level).count() {
        return Ok(());
    }
    let puts = actors(&after.level).filter_map(|id| Some(Edit::Put(id, id.find(&after.level)?)));
    reread(&Edit::Several(puts.collect()).alone_in(after)).map(drop)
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
