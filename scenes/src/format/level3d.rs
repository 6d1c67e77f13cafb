//! The character, its settings and the solids of a 3D scene.

use super::mesh::{self, Meshes};
use super::shape3d::{self, Point3};
use super::table::Table;
use super::tuning::Reader;
use super::value_type::{DEGREES, List, Node, Switch, Text, ValueType};
use super::writer::Writer;
use super::{actors, actors3d, layers, route, tuning, zones};
use crate::error::Problem;
use crate::{Climbable, Group, Level, Level3d, Shape3d, Solid, Solid3d, Tuning};
use serde_json::{Value, json};
use std::convert::identity;
use std::path::Path;
use surefoot_controller::dim3::{BodySettings, Settings};

/// Meshes are looked for in `folder`.
pub(super) fn read(root: &mut Table<'_, '_>, folder: &Path) -> (Level, Tuning) {
    let mut level = Level3d::default();
    let given = read_tuning(root, &Tuning::default(), |character| {
        level.spawn = character.require("spawn", Point3).unwrap_or_default();
        character.fill(&mut level.facing, "facing", DEGREES);
        character.fill(&mut level.ignore_layers, "ignore_layers", List(Text));
    });
    let mut meshes = Meshes::new(folder);
    level.solids = root.tables("solid", |table| read_solid(table, &level.ignore_layers, &mut meshes));
    level.zones = zones::read(root, |table| shape3d::read(table, &mut meshes), Point3, identity);
    level.walkers = root.tables("walker", actors3d::read_walker);
    level.crates = root.tables("crate", actors3d::read_crate);
    actors::refuse_too_many(
        root,
        level.walkers.len(),
        &Vec::from_iter(level.crates.iter().map(|it| [it.min, it.max])),
    );
    (Level::Dim3(level), Tuning::of(given.settings::<Settings>()))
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
        reader.read(table, Group::Body);
        shape3d::refuse_squat_capsule(table, reader.settings.body.height, reader.settings.body.radius);
        let BodySettings { height, radius, crouch_height, .. } = reader.settings.body;
        tuning::refuse_crouch_outside(table, crouch_height, 2.0 * radius..height);
    });
    root.table("motor", |table| reader.read(table, Group::Motor));
    root.table("climb", |table| {
        reader.read(table, Group::Climb);
        refuse_offset_within_capsule(table, &reader.settings);
    });
    reader.given
}

fn refuse_offset_within_capsule(table: &Table<'_, '_>, settings: &Settings) {
    let (offset, radius) = (settings.climb.wall_offset, settings.body.radius);
    if table.has("wall_offset") && offset < radius {
        let cause = format!("a `wall_offset` of {offset} would put the capsule inside the wall");
        table.refuse("wall_offset", cause, format!("write at least its `radius`, {radius}"));
    }
}

fn read_solid(table: &mut Table<'_, '_>, ignored: &[String], meshes: &mut Meshes<'_>) -> Option<Solid3d> {
    let shape = shape3d::read(table, meshes);
    let name = table.get("name", Text);
    let layer = layers::read(table, ignored);
    let climbable = table.get("climbable", SwitchOrNames).unwrap_or(Climbable::Whole(true));
    let hazard = table.get("hazard", Switch).unwrap_or_default();
    let route = route::read(table, Point3, identity);
    let spin = table.get("spin", DEGREES).unwrap_or_default();
    let shape = shape?;
    match (&climbable, &shape) {
        (Climbable::Whole(_), _) => {}
        (Climbable::Nodes(names), Shape3d::Mesh(each)) => {
            mesh::refuse_unknown_nodes(table, "climbable", each, names);
        }
        _ => table.refuse("climbable", "only a `mesh` has nodes to name", "write true or false"),
    }
    Some(Solid3d { shape, name, layer, climbable, hazard, route, spin })
}

struct SwitchOrNames;

impl ValueType for SwitchOrNames {
    type Value = Climbable;

    fn describe(&self) -> String {
        "true, false or, for a mesh, a list of node names".to_owned()
    }

    fn schema(&self) -> Value {
        json!({ "anyOf": [Switch.schema(), List(Text).schema()] })
    }

    fn read(&self, node: &Node<'_>) -> Result<Climbable, Problem> {
        if node.get_ref().is_array() {
            return List(Text).read(node).map(Climbable::Nodes);
        }
        Switch.read(node).map(Climbable::Whole).map_err(|problem| self.refuse(node, &problem.cause))
    }
}

pub(super) fn write(writer: &mut Writer, level: &Level3d, settings: &Settings) {
    let default = Settings::default();
    writer.set("dimensions", &3);
    writer.table("character");
    writer.set("spawn", &level.spawn);
    writer.set_unless("facing", &level.facing, &0.0);
    tuning::write(writer, &settings.body, &default.body);
    writer.set_unless("ignore_layers", &level.ignore_layers[..], &[]);
    tuning::write_table(writer, "motor", &settings.motor, &default.motor);
    tuning::write_table(writer, "climb", &settings.climb, &default.climb);
    level.solids.iter().for_each(|solid| write_solid(writer, solid));
    zones::write(writer, &level.zones, shape3d::write, identity);
    level.walkers.iter().for_each(|walker| actors3d::write_walker(writer, walker));
    level.crates.iter().for_each(|each| actors3d::write_crate(writer, each));
}

fn write_solid(writer: &mut Writer, solid: &Solid3d) {
    writer.entry("solid");
    writer.set_some("name", solid.name.as_ref());
    shape3d::write(writer, &solid.shape);
    writer.set_unless("layer", solid.layer.as_str(), Solid::DEFAULT_LAYER);
    match &solid.climbable {
        Climbable::Whole(climbable) => writer.set_unless("climbable", climbable, &true),
        Climbable::Nodes(names) => writer.set("climbable", &names[..]),
    }
    writer.set_unless("hazard", &solid.hazard, &false);
    route::write(writer, &solid.route, identity);
    writer.set_unless("spin", &solid.spin, &0.0);
}
