//! What a scene's settings allow a character to do, in metres and seconds.

use super::V2;
use crate::controllers::{Allowance, Entrant};
use crate::referee::impetus::{Impetus, Moves};
use crate::referee::{CORE_INSET, gait};
use surefoot_controller::dim2::Settings;
use surefoot_scenes::Edition;

/// The core lies at least this much further in than the skin or shell.
const BEYOND_SKIN: f64 = 0.005;

pub(super) struct Limits {
    pub edition: Edition,
    pub half: V2,
    pub core: V2,
    pub dt: f64,
    /// The fastest that it may go along the ground. That is the motor's top speed, unless a dash or a spring adds to it.
    pub speed: f64,
    /// The motor's top speed.
    pub run_speed: f64,
    pub moves: Moves,
    /// From its feet to its head, when it stands and when it crouches.
    pub heights: [f64; 2],
    /// How far inside the box its core lies.
    inset: f64,
    pub ladder_speed: f64,
    /// On the way down.
    pub gravity: f64,
    /// The fastest that a jump from still ground rises.
    pub launch_speed: f64,
    pub max_fall_speed: f64,
    /// The longer of the two smoothing times.
    pub smoothing: f64,
    /// How long after a press a jump may still begin.
    pub jump_buffer: f64,
    pub step_height: f64,
    pub corner_correction: f64,
    /// A normal with at least this y is surely ground, uphill and down.
    pub surely_ground: f64,
    /// A normal with less y than this is surely too steep to stand on.
    pub surely_steep: f64,
}

impl Limits {
    pub fn new(settings: &Settings, allowance: Allowance, entrant: &Entrant) -> Self {
        let (motor, Allowance { skin, slopes: [least, greatest], max_fall_speed, .. }) =
            (&settings.motor, allowance);
        let half = V2::new(settings.size.x.into(), settings.size.y.into()) / 2.0;
        let launch_speed = f64::from(2.0 * motor.jump_height / motor.time_to_apex);
        let (inset, smoothing) = (
            CORE_INSET.max(f64::from(skin) + BEYOND_SKIN),
            motor.ground_accel_time.max(motor.air_accel_time),
        );
        Self {
            edition: entrant.edition,
            half,
            core: core_of(half, inset),
            dt: 1.0 / entrant.hz,
            speed: motor.speed.into(),
            run_speed: motor.speed.into(),
            moves: Moves { dash_distance: motor.dash_distance, dash_time: motor.dash_time, smoothing },
            heights: [entrant.size().y, entrant.crouch_height()],
            inset,
            ladder_speed: motor.ladder_speed.into(),
            gravity: launch_speed / f64::from(motor.time_to_apex) * f64::from(motor.fall_gravity),
            launch_speed: launch_speed * f64::from(motor.wall_jump_share.max(1.0).sqrt()),
            max_fall_speed: max_fall_speed.into(),
            smoothing: smoothing.into(),
            jump_buffer: motor.jump_buffer.into(),
            step_height: settings.body.step_height.into(),
            corner_correction: motor.corner_correction.into(),
            surely_ground: gait::surely_ground(least),
            surely_steep: gait::surely_steep(greatest),
        }
    }

    /// Fits them to one tick.
    pub fn begin_tick(&mut self, is_crouched: bool, impetus: &Impetus) {
        self.half.y = self.heights[usize::from(is_crouched)] / 2.0;
        (self.core, self.speed) = (core_of(self.half, self.inset), impetus.top_speed(self.run_speed));
    }

    /// The rise of the steepest ground over one metre.
    pub fn steepest_grade(&self) -> f64 {
        gait::grade(self.surely_steep)
    }
}

fn core_of(half: V2, inset: f64) -> V2 {
    half.map(|half| (half - inset).max(half / 4.0))
}
