//! The 3D benchmark. Every turn replays the same ticks from the same start, and is timed in laps. Each lap
//! keeps its best, so an interruption costs a slow entrant no more than a fast one.

mod runner;
mod worlds;

use super::Row;
use runner::{Contender, Runner};
use serde::Serialize;
use std::time::{Duration, Instant};
use worlds::{Course, Task};

/// The name of the baseline: one default `move_shape` call a tick, and nothing else.
pub(crate) const BASELINE: &str = "rapier-3d-bare";
const CLIMB: &str = "climb";

/// The costs of `climb` that are compared with each other: a world, and the one that it is set against.
const COMPARED: [[&str; 2]; 3] = [["rock", "mesh-0.25"], ["mesh-large", "mesh-0.5"], ["rest", "mesh-0.5"]];

/// How much to measure.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub rounds: usize,
    /// No round but the first begins after this long.
    pub patience: Duration,
    /// How many times as wide and as long as the other meshes the large one is.
    pub large_scale: u32,
    pub crowd: usize,
}

impl Effort {
    pub const FULL: Self =
        Self { rounds: 20, patience: Duration::from_secs(30), large_scale: 10, crowd: 1000 };
}

/// The cost of a tick of `climb` in one world, over its cost in another.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Ratio {
    pub world: &'static str,
    pub against: &'static str,
    pub ratio: f64,
}

/// Measures both contenders in every world.
pub(crate) fn run(effort: Effort) -> Vec<Row> {
    let begun = Instant::now();
    let (coarse, large) = (worlds::mesh(0.5, 1), worlds::mesh(0.5, effort.large_scale));
    let courses = [
        ("boxes", &worlds::boxes()),
        ("wall", &worlds::wall()),
        ("heightfield", &worlds::heightfield()),
        ("mesh-0.5", &coarse),
        ("mesh-0.25", &worlds::mesh(0.25, 1)),
        ("mesh-0.1", &worlds::mesh(0.1, 1)),
        ("mesh-large", &large),
        ("hull-200", &worlds::hull(200)),
    ];
    let rock = worlds::rock();
    let mut heats = Vec::from(courses.map(|(name, course)| Heat::new(name, course, Task::Walk, 1)));
    heats.push(Heat::new("rock", &rock, Task::Climb, 1));
    heats.push(Heat::new("rest", &coarse, Task::Stand, 1));
    heats.push(Heat::new("crowd", &large, Task::Walk, effort.crowd));
    for _ in (0..effort.rounds).take_while(|&round| round == 0 || begun.elapsed() < effort.patience) {
        heats.iter_mut().flat_map(|heat| &mut heat.runners).for_each(Runner::take_turn);
    }
    heats.iter().flat_map(Heat::rows).collect()
}

/// How the costs of `climb` among `rows` compare with each other.
pub(crate) fn ratios(rows: &[Row]) -> Vec<Ratio> {
    let cost =
        |world| Some(rows.iter().find(|row| row.world == world && row.controller == CLIMB)?.ns_per_tick);
    let ratio =
        |[world, against]: [_; 2]| Some(Ratio { world, against, ratio: cost(world)? / cost(against)? });
    COMPARED.into_iter().filter_map(ratio).collect()
}

/// Both contenders in one world, the baseline first.
struct Heat<'a> {
    name: &'static str,
    colliders: usize,
    runners: [Runner<'a>; 2],
}

impl<'a> Heat<'a> {
    fn new(name: &'static str, course: &'a Course, task: Task, characters: usize) -> Self {
        let runners = [Contender::Bare, Contender::Climb].map(|it| Runner::new(it, course, task, characters));
        Self { name, colliders: course.physics.colliders.len(), runners }
    }

    fn rows(&self) -> impl Iterator<Item = Row> {
        self.runners.iter().map(|runner| Row {
            world: self.name.to_owned(),
            colliders: self.colliders,
            characters: runner.characters,
            controller: runner.contender.name(),
            ns_per_tick: runner.ns_per_tick(),
            speedup: self.runners[0].ns_per_tick() / runner.ns_per_tick(),
            mean_speed: runner.outcome.mean_speed,
            grounded_share: runner.outcome.grounded_share,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_contenders_really_move_in_every_world() {
        let rows = run(Effort { rounds: 1, large_scale: 2, crowd: 20, ..Effort::FULL });
        assert_eq!((rows.len(), ratios(&rows).len()), (22, COMPARED.len()));
        for row in rows {
            let speeds = match (row.world.as_str(), row.controller) {
                ("rest", _) => 0.0..0.001,
                ("rock", _) => 1.5..2.1,
                // It does not step up, so the stairs stop it.
                ("boxes", BASELINE) => 0.8..1.0,
                ("wall", _) => 2.5..2.7,
                _ => 2.7..3.1,
            };
            assert!(speeds.contains(&row.mean_speed), "{row:?}");
            assert!(row.world == "rock" || row.grounded_share > 0.9, "{row:?}");
        }
    }
}
