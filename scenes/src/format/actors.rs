//! `[[walker]]` and `[[crate]]` in 2D, and the limits of both dimensions.

use super::shape2d;
use super::table::Table;
use super::value_type::{FASTEST, Number, Point, Row};
use super::writer::Writer;
use crate::{Crate, Walker, limits};
use glam::{DVec2, DVec3};

pub(super) const SPEED: Number = Number(-FASTEST..=FASTEST);
/// Kilograms.
pub(super) const MASS: Number = Number(0.001..=1e6);

pub(super) fn read_walker(table: &mut Table<'_, '_>) -> Option<Walker> {
    let spawn = table.require("spawn", Point);
    let mut walker = Walker::new(spawn.unwrap_or_default());
    if let Some(size) = table.get("size", Row::<_, 2>(Number(limits::CHARACTER_SIZE))) {
        walker.size = DVec2::from_array(size);
    }
    table.fill(&mut walker.speed, "speed", SPEED);
    spawn.map(|_| walker)
}

pub(super) fn write_walker(writer: &mut Writer, walker: &Walker) {
    let default = Walker::new(walker.spawn);
    writer.entry("walker");
    writer.set("spawn", &walker.spawn);
    writer.set_unless("size", &walker.size, &default.size);
    writer.set_unless("speed", &walker.speed, &default.speed);
}

pub(super) fn read_crate(table: &mut Table<'_, '_>) -> Option<Crate> {
    let (bounds, mass) = (shape2d::read_only_box(table), table.get("mass", MASS));
    Some(Crate { bounds: bounds?, mass })
}

pub(super) fn write_crate(writer: &mut Writer, Crate { bounds, mass }: &Crate) {
    writer.entry("crate");
    writer.set("box", &[bounds.min, bounds.max]);
    writer.set_some("mass", mass.as_ref());
}

/// `crates` are the least and the greatest corner of each.
pub(super) fn refuse_too_many(root: &Table<'_, '_>, walkers: usize, crates: &[[DVec3; 2]]) {
    let actors = walkers + crates.len();
    if actors > limits::ACTORS {
        let key = if walkers > crates.len() { "walker" } else { "crate" };
        let cause = format!("there are {actors} walkers and crates, over the limit of {}", limits::ACTORS);
        return root.refuse(key, cause, "split the level into several scenes");
    }
    let pairs = (0..crates.len()).flat_map(|one| crates[..one].iter().map(move |other| (crates[one], other)));
    let overlaps = pairs
        .filter(|([min, max], [low, high])| (max.min(*high) - min.max(*low)).min_element() > 0.001)
        .count();
    if overlaps > limits::OVERLAPS {
        let cause = format!(
            "{overlaps} pairs of crates start inside each other, over the limit of {}",
            limits::OVERLAPS
        );
        root.refuse("crate", cause, "give each crate a place of its own");
    }
}
