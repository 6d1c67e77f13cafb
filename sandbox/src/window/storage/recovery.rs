//! A copy of unsaved work, which only a crash leaves behind.
//!
//! Each window has a scene file of its own, and beside it a note of where that scene came from.
//! It holds a lock on the note while it lives, so a note that can be locked is a dead window's.

use super::Folder;
use crate::platform::{Job, Note};
use crate::window::project::Project;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use surefoot_scenes::{Files, Scene};

const FOLDER: &str = "recovery";
const NOTE_ENDING: &str = "origin";

/// One scene file and its locked note.
struct Slot {
    scene: PathBuf,
    note: Note,
    files: Arc<dyn Files>,
}

impl Slot {
    fn claim(folder: &Folder, name: &str) -> Option<Self> {
        let scene = folder.path.join(name);
        let note = Note::claim(&scene.with_extension(NOTE_ENDING)).ok()?;
        Some(Self { scene, note, files: Arc::clone(&folder.files) })
    }

    fn fresh(folder: &Folder) -> Result<Self> {
        folder.files.make_folder(&folder.path)?;
        Self::claim(folder, &format!("{:016x}.toml", fastrand::u64(..)))
            .with_context(|| format!("cannot write in {}", folder.path.display()))
    }

    fn origin(&self) -> Option<PathBuf> {
        self.note.read().ok().filter(|text| !text.is_empty()).map(Into::into)
    }

    fn set_origin(&mut self, origin: Option<&Path>) -> std::io::Result<()> {
        self.note.write(&origin.map(|path| self.files.absolute(path)).unwrap_or_default().to_string_lossy())
    }

    /// Files that cannot be removed are offered once more, which loses nothing.
    fn remove(self) {
        let _ = self.files.remove(&self.scene);
        drop(self.note);
        let _ = self.files.remove(&self.scene.with_extension(NOTE_ENDING));
    }
}

#[derive(Default)]
pub(in crate::window) struct Recovery {
    folder: Option<Folder>,
    own: Option<Slot>,
    /// What the own file holds, or soon will.
    kept: Option<Arc<Scene>>,
    writing: Option<Job<Result<()>>>,
    /// What dead windows left.
    orphans: Vec<Slot>,
}

impl Recovery {
    pub fn new(parent: &Folder) -> Self {
        let folder = Folder { path: parent.path.join(FOLDER), ..parent.clone() };
        let names = folder.files.names_in(&folder.path).unwrap_or_default();
        let orphans = names
            .iter()
            .filter(|name| name.ends_with(".toml"))
            .filter_map(|name| Slot::claim(&folder, name))
            .collect();
        Self { folder: Some(folder), orphans, ..Self::default() }
    }

    /// The file that a dead window left.
    pub fn orphan(&self) -> Option<&Path> {
        self.orphans.last().map(|slot| slot.scene.as_path())
    }

    /// Where the orphan's scene had come from.
    pub fn origin_of_orphan(&self) -> Option<PathBuf> {
        self.orphans.last()?.origin()
    }

    /// If `project` was read from the orphan, that file becomes this window's own.
    pub fn adopt_orphan_of(&mut self, project: &Project) {
        let is_its = |slot: &mut Slot| project.is_unsaved() && project.document().path() == Some(&slot.scene);
        if let Some(slot) = self.orphans.pop_if(is_its) {
            self.clear();
            (self.own, self.kept) = (Some(slot), Some(Arc::clone(project.scene())));
        }
    }

    pub fn discard_orphan(&mut self) {
        self.orphans.pop().into_iter().for_each(Slot::remove);
    }

    pub fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    /// Brings the file into line with `project`, between gestures and off the frame's thread.
    pub fn follow(&mut self, project: &Project) -> Result<()> {
        Job::finish(&mut self.writing, Duration::ZERO).transpose()?;
        let is_kept = self.kept.as_ref().is_some_and(|kept| Arc::ptr_eq(kept, project.scene()));
        if !project.is_unsaved() {
            self.clear();
        } else if !is_kept && !self.is_writing() && !project.is_in_gesture() {
            self.kept = Some(Arc::clone(project.scene()));
            self.write(project)?;
        }
        Ok(())
    }

    /// For when the work is saved, or given up.
    pub fn clear(&mut self) {
        Job::finish(&mut self.writing, Duration::MAX);
        self.own.take().into_iter().for_each(Slot::remove);
        self.kept = None;
    }

    fn write(&mut self, project: &Project) -> Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let slot = self.own.take().map_or_else(|| Slot::fresh(folder), Ok)?;
        let slot = self.own.insert(slot);
        slot.set_origin(project.origin())?;
        let (path, document, scene) =
            (slot.scene.clone(), Arc::clone(project.document()), Arc::clone(project.scene()));
        let files = Arc::clone(&slot.files);
        let write = async move || Ok(files.write(&path, document.text_at(&path, &scene)?.as_bytes())?);
        self.writing = Some(Job::start(write));
        Ok(())
    }
}
