//! What can be asked of a session, and what each does.

use super::tape::{Restart, Tape};
use super::{Button, Driver, Marks, Session, Tutorials};
use surefoot_scenes::Held;

/// A change to a session.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    /// Goes back to the spawn, with this driver.
    Start(Driver),
    TogglePause,
    /// Pauses, and goes one tick on. At the end of the recording, that runs it.
    Step,
    /// Pauses on this tick, or on the last.
    Seek(usize),
    Mark(Marks),
    /// Forgets what follows the tick in view, and plays on by hand.
    TakeOver,
    /// Puts every pane in this one's state, on the tick in view. The input after it is kept.
    RestartFrom(usize),
    /// Swaps the recording with the one that the last respawn or take-over replaced.
    RecallLastRun,
    SetRate(f64),
    /// Shows these controllers and variants of the scene, a pane each. They replay the input so far.
    SetLineup(Vec<String>),
    SetTutorials(Tutorials),
    /// A button went down. The player takes over from a script or a recording.
    Press(Button),
    Hold(Button, bool),
    /// What a gamepad holds from now on. Anything but nothing takes over, as a press does.
    Gamepad(Held),
}

impl Session {
    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Start(driver) => self.start(driver),
            Command::TogglePause if self.script_has_ended() && !self.marks.is_looped => {
                self.start(Driver::Script);
            }
            Command::TogglePause => self.set_paused(!self.clock.paused),
            Command::Step => {
                (self.clock.paused, self.is_stepping) = (true, true);
                self.run(1);
            }
            Command::Seek(tick) => self.seek(tick),
            Command::Mark(marks) => self.mark(marks),
            Command::TakeOver => {
                self.is_stepping = false;
                self.take_over();
            }
            Command::RestartFrom(pane) => self.restart_from(pane),
            Command::RecallLastRun => self.recall_last_run(),
            Command::SetRate(rate) => self.clock.rate = rate,
            Command::SetLineup(lineup) => self.set_lineup(lineup),
            Command::SetTutorials(form) => {
                self.set_lineup(self.lineup.iter().map(|name| form.form_of(name)).collect());
            }
            Command::Press(button) => {
                self.take_over();
                self.pad.press(button);
            }
            Command::Hold(button, down) => self.pad.hold(button, down),
            Command::Gamepad(held) => self.hold_gamepad(held),
        }
    }

    /// Plays `inputs` from the spawn, as if they had been recorded.
    pub fn play(&mut self, inputs: Vec<Held>) {
        self.start(Driver::Hand);
        self.tape.inputs = inputs;
        self.replay_all();
    }

    fn set_paused(&mut self, paused: bool) {
        (self.clock.paused, self.is_stepping, self.idle) = (paused, false, 0);
    }

    /// A script that is already on the tape is only watched again, which keeps the dotted paths and the marks.
    pub(super) fn start(&mut self, driver: Driver) {
        let is_taped = self.driver == Driver::Script && self.tape.restarts.is_empty();
        if driver == Driver::Hand || !is_taped {
            self.cut(0);
        }
        if driver == Driver::Script && !is_taped {
            self.tape = Tape::scripted(&self.scene, self.runs.room());
            self.replay_all();
        }
        (self.driver, self.playhead) = (driver, 0);
        self.set_paused(false);
        self.show();
    }

    fn seek(&mut self, tick: usize) {
        self.set_paused(true);
        self.playhead = tick.min(self.end());
        self.show();
    }

    fn mark(&mut self, marks: Marks) {
        if marks.is_looped && !self.marks.is_looped {
            self.set_paused(false);
        }
        self.marks = marks;
    }

    /// Time starts too, unless the player is stepping tick by tick.
    fn take_over(&mut self) {
        if self.playhead < self.tape.inputs.len() {
            self.cut(self.playhead);
        }
        self.driver = Driver::Hand;
        self.marks.is_looped = false;
        if !self.is_stepping {
            self.set_paused(false);
        }
        self.show();
    }

    fn hold_gamepad(&mut self, held: Held) {
        if held.jump && !self.gamepad.jump {
            self.pad.press(Button::Jump);
        }
        if held.dash && !self.gamepad.dash {
            self.pad.press(Button::Dash);
        }
        if held != Held::default() {
            self.take_over();
        }
        self.gamepad = held;
    }

    fn restart_from(&mut self, pane: usize) {
        let tick = self.tick();
        if tick > 0 {
            self.tape.restarts.retain(|restart| restart.tick < tick);
            self.tape.restarts.push(Restart { tick, pane, checkpoint: None });
            self.replay_all();
        }
    }

    fn recall_last_run(&mut self) {
        let Some(tape) = self.last_run.take() else { return };
        let shown = std::mem::replace(&mut self.tape, tape);
        self.last_run = (self.driver == Driver::Hand && shown.has_play_from(0)).then_some(shown);
        self.driver = Driver::Hand;
        self.forget_after(0);
        self.playhead = self.tape.inputs.len();
        self.set_paused(true);
        self.replay_all();
        self.show();
    }

    fn set_lineup(&mut self, lineup: Vec<String>) {
        if lineup.len() != self.lineup.len() {
            // A restart names its pane by place.
            self.tape.restarts.clear();
        }
        if std::mem::replace(&mut self.lineup, lineup) != self.lineup {
            self.replay_all();
        }
    }
}
