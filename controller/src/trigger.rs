//! A sensor that a move crossed.

use crate::ColliderId;

/// A sensor that a character was in, at any point of its latest move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trigger {
    /// The sensor.
    pub collider: ColliderId,
    /// The character was outside it before the move, or had just been placed or teleported. It is false for a
    /// sensor that was put around the character, or that a resize or a new `up` took it into. So take a pickup on any touch,
    /// and a hit from a sensor on another character's body, which has no velocity to show where it came from.
    pub entered: bool,
}

/// The sensors of one move, in the order in which its path met them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crossings {
    /// For each, how far along the path that was: whole legs, and a share of the next.
    met: Vec<(f64, Trigger)>,
    triggers: Vec<Trigger>,
}

impl Crossings {
    /// Notes one convex piece of a sensor.
    pub fn add(&mut self, along: f64, trigger: Trigger) {
        match self.met.iter_mut().find(|(_, known)| known.collider == trigger.collider) {
            Some((first, known)) => {
                (*first, known.entered) = (along.min(*first), known.entered && trigger.entered);
            }
            None => self.met.push((along, trigger)),
        }
    }

    /// Gives what has been added, and starts again.
    pub fn finish(&mut self) -> &[Trigger] {
        self.met.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.collider.cmp(&b.1.collider)));
        self.triggers.clear();
        self.triggers.extend(self.met.drain(..).map(|(_, trigger)| trigger));
        &self.triggers
    }
}
