//! The route to a point that is picked on a finished map.

use super::Survey;
use crate::reach::explore::Explorer;
use crate::reach::player::Spot;
use crate::reach::search::{Job, Pass, search};
use crate::reach::{Budget, Mapped, Resolution, Route, Target, timing};
use surefoot_controller::glam::DVec2;
use surefoot_scenes::Goal;

impl Survey {
    /// A route to the point of a mapped surface that is nearest to `near`, or else to anywhere on its place.
    pub async fn route_onto(&mut self, mapped: &Mapped, near: DVec2) -> Option<Route> {
        let arrival =
            *self.explorer.reached.get(&Spot::Place(mapped.place)).filter(|_| mapped.access.is_reached())?;
        let aim = |at| Target { at, within: Goal::DEFAULT_WITHIN };
        let target = aim(mapped.surface.track_at(mapped.surface.nearest(near).x));
        let exact = if mapped.surface.mover.is_none() { self.walk_on(arrival, target).await } else { None };
        exact.or_else(|| self.route(arrival, aim(self.explorer.start(arrival).player.feet())))
    }

    /// The route to `arrival` and on to `target`, which lies on the same place.
    async fn walk_on(&mut self, arrival: usize, target: Target) -> Option<Route> {
        let (start, targets) = (self.explorer.start(arrival), [target]);
        let Explorer { space, proofs, .. } = &mut self.explorer;
        let (resolution, spot) = (Resolution::of(space, Pass::Quick), Spot::Target(0));
        let job = Job {
            starts: vec![start.clone()],
            resolution,
            targets: &targets,
            is_wanted: &|to| to == spot,
            flight_bound: None,
        };
        let timed = space
            .with_stepper(async |stepper| {
                let leg =
                    search(&job, stepper, &Budget::default()).await.legs.remove(&spot)?.into_iter().next()?;
                Some(timing::time(stepper, &targets, start.player, leg))
            })
            .await?;
        let end = proofs.prove(space, &targets, &timed)?;
        self.route(end, target)
    }
}
