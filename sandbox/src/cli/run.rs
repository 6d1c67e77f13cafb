//! `surefoot run`.

use super::options::{Controllers, TickRate, report_path};
use super::results::{self, Played, RunResult};
use super::table::Table;
use super::{output, trace};
use crate::simulation::Recording;
use anyhow::Result;
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use surefoot_scenes::Scene;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A scene file, or the name of a bundled scene
    scene: PathBuf,
    #[command(flatten)]
    controllers: Controllers,
    #[command(flatten)]
    tick_rate: TickRate,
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
    let scene = Arc::new(arguments.tick_rate.apply(super::import::open(&arguments.scene)?)?);
    let runs: Vec<_> = results::play(&scene, arguments.controllers.for_scene(&scene)?).collect();
    if let Some(path) = &arguments.trace {
        output::save(path, trace::csv(runs.iter().map(|run| &run.recording))?)?;
    }
    if arguments.json {
        output::print_json(&Report { results: runs.iter().map(|run| RunResult::new(&scene, run)).collect() })
    } else {
        output::print(comparison(&scene, &runs))
    }
}

/// Prints the table of the default controllers on `scene`.
pub(super) fn print_comparison(scene: Scene) -> Result<()> {
    let scene = Arc::new(scene);
    let runs: Vec<_> = results::play(&scene, scene.default_controllers().to_vec()).collect();
    output::print(comparison(&scene, &runs))
}

fn comparison(scene: &Scene, runs: &[Played]) -> String {
    let title = format!("{}: {} ticks at {} Hz\n{}", scene.name, scene.last_tick(), scene.hz, scene.about);
    let mut paragraphs = vec![title.trim_end().to_owned(), table(scene, runs).to_string()];
    paragraphs.extend((runs.len() > 1).then(|| partings(runs)));
    let verdicts = runs.iter().map(|run| &run.verdict);
    let notable = verdicts.filter(|verdict| !verdict.passed() || verdict.is_known_failing());
    paragraphs.extend(notable.map(ToString::to_string));
    paragraphs.join("\n\n")
}

fn table(scene: &Scene, runs: &[Played]) -> Table {
    let mut table = Table::new(["controller", "verdict", "ends at", "grounded", "faults", "events"]);
    for Played { recording, verdict } in runs {
        let position: Vec<_> = results::end_position(scene, recording).into_iter().map(millimetres).collect();
        let steps = &recording.frames[1..];
        table.add([
            recording.controller.to_string(),
            verdict.label().to_owned(),
            position.join(", "),
            format!("{}/{}", steps.iter().filter(|frame| frame.grounded()).count(), steps.len()),
            tally(recording.faults.iter().map(|fault| fault.kind.name())),
            tally(steps.iter().flat_map(|frame| frame.events.iter()).map(|event| event.name())),
        ]);
    }
    table
}

/// Metres to three places, and never "-0.000".
fn millimetres(metres: f64) -> String {
    format!("{:.3}", (metres * 1000.0).round() / 1000.0 + 0.0)
}

/// Such as "2 jump, 3 land".
fn tally(names: impl Iterator<Item = &'static str>) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    let counts: Vec<_> = counts.iter().map(|(name, count)| format!("{count} {name}")).collect();
    if counts.is_empty() { "none".to_owned() } else { counts.join(", ") }
}

/// When each pair of controllers first parts, earliest first.
fn partings(runs: &[Played]) -> String {
    let pairs = runs.iter().enumerate().flat_map(|(index, a)| runs[index + 1..].iter().map(move |b| (a, b)));
    let mut partings: Vec<_> = pairs.filter_map(|(a, b)| parting(&a.recording, &b.recording)).collect();
    partings.sort_by_key(|&(tick, _)| tick);
    let lines: Vec<_> = partings.into_iter().map(|(_, line)| line).collect();
    if lines.is_empty() { "The controllers never part.".to_owned() } else { lines.join("\n") }
}

fn parting(a: &Recording, b: &Recording) -> Option<(usize, String)> {
    let tick = a.parts_from(b)?;
    let seconds = tick as f64 / a.hz;
    Some((tick, format!("{} and {} part at tick {tick} ({seconds:.2} s).", a.controller, b.controller)))
}
