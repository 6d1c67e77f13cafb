//! The motor in front of somebody else's collisions. It serves the sandbox, and is not promised.

use super::{Character, feet_to_centre};
use crate::dim2::motor::MoveMode;
use crate::dim2::outcome::{GroundContact, Outcome};
use crate::dim2::{Intent, Scratch, Settings, World};
use crate::{ColliderId, Events};
use glam::{DVec2, Vec2};

/// What another controller made of an [`Intent`].
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Resolved {
    pub feet: DVec2,
    pub below: bool,
    pub above: bool,
    pub wall: bool,
    pub on_ladder: bool,
    pub crushed: bool,
    /// The one-way platform that it stands on, if it stands on nothing else.
    pub one_way: Option<ColliderId>,
    pub ground_velocity: Vec2,
}

#[doc(hidden)]
impl Intent {
    pub fn is_dropping(&self) -> bool {
        self.wish.mode == MoveMode::Drop
    }
}

#[doc(hidden)]
impl Character {
    /// As [`Self::advance`], for a move that is `resolved` already.
    pub fn follow(
        &mut self,
        settings: &Settings,
        intent: Intent,
        resolved: Resolved,
        world: &World<'_>,
        scratch: &mut Scratch,
    ) -> Events {
        self.advance_by(settings, intent, world, scratch, |character, step, _| {
            let side =
                if resolved.wall && step.wanted.x != 0.0 { step.wanted.x.signum() as f32 } else { 0.0 };
            let one_way = |collider| GroundContact {
                collider,
                offset: Vec2::ZERO,
                is_one_way: true,
                origin: None,
                is_character: false,
            };
            character.last = Outcome {
                ground: resolved.one_way.map(one_way),
                platform_velocity: resolved.ground_velocity,
                blocked_side: side,
                ..Outcome::default()
            };
            let contacts = &mut character.last.contacts;
            (contacts.below, contacts.above) = (resolved.below, resolved.above);
            (contacts.left, contacts.right) = (side < 0.0, side > 0.0);
            (contacts.on_ladder, contacts.crushed) = (resolved.on_ladder, resolved.crushed);
            character.motor.react(&character.last);
            resolved.feet + feet_to_centre(step.settings.size)
        })
    }
}
