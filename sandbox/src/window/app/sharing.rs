//! The moment in view as a file or a link, and files that come from outside.

use super::App;
use super::saving::file_name;
use crate::check::{is_scene_file, may_be_scene};
use crate::platform::{self, Arrival, ENDINGS, IS_BROWSER};
use crate::window::panels::Notice;
use crate::window::request::{Departure, Request};
use egui::Context;
use std::path::{Path, PathBuf};
use surefoot_scenes::{Files, link_to};

impl App {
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
        platform::hand_over(&**files, &path);
        let (path, caveat) = (path.display(), self.caveat());
        self.notice = Some(match written {
            Ok(()) if IS_BROWSER => Notice::Done(format!("Downloaded {path}.{caveat}"), None),
            Ok(()) => Notice::Offer(
                format!("Wrote {path}.{caveat}"),
                "Copy the path",
                Box::new(Request::Copy(path.to_string())),
            ),
            Err(error) => Notice::Trouble(format!("The moment was not saved: {error}")),
        });
    }

    pub(super) fn copy_link(&mut self, context: &Context) {
        let text = self.project.document().packed(Path::new("the link"), &self.session.moment());
        self.notice = Some(match text.map(|text| link_to(&platform::site(), &text)) {
            Ok(Ok(link)) => {
                platform::show_address(Some(&link));
                let place = if IS_BROWSER { "the clipboard and in the address bar" } else { "the clipboard" };
                let news = format!("A link to tick {} is on {place}.{}", self.session.tick(), self.caveat());
                context.copy_text(link);
                Notice::Done(news, None)
            }
            Ok(Err(excess)) => {
                Notice::Offer(format!("No link: {excess}."), "Share it as a file", Box::new(Request::Share))
            }
            Err(error) => Notice::Trouble(format!("No link: {error}")),
        });
    }

    fn caveat(&self) -> &'static str {
        if self.session.restarts().is_empty() {
            ""
        } else {
            " It holds no respawn, so it differs after the first."
        }
    }

    /// A file that the scene is already made from opens nothing: if it has changed, it is read again anyway.
    pub(super) fn take_arrival(&mut self, context: &Context, arrival: Arrival) {
        let files = &self.platform.files;
        let is_in_use = |path: &PathBuf| {
            let is_it = |used: &Path| files.canonical(used) == files.canonical(path);
            self.project.document().files().any(is_it)
        };
        match arrival.map(|paths| paths.into_iter().min_by_key(|path| precedence(path, &**files))) {
            Ok(Some(path)) if !is_in_use(&path) => self.apply(context, Request::Leave(Departure::File(path))),
            // Recovered work follows no file until it is saved.
            Ok(_) if let Some(link) = self.project.scene().link().filter(|_| self.project.is_recovered()) => {
                self.reimport(link.overrides.clone());
            }
            Ok(_) => {}
            Err(news) => self.notice = Some(Notice::Trouble(news)),
        }
    }
}

/// A scene before a world, that before a level, and that before its tileset. Then the nearest to the top folder.
fn precedence(path: &Path, files: &dyn Files) -> impl Ord + use<> {
    let ending = path.extension().unwrap_or_default();
    let place = ENDINGS.iter().position(|known| ending.eq_ignore_ascii_case(known));
    // A game's folder has other TOML files.
    let place = place.filter(|_| !is_scene_file(path) || may_be_scene(path, files));
    (place.unwrap_or(ENDINGS.len()), path.components().count(), path.to_owned())
}
