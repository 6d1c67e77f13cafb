//! The panes of a session, in step with each other.

use super::Pane;
use super::tape::{Restart, Tape};
use crate::controllers::Roster;
use crate::draw::dim3::Model;
use crate::record::Spawn;
use crate::simulation::Simulation;
use crate::slices;
use crate::terrain::Terrain;
use std::sync::Arc;
use surefoot_controller::Event;
use surefoot_scenes::{Held, Level, Scene};

/// Metres under both the lowest solid and the spawn at which a character has left the level.
const LONGEST_FALL: f64 = 20.0;
/// Of recordings. A replay holds two sets for a time, and a web page has 4 GB in all.
const MOST_BYTES_AHEAD: f64 = 400e6;
/// Ticks of the tape in one slice of a replay.
const SLICE_TICKS: usize = 50;

/// A scene, with all that is worked out from it alone.
#[derive(Clone)]
pub(super) struct Prepared {
    pub scene: Arc<Scene>,
    pub terrain: Terrain,
    /// If the scene is 3D.
    pub model: Option<Arc<Model>>,
}

impl Prepared {
    /// A change of settings keeps the terrain of `earlier`, and its model unless faces change colour.
    pub fn new(scene: Arc<Scene>, earlier: Option<Self>) -> Self {
        let earlier = earlier
            .filter(|earlier| Arc::ptr_eq(&earlier.scene, &scene) || earlier.scene.level == scene.level);
        let settings = scene.tuning.settings();
        let kept =
            earlier.as_ref().and_then(|earlier| earlier.model.clone()).filter(|model| model.suits(&settings));
        let model = match &scene.level {
            Level::Dim2(_) => None,
            Level::Dim3(level) => kept.or_else(|| Some(Arc::new(Model::new(level, &settings)))),
        };
        Self {
            terrain: earlier.map_or_else(|| Terrain::new(&scene.level), |earlier| earlier.terrain),
            scene,
            model,
        }
    }
}

pub(super) struct Runs {
    pub prepared: Prepared,
    /// Never empty. All have played to the same time.
    pub panes: Vec<Pane>,
    /// That of the scene's `ghost`.
    pub ghost: Option<Pane>,
    /// The ticks that have been played, at the scene's rate.
    pub last_tick: usize,
    /// The first tick since the last restart on which any two panes were apart.
    pub parted: Option<usize>,
}

impl Runs {
    /// Each of `lineup` at the spawn. The scene has named them, or else offered them.
    pub fn new(prepared: Prepared, roster: Roster, lineup: &[String]) -> Self {
        let Prepared { scene, terrain, .. } = &prepared;
        let panes = |names: &[String]| -> Vec<_> {
            let entrants =
                roster.entrants(terrain, scene, names).expect("a lineup names what can run its scene");
            entrants.iter().map(|entrant| Pane::new(entrant, scene)).collect()
        };
        let (panes, ghost) = (panes(lineup), panes(scene.ghost.as_slice()).pop());
        Self { prepared, panes, ghost, last_tick: 0, parted: None }
    }

    /// How many of the scene's ticks may be recorded ahead of the one in view.
    pub fn room(&self) -> usize {
        let entrants = self.panes.iter().chain(&self.ghost).map(Pane::entrant);
        let bytes_a_second: f64 = entrants.map(|it| Simulation::bytes_a_tick(it) as f64 * it.hz).sum();
        self.prepared.scene.tick_at(MOST_BYTES_AHEAD / bytes_a_second)
    }

    /// Plays the rest of `tape`.
    pub async fn play(&mut self, tape: &Tape) {
        for &held in tape.inputs.iter().skip(self.last_tick) {
            self.step(held, self.last_tick < tape.scripted);
            if let Some(restart) = tape.restarts.iter().find(|restart| restart.tick == self.last_tick) {
                self.restart(restart);
            }
            if self.last_tick.is_multiple_of(SLICE_TICKS) {
                slices::pause().await;
            }
        }
        // Judging here, off the frame, keeps a seek to the end as quick as any other.
        let scene = &self.prepared.scene;
        if self.last_tick == scene.last_tick() {
            self.panes.iter_mut().for_each(|pane| _ = pane.judge(scene));
        }
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Pane> {
        self.panes.iter_mut().chain(&mut self.ghost)
    }

    pub fn step(&mut self, held: Held, is_scripted: bool) {
        let scene = Arc::clone(&self.prepared.scene);
        let [since, until] = [self.last_tick, self.last_tick + 1].map(|tick| scene.exact_time_of(tick));
        self.all_mut().for_each(|pane| pane.play_until(until, held, is_scripted));
        self.last_tick += 1;
        if self.parted.is_none() {
            let pairs = (0..self.panes.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
            let partings = pairs.map(|pair| pair.map(|index| self.panes[index].recording()));
            let first = partings.filter_map(|[one, other]| one.parts_from(other, since)).reduce(f64::min);
            self.parted = first.map(|seconds| scene.tick_at(seconds));
        }
    }

    /// Forgets everything after `tick`. The tape must have had no restart.
    pub fn rewind(&mut self, tick: usize) {
        let seconds = self.prepared.scene.exact_time_of(tick);
        self.all_mut().for_each(|pane| pane.rewind(seconds));
        (self.last_tick, self.parted) =
            (self.last_tick.min(tick), self.parted.filter(|&parted| parted <= tick));
    }

    /// The first pane whose character has just been hurt, or has fallen out of the level.
    pub fn casualty(&self) -> Option<usize> {
        let lowest = self.prepared.terrain.lowest();
        let mut frames = self.panes.iter().map(|pane| pane.recording().last());
        frames.position(|frame| frame.feet.y < lowest - LONGEST_FALL || frame.events.contains(Event::Hurt))
    }

    /// The latest checkpoint that the character of `pane` has touched.
    pub fn checkpoint_of(&self, pane: usize) -> Option<Spawn> {
        let mut frames = self.panes[pane].recording().frames.iter().rev();
        frames.find_map(|frame| Some(Spawn { feet: frame.touches.checkpoint?.as_dvec3(), yaw: frame.yaw }))
    }

    pub fn restart(&mut self, restart: &Restart) {
        match restart.checkpoint {
            Some(spawn) => self.all_mut().for_each(|pane| pane.respawn(spawn)),
            None => self.restart_from(restart.pane),
        }
        self.parted = None;
    }

    fn restart_from(&mut self, source: usize) {
        let Some((before, [source, after @ ..])) = self.panes.split_at_mut_checked(source) else { return };
        before.iter_mut().chain(after).chain(&mut self.ghost).for_each(|pane| pane.continue_from(source));
    }
}
