//! What is asked of a tick: by the player, and then by a motor.

use super::Settings;
use crate::motor::usable_axis;
use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

/// Root motion is cut to this many metres a tick, so that a wild value cannot gather a whole level.
const LONGEST_ROOT_MOTION: f32 = 10.0;

/// Everything that is held on one tick. Presses are derived from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Input {
    /// Left to right, -1 … 1: strafes, or moves along the wall.
    pub x: f32,
    /// Back to forward, -1 … 1: walks, or climbs down and up.
    pub y: f32,
    /// Right to left, -1 … 1: turns the facing while free.
    pub turn: f32,
    /// The jump button.
    pub jump: bool,
    /// Lets go of the wall.
    pub drop: bool,
    /// How far an animation moved its root in this tick, in place of the built-in speeds. It is in
    /// the character's frame: +x is right, +y up and -z forward. Walking reads x and z, climbing reads
    /// x and y, and a mantle advances along its path by the length. The move is still swept. A dash, and
    /// the flight of a launch, ignore it.
    pub root_motion: Option<Vec3>,
    /// A way in the world to walk, no longer than 1, in place of `x`, `y` and `turn`: for play that is relative to
    /// a camera. The facing follows at `turn_speed`. On a wall `x` and `y` count if either is held. Otherwise, towards
    /// the wall is up.
    pub direction: Option<Vec3>,
    /// Crouches while free, if [`crouch_height`](super::BodySettings::crouch_height) is set.
    pub crouch: bool,
    /// The dash button, if [`dash_distance`](super::MotorSettings::dash_distance) is set.
    pub dash: bool,
}

impl Input {
    /// The two axes and the jump button, and nothing else held.
    pub fn new(x: f32, y: f32, jump: bool) -> Self {
        Self { x, y, jump, ..Self::default() }
    }

    /// A [`direction`](Self::direction) in the world and the jump button, and nothing else held.
    ///
    /// ```
    /// # use surefoot_controller::dim3::Input;
    /// # use surefoot_controller::glam::{Quat, Vec2, Vec3};
    /// # let (stick, camera_yaw) = (Vec2::Y, 0.5);
    /// let input = Input::towards(Quat::from_rotation_y(camera_yaw) * Vec3::new(stick.x, 0.0, -stick.y), false);
    /// ```
    pub fn towards(direction: Vec3, jump: bool) -> Self {
        Self { direction: Some(direction), jump, ..Self::default() }
    }

    /// The same input with every number in range, and its direction in the character's frame.
    pub(super) fn usable(self, settings: &Settings) -> Self {
        let longest = LONGEST_ROOT_MOTION * settings.length_unit;
        let cut =
            |motion: Vec3| if motion.is_finite() { motion.clamp_length_max(longest) } else { Vec3::ZERO };
        Self {
            x: usable_axis(self.x),
            y: usable_axis(self.y),
            turn: usable_axis(self.turn),
            root_motion: self.root_motion.map(cut),
            direction: self
                .direction
                .map(|way| settings.up.vector_to_local(cut(way).clamp_length_max(1.0)).with_y(0.0)),
            ..self
        }
    }
}

/// What is wanted of one tick: made by [`Character::steer`](super::Character::steer), or by a game's own motor.
///
/// ```
/// # use surefoot_controller::dim3::{Character, Input, Intent, Scratch, Settings, World};
/// # use surefoot_controller::{glam::Vec3, rapier3d::prelude::*};
/// # let (physics, settings, mut scratch, dt) = (PhysicsWorld::new(), Settings::default(), Scratch::default(), 0.02);
/// # let (mut hero, world) = (Character::new(Vec3::ZERO, 0.0), World::new(physics.query_pipeline()));
/// // A move of your own.
/// hero.advance(&settings, Intent::new(Vec3::X, dt), &world, &mut scratch);
/// // Ours, in a wind.
/// let intent = hero.steer(&settings, Input::default(), dt);
/// hero.advance(&settings, intent.with_displacement(intent.displacement() + Vec3::X * 5.0 * dt), &world, &mut scratch);
/// assert!((hero.feet().x - 1.1).abs() < 1e-5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intent {
    /// What the motor is given. With none it rests.
    pub(super) input: Option<Input>,
    pub(super) displacement: Vec3,
    /// The displacement is the game's, and not a forecast of the motor's.
    pub(super) is_given: bool,
    pub(super) dt: f32,
}

impl Intent {
    /// A move by `displacement` that takes `dt` seconds. On the ground, the level part is measured along the surface,
    /// and only an upward part leaves it. It takes no wall. On one that is held, it climbs by the part along that.
    /// A mantle goes on as ever.
    pub fn new(displacement: Vec3, dt: f32) -> Self {
        Self { input: None, displacement, is_given: true, dt }
    }

    /// The same jump, dash or climb with another displacement, as when wind is added to it.
    #[must_use]
    pub fn with_displacement(self, displacement: Vec3) -> Self {
        Self { displacement, is_given: true, ..self }
    }

    /// How far it wants to move.
    pub fn displacement(&self) -> Vec3 {
        self.displacement
    }

    /// The game's own displacement, in the character's frame.
    pub(super) fn given(&self, settings: &Settings) -> Option<DVec3> {
        /// Metres. The rest of a longer move is dropped.
        const LONGEST_MOVE: f32 = 1000.0;
        let longest = Vec3::splat(LONGEST_MOVE * settings.length_unit);
        let usable = |by: Vec3| Vec3::select(by.is_nan_mask(), Vec3::ZERO, by).max(-longest).min(longest);
        self.is_given.then(|| settings.up.vector_to_local(usable(self.displacement)).as_dvec3())
    }
}
