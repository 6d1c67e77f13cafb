//! `surefoot scoreboard`: every controller against the bundled scenes and the hunt, as Markdown.
//!
//! A controller is scored only on the features that it claims, and a rule that did not run is a dash.

use super::options::Externals;
use super::{hunt, output};
use crate::check::Played;
use crate::controllers::{Roster, Spec};
use crate::hunt::{Hunt, Mix, Progress, Source, Tally};
use crate::report::Table;
use crate::terrain::Terrain;
use anyhow::{Context, Result};
use rayon::prelude::*;
use surefoot_scenes::{Bundled, Edition, FaultKind, Level};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Ticks to hunt with each controller on each kind of terrain
    #[arg(long, value_name = "N", default_value_t = 2_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    ticks: u64,
    /// The hunts' seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    externals: Externals,
}

/// A cell with nothing to count.
const DASH: &str = "–";
const TOTAL: &str = "**all**";

/// How one controller did on one scene.
struct Score {
    group: &'static str,
    controller: &'static Spec,
    passed: bool,
    /// Every controller of its dimensions that is scored at all is scored on the scene.
    is_common: bool,
}

pub(super) fn execute(arguments: &Arguments, roster: Roster) -> Result<()> {
    let roster = arguments.externals.join(roster)?;
    let scores =
        surefoot_scenes::bundled().collect::<Vec<_>>().into_par_iter().map(|it| scores_on(it, roster));
    let scores: Vec<_> = scores.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    let (in_3d, in_2d): (Vec<_>, Vec<_>) = able(roster).partition(|spec| spec.is_3d());
    let claiming: Vec<_> = in_2d.iter().copied().filter(|spec| spec.claims_terrain()).collect();
    let section =
        |title: &str, table: Table| output::print(format_args!("### {title}\n\n{}\n", table.markdown()));
    section("2D scenes passed", scenes(&scores, &in_2d))?;
    section("2D faults per million ticks, still terrain", faults(arguments, Mix::Still, &in_2d)?)?;
    section("2D faults per million ticks, all that it claims", faults(arguments, Mix::Claimed, &claiming)?)?;
    section("3D scenes passed", scenes(&scores, &in_3d))?;
    section("3D faults per million ticks, all that it claims", faults(arguments, Mix::Claimed, &in_3d)?)
}

fn headed(first: &str, specs: &[&Spec]) -> Table {
    let heading = |spec: &&Spec| {
        format!("`{}` {}", spec.name, spec.version().unwrap_or_default()).trim_end().to_owned()
    };
    Table::new(std::iter::once(first.to_owned()).chain(specs.iter().map(heading)))
}

/// Without the programs that have declined a number of dimensions.
fn able(roster: Roster) -> impl Iterator<Item = &'static Spec> {
    roster.specs().filter(|spec| spec.claim().is_none_or(|claim| claim.fits))
}

/// A score for each controller that the scene is meant for, and that claims all that it uses. A guest gets the scenes
/// that rapier does, since the others are about how ours work.
fn scores_on(bundled: Bundled, roster: Roster) -> Result<Vec<Score>> {
    let scene = bundled.load()?;
    let (mut names, is_3d) = (scene.intended_names(), matches!(scene.level, Level::Dim3(_)));
    // A guest runs wherever rapier's controller does, which alone of the built-in ones has a `version`.
    if names.iter().any(|name| Spec::named(name).is_some_and(|spec| spec.version.is_some())) {
        names.extend(roster.guests_for(&scene));
    }
    let (mut scores, group) =
        (Vec::new(), if bundled.group().is_empty() { bundled.name() } else { bundled.group() });
    for entrant in
        roster.entrants(&Terrain::new(&scene.level), &scene, &names)?.iter().filter(|it| !it.is_variant())
    {
        let Played { verdict, run, .. } = Played::new(entrant, &scene).with_context(|| bundled.name())?;
        let score = Score { group, controller: entrant.spec, passed: verdict.passed(), is_common: false };
        scores.extend((run.is_judged() && entrant.unsupported().next().is_none()).then_some(score));
    }
    let is_common = scores.len() == able(roster).filter(|spec| spec.is_3d() == is_3d).count();
    Ok(scores.into_iter().map(|score| Score { is_common, ..score }).collect())
}

impl Score {
    fn is_of(&self, spec: &Spec) -> bool {
        (self.controller.name, self.controller.is_3d()) == (spec.name, spec.is_3d())
    }
}

fn scenes(scores: &[Score], specs: &[&Spec]) -> Table {
    let mut table = headed("group", specs);
    let mut row = |title: &str, counts: &dyn Fn(&Score) -> bool| {
        let cell = |spec: &&Spec| {
            let own = || scores.iter().filter(|score| score.is_of(spec) && counts(score));
            let (passed, run) = (own().filter(|score| score.passed).count(), own().count());
            if run == 0 { DASH.to_owned() } else { format!("{passed} of {run}") }
        };
        table.add(std::iter::once(title.to_owned()).chain(specs.iter().map(cell)));
    };
    let own = scores.iter().filter(|score| specs.iter().any(|spec| score.is_of(spec)));
    let groups: std::collections::BTreeSet<_> = own.map(|score| score.group).collect();
    groups.into_iter().for_each(|group| row(group, &|score| score.group == group));
    row(TOTAL, &|_| true);
    row("**those that all of them run**", &|score| score.is_common);
    table
}

/// Each rate is followed by the share of ticks on which its rule gave an answer.
fn faults(arguments: &Arguments, mix: Mix, specs: &[&'static Spec]) -> Result<Table> {
    let hunted = |&spec| {
        let hunt = Hunt::new(Source::Generated(spec, mix, Edition::LATEST), arguments.ticks);
        hunt::watched(&Hunt { seed: arguments.seed, keep: 0, ..hunt }, &Progress::default())
    };
    let tallies: Vec<_> = specs.iter().map(hunted).collect::<Result<_>>()?;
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
    Ok(table)
}
