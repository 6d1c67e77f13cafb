//! `surefoot run`.

use super::options::{Controllers, Referee, TickRate, report_path};
use super::results::RunResult;
use super::{output, trace};
use crate::check::Played;
use crate::report;
use anyhow::Result;
use serde::Serialize;
use std::path::PathBuf;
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
    #[arg(long, value_name = "FILE.csv", value_parser = report_path)]
    trace: Option<PathBuf>,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    results: Vec<RunResult>,
}

pub(super) fn execute(arguments: &Arguments) -> Result<()> {
    let scene = arguments.referee.apply(arguments.tick_rate.apply(super::import::open(&arguments.scene)?)?);
    let runs = play(&scene, &arguments.controllers)?;
    if let Some(path) = &arguments.trace {
        output::save(path, trace::csv(runs.iter().map(|played| &played.run))?)?;
    }
    if arguments.json {
        output::print_json(&Report { results: runs.iter().map(RunResult::new).collect() })
    } else {
        output::print(comparison(&scene, &runs))
    }
}

/// Prints the table of the default controllers on `scene`.
pub(super) fn print_comparison(scene: &Scene) -> Result<()> {
    output::print(comparison(scene, &play(scene, &Controllers { named: Vec::new() })?))
}

fn play(scene: &Scene, controllers: &Controllers) -> Result<Vec<Played>> {
    Ok(controllers.for_scene(scene)?.iter().map(|entrant| Played::new(entrant, scene)).collect())
}

fn comparison(scene: &Scene, runs: &[Played]) -> String {
    let length = match runs.iter().all(|played| played.run.entrant().hz == scene.hz) {
        true => format!("{} ticks at {} Hz", scene.last_tick(), scene.hz),
        false => format!("{} s", scene.duration),
    };
    let title = format!("{}: {length}\n{}", scene.name, scene.about);
    let table = report::comparison(scene, runs.iter().map(|played| (&played.run, played.verdict.label())));
    let mut paragraphs = vec![title.trim_end().to_owned(), table.to_string()];
    paragraphs
        .extend((runs.len() > 1).then(|| report::partings(&Vec::from_iter(runs.iter().map(|it| &it.run)))));
    for Played { verdict, .. } in
        runs.iter().filter(|it| !it.verdict.passed() || it.verdict.is_known_failing())
    {
        let callouts = scene.callouts.iter().filter(|callout| callout.controller == verdict.name());
        paragraphs
            .push(callouts.fold(verdict.to_string(), |text, callout| format!("{text}\n  {}", callout.text)));
    }
    paragraphs.join("\n\n")
}
