//! Opening, reloading and saving, with a question wherever work could be lost.

use super::App;
use crate::window::panels::{Dialog, Gallery, Notice};
use crate::window::project::Project;
use crate::window::request::{Departure, Request, Writing};
use egui::{Context, ViewportCommand};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use surefoot_scenes::{Document, Overrides, SaveError, Scene, SceneError};

/// Those of scenes, then of Tiled and LDtk.
const ENDINGS: [&str; 5] = ["toml", "tmx", "tmj", "json", "ldtk"];

impl App {
    pub(super) fn browse(&mut self, context: &Context) {
        if let Some(path) = rfd::FileDialog::new().add_filter("Scenes and levels", &ENDINGS).pick_file() {
            self.apply(context, Request::Leave(Departure::File(path)));
        }
    }

    /// What cannot be opened leaves the window as it is, and the gallery says why.
    pub(super) fn leave(&mut self, context: &Context, to: Departure) {
        let opened = match to {
            Departure::Quit => return self.quit(context),
            Departure::Recovered => self.recovery.restore().map_err(|error| refusal(&error)),
            Departure::Scene(scene) => Ok(Some(Project::new(Document::new(Scene::clone(&scene))))),
            Departure::Bundled(bundled) => {
                bundled.open().map(Project::new).map(Some).map_err(|error| refusal(&error))
            }
            Departure::File(path) => project_of(&path, Document::open(&path)),
            Departure::Level(path, overrides) => project_of(&path, import(&path, overrides)),
        };
        match opened {
            Ok(project) => project.into_iter().for_each(|project| self.open(project)),
            Err(gallery) => self.dialog = Some(Dialog::Gallery(gallery)),
        }
    }

    fn open(&mut self, project: Project) {
        self.project = project;
        self.start_over();
        (self.dialog, self.notice) = (None, None);
        self.greet_project();
    }

    fn start_over(&mut self) {
        self.session = self.session.reopened(Arc::clone(self.project.scene()));
        self.lens.reset();
        self.bench.change_scene();
    }

    fn quit(&mut self, context: &Context) {
        self.recovery.clear();
        self.store_preferences();
        (self.dialog, self.is_quitting) = (None, true);
        context.send_viewport_cmd(ViewportCommand::Close);
    }

    /// Reloads what has been written, unless that would lose edits.
    pub(super) fn follow_files(&mut self, context: &Context) {
        self.watcher.follow(self.project.document().files(), context);
        let is_asking = matches!(self.notice, Some(Notice::ChangedOnDisk));
        if is_asking && self.project.is_unsaved() || !self.project.has_changed_on_disk() {
            return;
        }
        if self.project.has_unsaved_terrain() {
            self.notice = Some(Notice::ChangedOnDisk);
        } else {
            self.reread(Project::reload);
        }
    }

    /// The camera, the tuning and the recording stay. After an error, so does the scene.
    pub(super) fn reread(&mut self, read: impl FnOnce(&mut Project) -> Result<(), SceneError>) {
        if let Err(error) = read(&mut self.project) {
            self.notice = Some(Notice::Unreadable(error.to_string()));
            return;
        }
        self.notice = None;
        self.bench.editor.forget_selection();
        if self.session.suits(self.project.scene()) {
            self.session.revise(Arc::clone(self.project.scene()), true);
        } else {
            self.start_over();
        }
    }

    pub(super) fn save(&mut self, context: &Context, then: Option<Departure>) {
        match self.project.save() {
            Ok(()) => self.after_saving(context, then),
            Err(SaveError::NoFile) => self.ask_where_to_save(None, then),
            Err(SaveError::ChangedOnDisk(path)) => {
                self.dialog = Some(Dialog::Overwrite {
                    writing: Writing { path, test: None, then },
                    has_changed: true,
                });
            }
            Err(error) => {
                let path = self.project.origin().map(Path::to_owned).unwrap_or_default();
                self.dialog =
                    Some(Dialog::save_as(Writing { path, test: None, then }, Some(error.to_string())));
            }
        }
    }

    /// Offers a place beside the scene's own file, or else in the working folder.
    pub(super) fn ask_where_to_save(&mut self, test: Option<Arc<Scene>>, then: Option<Departure>) {
        let origin = self.project.origin();
        let beside = |scene: &Scene| origin.unwrap_or(Path::new("")).with_file_name(file_name(&scene.name));
        let path = match (&test, origin) {
            (Some(test), _) => beside(test),
            (None, Some(origin)) => origin.with_extension("toml"),
            (None, None) => beside(self.project.scene()),
        };
        let path = std::path::absolute(&path).unwrap_or(path);
        self.dialog = Some(Dialog::save_as(Writing { path, test, then }, None));
    }

    pub(super) fn write(&mut self, context: &Context, writing: Writing) {
        let outcome = match &writing.test {
            Some(test) => Document::new(Scene::clone(test)).save_as(&writing.path, test),
            None => self.project.save_as(&writing.path),
        };
        if let Err(error) = outcome {
            self.dialog = Some(Dialog::save_as(writing, Some(error.to_string())));
            return;
        }
        self.preferences.add_recent(&writing.path);
        self.store_preferences();
        if writing.test.is_some() {
            let news = format!("Saved the test. Run it with: surefoot check {}", writing.path.display());
            (self.dialog, self.notice) = (None, Some(Notice::Done(news, Some(writing.path))));
        } else {
            self.after_saving(context, writing.then);
        }
    }

    fn after_saving(&mut self, context: &Context, then: Option<Departure>) {
        (self.dialog, self.notice) = (None, None);
        then.into_iter().for_each(|to| self.leave(context, to));
    }
}

fn refusal(error: &impl ToString) -> Gallery {
    Gallery::refusing(Path::new(""), error.to_string())
}

fn project_of(path: &Path, document: Result<Document, SceneError>) -> Result<Option<Project>, Gallery> {
    document.map(Project::new).map(Some).map_err(|error| Gallery::refusing_file(path, &error))
}

/// The overrides are saved only if they work.
fn import(path: &Path, overrides: Overrides) -> Result<Document, SceneError> {
    let mut document = Document::import(path, overrides.clone())?;
    document.set_overrides(overrides)?;
    Ok(document)
}

/// `stuck-on-the-ramp.toml` for "Stuck on the ramp!".
fn file_name(title: &str) -> PathBuf {
    let words: Vec<_> =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!("{}.toml", if words.is_empty() { "scene".to_owned() } else { words.join("-").to_lowercase() })
        .into()
}
