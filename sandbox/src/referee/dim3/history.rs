//! What the second edition measures on each tick, and what it remembers of earlier ones.

use super::Tick;
use super::ground::{Footing, UPWARD};
use super::surroundings::{Contact, Placed};
use crate::referee::CORE_INSET;
use crate::referee::gait::{Drift, NEAR, Perch, TOGETHER};
use crate::referee::shuttle::Shuttle;
use surefoot_controller::dim3::State;
use surefoot_controller::glam::DVec3;

/// How the capsule stands at the end of a tick, and how it got there.
pub(super) struct Stance {
    pub footing: Option<Footing>,
    /// The feet of the tick before, taken along by the solid that carried them.
    pub start: Placed,
    /// The move relative to that solid.
    pub moved: DVec3,
    /// Another solid pushes it, is underfoot too or moves in its way, or it is in a solid. No one frame of
    /// reference says what is right then.
    pub is_disturbed: bool,
    /// The faces within [`NEAR`], the nearest first.
    pub faces: Vec<Contact>,
    /// The solid that it stands on or holds.
    carrier: Option<usize>,
}

/// How long a climber has pushed up without moving.
#[derive(Default)]
pub(super) struct Stall {
    pub moved: DVec3,
    pub seconds: f64,
    /// Whether there is a way onto a top, once that has been searched for.
    pub has_way: Option<bool>,
}

#[derive(Default)]
pub(super) struct History {
    /// Of the tick before.
    pub last: Option<Stance>,
    /// Seconds for which the stick has pointed the same way, with no jump, wall or crush to upset the motor.
    pub steady_for: f64,
    /// Seconds since jump was last pressed.
    pub since_press: Option<f64>,
    /// It has left a wall and not yet landed, so it may not be steering.
    is_off_a_wall: bool,
    pub drift: Drift,
    pub steep_gain: f64,
    pub perch: Perch,
    pub stall: Stall,
    pub shuttle: Shuttle,
    /// Degrees that the facing has turned since the shuttle was started.
    pub turned: f64,
}

impl History {
    pub fn begin_tick(&mut self, now: &Tick<'_>) {
        let (before, frame) = (now.frame(now.tick - 1), now.frame(now.tick));
        let is_press = frame.held.jump && !before.held.jump;
        self.since_press = if is_press { Some(0.0) } else { self.since_press.map(|age| age + now.dt()) };
        self.is_off_a_wall = frame.state() != State::Free || (self.is_off_a_wall && !frame.claims.grounded);
        let is_steered = (frame.held.x, frame.held.y) != (before.held.x, before.held.y)
            || (frame.yaw != before.yaw && now.push() != DVec3::ZERO);
        let is_upset =
            is_steered || self.is_off_a_wall || self.is_press_waiting(now) || before.claims.crushed;
        self.steady_for = if is_upset { 0.0 } else { self.steady_for + now.dt() };
    }

    /// Whether a jump may begin on this tick.
    pub fn is_press_waiting(&self, now: &Tick<'_>) -> bool {
        let buffer = f64::from(now.around.settings.motor.jump_buffer);
        self.since_press.is_some_and(|age| age <= buffer + now.dt())
    }
}

impl Tick<'_> {
    pub fn stance(&self, last: Option<&Stance>) -> Stance {
        let (from, now) = (self.placed(self.tick - 1), self.placed(self.tick));
        let shift_of = |solid| self.around.shift(solid, from.seconds, now.seconds);
        let carried = last.and_then(|last| last.carrier).map_or(DVec3::ZERO, shift_of);
        let start = Placed { feet: from.feet + carried, ..now };
        let faces = self.around.faces(now, NEAR);
        let footing = self.around.footing(&faces, now.seconds);
        let disturbs = |face: &Contact| {
            let relative = shift_of(face.gap.solid) - carried;
            let closing = relative.dot(face.normal).max(-self.push().dot(face.normal));
            let is_involved = face.normal.y > UPWARD || closing > TOGETHER || self.is_climbing();
            face.gap.width < -CORE_INSET || (relative.length() > TOGETHER && is_involved)
        };
        let is_disturbed = faces.iter().chain(last.iter().flat_map(|last| &last.faces)).any(disturbs)
            || (self.around.has_movers() && self.around.faces(start, NEAR).iter().any(disturbs));
        let carrier = if self.state(self.tick) != State::Free {
            self.around.has_movers().then(|| self.held_wall()).flatten().map(|wall| wall.gap.solid)
        } else {
            let underfoot = footing.filter(|_| self.frame(self.tick).claims.grounded);
            underfoot.map(|footing| footing.contact().gap.solid)
        };
        Stance { footing, start, moved: now.feet - start.feet, is_disturbed, faces, carrier }
    }
}
