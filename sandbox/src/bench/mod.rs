//! The cost of one character tick, for each controller in each of a few worlds.
//!
//! Within a world the controllers take turns, a few milliseconds each, and each keeps its best
//! round, so that a busy machine slows them alike. Compare ratios, not times from different runs.

mod runner;
mod worlds;

use runner::{Entrant, Runner};
use serde::Serialize;
use std::time::Instant;
use surefoot_scenes::ControllerName;
use worlds::Arena;

/// The name of the baseline: one default `move_shape` call a tick, and nothing else.
pub(crate) const BASELINE: &str = "rapier-bare";

const ENTRANTS: [Entrant; 4] = [
    Entrant::Bare,
    Entrant::Library(ControllerName::Rays),
    Entrant::Library(ControllerName::ShapeCast),
    Entrant::Library(ControllerName::Rapier),
];
/// Ticks before the first round, in which the characters fall onto the floor.
const SETTLING_TICKS: usize = 90;
/// Ticks before each turn that are not timed. Without them a crowd starts in the cache that the last
/// entrant left, which favours one that follows the same paths by a fifth.
const LEAD_IN_TICKS: usize = 4;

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

/// One controller in one world.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Row {
    pub world: String,
    pub colliders: usize,
    pub characters: usize,
    pub controller: &'static str,
    pub ns_per_tick: f64,
    /// The baseline's time over this one's.
    pub speedup: f64,
    /// Sideways metres a second, to show that it really moved.
    pub mean_speed: f64,
    pub grounded_share: f64,
}

/// Measures every world in turn, and calls `starting` with each one's name.
pub(crate) fn run(effort: Effort, mut starting: impl FnMut(&str)) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut measure_in = |name: &str, arena: &Arena, characters: usize| {
        starting(name);
        rows.extend(measure(name, arena, characters, effort.rounds));
    };
    for (index, colliders) in effort.tiles.into_iter().enumerate() {
        let arena = worlds::tiles(colliders);
        measure_in(&format!("tiles-{colliders}"), &arena, 1);
        if index + 1 == effort.tiles.len() {
            measure_in("crowd", &arena, effort.crowd);
        }
    }
    measure_in("hills", &worlds::hills(), 1);
    rows
}

fn measure(name: &str, arena: &Arena, characters: usize, rounds: usize) -> Vec<Row> {
    let mut runners = ENTRANTS.map(|entrant| Runner::new(entrant, arena.starts(characters)));
    runners.iter_mut().for_each(|runner| runner.play(&arena.physics, SETTLING_TICKS));
    // A crowd's characters are spread over the script, so a few ticks of them sample all of it.
    let ticks = runner::SCRIPT_TICKS.div_ceil(characters) * 4;
    let mut best = [f64::INFINITY; ENTRANTS.len()];
    for _ in 0..rounds {
        for (runner, best) in runners.iter_mut().zip(&mut best) {
            runner.play(&arena.physics, LEAD_IN_TICKS);
            let start = Instant::now();
            runner.play(&arena.physics, ticks);
            *best = best.min(start.elapsed().as_secs_f64() * 1e9 / (ticks * characters) as f64);
        }
    }
    let row = |index: usize| Row {
        world: name.to_owned(),
        colliders: arena.physics.colliders.len(),
        characters,
        controller: ENTRANTS[index].name(),
        ns_per_tick: best[index],
        speedup: best[0] / best[index],
        mean_speed: runners[index].mean_speed(),
        grounded_share: runners[index].grounded_share(),
    };
    (0..ENTRANTS.len()).map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_controller_really_runs_and_jumps_in_every_world() {
        let rows = run(Effort { rounds: 1, tiles: [100, 200, 2000], crowd: 20 }, |_| {});
        assert_eq!(rows.len(), 5 * ENTRANTS.len());
        for row in rows {
            assert!((4.5..=6.1).contains(&row.mean_speed), "{row:?}");
            assert!((0.4..=0.8).contains(&row.grounded_share), "{row:?}");
        }
    }
}
