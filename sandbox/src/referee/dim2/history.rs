//! What the referee remembers of earlier ticks.

use super::ground::Support;
use super::surroundings::Body;
use super::{Tick, V2, solids};
use crate::record::Claims;
use crate::referee::SPAWN_GRACE;
use crate::referee::gait::{Drift, NEAR, Perch};
use crate::referee::impetus::Impetus;
use crate::referee::shuttle::Shuttle;
use surefoot_scenes::Held;

/// A spawn this deep in a solid, in metres, starts inside it.
const INSIDE: f64 = 0.0005;

/// A value that has been building up, and for how many seconds.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub amount: V2,
    pub seconds: f64,
}

impl Tally {
    pub fn add(&mut self, amount: V2, seconds: f64) {
        (self.amount, self.seconds) = (self.amount + amount, self.seconds + seconds);
    }
}

#[derive(Default)]
pub(super) struct History {
    /// Of the tick before.
    pub claims: Claims,
    pub support: Option<Support>,
    pub was_sunk: bool,
    pub last_move: V2,
    pub held: Held,
    pub started_inside: bool,
    /// Seconds for which the sideways input has been the same, with no jump, ladder or crush to upset the motor.
    pub steady_for: f64,
    /// Seconds since jump was last pressed.
    since_press: Option<f64>,
    /// Seconds since it last stood or held a ladder.
    pub airborne_for: f64,
    /// Jump was pressed in time to explain a rise since then.
    pub may_have_jumped: bool,
    /// Down was held with such a press, so it may have dropped through a platform.
    pub may_have_dropped: bool,
    /// The speed of the fastest body near it when it last stood: a jump may keep that.
    pub boost: f64,
    pub impetus: Impetus,
    pub drift: Drift,
    pub perch: Perch,
    pub shuttle: Shuttle,
    pub hanging: Tally,
    pub blocked_for: f64,
    pub steep_gain: f64,
    pub last_support_was_steep: bool,
    /// On how many ticks running each axis has reversed.
    pub reversals: [u32; 2],
    /// The one-way parts that the feet were last above.
    pub above: Vec<usize>,
}

impl History {
    pub fn begin_tick(&mut self, now: &Tick<'_>) {
        let dt = now.limits.dt;
        if now.tick == 1 {
            let depths = |body: &Body| {
                [now.from, now.from + body.shift]
                    .map(|at| now.around.outline(body).depth_at(at, now.limits.half))
            };
            self.started_inside = now.around.solids().flat_map(depths).any(|depth| depth > INSIDE);
            self.boost = now.max_displacement / dt;
        }
        let is_press = now.held.jump && !self.held.jump;
        self.since_press = if is_press { Some(0.0) } else { self.since_press.map(|age| age + dt) };
        let is_press_waiting = self.is_press_waiting(now);
        if self.claims.grounded || self.claims.on_ladder {
            (self.airborne_for, self.may_have_jumped, self.may_have_dropped) = (0.0, false, false);
            self.boost = self.boost.max(now.max_displacement / dt);
        }
        self.airborne_for += dt;
        self.may_have_jumped |= is_press_waiting;
        self.may_have_dropped |= is_press && now.held.y < 0.0;
        let is_upset = now.held.x != self.held.x
            || is_press_waiting
            || now.is_on_ladder
            || self.claims.crushed
            || self.claims.crouched != now.claims.crouched
            || self.impetus.upsets();
        self.steady_for = if is_upset { 0.0 } else { self.steady_for + dt };
    }

    /// Whether a jump, or a flight from a spring, may begin on this tick.
    pub fn is_press_waiting(&self, now: &Tick<'_>) -> bool {
        self.impetus.is_launched
            || self.since_press.is_some_and(|age| age <= now.limits.jump_buffer + now.limits.dt)
    }

    /// Whether something pushes it, or it is on its way out of a solid. The ground rules cannot say what is right then.
    pub fn is_disturbed(&self, now: &Tick<'_>) -> bool {
        now.is_jostled || self.was_sunk
    }

    /// Whether it is leaving the solid that it started in, or really is crushed.
    pub fn is_excused(&self, now: &Tick<'_>) -> bool {
        (self.started_inside && now.tick as f64 * now.limits.dt <= SPAWN_GRACE) || solids::is_crushed(now)
    }

    /// Keeps only what a teleport does: the speed of a flight.
    pub fn forget_place(&mut self) {
        let Self { held, airborne_for, may_have_jumped, boost, impetus, .. } = *self;
        *self =
            Self { held, airborne_for, may_have_jumped, boost, impetus, was_sunk: true, ..Self::default() };
    }

    pub fn end_excused_tick(&mut self, now: &Tick<'_>) {
        self.end_tick(now, true);
        (self.drift, self.perch, self.hanging) = Default::default();
        self.shuttle.restart();
        (self.blocked_for, self.steep_gain, self.reversals) = (0.0, 0.0, [0; 2]);
        self.above.clear();
    }

    pub fn end_tick(&mut self, now: &Tick<'_>, is_sunk: bool) {
        (self.claims, self.held, self.was_sunk, self.last_move) =
            (now.claims, now.held, is_sunk, now.moved());
        self.support = now.support.filter(|support| support.gap <= NEAR && now.claims.grounded);
        self.last_support_was_steep = now.support.is_some_and(|support| !support.has_ground);
        if now.claims.grounded || now.claims.on_ladder {
            self.boost = now.max_displacement / now.limits.dt;
        }
    }
}
