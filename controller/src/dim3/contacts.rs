//! The other characters that a character touched in its latest tick.

use crate::{ColliderId, Event, Events};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::f64::consts::FRAC_1_SQRT_2;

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
    /// Notes that the character `other` touches this one. Of several on one side, the first is kept.
    pub(super) fn note(&mut self, other: ColliderId, side: Side) {
        match side {
            Side::Below => self.stomping.get_or_insert(other),
            Side::Above => self.stomped_by.get_or_insert(other),
            Side::Beside => self.bumping.get_or_insert(other),
        };
    }

    /// Adds the meetings that are new since the tick `before`.
    pub(super) fn announce(&self, before: &Self, events: &mut Events) {
        let is_new = |now: Option<ColliderId>, was| now.is_some() && now != was;
        let is_stomp = is_new(self.stomping, before.stomping) || is_new(self.stomped_by, before.stomped_by);
        events.add_if(is_stomp, Event::Stomp);
        events.add_if(is_new(self.bumping, before.bumping), Event::Bump);
    }
}
