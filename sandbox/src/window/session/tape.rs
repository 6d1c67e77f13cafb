//! What the player did, from which every run can be made again.

use crate::record::Spawn;
use surefoot_scenes::{Held, Scene};

/// Seconds of a script that are run before it is watched, so that the timeline shows what is coming.
const LOOK_AHEAD: f64 = 120.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Tape {
    /// What was held on each tick, at the scene's rate.
    pub inputs: Vec<Held>,
    /// How many of those, from the first, are the scene's script.
    pub scripted: usize,
    /// In order of tick.
    pub restarts: Vec<Restart>,
}

/// On `tick`, every pane took the state of `pane`, or respawned because of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Restart {
    pub tick: usize,
    pub pane: usize,
    /// Where they respawned.
    pub checkpoint: Option<Spawn>,
}

impl Tape {
    /// The start of the scene's script, at least as far as the scene opens, but of no more than `room` ticks.
    pub fn scripted(scene: &Scene, room: usize) -> Self {
        let ticks =
            scene.tick_at(LOOK_AHEAD.max(scene.open_at.unwrap_or(0.0))).min(scene.last_tick()).min(room);
        Self { inputs: scene.script(scene.hz).take(ticks).collect(), scripted: ticks, restarts: Vec::new() }
    }

    /// Forgets everything after `tick`.
    pub fn cut(&mut self, tick: usize) {
        self.inputs.truncate(tick);
        self.scripted = self.scripted.min(tick);
        self.restarts.retain(|restart| restart.tick <= tick);
    }

    /// Whether anything was held from `tick` on.
    pub fn has_play_from(&self, tick: usize) -> bool {
        self.inputs.iter().skip(tick).any(|&held| held != Held::default())
    }
}
