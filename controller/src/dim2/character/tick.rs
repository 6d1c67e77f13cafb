//! The two calls that advance a character.

use super::{Character, feet_to_centre};
use crate::dim2::baselines::{classic, rapier_driver};
use crate::dim2::motor::{MoveMode, Wish};
use crate::dim2::mover::Move;
use crate::dim2::outcome::Outcome;
use crate::dim2::terrain::Bounds;
use crate::dim2::{Controller, Input, Intent, Scratch, Settings, World, rays, shape_cast};
use crate::motor::{is_aslant, landing_speed, step_in, usable_axis, usable_time_step};
use crate::placed::{Placed, has_fallen};
use crate::tolerance::CLEARANCE;
use crate::{Event, Events};
use glam::{BVec2, DVec2, Vec2};
use std::f32::consts::FRAC_1_SQRT_2;

impl Character {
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
        self.turn_to(settings);
        let input = Input { x: usable_axis(input.x), y: usable_axis(input.y), ..input };
        let wish = if settings.controller.is_classic() {
            Wish {
                displacement: Vec2::X * (input.x * settings.motor.speed * dt),
                jumped: self.motor.is_press(input, dt) && self.last.contacts.below,
                ..Wish::default()
            }
        } else {
            Wish { crouches: Some(input.crouch), ..self.motor.steer(&settings.motor, input, &self.last, dt) }
        };
        Intent { wish, dt }.with_displacement(self.up.vector_to_world(wish.displacement))
    }

    /// The mover: goes as far as `world` allows, and returns what happened on the way. The motor's timers run
    /// on, whether or not [`Self::steer`] was called.
    pub fn advance(
        &mut self,
        settings: &Settings,
        intent: Intent,
        world: &World<'_>,
        scratch: &mut Scratch,
    ) -> Events {
        self.advance_by(settings, intent, world, scratch, |character, step, scratch| {
            let jumps = intent.wish.jumped;
            match settings.controller {
                Controller::Rays => character.drive(rays::advance, step, scratch),
                Controller::ShapeCast => character.drive(shape_cast::advance, step, scratch),
                Controller::Rapier => character.drive(rapier_driver::advance, step, scratch),
                Controller::RaysClassic => {
                    character.drive_classic(classic::rays::advance, step, jumps, scratch)
                }
                Controller::ShapeCastClassic => {
                    character.drive_classic(classic::shape_cast::advance, step, jumps, scratch)
                }
            }
        })
    }

    /// All of a move but for the collisions, which `resolve` does. That returns where the centre ends.
    #[inline]
    pub(super) fn advance_by(
        &mut self,
        settings: &Settings,
        Intent { wish, dt }: Intent,
        world: &World<'_>,
        scratch: &mut Scratch,
        resolve: impl FnOnce(&mut Self, &Move<'_>, &mut Scratch) -> DVec2,
    ) -> Events {
        scratch.begin_move();
        let Some(dt) = usable_time_step(dt).filter(|_| self.feet.is_finite()) else {
            return Events::default();
        };
        self.turn_to(settings);
        self.motor.catch_up(&settings.motor, &self.last, dt);
        let (last, placed, was_crouched) = (self.last, self.placed.take(), self.is_crouched);
        scratch.path.begin(self.bounds(settings), settings, dt, placed.is_some());
        self.wants_to_crouch = wish.crouches.unwrap_or(self.wants_to_crouch);
        let turned = (world.up != self.up).then(|| world.turned(self.up));
        let world = turned.as_ref().unwrap_or(world);
        self.crouch(settings, placed.is_some(), world, scratch);
        let lowered = self.is_crouched.then(|| Settings { size: self.size(settings), ..*settings });
        let body = lowered.as_ref().unwrap_or(settings);
        let wanted = usable_displacement(self.up.vector_to_local(wish.displacement), settings);
        let centre = self.up.to_local(self.feet) + feet_to_centre(body.size);
        let drift = if wish.drifts { self.motor.drift(&last, dt) } else { 0.0 };
        let (mode, is_fresh, carry) = (wish.mode, placed.is_some(), self.take_carry(settings, drift, dt));
        // The carry was settled with no thought of a ladder that is taken from the air.
        let carry = carry.filter(|_| mode != MoveMode::Ladder || last.is_carried());
        let step = &Move {
            settings: body,
            world,
            centre,
            wanted,
            drift: drift.into(),
            mode,
            dt: dt.into(),
            last: &last,
            is_fresh,
            carry,
        };
        scratch.path.corners.push(centre);
        let end = resolve(self, step, scratch);
        self.feet += self.up.to_world(end - centre);
        if self.is_crouched && !self.wants_to_crouch {
            self.is_crouched = !world.has_headroom(self.bounds(settings), settings, scratch);
        }
        self.is_turned ^= end.x != centre.x || self.is_crouched != was_crouched;
        scratch.end_move(end, body.size, self.bounds(settings), self.last.contacts.below);

        let mut events = self.last.events_since(&last);
        events.add_if(wish.jumped, Event::Jump);
        events.add_if(wish.dashed, Event::Dash);
        if placed == Some(Placed::Teleported) {
            events = self.end_teleport(events, step, end - centre);
        }
        (self.dt, self.actual_velocity) = (dt, ((end - centre) / step.dt).as_vec2());
        self.step = self.step_in(step, end - centre);
        self.landing_speed = match events.contains(Event::Land) {
            true => landing_speed(
                (wanted.y / step.dt) as f32,
                wish.fall_gain,
                ((end - centre).y / wanted.y) as f32,
                self.last.platform_velocity.y - self.last.carried.y,
            ),
            false => 0.0,
        };
        events
    }

    /// Ends the first move after a teleport, and returns those of its `events` that the teleport has not caused.
    #[cold]
    fn end_teleport(&mut self, events: Events, step: &Move<'_>, moved: DVec2) -> Events {
        if !self.last.contacts.below {
            self.motor.lose_support();
        }
        let unit = f64::from(step.settings.length_unit);
        let events = events.without_arrivals();
        if has_fallen(step.wanted.y / unit, moved.y / unit) { events } else { events.without(Event::Land) }
    }

    /// Crouches if it wants to, or if it `is_placed` where there is room only for that.
    #[inline]
    fn crouch(&mut self, settings: &Settings, is_placed: bool, world: &World<'_>, scratch: &mut Scratch) {
        let must = is_placed
            && !settings.controller.is_classic()
            && world.fits_only_crouched(self.up.to_local(self.feet), settings, scratch);
        self.is_crouched =
            (self.is_crouched || self.wants_to_crouch || must) && settings.crouched_size().is_some();
    }

    /// The step in a move from ground to ground.
    #[inline]
    fn step_in(&self, step: &Move<'_>, moved: DVec2) -> f32 {
        let (before, now) = (&step.last.contacts, &self.last.contacts);
        if !(before.below && now.below) || moved.y == 0.0 {
            return 0.0;
        }
        let walked = moved - self.last.platform_velocity.as_dvec2() * step.dt;
        let [from, to] =
            [before.ground_normal, now.ground_normal].map(|normal| f64::from(normal.x / normal.y).abs());
        step_in(
            walked.y,
            walked.x.abs(),
            from.max(to),
            3.0 * CLEARANCE * f64::from(step.settings.length_unit),
        )
    }

    /// Its box, in its own frame.
    #[inline]
    fn bounds(&self, settings: &Settings) -> Bounds {
        Bounds::standing(self.up.to_local(self.feet), self.size(settings))
    }

    #[inline]
    fn turn_to(&mut self, settings: &Settings) {
        if self.up != settings.up {
            self.turn(settings);
        }
        self.launch = None;
    }

    /// Takes on a new up. A flight goes on as it was in the world. A walk turns along, unless the turn is sharp.
    /// A launch that has not begun is made again, unless it was straight up and the turn is gentle.
    #[cold]
    fn turn(&mut self, settings: &Settings) {
        let (old, new, velocity) = (self.up, settings.up, self.velocity());
        if self.placed.is_none() {
            let to_centre = feet_to_centre(self.size(settings));
            self.feet += old.to_world(to_centre) - new.to_world(to_centre);
        }
        (self.up, self.carry) = (new, None);
        let is_sharp = old.direction().dot(new.direction()).min(old.right().dot(new.right())) < FRAC_1_SQRT_2;
        if is_sharp {
            self.last = Outcome::default();
        }
        if !self.last.is_carried() {
            self.motor.turn(new.vector_to_local(velocity), is_sharp);
        }
        if let Some(launch) =
            self.launch.filter(|it| is_sharp || is_aslant(old.vector_to_local(it.velocity).extend(0.0)))
        {
            self.motor.set_velocity(new.vector_to_local(launch.replaced), BVec2::TRUE);
            self.launch(launch.velocity);
        }
    }

    fn drive(
        &mut self,
        mover: impl Fn(&Move<'_>, &mut Scratch, &mut Outcome) -> DVec2,
        step: &Move<'_>,
        scratch: &mut Scratch,
    ) -> DVec2 {
        let end = mover(step, scratch, &mut self.last);
        self.last.name_most_touched(step, &scratch.near, end);
        if let Some(ground) = self.last.ground.filter(|_| !step.last.contacts.below) {
            let point = ground.carrying_point(end, step.settings.size.as_dvec2() / 2.0);
            self.last.platform_velocity = step.velocity_of(ground.collider, point);
        }
        self.motor.react(&self.last);
        end
    }

    /// A classic has its own velocity code, and the motor only keeps the result.
    fn drive_classic(
        &mut self,
        classic: fn(classic::Step<'_>) -> DVec2,
        step: &Move<'_>,
        jumps: bool,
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
            jumps,
            dt: step.dt,
        });
        self.classic_normal = memory.normal;
        self.motor.set_velocity(memory.velocity, BVec2::TRUE);
        end
    }
}

fn usable_displacement(displacement: Vec2, settings: &Settings) -> DVec2 {
    /// Metres. The rest of a longer move is dropped.
    const LONGEST_MOVE: f64 = 10_000.0;
    let longest = LONGEST_MOVE * f64::from(settings.length_unit);
    let usable = |part: f32| if part.is_nan() { 0.0 } else { f64::from(part).max(-longest).min(longest) };
    DVec2::new(usable(displacement.x), usable(displacement.y))
}
