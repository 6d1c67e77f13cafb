//! The classic controllers against traces of the tutorials' own code, run in f32 on exact geometry.
//!
//! Each scene in `classic` has a CSV beside it, and its name starts with its tutorial's. Every row
//! becomes an expectation of that tick.

use libtest_mimic::Failed;
use serde::Deserialize;
use std::path::Path;
use std::process::ExitCode;
use surefoot_scenes::{ControllerName, Expectation, FaultKind, Range, Scene, When};

/// How far a position may be from the trace's, in metres.
const TOLERANCE: f64 = 0.01;

#[derive(Deserialize)]
struct Row {
    tick: u32,
    x: f64,
    y: f64,
    grounded: bool,
}

fn main() -> ExitCode {
    surefoot_tests::test_each_file(&["tests/traces/classic"], test_trace)
}

fn test_trace(path: &Path) -> Result<(), Failed> {
    let mut scene = Scene::load(path)?;
    for row in csv::Reader::from_path(path.with_extension("csv"))?.deserialize() {
        scene.expectations.push(expectation(&row?, scene.hz));
    }
    assert_eq!(scene.expectations.len(), scene.last_tick() + 1, "the trace has a row for every tick");
    // The trace decides what is right here, faults included.
    scene.allow_faults = FaultKind::ALL.to_vec();
    let is_rays = scene.name.starts_with("rays");
    let classic = if is_rays { ControllerName::RaysClassic } else { ControllerName::ShapeCastClassic };
    let verdict = surefoot_sandbox::run_scene(&scene, classic);
    if verdict.passed() { Ok(()) } else { Err(verdict.into()) }
}

fn expectation(row: &Row, hz: f64) -> Expectation {
    let near = |value| Some(Range { min: value - TOLERANCE, max: value + TOLERANCE });
    let mut expectation = Expectation::new(When::At(f64::from(row.tick) / hz));
    (expectation.x, expectation.y, expectation.grounded) = (near(row.x), near(row.y), Some(row.grounded));
    expectation
}
