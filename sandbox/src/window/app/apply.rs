//! What each request does.

use super::App;
use crate::record::BodyId;
use crate::window::panels::{Dialog, Gallery, Notice};
use crate::window::project::{Edit, Project};
use crate::window::request::Request;
use crate::window::session::Command;
use crate::window::session::Driver;
use crate::window::storage::NamedPreset;
use crate::window::theme;
use crate::window::workbench::{Editor, Tab, Tool};
use egui::Context;
use std::sync::Arc;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::{Level, Scene};

impl App {
    pub fn apply(&mut self, context: &Context, request: Request) {
        match request {
            Request::Session(command) => self.command(command),
            Request::Overlay(overlaid) => self.cameras.overlaid = overlaid,
            Request::Unlink(unlinked) => self.cameras.unlinked = unlinked,
            Request::Pan(by) => self.cameras.pan(by),
            Request::Zoom { factor, about } => self.cameras.zoom(factor, about),
            Request::Orbit(by) => self.cameras.orbit.turn(by),
            Request::Pick { body, pane, place } => self.pick(body, pane, place),
            Request::PlayFrom(place) => self.play_from(place),
            Request::Pin(aim) => self.cameras.pinned = Some(aim),
            Request::ResetView => self.cameras.reset(),
            Request::ToggleTheme => theme::toggle(context),
            Request::ToggleGuide => {
                self.preferences.hides_guide ^= true;
                self.store_preferences();
            }
            Request::ShowGallery => self.dialog = Some(Dialog::Gallery(Gallery::new(&self.platform.files))),
            Request::SeekFault(tick) => {
                self.command(Command::Seek(tick));
                self.workbench.turn_to_fault(&self.session);
            }
            Request::ToggleWorkbench => self.workbench.is_open ^= true,
            Request::ShowTab(tab) => self.show_tab(tab),
            Request::ShowShortcuts => self.dialog = Some(Dialog::Shortcuts),
            Request::CloseDialog => self.dialog = None,
            Request::CloseNotice => self.notice = None,
            Request::Edit(edit) => self.change(|project| project.edit(edit)),
            Request::DeleteSelection => self.use_editor(|editor, _| editor.delete()),
            Request::Duplicate => self.use_editor(|editor, scene| editor.duplicate(&scene.level)),
            Request::Paste(text) => {
                let files = Arc::clone(&self.platform.files);
                self.use_editor(|editor, scene| editor.paste(&text, scene, &*files));
            }
            Request::CopySelection => self
                .workbench
                .editor
                .copy(self.project.scene())
                .into_iter()
                .for_each(|text| context.copy_text(text)),
            Request::KeepRecording => self.keep_recording(context),
            Request::Share => self.share(),
            Request::CopyLink => self.copy_link(context),
            Request::Take(arrival) => self.take_arrival(context, arrival),
            Request::Undo => self.revisit(Project::undo),
            Request::Redo => self.revisit(Project::redo),
            Request::Copy(text) => {
                context.copy_text(text);
                self.notice = Some(Notice::Done("It is on the clipboard.".into(), None));
            }
            Request::KeepPreset(preset) => self.change_presets(preset, true),
            Request::ForgetPreset(preset) => self.change_presets(preset, false),
            Request::Browse => self.browse(context),
            Request::BrowseToWrite(writing) => self.browse_to_write(context, writing),
            Request::Leave(to) if self.project.is_unsaved() => self.dialog = Some(Dialog::Unsaved(to)),
            Request::Leave(to) | Request::Discard(to) => self.leave(context, to),
            Request::Save => self.save(context, None),
            Request::SaveAndLeave(to) => self.save(context, Some(to)),
            Request::AskWhereToSave => self.ask_where_to_save(None, None),
            Request::AskWhereToSaveTest(test) => self.ask_where_to_save(Some(test), None),
            Request::Write(writing) if self.platform.files.is_file(&writing.path) => {
                self.dialog = Some(Dialog::Overwrite { writing, has_changed: false });
            }
            Request::Write(writing) | Request::Overwrite(writing) => self.write(context, writing),
            Request::Reload => self.reload(),
            Request::Override(overrides) => self.reimport(overrides),
            Request::DiscardRecovered => self.recovery.discard_orphan(),
        }
    }

    fn change_presets(&mut self, preset: NamedPreset, is_kept: bool) {
        if let Err(error) = self.presets.change(preset, is_kept) {
            self.notice = Some(Notice::Trouble(format!("The presets were not changed: {error:#}")));
        }
    }

    fn command(&mut self, command: Command) {
        if matches!(command, Command::Start(_)) {
            self.cameras.recenter();
        }
        let before = self.session.tick();
        self.session.apply(command);
        if self.session.tick() != before {
            self.cameras.pinned = None;
        }
    }

    /// Drawing and trimming need time to stand still.
    fn show_tab(&mut self, tab: Tab) {
        // The pan and zoom of a close-up mean nothing in a view of the whole level, nor the reverse.
        if matches!(tab, Tab::Reach | Tab::Import) != self.workbench.shows_whole_level()
            && !self.session.is_3d()
        {
            self.cameras.reset();
        }
        (self.workbench.is_open, self.workbench.tab, self.workbench.refusal) = (true, tab, None);
        self.workbench.editor.let_go();
        if self.workbench.is_drawing() && self.session.is_running() {
            self.command(Command::TogglePause);
        }
    }

    /// Changes the scene, and has the recording replayed on it.
    pub(super) fn change(&mut self, edit: impl FnOnce(&mut Project) -> Result<(), String>) {
        let (before, begins) = (Arc::clone(self.project.scene()), !self.project.is_in_gesture());
        self.workbench.refusal = edit(&mut self.project).err();
        if !Arc::ptr_eq(&before, self.project.scene()) {
            self.session.revise(self.played_scene(), begins);
            self.notice.take_if(|notice| matches!(notice, Notice::Done(..)));
        }
    }

    fn pick(&mut self, body: Option<BodyId>, pane: usize, place: Option<DVec3>) {
        let is_placing = self.workbench.shows(Tab::Edit) && self.workbench.editor.tool == Tool::Spawn;
        if let Some(place) = place.filter(|_| is_placing) {
            self.workbench.editor.choose(Tool::Select);
            self.use_editor(|editor, scene| editor.spawn_at(place, &scene.level));
        } else {
            self.workbench.editor.select(body);
            self.workbench.pane = pane;
        }
    }

    fn use_editor(&mut self, ask: impl FnOnce(&mut Editor, &Scene) -> Option<Edit>) {
        if self.workbench.shows(Tab::Edit)
            && let Some(edit) = ask(&mut self.workbench.editor, self.project.scene())
        {
            self.change(|project| project.edit(edit));
        }
    }

    /// The scene as the panes play it.
    pub(super) fn played_scene(&self) -> Arc<Scene> {
        let mut scene = Arc::clone(self.project.scene());
        if let Some(start) = self.start {
            match &mut Arc::make_mut(&mut scene).level {
                Level::Dim2(level) => level.spawn = start.truncate(),
                Level::Dim3(level) => level.spawn = start,
            }
        }
        scene
    }

    fn play_from(&mut self, place: Option<DVec3>) {
        self.start = place.map(|place| (place * 1000.0).round() / 1000.0 + 0.0);
        self.command(Command::Start(Driver::Hand));
        self.session.revise(self.played_scene(), false);
    }

    fn revisit(&mut self, step: fn(&mut Project)) {
        self.workbench.editor.let_go();
        self.change(|project| {
            step(project);
            Ok(())
        });
    }
}
