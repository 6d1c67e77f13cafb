//! The motor: held input in, a wanted displacement out. It knows the world only by what the last move touched.

mod verbs;

use super::outcome::Outcome;
use super::{Input, MotorSettings};
use crate::motor::DELIBERATE;
use crate::motor::{Arc, Dash, DashRules, Easing, Fall, Jump, Smoothed, slowed_by};
use crate::tolerance::TIMER_SLACK;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Seconds after a wall jump in which steering is ignored, so that the jump leaves the wall.
const PUSH_OFF_TIME: f32 = 0.15;

/// How a move is to be made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum MoveMode {
    /// Along the ground, or through the air.
    #[default]
    Free,
    /// On a ladder.
    Ladder,
    /// Down through the one-way platform under the feet.
    Drop,
    /// Only as the solids take it.
    Ride,
}

/// What the motor asks of one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Wish {
    /// On the ground, x is measured along the surface and a negative y is ignored.
    pub displacement: Vec2,
    pub mode: MoveMode,
    pub jumped: bool,
    pub dashed: bool,
    /// `None` leaves it as it is.
    pub crouches: Option<bool>,
    /// The downward speed that this tick adds.
    pub fall_gain: f32,
    /// The displacement includes the [drift](Motor::drift).
    pub drifts: bool,
}

/// A wall that was just touched.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Wall {
    /// -1 on the left, 1 on the right.
    side: f32,
    speed: f32,
    age: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Motor {
    run: Smoothed,
    jump: Jump,
    /// The sideways input of the latest tick.
    steering: f32,
    dash: Dash,
    faces_left: bool,
    wall: Option<Wall>,
    /// Seconds left in which a wall jump ignores steering.
    push_off: f32,
    /// Seconds left in which the game has locked the steering.
    locked: f32,
    /// It keeps the sideways speed of a launch.
    is_coasting: bool,
    /// The velocity of what was last stood on.
    platform_velocity: Vec2,
    /// Sideways speed kept from that platform, until the next ground, or a wall that is slower.
    momentum: f32,
    /// A jump or the game has given this flight its momentum.
    has_momentum: bool,
    /// A jump off a ladder cannot take one again until it stops rising.
    leaving_ladder: bool,
    /// Seconds left in which a character that was knocked off a ladder takes none.
    ladder_wait: f32,
    /// It has steered since the latest move, so its timers have run.
    has_steered: bool,
    /// It steered that move.
    was_steered: bool,
}

impl Motor {
    pub fn velocity(&self) -> Vec2 {
        Vec2::new(self.run.speed + self.momentum, self.jump.speed)
    }

    /// How far the momentum takes it in `dt`. A tick that begins on the ground or on a ladder is carried instead.
    pub fn drift(&self, last: &Outcome, dt: f32) -> f32 {
        if last.is_carried() { 0.0 } else { self.momentum * dt }
    }

    /// Whether the next move is likely to be its own, and not the game's.
    pub fn is_in_use(&self) -> bool {
        self.has_steered || self.was_steered
    }

    pub fn facing(&self) -> f32 {
        if self.faces_left { -1.0 } else { 1.0 }
    }

    pub fn is_dashing(&self) -> bool {
        self.dash.is_on()
    }

    /// Reads the jump button for a controller that has its own motor. True on the tick of a press.
    pub fn is_press(&mut self, input: Input, dt: f32) -> bool {
        self.has_steered = true;
        self.jump.read_button(input.jump, 0.0, dt)
    }

    #[inline]
    pub fn steer(&mut self, settings: &MotorSettings, input: Input, last: &Outcome, dt: f32) -> Wish {
        let arc = Arc::new(settings.jump_height, settings.time_to_apex);
        self.jump.weigh(arc.gravity, last.contacts.below, dt);
        let is_press = self.jump.read_button(input.jump, settings.jump_buffer, dt);
        let is_locked = self.locked > TIMER_SLACK * dt;
        let input = if is_locked { Input { x: 0.0, y: 0.0, ..input } } else { input };
        self.pass_time(settings, last, dt);
        (self.steering, self.has_steered) = (input.x, true);
        if let Some(dash) = self.dash(settings, input, last, dt) {
            return dash;
        }

        let drops = is_press && input.y < -DELIBERATE && last.ground.is_some_and(|ground| ground.is_one_way);
        if drops {
            self.drop_through(settings, last);
        }
        let jumped = self.jump.is_wanted() && self.try_jump(settings, arc, last);
        if !drops && !jumped && self.holds_ladder(input, last) {
            return self.climb(settings, input, dt);
        }
        self.jump.cut_if_released(arc, settings.min_jump_height);
        let is_sliding = settings.wall_jump && last.wall_side * input.x > 0.0 && !last.contacts.below;
        let max_speed =
            settings.max_fall_speed.min(if is_sliding { settings.wall_slide_speed } else { f32::INFINITY });
        // On the tick of a jump from a platform, the platform still carries the character.
        let carried = if jumped && last.is_carried() { self.kept_by_a_jump(settings).y } else { 0.0 };
        let (fall, speed) =
            (Fall { gravity: arc.gravity, fall_gravity: settings.fall_gravity, max_speed }, self.jump.speed);
        let rise = self.jump.fall(fall, dt) - carried * dt;
        let run = if is_locked {
            self.run.speed
        } else {
            self.run(settings, last.contacts.below && speed <= 0.0, dt)
        };
        // A drop through a slope goes straight down at first; running downhill would lift the feet back over it.
        let run = if drops && last.contacts.ground_normal.x != 0.0 { 0.0 } else { run };
        Wish {
            displacement: Vec2::new(run * dt + self.drift(last, dt), rise),
            mode: if drops { MoveMode::Drop } else { MoveMode::Free },
            jumped,
            fall_gain: (speed - self.jump.speed).max(0.0),
            drifts: true,
            ..Wish::default()
        }
    }

    /// Runs the timers for a move that it did not steer.
    #[inline]
    pub fn catch_up(&mut self, settings: &MotorSettings, last: &Outcome, dt: f32) {
        self.was_steered = std::mem::take(&mut self.has_steered);
        if !self.was_steered {
            self.jump.wait(settings.jump_buffer, dt);
            self.pass_time(settings, last, dt);
            self.push_off = (self.push_off - dt).max(0.0);
            self.end_dash();
        }
    }

    /// This tick of a dash, if one begins or is under way.
    #[inline]
    fn dash(&mut self, settings: &MotorSettings, input: Input, last: &Outcome, dt: f32) -> Option<Wish> {
        if input.x != 0.0 && !self.dash.is_on() {
            self.faces_left = input.x < 0.0;
        }
        let rules = DashRules {
            distance: settings.dash_distance,
            time: settings.dash_time,
            in_air: settings.air_dashes,
        };
        let dashed = self.dash.read_button(input.dash) && self.dash.try_begin(rules, self.is_supported(last));
        let distance = self.dash.is_on().then(|| self.dash.advance(dt) * self.facing())?;
        let steered = (input.x * self.facing()).max(0.0) * self.facing() * settings.speed;
        self.run = Smoothed::at(if self.dash.is_on() { distance / dt } else { steered });
        self.jump.stop();
        (self.momentum, self.push_off, self.is_coasting) = (0.0, 0.0, false);
        Some(Wish { displacement: Vec2::X * distance, dashed, ..Wish::default() })
    }

    /// Ends a dash early, and with it the speed of the dash.
    fn end_dash(&mut self) {
        if self.dash.is_on() {
            self.dash.end();
            self.run = Smoothed::default();
        }
    }

    /// Takes in what the move met.
    pub fn react(&mut self, outcome: &Outcome) {
        let contacts = &outcome.contacts;
        if contacts.below || contacts.crushed || (contacts.above && self.jump.speed > 0.0) {
            self.jump.stop();
        }
        if outcome.is_carried() {
            // The momentum ends here. A run that it had outweighed would show at once, as a jerk against the steering.
            if self.momentum != 0.0 && self.run.speed * self.steering <= 0.0 {
                self.run.speed = slowed_by(self.run.speed, self.momentum - outcome.platform_velocity.x);
            }
            (self.momentum, self.push_off, self.platform_velocity) = (0.0, 0.0, outcome.platform_velocity);
            (self.is_coasting, self.has_momentum) = (false, false);
            self.refill_air_moves();
        }
        if outcome.blocked_side * self.momentum > 0.0 {
            self.momentum = slowed_by(self.momentum, outcome.wall_speed - self.momentum);
        }
        // Speed is kept while the player pushes on, so that a jump over the wall carries on at once.
        let pushes_on = outcome.blocked_side * self.steering > 0.0 || self.dash.is_on();
        if outcome.blocked_side * self.run.speed > 0.0 && !pushes_on {
            self.run = Smoothed::default();
        }
    }

    fn is_supported(&self, last: &Outcome) -> bool {
        last.is_carried() && self.jump.speed <= 0.0
    }

    /// Runs the timers, and remembers what there is to jump from.
    fn pass_time(&mut self, settings: &MotorSettings, last: &Outcome, dt: f32) {
        let is_supported = self.is_supported(last);
        (self.locked, self.ladder_wait) = ((self.locked - dt).max(0.0), (self.ladder_wait - dt).max(0.0));
        self.jump.read_support(is_supported, settings.coyote_time, dt);
        self.leaving_ladder &= self.jump.speed > 0.0;
        // A walk or a throw off a platform keeps all its speed, or a fast one would catch the character up again.
        if !is_supported && !self.has_momentum && last.platform_velocity != Vec2::ZERO {
            self.momentum = last.platform_velocity.x;
        }
        if is_supported {
            self.wall = None;
        } else if last.wall_side != 0.0 {
            self.wall = Some(Wall { side: last.wall_side, speed: last.wall_speed, age: 0.0 });
        } else if let Some(wall) = self.wall {
            self.wall =
                Some(Wall { age: wall.age + dt, ..wall }).filter(|wall| wall.age <= settings.coyote_time);
        }
    }

    /// Starts the fall as fast as the platform can fall away under the feet, so that they stay beneath it.
    fn drop_through(&mut self, settings: &MotorSettings, last: &Outcome) {
        let steepness = (last.contacts.ground_normal.x / last.contacts.ground_normal.y).abs();
        let sideways = settings.speed + self.platform_velocity.x.abs();
        self.jump.cancel();
        self.jump.speed = last.platform_velocity.y.min(0.0) - sideways * steepness;
    }

    fn kept_by_a_jump(&self, settings: &MotorSettings) -> Vec2 {
        self.platform_velocity.with_y(self.platform_velocity.y.max(0.0)) * settings.platform_momentum
    }

    /// Jumps from the ground, else from a wall, else from the air.
    fn try_jump(&mut self, settings: &MotorSettings, arc: Arc, last: &Outcome) -> bool {
        if self.jump.is_supported() {
            let kept = self.kept_by_a_jump(settings);
            self.jump.launch(arc.launch_speed + kept.y);
            (self.momentum, self.leaving_ladder) = (kept.x, last.contacts.on_ladder);
        } else if let Some(wall) = self.wall.take_if(|_| settings.wall_jump) {
            self.jump.cancel();
            let speed = arc.speed_to_rise(settings.jump_height * settings.wall_jump_share);
            if !self.jump.is_launched_faster_than(speed) {
                self.jump.throw(speed);
            }
            (self.run, self.push_off) = (Smoothed::at(-wall.side * settings.speed), PUSH_OFF_TIME);
            self.momentum = self.momentum.clamp(wall.speed.min(0.0), wall.speed.max(0.0));
            self.is_coasting = false;
        } else if !self.jump.try_air_jump(arc, settings.min_jump_height, settings.air_jumps) {
            return false;
        }
        self.has_momentum = true;
        true
    }

    fn holds_ladder(&self, input: Input, last: &Outcome) -> bool {
        let takes = (input.y > DELIBERATE && last.ladder.leads_up)
            || (input.y < -DELIBERATE && last.ladder.leads_down);
        (takes || last.contacts.on_ladder) && !self.leaving_ladder && self.ladder_wait == 0.0
    }

    fn climb(&mut self, settings: &MotorSettings, input: Input, dt: f32) -> Wish {
        let velocity =
            Vec2::new(input.x * settings.ladder_speed.min(settings.speed), input.y * settings.ladder_speed);
        self.jump.stop();
        self.run = Smoothed::at(velocity.x);
        // The grip ends a flight, even if this same move climbs off the side again.
        (self.momentum, self.has_momentum) = (0.0, false);
        Wish { displacement: velocity * dt, mode: MoveMode::Ladder, ..Wish::default() }
    }

    /// The mean sideways speed of this tick.
    fn run(&mut self, settings: &MotorSettings, is_grounded: bool, dt: f32) -> f32 {
        if self.push_off > 0.0 {
            self.push_off -= dt;
            return self.run.speed;
        }
        let target = self.steering * settings.speed;
        self.is_coasting &= target * self.run.speed >= 0.0 && target.abs() <= self.run.speed.abs();
        let easing = Easing::new(is_grounded, settings.ground_accel_time, settings.air_accel_time);
        if self.is_coasting { self.run.speed } else { self.run.approach(target, settings.speed, easing, dt) }
    }
}
