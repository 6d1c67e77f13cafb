//! Who plays, and how time passes.

use super::widgets::{action, switch};
use crate::window::request::Request;
use crate::window::session::{Command, Driver, Session};
use egui::{Align, Button, Layout, RichText, Ui, vec2};

pub(in crate::window) fn transport(ui: &mut Ui, session: &Session, requests: &mut Vec<Request>) {
    ui.horizontal(|ui| {
        let drivers = [
            (Driver::Hand, "Play by hand", "Start again, on the keyboard"),
            (Driver::Script, "Watch script", "Play the scene's own input. Any game key takes over"),
        ];
        let rates = [(1.0, "1×", "Full speed"), (0.25, "¼×", "Slow motion"), (0.05, "1/20×", "Tick by tick")];
        let start = switch(ui, Some(session.driver()), &drivers).map(Command::Start);
        ui.add_space(8.0);
        let time = time_buttons(ui, session);
        ui.add_space(8.0);
        let rate = switch(ui, Some(session.rate()), &rates).map(Command::SetRate);
        let help = "Back to the recording that the last respawn or take-over replaced";
        let recall =
            (session.has_last_run() && action(ui, "Last run", help, true)).then_some(Command::RecallLastRun);
        requests.extend([start, time, rate, recall].into_iter().flatten().map(Request::from));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| progress(ui, session));
    });
}

fn time_buttons(ui: &mut Ui, session: &Session) -> Option<Command> {
    let ended = session.script_has_ended();
    let toggle = match session.is_running() {
        true => "Pause",
        false if ended => "Replay",
        false => "Resume",
    };
    let buttons = [
        (toggle, "Stop or start time (P)", true, Command::TogglePause),
        ("Step", "One tick on, with the keys that are held (.)", !ended, Command::Step),
        ("Respawn", "Back to the start (R)", true, Command::Start(session.driver())),
    ];
    let mut clicked = None;
    for (label, hint, enabled, command) in buttons {
        let button = Button::new(label).min_size(vec2(76.0, 0.0));
        if ui.add_enabled(enabled, button).on_hover_text(hint).clicked() {
            clicked = Some(command);
        }
    }
    clicked
}

fn progress(ui: &mut Ui, session: &Session) {
    let (tick, scene) = (session.tick(), session.scene());
    let seconds = session.seconds();
    let clock = match session.driver() {
        Driver::Hand => format!("tick {tick:<4} {seconds:5.2} s"),
        Driver::Script => format!("tick {tick:<4} {seconds:5.2}/{:.2} s", scene.duration),
    };
    ui.label(RichText::new(clock).monospace().weak());
    if session.is_replaying() {
        ui.weak("Replaying…");
        return;
    }
    if session.panes().len() < 2 || ui.available_width() < 130.0 {
        return;
    }
    ui.add_space(8.0);
    match session.parted() {
        Some(parted) if parted <= tick => ui.label(format!("Parted at tick {parted}")),
        _ => ui.weak("Together so far"),
    }
    .on_hover_text("Controllers part when they are more than 0.05 m apart");
}
