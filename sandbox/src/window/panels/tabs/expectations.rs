//! The scene's own test: how each controller does on it, and its expectations to edit.

use crate::window::panels::Shown;
use crate::window::panels::widgets::{hint, list_row, named_row, prose, section};
use crate::window::project::Edit;
use crate::window::request::Request;
use crate::window::session::Command;
use crate::window::theme;
use egui::{Button, DragValue, Label, Ui};
use surefoot_scenes::{Expectation, Range, When};

/// In points.
const NAME_WIDTH: f32 = 60.0;
/// A generated test may have thousands.
const MOST_LISTED: usize = 50;

pub(super) fn list(ui: &mut Ui, Shown { project, session, .. }: Shown<'_>, requests: &mut Vec<Request>) {
    section(ui, "This scene's test");
    for pane in session.panes() {
        let Some((verdict, first)) = pane.verdict() else { continue };
        let row = list_row(ui, &format!("Verdict of {}", pane.entrant()), |ui| {
            ui.colored_label(
                verdict.color(theme::palette(ui)),
                format!("{} {}", pane.entrant(), verdict.headline),
            );
            verdict
                .reason
                .iter()
                .for_each(|reason| _ = ui.add(Label::new(prose(reason).small().weak()).wrap()));
        });
        requests.extend(
            first
                .filter(|_| row.clicked())
                .map(|tick| Command::Seek(session.tick_showing(pane, tick)).into()),
        );
    }
    let old = &project.scene().expectations;
    if old.len() > MOST_LISTED {
        return hint(ui, &format!("Its {} expectations are in its file.", old.len()));
    }
    let (mut all, mut numbers) = (old.clone(), 1..);
    all.retain_mut(|each| {
        let number = numbers.next().unwrap_or_default();
        ui.push_id(number, |ui| form(ui, number, each)).inner
    });
    requests.extend((all != *old).then_some(Request::Edit(Edit::Expect(all))));
}

/// Returns whether it stays.
fn form(ui: &mut Ui, number: usize, expectation: &mut Expectation) -> bool {
    let values = |ui: &mut Ui, name: &str, values: Vec<&mut f64>, unit: &str| {
        for (value, end) in values.into_iter().zip(["from", "to"]) {
            let drag =
                DragValue::new(value).speed(0.01).max_decimals(3).suffix(unit).update_while_editing(false);
            ui.add(drag).accessible_name(format!("Expectation {number} {name} {end}"));
        }
    };
    let (word, times) = match &mut expectation.when {
        When::At(time) => ("at", vec![time]),
        When::By(time) => ("by", vec![time]),
        When::During(Range { min, max }) => ("during", vec![min, max]),
    };
    let is_removed = named_row(ui, &format!("{number}. {word}"), NAME_WIDTH, |ui, _| {
        values(ui, "time", times, " s");
        ui.add(Button::new("✖").frame(false))
            .accessible_name(format!("Remove the scene's expectation {number}"))
            .clicked()
    });
    let Expectation { x, y, z, yaw, speed, grounded, state, event, no_event, .. } = expectation;
    for (name, range, unit) in
        [("x", x, " m"), ("y", y, " m"), ("z", z, " m"), ("yaw", yaw, "°"), ("speed", speed, " m/s")]
    {
        range.iter_mut().for_each(|Range { min, max }| {
            named_row(ui, &format!("    {name}"), NAME_WIDTH, |ui, _| values(ui, name, vec![min, max], unit));
        });
    }
    let rest = [
        grounded.map(|it| if it { "grounded" } else { "in the air" }.to_owned()),
        state.map(|it| it.name().to_owned()),
        event.map(|it| format!("the event `{}`", it.name())),
        no_event.map(|it| format!("no event `{}`", it.name())),
    ];
    rest.iter().flatten().for_each(|words| hint(ui, &format!("    {words}")));
    !is_removed
}
