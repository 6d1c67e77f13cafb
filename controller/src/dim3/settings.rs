//! Everything about a 3D character that a designer may tune.

use super::Up;
use crate::tunable::{Partial, given, scale_lengths, tunable};
use serde::{Deserialize, Serialize};

/// The settings of one kind of character. Start from `Settings::default()` and change fields.
///
/// A key that a file leaves out has its default, [scaled](Self::scaled) to the file's `length_unit`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Given")]
#[non_exhaustive]
pub struct Settings {
    /// How many of the game's units make a metre. Built-in tolerances scale with it.
    pub length_unit: f32,
    /// Its capsule, and what it can walk on.
    pub body: BodySettings,
    /// How it runs and jumps.
    pub motor: MotorSettings,
    /// How it climbs.
    pub climb: ClimbSettings,
    /// Which way is up. It may change on any tick: the capsule then turns about its centre.
    pub up: Up,
}

/// The settings that a file gives.
#[derive(Default, Deserialize)]
#[serde(rename = "Settings", default, deny_unknown_fields)]
struct Given {
    #[serde(deserialize_with = "given")]
    length_unit: Option<f32>,
    body: <BodySettings as Partial>::Given,
    motor: <MotorSettings as Partial>::Given,
    climb: <ClimbSettings as Partial>::Given,
    up: Up,
}

impl From<Given> for Settings {
    fn from(given: Given) -> Self {
        let default = Self::default().scaled(given.length_unit.unwrap_or(1.0));
        Self {
            length_unit: default.length_unit,
            body: default.body.with(given.body),
            motor: default.motor.with(given.motor),
            climb: default.climb.with(given.climb),
            up: given.up,
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            length_unit: 1.0,
            body: BodySettings::default(),
            motor: MotorSettings::default(),
            climb: ClimbSettings::default(),
            up: Up::Y,
        }
    }
}

impl Settings {
    /// These settings, written in metres, for a game that has `units_per_metre` of its own to a metre.
    #[must_use]
    pub fn scaled(mut self, units_per_metre: f32) -> Self {
        self.length_unit *= units_per_metre;
        scale_lengths([&mut self.body, &mut self.motor, &mut self.climb], units_per_metre);
        self
    }

    /// The height of the capsule while it crouches, if it can.
    pub(super) fn crouched_height(&self) -> Option<f32> {
        let BodySettings { height, radius, crouch_height, .. } = self.body;
        Some(crouch_height.max(2.0 * radius)).filter(|&crouched| crouch_height > 0.0 && crouched < height)
    }
}

tunable! {
    /// A character's capsule, and what it can walk on.
    pub struct BodySettings {
        /// From the feet to the top of the head; at least two radii.
        height: f32 = 1.58, "m", 0.1..=1000.0, 0.8..=3.0;
        /// The radius of the capsule.
        radius: f32 = 0.25, "m", 0.05..=100.0, 0.1..=0.8;
        /// The steepest ground that can be walked; anything steeper is a wall or a slide.
        max_slope: f32 = 50.0, "°", 0.0..=89.0, 0.0..=85.0;
        /// The highest ledge that is walked up and down without a jump or a mantle.
        step_height: f32 = 0.0, "m", 0.0..=100.0, 0.0..=0.6;
        /// Its height while it crouches; with 0 it cannot. It stays crouched until there is room to stand.
        crouch_height: f32 = 0.0, "m", 0.0..=1000.0, 0.0..=2.0;
    }
}

tunable! {
    /// How held input becomes movement.
    pub struct MotorSettings {
        /// Top speed, measured along the ground.
        speed: f32 = 3.0, "m/s", 0.0..=1000.0, 0.0..=12.0;
        /// How fast the facing turns at full input.
        turn_speed: f32 = 180.0, "°/s", 0.0..=36000.0, 45.0..=720.0;
        /// How high a held jump peaks.
        jump_height: f32 = 1.2, "m", 0.01..=1000.0, 0.2..=5.0;
        /// How long a held jump rises; with the height, this sets gravity.
        time_to_apex: f32 = 0.4, "s", 0.01..=60.0, 0.1..=1.5;
        /// Releasing jump early cuts it, to no less than this.
        min_jump_height: f32 = 1.0, "m", 0.0..=1000.0, 0.0..=5.0;
        /// The speed at which a fall stops gaining.
        max_fall_speed: f32 = 40.0, "m/s", 0.01..=10000.0, 1.0..=80.0;
        /// Smoothing time of a change of speed on the ground; 0 is instant.
        ground_accel_time: f32 = 0.1, "s", 0.0..=60.0, 0.0..=1.0;
        /// Smoothing time of a change of speed in the air; 0 is instant.
        air_accel_time: f32 = 0.2, "s", 0.0..=60.0, 0.0..=1.0;
        /// How long after leaving a ledge a jump still counts.
        coyote_time: f32 = 0.1, "s", 0.0..=10.0, 0.0..=0.4;
        /// How long before landing a press of jump still counts.
        jump_buffer: f32 = 0.1, "s", 0.0..=10.0, 0.0..=0.4;
        /// The share of a platform's level and upward velocity that a jump from it keeps; by default, the level part.
        platform_momentum: Option<f32> = None, "", 0.0..=1.0, 0.0..=1.0;
        /// The top speed of a pushed crate, as a share of `speed`.
        push_share: f32 = 0.7, "", 0.0..=1.0, 0.0..=1.0;
        /// The heaviest dynamic body that can be pushed; a heavier one is terrain.
        max_push_mass: f32 = 250.0, "kg", 0.0..=1e9, 0.0..=1000.0;
        /// Jumps that can be made in the air before landing again.
        air_jumps: u32 = 0, "", 0.0..=1000.0, 0.0..=4.0;
        /// Times gravity while falling. The height of a jump is unchanged.
        fall_gravity: f32 = 1.0, "", 0.01..=100.0, 0.5..=4.0;
        /// How far a dash goes, level and without gravity; with 0 there is none.
        dash_distance: f32 = 0.0, "m", 0.0..=1000.0, 0.0..=8.0;
        /// How long a dash takes.
        dash_time: f32 = 0.15, "s", 0.01..=60.0, 0.05..=0.5;
        /// Dashes that can be made in the air before landing again.
        air_dashes: u32 = 1, "", 0.0..=1000.0, 0.0..=4.0;
    }
}

tunable! {
    /// How a character takes a wall, moves on it and leaves it.
    pub struct ClimbSettings {
        /// How long forward is pushed at a wall before it is taken.
        hold_time: f32 = 0.25, "s", 0.0..=60.0, 0.0..=1.0;
        /// From the wall to the capsule's axis; at least the radius.
        wall_offset: f32 = 0.32, "m", 0.0..=100.0, 0.1..=1.0;
        /// How far the rays look for the wall; the top ray looks twice as far.
        detect_distance: f32 = 1.5, "m", 0.01..=100.0, 0.5..=3.0;
        /// Speed up and down the wall.
        climb_speed: f32 = 2.0, "m/s", 0.0..=100.0, 0.2..=6.0;
        /// Speed sideways along the wall.
        side_speed: f32 = 3.0, "m/s", 0.0..=100.0, 0.2..=6.0;
        /// How long pulling up onto a top takes.
        mantle_time: f32 = 0.8, "s", 0.01..=60.0, 0.2..=2.0;
        /// How far from upright a wall may lean, either way, and still be climbed.
        max_lean: f32 = 30.0, "°", 0.0..=44.0, 0.0..=44.0;
        /// How fast a jump leaves the wall.
        jump_off_speed: f32 = 3.0, "m/s", 0.0..=1000.0, 0.0..=10.0;
        /// Catches ledges from the air at once, mantles shelves at the face, and crosses short steep faces.
        ledge_assist: bool = false, "", 0.0..=1.0, 0.0..=1.0;
        /// Hangs at a ledge, and can shimmy along it, until up is pushed anew.
        ledge_hang: bool = false, "", 0.0..=1.0, 0.0..=1.0;
    }
}
