//! `surefoot scoreboard`: every controller against the bundled scenes and the hunt, as Markdown.
//!
//! A controller is scored only on the features that it claims, and a rule that did not run is a dash.

use super::{hunt, output};
use crate::check::Played;
use crate::controllers::{Entrant, REGISTRY, Spec};
use crate::hunt::{Hunt, Mix, Progress, Source, Tally};
use crate::report::Table;
use crate::terrain::Terrain;
use anyhow::Result;
use rayon::prelude::*;
use surefoot_scenes::{Bundled, Edition, FaultKind};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Ticks to hunt with each controller on each kind of terrain
    #[arg(long, value_name = "N", default_value_t = 2_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    ticks: u64,
    /// The hunts' seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

/// A cell with nothing to count.
const DASH: &str = "–";
const TOTAL: &str = "**all**";

/// How one controller did on one scene.
struct Score {
    group: &'static str,
    controller: &'static str,
    passed: bool,
    /// Every controller of its dimensions is scored on the scene.
    is_common: bool,
}

pub(super) fn execute(arguments: &Arguments) -> Result<()> {
    let scores = surefoot_scenes::bundled().collect::<Vec<_>>().into_par_iter().map(scores_on);
    let scores: Vec<_> = scores.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    let (in_3d, in_2d): (Vec<_>, Vec<_>) = REGISTRY.iter().copied().partition(|spec| spec.is_3d());
    let claiming: Vec<_> = in_2d.iter().copied().filter(|spec| !spec.supports.is_empty()).collect();
    let section =
        |title: &str, table: Table| output::print(format_args!("### {title}\n\n{}\n", table.markdown()));
    section("2D scenes passed", scenes(&scores, &in_2d))?;
    section("2D faults per million ticks, still terrain", faults(arguments, Mix::Still, &in_2d))?;
    section("2D faults per million ticks, all that it claims", faults(arguments, Mix::Claimed, &claiming))?;
    section("3D scenes passed", scenes(&scores, &in_3d))?;
    section("3D faults per million ticks, all that it claims", faults(arguments, Mix::Claimed, &in_3d))
}

fn headed(first: &str, specs: &[&Spec]) -> Table {
    let heading =
        |spec: &&Spec| format!("`{}` {}", spec.name, spec.version.unwrap_or_default()).trim_end().to_owned();
    Table::new(std::iter::once(first.to_owned()).chain(specs.iter().map(heading)))
}

/// A score for each controller that the scene is meant for, and that claims all that it uses.
fn scores_on(bundled: Bundled) -> Result<Vec<Score>> {
    let scene = bundled.load()?;
    let entrants = Entrant::all(&Terrain::new(&scene.level), &scene, &scene.intended_names())?;
    let scored =
        entrants.iter().filter(|entrant| !entrant.is_variant() && entrant.unsupported().next().is_none());
    let count = scored.clone().count();
    let score = |entrant: &Entrant| Score {
        group: if bundled.group().is_empty() { bundled.name() } else { bundled.group() },
        controller: entrant.spec.name,
        passed: Played::new(entrant, &scene).verdict.passed(),
        is_common: count == REGISTRY.iter().filter(|spec| spec.is_3d() == entrant.spec.is_3d()).count(),
    };
    Ok(scored.map(score).collect())
}

fn scenes(scores: &[Score], specs: &[&Spec]) -> Table {
    let mut table = headed("group", specs);
    let mut row = |title: &str, counts: &dyn Fn(&Score) -> bool| {
        let cell = |spec: &&Spec| {
            let own = || scores.iter().filter(|score| score.controller == spec.name && counts(score));
            let (passed, run) = (own().filter(|score| score.passed).count(), own().count());
            if run == 0 { DASH.to_owned() } else { format!("{passed} of {run}") }
        };
        table.add(std::iter::once(title.to_owned()).chain(specs.iter().map(cell)));
    };
    let own = scores.iter().filter(|score| specs.iter().any(|spec| spec.name == score.controller));
    let groups: std::collections::BTreeSet<_> = own.map(|score| score.group).collect();
    groups.into_iter().for_each(|group| row(group, &|score| score.group == group));
    row(TOTAL, &|_| true);
    row("**those that all of them run**", &|score| score.is_common);
    table
}

/// Each rate is followed by the share of ticks on which its rule gave an answer.
fn faults(arguments: &Arguments, mix: Mix, specs: &[&'static Spec]) -> Table {
    let hunted = |&spec| {
        let hunt = Hunt::new(Source::Generated(spec, mix, Edition::LATEST), arguments.ticks);
        hunt::watched(&Hunt { seed: arguments.seed, keep: 0, ..hunt }, &Progress::default())
    };
    let tallies: Vec<_> = specs.iter().map(hunted).collect();
    let rate = |count: u64| {
        format!("{:.1}", count as f64 * 1e6 / arguments.ticks as f64).trim_end_matches(".0").to_owned()
    };
    let mut table = headed("fault (ticks judged)", specs);
    for &kind in FaultKind::ALL {
        let cell = |tally: &Tally| match tally.coverage.share(kind) {
            0.0 => DASH.to_owned(),
            share => format!(
                "{} ({}%)",
                rate(tally.counts.get(&kind).copied().unwrap_or(0)),
                (100.0 * share).floor()
            ),
        };
        table.add(std::iter::once(kind.to_string()).chain(tallies.iter().map(cell)));
    }
    table.add(
        std::iter::once(TOTAL.to_owned())
            .chain(tallies.iter().map(|tally| rate(tally.counts.values().sum()))),
    );
    table
}
