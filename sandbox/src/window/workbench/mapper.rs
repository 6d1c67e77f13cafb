//! The reach map, kept up to date behind the window, and the routes that clicks ask of it.

use super::Pointer;
use crate::reach::{Budget, Map, Mapped, Route, Survey};
use crate::simulation::{Stage, Terrain};
use crate::window::job::Job;
use crate::window::session::Session;
use std::sync::Arc;
use std::time::Duration;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{ControllerName, Held};

/// What a job comes back with, besides its survey.
enum Outcome {
    /// Shown while the rest is searched.
    Draft(Map),
    Map(Map),
    Route(Option<Box<Route>>),
}

#[derive(Default)]
pub(in crate::window) struct Mapper {
    /// The map is shown only on its own page.
    pub is_confined: bool,
    /// The latest map. It stays while the next is being made.
    pub map: Option<Map>,
    /// What the latest click came to.
    pub route: Option<Result<Route, &'static str>>,
    /// What the map should be of.
    subject: Option<(Arc<Stage>, ControllerName)>,
    /// The subject has changed since the latest job began.
    is_outdated: bool,
    is_stale: bool,
    /// The survey that made the map, unless a job has it.
    survey: Option<Survey>,
    job: Option<Job<Option<(Survey, Outcome)>>>,
    budget: Arc<Budget>,
    is_route_new: bool,
}

impl Mapper {
    /// Whether its page has been opened for this scene.
    pub fn has_begun(&self) -> bool {
        self.subject.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Whether the map is a draft, or of a level or a controller that has since changed.
    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    /// The surface under the pointer, if the map is up to date, and the pointer as that surface is drawn.
    pub fn surface_at(&self, pointer: Pointer, session: &Session) -> Option<(&Mapped, DVec2)> {
        let Terrain::Dim2(terrain) = &session.stage().terrain else { return None };
        let seconds = session.tick() as f64 / session.scene().hz;
        let surfaces = self.map.iter().filter(|_| !self.is_stale).flat_map(|map| &map.surfaces);
        let drawn =
            surfaces.map(|mapped| (mapped, mapped.surface.placement(terrain, seconds).undo(pointer.at)));
        let distance = |(mapped, at): &(&Mapped, DVec2)| mapped.surface.nearest(*at).distance(*at);
        drawn
            .filter(|each| distance(each) <= 2.0 * pointer.reach)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Starts to work out the route to the surface under the pointer.
    pub fn ask_for_route(&mut self, pointer: Pointer, session: &Session) {
        let Some((mapped, at)) = self.surface_at(pointer, session) else { return };
        let mapped = mapped.clone();
        if let Some(mut survey) = self.survey.take() {
            self.job = Some(Job::start(move || {
                let route = survey.route_onto(&mapped, at).map(Box::new);
                Some((survey, Outcome::Route(route)))
            }));
        }
    }

    /// The inputs of a route that has just been found, once.
    pub fn take_inputs(&mut self) -> Option<Vec<Held>> {
        let route = self.route.as_ref()?.as_ref().ok().filter(|_| std::mem::take(&mut self.is_route_new))?;
        Some(route.scene.script().take(route.scene.last_tick()).collect())
    }

    /// Cancels a job whose subject has changed, collects one that has ended, and starts the next.
    pub(super) fn tend(&mut self, stage: &Arc<Stage>, controller: ControllerName, patience: Duration) {
        let is_same = |(old, by): (Arc<Stage>, ControllerName)| {
            by == controller
                && (Arc::ptr_eq(&old.scene, &stage.scene)
                    || (old.scene.hz == stage.scene.hz && old.scene.level == stage.scene.level))
        };
        if !self.subject.replace((Arc::clone(stage), controller)).is_some_and(is_same) {
            (self.is_outdated, self.is_stale, self.survey, self.route) = (true, true, None, None);
            self.budget.cancel();
        }
        if self.is_outdated && self.job.is_none() {
            self.start(Arc::clone(stage), controller);
        }
        match Job::finish(&mut self.job, patience).flatten() {
            _ if self.is_outdated && self.job.is_none() => self.start(Arc::clone(stage), controller),
            Some((mut survey, Outcome::Draft(map))) => {
                self.map = Some(map);
                self.search(move |budget| {
                    let map = survey.map(budget);
                    Some((survey, Outcome::Map(map)))
                });
            }
            Some((survey, Outcome::Map(map))) => {
                (self.survey, self.map, self.is_stale) = (Some(survey), Some(map), false);
            }
            Some((survey, Outcome::Route(route))) => {
                let route = route.map(|route| *route).ok_or("No route was found to that surface.");
                (self.survey, self.route, self.is_route_new) = (Some(survey), Some(route), true);
            }
            None => {}
        }
    }

    fn start(&mut self, stage: Arc<Stage>, controller: ControllerName) {
        (self.budget, self.is_outdated) = (Arc::default(), false);
        self.search(move |budget| {
            let mut survey = Survey::new(&stage, controller, Vec::new())?;
            let map = survey.draft(budget);
            Some((survey, Outcome::Draft(map)))
        });
    }

    /// A search has threads of its own, and leaves a core to the window.
    fn search(&mut self, work: impl FnOnce(&Budget) -> Option<(Survey, Outcome)> + Send + 'static) {
        let budget = Arc::clone(&self.budget);
        let work = move || work(&budget);
        let threads = rayon::ThreadPoolBuilder::new().num_threads((rayon::current_num_threads() - 1).max(1));
        let pool = threads.build();
        self.job = Some(Job::start(move || match pool {
            Ok(pool) => pool.install(work),
            Err(_) => work(),
        }));
    }
}

impl Drop for Mapper {
    fn drop(&mut self) {
        self.budget.cancel();
    }
}
