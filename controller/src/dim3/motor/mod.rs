//! Held input to a wanted move. The motor never sees the world, so any mover can be put behind it.

mod controls;
mod momentum;
mod run;
mod verbs;

pub(super) use controls::{Controls, forward, rotation_of, turned, wrapped, yaw_of};
pub(super) use run::Run;

use super::geometry::level;
use super::{Input, MotorSettings};
use crate::motor::{Dash, DashRules, Easing, Fall, Jump};
use crate::tolerance::TIMER_SLACK;
use glam::{DVec3, Vec3};
use momentum::Momentum;
use serde::{Deserialize, Serialize};

/// A motor's state, but for the yaw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Motor {
    pub run: Run,
    pub jump: Jump,
    pub momentum: Momentum,
    /// The latest move was its own, and not the game's.
    pub was_steered: bool,
    dash: Dash,
    /// Seconds left in which the game has locked the steering.
    locked: f32,
    /// What full gravity would have left of the upward speed of a launch.
    launch_left: f32,
}

/// What the motor asks of a free tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Wish {
    /// The level move of the legs.
    pub across: DVec3,
    /// The whole move through the air, unless it walks.
    pub flight: Option<DVec3>,
    /// How much of that flight's rise the solids have made already.
    pub lifted: f64,
    pub jumped: bool,
    pub dashed: bool,
    /// A dash is under way.
    pub is_dashing: bool,
    /// The downward speed that this tick adds.
    pub fall_gain: f32,
}

impl Wish {
    /// The same, by a `displacement` of the game's own.
    pub fn by(self, displacement: DVec3, is_grounded: bool) -> Self {
        let flight = (!is_grounded || displacement.y > 0.0).then_some(displacement);
        Self { across: level(displacement), flight, ..self }
    }

    /// The same, less what goes against the level unit vector `way`.
    pub fn not_against(self, way: DVec3) -> Self {
        let slide = |by: DVec3| by - way * by.dot(way).min(0.0);
        Self { across: slide(self.across), flight: self.flight.map(slide), ..self }
    }
}

impl Motor {
    pub fn velocity(&self) -> Vec3 {
        self.run.velocity().with_y(self.jump.speed)
    }

    pub fn is_dashing(&self) -> bool {
        self.dash.is_on()
    }

    /// Whether a launch still lifts it. With little gravity that would never end, so the time is that of full gravity.
    pub fn is_launched(&self) -> bool {
        self.launch_left > 0.0 && self.jump.is_launched_faster_than(0.0)
    }

    /// Begins a tick: reads the buttons of `input`, if there is any, and runs the timers.
    pub fn read(&mut self, settings: MotorSettings, input: Option<Input>, dt: f32) -> Controls {
        let is_locked = self.locked > TIMER_SLACK * dt;
        self.locked = (self.locked - dt).max(0.0);
        let mut controls = Controls { settings, input: Input::default(), dt, is_locked, dashes: false };
        self.launch_left = (self.launch_left - controls.arc().gravity * dt).max(0.0);
        let Some(input) = input else {
            self.jump.wait(settings.jump_buffer, dt);
            return controls;
        };
        self.jump.read_button(input.jump, settings.jump_buffer, dt);
        controls.dashes = self.dash.read_button(input.dash);
        controls.input = if is_locked { Input { x: 0.0, y: 0.0, direction: None, ..input } } else { input };
        controls
    }

    /// The move of a free character that faces `yaw`.
    pub fn steer(&mut self, controls: &Controls, yaw: f64, is_grounded: bool) -> Wish {
        self.remember_support(controls, is_grounded);
        if let Some(dash) = self.dash(controls, yaw, is_grounded) {
            return dash;
        }
        let jumped = self.try_jump(controls);
        let by_motor = self.run(controls, yaw, is_grounded && !jumped);
        let root_motion = controls.input.root_motion.filter(|_| !self.run.is_coasting());
        let across = root_motion.map_or(by_motor, |root| turned(yaw, level(root.as_dvec3())));
        if is_grounded && !jumped {
            Wish { across, ..Wish::default() }
        } else {
            Wish { jumped, ..self.fly(controls, across) }
        }
    }

    /// A tick in which the character cannot move. A dash or a jump ends, but the legs and gravity work on, as against a wall.
    /// The fall gets no faster than that of a jump.
    pub fn strain(&mut self, controls: &Controls, yaw: f64, is_grounded: bool) {
        self.end_dash();
        self.jump.speed = self.jump.speed.min(0.0).max(-controls.arc().launch_speed);
        self.run(controls, yaw, is_grounded);
        if !is_grounded {
            self.fly(controls, DVec3::ZERO);
        }
    }

    /// A free tick that something else steers.
    pub fn rest(&mut self, controls: &Controls, is_grounded: bool) {
        self.remember_support(controls, is_grounded);
        self.run.wait(controls.dt);
        self.end_dash();
    }

    /// A tick in the air, in which the legs go `across`.
    pub fn fly(&mut self, controls: &Controls, across: DVec3) -> Wish {
        let (Controls { settings, dt, .. }, arc) = (*controls, controls.arc());
        self.jump.cut_if_released(arc, settings.min_jump_height);
        let fall = Fall {
            gravity: arc.gravity,
            fall_gravity: settings.fall_gravity,
            max_speed: settings.max_fall_speed,
        };
        let (speed, rise) = (self.jump.speed, self.jump.fall(fall, dt));
        let flight = Some(across.with_y(rise.into()) + self.momentum.drift(dt));
        Wish { across, flight, fall_gain: (speed - self.jump.speed).max(0.0), ..Wish::default() }
    }

    /// Starts a jump from the ground or a wall.
    pub fn jump_off(&mut self, controls: &Controls) {
        self.jump.launch(controls.arc().launch_speed);
        self.momentum.launch(controls, &mut self.jump);
    }

    /// Comes to stand on ground.
    pub fn land(&mut self) {
        self.run.release();
        self.refill_air_moves();
    }

    /// Comes to rest on a wall.
    pub fn take_hold(&mut self) {
        self.dash.end();
        self.run = Run::default();
        self.jump.stop();
        self.jump.cancel();
        self.refill_air_moves();
    }

    /// The level move of the legs.
    fn run(&mut self, controls: &Controls, yaw: f64, is_grounded: bool) -> DVec3 {
        let Controls { settings, dt, .. } = *controls;
        let easing = Easing::new(is_grounded, settings.ground_accel_time, settings.air_accel_time);
        let target = (!controls.is_locked).then(|| controls.push(yaw) * f64::from(settings.speed));
        self.run.advance(target, settings.speed, easing, dt)
    }

    fn remember_support(&mut self, controls: &Controls, is_grounded: bool) {
        self.jump.read_support(is_grounded, controls.settings.coyote_time, controls.dt);
        if is_grounded {
            self.refill_air_moves();
        }
    }

    /// Jumps from ground that is, or just was, there, and else from the air. Returns whether it did.
    fn try_jump(&mut self, controls: &Controls) -> bool {
        let MotorSettings { min_jump_height, air_jumps, .. } = controls.settings;
        if self.jump.is_wanted() && self.jump.is_supported() {
            self.jump_off(controls);
        } else if self.jump.try_air_jump(controls.arc(), min_jump_height, air_jumps) {
            self.run.end_commitment();
        } else {
            return false;
        }
        true
    }

    /// This tick of a dash, if one begins or is under way.
    fn dash(&mut self, controls: &Controls, yaw: f64, is_grounded: bool) -> Option<Wish> {
        let settings = controls.settings;
        let rules = DashRules {
            distance: settings.dash_distance,
            time: settings.dash_time,
            in_air: settings.air_dashes,
        };
        let dashed = controls.dashes && self.dash.try_begin(rules, is_grounded);
        let distance = self.dash.is_on().then(|| f64::from(self.dash.advance(controls.dt)))?;
        let push = controls.push(yaw);
        let way = if dashed { push } else { self.run.velocity().as_dvec3() }.normalize_or(forward(yaw));
        let steered = push.dot(way).max(0.0) * f64::from(settings.speed);
        let speed = if self.dash.is_on() { distance / f64::from(controls.dt) } else { steered };
        (self.run, self.momentum) = (Run::committed(way * speed, 0.0), Momentum::default());
        self.jump.stop();
        Some(Wish { dashed, is_dashing: true, ..Wish::default() }.by(way * distance, is_grounded))
    }

    /// Ends a dash early, and with it the speed of the dash.
    fn end_dash(&mut self) {
        if self.dash.is_on() {
            self.dash.end();
            self.run = Run::default();
        }
    }
}
