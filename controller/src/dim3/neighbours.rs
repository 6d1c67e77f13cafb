//! Other characters and pushable bodies: who gives way in an overlap, and how hard a body is pushed.
//!
//! Terrain never gives way, so a character leaves the whole of an overlap with it. A neighbour takes a share
//! of an overlap itself, in its own tick or in rapier's next step. For the length of this tick it is made
//! thinner by that share, and all the other code can treat it as terrain.

use super::MotorSettings;
use super::body::Body;
use super::contacts::Side;
use super::geometry::{Contact, Heft, level};
use crate::ColliderId;
use glam::{DVec3, Vec3};

/// rapier's solver lets a body rest up to this many slops, 5 mm, inside a character.
const RESTING: f64 = 10.0;

/// Where the feet were before and after the solid under them carried them.
#[derive(Clone, Copy)]
pub(super) struct Sharing {
    pub feet: [DVec3; 2],
    /// The character has no room to make, so crates have to make all of it.
    pub is_cornered: bool,
}

impl Sharing {
    /// How much of its overlap a neighbour takes, given its contacts with the capsule at both places.
    /// `None` if it holds the axis, and takes all of that.
    pub fn taken_by_neighbour(&self, body: &Body, [before, now]: [Contact; 2]) -> Option<f64> {
        let depth = |contact: Contact| (body.radius - contact.distance).max(0.0);
        let all = (!now.is_inside()).then(|| depth(now));
        match (now.source.heft, Side::of(now.normal)) {
            (Heft::Pebble, _) | (_, Side::Above) => all,
            (Heft::Crate, _) if self.is_cornered => all,
            (Heft::Crate, Side::Beside) => Some(depth(now).min(RESTING * body.slop)),
            // Two that moved at once, each towards where the other had been, would both back off, and then meet again.
            (Heft::Character, Side::Beside) => Some(depth(before) / 2.0),
            _ => Some(0.0),
        }
    }
}

/// A dynamic body that a tick walked into.
#[derive(Clone, Copy, Debug)]
pub(super) struct Push {
    pub collider: ColliderId,
    /// A level unit vector.
    pub direction: Vec3,
    pub speed: f32,
}

impl Push {
    /// The push of a character that wants to go at `velocity`, on a neighbour that touches it with `normal`.
    pub fn new(
        collider: ColliderId,
        heft: Heft,
        normal: DVec3,
        velocity: DVec3,
        motor: &MotorSettings,
    ) -> Option<Self> {
        let top_speed = match heft {
            Heft::Pebble => f32::INFINITY,
            Heft::Crate => motor.speed * motor.push_share,
            Heft::Terrain | Heft::Character => return None,
        };
        let direction = level(-normal).try_normalize().filter(|_| Side::of(normal) == Side::Beside)?;
        let speed = (velocity.dot(direction) as f32).min(top_speed);
        (speed > 0.0).then_some(Self { collider, direction: direction.as_vec3(), speed })
    }
}
