//! What stops everything else until it is answered, or done.

use super::widgets::{action, error_text, field, primary, typed_path, was_entered};
use super::{Gallery, sheet};
use crate::platform::IS_BROWSER;
use crate::window::project::Project;
use crate::window::request::{Departure, Request, Writing};
use egui::{Align, Frame, Id, Layout, Modal, Ui};
use std::path::PathBuf;

/// Of a question, in points.
const WIDTH: f32 = 520.0;

pub(in crate::window) enum Dialog {
    Gallery(Gallery),
    Shortcuts,
    /// Another scene is being read.
    Opening,
    /// The scene's own files are. That cannot be cancelled, since it would only start again.
    Rereading,
    Unsaved(Departure),
    SaveAs(SaveAs),
    Overwrite {
        writing: Writing,
        /// The file is the scene's own, and something else has written it.
        has_changed: bool,
    },
}

pub(in crate::window) struct SaveAs {
    writing: Writing,
    typed: String,
    /// Why the last attempt failed.
    refusal: Option<String>,
    just_opened: bool,
}

impl Dialog {
    pub fn save_as(writing: Writing, refusal: Option<String>) -> Self {
        Self::SaveAs(SaveAs {
            typed: writing.path.display().to_string(),
            writing,
            refusal,
            just_opened: true,
        })
    }

    pub fn show(&mut self, ui: &Ui, project: &Project, recent: &[PathBuf]) -> Option<Request> {
        let id = Id::unique(("dialog", std::mem::discriminant(self)));
        let modal =
            Modal::new(id).frame(Frame::popup(ui.style()).inner_margin(16)).show(ui.ctx(), |ui| match self {
                Self::Gallery(gallery) => gallery.show(ui, recent),
                Self::Shortcuts => sheet::sheet(ui),
                Self::Opening => {
                    waiting(ui, "Opening…");
                    answers(ui, |_| None)
                }
                Self::Rereading => {
                    waiting(ui, "Reading the file again…");
                    None
                }
                Self::Unsaved(to) => unsaved(ui, &project.scene().name, to),
                Self::SaveAs(save_as) => save_as.show(ui),
                Self::Overwrite { writing, has_changed } => overwrite(ui, writing, *has_changed),
            });
        let is_dismissed = match self {
            Self::Rereading => false,
            // The second half of a double click on a scene lands beside this dialog.
            Self::Opening => modal.should_close() && !modal.backdrop_response.clicked(),
            _ => modal.should_close(),
        };
        is_dismissed.then_some(Request::CloseDialog).or(modal.inner)
    }
}

fn heading(ui: &mut Ui, text: &str) {
    ui.set_width(WIDTH);
    ui.heading(text);
}

fn waiting(ui: &mut Ui, text: &str) {
    ui.set_width(WIDTH / 2.0);
    ui.horizontal(|ui| (ui.spinner(), ui.heading(text)));
}

/// From the right: the main answer, the others, and Cancel.
fn answers(ui: &mut Ui, others: impl FnOnce(&mut Ui) -> Option<Request>) -> Option<Request> {
    ui.add_space(8.0);
    let row = |ui: &mut Ui| others(ui).or(ui.button("Cancel").clicked().then_some(Request::CloseDialog));
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
}

fn unsaved(ui: &mut Ui, name: &str, to: &Departure) -> Option<Request> {
    heading(ui, "Save your changes?");
    ui.label(format!("“{name}” has edits or tuning that are not saved."));
    answers(ui, |ui| {
        let save = primary(ui, "Save changes", true).then(|| Request::SaveAndLeave(to.clone()));
        save.or(ui.button("Discard them").clicked().then(|| Request::Discard(to.clone())))
    })
}

fn overwrite(ui: &mut Ui, writing: &Writing, has_changed: bool) -> Option<Request> {
    heading(ui, if has_changed { "The file has changed on disk" } else { "Replace this file?" });
    let state = if has_changed { "has been written by something else since it was opened" } else { "exists" };
    ui.label(format!("{} {state}. What it holds now would be lost.", writing.path.display()));
    answers(ui, |ui| {
        let overwrite = ui.button("Overwrite").clicked().then(|| Request::Overwrite(writing.clone()));
        let elsewhere = || writing.test.clone().map_or(Request::AskWhereToSave, Request::AskWhereToSaveTest);
        overwrite.or(ui.button("Save elsewhere…").clicked().then(elsewhere))
    })
}

impl SaveAs {
    fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        heading(ui, if self.writing.test.is_some() { "Save the test" } else { "Save the scene" });
        let path = field(ui, &mut self.typed, "Path of the file", "The path of a .toml file");
        if std::mem::take(&mut self.just_opened) {
            path.request_focus();
        }
        self.refusal.iter().for_each(|refusal| error_text(ui, refusal, 160.0));
        let (typed, entered) = (typed_path(&self.typed), was_entered(ui, &path));
        let is_named = typed.file_name().is_some();
        answers(ui, |ui| {
            let is_confirmed = primary(ui, if IS_BROWSER { "Download" } else { "Write file" }, is_named)
                || entered && is_named;
            let is_browsed = !IS_BROWSER && action(ui, "Browse…", "The system's file dialog", true);
            let writing = self.writing.at(typed);
            if is_browsed {
                Some(Request::BrowseToWrite(writing))
            } else {
                is_confirmed.then_some(Request::Write(writing))
            }
        })
    }
}
