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
use crate::push::Pace;
use crate::tolerance::{GRAZE, RESTING, SUNK};
use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

/// A pebble that keeps this share of its speed into a character is driven. A thrown one loses more in a step.
const DRIVEN: f64 = 0.3;

/// The move along with the solids, at whose end overlaps are shared out.
#[derive(Clone, Copy)]
pub(super) struct Sharing {
    pub from: DVec3,
    pub feet: DVec3,
    /// [`Character::carry`](super::Character::carry) worked it out, so other characters have taken their shares.
    pub is_settled: bool,
}

impl Sharing {
    /// How much of its overlap a neighbour takes, given its contacts with the capsule `before` the carry and `now`.
    /// `None` if it holds the axis, and takes all of that.
    pub fn share(&self, body: &Body, [before, now]: [Contact; 2]) -> Option<f64> {
        let depth = |contact: Contact| (body.radius - contact.distance).max(0.0);
        match (now.source.heft, Side::of(now.normal)) {
            (Heft::Pebble, _) | (Heft::Character, Side::Above) => (!now.is_inside()).then(|| depth(now)),
            (Heft::Crate, Side::Beside | Side::Above) => Some(depth(now).min(SUNK * body.metre)),
            // Two that moved at once, each towards where the other had been, would both back off, and then meet again.
            // One that is on the other's shoulder backs off all the way, since the other may take it for a rider.
            (Heft::Character, Side::Beside)
                if !self.is_settled && !before.is_inside() && now.normal.y <= GRAZE =>
            {
                Some(depth(before).min(depth(now)) / 2.0)
            }
            _ => Some(0.0),
        }
    }
}

/// A pebble that a character is pressed against. If it has not given way a tick later it is jammed, against
/// a wall or before a moving solid, and is a crate for as long as the two touch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Pressed {
    pub pebble: ColliderId,
    /// Deeper in the capsule than this, it is jammed. `None` if any touch will show that.
    depth: Option<f64>,
    pub is_jammed: bool,
}

impl Pressed {
    pub fn by_a_push(pebble: ColliderId) -> Self {
        Self { pebble, depth: None, is_jammed: false }
    }

    /// What a pebble that touches the capsule as a tick begins is, after `last`.
    pub fn after(last: Option<Self>, body: &Body, contact: &Contact) -> Option<Self> {
        let (pebble, depth) = (contact.source.collider, body.radius - contact.distance);
        let closing = contact.source.shift.dot(contact.normal).max(0.0);
        let is_jammed =
            last.is_some_and(|last| last.pebble == pebble && last.depth.is_none_or(|last| depth > last));
        let pressed =
            Self { pebble, depth: (!is_jammed).then_some(depth + body.slop + DRIVEN * closing), is_jammed };
        (is_jammed || depth > RESTING * body.metre).then_some(pressed)
    }
}

/// The move that takes a dynamic body out of a character.
#[derive(Clone, Copy, Debug)]
pub(super) struct Displacement {
    pub collider: ColliderId,
    pub by: DVec3,
}

/// A dynamic body that a tick walked into.
#[derive(Clone, Copy, Debug)]
pub(super) struct Push {
    pub collider: ColliderId,
    /// A unit vector. It is level, but for a pebble on the head.
    pub direction: Vec3,
    /// Over the character's platform.
    pub pace: Pace,
    /// The velocity of that platform.
    pub carried: Vec3,
    pub ground: Option<ColliderId>,
}

/// A character, as it pushes.
#[derive(Clone, Copy)]
pub(super) struct Pusher {
    /// What it wants, over its platform.
    pub velocity: DVec3,
    /// The velocity of that platform.
    pub carried: Vec3,
    pub ground: Option<ColliderId>,
    /// Something stopped it on the tick before too.
    pub was_stopped: bool,
}

impl Push {
    /// The push on a neighbour that touches the pusher with `normal`.
    pub fn new(
        collider: ColliderId,
        heft: Heft,
        normal: DVec3,
        Pusher { velocity, carried, ground, was_stopped }: Pusher,
        motor: &MotorSettings,
    ) -> Option<Self> {
        let top_speed = match heft {
            Heft::Pebble => f32::INFINITY,
            Heft::Crate => motor.speed * motor.push_share,
            Heft::Terrain | Heft::Character => return None,
        };
        let direction = match Side::of(normal) {
            Side::Beside => level(-normal).try_normalize()?,
            Side::Above if heft == Heft::Pebble => -normal,
            _ => return None,
        };
        let speed = (velocity.dot(direction) as f32).min(top_speed);
        let pace = Pace { speed, may_lead: was_stopped || heft == Heft::Pebble };
        (speed > 0.0).then_some(Self { collider, direction: direction.as_vec3(), pace, carried, ground })
    }
}
