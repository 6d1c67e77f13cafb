//! One search: from some states of the character, to wherever it next stands.
//!
//! 1. A *line* holds one input and steps the real controller, until it lands somewhere else, is
//!    lost, or enters a cell that another line has claimed.
//! 2. Every few ticks, and at each brink, peak, wall and landing, it leaves a *fork*.
//! 3. Each fork starts a line for every other input. All the forks of one generation go before
//!    any of the next, so the first way found has the fewest changes of input.
//!
//! States are never rounded or merged: what is found has really been played.

mod flight_bound;
mod moves;
mod resolution;
mod visited;

pub(super) use flight_bound::FlightBound;
pub(super) use resolution::Pass;
pub(crate) use resolution::Resolution;

use super::budget::Budget;
use super::player::{Buttons, Player, Spot, Stepper, Target};
use crate::slices;
use moves::Move;
use std::collections::BTreeMap;
use surefoot_controller::Event;
use surefoot_scenes::Range;
use visited::{Cell, Visited};

/// The ways that are kept to each wanted spot, to pick the most forgiving from.
const CHOICES: usize = 4;
/// The changes of input that the quick pass makes in one flight.
const QUICK_TURNS: u8 = 2;
/// The choices for which a line may stay in one cell, unless it is waiting for a moving solid.
const LONGEST_STAY: usize = 200;
/// Metres between two choices under which a line has come to a halt.
const HALTED: f64 = 1e-3;
/// Ticks that a line may play before it looks at the budget.
const MOST_UNPAID: u64 = 10_000;
/// One search may hold this many cells …
const MOST_CELLS: usize = 3_000_000;
/// … and this many forks, which bounds its memory to about 400 MB.
const MOST_FORKS: usize = 600_000;

/// A state to search from.
#[derive(Clone)]
pub(super) struct Start {
    /// What the caller knows it by.
    pub id: usize,
    pub player: Player,
    pub place: Option<usize>,
}

/// What to search for.
pub(super) struct Job<'a> {
    pub starts: Vec<Start>,
    pub resolution: Resolution,
    pub targets: &'a [Target],
    /// Whether the way to a spot is wanted. Of other places, the quick pass only notes that there is one.
    pub is_wanted: &'a (dyn Fn(Spot) -> bool + Sync),
    pub flight_bound: Option<&'a FlightBound>,
}

/// A way from a start to a spot.
#[derive(Clone, Debug)]
pub(super) struct Leg {
    /// The id of its start.
    pub start: usize,
    pub to: Spot,
    /// One for each tick; none if the way is not wanted.
    pub inputs: Vec<Buttons>,
    /// The character only touches the place, and cannot stop there.
    pub is_in_passing: bool,
}

#[derive(Default)]
pub(super) struct Findings {
    pub legs: BTreeMap<Spot, Vec<Leg>>,
    /// How far left and right the feet stood on the place of a lone start.
    pub walked: Option<Range>,
}

/// A change of input, and the one before it.
struct Turn {
    before: Option<usize>,
    tick: usize,
    buttons: Buttons,
}

/// A state and how it came about.
#[derive(Clone)]
struct Line {
    player: Player,
    start: usize,
    last_turn: Option<usize>,
    turns_in_flight: u8,
}

struct Search<'a, 'd> {
    job: &'a Job<'a>,
    budget: &'a Budget,
    stepper: &'a mut Stepper<'d>,
    visited: Visited<'d>,
    /// Sorted.
    own_places: Vec<usize>,
    wanted_targets: Vec<usize>,
    turns: Vec<Turn>,
    forks: Vec<Line>,
    findings: Findings,
}

/// Does `job`. What it finds is worth nothing if `budget` has run out by then.
pub(super) async fn search(job: &Job<'_>, stepper: &mut Stepper<'_>, budget: &Budget) -> Findings {
    let first = |(start, first): (usize, &Start)| Line {
        player: first.player.clone(),
        start,
        last_turn: None,
        turns_in_flight: 0,
    };
    let mut search = Search {
        job,
        budget,
        visited: Visited::new(stepper.space, job),
        stepper,
        own_places: job.starts.iter().filter_map(|start| start.place).collect(),
        wanted_targets: (0..job.targets.len())
            .filter(|&target| (job.is_wanted)(Spot::Target(target)))
            .collect(),
        turns: Vec::new(),
        forks: job.starts.iter().enumerate().map(first).collect(),
        findings: Findings::default(),
    };
    search.own_places.sort_unstable();
    let mut moves = Vec::new();
    while !search.forks.is_empty() {
        for fork in std::mem::take(&mut search.forks) {
            moves::list(search.stepper.space, &fork.player, &mut moves);
            let is_new = |next: &&Move| {
                next.presses
                    || next.buttons != Buttons { crouch: false, ..fork.player.held }
                    || fork.last_turn.is_none()
            };
            moves.iter().filter(is_new).for_each(|&next| search.follow(fork.clone(), next));
            search.settle_up();
            if budget.has_run_out() {
                return search.findings;
            }
            slices::pause().await;
        }
    }
    search.findings
}

impl Search<'_, '_> {
    /// Pays for the ticks and the memory that it has used.
    fn settle_up(&mut self) {
        self.budget.spend(std::mem::take(&mut self.stepper.ticks));
        if self.visited.len() > MOST_CELLS || self.forks.len() > MOST_FORKS {
            self.budget.run_out_of_room();
        }
    }

    /// Plays one line from its fork to its end.
    fn follow(&mut self, mut line: Line, Move { mut buttons, presses }: Move) {
        line.turns_in_flight =
            if line.player.is_supported() { 0 } else { line.turns_in_flight.saturating_add(1) };
        if presses
            && line.player.can_jump_off_wall(self.stepper.space)
            && self.job.resolution.pass == Pass::Fine
        {
            line.turns_in_flight = 0;
        }
        if presses && !self.press(&mut line, buttons) {
            return;
        }
        if buttons.dash && !self.dash(&mut line, buttons) {
            return;
        }
        let (mut last_cell, mut stay): (Option<Cell>, _) = (None, 0);
        // On a wide floor, one line can be longer than the whole budget.
        while !self.budget.has_run_out() {
            if self.stepper.ticks > MOST_UNPAID {
                self.settle_up();
            }
            if line.player.is_supported() {
                line.turns_in_flight = 0;
            }
            buttons = self.still_needed(&line.player, buttons);
            let cell = self.visited.cell(&line.player, buttons, line.turns_in_flight);
            stay = if last_cell.replace(cell) == Some(cell) { stay + 1 } else { 0 };
            let may_go_on = match stay {
                0 => {
                    self.visited.claim(cell, &line.player, line.turns_in_flight)
                        && self.may_arrive(&line.player)
                }
                _ => stay < LONGEST_STAY || (cell.moment.is_some() && stay < LONGEST_STAY.pow(2)),
            };
            let from = line.player.feet();
            if !may_go_on || !self.run_to_choice(&mut line, buttons) || self.arrives(&line) {
                return;
            }
            let has_halted = line.player.is_supported() && from.distance(line.player.feet()) < HALTED;
            if !has_halted || stay == 0 {
                self.fork(&line);
            }
            if has_halted && cell.moment.is_none() {
                return;
            }
        }
    }

    /// Presses jump, letting go first if it is down. False if nothing comes of it.
    fn press(&mut self, line: &mut Line, buttons: Buttons) -> bool {
        if line.player.held.jump && self.step(line, Buttons { jump: false, y: 0, ..buttons }).is_none() {
            return false;
        }
        self.step(line, buttons).is_some_and(|jumped| jumped != (buttons.y < 0) && !line.player.is_grounded())
    }

    /// Makes a whole dash, in which no input changes anything. False if nothing comes of it.
    fn dash(&mut self, line: &mut Line, buttons: Buttons) -> bool {
        let is_low = self
            .stepper
            .space
            .is_under_something_low(&line.player, self.stepper.space.settings.motor.dash_distance.into());
        let (mut buttons, from) = (Buttons { crouch: is_low, ..buttons }, line.player.feet());
        while buttons.dash || line.player.character.is_dashing() {
            if self.step(line, buttons).is_none() {
                return false;
            }
            buttons.dash = false;
        }
        let cell = self.visited.cell(&line.player, Buttons { dash: true, ..buttons }, line.turns_in_flight);
        if self.arrives(line) || !self.visited.claim(cell, &line.player, line.turns_in_flight) {
            return false;
        }
        self.fork(line);
        from.distance(line.player.feet()) >= HALTED
    }

    /// `buttons` without those that have done their work: jump after the peak, and up or down off a ladder.
    /// A crouch costs nothing, so it is no choice: it is held wherever it may help.
    fn still_needed(&self, player: &Player, buttons: Buttons) -> Buttons {
        let jump = buttons.jump && player.character.velocity().y > 0.0;
        let climbs = buttons.y != 0 && !buttons.jump && self.stepper.space.is_at_ladder(player.feet());
        let space = self.stepper.space;
        let stride =
            f64::from(player.character.velocity().abs().max_element().max(space.settings.motor.speed))
                / space.hz;
        let crouch =
            !climbs && space.is_under_something_low(player, stride * self.job.resolution.ticks as f64);
        Buttons { x: buttons.x, y: if climbs { buttons.y } else { 0 }, jump, crouch, dash: false }
    }

    fn may_arrive(&self, player: &Player) -> bool {
        player.is_supported()
            || self
                .job
                .flight_bound
                .is_none_or(|flight_bound| flight_bound.are_open_to(self.stepper.space, player))
    }

    /// Holds `buttons` until the next choice. False if the character is lost on the way.
    fn run_to_choice(&mut self, line: &mut Line, buttons: Buttons) -> bool {
        let space = self.stepper.space;
        for _ in 0..self.job.resolution.ticks {
            let before = line.clone();
            if self.step(line, buttons).is_none() {
                return false;
            }
            let (was, now) = (&before.player, &line.player);
            if was.is_supported() && !now.is_supported() {
                self.fork(&before);
            }
            let lands = now.is_grounded() && !was.is_grounded();
            let is_last_chance = now.airborne > 0 && now.airborne == space.coyote_ticks;
            let peaks = was.character.velocity().y > 0.0 && now.character.velocity().y <= 0.0;
            let meets_wall = now.can_jump_off_wall(space) && now.off_wall == 0 && was.off_wall > 0;
            if lands || is_last_chance || peaks || meets_wall || now.was_sprung {
                break;
            }
        }
        true
    }

    /// One tick, which says whether it was a jump. `None` if the character is lost.
    fn step(&mut self, line: &mut Line, buttons: Buttons) -> Option<bool> {
        if buttons != line.player.held || line.last_turn.is_none() {
            self.turns.push(Turn { before: line.last_turn, tick: line.player.tick, buttons });
            line.last_turn = Some(self.turns.len() - 1);
        }
        let events = self.stepper.step(&mut line.player, buttons)?;
        // A spring begins a new flight.
        if line.player.was_sprung {
            line.turns_in_flight = 0;
        }
        for index in 0..self.wanted_targets.len() {
            let spot = Spot::Target(self.wanted_targets[index]);
            if line.player.is_at(self.stepper.space, self.job.targets, spot) {
                self.note_target(line, spot);
            }
        }
        Some(events.contains(Event::Jump))
    }

    fn fork(&mut self, line: &Line) {
        let player = &line.player;
        if let [only] = &self.job.starts[..]
            && only.place.is_some()
            && player.place(self.stepper.space) == only.place
        {
            let x = player.feet().x;
            let walked = self.findings.walked.get_or_insert(Range { min: x, max: x });
            *walked = Range { min: walked.min.min(x), max: walked.max.max(x) };
        }
        if self.job.resolution.pass == Pass::Fine
            || player.is_supported()
            || line.turns_in_flight < QUICK_TURNS
        {
            self.forks.push(line.clone());
        }
    }

    /// Notes a line that stands on another place. True if it can stay there, which ends it.
    fn arrives(&mut self, line: &Line) -> bool {
        let is_other = |place: &usize| self.own_places.binary_search(place).is_err();
        let Some(place) = line.player.place(self.stepper.space).filter(is_other) else { return false };
        let (spot, is_quick) = (Spot::Place(place), self.job.resolution.pass == Pass::Quick);
        let room = if (self.job.is_wanted)(spot) { CHOICES } else { usize::from(is_quick) };
        let known = self.findings.legs.get(&spot).map_or(&[][..], Vec::as_slice);
        if known.iter().filter(|leg| !leg.is_in_passing).count() >= room {
            return true;
        }
        let is_in_passing = !self.stepper.can_stay(&line.player, place);
        if !is_in_passing || known.is_empty() {
            self.note(line, spot, is_in_passing);
        }
        !is_in_passing
    }

    /// Notes a line that is at a target, unless it already was a tick ago.
    fn note_target(&mut self, line: &Line, spot: Spot) {
        let known = self.findings.legs.get(&spot).map_or(&[][..], Vec::as_slice);
        if known.len() < CHOICES {
            let inputs = self.inputs(line);
            if !known.iter().any(|leg| inputs.starts_with(&leg.inputs)) {
                self.note(line, spot, false);
            }
        }
    }

    fn note(&mut self, line: &Line, to: Spot, is_in_passing: bool) {
        let inputs = if (self.job.is_wanted)(to) { self.inputs(line) } else { Vec::new() };
        let leg = Leg { start: self.job.starts[line.start].id, to, inputs, is_in_passing };
        self.findings.legs.entry(to).or_default().push(leg);
    }

    /// What `line` has held on each tick since its start.
    fn inputs(&self, line: &Line) -> Vec<Buttons> {
        let (mut inputs, mut until) = (Vec::new(), line.player.tick);
        let turns = std::iter::successors(line.last_turn, |&turn| self.turns[turn].before);
        for Turn { tick, buttons, .. } in turns.map(|turn| &self.turns[turn]) {
            inputs.extend(std::iter::repeat_n(*buttons, until - tick));
            until = *tick;
        }
        inputs.reverse();
        inputs
    }
}
