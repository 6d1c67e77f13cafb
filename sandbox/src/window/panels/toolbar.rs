//! The top of the window: which scene, which edition, which layout.

use super::Shown;
use super::widgets::{action, switch};
use crate::window::request::Request;
use crate::window::session::{Command, Edition, Session};
use crate::window::workbench::Workbench;
use egui::{Button, Label, RichText, Sides, Ui};

pub(in crate::window) fn toolbar(
    ui: &mut Ui,
    shown: Shown<'_>,
    bench: &Workbench,
    requests: &mut Vec<Request>,
) {
    let Shown { project, session, lens } = shown;
    let scene = project.scene();
    let title = |ui: &mut Ui| {
        let gallery = action(ui, "Scenes…", "Open a bundled scene, a file or a level (G)", true);
        let save = project.is_unsaved() && action(ui, "Save", "There are unsaved changes (Ctrl+S)", true);
        let name = ui.add(Label::new(RichText::new(&scene.name).heading()).truncate());
        project.origin().map(|path| name.on_hover_text(path.display().to_string()));
        gallery.then_some(Request::ShowGallery).or(save.then_some(Request::Save))
    };
    let (opened, ()) = Sides::new().height(30.0).shrink_left().show(ui, title, |ui| {
        let button = ui.add(Button::new("Workbench").selected(bench.is_open));
        let is_toggled = button
            .on_hover_text("Inspect, plot, tune, edit, save a test, hunt and map the reach (B)")
            .clicked();
        requests.extend(is_toggled.then_some(Request::ToggleWorkbench));
        requests.extend(action(ui, "Keys", "Every shortcut (F1)", true).then_some(Request::ShowShortcuts));
        theme_button(ui, requests);
        if !session.is_3d() {
            ui.add_enabled_ui(!bench.needs_one_view(), |ui| {
                layout_switch(ui, lens.overlaid || bench.needs_one_view(), requests);
            });
            ui.add_space(8.0);
            edition_switch(ui, session, requests);
        }
    });
    requests.extend(opened);
    if !scene.about.is_empty() && !bench.is_open {
        ui.add(Label::new(RichText::new(scene.about.replace('\n', " ")).weak()).truncate());
    }
}

fn theme_button(ui: &mut Ui, requests: &mut Vec<Request>) {
    let other_theme = if ui.visuals().dark_mode { "Light" } else { "Dark" };
    if ui.button(other_theme).on_hover_text("Change the theme").clicked() {
        requests.push(Request::ToggleTheme);
    }
}

fn layout_switch(ui: &mut Ui, overlaid: bool, requests: &mut Vec<Request>) {
    let layouts = [
        (false, "Side by side", "A pane for each controller (O)"),
        (true, "Overlaid", "All of them in one view (O)"),
    ];
    requests.extend(switch(ui, Some(overlaid), &layouts).map(Request::Overlay));
}

fn edition_switch(ui: &mut Ui, session: &Session, requests: &mut Vec<Request>) {
    let editions = [
        (Edition::Mended, "Mended", "Both tutorials' controllers, with their faults mended (C)"),
        (Edition::Classic, "Classic", "Both as published, faults included. Your run is replayed (C)"),
    ];
    ui.scope(|ui| {
        ui.style_mut().override_font_id = Some(egui::FontId::proportional(16.0));
        ui.spacing_mut().button_padding = egui::vec2(22.0, 5.0);
        let palette = crate::window::theme::palette(ui);
        ui.visuals_mut().selection.bg_fill = palette.text.into();
        ui.visuals_mut().selection.stroke.color = palette.page.into();
        requests.extend(switch(ui, session.edition(), &editions).map(|to| Command::SetEdition(to).into()));
    });
    if ui.available_width() > 400.0 {
        ui.weak("Tutorial controllers");
    }
}
