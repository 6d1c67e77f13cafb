//! What a character touched in its latest tick.

use super::Up;
use crate::{ColliderId, Event, Events};
use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};
use std::f64::consts::FRAC_1_SQRT_2;

/// Two characters have parted once they are this many radii apart.
pub(super) const PARTED: f64 = 0.5;

/// The collision flags of the latest tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contacts {
    /// A ceiling stopped it.
    pub above: bool,
    /// It stands on ground.
    pub below: bool,
    /// A wall stopped its walk or flight.
    pub beside: bool,
    /// The normal of what it stands on; straight up if it does not stand.
    pub ground_normal: Vec3,
    /// It has no room.
    pub crushed: bool,
    /// The [character](super::Role::Character) that it stands on.
    pub stomping: Option<ColliderId>,
    /// The character that stands on it.
    pub stomped_by: Option<ColliderId>,
    /// The character that touches its side.
    pub bumping: Option<ColliderId>,
    /// What `ground_normal` is measured from.
    pub(super) up: Up,
}

impl Contacts {
    /// The angle from level of what it stands on, in degrees.
    pub fn slope_angle(&self) -> f32 {
        let normal = self.up.vector_to_local(self.ground_normal);
        libm::atan2f(normal.with_y(0.0).length(), normal.y).to_degrees()
    }
}

/// The other characters that the latest tick touched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Meetings {
    pub stomping: Option<ColliderId>,
    pub stomped_by: Option<ColliderId>,
    pub bumping: Option<ColliderId>,
    /// The other of the latest stomp, until they have parted. Sliding off a head is no bump.
    stomp_partner: Option<ColliderId>,
}

/// Where a neighbour touches a capsule. The sides part at 45°, so that both of a pair agree.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Below,
    Beside,
    Above,
}

impl Side {
    /// `normal` points from the neighbour to the capsule.
    pub fn of(normal: DVec3) -> Self {
        match normal.y {
            y if y > FRAC_1_SQRT_2 => Self::Below,
            y if y < -FRAC_1_SQRT_2 => Self::Above,
            _ => Self::Beside,
        }
    }
}

impl Meetings {
    /// Notes that the character `other` is within [`PARTED`], and on which `side` it touches if it does.
    /// Of several on one side, the first is kept.
    pub fn note(&mut self, before: &Self, other: ColliderId, side: Option<Side>) {
        if before.stomp_partner == Some(other) || side.is_some_and(|side| side != Side::Beside) {
            self.stomp_partner = Some(other);
        }
        match side {
            Some(Side::Below) => self.stomping = self.stomping.or(Some(other)),
            Some(Side::Above) => self.stomped_by = self.stomped_by.or(Some(other)),
            Some(Side::Beside) if self.stomp_partner != Some(other) => {
                self.bumping = self.bumping.or(Some(other));
            }
            _ => {}
        }
    }

    /// Adds the meetings that are new since the tick `before`.
    pub fn announce(&self, before: &Self, events: &mut Events) {
        let is_new = |now: Option<ColliderId>, was| now.is_some() && now != was;
        let stomps = [(self.stomping, before.stomping), (self.stomped_by, before.stomped_by)];
        let is_stomp = stomps.into_iter().any(|(now, was)| is_new(now, was) && now != before.stomp_partner);
        events.add_if(is_stomp, Event::Stomp);
        events.add_if(is_new(self.bumping, before.bumping), Event::Bump);
    }
}
