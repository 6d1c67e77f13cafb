//! `[[walker]]` and `[[crate]]`, in either number of dimensions.

use super::shape2d;
use super::shape3d::{self, Point3};
use super::table::Table;
use super::value_type::{DEGREES, FASTEST, Number, Pair, Point};
use super::writer::Writer;
use crate::{Crate, Crate3d, Walker, Walker3d, limits};
use glam::DVec2;

const SPEED: Number = Number(-FASTEST..=FASTEST);
/// Kilograms.
const MASS: Number = Number(0.001..=1e6);

pub(super) fn read_walker(table: &mut Table<'_, '_>) -> Option<Walker> {
    let spawn = table.require("spawn", Point);
    let mut walker = Walker::new(spawn.unwrap_or_default());
    if let Some(size) = table.get("size", Pair(Number(limits::CHARACTER_SIZE))) {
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

pub(super) fn read_walker_3d(table: &mut Table<'_, '_>) -> Option<Walker3d> {
    let spawn = table.require("spawn", Point3);
    let mut walker = Walker3d::new(spawn.unwrap_or_default());
    table.fill(&mut walker.facing, "facing", DEGREES);
    table.fill(&mut walker.speed, "speed", SPEED);
    for (size, key) in [(&mut walker.height, "height"), (&mut walker.radius, "radius")] {
        *size = table.get(key, Number(limits::CHARACTER_SIZE)).map_or(*size, |given| given as f32);
    }
    shape3d::refuse_squat_capsule(table, walker.height, walker.radius);
    spawn.map(|_| walker)
}

pub(super) fn write_walker_3d(writer: &mut Writer, walker: &Walker3d) {
    let default = Walker3d::new(walker.spawn);
    writer.entry("walker");
    writer.set("spawn", &walker.spawn);
    writer.set_unless("facing", &walker.facing, &default.facing);
    writer.set_unless("speed", &walker.speed, &default.speed);
    writer.set_unless("height", &walker.height, &default.height);
    writer.set_unless("radius", &walker.radius, &default.radius);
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

pub(super) fn read_crate_3d(table: &mut Table<'_, '_>) -> Option<Crate3d> {
    table.require_one_of("shape", &["box"]);
    let (corners, mass) = (shape3d::read_box(table), table.get("mass", MASS));
    corners.map(|[min, max]| Crate3d { min, max, mass: mass.unwrap_or(Crate3d::DEFAULT_MASS) })
}

pub(super) fn write_crate_3d(writer: &mut Writer, Crate3d { min, max, mass }: &Crate3d) {
    writer.entry("crate");
    writer.set("box", &[*min, *max]);
    writer.set_unless("mass", mass, &Crate3d::DEFAULT_MASS);
}

pub(super) fn refuse_too_many(root: &Table<'_, '_>, walkers: usize, crates: usize) {
    let actors = walkers + crates;
    if actors > limits::ACTORS {
        let key = if walkers > crates { "walker" } else { "crate" };
        let cause = format!("there are {actors} walkers and crates, over the limit of {}", limits::ACTORS);
        root.refuse(key, cause, "split the level into several scenes");
    }
}
