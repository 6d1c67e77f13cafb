//! One controller's tick: its queries in order, and its faults.

use super::choose_pane;
use crate::window::panels::widgets::{action, hint, list_row, prose, section};
use crate::window::request::Request;
use crate::window::session::{Command, Pane, Session};
use crate::window::theme;
use crate::window::workbench::{Workbench, describe_queries};
use egui::{Label, RichText, Ui};

/// How many faults are listed, from the last one before the tick in view.
const FAULTS_AROUND: usize = 3;

pub(super) fn page(ui: &mut Ui, session: &Session, workbench: &mut Workbench, requests: &mut Vec<Request>) {
    choose_pane(ui, session, &mut workbench.pane);
    let (pane, tick) = (&session.panes()[workbench.pane], session.tick());
    ui.horizontal(|ui| {
        let feet = pane.actor().frame().feet;
        let axes = feet.to_array().map(|axis| format!("{axis:.3}"));
        ui.small(format!("feet {}", axes[..if session.is_3d() { 3 } else { 2 }].join(", ")));
        let help = "Puts every controller in this one's state on this tick. They replay the input after it";
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if session.panes().len() > 1 && action(ui, "Restart all from here", help, tick > 0) {
                requests.push(Command::RestartFrom(workbench.pane).into());
            }
        });
    });
    if let Some(hash) = pane.hash {
        ui.label(RichText::new(format!("hash {hash:016x}")).monospace())
            .on_hover_text("As in “surefoot run --json”");
    }
    requests.extend(
        faults(ui, pane, pane.tick).map(|own| Request::from(Command::Seek(session.tick_showing(pane, own)))),
    );
    workbench.lit_query = queries(ui, session, pane);
}

/// Returns the tick of the one that was clicked.
fn faults(ui: &mut Ui, pane: &Pane, tick: usize) -> Option<usize> {
    let (all, bad) = (pane.run.faults(), theme::palette(ui).bad);
    // While time runs, only new faults move the list.
    let first = all
        .partition_point(|fault| fault.tick < tick)
        .saturating_sub(1)
        .min(all.len().saturating_sub(FAULTS_AROUND));
    if all.len() > FAULTS_AROUND {
        section(ui, &format!("Faults {} to {} of the run's {}", first + 1, first + FAULTS_AROUND, all.len()));
    } else if !all.is_empty() {
        section(ui, &format!("Faults of the run: {}", all.len()));
    }
    let mut clicked = None;
    for fault in all[first..].iter().take(FAULTS_AROUND) {
        let title = format!("{} at tick {}", fault.kind, fault.tick);
        let row = list_row(ui, &format!("Go to {title}"), |ui| {
            ui.colored_label(bad, &title);
            if pane.actor().faults.last() == Some(fault) {
                ui.add(Label::new(prose(fault).size(13.0)).wrap());
            }
        });
        clicked = clicked.or(row.clicked().then_some(fault.tick));
    }
    clicked
}

/// Returns the one under the pointer.
fn queries(ui: &mut Ui, session: &Session, pane: &Pane) -> Option<usize> {
    let (queries, mut lit) = (describe_queries(session, pane), None);
    section(ui, &format!("Queries of tick {}: {}", pane.tick, queries.len()));
    if queries.is_empty() {
        hint(
            ui,
            "Play, then pause or drag on the timeline. Point at a query to light it in the view, and click a solid to name it.",
        );
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, query) in queries.into_iter().enumerate() {
        let row = list_row(ui, &format!("Query {}", index + 1), |ui| {
            let title = RichText::new(format!("{}. {}", index + 1, query.purpose)).size(13.0);
            let Some(hit) = query.hit else {
                ui.label(RichText::new(format!("{}: {}", title.text(), query.decision)).size(13.0).weak());
                return;
            };
            ui.label(title);
            ui.indent("hit", |ui| {
                ui.add(Label::new(RichText::new(format!("hit {hit}")).size(13.0).weak()).wrap());
                ui.add(
                    Label::new(
                        RichText::new(query.decision).size(13.0).color(theme::palette(ui).of(pane.entrant())),
                    )
                    .wrap(),
                );
            });
        });
        lit = lit.or((row.hovered() || row.has_focus()).then_some(index));
    }
    lit
}
