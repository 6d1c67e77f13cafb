//! `[[walker]]` and `[[crate]]` in 3D.

use super::actors::{MASS, SPEED};
use super::shape3d::{self, Point3};
use super::table::Table;
use super::value_type::{DEGREES, Number};
use super::writer::Writer;
use crate::{Crate3d, Walker3d, limits};

pub(super) fn read_walker(table: &mut Table<'_, '_>) -> Option<Walker3d> {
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

pub(super) fn write_walker(writer: &mut Writer, walker: &Walker3d) {
    let default = Walker3d::new(walker.spawn);
    writer.entry("walker");
    writer.set("spawn", &walker.spawn);
    writer.set_unless("facing", &walker.facing, &default.facing);
    writer.set_unless("speed", &walker.speed, &default.speed);
    writer.set_unless("height", &walker.height, &default.height);
    writer.set_unless("radius", &walker.radius, &default.radius);
}

pub(super) fn read_crate(table: &mut Table<'_, '_>) -> Option<Crate3d> {
    table.require_one_of("shape", &["box"]);
    let (corners, mass) = (shape3d::read_box(table), table.get("mass", MASS));
    corners.map(|[min, max]| Crate3d { min, max, mass: mass.unwrap_or(Crate3d::DEFAULT_MASS) })
}

pub(super) fn write_crate(writer: &mut Writer, Crate3d { min, max, mass }: &Crate3d) {
    writer.entry("crate");
    writer.set("box", &[*min, *max]);
    writer.set_unless("mass", mass, &Crate3d::DEFAULT_MASS);
}
