//! What the window is doing, with no egui in it: the scene, the runs, the inputs and the clock.
//!
//! Invariant: every lane has played exactly `inputs`, so any lane can be made again from them.

mod clock;
mod lane;
mod pad;
#[cfg(test)]
mod tests;

pub(crate) use lane::Lane;
pub(crate) use pad::Button;

use crate::draw::Feature;
use crate::simulation::{Stage, Terrain};
use clock::Clock;
use pad::Pad;
use std::sync::Arc;
use surefoot_scenes::{ControllerName, Held, Scene};

/// Metres under both the lowest solid and the spawn at which live play respawns.
const LONGEST_FALL: f64 = 20.0;
/// Metres between two characters beyond which they have parted.
const APART: f64 = 0.05;
/// Each mended controller, and its classic.
const EDITIONS: [(ControllerName, ControllerName); 2] = [
    (ControllerName::Rays, ControllerName::RaysClassic),
    (ControllerName::ShapeCast, ControllerName::ShapeCastClassic),
];

/// Where the input comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Driver {
    Hand,
    Script,
}

/// Which form of the two tutorials' controllers runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edition {
    Mended,
    Classic,
}

/// A change to a session.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    /// Goes back to the spawn, with this driver.
    Start(Driver),
    TogglePause,
    /// Pauses, and runs one tick.
    Step,
    SetRate(f64),
    SetController {
        lane: usize,
        controller: ControllerName,
    },
    SetEdition(Edition),
    /// A button went down. The player takes over from a script.
    Press(Button),
    Hold(Button, bool),
}

/// Several controllers playing one scene with the same input.
pub(crate) struct Session {
    stage: Arc<Stage>,
    features: Vec<Feature>,
    lanes: Vec<Lane>,
    /// What was held on each tick so far.
    inputs: Vec<Held>,
    driver: Driver,
    /// The scene's input for each tick of its duration.
    script: Vec<Held>,
    pad: Pad,
    clock: Clock,
    parted: Option<usize>,
    /// The height under which a character has left the level.
    abyss: f64,
}

impl Session {
    pub fn new(scene: Arc<Scene>, driver: Driver) -> Self {
        let controllers = scene.default_controllers().to_vec();
        Self::with_controllers(scene, driver, &controllers)
    }

    /// A session on another scene, which keeps this one's controllers and speed, and plays the script.
    pub fn reopened(&self, scene: Arc<Scene>) -> Self {
        let driver = Driver::for_scene(&scene);
        let mut controllers: Vec<_> = self.lanes.iter().map(Lane::controller).collect();
        if !controllers.iter().all(|controller| scene.controllers().contains(controller)) {
            controllers = scene.default_controllers().to_vec();
        }
        let mut session = Self::with_controllers(scene, driver, &controllers);
        session.clock.rate = self.clock.rate;
        session
    }

    fn with_controllers(scene: Arc<Scene>, driver: Driver, controllers: &[ControllerName]) -> Self {
        let script = scene.script().take(scene.last_tick()).collect();
        let stage = Stage::new(scene);
        Self {
            lanes: controllers.iter().map(|&controller| Lane::new(&stage, controller, &[])).collect(),
            features: Feature::used_by(&stage),
            inputs: Vec::new(),
            driver,
            script,
            pad: Pad::default(),
            clock: Clock::default(),
            parted: None,
            abyss: lowest_point(&stage) - LONGEST_FALL,
            stage,
        }
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn scene(&self) -> &Scene {
        &self.stage.scene
    }

    /// Those that the scene uses.
    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    pub fn is_3d(&self) -> bool {
        self.features.contains(&Feature::Climbing)
    }

    pub fn lanes(&self) -> &[Lane] {
        &self.lanes
    }

    /// The tick in view.
    pub fn tick(&self) -> usize {
        self.inputs.len()
    }

    pub fn driver(&self) -> Driver {
        self.driver
    }

    pub fn rate(&self) -> f64 {
        self.clock.rate
    }

    /// Whether time passes. If not, nothing changes until the next command.
    pub fn is_running(&self) -> bool {
        !self.clock.paused && !self.script_has_ended()
    }

    pub fn script_has_ended(&self) -> bool {
        self.driver == Driver::Script && self.tick() >= self.script.len()
    }

    /// The first tick on which any two lanes were apart.
    pub fn parted(&self) -> Option<usize> {
        self.parted
    }

    /// `None` if the lanes run both editions, or neither.
    pub fn edition(&self) -> Option<Edition> {
        let runs = |controller| self.lanes.iter().any(|lane| lane.controller() == controller);
        let mended = EDITIONS.iter().any(|&(mended, _)| runs(mended));
        let classic = EDITIONS.iter().any(|&(_, classic)| runs(classic));
        (mended != classic).then_some(if mended { Edition::Mended } else { Edition::Classic })
    }

    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Start(driver) => self.start(driver),
            Command::TogglePause if self.script_has_ended() => self.start(Driver::Script),
            Command::TogglePause => self.clock.paused ^= true,
            Command::Step if self.script_has_ended() => {}
            Command::Step => {
                self.clock.paused = true;
                self.run(1);
            }
            Command::SetRate(rate) => self.clock.rate = rate,
            Command::SetController { lane, controller } => {
                self.recast(|index, current| if index == lane { controller } else { current });
            }
            Command::SetEdition(edition) => self.recast(|_, current| edition.of(current)),
            Command::Press(button) => {
                self.driver = Driver::Hand;
                self.pad.press(button);
            }
            Command::Hold(button, down) => self.pad.hold(button, down),
        }
    }

    /// Runs the ticks that fall due in `seconds` of wall time.
    pub fn advance(&mut self, seconds: f64) {
        if self.is_running() {
            let due = self.clock.ticks_in(seconds, self.stage.scene.hz);
            self.run(due);
        }
    }

    fn start(&mut self, driver: Driver) {
        self.driver = driver;
        self.clock.paused = false;
        self.respawn();
        self.show();
    }

    fn respawn(&mut self) {
        self.inputs.clear();
        self.parted = None;
        self.lanes.iter_mut().for_each(Lane::respawn);
    }

    fn run(&mut self, ticks: usize) {
        for _ in 0..ticks {
            let held = match self.driver {
                Driver::Hand => Some(self.pad.sample()),
                Driver::Script => self.script.get(self.tick()).copied(),
            };
            let Some(held) = held else { break };
            self.step(held);
        }
        if ticks > 0 {
            self.show();
        }
    }

    fn step(&mut self, held: Held) {
        self.inputs.push(held);
        self.lanes.iter_mut().for_each(|lane| lane.step(held));
        self.parted = self.parted.or_else(|| Some(self.tick()).filter(|&tick| self.are_apart(tick)));
        let has_fallen = |lane: &Lane| lane.recording().last().feet().y < self.abyss;
        if self.driver == Driver::Hand && self.lanes.iter().any(has_fallen) {
            self.respawn();
        }
    }

    fn are_apart(&self, tick: usize) -> bool {
        let feet = || self.lanes.iter().map(|lane| lane.recording().frames[tick].feet());
        !feet().all(|one| feet().all(|other| one.distance(other) <= APART))
    }

    /// Gives each lane the controller that `choose` picks. A new one replays the input so far.
    fn recast(&mut self, choose: impl Fn(usize, ControllerName) -> ControllerName) {
        for (index, lane) in self.lanes.iter_mut().enumerate() {
            let controller = choose(index, lane.controller());
            if controller != lane.controller() {
                *lane = Lane::new(&self.stage, controller, &self.inputs);
            }
        }
        self.parted = (0..=self.tick()).find(|&tick| self.are_apart(tick));
        self.show();
    }

    fn show(&mut self) {
        let (tick, finished) = (self.tick(), self.script_has_ended().then_some(&*self.stage.scene));
        self.lanes.iter_mut().for_each(|lane| lane.show(tick, finished));
    }
}

impl Driver {
    /// The script, if the scene has anything to show or to judge.
    pub fn for_scene(scene: &Scene) -> Self {
        if scene.inputs.is_empty() && scene.expectations.is_empty() { Self::Hand } else { Self::Script }
    }
}

impl Edition {
    /// `controller` in this edition; itself if it has only one.
    fn of(self, controller: ControllerName) -> ControllerName {
        let pair =
            EDITIONS.into_iter().find(|&(mended, classic)| controller == mended || controller == classic);
        pair.map_or(controller, |(mended, classic)| if self == Self::Mended { mended } else { classic })
    }
}

fn lowest_point(stage: &Stage) -> f64 {
    match &stage.terrain {
        Terrain::Dim2(terrain) => terrain.bounds.min.y,
        Terrain::Dim3(terrain) => terrain.bounds[0].y,
    }
}
