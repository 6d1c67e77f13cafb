//! The motor in front of somebody else's collisions.

use crate::dim3::body::Body;
use crate::dim3::motor::{Motor, rotation_of, wrapped};
use crate::dim3::{Input, Scratch, Settings, State, Up};
use crate::{Event, Events};
use glam::{DVec3, Vec3};

/// What another controller made of a move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Resolved {
    /// The lowest point of the capsule.
    pub feet: DVec3,
    /// In degrees, if it has turned the character.
    pub yaw: Option<f32>,
    /// It stands on ground.
    pub below: bool,
    /// A ceiling stopped it.
    pub above: bool,
    /// A wall stopped it.
    pub wall: bool,
    /// What it does at a wall.
    pub state: State,
    /// The velocity of the ground that it stands on.
    pub ground_velocity: Vec3,
}

/// A motor, and what it was last told.
#[derive(Clone, Copy, Debug)]
pub struct SharedMotor {
    motor: Motor,
    yaw: f64,
    last: Resolved,
    /// It has not moved yet.
    is_placed: bool,
    /// Those of the latest [`Self::steer`].
    events: Events,
}

impl SharedMotor {
    /// At rest.
    pub fn new(feet: DVec3, yaw: f32) -> Self {
        let (motor, last) = (Motor::default(), Resolved { feet, ..Resolved::default() });
        Self { motor, yaw: wrapped(yaw.into()), last, is_placed: true, events: Events::default() }
    }

    /// The facing in degrees.
    pub fn yaw(&self) -> f32 {
        self.yaw as f32
    }

    /// The displacement wanted of the next `dt` seconds. On the ground it includes a tick of gravity.
    pub fn steer(&mut self, settings: &Settings, input: Input, dt: f32) -> DVec3 {
        let controls = self.motor.read(settings.motor, Some(input.usable(settings)), dt);
        self.motor.momentum.ride(self.last.below.then(|| (self.last.ground_velocity * dt).as_dvec3()), dt);
        self.yaw = controls.turn(self.yaw);
        let wish = self.motor.steer(&controls, self.yaw, self.last.below);
        self.events = Events::default();
        self.events.add_if(wish.jumped, Event::Jump);
        self.events.add_if(wish.dashed, Event::Dash);
        wish.flight.unwrap_or_else(|| wish.across.with_y((-controls.arc().gravity * dt * dt / 2.0).into()))
    }

    /// Takes in the move, and leaves its path in `scratch`.
    pub fn follow(&mut self, settings: &Settings, now: Resolved, dt: f32, scratch: &mut Scratch) -> Events {
        let (was, mut events) = (self.last, self.events);
        scratch.begin_tick();
        scratch.path.begin(was.feet, Body::new(settings), Up::Y, dt, self.is_placed);
        scratch.path.end(now.feet, settings.body.height, None);
        if now.state != State::Free {
            self.motor.take_hold();
        } else if now.below || (now.above && self.motor.jump.speed > 0.0) {
            self.motor.jump.stop();
        }
        if now.below {
            self.motor.run.release();
        }
        // What the ground has turned, it has turned the run with.
        if let Some(yaw) = now.yaw.filter(|_| now.below && now.ground_velocity != Vec3::ZERO) {
            self.motor.run.turn(rotation_of(wrapped(f64::from(yaw) - self.yaw)));
        }
        let (was_free, is_free) = (was.state == State::Free, now.state == State::Free);
        events.add_if(now.below && !was.below && !self.is_placed, Event::Land);
        events.add_if(now.above && !was.above, Event::Ceiling);
        events.add_if(now.wall && !was.wall, Event::Wall);
        events.add_if(was_free && !is_free, Event::Grab);
        events.add_if(now.state == State::Mantling && was.state != State::Mantling, Event::Mantle);
        events.add_if(is_free && !was_free, Event::Release);
        (self.yaw, self.last, self.is_placed) =
            (now.yaw.map_or(self.yaw, |yaw| wrapped(yaw.into())), now, false);
        events
    }

    /// Throws it as a spring does, and gives back its air moves.
    pub fn spring(&mut self, velocity: Vec3) {
        self.motor.launch(velocity);
        self.motor.refill_air_moves();
        self.last.below &= velocity.y <= 0.0;
    }
}
