//! A character's state, and the two calls that advance it.

use super::baselines::{classic, rapier_driver};
use super::motor::{Motor, MoveMode, Wish};
use super::mover::Move;
use super::outcome::Outcome;
use super::{Contacts, Controller, Scratch, Settings, World, rays, shape_cast};
use crate::motor::{usable_axis, usable_time_step};
use crate::{ColliderId, Events};
use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

/// What the player holds. Presses are derived from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Input {
    /// Left to right, -1 … 1.
    pub x: f32,
    /// Down to up, -1 … 1: climbs ladders, and down with jump drops through a one-way platform.
    pub y: f32,
    /// The jump button.
    pub jump: bool,
}

impl Input {
    /// The two axes and the jump button.
    pub fn new(x: f32, y: f32, jump: bool) -> Self {
        Self { x, y, jump }
    }
}

/// What is wanted of one tick: made by [`Character::steer`], or by a game's own motor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intent {
    wish: Wish,
    dt: f32,
}

impl Intent {
    /// A move by `displacement` that takes `dt` seconds. On the ground, x is measured along the
    /// surface, and only a positive y leaves it. The classics read x alone.
    pub fn new(displacement: Vec2, dt: f32) -> Self {
        Self { wish: Wish { displacement, ..Wish::default() }, dt }
    }

    /// The same jump, drop or climb with another displacement, as when wind is added to it.
    #[must_use]
    pub fn with_displacement(mut self, displacement: Vec2) -> Self {
        self.wish.displacement = displacement;
        self
    }

    /// The same move, down through the one-way platform under the feet.
    #[must_use]
    pub fn dropping(mut self) -> Self {
        self.wish.mode = MoveMode::Drop;
        self
    }

    /// How far it wants to move.
    pub fn displacement(&self) -> Vec2 {
        self.wish.displacement
    }
}

/// A character's whole state, timers included. To roll back, assign an earlier copy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    feet: DVec2,
    motor: Motor,
    last: Outcome,
    actual_velocity: Vec2,
    /// The last slope, as a classic remembers it.
    classic_normal: Vec2,
    /// It was put here, and has not yet moved.
    is_fresh: bool,
}

impl Character {
    /// A character at rest with the middle of its feet at `feet`. If that is inside a solid, its
    /// first tick takes it out by the shortest way.
    pub fn new(feet: impl Into<DVec2>) -> Self {
        Self {
            feet: feet.into(),
            motor: Motor::default(),
            last: Outcome::default(),
            actual_velocity: Vec2::ZERO,
            classic_normal: Vec2::Y,
            is_fresh: true,
        }
    }

    /// The middle of the bottom of its box.
    pub fn feet(&self) -> Vec2 {
        self.feet.as_vec2()
    }

    /// [`Self::feet`] as it is kept, in `f64`.
    pub fn precise_feet(&self) -> DVec2 {
        self.feet
    }

    /// The middle of its box: where its collider belongs.
    pub fn center(&self, settings: &Settings) -> Vec2 {
        (self.feet + feet_to_centre(settings)).as_vec2()
    }

    /// What the latest move touched.
    pub fn contacts(&self) -> Contacts {
        self.last.contacts
    }

    /// The collider that it stands on. The classics do not say.
    pub fn support(&self) -> Option<ColliderId> {
        self.last.ground.map(|ground| ground.collider)
    }

    /// The collider that set [`Contacts::above`], or else [`Contacts::left`] or [`Contacts::right`]:
    /// the block that it bumped, or the wall that it pushes at. The classics do not say.
    pub fn obstacle(&self) -> Option<ColliderId> {
        self.last.obstacle
    }

    /// How far it moved in the latest tick, per second, whatever moved it.
    pub fn actual_velocity(&self) -> Vec2 {
        self.actual_velocity
    }

    /// The motor's velocity, which stays up while it pushes at a wall. On the ground, x is the speed
    /// along the surface.
    pub fn velocity(&self) -> Vec2 {
        self.motor.velocity()
    }

    /// Replaces the motor's velocity, for a spring, a knock-back or a bounce off an enemy.
    pub fn set_velocity(&mut self, velocity: Vec2) {
        if velocity.is_finite() {
            self.motor.set_velocity(velocity);
        }
    }

    /// One tick: [`Self::steer`], then [`Self::advance`]. A `dt` that is zero, negative or NaN
    /// changes nothing, and one over a quarter of a second counts as that.
    pub fn tick(
        &mut self,
        settings: &Settings,
        input: Input,
        dt: f32,
        world: &World<'_>,
        scratch: &mut Scratch,
    ) -> Events {
        let intent = self.steer(settings, input, dt);
        self.advance(settings, intent, world, scratch)
    }

    /// The motor: turns held input into the displacement wanted of the next `dt` seconds.
    pub fn steer(&mut self, settings: &Settings, input: Input, dt: f32) -> Intent {
        let Some(dt) = usable_time_step(dt) else { return Intent::new(Vec2::ZERO, 0.0) };
        let input = Input { x: usable_axis(input.x), y: usable_axis(input.y), jump: input.jump };
        let wish = match settings.controller {
            Controller::RaysClassic | Controller::ShapeCastClassic => Wish {
                displacement: Vec2::X * (input.x * settings.motor.speed * dt),
                jumped: self.motor.is_press(input, dt) && self.last.contacts.below,
                ..Wish::default()
            },
            _ => self.motor.steer(&settings.motor, input, &self.last, dt),
        };
        Intent { wish, dt }
    }

    /// The mover: goes as far as `world` allows, and returns what happened on the way.
    pub fn advance(
        &mut self,
        settings: &Settings,
        intent: Intent,
        world: &World<'_>,
        scratch: &mut Scratch,
    ) -> Events {
        scratch.log.clear();
        scratch.push = None;
        scratch.lifts.clear();
        let Some(dt) = usable_time_step(intent.dt).filter(|_| self.feet.is_finite()) else {
            return Events::default();
        };
        let last = self.last;
        let wanted = usable_displacement(intent.wish.displacement, settings);
        let (centre, mode, dt) = (self.feet + feet_to_centre(settings), intent.wish.mode, f64::from(dt));
        let step = Move { settings, world, centre, wanted, mode, dt, last: &last, is_fresh: self.is_fresh };
        let end = match settings.controller {
            Controller::Rays => self.drive(rays::advance, step, scratch),
            Controller::ShapeCast => self.drive(shape_cast::advance, step, scratch),
            Controller::Rapier => self.drive(rapier_driver::advance, step, scratch),
            Controller::RaysClassic => self.drive_classic(classic::rays::advance, step, intent, scratch),
            Controller::ShapeCastClassic => {
                self.drive_classic(classic::shape_cast::advance, step, intent, scratch)
            }
        };
        self.feet += end - centre;
        self.actual_velocity = ((end - centre) / dt).as_vec2();
        self.is_fresh = false;
        self.last.events_since(&last, intent.wish.jumped)
    }

    fn drive(
        &mut self,
        mover: impl Fn(Move<'_>, &mut Scratch, &mut Outcome) -> DVec2,
        step: Move<'_>,
        scratch: &mut Scratch,
    ) -> DVec2 {
        let end = mover(step, scratch, &mut self.last);
        self.motor.react(&self.last);
        end
    }

    /// A classic has its own velocity code, and the motor only keeps the result.
    fn drive_classic(
        &mut self,
        classic: fn(classic::Step<'_>) -> DVec2,
        step: Move<'_>,
        intent: Intent,
        scratch: &mut Scratch,
    ) -> DVec2 {
        self.last = Outcome { contacts: self.last.contacts, ..Outcome::default() };
        let mut memory = classic::Memory { velocity: self.motor.velocity(), normal: self.classic_normal };
        let end = classic(classic::Step {
            settings: step.settings,
            world: step.world,
            near: &mut scratch.near,
            log: &mut scratch.log,
            memory: &mut memory,
            contacts: &mut self.last.contacts,
            centre: step.centre,
            run_speed: (step.wanted.x / step.dt) as f32,
            jumps: intent.wish.jumped,
            dt: step.dt,
        });
        self.classic_normal = memory.normal;
        self.motor.set_velocity(memory.velocity);
        end
    }
}

fn feet_to_centre(settings: &Settings) -> DVec2 {
    DVec2::new(0.0, f64::from(settings.size.y) / 2.0)
}

fn usable_displacement(displacement: Vec2, settings: &Settings) -> DVec2 {
    /// Metres. The rest of a longer move is dropped.
    const LONGEST_MOVE: f64 = 10_000.0;
    let longest = LONGEST_MOVE * f64::from(settings.length_unit);
    let usable = |part: f32| if part.is_nan() { 0.0 } else { f64::from(part).max(-longest).min(longest) };
    DVec2::new(usable(displacement.x), usable(displacement.y))
}
