//! The questions that can be asked of a level, and their answers.

mod notes;
#[cfg(feature = "gui")]
mod onto;

use super::explore::Explorer;
use super::level::SearchSpace;
use super::player::{Buttons, Spot};
use super::proof::Proofs;
use super::search::Pass;
use super::{Access, Budget, Map, Mapped, Resolution, Route, Surface, Target, point, route};
use crate::controllers::guest::Motor;
use crate::controllers::{Entrant, SHAPE_CAST, Setup};
use crate::slices;
use crate::terrain::Terrain2d;
use anyhow::{Context, Result, bail};
use std::collections::BTreeSet;
use std::sync::Arc;
use surefoot_scenes::{Bounds, Level, Scene};

const NOT_REPLAYED: &str =
    "Some ways did not survive their replay, so more may be in reach, and traps are not marked.";

/// Whether the player can get to a target.
pub(crate) enum Answer {
    Route(Box<Route>),
    NoRoute,
    /// With the reason.
    Undecided(&'static str),
}

/// One controller's exploration of one 2D scene.
pub(crate) struct Survey {
    scene: Scene,
    entrant: Entrant,
    terrain: Arc<Terrain2d>,
    explorer: Explorer,
    /// The names of the targets, if those are the level's goals.
    goals: Vec<String>,
    /// The search was not cut short.
    is_finished: bool,
    /// Why it was, if so.
    excuse: &'static str,
}

impl Survey {
    /// A survey of `scene` that has searched nothing yet.
    pub fn new(scene: &Scene, entrant: &Entrant, targets: Vec<Target>) -> Result<Self> {
        let Setup::Dim2(terrain, plug) = &entrant.setup else {
            bail!("`{}` is a 3D scene, and reach maps only 2D ones", scene.name);
        };
        if terrain.is_recorded() {
            bail!(
                "`{}` has a `track` or a [[verb]], which never repeat, so reach cannot search it",
                scene.name
            );
        }
        let is_steered = entrant.spec.claim().is_none_or(|claim| claim.motor == Motor::Shared);
        let proofs = Proofs::new(entrant).filter(|_| is_steered).with_context(|| {
            format!("reach cannot search with `{entrant}`: that takes a Rust controller with a snapshot and the shared motor")
        })?;
        if let Some(reason) = entrant.reason_to_skip() {
            bail!("reach cannot search with `{entrant}`: {reason}");
        }
        let spawn = terrain.level.spawn;
        let beyond = Bounds::around(targets.iter().map(|target| target.at).chain([spawn]));
        let space = SearchSpace::new(entrant, terrain, plug, beyond);
        let explorer = Explorer::new(proofs, space, targets);
        Ok(Self {
            scene: scene.clone(),
            entrant: entrant.clone(),
            terrain: Arc::clone(terrain),
            explorer,
            goals: Vec::new(),
            is_finished: false,
            excuse: Budget::default().excuse(),
        })
    }

    /// A survey whose map also says which of the level's goals can be reached.
    pub fn of_level(scene: &Scene, entrant: &Entrant) -> Result<Self> {
        let goals = if let Level::Dim2(level) = &scene.level { &level.goals[..] } else { &[] };
        let survey = Self::new(scene, entrant, goals.iter().map(Target::of).collect())?;
        Ok(Self { goals: goals.iter().map(|goal| goal.name.clone()).collect(), ..survey })
    }

    /// What to survey `scene` with unless something else is asked for.
    pub fn usual_name(scene: &Scene) -> String {
        let mut compared = scene.default_names();
        compared.swap_remove(compared.iter().position(|name| name == SHAPE_CAST.name).unwrap_or(0))
    }

    /// Searches until every target has a route, or nothing is left to try.
    pub async fn seek_targets(&mut self, budget: &Budget) {
        self.spread(budget, |explorer| {
            (0..explorer.targets.len()).all(|target| explorer.reached.contains_key(&Spot::Target(target)))
        })
        .await;
    }

    /// Searches the whole level, and then for the ways back.
    pub async fn map(&mut self, budget: &Budget) -> Map {
        self.spread(budget, |_| false).await;
        let traps = match self.home() {
            Some(home) if self.is_finished => self.explorer.traps(home, budget).await,
            _ => self.is_finished.then(BTreeSet::new),
        };
        self.chart(traps, budget)
    }

    /// What the quick pass alone reaches, which is most of it. [`Self::map`] carries on from there.
    #[cfg(feature = "gui")]
    pub async fn draft(&mut self, budget: &Budget) -> Map {
        self.spread(budget, Explorer::has_only_fine_work).await;
        self.is_finished = false;
        Map { notes: self.notes(), ..self.chart(None, budget) }
    }

    /// The map of what is known, with `traps` if they have been searched for.
    fn chart(&self, traps: Option<BTreeSet<usize>>, budget: &Budget) -> Map {
        let is_complete = traps.is_some() && !self.has_doubts();
        let traps = traps.filter(|_| is_complete).unwrap_or_default();
        let missed = if self.is_finished && !self.has_doubts() { Access::NoRoute } else { Access::Undecided };
        let goals = self.goals.iter().enumerate().map(|(index, name)| {
            let is_reached = self.explorer.reached.contains_key(&Spot::Target(index));
            (name.clone(), if is_reached { Access::Reached } else { missed })
        });
        let goals = goals.collect();
        let mapped = |(surface, place): (&Surface, usize)| {
            let access = match self.is_reached(surface, place) {
                true if traps.contains(&place) => Access::Trap,
                true => Access::Reached,
                false => missed,
            };
            Mapped { surface: surface.clone(), place, access }
        };
        let surfaces = self.surfaces().map(mapped).collect();
        let (entrant, terrain, mut notes) = (self.entrant.clone(), Arc::clone(&self.terrain), self.notes());
        if !is_complete {
            notes.push(if budget.has_run_out() { budget.excuse() } else { NOT_REPLAYED }.to_owned());
        }
        Map { entrant, terrain, surfaces, goals, is_complete, resolution: self.resolution(), notes }
    }

    /// What the search so far says of a target.
    pub fn answer(&self, target: usize) -> Answer {
        match self.explorer.reached.get(&Spot::Target(target)) {
            Some(&arrival) => (self.route(arrival, self.explorer.targets[target]))
                .map_or(Answer::Undecided(NOT_REPLAYED), |route| Answer::Route(Box::new(route))),
            None if !self.is_finished => Answer::Undecided(self.excuse),
            None if self.has_doubts() => Answer::Undecided(NOT_REPLAYED),
            None => Answer::NoRoute,
        }
    }

    /// What was searched for a target with no route, and how near that came.
    pub fn why_not(&self, target: usize) -> String {
        let at = self.explorer.targets[target].at;
        let reached = self.surfaces().filter(|&(surface, place)| self.is_reached(surface, place));
        let nearest = reached
            .map(|(surface, _)| surface.nearest(at))
            .min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
        let nearest = nearest.map(|ground| format!("The nearest ground reached is at {}.", point(ground)));
        let searched = format!("no route found, with {}.", self.resolution());
        std::iter::once(searched).chain(nearest).chain(self.notes()).collect::<Vec<_>>().join(" ")
    }

    pub fn resolution(&self) -> Resolution {
        Resolution::of(&self.explorer.space, Pass::Fine)
    }

    /// What the search leaves out.
    pub fn notes(&self) -> Vec<String> {
        notes::of(&self.scene, &self.terrain, &self.entrant)
    }

    async fn spread(&mut self, budget: &Budget, is_enough: impl Fn(&Explorer) -> bool) {
        self.is_finished = self.explorer.spread(budget, is_enough).await;
        self.excuse = budget.excuse();
    }

    /// Whether anything was found but never proved, so that more may lie behind it.
    fn has_doubts(&self) -> bool {
        self.explorer.doubted.iter().any(|spot| !self.explorer.reached.contains_key(spot))
    }

    /// The level's own surfaces, which the tops of crates are not, each with its place.
    fn surfaces(&self) -> impl Iterator<Item = (&Surface, usize)> {
        let places = &self.explorer.space.places;
        let all = places.surfaces.iter().zip(places.of_surface.iter().copied());
        // A tip that is part of a longer place is only the corner between two of its surfaces.
        let is_lone =
            |surface: &Surface, place: usize| places.all[place].bounds == Bounds::around(surface.track);
        all.filter(move |&(surface, place)| {
            !surface.is_crate && (surface.from != surface.to || is_lone(surface, place))
        })
    }

    /// Whether the player has stood on `surface`, or within a stride of it, since arriving on its place.
    fn is_reached(&self, surface: &Surface, place: usize) -> bool {
        let Explorer { space, reached, walked, .. } = &self.explorer;
        let Some(&arrival) = reached.get(&Spot::Place(place)) else { return false };
        let landing = self.explorer.start(arrival).player.feet().x;
        let (left, right) = walked.get(&place).map_or((landing, landing), |walked| (walked.min, walked.max));
        let stride = self.resolution().cell.x;
        space.places.all[place].moves
            || (surface.track[0].x <= right.max(landing) + stride
                && left.min(landing) - stride <= surface.track[1].x)
    }

    /// The place that the player drops onto from the spawn, or else the first that it gets to.
    fn home(&self) -> Option<usize> {
        /// Seconds.
        const LONGEST_DROP: f64 = 30.0;
        let (space, mut player) = (&self.explorer.space, self.explorer.start(0).player);
        let dropped_onto = slices::finish(space.with_stepper(async |stepper| {
            let ticks = 0..space.ticks(LONGEST_DROP);
            ticks
                .map_while(|_| stepper.step(&mut player, Buttons::default()).map(|_| player.place(space)))
                .flatten()
                .next()
        }));
        dropped_onto.or_else(|| self.explorer.proofs.arrivals.iter().find_map(|arrival| arrival.place))
    }

    /// The route to `arrival`, which is at `target`, ending at rest if it can.
    fn route(&self, arrival: usize, target: Target) -> Option<Route> {
        let Explorer { space, proofs, .. } = &self.explorer;
        let (inputs, arrival) = (proofs.inputs_to(arrival), &proofs.arrivals[arrival]);
        let (before, start) =
            (&inputs[..inputs.len() - arrival.inputs.len()], self.explorer.start(arrival.before?).player);
        let at_rest =
            slices::finish(space.with_stepper(async |stepper| {
                route::brought_to_rest(stepper, start, &arrival.inputs, target)
            }));
        let replay =
            |inputs: &[Buttons]| Route::replay(&self.scene, &self.entrant, target, inputs, arrival.hardest);
        at_rest.and_then(|leg| replay(&[before, &leg].concat())).or_else(|| replay(&inputs))
    }
}
