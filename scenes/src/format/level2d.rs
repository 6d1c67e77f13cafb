//! The character, its settings and the solids of a 2D scene.

use super::form::{List, Number, Pair, Point, Text};
use super::table::Table;
use super::writer::Writer;
use super::{shape2d, tuning};
use crate::{Level2d, Solid, limits};
use glam::{DVec2, Vec2};
use surefoot_controller::Tunable;
use surefoot_controller::dim2::Settings;

pub(super) fn read(root: &mut Table<'_, '_>) -> Level2d {
    let mut level = Level2d::default();
    root.table("character", |table| read_character(table, &mut level));
    let Settings { size, motor, rays, shape_cast, rapier, .. } = &mut level.settings;
    root.table("motor", |table| tuning::read(table, motor));
    root.table("rays", |table| read_controller(table, rays, "skin", *size));
    root.table("shape_cast", |table| read_controller(table, shape_cast, "shell_radius", *size));
    root.table("rapier", |table| read_controller(table, rapier, "offset", *size));
    level.solids = root.tables("solid", read_solid);
    refuse_too_many_pieces(root, &level.solids);
    level
}

fn read_character(table: &mut Table<'_, '_>, level: &mut Level2d) {
    level.spawn = table.require("spawn", Point).unwrap_or_default();
    if let Some(size) = table.get("size", Pair(Number(limits::CHARACTER_SIZE))) {
        level.settings.size = DVec2::from_array(size).as_vec2();
    }
    tuning::read(table, &mut level.settings.body);
    table.fill(&mut level.ignore_layers, "ignore_layers", List(Text));
}

/// Reads a controller's settings. Its `margin` lies inside the box, and must leave most of the box.
fn read_controller(table: &mut Table<'_, '_>, group: &mut impl Tunable, margin: &str, size: Vec2) {
    tuning::read(table, group);
    let quarter = size.min_element() / 4.0;
    if let Some(width) = group.get(margin).filter(|&width| width >= quarter) {
        let cause = format!("a `{margin}` of {width} is a quarter or more of the character's `size`");
        let fix = format!("set `{margin}` below {quarter} in {}, or enlarge the character", table.title());
        table.refuse(margin, cause, fix);
    }
}

fn read_solid(table: &mut Table<'_, '_>) -> Option<Solid> {
    let shape = shape2d::read(table);
    let name = table.get("name", Text);
    let layer = table.get("layer", Text).unwrap_or_else(|| Solid::DEFAULT_LAYER.to_owned());
    Some(Solid { shape: shape?, name, layer })
}

fn refuse_too_many_pieces(root: &Table<'_, '_>, solids: &[Solid]) {
    let pieces: usize = solids.iter().map(|solid| solid.shape.most_pieces()).sum();
    if pieces > limits::PIECES {
        let cause = format!("the solids have {pieces} pieces, over the limit of {}", limits::PIECES);
        root.refuse("solid", cause, "merge cells into boxes, or split the level into several scenes");
    }
}

pub(super) fn write(writer: &mut Writer, level: &Level2d) {
    let (settings, default) = (&level.settings, Settings::default());
    writer.table("character");
    writer.set("spawn", &level.spawn);
    writer.set_unless("size", &settings.size.to_array(), &default.size.to_array());
    tuning::write(writer, &settings.body, &default.body);
    writer.set_unless("ignore_layers", &level.ignore_layers[..], &[]);
    tuning::write_table(writer, "motor", &settings.motor, &default.motor);
    tuning::write_table(writer, "rays", &settings.rays, &default.rays);
    tuning::write_table(writer, "shape_cast", &settings.shape_cast, &default.shape_cast);
    tuning::write_table(writer, "rapier", &settings.rapier, &default.rapier);
    level.solids.iter().for_each(|solid| write_solid(writer, solid));
}

fn write_solid(writer: &mut Writer, solid: &Solid) {
    writer.entry("solid");
    writer.set_some("name", solid.name.as_ref());
    shape2d::write(writer, &solid.shape);
    writer.set_unless("layer", solid.layer.as_str(), Solid::DEFAULT_LAYER);
}
