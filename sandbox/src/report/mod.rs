//! Runs compared in words and tables, for the command line and the clipboard alike.

mod table;

pub(crate) use table::Table;

use crate::run::Run;
use std::collections::BTreeMap;
use surefoot_scenes::Scene;

/// The coordinates of the feet at the end of `run`, as many as it has dimensions.
pub(crate) fn end_position(run: &Run) -> Vec<f64> {
    run.recording().last().feet.to_array()[..if run.entrant().spec.is_3d() { 3 } else { 2 }].to_vec()
}

/// A row for each run, with its verdict in a word or two. If any is a variant, a column says how.
pub(crate) fn comparison<'a>(scene: &Scene, runs: impl Iterator<Item = (&'a Run, &'a str)> + Clone) -> Table {
    let has_variants = runs.clone().any(|(run, _)| run.entrant().is_variant());
    let headings = ["controller", "verdict", "ends at", "grounded", "faults", "events"];
    let mut table = Table::new(headings.into_iter().chain(has_variants.then_some("variant of")));
    for (run, verdict) in runs {
        let position: Vec<_> = end_position(run).into_iter().map(millimetres).collect();
        let steps = &run.recording().frames[1..];
        let cells = [
            run.entrant().to_string(),
            verdict.to_owned(),
            position.join(", "),
            format!("{}/{}", steps.iter().filter(|frame| frame.claims.grounded).count(), steps.len()),
            tally(run.faults().iter().map(|fault| fault.kind.name())),
            tally(steps.iter().flat_map(|frame| frame.events.iter()).map(|event| event.name())),
        ];
        table.add(cells.into_iter().chain(has_variants.then(|| variation(scene, &run.entrant().name))));
    }
    table
}

/// Such as "shape-cast, 144 Hz, time_to_apex 0.6"; nothing if `name` is no variant.
pub(crate) fn variation(scene: &Scene, name: &str) -> String {
    let Some(variant) = scene.variant(name) else { return String::new() };
    let mut parts = vec![variant.controller.to_string()];
    parts.extend(variant.hz.map(|hz| format!("{hz} Hz")));
    parts.extend(variant.tuning.size.map(|size| format!("size {} by {}", size.x, size.y)));
    let given = scene.level.given_entries(&variant.tuning);
    parts.extend(given.map(|entry| format!("{} {}", entry.setting.key, entry.literal())));
    parts.join(", ")
}

/// When each pair of runs first parts, earliest first. Only runs of one rate have a tick in common.
pub(crate) fn partings(runs: &[&Run]) -> String {
    let pairs = runs.iter().enumerate().flat_map(|(index, a)| runs[index + 1..].iter().map(move |b| (a, b)));
    let parting = |(a, b): (&&Run, &&Run)| {
        let seconds = a.recording().parts_from(b.recording(), 0.0)?;
        let when = match a.entrant().hz == b.entrant().hz {
            true => format!("tick {} ({seconds:.2} s)", a.recording().tick_at(seconds)),
            false => format!("{seconds:.2} s"),
        };
        Some((seconds, format!("{} and {} part at {when}.", a.entrant(), b.entrant())))
    };
    let mut partings: Vec<_> = pairs.filter_map(parting).collect();
    partings.sort_by(|a, b| a.0.total_cmp(&b.0));
    let lines: Vec<_> = partings.into_iter().map(|(_, line)| line).collect();
    if lines.is_empty() { "The controllers never part.".to_owned() } else { lines.join("\n") }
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
