//! Everything that one move found out, which the next tick starts from.

use super::Contacts;
use super::mover::Move;
use super::terrain::{Face, Nearby};
use crate::push::Pace;
use crate::solver::Crush;
use crate::tolerance::CLEARANCE;
use crate::{ColliderId, Event, Events};
use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

/// What the feet stand on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct GroundContact {
    pub collider: ColliderId,
    /// From the centre of the box to the point of contact.
    pub offset: Vec2,
    pub is_one_way: bool,
    /// Where its body was in the world, if that can move.
    pub origin: Option<Vec2>,
    pub is_character: bool,
}

impl GroundContact {
    /// The point whose motion carries a box at `centre`. It is at the feet, though the box may have crouched or grown since.
    pub fn carrying_point(&self, centre: DVec2, half: DVec2) -> DVec2 {
        centre + DVec2::new(self.offset.x.into(), -half.y)
    }
}

/// Where the ladder at the character leads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct LadderExits {
    pub leads_up: bool,
    pub leads_down: bool,
}

/// A dynamic body that was walked into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Push {
    pub collider: ColliderId,
    /// How fast to move it over the character's platform; negative to the left.
    pub pace: Pace,
    /// How fast that platform goes to the right.
    pub carried: f32,
    /// What the character stands on.
    pub ground: Option<ColliderId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Outcome {
    pub contacts: Contacts,
    #[serde(rename = "footing")]
    pub ground: Option<GroundContact>,
    /// The ceiling that stopped it, or else the wall.
    pub obstacle: Option<ColliderId>,
    /// How fast the ground carried it, or how fast the ground goes that it has landed on.
    pub platform_velocity: Vec2,
    /// How fast it really went along with its platform, on it or in the air over it.
    pub carried: Vec2,
    /// The side, -1 or 1, on which anything stopped a sideways move; else 0.
    pub blocked_side: f32,
    /// The side on which it touches a wall that can be slid down and jumped from; else 0.
    pub wall_side: f32,
    /// How fast that wall, or whatever else stopped it, goes to the right.
    pub wall_speed: f32,
    /// It stands between two faces that are each too steep to stand on.
    pub is_wedged: bool,
    /// A one-way platform is in the box, so it has dropped or jumped into that, or stands in it.
    pub is_in_one_way: bool,
    pub ladder: LadderExits,
    pub crush: Option<Crush>,
}

impl Outcome {
    /// Whether it has ground or a ladder, and so moves with that.
    pub fn is_carried(&self) -> bool {
        self.contacts.below || self.contacts.on_ladder
    }

    pub fn meet_ceiling(&mut self, collider: Option<ColliderId>) {
        (self.contacts.above, self.obstacle) = (true, collider);
    }

    /// `side` is negative on the left.
    pub fn meet_wall(&mut self, side: f32, collider: ColliderId) {
        (self.contacts.left, self.contacts.right) = (side < 0.0, side > 0.0);
        if !self.contacts.above {
            self.obstacle = Some(collider);
        }
    }

    /// Of tiles that lie flush, a cast meets any. This names the one that a player sees the box at `centre` touch.
    #[inline]
    pub fn name_most_touched(&mut self, step: &Move<'_>, near: &Nearby, centre: DVec2) {
        let (half, unit) = (step.settings.size.as_dvec2() / 2.0, f64::from(step.settings.length_unit));
        let rename = |met: &mut ColliderId, face| {
            let flush = near.flush_with(face, centre, half, 3.0 * CLEARANCE * unit);
            *met = flush
                .filter(|it| it.collider == *met || step.world.move_as_one(it.collider, *met))
                .min_by(|a, b| {
                    a.off_middle
                        .total_cmp(&b.off_middle)
                        .then((a.collider != *met).cmp(&(b.collider != *met)))
                })
                .map_or(*met, |it| it.collider);
        };
        if let Some(ground) = self.ground.as_mut().filter(|ground| ground.offset.x != 0.0) {
            rename(&mut ground.collider, Face::Top);
        }
        if let Some(obstacle) = &mut self.obstacle {
            let Contacts { above, left, .. } = self.contacts;
            rename(
                obstacle,
                if above {
                    Face::Bottom
                } else if left {
                    Face::Right
                } else {
                    Face::Left
                },
            );
        }
    }

    /// The events of the meetings in the move that led from `last` to this.
    pub fn events_since(&self, last: &Self) -> Events {
        let (now, was) = (&self.contacts, &last.contacts);
        let is_new = |now: Option<ColliderId>, was| now.is_some() && now != was;
        let mut events = Events::default();
        events.add_if(now.below && !was.below, Event::Land);
        events.add_if(now.above && !was.above, Event::Ceiling);
        events.add_if((now.left && !was.left) || (now.right && !was.right), Event::Wall);
        events.add_if(now.crushed, Event::Crushed);
        events.add_if(
            is_new(now.stomping, was.stomping) || is_new(now.stomped_by, was.stomped_by),
            Event::Stomp,
        );
        events.add_if(
            is_new(now.bumping_left, was.bumping_left) || is_new(now.bumping_right, was.bumping_right),
            Event::Bump,
        );
        events
    }
}
