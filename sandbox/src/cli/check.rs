//! `surefoot check`.

use super::destination::{Product, claim};
use super::options::{Choice, Controllers, Referee, TickRate};
use super::results::{RunResult, Skip};
use super::sources::{self, Source};
use super::{Status, junit, output};
use crate::check::Played;
use crate::controllers::{REGISTRY, Roster};
use crate::report::Table;
use crate::run::require_room;
use crate::terrain::Terrain;
use crate::verdict::Verdict;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde::Serialize;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Scene files, folders of them or bundled names [default: every bundled scene]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    controllers: Controllers,
    #[command(flatten)]
    tick_rate: TickRate,
    #[command(flatten)]
    referee: Referee,
    /// Write a JUnit XML report to this file
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
}

/// One scene's runs, or why it could not be run.
pub(super) struct Checked {
    pub scene: String,
    /// Those that it was read from.
    files: Vec<PathBuf>,
    pub runs: Result<Vec<Judged>>,
}

pub(super) struct Judged {
    pub verdict: Verdict,
    result: RunResult,
    pub time: Duration,
}

impl Checked {
    pub fn verdicts(&self) -> impl Iterator<Item = &Verdict> {
        self.runs.iter().flatten().map(|run| &run.verdict)
    }

    pub fn error(&self) -> Option<&anyhow::Error> {
        self.runs.as_ref().err()
    }
}

pub(super) fn execute(arguments: &Arguments, roster: Roster) -> Result<Status> {
    let (choice, sources) = (arguments.controllers.among(roster)?, sources::find(&arguments.paths)?);
    let claim_junit = |inputs: &[PathBuf]| {
        arguments.junit.iter().try_for_each(|path| {
            claim(path, Product::Junit, inputs.iter().map(PathBuf::as_path), false).map(drop)
        })
    };
    claim_junit(&sources.iter().filter_map(Source::path).collect::<Vec<_>>())?;
    let mut scenes: Vec<_> =
        sources.par_iter().map(|source| check(source, arguments, choice)).collect::<Result<_>>()?;
    for name in choice.named {
        let may_have_it =
            |scene: &Checked| scene.runs.is_err() || scene.verdicts().any(|each| each.name() == name);
        let is_known = choice.roster.specs().any(|spec| spec.name == name) || scenes.iter().any(may_have_it);
        ensure!(
            is_known,
            "`{name}` is no controller, and no variant of these scenes; use {}",
            choice.roster.list()
        );
    }
    scenes.retain(|scene| !scene.runs.as_ref().is_ok_and(Vec::is_empty));
    ensure!(!scenes.is_empty(), "the chosen controllers can run none of these scenes");
    if arguments.json {
        output::print_json(&Report::new(&scenes))?;
    } else if scenes.iter().any(|scene| scene.runs.is_ok()) {
        output::print(text(&scenes))?;
    }
    scenes.iter().filter_map(Checked::error).for_each(output::error);
    if let Some(path) = &arguments.junit {
        claim_junit(&scenes.iter().flat_map(|scene| scene.files.clone()).collect::<Vec<_>>())?;
        output::save(path, junit::xml(&scenes)?)?;
    }
    Ok(status(&scenes))
}

/// An error is a program's trouble, which ends the whole check.
fn check(source: &Source, arguments: &Arguments, choice: Choice<'_>) -> Result<Checked> {
    let mut files = Vec::new();
    let mut prepare = || -> Result<_> {
        let document = source.open()?;
        files.extend(document.files().map(Path::to_owned));
        let scene = arguments.referee.apply(arguments.tick_rate.apply(document.into_scene())?);
        choice.mention_unlisted(&scene);
        // A controller that must fail is run too, or that claim would go untested.
        let usual = [scene.default_names(), scene.known_failing_names(), choice.roster.guests_for(&scene)];
        let mut names = choice.named_or(usual.concat());
        names.retain(|name| choice.roster.names(&scene).contains(name));
        let entrants = choice.roster.entrants(&Terrain::new(&scene.level), &scene, &names)?;
        entrants.chunks(1).try_for_each(|one| require_room(one, &scene))?;
        Ok((entrants, scene))
    };
    let (entrants, scene) = match prepare() {
        Ok(prepared) => prepared,
        Err(error) => return Ok(Checked { scene: source.to_string(), files, runs: Err(error) }),
    };
    let mut runs = Vec::new();
    for entrant in entrants {
        let start = Instant::now();
        let played = Played::new(&entrant, &scene).with_context(|| source.to_string())?;
        played.unsearched.iter().for_each(output::notice);
        runs.push(Judged {
            verdict: played.verdict.clone(),
            result: RunResult::new(&played),
            time: start.elapsed(),
        });
    }
    Ok(Checked { scene: source.to_string(), files, runs: Ok(runs) })
}

fn status(scenes: &[Checked]) -> Status {
    if scenes.iter().any(|scene| scene.runs.is_err()) {
        Status::BadInput
    } else if scenes.iter().flat_map(Checked::verdicts).all(Verdict::is_as_expected) {
        Status::Done
    } else {
        Status::BadNews
    }
}

/// The table, what went wrong and where, and the totals.
fn text(scenes: &[Checked]) -> String {
    let mut paragraphs = vec![table(scenes).to_string()];
    for scene in scenes {
        let surprises = scene.verdicts().filter(|verdict| !verdict.is_as_expected());
        paragraphs.extend(surprises.map(|verdict| format!("{}, {verdict}", scene.scene)));
    }
    let skips = scenes.iter().flat_map(|it| it.verdicts().filter_map(Skip::of).map(|skip| (&it.scene, skip)));
    let skips: Vec<_> = skips
        .map(|(scene, Skip { controller, reason })| format!("{scene}, {controller}: skipped: {reason}"))
        .collect();
    paragraphs.extend((!skips.is_empty()).then(|| skips.join("\n")));
    paragraphs.push(totals(scenes));
    paragraphs.join("\n\n")
}

fn table(scenes: &[Checked]) -> Table {
    // The controllers in their usual order, and then the variants by name.
    let rank = |name| REGISTRY.iter().position(|spec| spec.name == name).unwrap_or(REGISTRY.len());
    let names = scenes.iter().flat_map(Checked::verdicts).map(Verdict::name);
    let columns: Vec<_> =
        BTreeSet::from_iter(names.map(|name| (rank(name), name))).iter().map(|it| it.1).collect();
    let mut table = Table::new(["scene"].iter().chain(&columns).copied());
    for scene in scenes {
        let not_run = if scene.runs.is_ok() { "-" } else { "ERROR" };
        let verdict = |column| scene.verdicts().find(|verdict| verdict.name() == column);
        let cells = columns.iter().map(|&column| verdict(column).map_or(not_run, Verdict::label));
        table.add([scene.scene.as_str()].into_iter().chain(cells));
    }
    table
}

fn totals(scenes: &[Checked]) -> String {
    let verdicts = || scenes.iter().flat_map(Checked::verdicts);
    let count = |passed, known| {
        verdicts()
            .filter(|each| {
                each.skipped().is_none() && (each.passed(), each.is_known_failing()) == (passed, known)
            })
            .count()
    };
    let counts = [
        (count(true, false), "passed"),
        (count(false, true), "failed as known"),
        (count(false, false), "FAILED"),
        (count(true, true), "passed UNEXPECTEDLY"),
        (verdicts().filter_map(Verdict::skipped).count(), "skipped"),
        (scenes.iter().filter_map(Checked::error).count(), "could not be read"),
    ];
    let counts: Vec<_> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{count} {what}"))
        .collect();
    let noun = if scenes.len() == 1 { "scene" } else { "scenes" };
    format!("{} {noun}: {}", scenes.len(), counts.join(", "))
}

/// What `--json` prints.
#[derive(Serialize)]
struct Report<'a> {
    ok: bool,
    results: Vec<OfScene<'a, &'a RunResult>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    skipped: Vec<OfScene<'a, Skip>>,
    errors: Vec<ErrorEntry<'a>>,
}

#[derive(Serialize)]
struct OfScene<'a, T> {
    scene: &'a str,
    #[serde(flatten)]
    entry: T,
}

#[derive(Serialize)]
struct ErrorEntry<'a> {
    scene: &'a str,
    message: String,
}

impl<'a> Report<'a> {
    fn new(scenes: &'a [Checked]) -> Self {
        let mut report = Self {
            ok: status(scenes) == Status::Done,
            results: Vec::new(),
            skipped: Vec::new(),
            errors: Vec::new(),
        };
        for Checked { scene, runs, .. } in scenes {
            match runs {
                Ok(runs) => {
                    for Judged { verdict, result: entry, .. } in runs {
                        match Skip::of(verdict) {
                            Some(entry) => report.skipped.push(OfScene { scene, entry }),
                            None => report.results.push(OfScene { scene, entry }),
                        }
                    }
                }
                Err(error) => report.errors.push(ErrorEntry { scene, message: format!("{error:#}") }),
            }
        }
        report
    }
}
