//! What a game may do to a character between ticks.

use super::{Character, feet_to_centre};
use crate::dim2::mover::Move;
use crate::dim2::outcome::Outcome;
use crate::dim2::{Scratch, Settings, World, shape_cast};
use crate::motor::{Launch, is_meant};
use crate::placed::Placed;
use glam::{BVec2, DVec2, Vec2};

/// Each verb keeps the rest of the state right. One that is given a number that is not finite does nothing.
///
/// ```
/// # use surefoot_controller::dim2::Character;
/// # use surefoot_controller::glam::Vec2;
/// let mut hero = Character::new([0.0, 0.0]);
/// // A knock-back that the stick cannot fight for 0.3 s.
/// hero.launch(Vec2::new(-8.0, 10.0));
/// hero.lock_steering(0.3);
/// // A respawn.
/// hero.teleport([4.0, 2.0]);
/// hero.set_velocity(Vec2::ZERO);
/// ```
impl Character {
    /// Puts its feet at `feet`, with the velocity that it has. That fires no event, crosses no trigger on the way,
    /// and is no new press of a button that is held. If its next move finds no ground, it has no coyote time.
    /// A fall from there lands as any other does.
    pub fn teleport(&mut self, feet: impl Into<DVec2>) {
        let feet = feet.into();
        if feet.is_finite() {
            (self.feet, self.last, self.placed) = (feet, Outcome::default(), Some(Placed::Teleported));
            self.motor.forget_platform();
        }
    }

    /// Replaces the motor's velocity. The sideways or the vertical part is left alone if it is unchanged. A new
    /// sideways speed eases back to what is steered, and any change knocks the character off a ladder.
    pub fn set_velocity(&mut self, velocity: Vec2) {
        if velocity.is_finite() {
            let change = self.up.vector_to_local(velocity - self.velocity()).to_array();
            let whole = self.velocity().abs().max(velocity.abs()).max_element();
            let is_changed = BVec2::from(change.map(|part| is_meant(part, whole)));
            self.motor.set_velocity(self.up.vector_to_local(velocity), is_changed);
            self.launch.take_if(|_| is_changed.any());
            self.knock_off_ladder(is_changed.any());
        }
    }

    /// Adds to the motor's velocity, as a blast does, or a fan on each tick. A jump that is under way can still be cut short.
    /// A character stays on the ground or a ladder if gravity would undo the change within a tick. The sideways part eases off as
    /// a run does: at once, with a smoothing time of 0.
    ///
    /// A dash ignores less than a tenth of its own speed. More than that speeds it up if it is along the dash, and
    /// otherwise ends the dash and replaces its speed, as a knock-back should.
    pub fn add_velocity(&mut self, velocity: Vec2) {
        let is_felt = !self.motor.shrugs_off(velocity, self.last.contacts.on_ladder);
        if is_felt && velocity != Vec2::ZERO && (self.velocity() + velocity).is_finite() {
            self.motor.add_velocity(self.up.vector_to_local(velocity));
            self.launch = None;
            self.knock_off_ladder(true);
        }
    }

    /// Throws it at `velocity`, as a spring does. Letting go of jump does not shorten the flight, and the sideways
    /// speed lasts until it lands, meets a wall or steers against it. A launch straight up or down keeps the run,
    /// and the sideways speed of the platform under it. That holds for the up of the latest tick, and for that of the next.
    /// No fall is faster than `max_fall_speed`, and no air jump is made while that would slow the rise.
    pub fn launch(&mut self, velocity: Vec2) {
        if velocity.is_finite() {
            let replaced = if self.is_dashing() { Vec2::ZERO } else { self.velocity() };
            self.launch = Some(Launch { velocity, replaced });
            self.motor.launch(self.up.vector_to_local(velocity));
            self.knock_off_ladder(true);
        }
    }

    /// Ignores both axes of the input for `seconds`, and holds the sideways speed. The buttons still work.
    /// A new time replaces the old one, so 0 ends it.
    pub fn lock_steering(&mut self, seconds: f32) {
        self.motor.lock_steering(seconds);
    }

    /// Gives back the air jumps and air dashes, as a landing does.
    pub fn refill_air_moves(&mut self) {
        self.motor.refill_air_moves();
    }

    /// Multiplies its gravity by `scale` until this is called again, as in water. A jump starts as fast as ever.
    /// A negative scale is 0: to turn gravity over, change [`Settings::up`].
    pub fn set_gravity_scale(&mut self, scale: f32) {
        self.motor.set_gravity_scale(scale);
    }

    /// Gives `settings` a new `size` if there is room for that, and returns whether there was. The character moves
    /// out of a wall, a slope or a ceiling by as much as it has grown. A crouched character needs room only to crouch.
    pub fn resize(
        &mut self,
        settings: &mut Settings,
        size: Vec2,
        world: &World<'_>,
        scratch: &mut Scratch,
    ) -> bool {
        if !(size.is_finite() && size.min_element() > 0.0) {
            return false;
        }
        let up = self.standing_up(settings);
        let resized = Settings { size, up, ..*settings };
        let body = Settings { size: self.size(&resized), ..resized };
        let centre = up.to_local(self.feet) + feet_to_centre(body.size);
        let (world, at_rest) = (world.turned(up), Outcome::default());
        let growth = (body.size - self.size(settings)).max(Vec2::ZERO).as_dvec2();
        let room = shape_cast::find_room(&Move::in_place(&body, &world, centre, &at_rest), growth, scratch);
        if let Some(by) = room {
            self.is_turned ^= size != settings.size;
            (self.feet, settings.size) = (self.feet + up.to_world(by), size);
        }
        room.is_some()
    }

    fn knock_off_ladder(&mut self, is_knocked: bool) {
        if is_knocked && std::mem::take(&mut self.last.contacts.on_ladder) {
            self.motor.leave_ladder();
        }
    }
}
