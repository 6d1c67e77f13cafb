//! What a dash or a spring allows a character to do. It serves both dimensions.

use super::gait::STOPPED;
use crate::record::Frame;

/// The settings that it depends on, in metres and seconds.
#[derive(Clone, Copy)]
pub(super) struct Moves {
    pub dash_distance: f32,
    pub dash_time: f32,
    /// The longer of the two smoothing times.
    pub smoothing: f32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Impetus {
    /// Seconds for which a dash may still be under way, from the start of this tick.
    dash_for: f64,
    /// The level speed of that dash, which a game may have added to.
    dash_speed: f64,
    /// The level speed of the latest spring, until the character has had time to lose it.
    level: f64,
    /// The vertical speed of that spring, until the character has a hold again.
    pub vertical: f64,
    /// Seconds since the flight from that spring ended.
    landed_for: Option<f64>,
    /// A spring or a game launched it just before this tick.
    pub is_launched: bool,
}

impl Impetus {
    /// Takes in the tick from `before` to `now`.
    pub fn begin_tick(&mut self, before: &Frame, now: &Frame, moves: Moves, dt: f64) {
        self.dash_for -= dt;
        if now.held.dash && !before.held.dash && moves.dash_distance > 0.0 {
            self.dash_for = f64::from(moves.dash_time);
            self.dash_speed = (moves.dash_distance / moves.dash_time).into();
        }
        let has_hold = before.claims.grounded
            || before.claims.on_ladder
            || before.climb.as_ref().is_some_and(|it| it.wall_normal.is_some());
        self.landed_for = self.landed_for.map(|seconds| seconds + dt).or(has_hold.then_some(0.0));
        if self.landed_for.is_some() {
            self.vertical = 0.0;
        }
        if self.landed_for.is_some_and(|seconds| seconds > STOPPED * f64::from(moves.smoothing) + dt) {
            self.level = 0.0;
        }
        if let Some(boosted) = now.touches.thrown.filter(|_| self.is_dashing()) {
            self.dash_speed = self.dash_speed.max(boosted.with_y(0.0).length().into());
        }
        let thrown = now.touches.thrown.or(before.touches.spring);
        self.is_launched = thrown.is_some();
        if let Some(velocity) = thrown {
            self.level = self.level.max(velocity.with_y(0.0).length().into());
            (self.vertical, self.landed_for) = (velocity.y.abs().into(), None);
        }
    }

    pub fn is_dashing(&self) -> bool {
        self.dash_for > 0.0
    }

    /// Whether the motor's speed may be other than the stick asks for.
    pub fn upsets(&self) -> bool {
        self.is_dashing() || self.is_launched || (self.level > 0.0 && self.landed_for.is_none())
    }

    /// The fastest that it may go on the level, if it runs at `speed`.
    pub fn top_speed(&self, speed: f64) -> f64 {
        (speed + self.level).max(if self.is_dashing() { self.dash_speed } else { 0.0 })
    }
}
