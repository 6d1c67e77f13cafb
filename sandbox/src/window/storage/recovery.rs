//! A copy of unsaved work, which only a crash leaves behind.
//!
//! Each window has a scene file of its own, and beside it a note of where that scene came from.
//! It holds a lock on the note while it lives, so a note that can be locked is a dead window's.

use crate::platform::Job;
use crate::window::project::Project;
use anyhow::Result;
use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use surefoot_scenes::{Scene, write_atomically};

const FOLDER: &str = "recovery";
const NOTE_ENDING: &str = "origin";

/// One scene file and its locked note.
struct Slot {
    scene: PathBuf,
    note: File,
}

impl Slot {
    fn claim(scene: PathBuf) -> std::io::Result<Self> {
        let mut options = File::options();
        let note = options.read(true).write(true).create(true).open(scene.with_extension(NOTE_ENDING))?;
        note.try_lock()?;
        Ok(Self { scene, note })
    }

    fn origin(&self) -> Option<PathBuf> {
        let (mut note, mut text) = (&self.note, String::new());
        note.rewind().and_then(|()| note.read_to_string(&mut text)).ok()?;
        (!text.is_empty()).then(|| text.into())
    }

    fn set_origin(&mut self, origin: Option<&Path>) -> std::io::Result<()> {
        let origin = origin.map(std::path::absolute).transpose()?.unwrap_or_default();
        self.note.set_len(0)?;
        self.note.rewind()?;
        self.note.write_all(origin.to_string_lossy().as_bytes())
    }

    /// Files that cannot be removed are offered once more, which loses nothing.
    fn remove(self) {
        let _ = fs::remove_file(&self.scene);
        drop(self.note);
        let _ = fs::remove_file(self.scene.with_extension(NOTE_ENDING));
    }
}

#[derive(Default)]
pub(in crate::window) struct Recovery {
    folder: Option<PathBuf>,
    own: Option<Slot>,
    /// What the own file holds, or soon will.
    kept: Option<Arc<Scene>>,
    writing: Option<Job<Result<()>>>,
    /// What dead windows left.
    orphans: Vec<Slot>,
}

impl Recovery {
    pub fn new(folder: &Path) -> Self {
        let folder = folder.join(FOLDER);
        let files = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let scenes = files.filter(|path| path.extension().is_some_and(|ending| ending == "toml"));
        let orphans = scenes.filter_map(|scene| Slot::claim(scene).ok()).collect();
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
        fs::create_dir_all(folder)?;
        let fresh = || Slot::claim(folder.join(format!("{:016x}.toml", fastrand::u64(..))));
        let slot = self.own.take().map_or_else(fresh, Ok)?;
        let slot = self.own.insert(slot);
        slot.set_origin(project.origin())?;
        let (path, document, scene) =
            (slot.scene.clone(), Arc::clone(project.document()), Arc::clone(project.scene()));
        self.writing =
            Some(Job::start(move || Ok(write_atomically(&path, document.text_at(&path, &scene)?)?)));
        Ok(())
    }
}
