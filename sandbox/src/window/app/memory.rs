//! What outlives the window: its layout, and the recovery file.

use super::App;
use crate::window::panels::Notice;
use crate::window::storage::{Folder, Preferences};
use egui::{Context, Theme, ThemePreference, ViewportCommand};

/// Points. A damaged file must not ask for a window that no graphics card can draw.
const SANE_SIDE: std::ops::RangeInclusive<f32> = 400.0..=8000.0;

impl App {
    pub(super) fn recall_layout(&mut self, context: &Context) {
        let Preferences { size, is_open, tab, width, overlaid, unlinked, dark, .. } = self.preferences;
        (self.workbench.is_open, self.workbench.tab, self.workbench.width, self.cameras.overlaid) =
            (is_open, tab, width, overlaid);
        self.cameras.unlinked = unlinked;
        if let Some(dark) = dark {
            context.set_theme(Theme::from_dark_mode(dark));
        }
        if let Some(size) = size.filter(|size| size.iter().all(|side| SANE_SIDE.contains(side))) {
            context.send_viewport_cmd(ViewportCommand::InnerSize(size.into()));
        }
    }

    /// The size changes on every frame of a resize, so that alone is not written until the next change.
    pub(super) fn remember_layout(&mut self, context: &Context) {
        self.preferences.size = Some(context.viewport_rect().size().into());
        let theme = context.options(|options| options.theme_preference);
        let now = Preferences {
            is_open: self.workbench.is_open,
            tab: self.workbench.tab,
            width: self.workbench.width,
            overlaid: self.cameras.overlaid,
            unlinked: self.cameras.unlinked,
            dark: (theme != ThemePreference::System).then_some(theme == ThemePreference::Dark),
            ..self.preferences.clone()
        };
        if std::mem::replace(&mut self.preferences, now) != self.preferences {
            self.store_preferences();
        }
    }

    /// A layout that cannot be kept is not worth a message.
    pub(super) fn store_preferences(&self) {
        Folder::of(&self.platform).iter().for_each(|folder| drop(self.preferences.write(folder)));
    }

    pub fn is_writing_recovery(&self) -> bool {
        self.recovery.is_writing()
    }

    pub(super) fn keep_recovery_file(&mut self) {
        if !self.is_quitting
            && let Err(error) = self.recovery.follow(&self.project)
        {
            self.notice = Some(Notice::Trouble(format!("No recovery file is being kept: {error}")));
        }
    }
}
