//! Opening a scene, and reading its files again.
//!
//! A large level takes seconds, so each is a job. A dialog stands for it until it ends, which keeps
//! edits from the scene that is about to go. Closing that dialog abandons the job.

use super::App;
use super::saving::NO_DIALOG;
use crate::platform::{self, Job, Unpicked};
use crate::slices;
use crate::window::panels::{Dialog, Gallery, Notice};
use crate::window::project::{Edit, Project};
use crate::window::request::{Departure, Request};
use crate::window::session::Session;
use crate::window::workbench::TestDraft;
use egui::{Context, ViewportCommand};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::{Document, Link, Overrides, Scene, SceneError, is_link};

/// How long the frame that starts to read waits, so that no dialog flashes for a small file.
const FIRST_WAIT: Duration = Duration::from_millis(100);

/// What a job comes back with.
pub(super) enum Read {
    Opened(Box<(Project, Session)>),
    /// The file that could not be opened, and why.
    Refused(PathBuf, SceneError),
    /// After an error it holds the last good scene, and knows the files as they are now.
    Again(Box<Document>, Result<(), SceneError>),
    Relinked(Result<Box<Link>, SceneError>),
    /// A scene that the one in the window is kept behind.
    Finding(Box<Read>),
    /// A level that new overrides made sense of. They are saved only when it is taken, so Cancel saves nothing.
    Overridden(Box<Read>),
}

/// All that is needed to go on where the user was.
pub(super) struct Behind {
    pub project: Project,
    session: Session,
    draft: TestDraft,
    start: Option<DVec3>,
}

impl Read {
    fn overridden(self) -> Self {
        match self {
            Self::Opened(_) => Self::Overridden(Box::new(self)),
            failure => failure,
        }
    }
}

impl App {
    pub(super) fn browse(&mut self, context: &Context) {
        match platform::ask_what_to_open() {
            Ok(path) => self.apply(context, Request::Leave(Departure::File(path))),
            Err(Unpicked::NoDialog) => {
                self.dialog = Some(Dialog::Gallery(Gallery::saying(NO_DIALOG, &self.platform.files)));
            }
            Err(Unpicked::Nothing) => {}
        }
    }

    /// What cannot be opened leaves the window as it is, and the gallery says why.
    pub(super) fn leave(&mut self, context: &Context, to: Departure) {
        let files = Arc::clone(&self.platform.files);
        let source = if let Departure::File(path) = &to { path.to_str() } else { None };
        platform::show_address(source.filter(|source| is_link(source)));
        match to {
            Departure::Quit => self.quit(context),
            Departure::Scene(scene) => {
                (self.workbench.is_open, self.workbench.tab) = (true, crate::window::workbench::Tab::Edit);
                self.open(PathBuf::new(), move |_| {
                    Ok(Project::new(Document::new_in(Scene::clone(&scene), files)))
                });
            }
            Departure::Finding(scene) => {
                let read = self.opening(PathBuf::new(), move |_| {
                    Ok(Project::new(Document::new_in(Scene::clone(&scene), files)))
                });
                self.start_reading(Dialog::Opening, async || Read::Finding(Box::new(read().await)));
            }
            Departure::Back => {
                let Some(behind) = self.behind.take() else { return };
                self.enter(behind.project, behind.session);
                (self.workbench.draft, self.start, self.dialog) = (behind.draft, behind.start, None);
            }
            Departure::Bundled(bundled) => {
                self.open(PathBuf::new(), move |_| bundled.open_in(files).map(Project::new));
            }
            Departure::File(path) => self.open(path, |path| Document::open_in(path, files).map(Project::new)),
            Departure::Level(path, overrides) => {
                let read =
                    self.opening(path, |path| Document::import_in(path, overrides, files).map(Project::new));
                self.start_reading(Dialog::Opening, async || read().await.overridden());
            }
            Departure::Recovered => {
                let Some(path) = self.recovery.orphan().map(Path::to_owned) else { return };
                let origin = self.recovery.origin_of_orphan();
                self.open(path, |path| Ok(Project::recovered(Document::open_in(path, files)?, origin)));
            }
        }
    }

    /// Says why the file at `path` was not opened and, for a level, offers to override the guess.
    pub fn refuse(&mut self, path: &Path, error: &SceneError) {
        self.dialog = Some(Dialog::Gallery(Gallery::refusing(path, error, &self.platform.files)));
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
        if self.project.has_unsaved_terrain() && !self.project.can_follow_level() {
            self.notice = Some(Notice::ChangedOnDisk);
        } else {
            self.reload();
        }
    }

    /// The camera, the tuning and the recording stay. After an error, so does the scene.
    pub(super) fn reload(&mut self) {
        let shown = Arc::clone(self.project.document());
        self.start_reading(Dialog::Rereading, async move || {
            let mut document = Document::clone(&shown);
            let outcome = document.reload();
            Read::Again(Box::new(document), outcome)
        });
    }

    /// Imports the scene's level with other overrides, as an edit.
    pub(super) fn reimport(&mut self, overrides: Overrides) {
        let (Some(link), files) = (self.project.scene().link().cloned(), Arc::clone(&self.platform.files))
        else {
            return;
        };
        self.start_reading(Dialog::Rereading, async move || {
            Read::Relinked(link.overridden(overrides, &*files).map(Box::new))
        });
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
            Read::Opened(opened) => {
                self.enter(opened.0, opened.1);
                self.behind = None;
            }
            Read::Finding(read) => {
                let Read::Opened(opened) = *read else { return self.take(*read) };
                let left = self.enter(opened.0, opened.1);
                self.behind.get_or_insert_with(|| Box::new(left));
            }
            Read::Relinked(Ok(link)) => {
                self.notice = None;
                self.workbench.editor.forget_selection();
                self.change(|project| project.edit(Edit::Link(Some(link))));
            }
            Read::Relinked(Err(error)) => self.notice = Some(Notice::Unreadable(error.to_string())),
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

    fn opening<F>(&self, path: PathBuf, read: F) -> impl AsyncFnOnce() -> Read + Send + use<F>
    where
        F: FnOnce(&Path) -> Result<Project, SceneError> + Send,
    {
        let session_on = self.session.successor();
        async move || match read(&path) {
            Ok(project) => {
                let session = session_on(Arc::clone(project.scene())).await;
                Read::Opened(Box::new((project, session)))
            }
            Err(error) => Read::Refused(path, error),
        }
    }

    fn start_reading(&mut self, dialog: Dialog, read: impl AsyncFnOnce() -> Read + Send + 'static) {
        (self.dialog, self.reading) = (Some(dialog), Some(Job::start(read)));
        self.finish_reading(self.patience.max(FIRST_WAIT));
    }

    /// Returns what it has replaced.
    fn enter(&mut self, project: Project, session: Session) -> Behind {
        let (project, draft) =
            (std::mem::replace(&mut self.project, project), std::mem::take(&mut self.workbench.draft));
        let left = Behind { project, draft, start: self.start, session: self.start_over(session) };
        self.notice = None;
        self.recovery.adopt_orphan_of(&self.project);
        self.greet_project();
        left
    }

    fn follow_document(&mut self, document: Document) {
        self.project.take_scene_of(document);
        self.notice = None;
        self.workbench.editor.forget_selection();
        let scene = Arc::clone(self.project.scene());
        if self.session.suits(&scene) {
            self.session.revise(self.played_scene(), true);
        } else {
            self.start_over(slices::finish(self.session.successor()(scene)));
        }
    }

    /// Returns the session before.
    fn start_over(&mut self, session: Session) -> Session {
        self.start = None;
        self.cameras.reset();
        self.workbench.change_scene();
        std::mem::replace(&mut self.session, session)
    }

    fn quit(&mut self, context: &Context) {
        self.recovery.clear();
        self.store_preferences();
        (self.dialog, self.is_quitting) = (None, true);
        context.send_viewport_cmd(ViewportCommand::Close);
    }
}
