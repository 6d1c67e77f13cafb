//! The words around a view: which controller, how it is doing, and what it reports.

use super::Shown;
use super::widgets::{chip, prose};
use crate::controllers::{Spec, guest};
use crate::draw::{Color, Readout};
use crate::report::variation;
use crate::window::request::Request;
use crate::window::session::{Command, Pane, Session};
use crate::window::theme::{self, RADIUS};
use egui::{ComboBox, Frame, Label, Margin, RichText, Sides, Ui};

/// Points of width that a pane needs for all of its words.
const ROOMY: f32 = 340.0;

pub(super) fn header(
    ui: &mut Ui,
    index: usize,
    session: &Session,
    is_workbench_open: bool,
) -> Option<Request> {
    let (palette, pane) = (theme::palette(ui), &session.panes()[index]);
    let name = |ui: &mut Ui| {
        let lineup = choose_controller(ui, index, session);
        // The workbench lists a controller by the name that files and commands use.
        let entrant = pane.entrant();
        let is_named = is_workbench_open && !entrant.is_variant();
        let words = if is_named { entrant.to_string() } else { about(session, &entrant.name) };
        ui.add(Label::new(RichText::new(words).small().weak()).truncate());
        lineup
    };
    let standing = |ui: &mut Ui| ui.colored_label(pane.standing.color(palette), &pane.standing.headline);
    let (lineup, _) = Sides::new().shrink_left().show(ui, name, standing);
    lineup.map(|lineup| Command::SetLineup(lineup).into())
}

/// A few words on how a controller works, or on how a variant differs.
fn about(session: &Session, name: &str) -> String {
    match Spec::named(name) {
        Some(spec) => spec.about.to_owned(),
        None if session.scene().variant(name).is_some() => variation(session.scene(), name),
        None => guest::ABOUT.to_owned(),
    }
}

/// Returns the lineup, if the user has changed this pane of it or closed it.
fn choose_controller(ui: &mut Ui, index: usize, session: &Session) -> Option<Vec<String>> {
    let current = session.panes()[index].entrant();
    let title = RichText::new(current.title()).color(theme::palette(ui).of(current)).size(16.0);
    let list = ComboBox::from_id_salt("controller").width(0.0).height(400.0).selected_text(title);
    let shown = list.show_ui(ui, |ui| {
        let mut lineup = session.lineup().to_vec();
        let place = lineup.get_mut(index)?;
        for name in session.choices() {
            ui.horizontal(|ui| {
                ui.selectable_value(place, name.clone(), &name);
                let title = Spec::named(&name).map(|spec| format!("{}: ", spec.title)).unwrap_or_default();
                ui.add(Label::new(RichText::new(title + &about(session, &name)).small().weak()).extend());
            });
        }
        if lineup.len() > 1 && ui.button("Close this pane").clicked() {
            lineup.remove(index);
        }
        (lineup != session.lineup() && !session.is_replaying()).then_some(lineup)
    });
    shown.response.accessible_name(format!("Controller of pane {}", index + 1));
    shown.inner.flatten()
}

/// Across the top of the view: what the controller cannot do in this scene, and any bad news. The scene's
/// own callouts say that better, as long as it plays as it was written.
pub(super) fn notes(ui: &mut Ui, pane: &Pane, shown: Shown<'_>) {
    let (session, palette, entrant) = (shown.session, theme::palette(ui), pane.entrant());
    let mut note = |text: RichText, border: Color| {
        let frame = Frame::new().fill(palette.card.into()).stroke((1.0, border)).corner_radius(RADIUS);
        frame.inner_margin(Margin::symmetric(8, 4)).show(ui, |ui| ui.label(text));
    };
    if let Some(caveat) = entrant.caveat() {
        note(RichText::new(caveat).small().weak(), palette.border);
    }
    let own = session
        .scene()
        .callouts
        .iter()
        .filter(|callout| shown.is_narrated() && *callout.controller == *entrant.name);
    if own.clone().next().is_some() && pane.run.is_judged() {
        let due = own.filter(|callout| callout.at <= session.seconds());
        due.for_each(|callout| note(prose(&callout.text).size(15.0), palette.of(entrant)));
    } else if let Some(reason) = &pane.standing.reason {
        note(prose(reason).size(13.0), palette.bad);
    }
}

pub(super) fn footer(ui: &mut Ui, pane: &Pane) {
    let color = theme::palette(ui).of(pane.entrant());
    let Readout { flags, speed, activity } = Readout::of(pane.actor());
    ui.spacing_mut().interact_size.y = 18.0;
    ui.spacing_mut().item_spacing = egui::vec2(2.0, 5.0);
    ui.horizontal(|ui| {
        ui.add_space(5.0);
        ui.monospace(format!("{speed:<11}{activity}"));
    });
    ui.horizontal(|ui| {
        // A narrow pane has room only for the flags that are set.
        let roomy = ui.available_width() >= ROOMY;
        for (name, set) in flags.into_iter().filter(|&(_, set)| set || roomy) {
            chip(ui, name, color, set);
        }
    });
}
