//! The cost of one character tick, for each controller in each of a few worlds.
//!
//! Within a world the controllers take turns, a few milliseconds each, and each keeps its best
//! round, so that a busy machine slows them alike. Compare ratios, not times from different runs.

mod runner;
mod worlds;

use runner::{Entrant, Runner};
use serde::Serialize;
use std::time::Instant;
use surefoot_controller::dim2::Controller;
use worlds::Arena;

/// The name of the baseline: one default `move_shape` call a tick, and nothing else.
pub(crate) const BASELINE: &str = "rapier-bare";

const ENTRANTS: [(&str, Entrant); 4] = [
    (BASELINE, Entrant::Bare),
    ("rays", Entrant::Library(Controller::Rays)),
    ("shape-cast", Entrant::Library(Controller::ShapeCast)),
    ("rapier", Entrant::Library(Controller::Rapier)),
];

/// How much to measure.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub rounds: usize,
    /// The colliders of the three tile worlds.
    pub tiles: [usize; 3],
    pub crowd: usize,
}

impl Effort {
    pub const FULL: Self = Self { rounds: 60, tiles: [100, 10_000, 1_000_000], crowd: 1000 };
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
    let mut runners = ENTRANTS.map(|(_, entrant)| Runner::new(entrant, arena.starts(characters)));
    // A crowd's characters are spread over the script, so a few ticks of them sample all of it.
    let ticks = runner::SCRIPT_TICKS.div_ceil(characters) * 4;
    let mut best = [f64::INFINITY; ENTRANTS.len()];
    for round in 0..rounds + runner::SCRIPT_TICKS / 8 / ticks {
        for (runner, best) in runners.iter_mut().zip(&mut best) {
            let start = Instant::now();
            (0..ticks).for_each(|_| runner.tick(&arena.physics));
            let nanoseconds = start.elapsed().as_secs_f64() * 1e9 / (ticks * characters) as f64;
            // The first rounds of a crowd are its fall onto the floor, and are not counted.
            *best =
                if round < runner::SCRIPT_TICKS / 8 / ticks { f64::INFINITY } else { best.min(nanoseconds) };
        }
    }
    let row = |((&(controller, _), runner), ns_per_tick): ((&(&'static str, Entrant), &Runner), f64)| Row {
        world: name.to_owned(),
        colliders: arena.physics.colliders.len(),
        characters,
        controller,
        ns_per_tick,
        speedup: best[0] / ns_per_tick,
        mean_speed: runner.mean_speed(),
        grounded_share: runner.grounded_share(),
    };
    ENTRANTS.iter().zip(&runners).zip(best).map(row).collect()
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
