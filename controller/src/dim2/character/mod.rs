//! A character's whole state, and what a game may read of it.

mod carry;
mod replay;
mod shared_motor;
mod tick;
mod verbs;

pub use replay::{Verbs, Whereabouts};
pub use shared_motor::Resolved;

use super::motor::Motor;
use super::outcome::Outcome;
use super::{Contacts, Settings, Up};
use crate::ColliderId;
use crate::motor::Launch;
use crate::placed::Placed;
use carry::Carry;
use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

/// A character's whole state, timers included. To roll back, assign an earlier copy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    /// In the world's axes. Every other vector is in the frame of `up`.
    feet: DVec2,
    up: Up,
    motor: Motor,
    last: Outcome,
    /// Of the latest tick.
    pub(super) dt: f32,
    actual_velocity: Vec2,
    landing_speed: f32,
    step: f32,
    /// The last slope, as a classic remembers it.
    classic_normal: Vec2,
    is_crouched: bool,
    /// As the latest input had it. A move with no input goes by that.
    wants_to_crouch: bool,
    is_turned: bool,
    placed: Option<Placed>,
    carry: Option<Carry>,
    launch: Option<Launch<Vec2>>,
}

impl Character {
    /// A character at rest with the middle of its feet at `feet`. If that is inside a solid, its
    /// first tick takes it out by the shortest way.
    pub fn new(feet: impl Into<DVec2>) -> Self {
        Self {
            feet: feet.into(),
            up: Up::Y,
            motor: Motor::default(),
            last: Outcome::default(),
            dt: 0.0,
            actual_velocity: Vec2::ZERO,
            landing_speed: 0.0,
            step: 0.0,
            classic_normal: Vec2::Y,
            is_crouched: false,
            wants_to_crouch: false,
            is_turned: false,
            placed: Some(Placed::Spawned),
            carry: None,
            launch: None,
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
        (self.feet + self.standing_up(settings).to_world(feet_to_centre(self.size(settings)))).as_vec2()
    }

    /// The width and height of its box, which is lower while it crouches.
    pub fn size(&self, settings: &Settings) -> Vec2 {
        settings.crouched_size().filter(|_| self.is_crouched).unwrap_or(settings.size)
    }

    /// Whether it crouches, by choice or for lack of room.
    pub fn is_crouched(&self) -> bool {
        self.is_crouched
    }

    /// Whether a dash is under way.
    pub fn is_dashing(&self) -> bool {
        self.motor.is_dashing()
    }

    /// The side that it was last steered to: 1 for right, as at first, or -1 for left.
    pub fn facing(&self) -> f32 {
        self.motor.facing()
    }

    /// What the latest move touched.
    pub fn contacts(&self) -> Contacts {
        self.last.contacts.in_world(self.up)
    }

    /// The collider that it stands on: of several that move as one, the one under the middle of its feet.
    /// The classics do not say.
    pub fn support(&self) -> Option<ColliderId> {
        self.last.ground.map(|ground| ground.collider)
    }

    /// The collider that set [`Contacts::above`], or else [`Contacts::left`] or [`Contacts::right`]:
    /// the block that it bumped, or the wall that it pushes at. Of several, it is the nearest to the middle
    /// of that side. The classics do not say.
    pub fn obstacle(&self) -> Option<ColliderId> {
        self.last.obstacle
    }

    /// How fast it was closing on the ground, which may be a lift, when it landed in the latest tick. It is 0 on a tick
    /// with no [`Land`](crate::Event::Land).
    pub fn landing_speed(&self) -> f32 {
        self.landing_speed
    }

    /// The height of the step that the latest tick took at once; negative on the way down. To smooth a camera or a
    /// sprite, subtract it from an offset that decays.
    pub fn step_taken(&self) -> f32 {
        self.step
    }

    /// How far it moved in the latest tick, per second, whatever moved it.
    pub fn actual_velocity(&self) -> Vec2 {
        self.up.vector_to_world(self.actual_velocity)
    }

    /// The motor's velocity, which stays up while it pushes at a wall. On the ground, its sideways part is the
    /// speed along the surface.
    pub fn velocity(&self) -> Vec2 {
        self.up.vector_to_world(self.motor.velocity())
    }

    /// How fast it went along with a platform in the latest tick.
    #[doc(hidden)]
    pub fn carried_velocity(&self) -> Vec2 {
        self.up.vector_to_world(self.last.carried)
    }

    /// Whether its collider is upside down. That changes with each new size and each move to the side: a contact with the very
    /// top of a crate's side would outlive the walk onto that crate, and drive it along.
    pub(super) fn is_turned(&self) -> bool {
        self.is_turned
    }

    /// The way that its box stands. Until it has moved, that is however the settings say.
    pub(super) fn standing_up(&self, settings: &Settings) -> Up {
        if self.placed.is_some() { settings.up } else { self.up }
    }
}

fn feet_to_centre(size: Vec2) -> DVec2 {
    DVec2::new(0.0, f64::from(size.y) / 2.0)
}
