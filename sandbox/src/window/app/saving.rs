//! Saving, with a question wherever work could be lost.

use super::App;
use crate::platform::{self, Unpicked};
use crate::window::panels::{Dialog, Notice};
use crate::window::project::Edit;
use crate::window::request::{Departure, Request, Writing};
use crate::window::session::{Command, Driver};
use egui::Context;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use surefoot_scenes::{Document, SaveError, Scene};

pub(super) const NO_DIALOG: &str =
    "No file dialog opened. Type the path, or install zenity or a desktop portal.";

impl App {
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
        let path = self.platform.files.absolute(&path);
        self.dialog = Some(Dialog::save_as(Writing { path, test, then }, None));
    }

    pub(super) fn browse_to_write(&mut self, context: &Context, writing: Writing) {
        match platform::ask_where_to_save(&writing.path) {
            Ok(path) => self.apply(context, Request::Write(writing.at(path))),
            Err(Unpicked::NoDialog) => self.dialog = Some(Dialog::save_as(writing, Some(NO_DIALOG.into()))),
            Err(Unpicked::Nothing) => {}
        }
    }

    pub(super) fn write(&mut self, context: &Context, writing: Writing) {
        let outcome = match &writing.test {
            Some(test) => {
                Document::new_in(Scene::clone(test), self.platform.files.clone()).save_as(&writing.path, test)
            }
            None => self.project.save_as(&writing.path),
        };
        if let Err(error) = outcome {
            self.dialog = Some(Dialog::save_as(writing, Some(error.to_string())));
            return;
        }
        self.preferences.add_recent(self.platform.files.absolute(&writing.path));
        self.store_preferences();
        if let Some(test) = &writing.test {
            platform::hand_over(&*self.platform.files, &writing.path);
            let news = format!("Saved the test. Run it with: surefoot check {}", writing.path.display());
            let leave = if self.project.is_kept_in(test) { Request::Discard } else { Request::Leave };
            let open = Box::new(leave(Departure::File(writing.path)));
            (self.dialog, self.notice) = (None, Some(Notice::Done(news, Some(open))));
        } else {
            self.after_saving(context, writing.then);
        }
    }

    pub(super) fn keep_recording(&mut self, context: &Context) {
        let Some(held) = self.session.play_by_hand().map(<[_]>::to_vec) else { return };
        self.change(|project| project.edit(Edit::Script(held)));
        self.apply(context, Command::Start(Driver::Script).into());
        self.save(context, None);
    }

    fn after_saving(&mut self, context: &Context, then: Option<Departure>) {
        self.project.origin().into_iter().for_each(|path| platform::hand_over(&*self.platform.files, path));
        let is_left_out = self.session.play_by_hand().is_some() && self.start.is_none();
        let offer = || {
            Notice::Offer(
                "Saved, without your recording.".into(),
                "Save it as the script",
                Box::new(Request::KeepRecording),
            )
        };
        let done = || Notice::Done("Saved.".into(), None);
        (self.dialog, self.notice) = (None, Some(if is_left_out { offer() } else { done() }));
        then.into_iter().for_each(|to| self.leave(context, to));
    }
}

/// `stuck-on-the-ramp.toml` for "Stuck on the ramp!".
pub(super) fn file_name(title: &str) -> PathBuf {
    let words: Vec<_> =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!("{}.toml", if words.is_empty() { "scene".to_owned() } else { words.join("-").to_lowercase() })
        .into()
}
