//! From a recording to a test in three steps: trim, expect, save.

use super::choose_pane;
use crate::window::panels::Shown;
use crate::window::panels::widgets::{action, field, hint, primary, prose, section, switch};
use crate::window::request::Request;
use crate::window::session::Session;
use crate::window::theme;
use crate::window::workbench::{Preview, TestDraft, Timing, Workbench};
use egui::{Button, Label, RichText, Sides, Ui};
use std::sync::Arc;

const TIMINGS: [(Timing, &str, &str); 3] = [
    (Timing::At, "at", "The feet are in the region on that tick"),
    (Timing::By, "by", "They are in it on some tick up to that one"),
    (Timing::From, "from", "They are in it from that tick to the end"),
];

pub(super) fn page(ui: &mut Ui, shown: Shown<'_>, workbench: &mut Workbench, requests: &mut Vec<Request>) {
    let session = shown.session;
    if session.opened_failing {
        super::expectations::list(ui, shown, requests);
        egui::CollapsingHeader::new("Make a new test from the recording")
            .show_unindented(ui, |ui| steps(ui, session, workbench, requests));
    } else {
        steps(ui, session, workbench, requests);
        if !shown.project.scene().expectations.is_empty() {
            super::expectations::list(ui, shown, requests);
        }
    }
}

fn steps(ui: &mut Ui, session: &Session, workbench: &mut Workbench, requests: &mut Vec<Request>) {
    if session.end() == 0 {
        return hint(ui, "Nothing is recorded yet. Play until something goes wrong, then come back here.");
    }
    section(ui, "1. Trim");
    trim(ui, session, workbench);
    section(ui, "2. Expect");
    expect(ui, session, &mut workbench.draft, workbench.pane);
    section(ui, "3. Save");
    let draft = &mut workbench.draft;
    let is_clicked = ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let is_clicked = primary(ui, "Save as test…", draft.ready().is_some());
            field(ui, &mut draft.name, "Name of the test", "Name of the test");
            is_clicked
        })
    });
    if let Some(mut test) = draft.ready().filter(|_| is_clicked.inner.inner).cloned() {
        test.name = if draft.name.trim().is_empty() {
            format!("{} test", test.name)
        } else {
            draft.name.trim().into()
        };
        requests.push(Request::AskWhereToSaveTest(Arc::new(test)));
    }
    match &draft.preview {
        _ if session.is_running() => hint(ui, "Pause to see how the test runs."),
        Some(preview) => _ = ui.add_enabled_ui(draft.ready().is_some(), |ui| trials(ui, preview)),
        None => hint(ui, "Running the test…"),
    }
}

fn trim(ui: &mut Ui, session: &Session, workbench: &mut Workbench) {
    let marked = session.marks().range(session.end());
    let ticks = workbench
        .draft
        .preview
        .as_ref()
        .filter(|_| workbench.draft.ready().is_some())
        .map_or(&marked, |it| &it.ticks);
    let seconds = (ticks.end() - ticks.start()) as f64 / session.scene().hz;
    ui.label(format!("Ticks {} to {}, {seconds:.1} s", ticks.start(), ticks.end()));
    if *marked.start() == 0 {
        return hint(ui, "Cut it with Start here and End here, under the timeline.");
    }
    hint(ui, "It starts at the spawn or on a tick at rest, the last one before your mark, of:");
    choose_pane(ui, session, &mut workbench.pane);
}

fn expect(ui: &mut Ui, session: &Session, draft: &mut TestDraft, pane: usize) {
    let how =
        if session.is_3d() { "" } else { "Drag a region in the view: the feet must be in it on this tick. " };
    hint(ui, &format!("{how}Any fault fails the test too."));
    let (mut removed, ticks) = (None, draft.preview.as_ref().map(|preview| preview.ticks.clone()));
    for (index, target) in draft.targets.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            ui.colored_label(theme::palette(ui).good, (index + 1).to_string());
            target.timing = switch(ui, Some(target.timing), &TIMINGS).unwrap_or(target.timing);
            ui.add(egui::DragValue::new(&mut target.tick).prefix("tick "))
                .accessible_name(format!("Tick of expectation {}", index + 1));
            ui.checkbox(&mut target.is_grounded, "grounded");
            let remove = ui
                .add(Button::new("✖").frame(false))
                .accessible_name(format!("Remove expectation {}", index + 1));
            removed = removed.or(remove.clicked().then_some(index));
        });
        if ticks.as_ref().is_some_and(|ticks| !ticks.contains(&target.tick)) {
            ui.colored_label(theme::palette(ui).bad, "That tick is cut off, so this is left out.");
        }
    }
    removed.into_iter().for_each(|index| _ = draft.targets.remove(index));
    let help = format!("Where the feet of {} are on this tick", session.panes()[pane].entrant());
    if action(ui, "Expect it here", &help, true) {
        draft.expect_here(session, pane);
    }
}

fn trials(ui: &mut Ui, preview: &Preview) {
    let palette = theme::palette(ui);
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 18.0);
    for trial in &preview.trials {
        let (verdict, entrant) = (&trial.verdict, &trial.entrant);
        let (word, color) = match (verdict.passed(), verdict.is_known_failing()) {
            (true, _) => ("passes", palette.good),
            (false, true) => ("known to fail", palette.muted),
            (false, false) => ("fails", palette.bad),
        };
        let name = |ui: &mut Ui| {
            ui.label(RichText::new(verdict.name()).size(13.0).color(palette.of(entrant)));
            ui.label(RichText::new(word).size(13.0).color(color));
        };
        Sides::new().show(ui, name, |ui| {
            ui.label(RichText::new(format!("{:016x}", verdict.hash())).monospace().size(11.0).weak())
        });
        if let Some(reason) = verdict.reason() {
            ui.add(Label::new(prose(reason).small().weak()).wrap());
        }
        if let Some(tick) = trial.strays_at {
            let text =
                format!("From its tick {tick}, the test differs from the recording. Start it earlier.");
            ui.add(Label::new(RichText::new(text).small().color(palette.bad)).wrap());
        }
    }
    if preview.trials.iter().all(|trial| trial.verdict.is_known_failing()) {
        hint(ui, "Nothing here has to pass. Give a pane one of our controllers, or press Fixed.");
    }
}
