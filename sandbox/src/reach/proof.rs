//! The routes so far, each replayed in the scene's real world: walkers, crates, physics and all.

use super::level::SearchSpace;
use super::player::{Buttons, Player, Spot, Target};
use super::timing::{Jump, Timed};
use crate::controllers::Entrant;
use crate::record::Frame;
use crate::simulation::{AnyWorld, world_of};

/// Seconds for which a replayed leg may hold on, if a crate has settled a hair lower than was thought.
const GRACE: f64 = 0.1;

/// The end of a route.
pub(super) struct Arrival {
    /// The arrival that its last leg starts from.
    pub before: Option<usize>,
    pub inputs: Vec<Buttons>,
    pub player: Player,
    pub place: Option<usize>,
    pub is_in_passing: bool,
    /// The hardest jump of the whole route.
    pub hardest: Option<Jump>,
}

/// A tree of routes, with the spawn as arrival 0.
pub(super) struct Proofs {
    pub arrivals: Vec<Arrival>,
    /// On the level as it is, and not as the search sees it.
    entrant: Entrant,
    /// Kept from one replay to the next, unless it has actors, which cannot be put back.
    world: Option<Box<dyn AnyWorld>>,
}

impl Proofs {
    /// `None` if the controller has no snapshots.
    pub fn new(entrant: &Entrant) -> Option<Self> {
        let world = world_of(entrant);
        let player = Player::at_spawn(&world.player_snapshot()?)?;
        let spawn = Arrival {
            before: None,
            inputs: Vec::new(),
            player,
            place: None,
            is_in_passing: false,
            hardest: None,
        };
        Some(Self { arrivals: vec![spawn], entrant: entrant.clone(), world: Some(world) })
    }

    /// What is held on each tick from the spawn to `arrival`.
    pub fn inputs_to(&self, arrival: usize) -> Vec<Buttons> {
        let way: Vec<_> = std::iter::successors(Some(arrival), |&each| self.arrivals[each].before).collect();
        way.iter().rev().flat_map(|&each| &self.arrivals[each].inputs).copied().collect()
    }

    /// Replays `timed` after the route to its start. If it arrives, that is a new arrival, whose index is returned.
    pub fn prove(&mut self, space: &SearchSpace, targets: &[Target], timed: &Timed) -> Option<usize> {
        let Timed { leg, hardest } = timed;
        let mut world = self.world_at(leg.start);
        let (mut player, mut inputs) = (self.arrivals[leg.start].player.clone(), Vec::new());
        let grace = std::iter::repeat_n(*leg.inputs.last()?, space.ticks(GRACE));
        for buttons in leg.inputs.iter().copied().chain(grace) {
            if inputs.len() >= leg.inputs.len() && player.is_at(space, targets, leg.to) {
                break;
            }
            let frame = world.step(player.tick + 1, buttons.held());
            player.restore(&world.player_snapshot()?)?;
            player.note_step(space, buttons, frame.events, frame.touches);
            if frame.touches.is_hurt {
                return None;
            }
            inputs.push(buttons);
        }
        self.world = Some(world).filter(|world| !world.has_actors());
        player.is_at(space, targets, leg.to).then(|| {
            let place = if let Spot::Place(place) = leg.to { Some(place) } else { None };
            let hardest =
                self.arrivals[leg.start].hardest.into_iter().chain(*hardest).min_by_key(|jump| jump.window);
            let (before, is_in_passing) = (Some(leg.start), leg.is_in_passing);
            self.arrivals.push(Arrival { before, inputs, player, place, is_in_passing, hardest });
            self.arrivals.len() - 1
        })
    }

    fn world_at(&mut self, arrival: usize) -> Box<dyn AnyWorld> {
        let mut world = self.world.take().unwrap_or_else(|| world_of(&self.entrant));
        if world.has_actors() {
            (1..)
                .zip(self.inputs_to(arrival))
                .for_each(|(tick, buttons)| _ = world.step(tick, buttons.held()));
        } else {
            let player = &self.arrivals[arrival].player;
            let frame = Frame { feet: player.feet().extend(0.0), ..Frame::default() };
            world.take_state(&frame, Some(player.snapshot()));
        }
        world
    }
}
