//! `surefoot reach`.

use super::destination::{Product, claim};
use super::options::{Choice, Controllers, TickRate};
use super::{Status, output};
use crate::controllers::{Entrant, Roster};
use crate::reach::{Access, Answer, Budget, Map, Mapped, Resolution, Route, Survey, Target, point};
use crate::report::Table;
use anyhow::{Result, ensure};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{Goal, Scene, limits};

#[derive(clap::Args)]
#[command(mut_arg("named", |arg| arg.help("The controller or variant to search with [default: shape-cast]")))]
pub(super) struct Arguments {
    /// A 2D scene or level, or the name of a bundled scene
    scene: PathBuf,
    #[command(flatten)]
    controllers: Controllers,
    #[command(flatten)]
    tick_rate: TickRate,
    /// Look for a route that brings the feet within 0.5 of this point
    #[arg(long, value_name = "X,Y", value_parser = place, allow_hyphen_values = true)]
    to: Option<DVec2>,
    /// Write the route as a scene file
    #[arg(short, long, value_name = "FILE", requires = "to")]
    output: Option<PathBuf>,
    /// Replace that file even if it is not an earlier route
    #[arg(long)]
    force: bool,
    /// The most ticks to simulate before giving up, with exit code 3
    #[arg(long, value_name = "TICKS", default_value_t = Budget::DEFAULT_TICKS)]
    budget: u64,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
}

fn place(text: &str) -> Result<DVec2, String> {
    let number =
        |text: &str| text.trim().parse().ok().filter(|number: &f64| number.abs() <= limits::COORDINATE);
    let place = text.split_once(',').and_then(|(x, y)| Some(DVec2::new(number(x)?, number(y)?)));
    place.ok_or_else(|| format!("write it as X,Y, such as 12,-3.5, each within ±{}", limits::COORDINATE))
}

pub(super) fn execute(arguments: &Arguments, roster: Roster) -> Result<Status> {
    let document = super::import::open_document(&arguments.scene)?;
    if let Some(path) = &arguments.output {
        claim(path, Product::Route, document.files(), arguments.force)?;
    }
    let scene = arguments.tick_rate.apply(document.into_scene())?;
    let entrant = entrant(arguments.controllers.among(roster)?, &scene)?;
    let mut survey = match arguments.to {
        Some(at) => Survey::new(&scene, &entrant, vec![Target { at, within: Goal::DEFAULT_WITHIN }])?,
        None => Survey::of_level(&scene, &entrant)?,
    };
    let budget = Budget::new(arguments.budget);
    let answer = arguments.to.map(|_| {
        watched(&budget, || crate::slices::finish(survey.seek_targets(&budget)));
        survey.answer(0)
    });
    if let (Some(Answer::Route(route)), Some(path)) = (&answer, &arguments.output) {
        save(route, &scene, path)?;
    }
    let map = (arguments.json || answer.is_none())
        .then(|| watched(&budget, || crate::slices::finish(survey.map(&budget))));
    match (&map, &answer) {
        (Some(map), _) if arguments.json => output::print_json(&Report::new(map, answer.as_ref()))?,
        (Some(map), _) => output::print(map_text(map))?,
        (_, answer) => answer.iter().try_for_each(|answer| output::print(answer_text(&survey, answer)))?,
    }
    Ok(match answer {
        Some(Answer::Route(_)) => Status::Done,
        Some(Answer::NoRoute) => Status::BadNews,
        None if map.is_some_and(|map| map.is_complete) => Status::Done,
        _ => Status::Undecided,
    })
}

/// The one controller that `--controller` names, or else the first guest, or else the usual one.
pub(super) fn entrant(choice: Choice<'_>, scene: &Scene) -> Result<Entrant> {
    let usual =
        choice.roster.guests_for(scene).into_iter().next().unwrap_or_else(|| Survey::usual_name(scene));
    let mut chosen = choice.entrants(scene, vec![usual])?;
    ensure!(chosen.len() == 1, "a reach map is of one controller; give --controller once");
    Ok(chosen.remove(0))
}

pub(super) fn watched<T>(budget: &Budget, search: impl FnOnce() -> T) -> T {
    super::progress::watch("searching", budget.limit, || budget.spent().into(), search)
}

fn save(route: &Route, original: &Scene, path: &Path) -> Result<()> {
    output::save(path, route.scene.to_toml())?;
    output::notice(format_args!("wrote {}", path.display()));
    for kind in route.scene.allow_faults.iter().filter(|kind| !original.allow_faults.contains(kind)) {
        output::notice(format_args!("the referee finds `{kind}` on the way, so the scene allows that fault"));
    }
    Ok(())
}

fn answer_text(survey: &Survey, answer: &Answer) -> String {
    match answer {
        Answer::Route(route) => format!("route found, ending at {}: {route}", point(route.end)),
        Answer::NoRoute => survey.why_not(0),
        Answer::Undecided(why) => format!("undecided: {why}"),
    }
}

/// A row for each stretch of ground that a walk joins, then the totals and how they were come by.
fn map_text(map: &Map) -> String {
    /// From the left end of a surface to a point in the cell under it, in metres.
    const INTO_THE_SOLID: DVec2 = DVec2::new(0.01, -0.01);
    let mut stretches: BTreeMap<_, Vec<&Mapped>> = BTreeMap::new();
    for mapped in &map.surfaces {
        let rank = Access::ALL.iter().position(|&access| access == mapped.access);
        stretches.entry((rank, mapped.place)).or_default().push(mapped);
    }
    let mut table = Table::new(["surface", "from", "to", "solid"]);
    for stretch in stretches.values() {
        let Mapped { surface, access, .. } = stretch[0];
        let end = stretch.iter().map(|mapped| mapped.surface.to).max_by(|a, b| a.x.total_cmp(&b.x));
        let name = surface
            .solid
            .and_then(|solid| map.terrain.level.solids[solid].name_at(surface.from + INTO_THE_SOLID));
        let moving = surface.mover.map(|_| "(moving)".to_owned());
        let name = name.into_iter().chain(moving).collect::<Vec<_>>().join(" ");
        table.add([access.label().to_owned(), point(surface.from), point(end.unwrap_or(surface.to)), name]);
    }
    let mut lines = vec![format!("{table}\n"), map.summary()];
    lines.extend(map.goals.iter().map(|(name, access)| format!("Goal `{name}`: {}.", access.label())));
    lines.push(map.method());
    lines.extend(map.notes.iter().cloned());
    lines.join("\n")
}

/// What `--json` prints.
#[derive(Serialize)]
struct Report<'a> {
    complete: bool,
    controller: &'a str,
    resolution: ResolutionEntry,
    notes: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<RouteEntry>,
    surfaces: Vec<SurfaceEntry>,
}

#[derive(Serialize)]
struct ResolutionEntry {
    cell: [f64; 2],
    ticks: usize,
}

#[derive(Serialize)]
struct SurfaceEntry {
    from: [f64; 2],
    to: [f64; 2],
    reached: bool,
    trap: bool,
    moving: bool,
}

#[derive(Default, Serialize)]
struct RouteEntry {
    /// `None` if it is undecided.
    found: Option<bool>,
    ticks: Option<usize>,
    changes: Option<usize>,
    hardest_jump: Option<JumpEntry>,
}

#[derive(Serialize)]
struct JumpEntry {
    from: [f64; 2],
    window: usize,
}

/// To a tenth of a millimetre.
fn rounded(point: DVec2) -> [f64; 2] {
    ((point * 1e4).round() / 1e4 + 0.0).to_array()
}

impl<'a> Report<'a> {
    fn new(map: &'a Map, answer: Option<&Answer>) -> Self {
        let Resolution { cell, ticks, .. } = map.resolution;
        let surface = |Mapped { surface, access, .. }: &Mapped| SurfaceEntry {
            from: rounded(surface.from),
            to: rounded(surface.to),
            reached: access.is_reached(),
            trap: *access == Access::Trap,
            moving: surface.mover.is_some(),
        };
        Self {
            complete: map.is_complete,
            controller: &map.entrant.name,
            resolution: ResolutionEntry { cell: rounded(cell), ticks },
            notes: &map.notes,
            route: answer.map(RouteEntry::new),
            surfaces: map.surfaces.iter().map(surface).collect(),
        }
    }
}

impl RouteEntry {
    fn new(answer: &Answer) -> Self {
        match answer {
            Answer::Route(route) => Self {
                found: Some(true),
                ticks: Some(route.scene.last_tick()),
                changes: Some(route.scene.inputs.len()),
                hardest_jump: route
                    .hardest
                    .map(|jump| JumpEntry { from: rounded(jump.from), window: jump.window }),
            },
            Answer::NoRoute => Self { found: Some(false), ..Self::default() },
            Answer::Undecided(_) => Self::default(),
        }
    }
}
