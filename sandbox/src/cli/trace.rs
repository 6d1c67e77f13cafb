//! The CSV of `--trace`: one row for each controller and tick.

use crate::run::Run;
use anyhow::Result;
use serde::Serialize;
use surefoot_controller::Event;

/// The columns, in order. Positions are written in full, so they read back as the same bits.
/// The optional ones are there in 3D only.
#[derive(Serialize)]
struct Row<'a> {
    controller: &'a str,
    tick: usize,
    x: f64,
    y: f64,
    grounded: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    z: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    yaw: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<&'static str>,
    speed: f64,
    /// Separated by spaces.
    events: String,
}

pub(super) fn csv<'a>(runs: impl Iterator<Item = &'a Run>) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for run in runs {
        let (recording, is_3d) = (run.recording(), run.entrant().spec.is_3d());
        for (tick, frame) in recording.frames.iter().enumerate() {
            writer.serialize(Row {
                controller: &run.entrant().name,
                tick,
                x: frame.feet.x,
                y: frame.feet.y,
                grounded: frame.claims.grounded,
                z: is_3d.then_some(frame.feet.z),
                yaw: is_3d.then_some(frame.yaw),
                state: is_3d.then_some(frame.state().name()),
                speed: recording.speed(tick),
                events: frame.events.iter().map(Event::name).collect::<Vec<_>>().join(" "),
            })?;
        }
    }
    Ok(writer.into_inner()?)
}
