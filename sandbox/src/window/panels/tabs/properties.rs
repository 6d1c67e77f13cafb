//! The keys of one thing of a level, as a form.

use crate::window::panels::widgets::{action, field, hint, named_row};
use crate::window::project::Item;
use egui::emath::Numeric;
use egui::{Checkbox, DragValue, Ui};
use std::ops::RangeInclusive;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::{
    Bounds, Climbable, Crate, Crate3d, Effect, Mesh, Route, Shape, Shape3d, Solid, Solid3d,
};

/// In points.
const NAME_WIDTH: f32 = 70.0;
/// More points than this are not listed.
const MOST_POINTS: usize = 64;

/// How a kind of number is shown and dragged.
struct Unit {
    suffix: &'static str,
    /// For a point of dragging.
    step: f64,
    /// Most are left to the format, which says why it refuses one. It never sees a mesh's scale and yaw.
    range: RangeInclusive<f64>,
}

const ANY: RangeInclusive<f64> = f64::NEG_INFINITY..=f64::INFINITY;
const METRES: Unit = Unit { suffix: " m", step: 0.02, range: ANY };
const SPEED: Unit = Unit { suffix: " m/s", step: 0.02, range: ANY };
const SPIN: Unit = Unit { suffix: " °/s", step: 0.5, range: ANY };
const MASS: Unit = Unit { suffix: " kg", step: 0.5, range: ANY };
const ANGLE: Unit = Unit { suffix: "°", step: 0.5, range: -360.0..=360.0 };
const FACTOR: Unit = Unit { suffix: "×", step: 0.01, range: 0.001..=1000.0 };

pub(super) fn properties(ui: &mut Ui, thing: &mut Item) {
    match thing {
        Item::Spawn(feet) => numbers(ui, "feet", feet.as_mut(), METRES),
        Item::Spawn3d { feet, facing } => {
            numbers(ui, "feet", feet.as_mut(), METRES);
            number(ui, "facing", facing, ANGLE);
        }
        Item::Ladder(Bounds { min, max }) => corners(ui, min.as_mut(), max.as_mut()),
        Item::Crate(Crate { bounds: Bounds { min, max }, mass, .. }) => {
            corners(ui, min.as_mut(), max.as_mut());
            optional_mass(ui, mass);
        }
        Item::Crate3d(Crate3d { min, max, mass, .. }) => {
            corners(ui, min.as_mut(), max.as_mut());
            number(ui, "mass", mass, MASS);
        }
        Item::Walker3d(walker) => {
            numbers(ui, "feet", walker.spawn.as_mut(), METRES);
            number(ui, "facing", &mut walker.facing, ANGLE);
            number(ui, "speed", &mut walker.speed, SPEED);
            number(ui, "height", &mut walker.height, METRES);
            number(ui, "radius", &mut walker.radius, METRES);
        }
        Item::Walker(walker) => {
            numbers(ui, "feet", walker.spawn.as_mut(), METRES);
            numbers(ui, "size", walker.size.as_mut(), METRES);
            number(ui, "speed", &mut walker.speed, SPEED);
        }
        Item::Zone(shape, effect) => {
            shape_2d(ui, shape);
            if let Effect::Spring(velocity) = effect {
                numbers(ui, "launch", &mut velocity.as_mut()[..2], SPEED);
            }
        }
        Item::Goal(goal) => {
            named_row(ui, "name", NAME_WIDTH, |ui, _| field(ui, &mut goal.name, "Name of the goal", ""));
            numbers(ui, "at", goal.at.as_mut(), METRES);
            number(ui, "within", &mut goal.within, METRES);
            flag(ui, "reachable", &mut goal.reachable);
            flag(ui, "tested", &mut goal.is_checked);
        }
        Item::Solid(solid) => solid_2d(ui, solid),
        Item::Solid3d(solid) => solid_3d(ui, solid),
    }
}

fn solid_2d(ui: &mut Ui, solid: &mut Solid) {
    names(ui, &mut solid.name, &mut solid.layer);
    shape_2d(ui, &mut solid.shape);
    flag(ui, "one-way", &mut solid.one_way);
    flag(ui, "hazard", &mut solid.hazard);
    number(ui, "spin", &mut solid.spin, SPIN);
    route(ui, &mut solid.route, 2);
}

fn shape_2d(ui: &mut Ui, shape: &mut Shape) {
    match shape {
        Shape::Box { min, max } => corners(ui, min.as_mut(), max.as_mut()),
        Shape::Polygon(points) | Shape::Polyline(points) => {
            list(ui, "corner", points.iter_mut().map(|it| &mut it.as_mut()[..]));
        }
        Shape::Circle { center, radius } => {
            numbers(ui, "center", center.as_mut(), METRES);
            number(ui, "radius", radius, METRES);
        }
        Shape::Tiles { origin, .. } => numbers(ui, "origin", origin.as_mut(), METRES),
        _ => {}
    }
}

fn solid_3d(ui: &mut Ui, solid: &mut Solid3d) {
    names(ui, &mut solid.name, &mut solid.layer);
    match &mut solid.shape {
        Shape3d::Box { min, max } => corners(ui, min.as_mut(), max.as_mut()),
        Shape3d::Hull(points) => list(ui, "point", points.iter_mut().map(|it| &mut it.as_mut()[..])),
        Shape3d::Cylinder { base, radius, height } => {
            numbers(ui, "base", base.as_mut(), METRES);
            number(ui, "radius", radius, METRES);
            number(ui, "height", height, METRES);
        }
        Shape3d::Mesh(mesh) => placing(ui, mesh),
        _ => {}
    }
    if let Shape3d::Mesh(mesh) = &mut solid.shape {
        super::nodes::list(ui, mesh, &mut solid.climbable);
    }
    if let Climbable::Whole(climbable) = &mut solid.climbable {
        flag(ui, "climbable", climbable);
    }
    flag(ui, "hazard", &mut solid.hazard);
    number(ui, "spin", &mut solid.spin, SPIN);
    route(ui, &mut solid.route, 3);
}

fn placing(ui: &mut Ui, mesh: &mut Mesh) {
    let mut placing = mesh.placing().clone();
    hint(
        ui,
        &format!("Its shape is that of {}.", if mesh.is_packed() { "a packed mesh" } else { &mesh.file }),
    );
    numbers(ui, "offset", placing.offset.as_mut(), METRES);
    number(ui, "scale", &mut placing.scale, FACTOR);
    number(ui, "yaw", &mut placing.yaw, ANGLE);
    if placing != *mesh.placing() {
        *mesh = mesh.placed(placing);
    }
}

fn optional_mass(ui: &mut Ui, mass: &mut Option<f64>) {
    let mut is_given = mass.is_some();
    flag(ui, "has mass", &mut is_given);
    *mass = is_given.then(|| mass.unwrap_or(Crate3d::DEFAULT_MASS));
    match mass {
        Some(mass) => number(ui, "mass", mass, MASS),
        None => hint(ui, "With no mass, it is pushed at full speed."),
    }
}

fn names(ui: &mut Ui, name: &mut Option<String>, layer: &mut String) {
    let mut text = name.clone().unwrap_or_default();
    if named_row(ui, "name", NAME_WIDTH, |ui, _| field(ui, &mut text, "Name of the solid", "none").changed())
    {
        *name = Some(text).filter(|text| !text.is_empty());
    }
    named_row(ui, "layer", NAME_WIDTH, |ui, _| field(ui, layer, "Layer of the solid", ""));
}

fn route(ui: &mut Ui, route: &mut Route, axes: usize) {
    list(ui, "stop", route.path.iter_mut().map(|stop| &mut stop.as_mut()[..axes]));
    if !route.path.is_empty() {
        number(ui, "speed", &mut route.speed, SPEED);
    }
    named_row(ui, "path", NAME_WIDTH, |ui, _| {
        if action(ui, "Add stop", "An offset to visit, there and back", true) {
            route.path.push(route.path.last().copied().unwrap_or_default() + DVec3::Y);
        }
        if action(ui, "Remove stop", "The last one", !route.path.is_empty()) {
            route.path.pop();
        }
    });
}

/// A corner that is taken past the other one is left where it was.
fn corners<const AXES: usize>(ui: &mut Ui, min: &mut [f64; AXES], max: &mut [f64; AXES]) {
    let before = (*min, *max);
    numbers(ui, "from", min, METRES);
    numbers(ui, "to", max, METRES);
    if min.iter().zip(&*max).any(|(low, high)| low > high) {
        (*min, *max) = before;
    }
}

fn list<'a>(ui: &mut Ui, name: &str, points: impl ExactSizeIterator<Item = &'a mut [f64]>) {
    if points.len() > MOST_POINTS {
        return hint(ui, &format!("{} {name}s", points.len()));
    }
    points
        .enumerate()
        .for_each(|(index, point)| numbers(ui, &format!("{name} {}", index + 1), point, METRES));
}

fn flag(ui: &mut Ui, name: &str, value: &mut bool) {
    named_row(ui, name, NAME_WIDTH, |ui, _| ui.add(Checkbox::without_text(value)).accessible_name(name));
}

fn number(ui: &mut Ui, name: &str, value: &mut impl Numeric, unit: Unit) {
    numbers(ui, name, std::slice::from_mut(value), unit);
}

fn numbers(ui: &mut Ui, name: &str, values: &mut [impl Numeric], unit: Unit) {
    named_row(ui, name, NAME_WIDTH, |ui, _| {
        for (value, axis) in values.iter_mut().zip(["x", "y", "z"]) {
            let number = DragValue::new(value).speed(unit.step).max_decimals(6).suffix(unit.suffix);
            let number =
                number.range(unit.range.clone()).clamp_existing_to_range(false).update_while_editing(false);
            ui.add(number.min_size(egui::vec2(72.0, 0.0))).accessible_name(format!("{name} {axis}"));
        }
    });
}
