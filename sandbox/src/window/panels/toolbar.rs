//! The top of the window: which scene, which edition, which layout.

use super::widgets::switch;
use crate::window::lens::Lens;
use crate::window::request::Request;
use crate::window::session::{Command, Edition, Session};
use egui::{Label, RichText, Sides, Ui};

pub(in crate::window) fn toolbar(ui: &mut Ui, session: &Session, lens: &Lens, requests: &mut Vec<Request>) {
    let scene = session.scene();
    let title = |ui: &mut Ui| {
        let gallery = ui.button("Scenes…").on_hover_text("Open a bundled scene or a file (G)");
        ui.add(Label::new(RichText::new(&scene.name).heading()).truncate());
        gallery.clicked().then_some(Request::ShowGallery(true))
    };
    let (opened, ()) = Sides::new().height(30.0).shrink_left().show(ui, title, |ui| {
        theme_button(ui, requests);
        if !session.is_3d() {
            layout_switch(ui, lens, requests);
            ui.add_space(16.0);
            edition_switch(ui, session, requests);
        }
    });
    requests.extend(opened);
    if !scene.about.is_empty() {
        ui.add(Label::new(RichText::new(scene.about.replace('\n', " ")).weak()).truncate());
    }
}

fn theme_button(ui: &mut Ui, requests: &mut Vec<Request>) {
    let other_theme = if ui.visuals().dark_mode { "Light" } else { "Dark" };
    if ui.button(other_theme).on_hover_text("Change the theme").clicked() {
        requests.push(Request::ToggleTheme);
    }
}

fn layout_switch(ui: &mut Ui, lens: &Lens, requests: &mut Vec<Request>) {
    let layouts = [
        (false, "Side by side", "A pane for each controller (O)"),
        (true, "Overlaid", "All of them in one view (O)"),
    ];
    requests.extend(switch(ui, Some(lens.overlaid), &layouts).map(Request::Overlay));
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
    ui.weak("Tutorial controllers");
}
