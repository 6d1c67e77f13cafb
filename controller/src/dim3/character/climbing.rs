//! The changes of state: taking a wall, and each way of leaving it.

use super::tick::Tick;
use super::{Mode, Regrab};
use crate::dim3::anchor::Anchor;
use crate::dim3::free::{GroundContact, Moved, snap_to_ground};
use crate::dim3::motor::{Controls, Run, Wish, forward, wrapped, yaw_of};
use crate::dim3::wall::{
    Approach, Climbed, Course, Effort, Heading, Hold, Mantle, Progress, Stall, approach, confirm,
    is_back_down,
};
use crate::dim3::{Input, Refusal, Settings};
use crate::tolerance::TIMER_SLACK;
use crate::{ColliderId, Event};
use glam::{DVec2, DVec3, Vec2};

/// Forward must be held at least this far to take a wall, so that a drifting stick does not.
pub(super) const LEAST_PUSH: f32 = 0.1;
/// A character that walls hold to this share of its speed runs past nothing, however they are turned.
const STOPPED: f64 = 0.05;
/// Degrees a second at which a climber turns to face the wall, unless rounding a corner needs more.
const FACING_SPEED: f64 = 720.0;
/// Metres a second at which a climber closes on its offset, if it climbs more slowly than this.
const SLOWEST_APPROACH: f32 = 0.5;

impl Tick<'_> {
    /// Times the push at a wall, and takes the wall when the hold time is up and no launch still lifts it.
    pub fn look_for_wall(&mut self) {
        let (heading, character) = (self.heading(), &mut *self.character);
        let pushed_for = std::mem::take(&mut character.pushed_for) + self.controls.dt;
        let is_pushing = self.controls.input.y >= LEAST_PUSH;
        character.regrab.advance(is_pushing, character.is_grounded(), self.controls.dt);
        character.dead_end = character.dead_end.filter(|_| is_pushing && character.motor.jump.speed <= 0.0);
        let is_busy =
            character.motor.run.is_committed() || character.motor.is_dashing() || character.is_crouched;
        if !is_pushing || self.controls.input.drop || character.regrab.is_waiting() || is_busy {
            return;
        }
        let (feet, is_launched) = (character.feet, character.motor.is_launched());
        let is_due =
            pushed_for + TIMER_SLACK * self.controls.dt >= self.settings.climb.hold_time && !is_launched;
        let taken = approach(&mut self.terrain, feet, heading).and_then(|hold| {
            self.character.pushed_for = pushed_for;
            let way_on = if is_due {
                confirm(&mut self.terrain, feet, hold)
            } else {
                self.catch_ledge(hold).map(Approach::Mantle).ok_or(None)
            };
            Ok((hold, way_on?))
        });
        let (dead_end, body) = (self.character.dead_end, self.terrain.body);
        match taken {
            Ok((_, Approach::Climb(hold))) if dead_end.is_some_and(|wall| wall.is_near(&hold, &body)) => {
                return self.character.refusal = Some(Refusal::Blocked);
            }
            Ok((_, Approach::Climb(hold))) => self.hold_on(hold, Vec2::ZERO, Stall::default()),
            Ok((hold, Approach::Mantle(mantle))) => self.reach_ledge(hold, mantle),
            Err(refusal) => return self.character.refusal = refusal,
        }
        let character = &mut *self.character;
        (character.pushed_for, character.ground_normal, character.course) = (0.0, None, Course::default());
        character.motor.take_hold();
        self.events.add_if(true, Event::Grab);
    }

    fn heading(&self) -> Heading {
        let character = &*self.character;
        let push = self.controls.push(character.yaw);
        let asked = push.length() * f64::from(self.settings.motor.speed);
        let speed = (character.actual_velocity - character.carried).with_y(0.0).length();
        let is_stopped = character.against_wall && f64::from(speed) < STOPPED * asked;
        let is_arriving = character.pushed_for == 0.0 && asked > 0.0 && !is_stopped;
        Heading {
            facing: forward(character.yaw),
            push: push.normalize_or_zero(),
            run_up: if is_arriving {
                (character.motor.run.velocity().as_dvec3() / asked).clamp_length_max(1.0)
            } else {
                DVec3::ZERO
            },
            ground: character.ground_normal.map_or(DVec3::Y, |normal| normal.as_dvec3()),
        }
    }

    /// With `ledge_assist`, the mantle onto a ledge that is met in the air, unless the jump will clear it.
    fn catch_ledge(&mut self, hold: Hold) -> Option<Mantle> {
        let (feet, motor) = (self.character.feet, self.settings.motor);
        if !self.settings.climb.ledge_assist || self.character.is_grounded() {
            return None;
        }
        let Ok(Approach::Mantle(mantle)) = confirm(&mut self.terrain, feet, hold) else { return None };
        let rise = self.character.motor.jump.speed.max(0.0) * motor.time_to_apex;
        let still_to_rise = rise * rise / (4.0 * motor.jump_height);
        (mantle.landing().y > feet.y + f64::from(still_to_rise)).then_some(mantle)
    }

    /// What this tick asks of a character on the wall of `hold`.
    pub fn effort(&self, hold: Hold) -> Effort {
        let (Controls { input, dt, .. }, settings) = (self.controls, self.settings);
        let built_in = velocity_on_wall(settings, input) * dt;
        let steered = input.root_motion.map_or(built_in, |root| root.truncate()).as_dvec2();
        let wanted = self.given.map_or(steered, |by| DVec2::new(by.dot(hold.right()), by.dot(hold.up())));
        let approach = settings.climb.climb_speed.max(SLOWEST_APPROACH * settings.length_unit) * dt;
        let course = Some(self.character.course).filter(|course| course.is_kept_by(wanted));
        Effort { wanted, approach: approach.into(), course }
    }

    /// Takes the feet to where `effort` has led, on the wall of `hold`.
    pub fn reach(&mut self, feet: DVec3, hold: Hold, effort: Effort) {
        let (moved, width) = (feet - self.character.feet, 2.0 * self.terrain.body.radius);
        self.character.course =
            effort.course.unwrap_or_default().after(effort.wanted, moved, hold.outward(), width);
        self.character.feet = feet;
    }

    pub fn move_on_wall(&mut self, hold: Hold, mut stall: Stall) {
        let Controls { input, dt, .. } = self.controls;
        if self.character.motor.jump.is_wanted() {
            return self.jump_off(hold);
        }
        if input.drop {
            return self.let_go(None);
        }
        let (stick, effort @ Effort { wanted, .. }) = (Vec2::new(input.x, input.y), self.effort(hold));
        let climbed = stall.climb(&mut self.terrain, self.character.feet, hold, effort, dt.into());
        self.character.refusal = climbed.refusal;
        self.reach(climbed.feet, climbed.hold.unwrap_or(hold), effort);
        match climbed {
            Climbed { mantle: Some(mantle), .. } => self.reach_ledge(climbed.hold.unwrap_or(hold), mantle),
            Climbed { floor: None, hold: Some(hold), went, .. } => {
                // An animation that drives the move must start before there is a move to report.
                let rate = |axis: usize| {
                    let is_blocked = wanted[axis] != 0.0 && !went[axis];
                    if is_blocked || stick[axis] == 0.0 { 0.0 } else { stick[axis].signum() }
                };
                let facing = hold.facing(&mut self.terrain, climbed.feet);
                self.face(-facing, wanted);
                self.hold_on(hold, Vec2::new(rate(0), rate(1)), stall);
            }
            Climbed { floor, .. } => {
                // A wall that is lost on the way up would only be climbed and lost again.
                self.character.dead_end = (wanted.y > 0.0).then_some(hold);
                self.let_go(floor);
            }
        }
    }

    pub fn move_in_mantle(&mut self, mut mantle: Mantle) {
        if self.controls.input.drop {
            return self.let_go(None);
        }
        let by_time = f64::from(self.controls.dt / self.settings.climb.mantle_time);
        let share = self
            .controls
            .input
            .root_motion
            .map_or(by_time, |root| f64::from(root.length()) / mantle.length());
        let progress = mantle.advance(&mut self.terrain, &mut self.character.feet, share.min(1.0));
        self.face(mantle.outward, DVec2::ZERO);
        if progress == Progress::Going {
            self.attach(Mode::Mantling(mantle), mantle.collider);
        } else {
            if progress == Progress::Blocked {
                self.character.regrab = Regrab::LET_GO;
            }
            let ground = snap_to_ground(&mut self.terrain, self.character.feet, 0.0).ground;
            self.release(ground);
        }
    }

    pub fn hold_on(&mut self, hold: Hold, rates: Vec2, stall: Stall) {
        self.attach(Mode::OnWall { hold, rates, stall }, hold.collider);
    }

    pub fn begin_mantle(&mut self, hold: Hold, mantle: Mantle) {
        self.character.dead_end =
            is_back_down(&self.terrain.body, self.character.feet, &hold, mantle.landing()).then_some(hold);
        self.attach(Mode::Mantling(mantle), mantle.collider);
        self.events.add_if(true, Event::Mantle);
    }

    pub fn attach(&mut self, mode: Mode, collider: ColliderId) {
        self.character.mode = mode;
        self.character.anchor = Anchor::on(collider, self.terrain.world);
    }

    /// Leaves the wall, and does not take one again at once.
    pub fn let_go(&mut self, floor: Option<GroundContact>) {
        self.character.regrab = Regrab::LET_GO;
        self.release(floor);
    }

    fn release(&mut self, floor: Option<GroundContact>) {
        self.character.mode = Mode::Free;
        self.stand_on(floor);
        self.events.add_if(true, Event::Release);
        self.events.add_if(floor.is_some(), Event::Land);
    }

    /// Springs away from the wall. The input does not steer until the top of the jump.
    fn jump_off(&mut self, hold: Hold) {
        let away = hold.outward() * f64::from(self.settings.climb.jump_off_speed);
        self.release(None);
        let motor = &mut self.character.motor;
        motor.run = Run::committed(away, self.settings.motor.time_to_apex);
        motor.jump_off(&self.controls);
        let wish = Wish { jumped: true, ..motor.fly(&self.controls, away * f64::from(self.controls.dt)) };
        self.go(Moved::at(self.character.feet, None), self.given.map_or(wish, |by| wish.by(by, false)));
    }

    /// Turns towards a wall, fast enough to keep up with a `wanted` move round its corner.
    pub fn face(&mut self, outward: DVec3, wanted: DVec2) {
        let round_corner = (wanted.x.abs() / self.terrain.body.wall_offset).to_degrees();
        let most = (FACING_SPEED * f64::from(self.controls.dt)).max(round_corner);
        let turn = wrapped(yaw_of(-outward) - self.character.yaw);
        self.character.yaw = wrapped(self.character.yaw + turn.max(-most).min(most));
    }
}

/// What the stick asks for on a wall: to the right, and up.
pub(super) fn velocity_on_wall(settings: &Settings, input: Input) -> Vec2 {
    Vec2::new(input.x * settings.climb.side_speed, input.y * settings.climb.climb_speed)
}
