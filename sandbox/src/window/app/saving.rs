//! Saving, with a question wherever work could be lost.

use super::App;
use crate::platform::dialogs;
use crate::window::panels::{Dialog, Notice};
use crate::window::project::Edit;
use crate::window::request::{Departure, Request, Writing};
use crate::window::session::{Command, Driver};
use egui::Context;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use surefoot_scenes::{Document, SaveError, Scene};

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
        let path = std::path::absolute(&path).unwrap_or(path);
        self.dialog = Some(Dialog::save_as(Writing { path, test, then }, None));
    }

    pub(super) fn browse_to_write(&mut self, context: &Context, writing: Writing) {
        if let Some(path) = dialogs::ask_where_to_save(&writing.path) {
            self.apply(context, Request::Write(writing.at(path)));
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
        self.preferences.add_recent(&writing.path);
        self.store_preferences();
        if let Some(test) = &writing.test {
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

    /// It goes beside the scene's own file, under a name that is free.
    pub(super) fn share(&mut self) {
        let (scene, files) = (self.session.moment(), &self.platform.files);
        let place = |number: u32| {
            let name = file_name(&format!("{} moment {number}", scene.name));
            files.absolute(&self.project.origin().map_or(name.clone(), |origin| origin.with_file_name(name)))
        };
        let path = (1..).map(place).find(|path| files.metadata(path).is_err()).unwrap_or_default();
        let text = self.project.document().packed(&path, &scene).map_err(|error| error.to_string());
        let written = text.and_then(|text| {
            files.write(&path, text.as_bytes()).map_err(|error| format!("{}: {error}", path.display()))
        });
        let caveat = if self.session.restarts().is_empty() {
            ""
        } else {
            " A file has no restarts, so it differs after the first."
        };
        self.notice = Some(match written {
            Ok(()) => Notice::Offer(
                format!("Wrote {}.{caveat}", path.display()),
                "Copy the path",
                Box::new(Request::Copy(path.display().to_string())),
            ),
            Err(error) => Notice::Trouble(format!("The moment was not saved: {error}")),
        });
    }

    fn after_saving(&mut self, context: &Context, then: Option<Departure>) {
        let is_left_out = self.session.play_by_hand().is_some() && self.start.is_none();
        let offer = || {
            Notice::Offer(
                "Saved, without your recording.".into(),
                "Save it as the script",
                Box::new(Request::KeepRecording),
            )
        };
        (self.dialog, self.notice) = (None, is_left_out.then(offer));
        then.into_iter().for_each(|to| self.leave(context, to));
    }
}

/// `stuck-on-the-ramp.toml` for "Stuck on the ramp!".
fn file_name(title: &str) -> PathBuf {
    let words: Vec<_> =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!("{}.toml", if words.is_empty() { "scene".to_owned() } else { words.join("-").to_lowercase() })
        .into()
}
