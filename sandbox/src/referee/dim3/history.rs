//! What the second edition measures on each tick, and what it remembers of earlier ones.

use super::ground::{Footing, UPWARD};
use super::surroundings::{Contact, Placed};
use super::{SNUG, Tick};
use crate::record::BodyId;
use crate::referee::CORE_INSET;
use crate::referee::gait::{Drift, NEAR, Perch, TOGETHER};
use crate::referee::shuttle::Shuttle;
use surefoot_controller::dim3::State;
use surefoot_controller::glam::{DQuat, DVec3};

/// Degrees by which a facing, which is an `f32`, may be off the solid that turns it.
const YAW_ROUNDING: f64 = 1e-3;

/// How the capsule stands at the end of a tick, and how it got there.
pub(super) struct Stance {
    pub footing: Option<Footing>,
    /// The feet of the tick before, taken along by the solid that carried them.
    pub start: Placed,
    /// The move relative to that solid.
    pub moved: DVec3,
    /// Another body pushes it, is underfoot too or moves in its way, or it is in a solid. No one frame of
    /// reference says what is right then.
    pub is_disturbed: bool,
    /// As `is_disturbed`, but a walker or a crate that only blocks the way does not count: it pushes nobody back.
    pub is_shaken: bool,
    /// Where it would have been if it had only been carried, a body has come into it or it was in one already.
    pub is_pressed: bool,
    /// The faces within [`NEAR`], the nearest first.
    pub faces: Vec<Contact>,
    /// The solid that it stands on or holds.
    carrier: Option<BodyId>,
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
    /// It hangs at a ledge, and up has been held ever since it got there.
    pub is_waiting_at_a_ledge: bool,
    pub drift: Drift,
    pub steep_gain: f64,
    pub perch: Perch,
    pub stall: Stall,
    pub shuttle: Shuttle,
    /// Degrees that the facing has turned on its carriers since the shuttle was started.
    pub turned: f64,
    /// Radians that its carriers have turned, all told.
    bearing: f64,
}

impl History {
    pub fn begin_tick(&mut self, now: &Tick<'_>) {
        let (before, frame) = (now.frame(now.tick - 1), now.frame(now.tick));
        let is_press = frame.held.jump && !before.held.jump;
        self.since_press = if is_press { Some(0.0) } else { self.since_press.map(|age| age + now.dt()) };
        self.is_off_a_wall = frame.state() != State::Free || (self.is_off_a_wall && !frame.claims.grounded);
        let is_up_held =
            frame.held.y > 0.0 && (self.is_waiting_at_a_ledge || before.state() != State::Hanging);
        self.is_waiting_at_a_ledge =
            now.around.settings.climb.ledge_hang && frame.state() == State::Hanging && is_up_held;
        let carrier = self.last.as_ref().and_then(|last| last.carrier);
        let carried = carrier.map_or(0.0, |carrier| now.around.bodies.spin(carrier) * now.dt());
        let turn =
            (f64::from(frame.yaw - before.yaw) - carried.to_degrees() + 180.0).rem_euclid(360.0) - 180.0;
        (self.bearing, self.turned) = (self.bearing + carried, self.turned + turn);
        let has_turned = frame.yaw != before.yaw && turn.abs() > YAW_ROUNDING;
        let is_steered = (frame.held.x, frame.held.y) != (before.held.x, before.held.y)
            || (has_turned && now.push() != DVec3::ZERO);
        let is_upset = is_steered
            || self.is_off_a_wall
            || self.is_press_waiting(now)
            || before.claims.crushed
            || now.impetus.upsets();
        self.steady_for = if is_upset { 0.0 } else { self.steady_for + now.dt() };
    }

    /// This tick's move as it is seen from what carries it, however far that has turned.
    pub fn seen_from_carrier(&self, stance: &Stance) -> DVec3 {
        DQuat::from_rotation_y(-self.bearing) * stance.moved
    }

    /// Whether a jump, or a flight from a spring, may begin on this tick.
    pub fn is_press_waiting(&self, now: &Tick<'_>) -> bool {
        let buffer = f64::from(now.around.settings.motor.jump_buffer);
        now.impetus.is_launched || self.since_press.is_some_and(|age| age <= buffer + now.dt())
    }
}

impl Tick<'_> {
    pub fn stance(&self, last: Option<&Stance>) -> Stance {
        let (from, now) = (self.placed(self.tick - 1), self.placed(self.tick));
        let (bodies, span) = (self.around.bodies, self.span(self.tick));
        let carrier = last.and_then(|last| last.carrier);
        let carried = |place| carrier.map_or(DVec3::ZERO, |carrier| bodies.shift(carrier, place, span));
        let start = Placed { feet: from.feet + carried(from.feet), ..now };
        let faces = self.around.faces(now, NEAR);
        let footing = self.around.footing(&faces, now.seconds);
        let relative = |face: &Contact| bodies.shift(face.gap.body, face.point, span) - carried(face.point);
        let presses = |face: Contact| face.gap.width < -SNUG || relative(&face).dot(face.normal) > TOGETHER;
        let was_crushed = self.frame(self.tick - 1).claims.crushed;
        let is_pressed =
            (bodies.any_can_move() || was_crushed) && self.around.contacts(start, 0.0).any(presses);
        let disturbs = |face: &Contact| {
            let relative = relative(face);
            let closing = relative.dot(face.normal).max(-self.push().dot(face.normal));
            let is_involved = face.normal.y > UPWARD || closing > TOGETHER || self.is_climbing();
            face.gap.width < -CORE_INSET || (relative.length() > TOGETHER && is_involved)
        };
        // A walker may have moved after the character did, which then met it where it had been.
        let walkers = || {
            let faces = self.around.contacts(Placed { feet: now.feet, ..from }, NEAR);
            faces.filter(|face| matches!(face.gap.body, BodyId::Walker(_)))
        };
        let moves_it = |face: &Contact| {
            let is_pushing_crate =
                matches!(face.gap.body, BodyId::Crate(_)) && relative(face).dot(face.normal) > TOGETHER;
            matches!(face.gap.body, BodyId::Solid(_))
                || face.normal.y > UPWARD
                || face.gap.width < -CORE_INSET
                || is_pushing_crate
        };
        let at_start = if bodies.any_can_move() { self.around.faces(start, NEAR) } else { Vec::new() };
        let met = faces.iter().chain(last.iter().flat_map(|last| &last.faces)).chain(&at_start).copied();
        let walkers = (!bodies.terrain.level.walkers.is_empty()).then(walkers).into_iter().flatten();
        let disturbing: Vec<_> = met.chain(walkers).filter(disturbs).collect();
        let (is_disturbed, is_shaken) = (!disturbing.is_empty(), disturbing.iter().any(moves_it));
        let support = if self.state(self.tick) != State::Free {
            bodies.any_can_move().then(|| self.held_wall()).flatten()
        } else {
            footing.filter(|_| self.frame(self.tick).claims.grounded).map(Footing::contact)
        };
        // A walker or a crate that moves under the feet may or may not take them along.
        let carrier = support.map(|support| support.gap.body).filter(|body| matches!(body, BodyId::Solid(_)));
        Stance {
            footing,
            start,
            moved: now.feet - start.feet,
            is_disturbed,
            is_shaken,
            is_pressed,
            faces,
            carrier,
        }
    }
}
