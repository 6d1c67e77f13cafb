//! `surefoot scoreboard`: every controller against the bundled scenes and the hunt, as Markdown.

use super::table::Table;
use super::{hunt, output, results};
use crate::hunt::{Grounds, Hunt, Progress, Shard};
use anyhow::Result;
use std::collections::BTreeMap;
use std::sync::Arc;
use surefoot_scenes::{ControllerName, FaultKind};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Ticks to hunt with each controller on each kind of terrain
    #[arg(long, value_name = "N", default_value_t = 2_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    ticks: u64,
    /// The hunts' seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

/// Scenes passed, of those run.
#[derive(Clone, Copy, Default)]
struct Score {
    passed: usize,
    run: usize,
}

pub(super) fn execute(arguments: &Arguments) -> Result<()> {
    use ControllerName::{Climb, Rapier, Rays, RaysClassic, ShapeCast, ShapeCastClassic};
    output::print(format_args!("### Bundled scenes passed\n\n{}", scenes()?.markdown()))?;
    for (terrain, grounds, controllers) in [
        (
            "still terrain",
            Grounds::GeneratedStill,
            &[Rays, ShapeCast, Rapier, RaysClassic, ShapeCastClassic][..],
        ),
        ("all terrain", Grounds::Generated, &[Rays, ShapeCast, Rapier, Climb]),
    ] {
        let table = faults(arguments, &grounds, controllers);
        output::print(format_args!("\n### Faults per million ticks, {terrain}\n\n{}", table.markdown()))?;
    }
    Ok(())
}

fn headed(first: &str, controllers: &[ControllerName]) -> Table {
    Table::new(std::iter::once(first.to_owned()).chain(controllers.iter().map(|name| format!("`{name}`"))))
}

fn scenes() -> Result<Table> {
    const TOTAL: &str = "**all**";
    let mut groups = BTreeMap::<String, BTreeMap<ControllerName, Score>>::new();
    for bundled in surefoot_scenes::bundled() {
        let scene = Arc::new(bundled.load()?);
        let group = if bundled.group().is_empty() { bundled.name() } else { bundled.group() };
        for played in results::play(&scene, scene.intended_controllers().to_vec()) {
            for group in [group, TOTAL] {
                let score = groups
                    .entry(group.to_owned())
                    .or_default()
                    .entry(played.recording.controller)
                    .or_default();
                (score.passed, score.run) =
                    (score.passed + usize::from(played.verdict.passed()), score.run + 1);
            }
        }
    }
    let (mut table, total) = (headed("group", ControllerName::ALL), groups.remove_entry(TOTAL));
    for (group, scores) in groups.into_iter().chain(total) {
        let cell = |name| {
            scores.get(name).map_or(String::new(), |score| format!("{} of {}", score.passed, score.run))
        };
        table.add(std::iter::once(group).chain(ControllerName::ALL.iter().map(cell)));
    }
    Ok(table)
}

fn faults(arguments: &Arguments, grounds: &Grounds, controllers: &[ControllerName]) -> Table {
    let hunted = |&controller| {
        let hunt = Hunt {
            grounds: grounds.clone(),
            controller,
            ticks: arguments.ticks,
            seed: arguments.seed,
            shard: Shard::WHOLE,
            keep: 0,
        };
        hunt::watched(&hunt, &Progress::default()).counts
    };
    let counts: Vec<_> = controllers.iter().map(hunted).collect();
    let rate = |count: u64| {
        format!("{:.1}", count as f64 * 1e6 / arguments.ticks as f64).trim_end_matches(".0").to_owned()
    };
    let mut table = headed("fault", controllers);
    for kind in FaultKind::ALL {
        table.add(
            std::iter::once(kind.to_string())
                .chain(counts.iter().map(|counts| rate(counts.get(kind).copied().unwrap_or(0)))),
        );
    }
    table.add(
        std::iter::once("**all**".to_owned()).chain(counts.iter().map(|counts| rate(counts.values().sum()))),
    );
    table
}
