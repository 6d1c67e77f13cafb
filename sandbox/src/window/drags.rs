//! Spreads a drag over frames.
//!
//! egui sees a drag only if its press, a move and its release come on three frames. On a slow
//! machine a quick one takes fewer, and would be lost.

use egui::{Context, Event, Plugin, Pos2, RawInput};

#[derive(Default)]
pub(super) struct SpreadDrags {
    /// Where the button that is down was pressed.
    origin: Option<Pos2>,
    /// What is left for the next frame.
    waiting: Vec<Event>,
}

impl SpreadDrags {
    /// Whether `event` must wait for the next frame. `frame` is what this one has had so far.
    fn must_wait(&mut self, event: &Event, frame: &mut Seen, click_distance: f32) -> bool {
        match *event {
            Event::PointerButton { pos, pressed: true, .. } => (self.origin, frame.press) = (Some(pos), true),
            Event::PointerMoved(to) if self.origin.is_some_and(|from| from.distance(to) > click_distance) => {
                frame.drag = true;
                return frame.press;
            }
            Event::PointerButton { .. } if frame.drag => return true,
            Event::PointerButton { .. } => self.origin = None,
            _ => {}
        }
        false
    }
}

#[derive(Default)]
struct Seen {
    press: bool,
    drag: bool,
}

impl Plugin for SpreadDrags {
    fn debug_name(&self) -> &'static str {
        "spread drags"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        input.events.splice(..0, self.waiting.drain(..));
        let click_distance = context.options(|options| options.input_options.max_click_dist);
        let mut frame = Seen::default();
        if let Some(first) =
            input.events.iter().position(|event| self.must_wait(event, &mut frame, click_distance))
        {
            self.waiting = input.events.split_off(first);
        }
    }

    fn on_end_pass(&mut self, ui: &mut egui::Ui) {
        if !self.waiting.is_empty() {
            ui.request_repaint();
        }
    }
}
