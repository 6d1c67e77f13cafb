//! Everything about a 2D character that a designer may tune.

use super::Up;
use crate::tunable::{Partial, given, scale_lengths, tunable};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Which algorithm resolves a move against the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Controller {
    /// Controller2D: a skin, ray fans, climb and descend, with its faults mended.
    Rays,
    /// PhysicsObject: a shell, a ground normal and two passes of box casts, with its faults mended.
    #[default]
    ShapeCast,
    /// rapier's `KinematicCharacterController` behind a careful driver.
    Rapier,
    /// Controller2D as published, faults included. For comparison only.
    RaysClassic,
    /// PhysicsObject as published, faults included. For comparison only.
    ShapeCastClassic,
}

impl Controller {
    /// Whether it has the tutorial's own motor, and rides nothing.
    pub(super) fn is_classic(self) -> bool {
        matches!(self, Self::RaysClassic | Self::ShapeCastClassic)
    }
}

/// The settings of one kind of character. Start from `Settings::default()` and change fields.
///
/// A key that a file leaves out has its default, [scaled](Self::scaled) to the file's `length_unit`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Given")]
#[non_exhaustive]
pub struct Settings {
    /// Which algorithm moves it.
    pub controller: Controller,
    /// The width and height of its box.
    pub size: Vec2,
    /// How many of the game's units make a metre. Built-in tolerances scale with it.
    pub length_unit: f32,
    /// What it can walk on.
    pub body: BodySettings,
    /// How it runs and jumps.
    pub motor: MotorSettings,
    /// Read by [`Controller::Rays`] and its classic.
    pub rays: RaySettings,
    /// Read by [`Controller::ShapeCast`] and its classic.
    pub shape_cast: ShapeCastSettings,
    /// Read by [`Controller::Rapier`].
    pub rapier: RapierSettings,
    /// Which way is up. It may change on any tick: the box then turns about its centre.
    pub up: Up,
}

/// The settings that a file gives.
#[derive(Default, Deserialize)]
#[serde(rename = "Settings", default, deny_unknown_fields)]
struct Given {
    controller: Controller,
    #[serde(deserialize_with = "given")]
    size: Option<Vec2>,
    #[serde(deserialize_with = "given")]
    length_unit: Option<f32>,
    body: <BodySettings as Partial>::Given,
    motor: <MotorSettings as Partial>::Given,
    rays: <RaySettings as Partial>::Given,
    shape_cast: <ShapeCastSettings as Partial>::Given,
    rapier: <RapierSettings as Partial>::Given,
    up: Up,
}

impl From<Given> for Settings {
    fn from(given: Given) -> Self {
        let default = Self::default().scaled(given.length_unit.unwrap_or(1.0));
        Self {
            controller: given.controller,
            size: given.size.unwrap_or(default.size),
            length_unit: default.length_unit,
            body: default.body.with(given.body),
            motor: default.motor.with(given.motor),
            rays: default.rays.with(given.rays),
            shape_cast: default.shape_cast.with(given.shape_cast),
            rapier: default.rapier.with(given.rapier),
            up: given.up,
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            controller: Controller::default(),
            size: Vec2::ONE,
            length_unit: 1.0,
            body: BodySettings::default(),
            motor: MotorSettings::default(),
            rays: RaySettings::default(),
            shape_cast: ShapeCastSettings::default(),
            rapier: RapierSettings::default(),
            up: Up::Y,
        }
    }
}

impl Settings {
    /// These settings, written in metres, for a game that has `units_per_metre` of its own to a metre.
    ///
    /// ```
    /// # use surefoot_controller::dim2::Settings;
    /// let in_pixels = Settings::default().scaled(32.0);
    /// assert_eq!((in_pixels.size.y, in_pixels.motor.speed), (32.0, 192.0));
    /// ```
    #[must_use]
    pub fn scaled(mut self, units_per_metre: f32) -> Self {
        self.size *= units_per_metre;
        self.length_unit *= units_per_metre;
        scale_lengths(
            [&mut self.body, &mut self.motor, &mut self.rays, &mut self.shape_cast, &mut self.rapier],
            units_per_metre,
        );
        self
    }

    /// The size of the box while it crouches, if it can.
    pub(super) fn crouched_size(&self) -> Option<Vec2> {
        let height = self.body.crouch_height;
        (height > 0.0 && height < self.size.y).then_some(self.size.with_y(height))
    }
}

tunable! {
    /// What a character can walk on.
    pub struct BodySettings {
        /// The steepest ground that can be walked; anything steeper is a wall or a slide.
        max_slope: f32 = 50.0, "°", 0.0..=89.0, 0.0..=85.0;
        /// The highest step that is walked up or down without leaving the ground.
        step_height: f32 = 0.0, "m", 0.0..=100.0, 0.0..=1.0;
        /// Its height while it crouches; with 0 it cannot. It stays crouched until there is room to stand.
        crouch_height: f32 = 0.0, "m", 0.0..=1000.0, 0.0..=2.0;
    }
}

tunable! {
    /// How held input becomes movement.
    pub struct MotorSettings {
        /// Top speed, measured along the ground.
        speed: f32 = 6.0, "m/s", 0.0..=1000.0, 0.0..=20.0;
        /// How high a held jump peaks.
        jump_height: f32 = 4.0, "m", 0.01..=1000.0, 0.2..=10.0;
        /// How long a held jump rises; with the height, this sets gravity.
        time_to_apex: f32 = 0.4, "s", 0.01..=60.0, 0.1..=1.5;
        /// Releasing jump early cuts it, to no less than this.
        min_jump_height: f32 = 1.0, "m", 0.0..=1000.0, 0.0..=10.0;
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
        /// Speed on a ladder.
        ladder_speed: f32 = 4.0, "m/s", 0.0..=1000.0, 0.5..=12.0;
        /// Jumps that can be made in the air before landing again.
        air_jumps: u32 = 0, "", 0.0..=1000.0, 0.0..=4.0;
        /// Whether walls can be slid down and jumped from.
        wall_jump: bool = false, "", 0.0..=1.0, 0.0..=1.0;
        /// How high a wall jump rises, as a share of `jump_height`.
        wall_jump_share: f32 = 0.75, "", 0.0..=10.0, 0.1..=1.5;
        /// The speed of a fall while pushing at a wall, with `wall_jump` on.
        wall_slide_speed: f32 = 3.0, "m/s", 0.01..=10000.0, 0.5..=15.0;
        /// How far a jump is nudged around a ceiling corner.
        corner_correction: f32 = 0.0, "m", 0.0..=100.0, 0.0..=0.5;
        /// The share of a platform's sideways and upward velocity that a jump from it keeps.
        platform_momentum: f32 = 1.0, "", 0.0..=1.0, 0.0..=1.0;
        /// The top speed of a pushed crate, as a share of `speed`.
        push_share: f32 = 0.7, "", 0.0..=1.0, 0.0..=1.0;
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
    /// The settings of the ray controllers.
    pub struct RaySettings {
        /// How far inside the box the rays start. With `corner_rays` it only sets the lip that is slid past.
        skin: f32 = 0.015, "m", 0.0001..=10.0, 0.005..=0.1;
        /// Rays in the fan of each side. With `corner_rays`, more rays find nothing more.
        horizontal_rays: u32 = 4, "", 2.0..=256.0, 2.0..=16.0;
        /// Rays in the top and bottom fans. With `corner_rays`, more rays find nothing more.
        vertical_rays: u32 = 4, "", 2.0..=256.0, 2.0..=16.0;
        /// The steepest slope that is climbed; by default `max_slope`.
        max_climb_angle: Option<f32> = None, "°", 0.0..=89.0, 0.0..=85.0;
        /// The steepest slope that is followed downhill; by default `max_slope`.
        max_descend_angle: Option<f32> = None, "°", 0.0..=89.0, 0.0..=85.0;
        /// Also casts back from the terrain's corners, so that nothing between two rays is missed. Not in the classic.
        corner_rays: bool = true, "", 0.0..=1.0, 0.0..=1.0;
    }
}

tunable! {
    /// The settings of the shape-cast controllers.
    pub struct ShapeCastSettings {
        /// How far back a cast starts; a lower lip than this is slid past. The classic keeps it as a gap.
        shell_radius: f32 = 0.01, "m", 0.0001..=10.0, 0.005..=0.1;
        /// The classic makes a shorter move than this unchecked; the mended controller checks every move.
        min_move_distance: f32 = 0.001, "m", 0.0..=10.0, 0.0..=0.01;
        /// A surface is ground if its normal points up this much; by default the cosine of `max_slope`.
        min_ground_normal_y: Option<f32> = None, "", 0.01..=1.0, 0.05..=1.0;
    }
}

tunable! {
    /// The settings of rapier's own controller.
    pub struct RapierSettings {
        /// The gap that rapier keeps between the box and the terrain.
        offset: f32 = 0.01, "m", 0.0001..=10.0, 0.002..=0.1;
        /// How far down a grounded character is pulled onto the ground; 0 turns that off.
        snap_to_ground: f32 = 0.2, "m", 0.0..=100.0, 0.0..=1.0;
        /// How far a slide is nudged off the surface that it hit.
        normal_nudge_factor: f32 = 0.0001, "m", 0.0..=1.0, 0.0..=0.01;
    }
}
