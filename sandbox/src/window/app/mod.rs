//! One frame: read the keys, run the ticks that are due, show the panels, do what they ask.

mod apply;
mod layout;
mod memory;
mod reading;
mod saving;
mod sharing;

use super::cameras::Cameras;
use super::drags::SpreadDrags;
use super::panels::{Dialog, Notice};
use super::project::Project;
use super::request::{Departure, Request};
use super::scenery::Scenery;
use super::session::{Command, Driver, Session};
use super::storage::{Folder, Preferences, Presets, Recovery};
use super::view3d::Viewport;
use super::workbench::{Tab, Workbench};
use super::{keyboard, shortcuts, theme};
use crate::controllers::Roster;
use crate::draw::dim3::Focus;
use crate::platform::{BUSY_INTERVAL, Job, Platform, Watcher};
use egui::{Context, Popup, Ui, ViewportCommand};
use reading::{Behind, Read};
use std::sync::Arc;
use std::time::Duration;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::Document;

/// How long a frame waits for a job, so that a short one shows at once.
const PATIENCE: Duration = Duration::from_millis(12);

pub(super) struct App {
    pub project: Project,
    pub session: Session,
    pub cameras: Cameras,
    pub viewport: Viewport,
    pub workbench: Workbench,
    /// While one is open, time stands still and the keys are its own.
    dialog: Option<Dialog>,
    notice: Option<Notice>,
    /// Where play starts, in place of the spawn.
    start: Option<DVec3>,
    /// What a finding was opened in place of.
    behind: Option<Box<Behind>>,
    scenery: Scenery,
    reading: Option<Job<Read>>,
    platform: Platform,
    preferences: Preferences,
    presets: Presets,
    recovery: Recovery,
    watcher: Watcher,
    /// The user has asked to close the window, and nothing is left to ask them.
    is_quitting: bool,
    pub(super) patience: Duration,
}

impl App {
    pub fn new(
        context: &Context,
        document: Document,
        driver: Driver,
        roster: Roster,
        platform: Platform,
    ) -> Self {
        theme::install(context);
        context.add_plugin(SpreadDrags::default());
        let (project, folder) = (Project::new(document), Folder::of(&platform));
        let mut app = Self {
            session: Session::new(Arc::clone(project.scene()), driver, roster),
            project,
            cameras: Cameras::default(),
            viewport: Viewport::default(),
            workbench: Workbench::default(),
            dialog: None,
            notice: None,
            start: None,
            behind: None,
            scenery: Scenery::default(),
            reading: None,
            preferences: folder.as_ref().map(Preferences::read).unwrap_or_default(),
            presets: folder.as_ref().map(Presets::new).unwrap_or_default(),
            recovery: folder.as_ref().map(Recovery::new).unwrap_or_default(),
            platform,
            watcher: Watcher::default(),
            is_quitting: false,
            patience: PATIENCE,
        };
        app.recall_layout(context);
        app.greet_project();
        app
    }

    /// A window on a bundled scene or a file, in which every frame waits for its jobs.
    #[cfg(test)]
    pub fn for_test(context: &Context, source: &std::path::Path, roster: Roster, platform: Platform) -> Self {
        let document = Document::open_in(source, Arc::clone(&platform.files)).unwrap();
        Self { patience: Duration::MAX, ..Self::new(context, document, Driver::Hand, roster, platform) }
    }

    pub fn frame(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        let after_typing = self.finish_typing(&context);
        for request in self.read_input(&context) {
            self.apply(&context, request);
        }
        self.finish_reading(self.patience);
        self.follow_files(&context);
        self.pass_time(&context);
        self.scenery.follow(&context, self.session.scene(), &*self.platform.files);
        let mut requests = self.show_panels(ui);
        requests.extend(after_typing);
        let has_changed = !requests.is_empty();
        for request in requests {
            self.apply(&context, request);
        }
        if !context.input(|input| input.pointer.any_down()) && !context.text_edit_focused() {
            self.project.end_gesture();
            self.remember_layout(&context);
        }
        self.keep_recovery_file();
        self.ask_for_frames(&context, has_changed);
    }

    fn is_blocked(&self, context: &Context) -> bool {
        self.dialog.is_some() || Popup::is_any_open(context)
    }

    /// A file's shortcut ends the typing in a field, and must wait for the field to hand in its value.
    fn finish_typing(&self, context: &Context) -> Vec<Request> {
        if self.is_blocked(context) || !context.text_edit_focused() {
            return Vec::new();
        }
        let requests = context.input_mut(|input| shortcuts::read(input, &[shortcuts::FILES], &self.session));
        if !requests.is_empty() {
            context.memory_mut(|memory| memory.stop_text_input());
        }
        requests
    }

    fn read_keys(&self, context: &Context) -> Vec<Request> {
        let session = &self.session;
        if self.is_blocked(context) || context.text_edit_focused() {
            return keyboard::release(session);
        }
        let has_focus = context.memory(|memory| memory.focused().is_some());
        context.input_mut(|input| {
            [
                shortcuts::read(input, shortcuts::ALL, session),
                keyboard::read(input, session, &self.cameras, has_focus),
            ]
            .concat()
        })
    }

    fn read_input(&self, context: &Context) -> Vec<Request> {
        let mut requests = self.read_keys(context);
        let is_heard = self.dialog.is_none() && context.input(|input| input.focused);
        for held in self.platform.gamepad.iter().flat_map(|changes| changes.try_iter()) {
            requests.push(Command::Gamepad(if is_heard { held } else { Default::default() }).into());
        }
        let dropped: Vec<_> = context
            .input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        let arrivals = self.platform.arrivals.iter().flat_map(|arrivals| arrivals.try_iter());
        requests.extend(arrivals.chain((!dropped.is_empty()).then_some(Ok(dropped))).map(Request::Take));
        if context.input(|input| input.viewport().close_requested()) && !self.is_quitting {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            requests.push(Request::Leave(Departure::Quit));
        }
        requests
    }

    fn pass_time(&mut self, context: &Context) {
        self.session.catch_up(self.patience);
        if self.is_playing() {
            self.session.advance(context.input(|input| input.stable_dt).into());
        }
        if !self.workbench.is_drawing()
            || self.is_playing() && !context.input(|input| input.pointer.any_down())
        {
            self.cameras.pinned = None;
        }
        self.workbench.poll(&self.session, self.patience);
        self.workbench
            .mapper
            .take_inputs(self.session.scene().hz)
            .into_iter()
            .for_each(|inputs| self.session.play(inputs));
        self.cameras.focus = Focus { query: self.workbench.lit_query, body: self.workbench.editor.selected };
    }

    fn is_playing(&self) -> bool {
        self.session.is_running() && self.dialog.is_none()
    }

    /// An idle window asks for no frame, and so uses no CPU.
    fn ask_for_frames(&self, context: &Context, has_changed: bool) {
        let is_lit_late = self.cameras.focus.query != self.workbench.lit_query;
        if has_changed
            || is_lit_late
            || self.is_playing()
            || self.session.is_replaying()
            || self.reading.is_some()
        {
            context.request_repaint();
        } else if self.workbench.is_busy() || self.is_writing_recovery() || self.session.is_searching_goals()
        {
            context.request_repaint_after(BUSY_INTERVAL);
        }
    }

    /// Notes a newly opened scene among the recent files and, for a level or a mesh, shows what it was taken as.
    fn greet_project(&mut self) {
        self.project
            .origin()
            .into_iter()
            .for_each(|path| self.preferences.add_recent(self.platform.files.absolute(path)));
        if self.project.document().report().is_some() {
            (self.workbench.is_open, self.workbench.tab) = (true, Tab::Import);
            // A designer has one level to play, and no controllers to compare yet.
            self.cameras.overlaid = true;
            let usual = crate::reach::Survey::usual_name(self.project.scene());
            self.workbench.pane =
                self.session.panes().iter().position(|pane| *pane.entrant().name == usual).unwrap_or(0);
        } else if self.project.document().path().is_none()
            && self.session.is_3d()
            && self.project.origin().is_some()
        {
            (self.workbench.is_open, self.workbench.tab) = (true, Tab::Edit);
            self.workbench.editor.select(Some(crate::record::BodyId::Solid(0)));
        } else if self.workbench.tab == Tab::Import {
            self.workbench.tab = Tab::default();
        }
        self.store_preferences();
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.viewport.attach(frame.wgpu_render_state());
        self.frame(ui);
    }
}
