//! The motor: held input in, a wanted displacement out. It knows the world only by what the last move touched.

use super::outcome::Outcome;
use super::{Input, MotorSettings};
use crate::motor::{Arc, Jump, Smoothed};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// An axis pushed further than this means up or down, so that a stick held sideways does not.
const DELIBERATE: f32 = 0.3;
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
}

/// What the motor asks of one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Wish {
    /// On the ground, x is measured along the surface and a negative y is ignored.
    pub displacement: Vec2,
    pub mode: MoveMode,
    pub jumped: bool,
}

/// A wall that was just touched.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Wall {
    /// -1 on the left, 1 on the right.
    side: f32,
    age: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Motor {
    run: Smoothed,
    jump: Jump,
    /// The sideways input of the latest tick.
    steering: f32,
    air_jumps_used: u32,
    wall: Option<Wall>,
    /// Seconds left in which a wall jump ignores steering.
    push_off: f32,
    /// The velocity of what was last stood on.
    platform_velocity: Vec2,
    /// Sideways speed kept from that platform, until the next ground or wall.
    momentum: f32,
    /// A jump off a ladder cannot take one again until it stops rising.
    leaving_ladder: bool,
}

impl Motor {
    pub fn velocity(&self) -> Vec2 {
        Vec2::new(self.run.speed + self.momentum, self.jump.speed)
    }

    pub fn set_velocity(&mut self, velocity: Vec2) {
        self.jump.stop();
        (self.run, self.jump.speed, self.momentum) = (Smoothed::at(velocity.x), velocity.y, 0.0);
        if velocity.y > 0.0 {
            self.jump.cancel();
            self.leaving_ladder = true;
        }
    }

    /// Reads the jump button for a controller that has its own motor. True on the tick of a press.
    pub fn is_press(&mut self, input: Input, dt: f32) -> bool {
        self.jump.read_button(input.jump, 0.0, dt)
    }

    pub fn steer(&mut self, settings: &MotorSettings, input: Input, last: &Outcome, dt: f32) -> Wish {
        let arc = Arc::new(settings.jump_height, settings.time_to_apex);
        let is_press = self.jump.read_button(input.jump, settings.jump_buffer, dt);
        self.remember_support(settings, last, dt);
        self.steering = input.x;

        let drops = is_press && input.y < -DELIBERATE && last.ground.is_some_and(|ground| ground.is_one_way);
        if drops {
            self.drop_through(settings, last);
        }
        let jumped = self.jump.is_wanted() && self.try_jump(settings, arc, last, is_press);
        if !drops && !jumped && self.holds_ladder(input, last) {
            return self.climb(settings, input, dt);
        }
        self.jump.cut_if_released(arc, settings.min_jump_height);
        let is_sliding = settings.wall_jump && last.wall_side * input.x > 0.0 && !last.contacts.below;
        let max_fall_speed =
            settings.max_fall_speed.min(if is_sliding { settings.wall_slide_speed } else { f32::INFINITY });
        // On the tick of a jump from a platform, the platform still carries the character.
        let carried = if jumped && last.contacts.below { self.kept_by_a_jump(settings) } else { Vec2::ZERO };
        let rise = self.jump.fall(arc.gravity, max_fall_speed, dt) - carried.y * dt;
        let run =
            self.run(settings, input.x, last.contacts.below && !jumped, dt) + (self.momentum - carried.x);
        // A drop through a slope goes straight down at first; running downhill would lift the feet back over it.
        let run = if drops && last.contacts.ground_normal.x != 0.0 { 0.0 } else { run };
        Wish {
            displacement: Vec2::new(run * dt, rise),
            mode: if drops { MoveMode::Drop } else { MoveMode::Free },
            jumped,
        }
    }

    /// Takes in what the move met.
    pub fn react(&mut self, outcome: &Outcome) {
        let contacts = &outcome.contacts;
        if contacts.below || contacts.crushed || (contacts.above && self.jump.speed > 0.0) {
            self.jump.stop();
        }
        if contacts.below || contacts.on_ladder {
            (self.momentum, self.push_off, self.platform_velocity) = (0.0, 0.0, outcome.platform_velocity);
        }
        if outcome.blocked_side * self.momentum > 0.0 {
            self.momentum = 0.0;
        }
        // Speed is kept while the player pushes on, so that a jump over the wall carries on at once.
        if outcome.blocked_side * self.run.speed > 0.0 && outcome.blocked_side * self.steering <= 0.0 {
            self.run = Smoothed::default();
        }
    }

    fn remember_support(&mut self, settings: &MotorSettings, last: &Outcome, dt: f32) {
        let is_supported = (last.contacts.below || last.contacts.on_ladder) && self.jump.speed <= 0.0;
        self.jump.read_support(is_supported, settings.coyote_time, dt);
        self.leaving_ladder &= self.jump.speed > 0.0;
        // A walk off a platform keeps all its speed, or a fast one would catch the character up again.
        if !is_supported && self.jump.speed <= 0.0 && last.platform_velocity != Vec2::ZERO {
            self.momentum = last.platform_velocity.x;
        }
        if is_supported {
            (self.air_jumps_used, self.wall) = (0, None);
        } else if last.wall_side != 0.0 {
            self.wall = Some(Wall { side: last.wall_side, age: 0.0 });
        } else if let Some(wall) = self.wall {
            self.wall =
                Some(Wall { age: wall.age + dt, ..wall }).filter(|wall| wall.age <= settings.coyote_time);
        }
    }

    /// Starts the fall as fast as the platform can fall away under the feet, so that they stay beneath it.
    fn drop_through(&mut self, settings: &MotorSettings, last: &Outcome) {
        let steepness = (last.contacts.ground_normal.x / last.contacts.ground_normal.y).abs();
        let sideways = settings.speed + last.platform_velocity.x.abs();
        self.jump.cancel();
        self.jump.speed = last.platform_velocity.y.min(0.0) - sideways * steepness;
    }

    fn kept_by_a_jump(&self, settings: &MotorSettings) -> Vec2 {
        self.platform_velocity.with_y(self.platform_velocity.y.max(0.0)) * settings.platform_momentum
    }

    /// Jumps from the ground, else from a wall, else from the air.
    fn try_jump(&mut self, settings: &MotorSettings, arc: Arc, last: &Outcome, is_press: bool) -> bool {
        if self.jump.is_supported() {
            let kept = self.kept_by_a_jump(settings);
            self.jump.launch(arc.launch_speed + kept.y);
            (self.momentum, self.leaving_ladder) = (kept.x, last.contacts.on_ladder);
        } else if let Some(wall) = self.wall.take_if(|_| settings.wall_jump) {
            self.jump.cancel();
            self.jump.stop();
            self.jump.speed = arc.speed_to_rise(settings.jump_height * settings.wall_jump_share);
            (self.run, self.momentum, self.push_off) =
                (Smoothed::at(-wall.side * settings.speed), 0.0, PUSH_OFF_TIME);
        } else if is_press && self.air_jumps_used < settings.air_jumps {
            self.air_jumps_used += 1;
            self.jump.launch(arc.launch_speed);
        } else {
            return false;
        }
        true
    }

    fn holds_ladder(&self, input: Input, last: &Outcome) -> bool {
        let takes = (input.y > DELIBERATE && last.ladder.leads_up)
            || (input.y < -DELIBERATE && last.ladder.leads_down);
        (takes || last.contacts.on_ladder) && !self.leaving_ladder
    }

    fn climb(&mut self, settings: &MotorSettings, input: Input, dt: f32) -> Wish {
        let velocity =
            Vec2::new(input.x * settings.ladder_speed.min(settings.speed), input.y * settings.ladder_speed);
        self.jump.stop();
        self.run = Smoothed::at(velocity.x);
        Wish { displacement: velocity * dt, mode: MoveMode::Ladder, jumped: false }
    }

    /// The mean sideways speed of this tick.
    fn run(&mut self, settings: &MotorSettings, steering: f32, is_grounded: bool, dt: f32) -> f32 {
        if self.push_off > 0.0 {
            self.push_off -= dt;
            return self.run.speed;
        }
        let time = if is_grounded { settings.ground_accel_time } else { settings.air_accel_time };
        self.run.approach(steering * settings.speed, settings.speed, time, dt)
    }
}
