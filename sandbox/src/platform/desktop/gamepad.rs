//! Gamepads → what is held.

use gilrs::{Axis, Button, Gilrs};
use surefoot_scenes::Held;

/// Steps from the middle of a stick to its edge. Finer ones would make a saved script a line a tick.
const STICK_STEPS: f32 = 4.0;

/// Calls `report` from another thread whenever what is held changes, until it returns false.
pub(super) fn listen(report: impl Fn(Held) -> bool + Send + 'static) {
    std::thread::spawn(move || {
        let Ok(mut gilrs) = Gilrs::new() else { return };
        let mut last = Held::default();
        loop {
            let Some(event) = gilrs.next_event_blocking(None) else { continue };
            let held = gilrs
                .connected_gamepad(event.id)
                .map(|pad| held_by(|axis| pad.value(axis), |button| pad.is_pressed(button)))
                .unwrap_or_default();
            if std::mem::replace(&mut last, held) != held && !report(held) {
                return;
            }
        }
    });
}

fn held_by(value: impl Fn(Axis) -> f32, is_pressed: impl Fn(Button) -> bool) -> Held {
    let axis = |stick: f32, less, more| {
        let buttons = f32::from(is_pressed(more)) - f32::from(is_pressed(less));
        ((stick * STICK_STEPS).round() / STICK_STEPS + buttons).clamp(-1.0, 1.0)
    };
    let mut held = Held::default();
    held.x = axis(value(Axis::LeftStickX), Button::DPadLeft, Button::DPadRight);
    held.y = axis(value(Axis::LeftStickY), Button::DPadDown, Button::DPadUp);
    held.turn = axis(-value(Axis::RightStickX), Button::RightTrigger, Button::LeftTrigger);
    held.jump = is_pressed(Button::South);
    held.drop = is_pressed(Button::East);
    held.dash = is_pressed(Button::West);
    held.crouch = is_pressed(Button::LeftTrigger2);
    held
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drifting_stick_is_still_and_a_pushed_one_is_rounded() {
        assert_eq!(held_by(|_| -0.1, |_| false), Held::default());
        let held = held_by(|_| 0.7, |button| matches!(button, Button::South | Button::DPadUp));
        assert_eq!((held.x, held.y, held.turn, held.jump, held.drop), (0.75, 1.0, -0.75, true, false));
    }
}
