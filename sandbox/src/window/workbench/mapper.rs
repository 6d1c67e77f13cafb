//! The reach map, kept up to date behind the window, and the routes that clicks ask of it.

use super::Pointer;
use crate::controllers::Entrant;
use crate::platform::Job;
use crate::reach::{Budget, Map, Mapped, Route, Survey};
use crate::window::session::Session;
use std::sync::Arc;
use std::time::Duration;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{Held, Scene};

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
    subject: Option<Entrant>,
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
        let Map { terrain, surfaces, .. } = self.map.as_ref().filter(|_| !self.is_stale)?;
        let (surfaces, seconds) = (surfaces.iter(), session.seconds());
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
            self.job = Some(Job::start(async move || {
                let route = survey.route_onto(&mapped, at).await.map(Box::new);
                Some((survey, Outcome::Route(route)))
            }));
        }
    }

    /// The inputs of a route that has just been found, once, for a tape at `hz`.
    pub fn take_inputs(&mut self, hz: f64) -> Option<Vec<Held>> {
        let route = self.route.as_ref()?.as_ref().ok().filter(|_| std::mem::take(&mut self.is_route_new))?;
        Some(route.scene.script(hz).take(surefoot_scenes::tick_at(route.scene.duration, hz)).collect())
    }

    /// Cancels a job whose subject has changed, collects one that has ended, and starts the next.
    pub(super) fn poll(&mut self, scene: &Arc<Scene>, entrant: &Entrant, patience: Duration) {
        let is_same = |old: Entrant| {
            (old.spec.name, old.hz, &old.tuning) == (entrant.spec.name, entrant.hz, &entrant.tuning)
                && old.terrain().is(&entrant.terrain())
        };
        if !self.subject.replace(entrant.clone()).is_some_and(is_same) {
            (self.is_outdated, self.is_stale, self.survey, self.route) = (true, true, None, None);
            self.budget.cancel();
        }
        if self.is_outdated && self.job.is_none() {
            self.start(Arc::clone(scene), entrant.clone());
        }
        match Job::finish(&mut self.job, patience).flatten() {
            // A cancelled job has just ended. Its result is of the old subject, and is dropped.
            _ if self.is_outdated && self.job.is_none() => self.start(Arc::clone(scene), entrant.clone()),
            Some((mut survey, Outcome::Draft(map))) => {
                self.map = Some(map);
                self.search(async move |budget| {
                    let map = survey.map(budget).await;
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

    fn start(&mut self, scene: Arc<Scene>, entrant: Entrant) {
        (self.budget, self.is_outdated) = (Arc::default(), false);
        self.search(async move |budget| {
            let mut survey = Survey::of_level(&scene, &entrant).ok()?;
            let map = survey.draft(budget).await;
            Some((survey, Outcome::Draft(map)))
        });
    }

    fn search(&mut self, work: impl AsyncFnOnce(&Budget) -> Option<(Survey, Outcome)> + Send + 'static) {
        let budget = Arc::clone(&self.budget);
        self.job = Some(Job::search(async move || work(&budget).await));
    }
}

impl Drop for Mapper {
    fn drop(&mut self) {
        self.budget.cancel();
    }
}
