//! The reach map's totals and legend, and the route that was last played.

use super::choose_pane;
use crate::draw::reach;
use crate::reach::{Map, Route};
use crate::window::paint::paint;
use crate::window::panels::widgets::{action, hint, section};
use crate::window::request::Request;
use crate::window::session::Session;
use crate::window::theme;
use crate::window::workbench::Workbench;
use egui::{Label, Sense, Ui, vec2};
use std::sync::Arc;

pub(super) fn page(ui: &mut Ui, session: &Session, workbench: &mut Workbench, requests: &mut Vec<Request>) {
    if session.is_3d() {
        return hint(ui, "Reach maps only 2D levels.");
    }
    hint(ui, "Where can the player get to? Click a surface to watch the route there.");
    choose_pane(ui, session, &mut workbench.pane);
    let mapper = &mut workbench.mapper;
    let mut is_everywhere = !mapper.is_confined;
    ui.checkbox(&mut is_everywhere, "Keep the map while tuning and editing");
    mapper.is_confined = !is_everywhere;
    section(ui, if mapper.is_stale() { "Searching…" } else { "Surfaces" });
    if let Some(map) = &mapper.map {
        ui.add_enabled_ui(!mapper.is_stale(), |ui| totals(ui, map));
    }
    if let Some(route) = &mapper.route {
        section(ui, "Route");
        match route {
            Ok(route) => requests.extend(describe(ui, route)),
            Err(why) => drop(ui.label(*why)),
        }
    }
}

fn totals(ui: &mut Ui, map: &Map) {
    for access in map.legend() {
        ui.horizontal(|ui| {
            let (rect, _) =
                ui.allocate_exact_size(vec2(reach::SAMPLE_SIZE.x, reach::SAMPLE_SIZE.y), Sense::hover());
            paint(ui.painter(), rect, reach::sample(access, theme::palette(ui)));
            ui.label(format!("{}: {}", access.label(), map.count(access)));
        });
    }
    hint(ui, "A trap can be entered, but no way back to the start was found.");
    if !map.goals.is_empty() {
        section(ui, "Goals");
    }
    for (name, access) in &map.goals {
        ui.add(Label::new(format!("{name}: {}", access.label())).wrap());
    }
    section(ui, "The search");
    std::iter::once(&map.method()).chain(&map.notes).for_each(|note| hint(ui, note));
}

fn describe(ui: &mut Ui, route: &Route) -> Option<Request> {
    ui.add(Label::new(format!("{route}.")).wrap());
    action(ui, "Save route…", "Write it as a scene that tests the way there", true)
        .then(|| Request::AskWhereToSaveTest(Arc::new(route.scene.clone())))
}
