//! Overriding the guess for a level that could not be imported, and so has no Import page.

use super::widgets::{field, hint, primary, was_entered};
use crate::window::request::{Departure, Request};
use egui::{Align, Layout, Ui};
use std::path::{Path, PathBuf};
use surefoot_scenes::{Files, Overrides, SceneError, Treatment, is_source_file};

pub(in crate::window) struct Rescue {
    level: PathBuf,
    saved: Overrides,
    ground: String,
    merges: bool,
    just_opened: bool,
}

impl Rescue {
    /// `None` where no override could help: a file that is no level, a missing file, or a fault in the text.
    pub fn of(path: &Path, error: &SceneError, files: &dyn Files) -> Option<Self> {
        if !is_source_file(path) || !files.is_file(path) || error.lines().next().is_some() {
            return None;
        }
        let saved = Overrides::load_in(path, files).ok()?;
        Some(Self {
            level: path.to_owned(),
            merges: saved.merge,
            saved,
            ground: String::new(),
            just_opened: true,
        })
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        hint(
            ui,
            "If the guess missed the ground, name its layer. The Import page then has the other choices.",
        );
        let row = |ui: &mut Ui| {
            let overrides = self.overrides();
            let is_clicked = primary(ui, "Import again", overrides != self.saved);
            ui.checkbox(&mut self.merges, "Merge tiles");
            let ground = field(ui, &mut self.ground, "Solid layer", "The layer to take as solid");
            if std::mem::take(&mut self.just_opened) {
                ground.request_focus();
            }
            (is_clicked || was_entered(ui, &ground))
                .then(|| Request::Leave(Departure::Level(self.level.clone(), self.overrides())))
        };
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
    }

    fn overrides(&self) -> Overrides {
        let mut overrides = self.saved.clone();
        overrides.merge = self.merges;
        // The error quotes each layer's name in backticks, which a copy may bring along.
        let ground = self.ground.trim().trim_matches('`');
        if !ground.is_empty() {
            overrides.set(ground, Some(Treatment::Solid));
        }
        overrides
    }
}
