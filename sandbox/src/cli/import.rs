//! `surefoot import`, and the report that any command gives when its scene is a level.

use super::destination::{Product, claim};
use super::output;
use crate::report::Table;
use anyhow::{Result, bail, ensure};
use serde::Serialize;
use std::path::{Path, PathBuf};
use surefoot_scenes::{Document, Edition, Level, Overrides, Report, Scene, SceneError, Treatment};

/// More rows of one layer, or more warnings, are only counted. `--json` has them all.
const MOST_SHOWN: usize = 20;

#[derive(clap::Args)]
#[command(
    after_help = "SEL is a layer, a class, a name, an IntGrid value, a PROPERTY=VALUE, or LAYER/PART as \
    the report lists it.\nAll flags but --level are saved in LEVEL.surefoot, and hold until others are given."
)]
pub(super) struct Arguments {
    /// A Tiled map or world (.tmx, .tmj, .json, .world) or an LDtk project
    #[arg(value_name = "LEVEL")]
    source: PathBuf,
    /// The scene file to write; without it, the report is printed and only overrides are saved
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// One level or world of an LDtk project [default: the whole first world]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Take this as solid
    #[arg(long, value_name = "SEL")]
    solid: Vec<String>,
    /// Take this as one-way
    #[arg(long, value_name = "SEL")]
    one_way: Vec<String>,
    /// Take this as a ladder
    #[arg(long, value_name = "SEL")]
    ladder: Vec<String>,
    /// Start the character here
    #[arg(long, value_name = "SEL")]
    spawn: Vec<String>,
    /// Take this as a hazard
    #[arg(long, value_name = "SEL")]
    hazard: Vec<String>,
    /// Take this as a spring
    #[arg(long, value_name = "SEL")]
    spring: Vec<String>,
    /// Take this as a checkpoint
    #[arg(long, value_name = "SEL")]
    checkpoint: Vec<String>,
    /// Take this as a goal
    #[arg(long, value_name = "SEL")]
    goal: Vec<String>,
    /// Leave this out
    #[arg(long, value_name = "SEL")]
    skip: Vec<String>,
    /// Join cells into large boxes, in place of keeping their seams
    #[arg(long)]
    merge: bool,
    /// Forget the saved flags
    #[arg(long)]
    forget: bool,
    /// Replace the scene file even if it is not an earlier import
    #[arg(long)]
    force: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    scene: Option<String>,
    #[serde(flatten)]
    report: &'a Report,
}

pub(super) fn execute(arguments: &Arguments) -> Result<()> {
    let source = &arguments.source;
    let given = arguments.overrides()?;
    let mut overrides = given.clone().map_or_else(|| Overrides::load(source), Ok)?;
    overrides.level = arguments.level.clone().or(overrides.level);
    let mut document = Document::import(source, overrides)?;
    let report = document.report().cloned().unwrap_or_default();
    if let (Some(_), Some(selector)) = (&given, report.unmatched.first()) {
        bail!("{}: `{selector}` names no layer, class or value; {}", source.display(), report.layer_list());
    }
    if let Some(path) = &arguments.output {
        write_scene(&mut document, &report, path, arguments.force)?;
    }
    if arguments.json {
        output::print_json(&Json {
            scene: arguments.output.as_ref().map(|path| path.display().to_string()),
            report: &report,
        })?;
    } else {
        output::print(describe(&report))?;
    }
    warn(source, &report);
    given.inspect(|overrides| remember(source, overrides));
    Ok(())
}

impl Arguments {
    /// What the flags say, unless there are none and the saved ones hold.
    fn overrides(&self) -> Result<Option<Overrides>> {
        let mut overrides = Overrides::default();
        overrides.merge = self.merge;
        let lists = [
            (&self.solid, Treatment::Solid),
            (&self.one_way, Treatment::OneWay),
            (&self.ladder, Treatment::Ladder),
            (&self.spawn, Treatment::Spawn),
            (&self.hazard, Treatment::Hazard),
            (&self.spring, Treatment::Spring),
            (&self.checkpoint, Treatment::Checkpoint),
            (&self.goal, Treatment::Goal),
            (&self.skip, Treatment::Skip),
        ];
        for (selectors, treatment) in lists {
            for selector in selectors {
                let other = overrides.get(selector).unwrap_or(treatment);
                ensure!(
                    other == treatment,
                    "`{selector}` is given to both --{} and --{}",
                    other.name(),
                    treatment.name()
                );
                overrides.set(selector, Some(treatment));
            }
        }
        Ok((self.forget || overrides != Overrides::default()).then_some(overrides))
    }
}

/// A read-only folder is no reason to fail an import that has worked.
fn remember(source: &Path, overrides: &Overrides) {
    let file = Overrides::file_for(source);
    match overrides.save(source) {
        Err(error) => {
            output::notice(format_args!("warning: cannot save the flags in {}: {error}", file.display()));
        }
        Ok(()) if file.exists() => output::notice(format_args!("Saved the flags in {}.", file.display())),
        Ok(()) => {}
    }
}

/// An earlier import is updated, and keeps all that has been added to it.
fn write_scene(imported: &mut Document, report: &Report, path: &Path, force: bool) -> Result<()> {
    let mut new = imported.scene().clone();
    let Some(mut earlier) = claim(path, Product::Import, imported.files(), force)? else {
        new.referee = Edition::LATEST;
        return output::save(path, imported.text_at(path, &new)?);
    };
    let mut scene = earlier.scene().clone();
    if let (Level::Dim2(level), Level::Dim2(new_level)) = (&mut scene.level, new.level) {
        let kept = level.replace_import(new_level);
        if kept > 0 {
            output::notice(format_args!(
                "{} keeps {kept} ladders that are not in the level.",
                path.display()
            ));
        }
    }
    // A title that was another level's own was nobody's choice.
    let source = imported.files().next().unwrap_or(path);
    let is_a_level = |ending| source.with_file_name(&scene.name).with_added_extension(ending).is_file();
    if report.levels.contains(&scene.name)
        || ["tmx", "tmj", "json", "ldtk", "world"].into_iter().any(is_a_level)
    {
        scene.name = new.name;
    }
    let _writing = output::writing();
    Ok(earlier.save(&scene)?)
}

/// Opens a command's SCENE. For a level, it says on stderr what was taken.
pub(super) fn open(source: &Path) -> Result<Scene, SceneError> {
    open_document(source).map(Document::into_scene)
}

pub(super) fn open_document(source: &Path) -> Result<Document, SceneError> {
    let document = Document::open(source)?;
    if let Some(report) = document.report() {
        output::notice(format_args!("Imported {}:\n{}\n", source.display(), describe(report)));
        warn(source, report);
    }
    for warning in document.scene().warnings() {
        output::notice(format_args!("warning: {}: {warning}", source.display()));
    }
    Ok(document)
}

fn describe(report: &Report) -> String {
    let mut table = Table::new(["layer", "part", "count", "taken as", "why"]);
    for rows in report.rows.chunk_by(|a, b| a.layer == b.layer) {
        let mut rows = Vec::from_iter(rows);
        rows.sort_by_key(|row| row.taken_as);
        for row in rows.iter().take(MOST_SHOWN) {
            let taken_as = if row.taken_as == Treatment::Skip { "skipped" } else { row.taken_as.name() };
            table.add([&row.layer, &row.part, &row.count.to_string(), taken_as, &row.why]);
        }
        if let Some(next) = rows.get(MOST_SHOWN) {
            table.add([
                &next.layer,
                &format!("and {} more", rows.len() - MOST_SHOWN),
                "",
                "",
                "--json lists them",
            ]);
        }
    }
    format!("{table}\nSpawn: {}.", report.spawn)
}

fn warn(source: &Path, report: &Report) {
    let stale = report
        .unmatched
        .iter()
        .map(|selector| format!("the saved override `{selector}` names nothing in the level"));
    let warnings: Vec<_> = stale.chain(report.warnings.iter().cloned()).collect();
    for warning in warnings.iter().take(MOST_SHOWN) {
        output::notice(format_args!("warning: {}: {warning}", source.display()));
    }
    if warnings.len() > MOST_SHOWN {
        output::notice(format_args!(
            "warning: and {} more; `surefoot import --json` lists them",
            warnings.len() - MOST_SHOWN
        ));
    }
}
