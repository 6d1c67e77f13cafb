//! The workbench's row of ways to move through the recording.

use super::widgets::action;
use crate::window::request::Request;
use crate::window::session::{Command, Driver, Marks, Session};
use egui::{Button, Ui};

pub(in crate::window) fn rewinder(ui: &mut Ui, session: &Session, requests: &mut Vec<Request>) {
    let (tick, marks) = (session.tick(), session.marks());
    let is_watching = tick < session.end() || session.driver() == Driver::Script;
    let seek = |tick: Option<usize>| tick.map(|tick| Request::from(Command::Seek(tick)));
    let mark = |marks| Some(Request::from(Command::Mark(marks)));
    let jumps = [
        ("Step back", "One tick earlier (,)", seek(tick.checked_sub(1))),
        ("Previous fault", "In any pane (Shift+N)", session.previous_fault().map(Request::SeekFault)),
        ("Next fault", "In any pane (N)", session.next_fault().map(Request::SeekFault)),
    ];
    let parting =
        [("First parting", "The first tick on which two controllers are apart (F)", seek(session.parted()))];
    let range = [
        (
            "Start here",
            "Start the range on this tick ([). Or right-drag on the timeline",
            mark(marks.starting_at(tick)),
        ),
        ("End here", "End the range on this tick (])", mark(marks.ending_at(tick))),
        ("Clear", "Forget the range", mark(Marks::default()).filter(|_| marks.any())),
    ];
    let take_over = [(
        "Take over",
        "Play on by hand from this tick, as any game key does",
        is_watching.then_some(Command::TakeOver.into()),
    )];
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        buttons(ui, &take_over, requests);
        ui.add_space(12.0);
        buttons(ui, &jumps, requests);
        if session.panes().len() > 1 {
            buttons(ui, &parting, requests);
        }
        ui.add_space(12.0);
        ui.weak("Range");
        buttons(ui, &range, requests);
        let looped = ui.add_enabled(session.end() > 0, Button::new("Loop").selected(marks.is_looped));
        if looped.on_hover_text("Play the range over and over (L)").clicked() {
            requests.push(Command::Mark(marks.with_loop_toggled()).into());
        }
    });
}

/// A button with nothing to ask for is greyed out.
fn buttons(ui: &mut Ui, buttons: &[(&str, &str, Option<Request>)], requests: &mut Vec<Request>) {
    for (label, hint, request) in buttons {
        if action(ui, label, hint, request.is_some()) {
            requests.extend(request.clone());
        }
    }
}
