//! `surefoot bench`.

use super::output;
use crate::bench::dim3::Ratio;
use crate::bench::{Row, dim2, dim3};
use crate::report::Table;
use anyhow::Result;
use serde::Serialize;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Time the 3D climber in place of the 2D controllers
    #[arg(long = "3d")]
    is_3d: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    results: Vec<Row>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ratios: Vec<Ratio>,
}

pub(super) fn execute(arguments: &Arguments) -> Result<()> {
    if cfg!(debug_assertions) {
        output::notice(
            "This is a debug build, so the figures mean little. Use `cargo run --release -- bench`.",
        );
    }
    let (baseline, report) = if arguments.is_3d {
        output::notice("Measuring, for about 30 s.");
        let results = dim3::run(dim3::Effort::FULL);
        (dim3::BASELINE, Report { ratios: dim3::ratios(&results), results })
    } else {
        output::notice("Measuring, for about 20 s.");
        (dim2::BASELINE, Report { results: dim2::run(dim2::Effort::FULL), ratios: Vec::new() })
    };
    if arguments.json {
        return output::print_json(&report);
    }
    output::print(results_table(report.results, baseline))?;
    if report.ratios.is_empty() {
        return Ok(());
    }
    output::print(format_args!("\n{}", ratios_table(&report.ratios)))
}

fn results_table(results: Vec<Row>, baseline: &str) -> Table {
    let against = format!("faster than {baseline}");
    let mut table = Table::new([
        "world",
        "colliders",
        "controller",
        "ns a character",
        &against,
        "mean speed",
        "grounded",
    ]);
    for row in results {
        table.add([
            row.world,
            row.colliders.to_string(),
            row.controller.to_owned(),
            format!("{:.0}", row.ns_per_tick),
            format!("{:.1}×", row.speedup),
            format!("{:.2} m/s", row.mean_speed),
            format!("{:.0}%", 100.0 * row.grounded_share),
        ]);
    }
    table
}

fn ratios_table(ratios: &[Ratio]) -> Table {
    let mut table = Table::new(["a tick of climb in", "compared with one in", "costs"]);
    for Ratio { world, against, ratio } in ratios {
        table.add([world.to_string(), against.to_string(), format!("{ratio:.2}×")]);
    }
    table
}
