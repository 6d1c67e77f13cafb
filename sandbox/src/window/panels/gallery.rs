//! Choosing a scene: the bundled ones, searchable, or a file.

use crate::window::request::Request;
use crate::window::theme::{self, RADIUS};
use egui::{
    Align, Id, Key, Layout, Modal, Response, RichText, Role, ScrollArea, Sense, TextEdit, Ui, UiBuilder,
};
use std::path::Path;
use std::sync::Arc;
use surefoot_scenes::Scene;

const WIDTH: f32 = 680.0;
const FIELD_MARGIN: egui::Margin = egui::Margin::symmetric(8, 5);

pub(in crate::window) struct Gallery {
    entries: Vec<Entry>,
    search: String,
    path: String,
    /// Why the last file was not opened.
    refusal: Option<String>,
    just_opened: bool,
}

struct Entry {
    group: String,
    scene: Arc<Scene>,
    /// All that a search looks in, in lower case.
    words: String,
}

impl Gallery {
    pub fn new() -> Self {
        let entries = surefoot_scenes::bundled().filter_map(|bundled| {
            let (group, scene) = (bundled.group().to_owned(), Arc::new(bundled.load().ok()?));
            let words = format!("{} {group} {} {}", bundled.name(), scene.name, scene.about).to_lowercase();
            Some(Entry { group, scene, words })
        });
        let entries = entries.collect();
        Self { entries, search: String::new(), path: String::new(), refusal: None, just_opened: true }
    }

    /// Shows why the file at `path` could not be opened.
    pub fn refuse(&mut self, path: &Path, reason: String) {
        self.path = path.display().to_string();
        self.refusal = Some(reason);
    }

    pub fn show(&mut self, ui: &Ui, requests: &mut Vec<Request>) {
        let room = ui.content_rect().height();
        let frame = egui::Frame::popup(ui.style()).inner_margin(16);
        let modal = Modal::new(Id::unique("gallery")).frame(frame).show(ui.ctx(), |ui| {
            ui.set_width(WIDTH);
            requests.extend(self.search_row(ui));
            ui.separator();
            let height = room * if self.refusal.is_some() { 0.35 } else { 0.65 };
            let list =
                ScrollArea::vertical().auto_shrink(false).max_height(height).min_scrolled_height(height);
            requests.extend(list.show(ui, |ui| self.list(ui)).inner);
            ui.separator();
            requests.extend(self.file_row(ui));
            if let Some(refusal) = &self.refusal {
                let text = RichText::new(refusal).monospace().color(theme::palette(ui).bad);
                ScrollArea::vertical()
                    .id_salt("refusal")
                    .max_height(room * 0.3)
                    .show(ui, |ui| ui.label(text));
            }
        });
        if modal.should_close() {
            requests.push(Request::ShowGallery(false));
        }
    }

    fn matches(&self) -> impl Iterator<Item = &Entry> {
        let search = self.search.to_lowercase();
        self.entries
            .iter()
            .filter(move |entry| search.split_whitespace().all(|word| entry.words.contains(word)))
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
                let first = self.matches().next().filter(|_| was_entered(ui, &search));
                first.map(Entry::request).or(closed.then_some(Request::ShowGallery(false)))
            })
            .inner
        })
        .inner
    }

    fn list(&self, ui: &mut Ui) -> Option<Request> {
        let (mut chosen, mut group) = (None, None);
        ui.spacing_mut().item_spacing.y = 2.0;
        for entry in self.matches() {
            if group.replace(&entry.group) != Some(&entry.group) && !entry.group.is_empty() {
                ui.add_space(10.0);
                ui.label(RichText::new(entry.group.to_uppercase()).small().weak().extra_letter_spacing(1.0));
            }
            if entry.show(ui).clicked() {
                chosen = Some(entry.request());
            }
        }
        if group.is_none() {
            ui.weak("No bundled scene matches.");
        }
        chosen
    }

    fn file_row(&mut self, ui: &mut Ui) -> Option<Request> {
        let row = |ui: &mut Ui| {
            let browse = ui.button("Browse…").on_hover_text("The system's file dialog (Ctrl+O)").clicked();
            let open = ui.add_enabled(!self.path.trim().is_empty(), egui::Button::new("Open")).clicked();
            let path =
                field(ui, &mut self.path, "Path", "The path of a scene file, or drop one on the window");
            // A file manager's "copy as path" adds quotes.
            let typed = self.path.trim().trim_matches('"');
            let opened = (open || was_entered(ui, &path)) && !typed.is_empty();
            opened.then(|| Request::OpenFile(typed.into())).or(browse.then_some(Request::Browse))
        };
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
    }
}

impl Entry {
    fn request(&self) -> Request {
        Request::OpenScene(Arc::clone(&self.scene))
    }

    fn show(&self, ui: &mut Ui) -> Response {
        let row = ui.scope_builder(UiBuilder::new().id_salt(&self.words).sense(Sense::click()), |ui| {
            let lit = ui.response().hovered() || ui.response().has_focus();
            let fill = theme::palette(ui).solid.faded(if lit { 0.7 } else { 0.0 });
            egui::Frame::new().fill(fill.into()).corner_radius(RADIUS).inner_margin(FIELD_MARGIN).show(
                ui,
                |ui| {
                    ui.set_width(ui.available_width());
                    ui.label(RichText::new(&self.scene.name).size(15.0));
                    ui.label(RichText::new(&self.scene.about).size(13.0).weak());
                },
            );
        });
        let name = || format!("Open {}", self.scene.name);
        row.response.widget_info(|| egui::WidgetInfo::labeled(Role::Button, true, name()));
        row.response
    }
}

fn field(ui: &mut Ui, text: &mut String, name: &str, hint: &str) -> Response {
    let edit = TextEdit::singleline(text).hint_text(hint).margin(FIELD_MARGIN).desired_width(f32::INFINITY);
    ui.add(edit).accessible_name(name)
}

fn was_entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}
