//! Crouching and dashing at random, on top of any bot's play.

use super::dice::Dice;
use crate::controllers::{Entrant, Feature};
use fastrand::Rng;
use surefoot_scenes::Held;

pub(super) struct Moves {
    may_crouch: bool,
    may_dash: bool,
    dt: f64,
    last: Held,
}

impl Moves {
    pub fn new(entrant: &Entrant) -> Self {
        let [may_crouch, may_dash] =
            [Feature::Crouching, Feature::Dashes].map(|it| entrant.features.contains(&it));
        Self { may_crouch, may_dash, dt: 1.0 / entrant.hz, last: Held::default() }
    }

    /// `held`, with a crouch for about a third of the time and a dash about once a second.
    pub fn add_to(&mut self, mut held: Held, rng: &mut Rng) -> Held {
        let toggles = self.may_crouch && rng.chance(self.dt * if self.last.crouch { 2.0 } else { 1.0 });
        held.crouch = self.last.crouch != toggles;
        held.dash = self.may_dash && !self.last.dash && rng.chance(self.dt);
        self.last = held;
        held
    }
}
