//! Where the solids take a character: the first step of a tick, which can also be settled ahead of it.

use super::tick::Tick;
use super::{Character, Mode};
use crate::Events;
use crate::dim3::anchor::Anchor;
use crate::dim3::motor::{forward, yaw_of};
use crate::dim3::neighbours::Sharing;
use crate::dim3::obstacles::{Moment, is_free};
use crate::dim3::{Intent, Scratch, Settings, World};
use crate::push::part_made;
use crate::solver::Way;
use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

/// The move that [`Character::carry`] has settled. It holds only for a tick that begins as it did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Carry {
    beginning: Beginning,
    by: DVec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Beginning {
    /// Where the [`Ride`] would take the feet.
    ridden: DVec3,
    height: f32,
    radius: f32,
}

impl Character {
    /// Settles where the solids carry and push it in its next tick, and returns a copy that stands there.
    ///
    /// Only characters that share a moving platform need this. After the physics step, [place](World::place_body) the
    /// body of each at its copy, and then tick them. None can then take the place that another is carried to.
    /// The tick works the carry out again if the place, the size or the ride has changed since.
    #[must_use]
    pub fn carry(&mut self, settings: &Settings, dt: f32, world: &World, scratch: &mut Scratch) -> Self {
        self.carry = None;
        let (mut carried, mut ridden) = (*self, None);
        carried.play(settings, Intent::new(Vec3::ZERO, dt), world, scratch, |mut tick| {
            let ride = tick.ride(tick.character.motor.was_steered);
            ridden = Some(tick.character.feet + ride.by);
            tick.follow_solids(ride);
            Events::default()
        });
        self.carry = ridden.filter(|_| !carried.is_crushed() && carried.up == self.up).map(|ridden| Carry {
            beginning: self.beginning(settings, ridden),
            by: carried.feet - self.feet,
        });
        carried
    }

    #[inline]
    fn take_carry(&mut self, settings: &Settings, ridden: DVec3) -> Option<DVec3> {
        let carry = self.carry.take()?;
        (carry.beginning == self.beginning(settings, ridden)).then_some(carry.by)
    }

    fn beginning(&self, settings: &Settings, ridden: DVec3) -> Beginning {
        Beginning { ridden, height: self.height(settings), radius: settings.body.radius }
    }
}

/// The move that a character would make along with the solids, with nothing in the way.
#[derive(Clone, Copy)]
pub(super) struct Ride {
    by: DVec3,
    /// It is in the air, and this is what it has kept from a platform.
    is_drift: bool,
}

impl Tick<'_> {
    /// Turns with the solid that is stood on or held. With none, a flight that the motor makes `drifts`.
    pub fn ride(&mut self, drifts: bool) -> Ride {
        let (character, dt) = (&mut *self.character, self.controls.dt);
        character.anchor =
            character.anchor.and_then(|it| it.found_again(&mut self.terrain, character.feet, dt));
        let anchor = match character.placed {
            Some(_) => Anchor::at_spawn(&mut self.terrain, character.feet, dt),
            None => character.anchor,
        };
        if let (Mode::Mantling(mantle), Some(anchor)) = (&mut character.mode, character.anchor) {
            mantle.collider = anchor.collider;
        }
        let motion = anchor.and_then(|anchor| anchor.motion(self.terrain.world));
        let by = motion.map_or(DVec3::ZERO, |motion| motion.point(character.feet) - character.feet);
        character.motor.momentum.ride(anchor.map(|_| by), dt);
        if let Some(motion) = motion {
            character.yaw = yaw_of(motion.rotation * forward(character.yaw));
            character.ride(motion);
            character.motor.run.turn(motion.rotation);
        }
        let is_drift = drifts && anchor.is_none() && character.mode == Mode::Free;
        Ride { by: if is_drift { character.motor.momentum.drift(dt) } else { by }, is_drift }
    }

    /// Lets the solids carry and push it. Returns where the feet would be with no push.
    ///
    /// A drift is made now if nothing is in its way, so the walls of a vehicle stand still for whoever jumps on it.
    /// What is not made of it is left to the flight.
    pub fn follow_solids(&mut self, Ride { by, is_drift }: Ride) -> DVec3 {
        let (feet, jammed) = (self.character.feet, self.find_jammed_pebble());
        let (carry, way) = match self.character.take_carry(self.settings, feet + by) {
            Some(settled) => (settled, Way::None),
            None if is_drift && by != DVec3::ZERO && !is_free(&mut self.terrain, feet, by) => {
                (DVec3::ZERO, Way::Core)
            }
            None => (by, Way::Core),
        };
        let moment = if self.character.placed.is_some() { Moment::Placed } else { Moment::Begun };
        let sharing = Sharing { from: feet, feet: feet + carry, is_settled: way == Way::None };
        self.terrain.share_overlaps(sharing, jammed);
        let corners = self.terrain.path.len();
        self.make_room(carry, way, moment);
        self.terrain.share_again(self.character.feet);
        // A ride and the character's own move happen at once, so only a push is a corner of the path.
        if self.character.feet.distance(feet + by) < self.terrain.body.slop {
            self.terrain.path.truncate(corners);
        }
        self.character.carried = part_made(by, self.character.feet - feet).as_vec3() / self.controls.dt;
        let Some(along) = by.try_normalize().filter(|_| is_drift) else { return feet + by };
        self.drifted = along * along.dot(self.character.feet - feet).clamp(0.0, by.length());
        feet + self.drifted
    }
}
