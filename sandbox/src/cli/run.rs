//! `surefoot run`.

use super::destination::{Product, claim};
use super::options::{Choice, Controllers, Referee, TickRate};
use super::progress::watch;
use super::results::{RunResult, Skip};
use super::{output, trace};
use crate::check::Played;
use crate::controllers::Roster;
use crate::report;
use crate::run::{Run, require_room};
use anyhow::Result;
use serde::Serialize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use surefoot_scenes::Scene;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A scene file, or the name of a bundled scene
    scene: PathBuf,
    #[command(flatten)]
    controllers: Controllers,
    #[command(flatten)]
    tick_rate: TickRate,
    #[command(flatten)]
    referee: Referee,
    /// Write every tick of every controller to this CSV file
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    results: Vec<RunResult>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    skipped: Vec<Skip>,
}

pub(super) fn execute(arguments: &Arguments, roster: Roster) -> Result<()> {
    let document = super::import::open_document(&arguments.scene)?;
    if let Some(path) = &arguments.trace {
        claim(path, Product::Trace, document.files(), false)?;
    }
    let scene = arguments.referee.apply(arguments.tick_rate.apply(document.into_scene())?);
    let runs = play(&scene, arguments.controllers.among(roster)?)?;
    if let Some(path) = &arguments.trace {
        output::save(path, trace::csv(judged(&runs).map(|played| &played.run))?)?;
    }
    if arguments.json {
        let skipped = runs.iter().filter_map(|played| Skip::of(&played.verdict)).collect();
        output::print_json(&Report { results: judged(&runs).map(RunResult::new).collect(), skipped })
    } else {
        output::print(comparison(&scene, &runs))
    }
}

/// Prints the table of the default controllers on `scene`.
pub(super) fn print_comparison(scene: &Scene, roster: Roster) -> Result<()> {
    output::print(comparison(scene, &play(scene, Choice { named: &[], roster })?))
}

/// The whole runs of the chosen controllers.
pub(super) fn runs_of(scene: &Scene, choice: Choice<'_>) -> Result<Vec<Run>> {
    let (entrants, ticks) = (choice.for_scene(scene)?, AtomicU64::default());
    require_room(&entrants, scene)?;
    let total = entrants.iter().map(|entrant| entrant.last_tick(scene) as u64).sum();
    let play = |entrant| crate::slices::finish(Run::counted(entrant, scene, &ticks)).untroubled();
    watch("playing", total, || ticks.load(Relaxed).into(), || entrants.iter().map(play).collect())
}

fn play(scene: &Scene, choice: Choice<'_>) -> Result<Vec<Played>> {
    let runs = runs_of(scene, choice)?.into_iter();
    let runs: Vec<_> =
        watch("judging", 0, || 0.into(), || runs.map(|run| Played::of(run, scene)).collect::<Result<_>>())?;
    runs.iter().filter_map(|played| played.unsearched.as_ref()).for_each(output::notice);
    Ok(runs)
}

fn judged(runs: &[Played]) -> impl Iterator<Item = &Played> + Clone {
    runs.iter().filter(|played| played.run.is_judged())
}

fn comparison(scene: &Scene, runs: &[Played]) -> String {
    let length = match runs.iter().all(|played| played.run.entrant().hz == scene.hz) {
        true => format!("{} ticks at {} Hz", scene.last_tick(), scene.hz),
        false => format!("{} s", scene.duration),
    };
    let title = format!("{}: {length}\n{}", scene.name, scene.about);
    let table = report::comparison(scene, judged(runs).map(|played| (&played.run, played.verdict.label())));
    let (mut paragraphs, judged) =
        (vec![title.trim_end().to_owned()], Vec::from_iter(judged(runs).map(|it| &it.run)));
    paragraphs.extend((!judged.is_empty()).then(|| table.to_string()));
    paragraphs.extend((judged.len() > 1).then(|| report::partings(&judged)));
    for Played { verdict, .. } in
        runs.iter().filter(|it| !it.verdict.passed() || it.verdict.is_known_failing())
    {
        let callouts = scene.callouts.iter().filter(|callout| callout.controller == verdict.name());
        paragraphs
            .push(callouts.fold(verdict.to_string(), |text, callout| format!("{text}\n  {}", callout.text)));
    }
    paragraphs.join("\n\n")
}
