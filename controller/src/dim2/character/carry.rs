//! Settling where the solids take a character, ahead of its tick.

use super::Character;
use crate::dim2::motor::{MoveMode, Wish};
use crate::dim2::{Intent, Scratch, Settings, World};
use crate::motor::usable_time_step;
use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

/// The move that [`Character::carry`] has settled. It holds only for a tick that begins as it did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Carry {
    beginning: Beginning,
    by: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Beginning {
    feet: DVec2,
    size: Vec2,
    drift: f32,
    dt: f32,
}

impl Character {
    /// Settles where the solids carry and push it in its next tick, and returns a copy that stands there.
    ///
    /// Only characters that share a moving platform need this. After the physics step, [place](World::place_body) the
    /// body of each at its copy, and then tick them. None can then take the place that another is carried to.
    /// The tick works the carry out again if `dt`, the place or the size has changed since, and so does rapier's controller.
    /// The classics ride nothing.
    #[must_use]
    pub fn carry(&mut self, settings: &Settings, dt: f32, world: &World<'_>, scratch: &mut Scratch) -> Self {
        self.carry = None;
        let mut carried = *self;
        if let Some(dt) = usable_time_step(dt).filter(|_| !settings.controller.is_classic()) {
            let (mut motor, drifts) = (self.motor, self.motor.is_in_use());
            motor.catch_up(&settings.motor, &self.last, dt);
            let wish = Wish { mode: MoveMode::Ride, drifts, ..Wish::default() };
            carried.advance(settings, Intent { wish, dt }, world, scratch);
            let by = self.up.to_local(carried.feet - self.feet);
            let beginning =
                self.beginning(settings, if drifts { motor.drift(&self.last, dt) } else { 0.0 }, dt);
            self.carry =
                (!carried.last.contacts.crushed && carried.up == self.up).then_some(Carry { beginning, by });
        }
        carried
    }

    #[inline]
    pub(super) fn take_carry(&mut self, settings: &Settings, drift: f32, dt: f32) -> Option<DVec2> {
        self.carry
            .take()
            .filter(|carry| carry.beginning == self.beginning(settings, drift, dt))
            .map(|carry| carry.by)
    }

    fn beginning(&self, settings: &Settings, drift: f32, dt: f32) -> Beginning {
        Beginning { feet: self.feet, size: self.size(settings), drift, dt }
    }
}
