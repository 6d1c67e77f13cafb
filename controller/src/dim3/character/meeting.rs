//! The steps of a tick that concern other characters and pushable bodies.

use super::tick::Tick;
use crate::ColliderId;
use crate::dim3::contacts::{Meetings, PARTED, Side};
use crate::dim3::geometry::{Contact, Heft};
use crate::dim3::neighbours::{Pressed, Push, Pusher};
use glam::DVec3;

impl Tick<'_> {
    /// A rider follows a head down only in its own tick, so it is looked for before a lift takes the capsule from under it.
    pub fn notice_rider(&mut self, before: &Meetings) {
        self.notice_on(before, |side| side == Side::Above);
    }

    /// A character looks before and after its own move, so both sides of a meeting learn of it whichever moves first.
    pub fn notice_characters(&mut self, before: &Meetings) {
        self.notice_on(before, |_| true);
    }

    #[inline]
    fn notice_on(&mut self, before: &Meetings, counts: impl Fn(Side) -> bool) {
        let body = self.terrain.body;
        let neighbours = self.terrain.neighbours(self.character.feet, PARTED * body.radius);
        for other in neighbours.filter(|other| other.source.heft == Heft::Character) {
            let side = (other.distance < body.radius + body.touch()).then(|| Side::of(other.normal));
            self.character.meetings.note(before, other.source.collider, side.filter(|&side| counts(side)));
        }
    }

    /// The pebble that counts as a crate, since it has not given way or is stood on.
    pub fn find_jammed_pebble(&mut self) -> Option<ColliderId> {
        let (body, last) = (self.terrain.body, self.character.pressed);
        let pebbles = self
            .terrain
            .neighbours(self.character.feet, body.touch())
            .filter(|it| it.source.heft == Heft::Pebble);
        self.character.pressed =
            pebbles.filter_map(|it| Pressed::after(last, &body, &it)).max_by_key(|it| it.is_jammed);
        let jammed = self.character.pressed.filter(|pressed| pressed.is_jammed).map(|pressed| pressed.pebble);
        jammed.or(self.character.support().filter(|&ground| self.terrain.is_pebble(ground)))
    }

    /// rapier bounces only what touches the character. So once that has gone on `from` where it made room, a body is
    /// moved no further than out of its new place. A pebble that it has left behind is not jammed.
    pub fn displace_bodies_again(&mut self, from: DVec3) {
        let (feet, touch) = (self.character.feet, self.terrain.body.touch());
        self.terrain.displace_bodies_again([from, feet]);
        let is_left = |it: &mut Pressed| {
            self.terrain.neighbours(feet, touch).all(|near| near.source.collider != it.pebble)
        };
        self.character.pressed.take_if(is_left);
    }

    /// Notes how a character that wants to go at `velocity` pushes the bodies that it touches, but for its ground.
    pub fn push_neighbours(&mut self, velocity: DVec3, was_stopped: bool) {
        let (support, character) = (self.character.support(), &mut *self.character);
        let pusher = Pusher { velocity, carried: character.carried, ground: support, was_stopped };
        self.terrain.push_neighbours(character.feet, |Contact { normal, source, .. }| {
            let push = Push::new(source.collider, source.heft, normal, pusher, &self.settings.motor);
            let push = push.filter(|_| support != Some(source.collider))?;
            if source.heft == Heft::Pebble {
                character.pressed.get_or_insert(Pressed::by_a_push(source.collider));
            }
            Some(push)
        });
    }
}
