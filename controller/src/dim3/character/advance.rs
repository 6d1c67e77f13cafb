//! The calls that advance a character.

use super::climbing::velocity_on_wall;
use super::tick::Tick;
use super::{Character, Mode};
use crate::Events;
use crate::dim3::geometry::level;
use crate::dim3::motor::{Controls, Motor, forward, yaw_of};
use crate::dim3::{Input, Intent, Scratch, Settings, Up, World};
use crate::motor::{Arc, is_aslant, usable_time_step};
use crate::tolerance::SAME_WAY;
use glam::{DVec3, Vec3};
use std::f64::consts::FRAC_1_SQRT_2;

impl Character {
    /// One tick: [`Self::steer`], then [`Self::advance`]. No time passes if `dt` is zero, negative or NaN.
    pub fn tick(
        &mut self,
        settings: &Settings,
        input: Input,
        dt: f32,
        world: &World,
        scratch: &mut Scratch,
    ) -> Events {
        self.advance(settings, steered(input, dt), world, scratch)
    }

    /// The motor: turns held input into the displacement wanted of the next `dt` seconds. That is along the wall on
    /// one, and nothing in a mantle. The motor's state changes only when the intent is [advanced](Self::advance).
    pub fn steer(&self, settings: &Settings, input: Input, dt: f32) -> Intent {
        let Some(dt) = usable_time_step(dt) else { return steered(input, 0.0) };
        let mut ahead = *self;
        ahead.turn_to(settings);
        let (mut controls, stands) = (ahead.read(settings, Some(input.usable(settings)), dt), ahead.stands());
        let Self { motor, yaw, mode, .. } = &mut ahead;
        controls.aim(*yaw, *mode == Mode::Free);
        motor.momentum.forecast(self.anchor.is_some(), dt);
        let displacement = match mode.hold() {
            _ if matches!(mode, Mode::Mantling(_)) => DVec3::ZERO,
            Some(hold) if motor.jump.is_wanted() => {
                motor.jump_off(&controls);
                let away = hold.outward() * f64::from(settings.climb.jump_off_speed * dt);
                motor.fly(&controls, away).flight.unwrap_or(away)
            }
            Some(hold) => {
                let by = controls
                    .input
                    .root_motion
                    .map_or(velocity_on_wall(settings, controls.input) * dt, Vec3::truncate);
                hold.right() * f64::from(by.x) + hold.up() * f64::from(by.y)
            }
            None => {
                let wish = motor.steer(&controls, controls.turn(*yaw), stands);
                wish.flight.unwrap_or(wish.across)
            }
        };
        Intent { displacement: settings.up.to_world(displacement).as_vec3(), ..steered(input, dt) }
    }

    /// The mover: goes as far as `world` allows, and returns what happened on the way.
    pub fn advance(
        &mut self,
        settings: &Settings,
        intent: Intent,
        world: &World,
        scratch: &mut Scratch,
    ) -> Events {
        self.play(settings, intent, world, scratch, |tick| tick.play())
    }

    /// For a game whose own code moves the character while it is free, such as a dynamic body. It
    /// takes the character to `feet`, and only looks for a wall to take; [`Character::set_yaw`] turns it.
    /// Once it has a wall ([`Event::Grab`](crate::Event::Grab)), call [`Character::tick`] until it is free again.
    pub fn watch_for_wall(
        &mut self,
        feet: Vec3,
        settings: &Settings,
        input: Input,
        dt: f32,
        world: &World,
        scratch: &mut Scratch,
    ) -> Events {
        if usable_time_step(dt).is_none() || !feet.is_finite() {
            return Events::default();
        }
        let mut motor = Motor::default();
        motor.jump = self.motor.jump;
        *self = Self {
            pushed_for: self.pushed_for,
            regrab: self.regrab,
            dead_end: self.dead_end,
            motor,
            ..Self::new(feet, self.yaw())
        };
        self.turn_to(settings);
        self.motor = motor;
        let intent = steered(Input { root_motion: None, crouch: false, ..input }, dt);
        let events = self.play(settings, intent, world, scratch, |tick| tick.watch());
        self.motor.jump.cancel();
        self.actual_velocity = Vec3::ZERO;
        events
    }

    /// Begins the motor's tick.
    pub(super) fn read(&mut self, settings: &Settings, input: Option<Input>, dt: f32) -> Controls {
        // `weigh` may drop a buffered jump press, so it runs before this tick's press is read.
        let gravity = Arc::new(settings.motor.jump_height, settings.motor.time_to_apex).gravity;
        self.motor.jump.weigh(gravity, self.is_grounded(), dt);
        self.motor.read(settings.motor, input, dt)
    }

    /// Whether it was on the ground, and has not been thrown up since.
    pub(super) fn stands(&self) -> bool {
        self.is_grounded() && self.motor.jump.speed <= 0.0
    }

    #[inline]
    pub(super) fn play(
        &mut self,
        settings: &Settings,
        intent: Intent,
        world: &World,
        scratch: &mut Scratch,
        steps: impl FnOnce(Tick) -> Events,
    ) -> Events {
        scratch.begin_tick();
        let Some(dt) = usable_time_step(intent.dt) else { return Events::default() };
        self.turn_to(settings);
        let (before, world) = (*self, world.turned(self.up));
        let events = steps(Tick::new(self, settings, Intent { dt, ..intent }, &world, scratch));
        if !(self.feet.is_finite() && self.yaw.is_finite()) {
            *self = before;
            scratch.begin_tick();
            return Events::default();
        }
        (self.dt, self.actual_velocity) = (dt, ((self.feet - before.feet) / f64::from(dt)).as_vec3());
        scratch.path.end(self.feet, self.height(settings), self.mode.hold());
        scratch.end_tick();
        events
    }

    #[inline]
    pub(super) fn turn_to(&mut self, settings: &Settings) {
        if self.up != settings.up {
            self.turn(settings);
        }
        self.launch = None;
    }

    /// Takes on a new up. A flight goes on as it was in the world. A walk or a climb turns along, unless the turn is sharp.
    /// A launch that has not begun is made again, unless it was straight up and the turn is gentle.
    #[cold]
    fn turn(&mut self, settings: &Settings) {
        let (velocity, is_placed) = (self.velocity(), self.placed.is_some());
        let to_centre = DVec3::Y * if is_placed { 0.0 } else { f64::from(self.height(settings)) / 2.0 };
        self.feet = settings.up.to_local(self.up.to_world(self.feet + to_centre)) - to_centre;
        let change = settings.up.frame().inverse().of(self.up.frame());
        let was_aslant = self.launch.is_some_and(|it| is_aslant(self.up.vector_to_local(it.velocity)));
        (self.up, self.carry) = (settings.up, None);
        let old_up = change.turned(DVec3::Y);
        // Stood up again by the shortest way, it has turned only about the new up. A flip keeps the facing.
        let righted = if old_up.y < -SAME_WAY {
            change
        } else {
            Up::new(old_up.as_vec3()).frame().inverse().of(change)
        };
        if !is_placed {
            self.yaw = yaw_of(level(righted.turned(forward(self.yaw))));
        }
        self.ride(change);
        self.motor.run.turn(righted.rotation);
        self.motor.momentum.turn(righted.rotation);
        let is_sharp = old_up.y < FRAC_1_SQRT_2;
        if is_sharp {
            self.leave_support();
        }
        if self.anchor.is_none() {
            self.motor.turn(self.up.vector_to_local(velocity), is_sharp);
        }
        if let Some(launch) = self.launch.filter(|_| is_sharp || was_aslant) {
            self.motor.set_velocity(self.up.vector_to_local(launch.replaced), Vec3::ONE);
            self.launch(launch.velocity);
        }
    }
}

/// The intent to go wherever the motor makes of `input`.
fn steered(input: Input, dt: f32) -> Intent {
    Intent { input: Some(input), displacement: Vec3::ZERO, is_given: false, dt }
}
