//! The character, its settings and the solids of a 2D scene.

use super::table::Table;
use super::tuning::Reader;
use super::value_type::{COORDINATE, DEGREES, List, Number, Point, Row, Switch, Text};
use super::writer::Writer;
use super::{actors, goal, layers, link, replay, route, shape2d, tuning, zones};
use crate::{Bounds, Group, Level, Level2d, Link, Shape, Solid, Tuning, limits};
use glam::{DVec2, DVec3};
use std::path::Path;
use surefoot_controller::dim2::Settings;

/// A controller's group, with the key and the value of its margin. That lies inside the box, and must leave most of it.
type Margin = (Group, &'static str, fn(&Settings) -> f32);
const MARGINS: [Margin; 3] = [
    (Group::Rays, "skin", |settings| settings.rays.skin),
    (Group::ShapeCast, "shell_radius", |settings| settings.shape_cast.shell_radius),
    (Group::Rapier, "offset", |settings| settings.rapier.offset),
];

/// A `level` is looked for in `folder`.
pub(super) fn read(root: &mut Table<'_, '_>, folder: &Path, known: Option<&Link>) -> (Level, Tuning) {
    let (mut level, link, has_level) =
        (Level2d::default(), link::read(root, folder, known), root.has("level"));
    root.note(|schema| schema.require_any_of(&["level", "character"]));
    let given = read_tuning(root, &Tuning::default(), |character| {
        let spawn = if has_level { character.get("spawn", Point) } else { character.require("spawn", Point) };
        character.note(|schema| schema.make_optional("spawn"));
        level.spawn = spawn.or(link.as_ref().map(|link| link.taken.spawn)).unwrap_or_default();
        character.fill(&mut level.ignore_layers, "ignore_layers", List(Text));
    });
    level.solids = root.tables("solid", |table| read_solid(table, &level.ignore_layers));
    let mut marked = |table: &mut Table<'_, '_>, bounds: Option<Bounds>| {
        if let (Some(true), Some(bounds)) = (table.get("imported", Switch), bounds) {
            level.imported.add(bounds);
        }
    };
    level.ladders = root.tables("ladder", |table| {
        let bounds = shape2d::read_only_box(table);
        marked(table, bounds);
        bounds
    });
    let read_zone = |table: &mut Table<'_, '_>| {
        let shape = shape2d::read(table);
        marked(table, shape.as_ref().map(Shape::bounds));
        shape
    };
    level.zones = zones::read(root, read_zone, Point, |velocity| velocity.extend(0.0));
    level.goals = root.tables("goal", |table| {
        let goal = goal::read(table);
        marked(table, goal.as_ref().map(|goal| Bounds::around([goal.at])));
        goal
    });
    link.into_iter().for_each(|link| level.follow(link));
    refuse_too_many_pieces(root, &level);
    level.walkers = root.tables("walker", actors::read_walker);
    level.crates = root.tables("crate", actors::read_crate);
    let boxes: Vec<_> =
        level.crates.iter().map(|it| [it.bounds.min.extend(0.0), it.bounds.max.extend(1.0)]).collect();
    actors::refuse_too_many(root, level.walkers.len(), &boxes);
    level.cues = root.tables("verb", replay::read_cue);
    (Level::Dim2(level), Tuning::of(given.settings::<Settings>()))
}

/// The settings that the tables under `root` give over `base`. `rest` reads the other keys of `[character]`.
pub(super) fn read_tuning(
    root: &mut Table<'_, '_>,
    base: &Tuning,
    rest: impl FnOnce(&mut Table<'_, '_>),
) -> Tuning {
    let mut reader = Reader::<Settings>::over(base);
    root.table("character", |table| {
        rest(table);
        let size = table.get("size", Row::<_, 2>(Number(limits::CHARACTER_SIZE)));
        reader.given.size = size.map(|size| DVec2::from_array(size).as_vec2());
        reader.read(table, Group::Body);
        let height = reader.given.size.unwrap_or(reader.settings.size).y;
        tuning::refuse_crouch_outside(
            table,
            reader.settings.body.crouch_height,
            *limits::CHARACTER_SIZE.start() as f32..height,
        );
    });
    root.table("motor", |table| reader.read(table, Group::Motor));
    let crouched = Some(reader.settings.body.crouch_height).filter(|&height| height > 0.0);
    let quarter =
        reader.given.size.unwrap_or(reader.settings.size).min_element().min(crouched.unwrap_or(f32::MAX))
            / 4.0;
    for (group, margin, width_in) in MARGINS {
        root.table(group.table(), |table| {
            reader.read(table, group);
            let width = width_in(&reader.settings);
            if width >= quarter {
                let cause = format!("a `{margin}` of {width} is a quarter or more of the character's `size`");
                let fix =
                    format!("set `{margin}` below {quarter} in {}, or enlarge the character", table.title());
                table.refuse(margin, cause, fix);
            }
        });
    }
    reader.given
}

fn read_solid(table: &mut Table<'_, '_>, ignored: &[String]) -> Option<Solid> {
    let shape = shape2d::read(table);
    let name = table.get("name", Text);
    let layer = layers::read(table, ignored);
    let cell = table.get("cell", Row::<_, 2>(COORDINATE)).map(|cell| DVec2::from_array(cell).as_ivec2());
    let one_way = table.get("one_way", Switch).unwrap_or_default();
    let hazard = table.get("hazard", Switch).unwrap_or_default();
    let route = route::read(table, Point, |offset| offset.extend(0.0));
    let spin = table.get("spin", DEGREES).unwrap_or_default();
    let track = replay::read_track(table);
    Some(Solid { name, layer, cell, one_way, hazard, route, spin, track, ..Solid::new(shape?) })
}

fn refuse_too_many_pieces(root: &Table<'_, '_>, level: &Level2d) {
    let shapes =
        level.solids.iter().map(|solid| &solid.shape).chain(level.zones.iter().map(|(shape, _)| shape));
    let pieces: usize = shapes.map(Shape::most_pieces).sum();
    if pieces > limits::PIECES {
        let cause = format!("the solids have {pieces} pieces, over the limit of {}", limits::PIECES);
        root.refuse("solid", cause, "merge cells into boxes, or split the level into several scenes");
    }
}

pub(super) fn write(writer: &mut Writer, level: &Level2d, settings: &Settings) {
    let (default, own) = (Settings::default(), level.own_part());
    let (level, link) = (own.as_ref().unwrap_or(level), own.as_ref().and_then(|own| own.link.as_ref()));
    link.into_iter().for_each(|link| link::write(writer, link));
    writer.table("character");
    writer.add("spawn", &level.spawn, link.is_some_and(|link| link.taken.spawn == level.spawn));
    writer.set_unless("size", &settings.size.to_array(), &default.size.to_array());
    tuning::write(writer, &settings.body, &default.body);
    writer.set_unless("ignore_layers", &level.ignore_layers[..], &[]);
    tuning::write_table(writer, "motor", &settings.motor, &default.motor);
    tuning::write_table(writer, "rays", &settings.rays, &default.rays);
    tuning::write_table(writer, "shape_cast", &settings.shape_cast, &default.shape_cast);
    tuning::write_table(writer, "rapier", &settings.rapier, &default.rapier);
    level.solids.iter().for_each(|solid| write_solid(writer, solid));
    let mark =
        |writer: &mut Writer, bounds| writer.set_unless("imported", &level.imported.has(bounds), &false);
    for &ladder in &level.ladders {
        writer.entry("ladder");
        writer.set("box", &[ladder.min, ladder.max]);
        mark(writer, ladder);
    }
    let write_zone = |writer: &mut Writer, shape: &Shape| {
        shape2d::write(writer, shape);
        mark(writer, shape.bounds());
    };
    zones::write(writer, &level.zones, write_zone, DVec3::truncate);
    level.walkers.iter().for_each(|walker| actors::write_walker(writer, walker));
    level.crates.iter().for_each(|each| actors::write_crate(writer, each));
    for each in &level.goals {
        goal::write(writer, each);
        mark(writer, Bounds::around([each.at]));
    }
    level.cues.iter().for_each(|each| replay::write_cue(writer, each));
}

fn write_solid(writer: &mut Writer, solid: &Solid) {
    writer.entry("solid");
    writer.set_some("name", solid.name.as_ref());
    shape2d::write(writer, &solid.shape);
    writer.set_unless("layer", solid.layer.as_str(), Solid::DEFAULT_LAYER);
    writer.set_some("cell", solid.cell.map(|cell| cell.to_array()).as_ref());
    writer.set_unless("one_way", &solid.one_way, &false);
    writer.set_unless("hazard", &solid.hazard, &false);
    route::write(writer, &solid.route, DVec3::truncate);
    writer.set_unless("spin", &solid.spin, &0.0);
    replay::write_track(writer, &solid.track);
}
