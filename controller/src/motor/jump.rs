//! Jumping and falling: the parabola, coyote time, the jump buffer and the jump cut.

use crate::tolerance::TIMER_SLACK;
use serde::{Deserialize, Serialize};

/// A cut jump still rises this share of the lowest jump, so that it rounds off and does not stop dead.
const CUT_TAIL: f32 = 0.25;

/// The parabola of a jump.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arc {
    pub gravity: f32,
    pub launch_speed: f32,
}

impl Arc {
    /// The jump that peaks at `height` after `time_to_apex`.
    pub fn new(height: f32, time_to_apex: f32) -> Self {
        let launch_speed = 2.0 * height / time_to_apex;
        Self { gravity: launch_speed / time_to_apex, launch_speed }
    }

    /// The upward speed that has `height` left to rise.
    pub fn speed_to_rise(self, height: f32) -> f32 {
        (2.0 * self.gravity * height).sqrt()
    }
}

/// What gravity does in a flight.
#[derive(Clone, Copy)]
pub(crate) struct Fall {
    pub gravity: f32,
    /// Times `gravity` on the way down.
    pub fall_gravity: f32,
    pub max_speed: f32,
}

/// The vertical half of a motor's state.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Jump {
    /// Upward speed.
    pub speed: f32,
    held: bool,
    /// Seconds since a press that has not yet been used.
    pressed: Option<f32>,
    /// That press has not yet had its one try as an air jump. A dash puts that off.
    is_untried: bool,
    /// Seconds since the character could last have jumped.
    unsupported: Option<f32>,
    /// Height gained by a jump that releasing the button would still cut, times the scale of gravity.
    risen: Option<f32>,
    /// Upward speed that a game has added to that jump, and that no cut takes away. With no jump, it is yet to be [weighed](Self::weigh).
    added: f32,
    /// The speed is that of a launch.
    is_sprung: bool,
    /// The speed that gravity, or full gravity if that is more, took in the latest tick.
    weight: f32,
    air_jumps_used: u32,
    pub gravity_scale: f32,
}

impl Default for Jump {
    fn default() -> Self {
        Self {
            speed: 0.0,
            held: false,
            pressed: None,
            is_untried: false,
            unsupported: None,
            risen: None,
            added: 0.0,
            is_sprung: false,
            weight: 0.0,
            air_jumps_used: 0,
            gravity_scale: 1.0,
        }
    }
}

impl Jump {
    /// Whether the button is up, and nothing is under way.
    #[cfg(feature = "2d")]
    pub fn is_idle(&self) -> bool {
        !self.held && self.pressed.is_none() && self.speed == 0.0
    }

    /// Reads the button, and remembers a press for `buffer` seconds. True on the tick of a press.
    pub fn read_button(&mut self, held: bool, buffer: f32, dt: f32) -> bool {
        let is_press = held && !self.held;
        self.held = held;
        self.pressed = if is_press { Some(0.0) } else { aged(self.pressed, buffer, dt) };
        self.is_untried = is_press || (self.is_untried && self.is_wanted());
        is_press
    }

    /// Lets `dt` pass with the button as it was.
    pub fn wait(&mut self, buffer: f32, dt: f32) {
        self.read_button(self.held, buffer, dt);
    }

    /// Notes whether there is something to jump from, and remembers it for `coyote_time` seconds.
    pub fn read_support(&mut self, supported: bool, coyote_time: f32, dt: f32) {
        self.unsupported = if supported { Some(0.0) } else { aged(self.unsupported, coyote_time, dt) };
    }

    /// Whether a press is waiting.
    pub fn is_wanted(&self) -> bool {
        self.pressed.is_some()
    }

    /// Whether there is, or just was, something to jump from.
    pub fn is_supported(&self) -> bool {
        self.unsupported.is_some()
    }

    /// Ends the coyote time.
    pub fn lose_support(&mut self) {
        self.unsupported = None;
    }

    /// Spends the waiting press and the coyote time without jumping.
    pub fn cancel(&mut self) {
        (self.pressed, self.unsupported) = (None, None);
    }

    pub fn launch(&mut self, speed: f32) {
        self.cancel();
        self.throw(speed);
        self.risen = Some(0.0);
    }

    /// Jumps from the air for a new press, unless `allowed` such jumps have been made or that would slow a launch.
    /// No cut takes it under `min_height`, or under the peak of a launch that it replaces. Returns whether it jumped.
    pub fn try_air_jump(&mut self, arc: Arc, min_height: f32, allowed: u32) -> bool {
        let is_due = std::mem::take(&mut self.is_untried) && self.is_wanted();
        let jumps =
            is_due && self.air_jumps_used < allowed && !self.is_launched_faster_than(arc.launch_speed);
        if jumps {
            let sprung = if self.is_launched_faster_than(0.0) { self.speed } else { 0.0 };
            self.air_jumps_used += 1;
            self.launch(arc.launch_speed);
            self.risen = Some((min_height - sprung * sprung / (2.0 * arc.gravity)).min(0.0));
        }
        jumps
    }

    pub fn is_launched_faster_than(&self, speed: f32) -> bool {
        self.is_sprung && self.speed > speed
    }

    pub fn refill(&mut self) {
        self.air_jumps_used = 0;
    }

    /// Replaces the speed with one that no release of the button cuts. A throw upwards ends the coyote time.
    pub fn throw(&mut self, speed: f32) {
        (self.speed, self.risen, self.added, self.is_sprung) = (speed, None, 0.0, false);
        if speed > 0.0 {
            self.cancel();
        }
    }

    /// The throw of a launch, as a spring makes.
    pub fn spring(&mut self, speed: f32) {
        self.throw(speed);
        self.is_sprung = true;
    }

    /// Adds to the speed. A jump that is under way can still be cut, and a launch is only made faster or slower.
    pub fn add(&mut self, speed: f32) {
        self.added += if self.is_launched_faster_than(0.0) { 0.0 } else { speed.max(0.0) };
        self.speed += speed;
    }

    /// Begins a tick of `dt`. Speed that has been added since the last one is a throw, unless `gravity` takes all of it
    /// away in this one, as in a draught.
    #[inline]
    pub fn weigh(&mut self, gravity: f32, is_grounded: bool, dt: f32) {
        self.weight = gravity * self.gravity_scale.max(1.0) * dt;
        if self.added > 0.0 && self.risen.is_none() {
            self.added = 0.0;
            if self.speed > gravity * self.gravity_scale * dt {
                self.cancel();
            } else if is_grounded {
                self.stop();
            }
        }
    }

    /// Whether a climber holds on against a `change` of speed, as it does against gravity.
    pub fn is_held_against(&self, change: f32) -> bool {
        change <= self.weight
    }

    /// Ends the jump or fall, as the ground or a ceiling does.
    pub fn stop(&mut self) {
        self.throw(0.0);
    }

    /// If the button is up, shortens the jump so that it peaks no lower than `min_height`.
    pub fn cut_if_released(&mut self, arc: Arc, min_height: f32) {
        if let Some(risen) = self.risen.take_if(|_| !self.held) {
            let left = (min_height - risen).max(min_height * CUT_TAIL);
            self.speed = self.speed.min(arc.speed_to_rise(left) + std::mem::take(&mut self.added));
        }
    }

    /// Falls for `dt` and returns the exact height gained, so that no tick rate changes the arc.
    #[inline]
    pub fn fall(&mut self, Fall { gravity, fall_gravity, max_speed }: Fall, dt: f32) -> f32 {
        let gravity = gravity * self.gravity_scale;
        let rise = if self.speed > 0.0 && fall_gravity != 1.0 {
            let to_apex = (self.speed / gravity).min(dt);
            self.accelerate(gravity, max_speed, to_apex)
                + self.accelerate(gravity * fall_gravity, max_speed, dt - to_apex)
        } else {
            self.accelerate(gravity * fall_gravity, max_speed, dt)
        };
        self.risen = self.risen.filter(|_| self.speed > 0.0).map(|risen| risen + rise * self.gravity_scale);
        rise
    }

    fn accelerate(&mut self, gravity: f32, max_speed: f32, seconds: f32) -> f32 {
        let (before, gravity) = (self.speed.max(-max_speed), gravity.min(f32::MAX));
        let speeding_up = ((before + max_speed) / gravity).min(seconds);
        self.speed = before - gravity * speeding_up;
        (before + self.speed) / 2.0 * speeding_up + self.speed * (seconds - speeding_up)
    }
}

fn aged(timer: Option<f32>, limit: f32, dt: f32) -> Option<f32> {
    timer.map(|age| age + dt).filter(|&age| age <= limit + TIMER_SLACK * dt)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn peak(hz: u32, ticks_held: u32) -> f32 {
        let (arc, dt) = (Arc::new(4.0, 0.4), 1.0 / hz as f32);
        let mut jump = Jump::default();
        jump.launch(arc.launch_speed);
        let heights = (0..hz).scan(0.0, |height, tick| {
            jump.read_button(tick < ticks_held, 0.0, dt);
            jump.cut_if_released(arc, 1.0);
            *height += jump.fall(Fall { gravity: arc.gravity, fall_gravity: 1.0, max_speed: 40.0 }, dt);
            Some(*height)
        });
        heights.fold(0.0, f32::max)
    }

    #[test]
    fn a_held_jump_and_a_tap_peak_at_their_heights_at_any_tick_rate() {
        for hz in [30, 47, 60, 144, 240] {
            assert!((peak(hz, hz) - 4.0).abs() < 0.01, "{hz} Hz");
            assert!((peak(hz, 1) - 1.0).abs() < 0.01, "{hz} Hz");
        }
    }
}
