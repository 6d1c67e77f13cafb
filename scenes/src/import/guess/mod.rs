//! Decides what each item of a level is.
//!
//! 1. Each layer gets a [`LayerRole`] from an override, a property or its name.
//! 2. Each item gets a [`Choice`] from an override, its own words or its layer's role.
//! 3. If collision layers trace the level, tile layers that are only named like ground are art.
//! 4. If no layer is solid, the likeliest one is.
//! 5. Platforms are one-way if there is other ground, and one spawn is kept.
//! 6. Hazards, springs, checkpoints, goals and moving platforms are found among the rest.
//! 7. Each guess that may well be wrong becomes a warning.

mod art;
mod doubts;
mod fallback;
mod items;
mod layer_role;
mod parts;
mod selectors;
mod words;

pub(super) use selectors::part_of;

use super::plan::{Item, Layer, Plan};
use super::{Overrides, Treatment};
use doubts::Doubt;
use items::Classifier;
use layer_role::{Basis, LayerRole};
use selectors::Selectors;

pub(super) struct Guess {
    /// By layer, then by item.
    pub choices: Vec<Vec<Choice>>,
    /// What the designer should check, each as a sentence.
    pub doubts: Vec<String>,
    pub unmatched: Vec<String>,
}

pub(super) struct Choice {
    pub treatment: Treatment,
    pub why: String,
    /// It is solid, and a hazard too.
    pub hurts: bool,
    /// Of several spawns, the highest is used.
    rank: u8,
    doubt: Option<Doubt>,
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

impl Choice {
    /// The rank of a choice that an override made. It outranks every guess.
    const OVERRIDDEN: u8 = u8::MAX;

    fn new(treatment: Treatment, why: impl Into<String>) -> Self {
        Self {
            treatment,
            why: why.into(),
            hurts: false,
            rank: 0,
            doubt: None,
            is_platform: false,
            is_named_ground: false,
        }
    }

    fn doubted(self, doubt: Doubt) -> Self {
        Self { doubt: Some(doubt), ..self }
    }

    fn is_overridden(&self) -> bool {
        self.rank == Choice::OVERRIDDEN
    }

    fn is_firm_ground(&self) -> bool {
        self.treatment == Treatment::Solid && !self.is_platform
    }
}

/// A layer, and what it is taken for so far.
struct LayerGuess<'a> {
    layer: &'a Layer,
    role: LayerRole,
    choices: Vec<Choice>,
}

impl<'a> LayerGuess<'a> {
    fn classify(&mut self, selectors: &Selectors<'_>, ground: Ground) {
        self.choices = Classifier::new(self.layer, &self.role, selectors, ground).choices();
    }

    fn solids(&self) -> impl Iterator<Item = &'a Item> {
        self.layer
            .items
            .iter()
            .zip(&self.choices)
            .filter(|(_, choice)| choice.is_firm_ground())
            .map(|(item, _)| item)
    }
}

pub(super) fn guess(plan: &Plan, overrides: &Overrides) -> Guess {
    let selectors = Selectors::new(overrides);
    let (mut guesses, warning) = find_ground(plan, &selectors);
    let mut doubts = Vec::from_iter(warning);
    if *overrides != Overrides::default() {
        doubts.extend(displaced_ground(plan, &guesses));
    }
    settle_platforms(&mut guesses);
    settle_spawns(&mut guesses);
    guesses.iter_mut().for_each(parts::settle);
    doubts.extend(doubts::of(&guesses, plan.first_room));
    Guess {
        choices: guesses.into_iter().map(|guess| guess.choices).collect(),
        doubts,
        unmatched: selectors.unused(),
    }
}

/// Classifies every layer. If the ground had to be picked from several, also says so.
fn find_ground<'a>(plan: &'a Plan, selectors: &Selectors<'_>) -> (Vec<LayerGuess<'a>>, Option<String>) {
    let guess = |layer| LayerGuess { layer, role: LayerRole::of(layer, selectors), choices: Vec::new() };
    let mut guesses: Vec<LayerGuess<'_>> = plan.layers.iter().map(guess).collect();
    let is_chosen = guesses.iter().any(|guess| guess.role.is_solid() && guess.role.basis == Basis::Override);
    for guess in &mut guesses {
        guess.classify(selectors, if is_chosen { Ground::Chosen } else { Ground::Open });
    }
    let is_traced = art::set_aside(&mut guesses, selectors);
    let warning = (!is_chosen && !is_traced).then(|| fallback::promote(&mut guesses, selectors)).flatten();
    (guesses, warning)
}

/// Naming a solid ends the search for a likely ground. Says so if that loses a layer that had no rival.
fn displaced_ground(plan: &Plan, guesses: &[LayerGuess<'_>]) -> Option<String> {
    let no_overrides = Overrides::default();
    let (guessed, None) = find_ground(plan, &Selectors::new(&no_overrides)) else { return None };
    let (_, guess) =
        guessed.iter().zip(guesses).find(|(guessed, _)| guessed.role.basis == Basis::Fallback)?;
    let title = &guess.layer.title;
    (guess.role.basis != Basis::Override && guess.solids().next().is_none())
        .then(|| format!("`{title}` is no longer guessed to be the ground; take it as solid too, or skip it"))
}

/// Keeps the first of the spawns that rank highest.
fn settle_spawns(guesses: &mut [LayerGuess<'_>]) {
    let choices = guesses.iter_mut().flat_map(|guess| &mut guess.choices);
    let mut spawns: Vec<_> = choices.filter(|choice| choice.treatment == Treatment::Spawn).collect();
    spawns.sort_by_key(|choice| std::cmp::Reverse(choice.rank));
    if let [first, second, ..] = &mut spawns[..]
        && first.rank == second.rank
        && first.rank < items::PLAYER_RANK
    {
        first.doubt = Some(Doubt::WhoseSpawn);
    }
    for choice in spawns.into_iter().skip(1) {
        *choice = Choice::new(Treatment::Skip, "another spawn was taken");
    }
}

fn settle_platforms(guesses: &mut [LayerGuess<'_>]) {
    if guesses.iter().any(|guess| guess.solids().next().is_some()) {
        for choice in
            guesses.iter_mut().flat_map(|guess| &mut guess.choices).filter(|choice| choice.is_platform)
        {
            choice.treatment = Treatment::OneWay;
            choice.why += ", beside other ground";
        }
    }
}
