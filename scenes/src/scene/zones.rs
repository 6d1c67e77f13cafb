//! The parts of a level that are not solid, and do something to a character that enters them.

use glam::DVec3;

/// What a part of a level does to a character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// It hurts.
    Hazard,
    /// It launches at this velocity. In 2D its z is 0.
    Spring(DVec3),
    /// Live play respawns there.
    Checkpoint,
}

/// One `[[spring]]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Spring<S> {
    /// Where it is.
    pub shape: S,
    /// In metres a second.
    pub velocity: DVec3,
}

/// The zones of a level whose shapes are `S`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Zones<S> {
    /// Each `[[hazard]]`.
    pub hazards: Vec<S>,
    /// Each `[[spring]]`.
    pub springs: Vec<Spring<S>>,
    /// Each `[[checkpoint]]`.
    pub checkpoints: Vec<S>,
}

impl<S> Default for Zones<S> {
    fn default() -> Self {
        Self { hazards: Vec::new(), springs: Vec::new(), checkpoints: Vec::new() }
    }
}

impl<S> Zones<S> {
    /// The hazards, then the springs, then the checkpoints.
    pub fn iter(&self) -> impl Iterator<Item = (&S, Effect)> {
        let hazards = self.hazards.iter().map(|shape| (shape, Effect::Hazard));
        let springs = self.springs.iter().map(|spring| (&spring.shape, Effect::Spring(spring.velocity)));
        hazards.chain(springs).chain(self.checkpoints.iter().map(|shape| (shape, Effect::Checkpoint)))
    }

    /// Their shapes, in the same order.
    pub fn shapes_mut(&mut self) -> impl Iterator<Item = &mut S> {
        let springs = self.springs.iter_mut().map(|spring| &mut spring.shape);
        self.hazards.iter_mut().chain(springs).chain(&mut self.checkpoints)
    }

    /// Asks `stays` about each in the same order, and removes those that do not.
    pub fn retain(&mut self, mut stays: impl FnMut() -> bool) {
        self.hazards.retain(|_| stays());
        self.springs.retain(|_| stays());
        self.checkpoints.retain(|_| stays());
    }
}
