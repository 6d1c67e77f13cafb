//! The 2D benchmark. Every controller in every world takes a turn of a few milliseconds in each round.

mod runner;
mod worlds;

use super::Row;
use runner::{Contender, Runner};
use surefoot_controller::dim2::Controller;
use worlds::BenchWorld;

/// The name of the baseline: one default `move_shape` call a tick, and nothing else.
pub(crate) const BASELINE: &str = "rapier-bare";

const CONTENDERS: [Contender; 4] = [
    Contender::Bare,
    Contender::Library("rays", Controller::Rays),
    Contender::Library("shape-cast", Controller::ShapeCast),
    Contender::Library("rapier", Controller::Rapier),
];
/// Ticks before the first round, in which the characters fall onto the floor.
const SETTLING_TICKS: usize = 90;
/// Ticks before each turn that are not timed. Without them a crowd starts in the cache that the last
/// contender left, which favours one that follows the same paths by a fifth.
const LEAD_IN_TICKS: usize = 4;

/// Characters in the world that moves: enough that reading the clock on every tick costs nothing.
const AMONG_MOVERS: usize = 60;

/// How much to measure.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub rounds: usize,
    /// The colliders of the three tile worlds.
    pub tiles: [usize; 3],
    pub crowd: usize,
}

impl Effort {
    pub const FULL: Self = Self { rounds: 80, tiles: [100, 10_000, 1_000_000], crowd: 1000 };
}

/// Measures every controller in every world.
pub(crate) fn run(effort: Effort) -> Vec<Row> {
    let (tiles, hills, movers) = (effort.tiles.map(worlds::tiles), worlds::hills(), worlds::movers());
    let named = |world: &BenchWorld| format!("tiles-{}", world.physics.colliders.len());
    let mut heats: Vec<_> = tiles.iter().map(|world| Heat::new(named(world), world, 1)).collect();
    let [.., largest] = &tiles;
    heats.extend([Heat::new("crowd".into(), largest, effort.crowd), Heat::new("hills".into(), &hills, 1)]);
    heats.push(Heat::new("movers".into(), &movers, AMONG_MOVERS));
    for _ in 0..effort.rounds {
        heats.iter_mut().for_each(Heat::play_round);
    }
    heats.iter().flat_map(Heat::rows).collect()
}

/// All the contenders in one world.
struct Heat<'a> {
    name: String,
    world: &'a BenchWorld,
    characters: usize,
    runners: [Runner; CONTENDERS.len()],
    /// Each runner's least nanoseconds for one tick of one character.
    best: [f64; CONTENDERS.len()],
}

impl<'a> Heat<'a> {
    fn new(name: String, world: &'a BenchWorld, characters: usize) -> Self {
        let runners = CONTENDERS.map(|contender| {
            let moving = (!world.physics.bodies.is_empty()).then(|| worlds::movers().physics);
            let mut runner = Runner::new(contender, world.starts(characters), moving);
            runner.play(&world.physics, SETTLING_TICKS);
            runner
        });
        Self { name, world, characters, runners, best: [f64::INFINITY; CONTENDERS.len()] }
    }

    fn play_round(&mut self) {
        // A crowd's characters are spread over the script, so a few ticks of them sample all of it.
        let ticks = runner::SCRIPT_TICKS.div_ceil(self.characters) * 4;
        for (runner, best) in self.runners.iter_mut().zip(&mut self.best) {
            runner.play(&self.world.physics, LEAD_IN_TICKS);
            let taken = runner.play(&self.world.physics, ticks);
            *best = best.min(taken.as_secs_f64() * 1e9 / (ticks * self.characters) as f64);
        }
    }

    fn rows(&self) -> impl Iterator<Item = Row> {
        (0..CONTENDERS.len()).map(|index| Row {
            world: self.name.clone(),
            colliders: self.world.physics.colliders.len(),
            characters: self.characters,
            controller: CONTENDERS[index].name(),
            ns_per_tick: self.best[index],
            speedup: self.best[0] / self.best[index],
            mean_speed: self.runners[index].mean_speed(),
            grounded_share: self.runners[index].grounded_share(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_controller_really_runs_and_jumps_in_every_world() {
        let rows = run(Effort { rounds: 1, tiles: [100, 200, 2000], crowd: 20 });
        assert_eq!(rows.len(), 6 * CONTENDERS.len());
        for row in rows {
            // Crates and lifts are in the way until the next jump.
            let slowest = if row.world == "movers" { 3.5 } else { 4.5 };
            assert!((slowest..=6.1).contains(&row.mean_speed), "{row:?}");
            assert!((0.4..=0.8).contains(&row.grounded_share), "{row:?}");
        }
    }
}
