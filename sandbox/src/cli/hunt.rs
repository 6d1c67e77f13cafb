//! `surefoot hunt`.

use super::options::{Controllers, Referee};
use super::progress::{Reading, watch};
use super::results::Skip;
use super::{Status, destination, output, signals};
use crate::controllers::{CLIMB, RAPIER, RAYS, Roster, SHAPE_CAST};
use crate::hunt::{Hunt, Mix, Progress, Shard, Source, Tally};
use crate::referee::Coverage;
use crate::report::Table;
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;
use surefoot_scenes::{Edition, FaultKind};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A scene or level to explore [default: generated terrain]
    scene: Option<PathBuf>,
    #[command(flatten)]
    controllers: Controllers,
    #[command(flatten)]
    referee: Referee,
    /// Generate 3D terrain for a program, and not 2D
    #[arg(long = "3d", conflicts_with = "scene")]
    in_3d: bool,
    /// Ticks to play with each controller, over all shards
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    ticks: u64,
    /// The same seed gives the same findings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Play only share I of N. Shares 0 to N-1 make the whole hunt, and so do 1 to N
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,
    /// How many findings of each kind to save
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    keep: u16,
    /// The folder for the findings
    #[arg(short, long, value_name = "DIR", default_value = "findings")]
    output: PathBuf,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
    let (index, count): (u64, u64) = numbers.ok_or("write it as I/N, such as 2/8")?;
    (count > 0 && index <= count)
        .then(|| Shard { index: index % count, count })
        .ok_or("N must be at least 1, and I at most N")
}

#[derive(Serialize)]
struct Report {
    results: Vec<Hunted>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    skipped: Vec<Skip>,
    interrupted: bool,
}

#[derive(Serialize)]
struct Hunted {
    controller: String,
    ticks: u64,
    /// How many faults of each kind were seen, kept or not.
    faults: BTreeMap<FaultKind, u64>,
    judged: Coverage,
    findings: Vec<Saved>,
}

#[derive(Serialize)]
struct Saved {
    kind: FaultKind,
    scene: String,
    tick: usize,
    reason: String,
}

/// One for each controller. Unless some are named, those are the guests, if there are any.
fn sources(
    Arguments { scene, controllers, referee, in_3d, .. }: &Arguments,
    roster: Roster,
) -> Result<Vec<Source>> {
    let choice = controllers.among(roster)?;
    if let Some(path) = scene {
        let scene = Arc::new(referee.apply(super::import::open(path)?));
        let guests = choice.roster.guests_for(&scene);
        let entrants =
            if guests.is_empty() { choice.for_scene(&scene) } else { choice.entrants(&scene, guests) };
        return Ok(entrants?.into_iter().map(|entrant| Source::Level(Arc::clone(&scene), entrant)).collect());
    }
    let generated = |name: String| {
        let named = choice.roster.specs().filter(|spec| spec.name == name);
        let spec = named.min_by_key(|spec| spec.is_3d() != *in_3d);
        let spec =
            spec.with_context(|| format!("`{name}` is no controller; use {}", choice.roster.list()))?;
        ensure!(spec.is_3d() || !in_3d, "`{name}` is no 3D controller");
        Ok(Source::Generated(spec, Mix::Everything, referee.edition.unwrap_or(Edition::LATEST)))
    };
    let has_2d = choice.roster.guests().any(|spec| !spec.is_3d());
    let guests = choice.roster.guests().filter(|spec| spec.is_3d() == (*in_3d || !has_2d));
    let guests: Vec<_> = guests.map(|spec| spec.name.to_owned()).collect();
    let ours: &[_] = if *in_3d { &[&CLIMB] } else { &[&RAYS, &SHAPE_CAST, &RAPIER] };
    let usual =
        if guests.is_empty() { ours.iter().map(|spec| spec.name.to_owned()).collect() } else { guests };
    choice.named_or(usual).into_iter().map(generated).collect()
}

pub(super) fn execute(arguments: &Arguments, roster: Roster) -> Result<Status> {
    let sources = sources(arguments, roster)?;
    let absolute = std::path::absolute(&arguments.output)?;
    let nearest = absolute.ancestors().find(|path| path.symlink_metadata().is_ok()).unwrap_or(&absolute);
    let writable = if nearest.is_dir() {
        destination::require_writable(nearest)
    } else {
        Err(anyhow::anyhow!("it is not a folder"))
    };
    writable.with_context(|| format!("cannot keep findings in {}", arguments.output.display()))?;
    let progress = Arc::new(Progress::default());
    let interrupted = Arc::clone(&progress);
    signals::on_signal(move || interrupted.interrupt());

    let (mut results, mut skipped) = (Vec::new(), Vec::new());
    for source in sources {
        let (shard, keep) = (arguments.shard.unwrap_or(Shard::WHOLE), arguments.keep.into());
        let hunt = Hunt { seed: arguments.seed, shard, keep, ..Hunt::new(source, arguments.ticks) };
        match watched(&hunt, &progress)? {
            Tally { skipped: Some(reason), .. } if arguments.scene.is_none() => {
                anyhow::bail!("`{}` cannot be hunted: {reason}; --3d chooses the terrain", hunt.name());
            }
            Tally { skipped: Some(reason), .. } => {
                skipped.push(Skip { controller: hunt.name().to_owned(), reason });
            }
            tally => results.push(save(&hunt, tally, &arguments.output)?),
        }
    }
    let report = Report { results, skipped, interrupted: progress.is_interrupted() };
    if arguments.json { output::print_json(&report) } else { print_table(&report) }?;
    Ok(if report.results.iter().all(|hunted| hunted.findings.is_empty()) {
        Status::Done
    } else {
        Status::BadNews
    })
}

/// Runs `hunt`, and shows how it goes. An error is a program's trouble.
pub(super) fn watched(hunt: &Hunt, progress: &Progress) -> Result<Tally> {
    [&progress.ticks, &progress.faults].iter().for_each(|count| count.store(0, Relaxed));
    let read = || Reading {
        ticks: progress.ticks.load(Relaxed),
        news: format!(", {} faults", progress.faults.load(Relaxed)),
    };
    let start = Instant::now();
    let tally = watch(hunt.name(), hunt.own_ticks(), read, || hunt.run(progress));
    if let Some(trouble) = progress.trouble.get() {
        anyhow::bail!("{trouble}");
    }
    output::notice(format_args!(
        "{}: {} ticks in {:.1} s",
        hunt.name(),
        tally.coverage.ticks(),
        start.elapsed().as_secs_f64()
    ));
    Ok(tally)
}

/// Each file is named after its contents, so no hunt overwrites another's finding.
fn save(
    hunt: &Hunt,
    Tally { coverage: judged, counts, findings: found, .. }: Tally,
    folder: &Path,
) -> Result<Hunted> {
    let mut findings: Vec<Saved> = Vec::new();
    for finding in found {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let path = folder.join(finding.file_name());
        output::save(&path, finding.scene.to_toml())?;
        let scene = path.display().to_string();
        if findings.iter().all(|saved| saved.scene != scene) {
            findings.push(Saved {
                kind: finding.fault.kind,
                scene,
                tick: finding.fault.tick,
                reason: finding.fault.to_string(),
            });
        }
    }
    Ok(Hunted { controller: hunt.name().to_owned(), ticks: judged.ticks(), faults: counts, judged, findings })
}

/// The rules that did not run, or else the one that looked least.
fn blind_spots(judged: &Coverage) -> String {
    let unrun: Vec<_> =
        FaultKind::ALL.iter().filter(|&&kind| judged.share(kind) == 0.0).map(|it| it.name()).collect();
    let least = FaultKind::ALL.iter().map(|&kind| judged.share(kind)).fold(1.0, f64::min);
    if least == 1.0 {
        "none".to_owned()
    } else if unrun.is_empty() {
        format!("up to {}% of ticks", (100.0 * (1.0 - least)).ceil())
    } else {
        unrun.join(", ")
    }
}

fn print_table(report: &Report) -> Result<()> {
    let mut table = Table::new(["controller", "ticks", "faults", "not judged"]);
    for hunted in &report.results {
        let counts: Vec<_> = hunted.faults.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
        let faults = if counts.is_empty() { "none".to_owned() } else { counts.join(", ") };
        table.add([hunted.controller.clone(), hunted.ticks.to_string(), faults, blind_spots(&hunted.judged)]);
    }
    if !report.results.is_empty() {
        output::print(table)?;
    }
    for Skip { controller, reason } in &report.skipped {
        output::print(format_args!("{controller}: skipped: {reason}"))?;
    }
    for saved in report.results.iter().flat_map(|hunted| &hunted.findings) {
        output::print(format_args!("\n{}\n  tick {}: {}", saved.scene, saved.tick, saved.reason))?;
    }
    if report.interrupted {
        output::notice("Interrupted. What was found until then is saved.");
    }
    Ok(())
}
