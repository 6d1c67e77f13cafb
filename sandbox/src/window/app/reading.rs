//! Opening a scene, and reading its files again.
//!
//! A large level takes seconds, so each is a job. A dialog stands for it until it ends, which keeps
//! edits from the scene that is about to go. Closing that dialog abandons the job.

use super::App;
use crate::platform::{Job, dialogs};
use crate::window::panels::{Dialog, Gallery, Notice};
use crate::window::project::Project;
use crate::window::request::{Departure, Request};
use crate::window::session::Session;
use egui::{Context, ViewportCommand};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use surefoot_scenes::{Document, Overrides, Scene, SceneError};

/// How long the frame that starts to read waits, so that no dialog flashes for a small file.
const FIRST_WAIT: Duration = Duration::from_millis(100);

/// What a job comes back with.
pub(super) enum Read {
    Opened(Box<(Project, Session)>),
    /// The file that could not be opened, and why.
    Refused(PathBuf, SceneError),
    /// After an error it holds the last good scene, and knows the files as they are now.
    Again(Box<Document>, Result<(), SceneError>),
    /// A level that new overrides made sense of. They are saved only when it is taken, so Cancel saves nothing.
    Overridden(Box<Read>),
}

impl Read {
    fn overridden(self) -> Self {
        match self {
            Self::Opened(_) | Self::Again(_, Ok(())) => Self::Overridden(Box::new(self)),
            failure => failure,
        }
    }
}

impl App {
    pub(super) fn browse(&mut self, context: &Context) {
        if let Some(path) = dialogs::ask_what_to_open() {
            self.apply(context, Request::Leave(Departure::File(path)));
        }
    }

    /// What cannot be opened leaves the window as it is, and the gallery says why.
    pub(super) fn leave(&mut self, context: &Context, to: Departure) {
        let files = Arc::clone(&self.platform.files);
        match to {
            Departure::Quit => self.quit(context),
            Departure::Scene(scene) => {
                self.open(PathBuf::new(), move |_| {
                    Ok(Project::new(Document::new_in(Scene::clone(&scene), files)))
                });
            }
            Departure::Bundled(bundled) => {
                self.open(PathBuf::new(), move |_| bundled.open_in(files).map(Project::new));
            }
            Departure::File(path) => self.open(path, |path| Document::open_in(path, files).map(Project::new)),
            Departure::Level(path, overrides) => {
                let read =
                    self.opening(path, |path| Document::import_in(path, overrides, files).map(Project::new));
                self.start_reading(Dialog::Opening, || read().overridden());
            }
            Departure::Recovered => {
                let Some(path) = self.recovery.orphan().map(Path::to_owned) else { return };
                let origin = self.recovery.origin_of_orphan();
                self.open(path, |path| Ok(Project::recovered(Document::open(path)?, origin)));
            }
        }
    }

    /// Says why the file at `path` was not opened and, for a level, offers to override the guess.
    pub fn refuse(&mut self, path: &Path, error: &SceneError) {
        self.dialog = Some(Dialog::Gallery(Gallery::refusing(path, error)));
    }

    /// Reloads what has been written, unless that would lose edits.
    pub(super) fn follow_files(&mut self, context: &Context) {
        self.watcher.follow(self.project.document().files(), context);
        let is_asking = matches!(self.notice, Some(Notice::ChangedOnDisk));
        if self.dialog.is_some()
            || is_asking && self.project.is_unsaved()
            || !self.project.has_changed_on_disk()
        {
            return;
        }
        if self.project.has_unsaved_terrain() {
            self.notice = Some(Notice::ChangedOnDisk);
        } else {
            self.reload();
        }
    }

    /// The camera, the tuning and the recording stay. After an error, so does the scene.
    pub(super) fn reload(&mut self) {
        self.start_reading(Dialog::Rereading, self.rereading(Document::reload));
    }

    /// Like [`Self::reload`], for a level with other overrides.
    pub(super) fn reimport(&mut self, overrides: Overrides) {
        let read = self.rereading(|document| document.set_overrides(overrides));
        self.start_reading(Dialog::Rereading, || read().overridden());
    }

    fn rereading<F>(&self, read: F) -> impl FnOnce() -> Read + Send + use<F>
    where
        F: FnOnce(&mut Document) -> Result<(), SceneError> + Send,
    {
        let shown = Arc::clone(self.project.document());
        move || {
            let mut document = Document::clone(&shown);
            let outcome = read(&mut document);
            Read::Again(Box::new(document), outcome)
        }
    }

    /// Takes what has been read, if it comes within `patience`.
    pub(super) fn finish_reading(&mut self, patience: Duration) {
        if !matches!(self.dialog, Some(Dialog::Opening | Dialog::Rereading)) {
            self.reading = None;
        }
        let Some(read) = Job::finish(&mut self.reading, patience) else { return };
        self.dialog = None;
        self.take(read);
    }

    fn take(&mut self, read: Read) {
        match read {
            Read::Opened(opened) => self.enter(opened.0, opened.1),
            Read::Refused(path, error) => self.refuse(&path, &error),
            Read::Again(document, Ok(())) => self.follow_document(*document),
            Read::Again(document, Err(error)) => {
                self.project.keep_scene_of(*document);
                self.notice = Some(Notice::Unreadable(error.to_string()));
            }
            Read::Overridden(read) => {
                self.take(*read);
                self.project.save_overrides();
            }
        }
    }

    fn open(
        &mut self,
        path: PathBuf,
        read: impl FnOnce(&Path) -> Result<Project, SceneError> + Send + 'static,
    ) {
        self.start_reading(Dialog::Opening, self.opening(path, read));
    }

    fn opening<F>(&self, path: PathBuf, read: F) -> impl FnOnce() -> Read + Send + use<F>
    where
        F: FnOnce(&Path) -> Result<Project, SceneError> + Send,
    {
        let session_on = self.session.successor();
        move || match read(&path) {
            Ok(project) => {
                let session = session_on(Arc::clone(project.scene()));
                Read::Opened(Box::new((project, session)))
            }
            Err(error) => Read::Refused(path, error),
        }
    }

    fn start_reading(&mut self, dialog: Dialog, read: impl FnOnce() -> Read + Send + 'static) {
        (self.dialog, self.reading) = (Some(dialog), Some(Job::start(read)));
        self.finish_reading(self.patience.max(FIRST_WAIT));
    }

    fn enter(&mut self, project: Project, session: Session) {
        (self.project, self.notice) = (project, None);
        self.recovery.adopt_orphan_of(&self.project);
        self.start_over(session);
        self.greet_project();
    }

    fn follow_document(&mut self, document: Document) {
        self.project.take_scene_of(document);
        self.notice = None;
        self.workbench.editor.forget_selection();
        let scene = Arc::clone(self.project.scene());
        if self.session.suits(&scene) {
            self.session.revise(scene, true);
        } else {
            self.start_over(self.session.successor()(scene));
        }
    }

    fn start_over(&mut self, session: Session) {
        self.session = session;
        self.cameras.reset();
        self.workbench.change_scene();
    }

    fn quit(&mut self, context: &Context) {
        self.recovery.clear();
        self.store_preferences();
        (self.dialog, self.is_quitting) = (None, true);
        context.send_viewport_cmd(ViewportCommand::Close);
    }
}
