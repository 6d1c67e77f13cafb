//! The player's buttons, between frames and ticks.

use surefoot_scenes::Held;

/// Presses of one button that wait for a tick, at most; more would replay long after the fact.
const MOST_WAITING: u8 = 2;

/// Something that the player can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Left,
    Right,
    Up,
    Down,
    Jump,
    TurnLeft,
    TurnRight,
    Drop,
    Crouch,
    Dash,
}

/// Keeps each press until a tick of every pane has seen it, however short it was.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pad {
    latches: [Latch; 10],
    last: Held,
    /// Ticks for which `last` must still be held.
    owed: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Latch {
    down: bool,
    waiting: u8,
    /// What the last tick was told.
    told: bool,
}

impl Pad {
    pub fn press(&mut self, button: Button) {
        let latch = &mut self.latches[button as usize];
        latch.waiting = MOST_WAITING.min(latch.waiting + 1);
    }

    pub fn hold(&mut self, button: Button, down: bool) {
        self.latches[button as usize].down = down;
    }

    /// What the next tick holds. Each change lasts `least_ticks`, which is one tick of the slowest pane.
    pub fn sample(&mut self, least_ticks: usize) -> Held {
        self.owed = self.owed.saturating_sub(1);
        if self.owed > 0 {
            return self.last;
        }
        let [left, right, up, down, jump, turn_left, turn_right, drop, crouch, dash] =
            self.latches.each_mut().map(Latch::sample);
        let mut held = Held::default();
        held.x = f32::from(right) - f32::from(left);
        held.y = f32::from(up) - f32::from(down);
        held.turn = f32::from(turn_left) - f32::from(turn_right);
        (held.jump, held.drop, held.crouch, held.dash) = (jump, drop, crouch, dash);
        if held != self.last {
            (self.last, self.owed) = (held, least_ticks);
        }
        held
    }
}

impl Latch {
    /// A press that follows a held tick waits one more, since a controller must see the release.
    fn sample(&mut self) -> bool {
        if self.waiting == 0 {
            self.told = self.down;
        } else {
            self.told = !self.told;
            self.waiting -= u8::from(self.told);
        }
        self.told
    }
}

/// What the keys and a gamepad hold between them.
pub(super) fn joined(mut keys: Held, gamepad: Held) -> Held {
    for (axis, stick) in [(&mut keys.x, gamepad.x), (&mut keys.y, gamepad.y), (&mut keys.turn, gamepad.turn)]
    {
        *axis = (*axis + stick).clamp(-1.0, 1.0);
    }
    keys.jump |= gamepad.jump;
    keys.drop |= gamepad.drop;
    keys.crouch |= gamepad.crouch;
    keys.dash |= gamepad.dash;
    keys
}
