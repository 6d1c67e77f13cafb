//! The names of a level's rooms, markers for what its import has skipped, and the rows that were clicked.

use crate::draw::{Palette, Region};
use crate::window::overlay::Overlay;
use std::collections::BTreeSet;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{Bounds, Report, Room};

/// More markers than this would hide the level.
const MOST_MARKERS: usize = 500;
/// Metres across the shade of an object that is only a point.
const LEAST_TINT: f64 = 0.5;

pub(super) fn draw_rooms(overlay: &mut Overlay, report: &Report, palette: &Palette) {
    for Room { name, bounds } in report.art.rooms.iter().filter(|_| report.art.rooms.len() > 1) {
        overlay.outline(
            &Region { min: bounds.min, max: bounds.max }.corners(),
            1.0,
            palette.muted.faded(0.5),
        );
        overlay.caption(bounds.center().with_y(bounds.max.y).extend(0.0), name, palette.muted);
    }
}

/// Of markers that have one name, only the first is labelled.
pub(super) fn draw_skipped(overlay: &mut Overlay, report: &Report, palette: &Palette) {
    let mut labelled = BTreeSet::new();
    for marker in report.skipped.iter().take(MOST_MARKERS) {
        let middle = (marker.feet + DVec2::Y * marker.size.y / 2.0).extend(0.0);
        overlay.dot(middle, 2.5, palette.probe);
        marker
            .names
            .first()
            .into_iter()
            .filter(|name| labelled.insert(*name))
            .for_each(|name| overlay.word(middle, name, palette.probe));
    }
}

/// Shades all that a change of the `clicked` rows would change, unless that is most of a large level.
pub(super) fn draw_clicked(overlay: &mut Overlay, report: &Report, clicked: &[String], palette: &Palette) {
    let rows =
        report.rows.iter().filter(|row| clicked.contains(&row.selector) && row.places.len() <= MOST_MARKERS);
    for &Bounds { min, max } in rows.flat_map(|row| &row.places) {
        let size = (max - min).max(DVec2::splat(LEAST_TINT));
        overlay.shade(Region::centered(min.midpoint(max), size), palette.text);
    }
}
