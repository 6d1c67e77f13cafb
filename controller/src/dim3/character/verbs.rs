//! What a game may do to a character between ticks.

use super::{Character, Mode, Regrab};
use crate::Event;
use crate::dim3::body::Body;
use crate::dim3::geometry::level;
use crate::dim3::motor::wrapped;
use crate::dim3::obstacles::{Moment, make_room};
use crate::dim3::terrain::Terrain;
use crate::dim3::wall::Progress;
use crate::dim3::{Scratch, Settings, World};
use crate::motor::{Launch, is_meant};
use crate::placed::Placed;
use crate::solver::Way;
use glam::{DVec3, Vec3};

/// Each verb keeps the rest of the state right. One that is given a number that is not finite does nothing. One that
/// takes the character off a wall makes the next tick report [`Event::Release`].
///
/// ```
/// # use surefoot_controller::dim3::Character;
/// # use surefoot_controller::glam::Vec3;
/// let mut hero = Character::new(Vec3::ZERO, 0.0);
/// // A knock-back that the stick cannot fight for 0.3 s.
/// hero.launch(Vec3::new(0.0, 4.0, 6.0));
/// hero.lock_steering(0.3);
/// // A respawn.
/// hero.teleport([4.0, 2.0, 0.0]);
/// hero.set_velocity(Vec3::ZERO);
/// ```
impl Character {
    /// Puts its feet at `feet`, with the velocity and the yaw that it has. That fires no event of its own, crosses no
    /// trigger on the way, and is no new press of a button that is held. It can no longer jump from the ground that it
    /// has left, and keeps no speed of a platform's. A fall from there lands as any other does.
    pub fn teleport(&mut self, feet: impl Into<DVec3>) {
        let feet = feet.into();
        if feet.is_finite() {
            self.motor.momentum = Default::default();
            self.leave_support();
            self.motor.jump.lose_support();
            (self.feet, self.placed) = (self.up.to_local(feet), Some(Placed::Teleported));
            (self.crush, self.pressed) = (None, None);
            (self.pushed_for, self.regrab) = (0.0, Regrab::default());
        }
    }

    /// Turns the character at once, as mouse look does. On a wall it turns back to face the wall.
    pub fn set_yaw(&mut self, yaw: f32) {
        self.yaw = wrapped(yaw.into());
    }

    /// Replaces the motor's velocity. The level or the vertical part is left alone if it is unchanged. A new level
    /// velocity eases back to what is steered, and any change takes the character off a wall. What a flight has kept
    /// from a platform is no part of that velocity: a sideways [launch](Self::launch) or a teleport ends it.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        let whole = self.velocity().abs().max(velocity.abs()).max_element();
        let change = self.up.vector_to_local(velocity - self.velocity());
        let change = change.map(|part| if is_meant(part, whole) { part } else { 0.0 });
        if velocity.is_finite() && change != Vec3::ZERO {
            self.launch = None;
            self.motor.set_velocity(self.up.vector_to_local(velocity), change);
            self.take_off();
        }
    }

    /// Adds to the motor's velocity, as a blast does, or a fan on each tick. A jump that is under way can still be cut short.
    /// A character stays on the ground or a wall if gravity would undo the change within a tick. The level part eases off as
    /// a run does: at once, with a smoothing time of 0.
    ///
    /// A dash ignores less than a tenth of its own speed. More than that speeds it up if it is along the dash, and
    /// otherwise ends the dash and replaces its speed, as a knock-back should.
    pub fn add_velocity(&mut self, velocity: Vec3) {
        let is_felt = !self.motor.shrugs_off(velocity, self.mode != Mode::Free);
        if is_felt && velocity != Vec3::ZERO && (self.velocity() + velocity).is_finite() {
            self.motor.add_velocity(self.up.vector_to_local(velocity));
            self.launch = None;
            if self.mode != Mode::Free {
                self.leave_support();
            }
        }
    }

    /// Throws it at `velocity`, as a spring does. Letting go of jump does not shorten the flight, and the level
    /// velocity lasts until it lands, takes a wall or steers against it. A launch straight up or down keeps the run.
    /// That holds for the up of the latest tick, and for that of the next.
    /// No fall is faster than `max_fall_speed`, and no air jump is made while that would slow the rise. It takes no wall
    /// for as long as it would rise under full gravity, but `ledge_assist` catches a ledge that it would not clear.
    pub fn launch(&mut self, velocity: Vec3) {
        if velocity.is_finite() {
            let replaced = if self.is_dashing() { Vec3::ZERO } else { self.velocity() };
            self.launch = Some(Launch { velocity, replaced });
            self.motor.launch(self.up.vector_to_local(velocity));
            self.take_off();
        }
    }

    /// Ignores the input's axes and direction for `seconds`, and holds the level velocity. The buttons still work.
    /// A new time replaces the old one, so 0 ends it.
    pub fn lock_steering(&mut self, seconds: f32) {
        self.motor.lock_steering(seconds);
    }

    /// Gives back the air jumps and air dashes, as a landing or a wall does.
    pub fn refill_air_moves(&mut self) {
        self.motor.refill_air_moves();
    }

    /// Multiplies its gravity by `scale` until this is called again, as in water. A jump starts as fast as ever.
    /// A negative scale is 0: to turn gravity over, change [`Settings::up`].
    pub fn set_gravity_scale(&mut self, scale: f32) {
        self.motor.set_gravity_scale(scale);
    }

    /// Gives `settings` a new `height` and `radius` if there is room for that, and returns whether there was. The
    /// character moves out of a wall, a slope or a ceiling by as much as it has grown. A crouched character needs room only to crouch,
    /// and one that mantles needs it along the rest of its way.
    pub fn resize(
        &mut self,
        settings: &mut Settings,
        height: f32,
        radius: f32,
        world: &World,
        scratch: &mut Scratch,
    ) -> bool {
        if !(radius > 0.0 && (2.0 * radius..f32::INFINITY).contains(&height)) {
            return false;
        }
        self.turn_to(settings);
        let mut resized = *settings;
        (resized.body.height, resized.body.radius) = (height, radius);
        let (body, world) = (Body::new(&resized).with_height(self.height(&resized)), world.turned(self.up));
        let [taller, wider] = [self.height(&resized) - self.height(settings), radius - settings.body.radius]
            .map(|growth| f64::from(growth.max(0.0)));
        let mut terrain = Terrain::at(body, self.feet, &world, scratch, 0.0);
        // In a corner it moves out of two walls, and on a slope it stands higher.
        let is_near = |by: DVec3| {
            level(by).length() <= 2.0 * wider + body.touch() && by.y.abs() <= taller + wider + body.touch()
        };
        let room = make_room(&mut terrain, self.feet, DVec3::ZERO, Way::Core, None, Moment::Ended).ok();
        let room = room.filter(|&feet| is_near(feet - self.feet) && terrain.has_room_for(body.capsule(feet)));
        let room = room.filter(|&(mut feet)| match self.mode {
            Mode::Mantling(mut rest) if taller + wider > 0.0 => {
                rest.advance(&mut terrain, &mut feet, 1.0) == Progress::Arrived
            }
            _ => true,
        });
        if let Some(feet) = room {
            (self.feet, *settings) = (feet, resized);
        }
        room.is_some()
    }

    /// After a change of velocity: leaves any wall, and the ground if it is going up.
    fn take_off(&mut self) {
        if self.mode != Mode::Free || self.motor.jump.speed > 0.0 {
            self.leave_support();
        }
    }

    pub(super) fn leave_support(&mut self) {
        if self.mode != Mode::Free {
            self.unannounced.add_if(true, Event::Release);
            self.regrab = Regrab::KNOCKED_OFF;
        }
        (self.mode, self.ground_normal, self.anchor, self.dead_end) = (Mode::Free, None, None, None);
    }
}
