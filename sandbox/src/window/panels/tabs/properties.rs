//! The keys of one thing of a level, as a form.

use crate::window::panels::widgets::{action, field, hint, named_row};
use crate::window::project::Item;
use egui::{Checkbox, DragValue, Ui};
use surefoot_controller::glam::DVec3;
use surefoot_scenes::{Bounds, Climbable, Crate, Route, Shape, Shape3d, Solid, Solid3d};

/// In points.
const NAME_WIDTH: f32 = 70.0;
/// More points than this are not listed.
const MOST_POINTS: usize = 64;

pub(super) fn properties(ui: &mut Ui, thing: &mut Item) {
    match thing {
        Item::Spawn(feet) => numbers(ui, "feet", feet.as_mut(), " m"),
        Item::Spawn3d { feet, facing } => {
            numbers(ui, "feet", feet.as_mut(), " m");
            number(ui, "facing", facing, "°");
        }
        Item::Ladder(Bounds { min, max }) | Item::Crate(Crate { bounds: Bounds { min, max }, .. }) => {
            corners(ui, min.as_mut(), max.as_mut());
        }
        Item::Walker(walker) => {
            numbers(ui, "feet", walker.spawn.as_mut(), " m");
            numbers(ui, "size", walker.size.as_mut(), " m");
            number(ui, "speed", &mut walker.speed, " m/s");
        }
        Item::Solid(solid) => solid_2d(ui, solid),
        Item::Solid3d(solid) => solid_3d(ui, solid),
    }
}

fn solid_2d(ui: &mut Ui, solid: &mut Solid) {
    names(ui, &mut solid.name, &mut solid.layer);
    match &mut solid.shape {
        Shape::Box { min, max } => corners(ui, min.as_mut(), max.as_mut()),
        Shape::Polygon(points) | Shape::Polyline(points) => {
            list(ui, "corner", points.iter_mut().map(|it| &mut it.as_mut()[..]));
        }
        Shape::Circle { center, radius } => {
            numbers(ui, "center", center.as_mut(), " m");
            number(ui, "radius", radius, " m");
        }
        Shape::Tiles { origin, .. } => numbers(ui, "origin", origin.as_mut(), " m"),
        _ => {}
    }
    flag(ui, "one_way", &mut solid.one_way);
    number(ui, "spin", &mut solid.spin, " °/s");
    route(ui, &mut solid.route, 2);
}

fn solid_3d(ui: &mut Ui, solid: &mut Solid3d) {
    names(ui, &mut solid.name, &mut solid.layer);
    match &mut solid.shape {
        Shape3d::Box { min, max } => corners(ui, min.as_mut(), max.as_mut()),
        Shape3d::Hull(points) => list(ui, "point", points.iter_mut().map(|it| &mut it.as_mut()[..])),
        Shape3d::Cylinder { base, radius, height } => {
            numbers(ui, "base", base.as_mut(), " m");
            number(ui, "radius", radius, " m");
            number(ui, "height", height, " m");
        }
        Shape3d::Mesh(mesh) => hint(ui, &format!("Its shape is that of {}.", mesh.file)),
        _ => {}
    }
    match &mut solid.climbable {
        Climbable::Whole(climbable) => flag(ui, "climbable", climbable),
        Climbable::Nodes(nodes) => hint(ui, &format!("Climbable: {}", nodes.join(", "))),
        _ => {}
    }
    route(ui, &mut solid.route, 3);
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
        number(ui, "speed", &mut route.speed, " m/s");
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
    numbers(ui, "from", min, " m");
    numbers(ui, "to", max, " m");
    if min.iter().zip(&*max).any(|(low, high)| low > high) {
        (*min, *max) = before;
    }
}

fn list<'a>(ui: &mut Ui, name: &str, points: impl ExactSizeIterator<Item = &'a mut [f64]>) {
    if points.len() > MOST_POINTS {
        return hint(ui, &format!("{} {name}s", points.len()));
    }
    points.enumerate().for_each(|(index, point)| numbers(ui, &format!("{name} {}", index + 1), point, " m"));
}

fn flag(ui: &mut Ui, name: &str, value: &mut bool) {
    named_row(ui, name, NAME_WIDTH, |ui, _| ui.add(Checkbox::without_text(value)).accessible_name(name));
}

fn number(ui: &mut Ui, name: &str, value: &mut f64, unit: &str) {
    numbers(ui, name, std::slice::from_mut(value), unit);
}

fn numbers(ui: &mut Ui, name: &str, values: &mut [f64], unit: &str) {
    named_row(ui, name, NAME_WIDTH, |ui, _| {
        for (value, axis) in values.iter_mut().zip(["x", "y", "z"]) {
            let number =
                DragValue::new(value).speed(0.02).max_decimals(6).suffix(unit).update_while_editing(false);
            ui.add(number.min_size(egui::vec2(72.0, 0.0))).accessible_name(format!("{name} {axis}"));
        }
    });
}
