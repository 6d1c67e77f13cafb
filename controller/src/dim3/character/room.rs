//! The steps of a tick that keep a character out of what moves, and what it does when it cannot.

use super::Mode;
use super::tick::Tick;
use crate::dim3::Purpose;
use crate::dim3::anchor::Anchor;
use crate::dim3::free::snap_to_ground;
use crate::dim3::geometry::{Contact, Heft, Planes};
use crate::dim3::obstacles::{Moment, make_room};
use crate::dim3::terrain::Terrain;
use crate::solver::Way;
use glam::DVec3;

impl Tick<'_> {
    /// Takes the feet along `carry` and out of the solids, and the pushable bodies out of the capsule.
    pub fn make_room(&mut self, carry: DVec3, way: Way, moment: Moment) {
        let (from, crush) = (self.character.feet, self.character.crush);
        let is_left_alone = carry == DVec3::ZERO && crush.is_none() && self.character.pressed.is_none();
        if is_left_alone && self.terrain.leaves_alone(from) {
            return;
        }
        let (mut room, mut has_jammed) =
            (make_room(&mut self.terrain, from, carry, way, crush, moment), false);
        // A body that has no room to give way is terrain, so each jams only once.
        while let Ok(feet) = room
            && let Err(jammed) = self.terrain.displace_bodies([from, feet])
        {
            self.terrain.fix(jammed);
            (room, has_jammed) = (make_room(&mut self.terrain, from, carry, way, crush, moment), true);
        }
        if room.is_err() && has_jammed && self.may_outlast() {
            room = Ok(self.terrain.slide_among(Purpose::Ride, from, carry, Planes::default(), |_| true));
        }
        (self.character.feet, self.character.crush) = (room.unwrap_or(from), room.err());
        self.terrain.path.push(self.character.feet);
    }

    /// A jammed body may yet slip away, so being pressed against it is no crush until a solid has come to the axis.
    /// A character that is in still terrain was not pressed there.
    fn may_outlast(&mut self) -> bool {
        let body = self.terrain.body;
        let sunk = body.capsule(self.character.feet).with_radius(body.radius - body.touch());
        let is_still = |it: &Contact| it.source.heft == Heft::Terrain && it.source.shift == DVec3::ZERO;
        let crushes = |it: &Contact| it.is_inside() || it.distance <= 0.0 || is_still(it);
        let is_solid = |terrain: &mut Terrain, it: &Contact| !terrain.is_fixed(it.source.collider);
        !self.terrain.any_overlap(sunk, |_| true, crushes, is_solid)
    }

    /// A solid that holds the axis stops no sweep, so any move could go through it.
    pub fn is_axis_held(&mut self) -> bool {
        let capsule = self.terrain.body.capsule(self.character.feet);
        self.terrain.overlaps(capsule).any(|contact| contact.is_inside())
    }

    /// The tick of a character whose axis is held.
    pub fn stay(&mut self) {
        let character = &mut *self.character;
        let is_grounded = character.is_grounded();
        if character.mode == Mode::Free && self.is_steered {
            character.motor.strain(&self.controls, character.yaw, is_grounded);
        } else {
            character.motor.rest(&self.controls, is_grounded);
        }
        character.anchor =
            character.anchor.and_then(|anchor| Anchor::on(anchor.collider, self.terrain.world));
    }

    /// A crushed character may have moved to where there is room within reach. There it makes the rest of its fall from `height`.
    pub fn leave_crush(&mut self, height: f64) {
        let fallen = (height - self.character.feet.y).max(0.0);
        // A neighbour in the same crush may have no room to take its share of an overlap.
        self.terrain.stop_sharing();
        self.make_room(DVec3::ZERO, Way::Core, Moment::Ended);
        if self.character.is_crushed() || self.character.mode != Mode::Free {
            return;
        }
        let (feet, own) = (self.character.feet, self.character.motor.jump.speed * self.controls.dt);
        if self.character.is_grounded() {
            let ground = snap_to_ground(&mut self.terrain, feet, 0.0).ground;
            self.stand_on(ground);
        } else {
            let left = (self.given.map_or(own.into(), |by| by.y) + fallen).min(0.0);
            self.character.feet = self.terrain.sweep(Purpose::Vertical, feet, DVec3::Y * left).feet;
        }
    }
}
