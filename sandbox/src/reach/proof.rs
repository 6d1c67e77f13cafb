//! The routes so far, each replayed in the scene's real world: walkers, crates, physics and all.

use super::level::Course;
use super::player::{Buttons, Player, Spot, Target};
use super::timing::{Jump, Timed};
use crate::simulation::{Frame, Pose, Terrain2d, World2d};
use surefoot_scenes::Level2d;

/// Seconds for which a replayed leg may hold on, if a crate has settled a hair lower than was thought.
const GRACE: f64 = 0.1;

/// The end of a route.
pub(super) struct Arrival {
    /// The arrival that its last leg starts from.
    pub before: Option<usize>,
    pub inputs: Vec<Buttons>,
    pub player: Player,
    pub place: Option<usize>,
    pub is_fleeting: bool,
    /// The hardest jump of the whole route.
    pub hardest: Option<Jump>,
}

/// A tree of routes, with the spawn as arrival 0.
pub(super) struct Proofs {
    pub arrivals: Vec<Arrival>,
    /// Kept from one replay to the next, unless it has actors, which cannot be put back.
    world: Option<World2d>,
}

/// The scene as it is, rather than as the search sees it.
#[derive(Clone, Copy)]
pub(super) struct Reality<'a> {
    pub level: &'a Level2d,
    pub terrain: &'a Terrain2d,
}

impl Proofs {
    pub fn new(level: &Level2d) -> Self {
        let player = Player::at_spawn(level.spawn);
        let spawn = Arrival {
            before: None,
            inputs: Vec::new(),
            player,
            place: None,
            is_fleeting: false,
            hardest: None,
        };
        Self { arrivals: vec![spawn], world: None }
    }

    /// What is held on each tick from the spawn to `arrival`.
    pub fn inputs_to(&self, arrival: usize) -> Vec<Buttons> {
        let way: Vec<_> = std::iter::successors(Some(arrival), |&each| self.arrivals[each].before).collect();
        way.iter().rev().flat_map(|&each| &self.arrivals[each].inputs).copied().collect()
    }

    /// Replays `timed` after the route to its start. If it arrives, that is a new arrival, whose index is returned.
    pub fn prove(
        &mut self,
        reality: Reality<'_>,
        course: &Course,
        targets: &[Target],
        timed: &Timed,
    ) -> Option<usize> {
        let Timed { leg, hardest } = timed;
        let mut world = self.world_at(reality, course, leg.start);
        let (mut player, mut inputs) = (self.arrivals[leg.start].player, Vec::new());
        let grace = std::iter::repeat_n(*leg.inputs.last()?, course.ticks(GRACE));
        for buttons in leg.inputs.iter().copied().chain(grace) {
            if inputs.len() >= leg.inputs.len() && player.is_at(course, targets, leg.to) {
                break;
            }
            let frame = world.step(reality.terrain, player.tick + 1, buttons.held());
            player.note_step(course, buttons, *frame.pose.dim2()?, frame.events);
            inputs.push(buttons);
        }
        self.world = Some(world).filter(|world| !world.has_actors());
        player.is_at(course, targets, leg.to).then(|| {
            let place = if let Spot::Place(place) = leg.to { Some(place) } else { None };
            let hardest =
                self.arrivals[leg.start].hardest.into_iter().chain(*hardest).min_by_key(|jump| jump.window);
            let (before, is_fleeting) = (Some(leg.start), leg.is_fleeting);
            self.arrivals.push(Arrival { before, inputs, player, place, is_fleeting, hardest });
            self.arrivals.len() - 1
        })
    }

    fn world_at(
        &mut self,
        Reality { level, terrain }: Reality<'_>,
        course: &Course,
        arrival: usize,
    ) -> World2d {
        let build = || World2d::new(level, terrain, course.settings.controller, course.hz);
        let mut world = self.world.take().unwrap_or_else(build);
        if world.has_actors() {
            for (tick, buttons) in (1..).zip(self.inputs_to(arrival)) {
                world.step(terrain, tick, buttons.held());
            }
        } else {
            let pose = Pose::Dim2(self.arrivals[arrival].player.character);
            world.restore(&Frame { pose, ..world.first_frame() });
        }
        world
    }
}
