//! The scene being worked on: its file, its unsaved changes and their history. No egui in it.
//!
//! Invariant: the scene could be saved and opened again. An edit that would break that is refused.

mod blank;
mod edit;
mod item;
#[cfg(test)]
mod tests;
mod tuning;

pub(crate) use blank::blank;
pub(crate) use edit::Edit;
pub(crate) use item::Item;
pub(crate) use tuning::{PRESETS, changes, to_rust, to_toml};

use std::path::{Path, PathBuf};
use std::sync::Arc;
use surefoot_scenes::{Document, Level, Link, SaveError, Scene};

/// The window shows this many of the controllers that a scene compares.
pub(crate) const MOST_PANES: usize = 4;
/// Each step of the history is a whole scene, so there is a limit to them.
const MOST_UNDOS: usize = 200;

pub(crate) struct Project {
    document: Arc<Document>,
    scene: Arc<Scene>,
    undo: Vec<Arc<Scene>>,
    redo: Vec<Arc<Scene>>,
    /// A drag is under way, and its edits are one step of the history.
    is_in_gesture: bool,
    is_changed: bool,
    /// The document is a recovery file, and this is where its scene had come from, if anywhere.
    recovered_from: Option<Option<PathBuf>>,
}

impl Project {
    pub fn new(document: Document) -> Self {
        let document = document.linked();
        Self {
            scene: Arc::new(document.scene().clone()),
            document: Arc::new(document),
            undo: Vec::new(),
            redo: Vec::new(),
            is_in_gesture: false,
            is_changed: false,
            recovered_from: None,
        }
    }

    /// Work from a recovery file. It is unsaved, and its first save asks where to.
    pub fn recovered(document: Document, origin: Option<PathBuf>) -> Self {
        Self { recovered_from: Some(origin), ..Self::new(document) }
    }

    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    pub fn document(&self) -> &Arc<Document> {
        &self.document
    }

    pub fn save_overrides(&mut self) {
        Arc::make_mut(&mut self.document).save_overrides();
    }

    /// The scene file or the level that it came from.
    pub fn origin(&self) -> Option<&Path> {
        self.recovered_from.as_ref().map_or_else(|| self.document.files().next(), Option::as_deref)
    }

    pub fn is_recovered(&self) -> bool {
        self.recovered_from.is_some()
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_changed || self.is_recovered()
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn is_in_gesture(&self) -> bool {
        self.is_in_gesture
    }

    /// Makes `edit`, or says why not.
    pub fn edit(&mut self, edit: Edit) -> Result<(), String> {
        let mut scene = Scene::clone(&self.scene);
        edit.checked(&scene)?.apply(&mut scene);
        edit::require_room_for_actors(&self.scene, &scene)?;
        if scene != *self.scene {
            if !std::mem::replace(&mut self.is_in_gesture, true) {
                self.undo.drain(..self.undo.len().saturating_sub(MOST_UNDOS - 1));
                self.undo.push(Arc::clone(&self.scene));
            }
            self.redo.clear();
            self.show(Arc::new(scene));
        }
        Ok(())
    }

    /// The next edit begins a new step of the history.
    pub fn end_gesture(&mut self) {
        self.is_in_gesture = false;
    }

    pub fn undo(&mut self) {
        if let Some(scene) = self.undo.pop() {
            self.redo.push(Arc::clone(&self.scene));
            self.show(scene);
        }
        self.end_gesture();
    }

    pub fn redo(&mut self) {
        if let Some(scene) = self.redo.pop() {
            self.undo.push(Arc::clone(&self.scene));
            self.show(scene);
        }
        self.end_gesture();
    }

    pub fn save(&mut self) -> Result<(), SaveError> {
        if self.is_recovered() {
            return Err(SaveError::NoFile);
        }
        Arc::make_mut(&mut self.document).save(&self.scene)?;
        self.is_changed = false;
        Ok(())
    }

    pub fn save_as(&mut self, path: &Path) -> Result<(), SaveError> {
        Arc::make_mut(&mut self.document).save_as(path, &self.scene)?;
        (self.is_changed, self.recovered_from) = (false, None);
        Ok(())
    }

    pub fn has_changed_on_disk(&self) -> bool {
        !self.is_recovered() && self.document.changed_on_disk()
    }

    /// Whether a reload would lose anything. It would not lose the tuning.
    pub fn has_unsaved_terrain(&self) -> bool {
        self.is_changed && {
            let mut untuned = Scene::clone(&self.scene);
            untuned.tuning.clone_from(&self.document.scene().tuning);
            untuned != *self.document.scene()
        }
    }

    /// Whether only its level has been written, so that a reload would keep every edit.
    pub fn can_follow_level(&self) -> bool {
        let is_linked_as_saved =
            self.scene.link().is_some() && self.scene.link() == self.document.scene().link();
        is_linked_as_saved && !self.document.has_own_file_changed()
    }

    /// Whether `test`, which was made from this scene, has all that is unsaved. A test may start later than
    /// the scene, with the character, the walkers and the crates elsewhere, and has goals of its own.
    pub fn is_kept_in(&self, test: &Scene) -> bool {
        fn follow<T: Clone + PartialEq>(own: &mut T, saved: &T, test: &T) {
            if own == saved {
                own.clone_from(test);
            }
        }
        let mut level = self.scene.level.clone();
        match (&mut level, &self.document.scene().level, &test.level) {
            (Level::Dim2(own), Level::Dim2(saved), Level::Dim2(test)) => {
                follow(&mut own.spawn, &saved.spawn, &test.spawn);
                follow(&mut own.walkers, &saved.walkers, &test.walkers);
                follow(&mut own.crates, &saved.crates, &test.crates);
                follow(&mut own.goals, &saved.goals, &test.goals);
            }
            (Level::Dim3(own), Level::Dim3(saved), Level::Dim3(test)) => {
                follow(&mut own.spawn, &saved.spawn, &test.spawn);
                follow(&mut own.facing, &saved.facing, &test.facing);
                follow(&mut own.walkers, &saved.walkers, &test.walkers);
                follow(&mut own.crates, &saved.crates, &test.crates);
            }
            _ => {}
        }
        let is_tuned_alike = self.scene.tuning == test.tuning && self.scene.variants == test.variants;
        level == test.level && is_tuned_alike && !self.is_recovered()
    }

    /// Takes the scene of a `document` that has been read again, with each setting that is tuned but not saved, and
    /// with every edit if only the level has changed. The history is dropped: an undo would quietly take back what
    /// someone else wrote.
    pub fn take_scene_of(&mut self, document: Document) {
        let document = document.linked();
        let mut scene = document.scene().clone();
        let (base, own) = (&self.document.scene().tuning, &self.scene.tuning);
        if self.can_follow_level() {
            scene = Scene::clone(&self.scene);
            scene.set_link(document.scene().link().cloned());
        } else if let Ok(tuned) =
            Edit::Tune(changes(&scene.level, base, own, scene.tuning.clone())).checked(&scene)
        {
            tuned.apply(&mut scene);
        }
        (self.document, self.undo, self.redo) = (Arc::new(document), Vec::new(), Vec::new());
        self.show(Arc::new(scene));
    }

    /// Takes a `document` that could not be read again, so that its files count as seen.
    pub fn keep_scene_of(&mut self, document: Document) {
        self.document = Arc::new(document);
    }

    /// Makes `scene` the current one. If the document is a level with no scene file, changed overrides are saved
    /// beside it at once.
    fn show(&mut self, scene: Arc<Scene>) {
        let is_new = |link: &&Link| self.document.overrides().is_some_and(|saved| *saved != link.overrides);
        if let Some(link) = scene.link().filter(is_new) {
            Arc::make_mut(&mut self.document).adopt(link);
        }
        self.is_changed = *scene != *self.document.scene();
        self.scene = scene;
    }
}
