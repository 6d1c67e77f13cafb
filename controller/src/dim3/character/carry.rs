//! Settling where the solids take a character, ahead of its tick.

use super::Character;
use crate::Events;
use crate::dim3::{Intent, Scratch, Settings, World};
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
    /// Where the solid that is stood on or held would take the feet, with nothing in the way.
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
            ridden = Some(tick.follow_solids());
            Events::default()
        });
        self.carry = ridden.filter(|_| !carried.is_crushed() && carried.up == self.up).map(|ridden| Carry {
            beginning: self.beginning(settings, ridden),
            by: carried.feet - self.feet,
        });
        carried
    }

    #[inline]
    pub(super) fn take_carry(&mut self, settings: &Settings, ridden: DVec3) -> Option<DVec3> {
        let carry = self.carry.take()?;
        (carry.beginning == self.beginning(settings, ridden)).then_some(carry.by)
    }

    fn beginning(&self, settings: &Settings, ridden: DVec3) -> Beginning {
        Beginning { ridden, height: self.height(settings), radius: settings.body.radius }
    }
}
