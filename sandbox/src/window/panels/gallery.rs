//! Choosing a scene: the bundled ones and the recent files, searchable, or any file.

use super::rescue::Rescue;
use super::widgets::{error_text, field, list_row, section, typed_path, was_entered};
use crate::platform::IS_BROWSER;
use crate::window::request::{Departure, Request};
use egui::{Align, Key, Label, Layout, Response, RichText, ScrollArea, Ui};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use surefoot_scenes::{Bundled, Files, Scene, SceneError, is_link};

const WIDTH: f32 = 680.0;

pub(in crate::window) struct Gallery {
    entries: Vec<Entry>,
    files: Arc<dyn Files>,
    search: String,
    path: String,
    /// Why the last file was not opened.
    refusal: Option<String>,
    rescue: Option<Box<Rescue>>,
    just_opened: bool,
}

struct Entry {
    bundled: Bundled,
    scene: Scene,
    /// All that a search looks in, in lower case.
    words: String,
}

impl Gallery {
    pub fn new(files: &Arc<dyn Files>) -> Self {
        let entries = surefoot_scenes::bundled().filter_map(|bundled| {
            let (group, scene) = (bundled.group(), bundled.load().ok()?);
            let words = format!("{} {group} {} {}", bundled.name(), scene.name, scene.about).to_lowercase();
            Some(Entry { bundled, scene, words })
        });
        let entries = entries.collect();
        Self {
            entries,
            files: Arc::clone(files),
            search: String::new(),
            path: String::new(),
            refusal: None,
            rescue: None,
            just_opened: true,
        }
    }

    /// One that says why the file at `path` could not be opened, with a way to override a level's guess.
    pub fn refusing(path: &Path, error: &SceneError, files: &Arc<dyn Files>) -> Self {
        let rescue = Rescue::of(path, error, &**files).map(Box::new);
        let path = Some(path.display().to_string()).filter(|path| !is_link(path)).unwrap_or_default();
        Self { path, just_opened: rescue.is_none(), rescue, ..Self::saying(&error.to_string(), files) }
    }

    pub fn saying(trouble: &str, files: &Arc<dyn Files>) -> Self {
        Self { refusal: Some(trouble.to_owned()), ..Self::new(files) }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, recent: &[PathBuf]) -> Option<Request> {
        let room = ui.content_rect().height();
        ui.set_width(WIDTH);
        let searched = self.search_row(ui);
        ui.separator();
        let height = room * if self.refusal.is_some() { 0.35 } else { 0.65 };
        let list = ScrollArea::vertical().auto_shrink(false).max_height(height).min_scrolled_height(height);
        let listed = list.show(ui, |ui| self.recent_files(ui, recent).or(self.list(ui))).inner;
        ui.separator();
        let typed = self.file_row(ui);
        self.refusal.iter().for_each(|refusal| error_text(ui, refusal, room * 0.22));
        let rescued = self.rescue.as_mut().and_then(|rescue| rescue.show(ui));
        searched.or(listed).or(typed).or(rescued)
    }

    fn recent_files(&self, ui: &mut Ui, recent: &[PathBuf]) -> Option<Request> {
        let (search, mut chosen) = (self.search.to_lowercase(), None);
        let found =
            recent.iter().filter(|path| path.to_string_lossy().to_lowercase().contains(search.trim()));
        ui.spacing_mut().item_spacing.y = 2.0;
        for (index, path) in found.enumerate() {
            if index == 0 {
                section(ui, "Recent");
            }
            let row = list_row(ui, &format!("Open {}", path.display()), |ui| {
                ui.horizontal(|ui| {
                    ui.label(
                        RichText::new(path.file_name().unwrap_or_default().to_string_lossy()).size(15.0),
                    );
                    let folder = path.parent().unwrap_or(path).to_string_lossy();
                    ui.add(Label::new(RichText::new(folder).size(13.0).weak()).truncate());
                });
            });
            chosen = chosen.or(row.clicked().then(|| Request::Leave(Departure::File(path.clone()))));
        }
        chosen
    }

    fn matches(&self) -> impl Iterator<Item = &Entry> {
        let search = self.search.to_lowercase();
        self.entries
            .iter()
            .filter(move |entry| search.split_whitespace().all(|word| entry.words.contains(word)))
    }

    /// The file that the search spells out, or else the first bundled scene that it finds.
    fn best_match(&self) -> Option<Request> {
        let file =
            Some(typed_path(&self.search)).filter(|path| self.files.is_file(path) || is_link(&self.search));
        file.map(|path| Request::Leave(Departure::File(path)))
            .or_else(|| self.matches().next().map(Entry::request))
    }

    fn search_row(&mut self, ui: &mut Ui) -> Option<Request> {
        ui.horizontal(|ui| {
            ui.heading("Scenes");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let closed = ui.button("Close").clicked();
                let search = field(ui, &mut self.search, "Search", "Search: slope, ceiling, classic…");
                // Not on the frame of the key that opened the gallery, or its letter would be typed.
                if !ui.input(|input| input.key_pressed(Key::G)) && std::mem::take(&mut self.just_opened) {
                    search.request_focus();
                }
                was_entered(ui, &search)
                    .then(|| self.best_match())
                    .flatten()
                    .or(closed.then_some(Request::CloseDialog))
            })
            .inner
        })
        .inner
    }

    fn list(&self, ui: &mut Ui) -> Option<Request> {
        let (mut chosen, mut group) = (None, None);
        ui.spacing_mut().item_spacing.y = 2.0;
        for entry in self.matches() {
            let own = entry.bundled.group();
            if group.replace(own) != Some(own) {
                section(ui, if own.is_empty() { "Bundled" } else { own });
            }
            if entry.show(ui).clicked() {
                chosen = Some(entry.request());
            }
        }
        if group.is_none() {
            ui.weak("No bundled scene matches. If that is the path of a file, press Enter.");
        }
        chosen
    }

    fn file_row(&mut self, ui: &mut Ui) -> Option<Request> {
        let row = |ui: &mut Ui| {
            let browse = ui.button("Browse…").on_hover_text("The system's file dialog (Ctrl+O)").clicked();
            let open = ui.add_enabled(!self.path.trim().is_empty(), egui::Button::new("Open")).clicked();
            let path = field(
                ui,
                &mut self.path,
                "Path",
                if IS_BROWSER {
                    "A link. Or drop a scene, a mesh, or a level with its tilesets on the page"
                } else {
                    "A link, or the path of a scene, a level or a mesh. Or drop one on the window"
                },
            );
            let opened = open || was_entered(ui, &path) && !self.path.trim().is_empty();
            opened
                .then(|| Request::Leave(Departure::File(typed_path(&self.path))))
                .or(browse.then_some(Request::Browse))
        };
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
    }
}

impl Entry {
    fn request(&self) -> Request {
        Request::Leave(Departure::Bundled(self.bundled))
    }

    fn show(&self, ui: &mut Ui) -> Response {
        let row = |ui: &mut Ui| {
            list_row(ui, &format!("Open {}", self.scene.name), |ui| {
                ui.label(RichText::new(&self.scene.name).size(15.0));
                ui.label(RichText::new(&self.scene.about).size(13.0).weak());
            })
        };
        ui.push_id(self.bundled.name(), row).inner
    }
}
