//! The exploration of a whole level, place by place.
//!
//! 1. A quick search from each place that has been reached offers legs to its neighbours.
//! 2. The most forgiving offers are replayed, and become routes. Tight ones wait for better.
//! 3. When nothing is left to take, a fine search from all places looks for the rest.
//! 4. A last fine search, from the places with no known way back, leaves only the traps.
//!
//! Searches run side by side but are read in a fixed order, so threads change nothing.

use super::budget::Budget;
use super::level::SearchSpace;
use super::player::{Spot, Target, changes};
use super::proof::Proofs;
use super::search::{Findings, FlightBound, Job, Leg, Pass, Resolution, Start, search};
use super::timing::{self, Timed};
use crate::slices;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use surefoot_scenes::{Bounds, Range};

/// Seconds: a jump with a window this wide is taken without waiting for an easier one.
const COMFORTABLE: f64 = 0.13;
/// The most legs to one spot that are timed after one round of searches.
const MOST_TIMED: usize = 8;
/// Seconds that walkers are watched beyond the latest start of a search.
const LOOK_AHEAD: f64 = 40.0;
/// The searches that a fine pass is split into. They overlap at their borders, and with wall jumps everywhere.
const FINE_JOBS: usize = 4;
/// The most places in one search, so that its memory does not grow with the level.
const MOST_STARTS: usize = 32;

pub(super) struct Explorer {
    pub space: SearchSpace,
    pub targets: Vec<Target>,
    pub proofs: Proofs,
    /// The arrival at each spot that has been reached.
    pub reached: BTreeMap<Spot, usize>,
    /// Spots to which a way was found that did not survive its replay.
    pub doubted: BTreeSet<Spot>,
    /// How far left and right each place has been walked.
    pub walked: BTreeMap<usize, Range>,
    /// Which place leads to which, as (to, from).
    links: BTreeSet<(usize, usize)>,
    /// The legs to each spot that have yet to be replayed, the best first.
    offers: BTreeMap<Spot, Vec<Timed>>,
    /// The arrivals that each pass has yet to search from.
    unsearched: BTreeMap<Pass, Vec<usize>>,
}

impl Explorer {
    pub fn new(proofs: Proofs, space: SearchSpace, targets: Vec<Target>) -> Self {
        Self {
            space,
            targets,
            proofs,
            reached: BTreeMap::new(),
            doubted: BTreeSet::new(),
            walked: BTreeMap::new(),
            links: BTreeSet::new(),
            offers: BTreeMap::new(),
            unsearched: BTreeMap::from([(Pass::Quick, vec![0]), (Pass::Fine, vec![0])]),
        }
    }

    /// Goes on until nothing more can be reached or `is_enough`. False if `budget` runs out first.
    pub async fn spread(&mut self, budget: &Budget, is_enough: impl Fn(&Self) -> bool) -> bool {
        while !is_enough(self) {
            let findings = if let Some(arrivals) = self.unsearched.remove(&Pass::Quick) {
                self.search_quickly(&arrivals, budget).await
            } else if !self.offers.is_empty() {
                self.take_best_offers().await;
                continue;
            } else if let Some(arrivals) = self.unsearched.remove(&Pass::Fine) {
                self.search_finely(&arrivals, &|spot| self.is_wanted(spot), budget).await
            } else {
                break;
            };
            if budget.has_run_out() {
                return false;
            }
            let legs = self.link(findings);
            self.offer(legs, budget).await;
        }
        !budget.has_run_out()
    }

    /// The places reached from which no way leads back to `home`. `None` if `budget` runs out first.
    pub async fn traps(&mut self, home: usize, budget: &Budget) -> Option<BTreeSet<usize>> {
        let mut safe = self.leading_to(home);
        loop {
            let is_suspect = |arrival: &usize| {
                let arrival = &self.proofs.arrivals[*arrival];
                !arrival.is_in_passing && arrival.place.is_some_and(|place| !safe.contains(&place))
            };
            let suspects: Vec<_> = self.reached.values().copied().filter(is_suspect).collect();
            let is_safe = |spot| matches!(spot, Spot::Place(place) if safe.contains(&place));
            let findings = self.search_finely(&suspects, &is_safe, budget).await;
            if budget.has_run_out() {
                return None;
            }
            self.link(findings);
            let known = std::mem::replace(&mut safe, self.leading_to(home)).len();
            if safe.len() == known {
                return Some(suspects.iter().filter_map(|&each| self.proofs.arrivals[each].place).collect());
            }
        }
    }

    /// Whether the quick pass has nothing left to do.
    #[cfg(feature = "gui")]
    pub fn has_only_fine_work(&self) -> bool {
        self.offers.is_empty() && !self.unsearched.contains_key(&Pass::Quick)
    }

    pub fn start(&self, arrival: usize) -> Start {
        let known = &self.proofs.arrivals[arrival];
        Start { id: arrival, player: known.player.clone(), place: known.place }
    }

    /// A place that was only touched in passing is still wanted.
    fn is_wanted(&self, spot: Spot) -> bool {
        self.reached.get(&spot).is_none_or(|&arrival| self.proofs.arrivals[arrival].is_in_passing)
    }

    async fn search_quickly(&mut self, arrivals: &[usize], budget: &Budget) -> Vec<Findings> {
        let latest = arrivals.iter().map(|&arrival| self.start(arrival).player.tick).max().unwrap_or(0);
        let until = latest + self.space.ticks(LOOK_AHEAD);
        self.space.actors.watch_until(until);
        let starts = arrivals.iter().map(|&arrival| vec![self.start(arrival)]).collect();
        let findings =
            self.search_each(starts, Pass::Quick, &|spot| self.is_wanted(spot), None, budget).await;
        if !budget.has_run_out() {
            let places = arrivals.iter().map(|&arrival| self.proofs.arrivals[arrival].place);
            self.walked.extend(places.zip(&findings).filter_map(|(place, found)| place.zip(found.walked)));
        }
        findings
    }

    /// Searches from those of `arrivals` that anything wanted is within a flight of.
    async fn search_finely(
        &self,
        arrivals: &[usize],
        is_wanted: &(dyn Fn(Spot) -> bool + Sync),
        budget: &Budget,
    ) -> Vec<Findings> {
        let (space, places) = (&self.space, &self.space.places.all);
        let around =
            |target: &Target| Bounds { min: target.at - target.within, max: target.at + target.within };
        let spots = (places.iter().enumerate().map(|(index, place)| (Spot::Place(index), place.bounds)))
            .chain(
                self.targets.iter().enumerate().map(|(index, target)| (Spot::Target(index), around(target))),
            );
        let wanted: Vec<_> = spots.filter(|&(spot, _)| is_wanted(spot)).map(|(_, bounds)| bounds).collect();
        if wanted.is_empty() {
            return Vec::new();
        }
        let flight_bound = FlightBound::new(space, wanted);
        let may_arrive = |start: &Start| {
            start.place.is_none_or(|place| flight_bound.are_open_from(space, places[place].bounds))
        };
        let mut starts: Vec<_> =
            arrivals.iter().map(|&arrival| self.start(arrival)).filter(may_arrive).collect();
        starts.sort_by(|a, b| a.player.feet().x.total_cmp(&b.player.feet().x));
        let groups = starts
            .chunks(starts.len().div_ceil(FINE_JOBS).clamp(1, MOST_STARTS))
            .map(<[_]>::to_vec)
            .collect();
        self.search_each(groups, Pass::Fine, is_wanted, Some(&flight_bound), budget).await
    }

    async fn search_each(
        &self,
        groups: Vec<Vec<Start>>,
        pass: Pass,
        is_wanted: &(dyn Fn(Spot) -> bool + Sync),
        flight_bound: Option<&FlightBound>,
        budget: &Budget,
    ) -> Vec<Findings> {
        let (space, targets) = (&self.space, &self.targets[..]);
        let resolution = Resolution::of(space, pass);
        let from = async |starts| {
            let job = Job { starts, resolution, targets, is_wanted, flight_bound };
            space.with_stepper(async |stepper| search(&job, stepper, budget).await).await
        };
        slices::map(groups, from).await
    }

    /// Notes which places the legs of `findings` join, and returns the legs.
    fn link(&mut self, findings: Vec<Findings>) -> Vec<Leg> {
        let legs: Vec<_> =
            findings.into_iter().flat_map(|found| found.legs.into_values().flatten()).collect();
        for leg in legs.iter().filter(|leg| !leg.is_in_passing) {
            if let (Some(from), Spot::Place(to)) = (self.proofs.arrivals[leg.start].place, leg.to) {
                self.links.insert((to, from));
            }
        }
        legs
    }

    /// Times the plainest of `legs` to each wanted spot, and adds them to the offers.
    async fn offer(&mut self, mut legs: Vec<Leg>, budget: &Budget) {
        legs.retain(|leg| {
            self.is_wanted(leg.to) && !(leg.is_in_passing && self.reached.contains_key(&leg.to))
        });
        legs.sort_by_cached_key(|leg| (leg.to, leg.is_in_passing, changes(&leg.inputs)));
        let plainest: Vec<_> =
            legs.chunk_by(|a, b| a.to == b.to).flat_map(|legs| legs.iter().take(MOST_TIMED)).collect();
        let time = async |leg: &Leg| {
            let timed = self.space.with_stepper(async |stepper| {
                let timed = timing::time(stepper, &self.targets, self.start(leg.start).player, leg.clone());
                budget.spend(stepper.ticks);
                timed
            });
            timed.await
        };
        for timed in slices::map(plainest, time).await {
            self.offers.entry(timed.leg.to).or_default().push(timed);
        }
        let comfortable = self.space.ticks(COMFORTABLE);
        for offers in self.offers.values_mut() {
            offers.sort_by_cached_key(|offer| {
                let Leg { start, inputs, is_in_passing, .. } = &offer.leg;
                let ticks = self.proofs.arrivals[*start].player.tick + inputs.len();
                (*is_in_passing, Reverse(offer.ease().min(comfortable)), changes(inputs), ticks)
            });
        }
    }

    /// Replays the offers that are comfortable or, if none is, nearly as good as any.
    async fn take_best_offers(&mut self) {
        let ease = |offers: &[Timed]| if offers[0].leg.is_in_passing { 0 } else { offers[0].ease() };
        let best = self.offers.values().map(|offers| ease(offers)).max().unwrap_or(0);
        let good_enough = best.min(self.space.ticks(COMFORTABLE));
        let taken: Vec<_> = self.offers.extract_if(.., |_, offers| ease(offers) >= good_enough).collect();
        for (spot, offers) in taken {
            slices::pause().await;
            let prove = |offer| self.proofs.prove(&self.space, &self.targets, offer);
            let Some(arrival) = offers.iter().find_map(prove) else {
                self.doubted.insert(spot);
                continue;
            };
            self.reached.insert(spot, arrival);
            if matches!(spot, Spot::Place(_)) && !self.proofs.arrivals[arrival].is_in_passing {
                for pass in [Pass::Quick, Pass::Fine] {
                    self.unsearched.entry(pass).or_default().push(arrival);
                }
            }
        }
    }

    /// `home`, and every place from which known legs lead to it.
    fn leading_to(&self, home: usize) -> BTreeSet<usize> {
        let (mut found, mut open) = (BTreeSet::from([home]), vec![home]);
        while let Some(to) = open.pop() {
            let before = self.links.range((to, 0)..=(to, usize::MAX)).map(|&(_, from)| from);
            open.extend(before.filter(|&from| found.insert(from)));
        }
        found
    }
}
