//! `surefoot bench`.

use super::output;
use crate::bench::{self, BASELINE, Effort, Row};
use crate::report::Table;
use anyhow::Result;
use serde::Serialize;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    results: Vec<Row>,
}

pub(super) fn execute(arguments: &Arguments) -> Result<()> {
    if cfg!(debug_assertions) {
        output::notice(
            "This is a debug build, so the figures mean little. Use `cargo run --release -- bench`.",
        );
    }
    output::notice("Measuring, for about 20 s.");
    let results = bench::run(Effort::FULL);
    if arguments.json {
        return output::print_json(&Report { results });
    }
    let against = format!("against {BASELINE}");
    let mut table =
        Table::new(["world", "colliders", "controller", "ns a tick", &against, "mean speed", "grounded"]);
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
    output::print(table)
}
