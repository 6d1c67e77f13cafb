//! The workbench beside the views, and its pages.

mod edit;
mod expectations;
mod hunt;
mod import;
mod inspect;
mod jump;
mod nodes;
mod plot;
mod properties;
mod reach;
mod test;
mod tune;

use super::Shown;
use super::widgets::{prose, switch};
use crate::window::request::Request;
use crate::window::session::Session;
use crate::window::theme::{self, RADIUS};
use crate::window::workbench::{Tab, Workbench};
use egui::{Button, Frame, Label, ScrollArea, Ui, vec2};

const TABS: [(Tab, &str, &str); 8] = [
    (Tab::Inspect, "Inspect", "This tick's queries, and the faults (1)"),
    (Tab::Plot, "Plot", "Position, speed, slope and casts over time (2)"),
    (Tab::Tune, "Tune", "Every setting, replayed as it changes (3)"),
    (Tab::Edit, "Edit", "Draw and change the level (4)"),
    (Tab::Test, "Test", "Save the recording as a test (5)"),
    (Tab::Hunt, "Hunt", "Let a bot look for faults (6)"),
    (Tab::Reach, "Reach", "Where the player can get to (7)"),
    (Tab::Import, "Import", "What was taken from the level, and why"),
];

pub(in crate::window) fn workbench(
    ui: &mut Ui,
    shown: Shown<'_>,
    workbench: &mut Workbench,
    requests: &mut Vec<Request>,
) {
    let palette = theme::palette(ui);
    let card = Frame::new().fill(palette.card.into()).stroke((1.0, palette.border)).corner_radius(RADIUS);
    card.inner_margin(8).show(ui, |ui| {
        ui.set_min_size(ui.available_size());
        ui.spacing_mut().button_padding = vec2(7.0, 3.0);
        ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
        ui.spacing_mut().interact_size.y = 22.0;
        ui.horizontal(|ui| tabs(ui, shown, workbench.tab, requests));
        if let Some(refusal) = &workbench.refusal {
            // It floats, or the control that caused it would move from under the pointer.
            let at = ui.max_rect().left_bottom() - vec2(16.0, 0.0);
            let area = egui::Area::new(ui.scope_id().with("refusal"))
                .pivot(egui::Align2::RIGHT_BOTTOM)
                .fixed_pos(at - vec2(8.0, 56.0));
            area.interactable(false).show(ui.ctx(), |ui| {
                let text = prose(format!("Not changed: {refusal}"));
                card.stroke((1.0, palette.bad))
                    .inner_margin(8)
                    .show(ui, |ui| ui.add(Label::new(text).extend()));
            });
        }
        if workbench.tab == Tab::Plot {
            return plot::page(ui, shown.session, workbench, requests);
        }
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        ScrollArea::vertical().id_salt(format!("{:?}", workbench.tab)).auto_shrink(false).show(ui, |ui| {
            match workbench.tab {
                Tab::Inspect | Tab::Plot => inspect::page(ui, shown.session, workbench, requests),
                Tab::Tune => tune::page(ui, shown, workbench, requests),
                Tab::Edit => edit::page(ui, shown, workbench, requests),
                Tab::Test => test::page(ui, shown, workbench, requests),
                Tab::Hunt => hunt::page(ui, shown, &mut workbench.hunter, requests),
                Tab::Reach => reach::page(ui, shown.session, workbench, requests),
                Tab::Import => import::page(ui, shown.project, &workbench.editor.clicked_rows, requests),
            }
        });
    });
}

fn tabs(ui: &mut Ui, shown: Shown<'_>, current: Tab, requests: &mut Vec<Request>) {
    let tabs = &TABS[..TABS.len() - usize::from(shown.project.scene().link().is_none())];
    let width = (ui.available_width() / tabs.len() as f32).floor() - 4.0;
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 4.0);
    for &(tab, label, hint) in tabs {
        let button = Button::new(label)
            .selected(tab == current)
            .frame_when_inactive(tab == current)
            .min_size(vec2(width, 26.0));
        if ui.add(button).on_hover_text(hint).clicked() {
            requests.push(Request::ShowTab(tab));
        }
    }
}

/// Chooses the pane that a page is about.
fn choose_pane(ui: &mut Ui, session: &Session, pane: &mut usize) {
    let names = session.panes().iter().map(|pane| &*pane.entrant().name);
    let segments: Vec<_> =
        names.enumerate().map(|(index, name)| (index, name, "Or click in its pane")).collect();
    if segments.len() > 1 {
        *pane = ui.horizontal_wrapped(|ui| switch(ui, Some(*pane), &segments)).inner.unwrap_or(*pane);
    }
}
