//! The other characters that a character touched in its latest tick.

use crate::{ColliderId, Event, Events};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::f64::consts::FRAC_1_SQRT_2;

/// Two characters have parted once they are this many radii apart.
pub(super) const PARTED: f64 = 0.5;

/// The colliders with [`Role::Character`](super::Role::Character) that the latest tick touched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contacts {
    /// The character that it stands on.
    pub stomping: Option<ColliderId>,
    /// The character that stands on it.
    pub stomped_by: Option<ColliderId>,
    /// The character that touches its side.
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

impl Contacts {
    /// Notes that the character `other` is within [`PARTED`], and on which `side` it touches if it does.
    /// Of several on one side, the first is kept.
    pub(super) fn note(&mut self, before: &Self, other: ColliderId, side: Option<Side>) {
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
    pub(super) fn announce(&self, before: &Self, events: &mut Events) {
        let is_new = |now: Option<ColliderId>, was| now.is_some() && now != was;
        let stomps = [(self.stomping, before.stomping), (self.stomped_by, before.stomped_by)];
        let is_stomp = stomps.into_iter().any(|(now, was)| is_new(now, was) && now != before.stomp_partner);
        events.add_if(is_stomp, Event::Stomp);
        events.add_if(is_new(self.bumping, before.bumping), Event::Bump);
    }
}
