//! The CSV of `--trace`: one row for each controller and tick.

use crate::simulation::Recording;
use anyhow::Result;
use serde::Serialize;
use surefoot_controller::Event;

/// The columns, in order. Positions are written in full, so they read back as the same bits.
#[derive(Serialize)]
struct Row {
    controller: &'static str,
    tick: usize,
    x: f64,
    y: f64,
    grounded: bool,
    speed: f64,
    /// Separated by spaces.
    events: String,
}

pub(super) fn csv<'a>(recordings: impl Iterator<Item = &'a Recording>) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for recording in recordings {
        for (tick, frame) in recording.frames.iter().enumerate() {
            writer.serialize(Row {
                controller: recording.controller.name(),
                tick,
                x: frame.feet().x,
                y: frame.feet().y,
                grounded: frame.grounded(),
                speed: recording.speed(tick),
                events: frame.events.iter().map(Event::name).collect::<Vec<_>>().join(" "),
            })?;
        }
    }
    Ok(writer.into_inner()?)
}
