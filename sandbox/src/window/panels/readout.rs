//! The words around a view: which controller, how it is doing, and what it reports.

use super::widgets::{chip, prose};
use crate::draw::{Color, Feature, Readout};
use crate::window::request::Request;
use crate::window::session::{Command, Lane};
use crate::window::theme::{self, RADIUS};
use egui::{ComboBox, Frame, Label, Margin, RichText, Sides, Ui};
use surefoot_scenes::ControllerName;

/// Points of width that a pane needs for all of its words.
const ROOMY: f32 = 340.0;

pub(super) fn header(ui: &mut Ui, index: usize, lane: &Lane, choices: &[ControllerName]) -> Option<Request> {
    let palette = theme::palette(ui);
    let is_roomy = ui.available_width() >= ROOMY;
    let name = |ui: &mut Ui| {
        let chosen = choose_controller(ui, index, lane.controller(), choices);
        if is_roomy {
            ui.add(Label::new(RichText::new(summary_of(lane.controller())).small().weak()).truncate());
        }
        chosen
    };
    let standing = |ui: &mut Ui| ui.colored_label(lane.standing.color(palette), &lane.standing.headline);
    let (chosen, _) = Sides::new().shrink_left().show(ui, name, standing);
    chosen.map(|controller| Command::SetController { lane: index, controller }.into())
}

fn choose_controller(
    ui: &mut Ui,
    index: usize,
    current: ControllerName,
    choices: &[ControllerName],
) -> Option<ControllerName> {
    let palette = theme::palette(ui);
    let name = |controller: ControllerName| RichText::new(controller.name()).color(palette.of(controller));
    let list = ComboBox::from_id_salt("controller").width(0.0).selected_text(name(current).size(16.0));
    let shown = list.show_ui(ui, |ui| {
        let mut chosen = None;
        for &controller in choices {
            let entry = ui.selectable_label(controller == current, name(controller));
            if entry.on_hover_text(summary_of(controller)).clicked() {
                chosen = Some(controller);
            }
        }
        chosen
    });
    shown.response.accessible_name(format!("Controller of pane {}", index + 1));
    shown.inner.flatten()
}

/// A few words on how a controller works.
fn summary_of(controller: ControllerName) -> &'static str {
    match controller {
        ControllerName::Rays => "Controller2D, mended",
        ControllerName::ShapeCast => "PhysicsObject, mended",
        ControllerName::Rapier => "rapier's own controller",
        ControllerName::RaysClassic => "Controller2D as published",
        ControllerName::ShapeCastClassic => "PhysicsObject as published",
        ControllerName::Climb => "walks, climbs and mantles",
        _ => "",
    }
}

/// Across the top of the view: what the controller cannot do in this scene, and any bad news.
pub(super) fn notes(ui: &mut Ui, lane: &Lane, features: &[Feature]) {
    let palette = theme::palette(ui);
    let mut note = |text: Label, border: Color| {
        let frame = Frame::new().fill(palette.card.into()).stroke((1.0, border)).corner_radius(RADIUS);
        frame.inner_margin(Margin::symmetric(8, 4)).show(ui, |ui| ui.add(text));
    };
    if let Some(lacking) = Feature::lacking(features, lane.controller()) {
        note(Label::new(RichText::new(lacking).small().weak()), palette.border);
    }
    if let Some(reason) = &lane.standing.reason {
        note(Label::new(prose(reason).size(13.0)), palette.bad);
    }
}

pub(super) fn footer(ui: &mut Ui, lane: &Lane, tick: usize) {
    let color = theme::palette(ui).of(lane.controller());
    let Readout { flags, speed, slope } = Readout::at(lane.recording(), tick);
    ui.spacing_mut().interact_size.y = 18.0;
    ui.spacing_mut().item_spacing = egui::vec2(2.0, 5.0);
    ui.horizontal(|ui| {
        ui.add_space(5.0);
        ui.monospace(format!("{speed:<11}{slope}"));
    });
    ui.horizontal(|ui| {
        // A narrow pane has room only for the flags that are set.
        let roomy = ui.available_width() >= ROOMY;
        for (name, set) in flags.into_iter().filter(|&(_, set)| set || roomy) {
            chip(ui, name, color, set);
        }
    });
}
