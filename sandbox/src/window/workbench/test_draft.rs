//! A recording on its way to becoming a test.
//!
//! The scene that would be saved is run as `surefoot check` runs it, so its verdicts and hashes are
//! known before it is written.

use crate::controllers::{Entrant, Roster};
use crate::draw::dim3::walker_speed;
use crate::draw::{Palette, Region};
use crate::platform::Job;
use crate::record::Recording;
use crate::run::Run;
use crate::terrain::Terrain;
use crate::verdict::Verdict;
use crate::window::overlay::Overlay;
use crate::window::session::{Pane, Session};
use std::ops::RangeInclusive;
use std::time::Duration;
use surefoot_controller::glam::{DVec2, DVec3};
use surefoot_scenes::{Bounds, Expectation, Held, Level, Range, Scene, When};

/// Metres a second under which a character is at rest.
const REST: f64 = 0.001;
/// Metres around the feet that "here" means.
const HERE: f64 = 0.25;

/// On which ticks the feet must be in a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::window) enum Timing {
    At,
    By,
    From,
}

/// An expectation, with its time as a tick of the recording.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::window) struct Target {
    pub timing: Timing,
    pub tick: usize,
    pub is_grounded: bool,
    min: DVec3,
    max: DVec3,
}

/// How one controller does on the test.
pub(in crate::window) struct Trial {
    pub entrant: Entrant,
    pub verdict: Verdict,
    /// The tick of the test on which it leaves the recording that the test was made from.
    pub strays_at: Option<usize>,
}

pub(in crate::window) struct Preview {
    pub scene: Scene,
    pub trials: Vec<Trial>,
    /// The ticks of the recording that it covers.
    pub ticks: RangeInclusive<usize>,
}

/// All that a preview depends on.
#[derive(Clone, PartialEq)]
struct Recipe {
    revision: u64,
    marked: RangeInclusive<usize>,
    pane: usize,
    targets: Vec<Target>,
}

#[derive(Default)]
pub(in crate::window) struct TestDraft {
    pub name: String,
    pub targets: Vec<Target>,
    /// The corners of the region that is being dragged.
    pub dragged: Option<[DVec2; 2]>,
    /// The latest one, which may be out of date.
    pub preview: Option<Preview>,
    recipe: Option<Recipe>,
    job: Option<Job<Preview>>,
    is_current: bool,
}

impl TestDraft {
    /// Expects the feet between two corners on the tick in view.
    pub fn expect(&mut self, session: &Session, [one, other]: [DVec3; 2]) {
        let rounded = |corner: DVec3| (corner * 100.0).round() / 100.0 + 0.0;
        let (min, max) = (rounded(one.min(other)), rounded(one.max(other)));
        self.targets.push(Target { timing: Timing::At, tick: session.tick(), is_grounded: false, min, max });
    }

    pub fn expect_here(&mut self, session: &Session, pane: usize) {
        let feet = session.panes()[pane].actor().frame().feet;
        self.expect(session, [feet - HERE, feet + HERE]);
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// The scene to save, once its preview is of the draft as it stands.
    pub fn ready(&self) -> Option<&Scene> {
        self.preview.as_ref().filter(|_| self.is_current).map(|preview| &preview.scene)
    }

    pub(super) fn poll(&mut self, session: &Session, pane: usize, patience: Duration) {
        let marked = session.marks().range(session.end());
        let recipe =
            Some(Recipe { revision: session.revision(), marked, pane, targets: self.targets.clone() });
        let is_still = !session.is_running() && !session.is_replaying();
        if self.job.is_none() && is_still && self.recipe != recipe {
            self.job = recipe.as_ref().map(|recipe| recipe.start(session));
            self.recipe.clone_from(&recipe);
        }
        self.preview = Job::finish(&mut self.job, patience).or(self.preview.take());
        self.is_current = self.job.is_none() && self.recipe == recipe && !session.is_replaying();
    }

    pub(super) fn draw(&self, overlay: &mut Overlay, session: &Session, palette: &Palette) {
        for (index, &Target { min, max, .. }) in self.targets.iter().enumerate() {
            if session.is_3d() {
                overlay.cage(min, max, 1.5, palette.good);
            } else {
                overlay.tint(Region { min: min.truncate(), max: max.truncate() }, palette.good);
            }
            overlay.caption(min, (index + 1).to_string(), palette.good);
        }
        self.dragged.into_iter().for_each(|corners| overlay.tint(Region::around(corners), palette.good));
    }
}

impl Recipe {
    fn start(&self, session: &Session) -> Job<Preview> {
        let pane = &session.panes()[self.pane];
        let rests = |&tick: &usize| is_at_rest(pane.recording(), session.tick_of(pane, tick));
        let ticks = (1..=*self.marked.start()).rev().find(rests).unwrap_or(0)..=*self.marked.end();
        let path_of = |pane: &Pane| {
            let own = session.tick_of(pane, *ticks.start())..=session.tick_of(pane, *ticks.end());
            (pane.entrant().clone(), pane.recording().frames[own].iter().map(|frame| frame.feet).collect())
        };
        let (scene, paths) =
            (self.scene(session, &ticks), Vec::from_iter(session.panes().iter().map(path_of)));
        Job::start(async move || Preview::of(scene, &paths, ticks).await)
    }

    fn scene(&self, session: &Session, ticks: &RangeInclusive<usize>) -> Scene {
        let (mut scene, pane) = (session.scene().without_claims(), &session.panes()[self.pane]);
        scene.set_script(&Vec::from_iter(ticks.clone().skip(1).map(|tick| session.held_before(tick))));
        if *ticks.start() > 0 {
            start_from(&mut scene.level, pane.recording(), session.tick_of(pane, *ticks.start()));
        }
        let targets = self.targets.iter().filter(|target| ticks.contains(&target.tick));
        scene.expectations = targets.map(|target| target.expectation(&scene, *ticks.start())).collect();
        scene.about = format!("Recorded on {}.", scene.name);
        scene.set_compared_names(Vec::new());
        if session.lineup() != scene.default_names() {
            scene.set_compared_names(session.distinct_lineup().collect());
        }
        scene
    }
}

impl Preview {
    /// A controller that is there only for comparison is put down as known to fail, if it does.
    async fn of(mut scene: Scene, paths: &[(Entrant, Vec<DVec3>)], ticks: RangeInclusive<usize>) -> Self {
        let entrants = Roster::default()
            .entrants(&Terrain::new(&scene.level), &scene, &scene.intended_names())
            .unwrap_or_default();
        let mut runs = Vec::new();
        for entrant in &entrants {
            runs.push(Run::counted(entrant, &scene, &Default::default()).await);
        }
        let failing =
            runs.iter().filter(|run| !run.entrant().spec.is_ours && !Verdict::of(&scene, run).passed());
        scene.set_known_failing_names(failing.map(|run| run.entrant().to_string()).collect());
        let trial = |run: &Run| {
            let (entrant, path) = paths.iter().find(|(shown, _)| shown.name == run.entrant().name)?;
            let strays_at =
                run.recording().frames.iter().zip(path).position(|(frame, &feet)| !frame.is_near(feet));
            Some(Trial { entrant: entrant.clone(), verdict: Verdict::of(&scene, run), strays_at })
        };
        Self { trials: runs.iter().filter_map(trial).collect(), scene, ticks }
    }
}

impl Target {
    fn expectation(&self, scene: &Scene, first_tick: usize) -> Expectation {
        let time = scene.time_of(self.tick - first_tick);
        let mut expectation = Expectation::new(match self.timing {
            Timing::At => When::At(time),
            Timing::By => When::By(time),
            Timing::From => When::During(Range { min: time, max: scene.duration }),
        });
        let [x, y, z] = [0, 1, 2].map(|axis| Some(Range { min: self.min[axis], max: self.max[axis] }));
        (expectation.x, expectation.y) = (x, y);
        expectation.z = z.filter(|_| matches!(scene.level, Level::Dim3(_)));
        expectation.grounded = self.is_grounded.then_some(true);
        expectation
    }
}

/// A scene can give a character only a place, so a test can start only where that is all its state.
fn is_at_rest(recording: &Recording, tick: usize) -> bool {
    let frame = &recording.frames[tick];
    frame.claims.grounded && frame.held == Held::default() && recording.speed(tick) < REST
}

/// Puts the character, the walkers and the crates where they were on `tick`.
fn start_from(level: &mut Level, recording: &Recording, tick: usize) {
    let frame = &recording.frames[tick];
    let [now, before] = [tick, tick.saturating_sub(1)].map(|tick| recording.actors_at(tick));
    let mut actors = now.iter().zip(before).map(|(&now, &before)| (now, now - before));
    match level {
        Level::Dim3(level) => {
            (level.spawn, level.facing) = (frame.feet, frame.yaw.into());
            for (walker, (center, step)) in level.walkers.iter_mut().zip(actors.by_ref()) {
                walker.spawn = center - DVec3::Y * f64::from(walker.height) / 2.0;
                walker.speed = walker_speed(walker, step);
            }
            for (each, (center, _)) in level.crates.iter_mut().zip(actors) {
                let half = each.size() / 2.0;
                (each.min, each.max) = (center - half, center + half);
            }
        }
        Level::Dim2(level) => {
            level.spawn = frame.feet.truncate();
            for (walker, (center, step)) in level.walkers.iter_mut().zip(actors.by_ref()) {
                walker.spawn = center.truncate() - DVec2::Y * walker.size.y / 2.0;
                walker.speed = walker.speed.copysign(step.x);
            }
            for (each, (center, _)) in level.crates.iter_mut().zip(actors) {
                let (center, half) = (center.truncate(), each.size() / 2.0);
                each.bounds = Bounds { min: center - half, max: center + half };
            }
        }
    }
}
