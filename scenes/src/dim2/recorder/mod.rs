//! From a moment in a game to a scene.

mod things;

use crate::{
    ControllerName, Cue, Edition, Expectation, Held, Level, Level2d, Range, Scene, SceneError, Tuning, When,
};
use glam::DVec2;
use std::collections::VecDeque;
use std::io::Write;
use std::path::Path;
use surefoot_controller::Events;
use surefoot_controller::dim2::{Character, Controller, Input, Scratch, Settings, Verbs, World};
use things::Things;

/// Seconds by which a recording may grow beyond what was asked for, while no moment comes that it could start from.
const MOST_EXTRA: f32 = 60.0;
/// Metres within which the scene expects the feet to end where they did in the game.
const EXACT: f64 = 0.001;

/// Keeps the last seconds of a character's input, of the verbs that the game used on it, and of the colliders near it.
///
/// ```
/// # use surefoot_controller::dim2::{Character, Input, Scratch, Settings, World};
/// # use surefoot_controller::rapier2d::prelude::*;
/// # let (physics, settings, mut scratch) = (PhysicsWorld::new(), Settings::default(), Scratch::default());
/// # let (mut hero, world, held) = (Character::new([0.0, 0.0]), World::new(physics.query_pipeline()), Input::default());
/// let mut recorder = surefoot_scenes::dim2::Recorder::new(10.0);
/// // In place of `hero.tick`:
/// let events = recorder.tick(&mut hero, &settings, held, 1.0 / 60.0, &world, &mut scratch);
/// // When something looks wrong. `recorder.save("bug.toml")` writes it to a file.
/// assert!(recorder.scene().is_some());
/// ```
#[derive(Clone, Debug)]
pub struct Recorder {
    seconds: f32,
    /// The settings and the time step of every tick that is kept.
    rules: Option<(Settings, f32)>,
    ticks: VecDeque<Tick>,
    /// The number of the first tick that is kept. They count from 1, since colliders are known from the tick before.
    first: usize,
    things: Things,
    scratch: Scratch,
}

#[derive(Clone, Copy, Debug)]
struct Tick {
    /// The character before the game's verbs.
    before: Character,
    verbs: Verbs,
    input: Input,
    after: Character,
    /// The corners of the box in which colliders were looked for, in metres.
    sight: [DVec2; 2],
    /// A scene that starts from `before` goes on exactly as the game did.
    is_exact_start: bool,
}

impl Recorder {
    /// One that keeps at least `seconds`. A scene starts where the character stood or ran steadily, so it may be longer.
    pub fn new(seconds: f32) -> Self {
        let (things, scratch) = Default::default();
        Self { seconds, rules: None, ticks: VecDeque::new(), first: 1, things, scratch }
    }

    /// Does [`Character::tick`], and records it. Whatever the game has done to `character` since is noticed too.
    ///
    /// A scene has one tuning and one tick rate, so other `settings` or another `dt` begin the recording anew.
    pub fn tick(
        &mut self,
        character: &mut Character,
        settings: &Settings,
        input: Input,
        dt: f32,
        world: &World<'_>,
        scratch: &mut Scratch,
    ) -> Events {
        let handled = character.uncarried();
        let events = character.tick(settings, input, dt, world, scratch);
        if dt.is_nan() || dt <= 0.0 || !character.feet().is_finite() {
            return events;
        }
        if self.rules != Some((*settings, dt)) {
            *self = Self { rules: Some((*settings, dt)), ..Self::new(self.seconds) };
        }
        let previous = self.ticks.back();
        let before = previous.map_or(handled, |tick| tick.after);
        let is_exact_start =
            before.is_new() || (before.resumed(settings).1 && previous.is_some_and(|it| !it.input.dash));
        // Two lengths of the character beyond its move is further than any query looks.
        let margin =
            2.0 * f64::from((settings.size.max_element() + settings.body.step_height) / settings.length_unit);
        let [from, to] = [&handled, &*character].map(|it| settings.in_a_scene(it.precise_feet()));
        let sight = [from.min(to) - margin, from.max(to) + margin];
        self.things.watch(self.first + self.ticks.len(), sight, settings, dt, world, &mut self.scratch);
        let verbs = Verbs::between(&before, &handled);
        self.ticks.push_back(Tick { before, verbs, input, after: *character, sight, is_exact_start });
        self.forget(dt);
        events
    }

    /// Drops the oldest ticks, up to one that a scene can start from.
    fn forget(&mut self, dt: f32) {
        let spare = self.ticks.len().saturating_sub(((self.seconds / dt).ceil() as usize).max(1));
        let overdue = spare.saturating_sub((MOST_EXTRA / dt) as usize);
        let count = if self.ticks[spare].is_exact_start { spare } else { overdue };
        if count > 0 {
            self.ticks.drain(..count);
            self.first += count;
            self.things.forget_before(self.first);
        }
    }

    /// A scene that opens at the latest tick, and expects to end within a millimetre of where the game did.
    /// It is in metres, with y up. There is none before the first tick.
    pub fn scene(&self) -> Option<Scene> {
        let ((settings, dt), first, last) = (self.rules?, self.ticks.front()?, self.ticks.back()?);
        let mut scene = Scene::new("Recorded in a game", Level::Dim2(Level2d::default()));
        (scene.hz, scene.referee) = ((1000.0 / f64::from(dt)).round() / 1000.0, Edition::LATEST);
        (scene.tuning, scene.compare) =
            (Tuning::of(settings.scaled(settings.length_unit.recip())), vec![name_of(settings.controller)]);

        // One that is under way gets a tick to land in first. The slightest push turns it the way that it faced.
        let landing = (!first.before.is_new())
            .then(|| Held { x: first.before.facing().min(0.0) * 1e-6, ..Held::default() });
        let held = |&Tick { input: Input { x, y, jump, crouch, dash, .. }, .. }: &Tick| {
            let [x, y] = [x, y].map(|axis| if axis.is_nan() { 0.0 } else { axis.clamp(-1.0, 1.0) });
            Held { x, y, jump, crouch, dash, ..Held::default() }
        };
        scene.set_script(&landing.into_iter().chain(self.ticks.iter().map(held)).collect::<Vec<_>>());

        let lead = usize::from(landing.is_some());
        let verbs = landing.map(|_| (lead, first.before.resumed(&settings).0)).into_iter();
        let verbs = verbs.chain((lead..).zip(self.ticks.iter().map(|tick| tick.verbs)));
        let cue = |(tick, verbs): (usize, Verbs)| Cue {
            at: scene.time_of(tick),
            verbs: verbs.in_a_scene(&settings),
        };
        let cues = verbs.filter(|(_, verbs)| *verbs != Verbs::default()).map(cue).collect();
        let mut level =
            Level2d { spawn: settings.in_a_scene(first.before.precise_feet()), cues, ..Level2d::default() };
        let sights: Vec<_> = self.ticks.iter().map(|tick| tick.sight).collect();
        self.things.add_to(
            &mut level,
            self.first,
            &sights,
            |tick| (tick + lead + 1 - self.first) as f64 / scene.hz,
            scene.hz,
        );

        let end = settings.in_a_scene(last.after.precise_feet());
        let [x, y] = [end.x, end.y].map(|at| Some(Range { min: at - EXACT, max: at + EXACT }));
        scene.expectations.push(Expectation { x, y, ..Expectation::new(When::At(scene.duration)) });
        (scene.level, scene.open_at) = (Level::Dim2(level), Some(scene.duration));
        scene.about = "It expects what happened in the game. Change that to what should have.".to_owned();
        Some(scene)
    }

    /// Writes [`Self::scene`] to a new file. One that is there already is an error, and is left alone.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SceneError> {
        let path = path.as_ref();
        let scene = self.scene().ok_or_else(|| {
            SceneError::of_file(path, "nothing has been recorded", "call `Recorder::tick` first")
        })?;
        let text = scene.to_toml();
        // A game may go beyond what a scene can hold.
        Scene::parse(&text, path)?;
        let write = || {
            let mut draft = tempfile::NamedTempFile::new_in(path.with_file_name("."))?;
            draft.write_all(text.as_bytes())?;
            draft.persist_noclobber(path).map(drop).map_err(|error| error.error)
        };
        write().map_err(|error| {
            SceneError::of_file(
                path,
                format!("cannot write it: {error}"),
                "choose a new name in a folder that exists",
            )
        })
    }
}

fn name_of(controller: Controller) -> ControllerName {
    match controller {
        Controller::Rays => ControllerName::Rays,
        Controller::Rapier => ControllerName::Rapier,
        Controller::RaysClassic => ControllerName::RaysClassic,
        Controller::ShapeCastClassic => ControllerName::ShapeCastClassic,
        _ => ControllerName::ShapeCast,
    }
}
