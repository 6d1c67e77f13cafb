//! The keys `path` and `speed` of a solid, in either number of dimensions.

use super::table::Table;
use super::value_type::{FASTEST, List, Number, ValueType};
use super::writer::{Literal, Writer};
use crate::Route;
use glam::DVec3;

const SPEED: Number = Number(0.0..=FASTEST);

/// Each offset has the type `point`, which `widen` takes to three dimensions.
pub(super) fn read<F: ValueType>(table: &mut Table<'_, '_>, point: F, widen: fn(F::Value) -> DVec3) -> Route {
    let path = table.get("path", List(point)).unwrap_or_default().into_iter().map(widen).collect();
    Route::new(path, table.get("speed", SPEED).unwrap_or(Route::default().speed))
}

/// Writes each offset as `narrow` gives it.
pub(super) fn write<P: Literal + PartialEq>(writer: &mut Writer, route: &Route, narrow: fn(DVec3) -> P) {
    let path: Vec<_> = route.path.iter().copied().map(narrow).collect();
    writer.set_unless("path", &path[..], &[]);
    writer.set_unless("speed", &route.speed, &Route::default().speed);
}
