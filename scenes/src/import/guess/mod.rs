//! Decides what each item of a level is.
//!
//! 1. Each layer gets a [`Stance`] from an override, a property or its name.
//! 2. Each item gets a [`Ruling`] from an override, its own words or its layer's stance.
//! 3. If collision layers trace the level, tile layers that are only named like ground are art.
//! 4. If no layer is solid, the likeliest one is.
//! 5. Platforms are one-way if there is other ground, and one spawn is kept.

mod art;
mod fallback;
mod items;
mod selectors;
mod stance;
mod words;

pub(super) use selectors::part_of;

use super::plan::{Item, Layer, Plan};
use super::{Overrides, Treatment};
use items::Judge;
use selectors::Selectors;
use stance::{Basis, Stance};

pub(super) struct Guess {
    /// By layer, then by item.
    pub rulings: Vec<Vec<Ruling>>,
    /// What the designer should check, each as a sentence.
    pub doubts: Vec<String>,
    pub unmatched: Vec<String>,
}

pub(super) struct Ruling {
    pub treatment: Treatment,
    pub why: String,
    /// Of several spawns, the highest is used.
    rank: u8,
    is_doubtful: bool,
    is_platform: bool,
    /// An override names its class or value as solid, so the level needs no fallback.
    is_named_ground: bool,
}

/// How much is known about where the level's ground is.
#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Open,
    /// Collision layers trace it.
    Traced,
    /// An override names its layer.
    Chosen,
}

impl Ruling {
    fn new(treatment: Treatment, why: impl Into<String>) -> Self {
        Self {
            treatment,
            why: why.into(),
            rank: 0,
            is_doubtful: false,
            is_platform: false,
            is_named_ground: false,
        }
    }

    fn doubtful(treatment: Treatment, why: impl Into<String>) -> Self {
        Self { is_doubtful: true, ..Self::new(treatment, why) }
    }

    fn is_firm_ground(&self) -> bool {
        self.treatment == Treatment::Solid && !self.is_platform
    }
}

/// A layer, and what it is taken for so far.
struct Case<'a> {
    layer: &'a Layer,
    stance: Stance,
    rulings: Vec<Ruling>,
}

impl<'a> Case<'a> {
    fn judge(&mut self, selectors: &Selectors<'_>, ground: Ground) {
        self.rulings = Judge::new(self.layer, &self.stance, selectors, ground).rulings();
    }

    fn solids(&self) -> impl Iterator<Item = &'a Item> {
        self.layer
            .items
            .iter()
            .zip(&self.rulings)
            .filter(|(_, ruling)| ruling.is_firm_ground())
            .map(|(item, _)| item)
    }
}

pub(super) fn guess(plan: &Plan, overrides: &Overrides) -> Guess {
    let selectors = Selectors::new(overrides);
    let (mut cases, choice) = find_ground(plan, &selectors);
    let mut doubts = Vec::from_iter(choice);
    if *overrides != Overrides::default() {
        doubts.extend(displaced_ground(plan, &cases));
    }
    settle_platforms(&mut cases);
    settle_spawns(&mut cases);
    doubts.extend(cases.iter().filter_map(doubt));
    Guess {
        rulings: cases.into_iter().map(|case| case.rulings).collect(),
        doubts,
        unmatched: selectors.unused(),
    }
}

/// Judges every layer. If the ground had to be picked from several, also says so.
fn find_ground<'a>(plan: &'a Plan, selectors: &Selectors<'_>) -> (Vec<Case<'a>>, Option<String>) {
    let case = |layer| Case { layer, stance: Stance::of(layer, selectors), rulings: Vec::new() };
    let mut cases: Vec<Case<'_>> = plan.layers.iter().map(case).collect();
    let is_chosen = cases.iter().any(|case| case.stance.is_solid() && case.stance.basis == Basis::Override);
    for case in &mut cases {
        case.judge(selectors, if is_chosen { Ground::Chosen } else { Ground::Open });
    }
    let is_traced = art::set_aside(&mut cases, selectors);
    let choice = (!is_chosen && !is_traced).then(|| fallback::promote(&mut cases, selectors)).flatten();
    (cases, choice)
}

/// Naming a solid ends the search for a likely ground. Says so if that loses a layer that had no rival.
fn displaced_ground(plan: &Plan, cases: &[Case<'_>]) -> Option<String> {
    let no_overrides = Overrides::default();
    let (guessed, None) = find_ground(plan, &Selectors::new(&no_overrides)) else { return None };
    let (_, case) = guessed.iter().zip(cases).find(|(guessed, _)| guessed.stance.basis == Basis::Fallback)?;
    let title = &case.layer.title;
    (case.stance.basis != Basis::Override && case.solids().next().is_none())
        .then(|| format!("`{title}` is no longer guessed to be the ground; take it as solid too, or skip it"))
}

/// Keeps the first of the spawns that rank highest.
fn settle_spawns(cases: &mut [Case<'_>]) {
    let rulings = cases.iter_mut().flat_map(|case| &mut case.rulings);
    let mut spawns: Vec<_> = rulings.filter(|ruling| ruling.treatment == Treatment::Spawn).collect();
    spawns.sort_by_key(|ruling| std::cmp::Reverse(ruling.rank));
    for ruling in spawns.into_iter().skip(1) {
        *ruling = Ruling::new(Treatment::Skip, "another spawn was taken");
    }
}

fn settle_platforms(cases: &mut [Case<'_>]) {
    if cases.iter().any(|case| case.solids().next().is_some()) {
        for ruling in cases.iter_mut().flat_map(|case| &mut case.rulings).filter(|ruling| ruling.is_platform)
        {
            ruling.treatment = Treatment::OneWay;
            ruling.why += ", beside other ground";
        }
    }
}

fn doubt(case: &Case<'_>) -> Option<String> {
    let doubtful = case.layer.items.iter().zip(&case.rulings).filter(|(_, ruling)| ruling.is_doubtful);
    let (title, count) = (&case.layer.title, doubtful.clone().map(|(item, _)| item.count()).sum::<usize>());
    Some(match doubtful.map(|(_, ruling)| ruling.treatment).next()? {
        Treatment::Skip => {
            format!("{count} cells of `{title}` were skipped because nothing says what they are")
        }
        _ => format!("{count} cells of `{title}` were taken as solid though their values do not say so"),
    })
}
