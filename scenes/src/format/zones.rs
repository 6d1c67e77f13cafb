//! `[[hazard]]`, `[[spring]]` and `[[checkpoint]]`, in either number of dimensions.

use super::table::Table;
use super::value_type::{FASTEST, ValueType};
use super::writer::{Literal, Writer};
use crate::{Spring, Zones};
use glam::DVec3;

/// A velocity has the type `point`, which `widen` takes to three dimensions.
pub(super) fn read<S, F: ValueType + Copy>(
    root: &mut Table<'_, '_>,
    mut read_shape: impl FnMut(&mut Table<'_, '_>) -> Option<S>,
    point: F,
    widen: fn(F::Value) -> DVec3,
) -> Zones<S> {
    let hazards = root.tables("hazard", &mut read_shape);
    let springs = root.tables("spring", |table| {
        let (shape, velocity) = (read_shape(table), table.require("velocity", point).map(widen));
        if velocity.is_some_and(|velocity| velocity.length() > FASTEST) {
            let cause = format!("`velocity` is over the limit of {FASTEST} m/s");
            table.refuse("velocity", cause, "write it in metres a second");
        }
        Some(Spring { shape: shape?, velocity: velocity? })
    });
    Zones { hazards, springs, checkpoints: root.tables("checkpoint", &mut read_shape) }
}

/// Writes each velocity as `narrow` gives it.
pub(super) fn write<S, P: Literal>(
    writer: &mut Writer,
    zones: &Zones<S>,
    write_shape: impl Fn(&mut Writer, &S),
    narrow: fn(DVec3) -> P,
) {
    for shape in &zones.hazards {
        writer.entry("hazard");
        write_shape(writer, shape);
    }
    for spring in &zones.springs {
        writer.entry("spring");
        write_shape(writer, &spring.shape);
        writer.set("velocity", &narrow(spring.velocity));
    }
    for shape in &zones.checkpoints {
        writer.entry("checkpoint");
        write_shape(writer, shape);
    }
}
