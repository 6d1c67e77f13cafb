//! Moving and reshaping a thing, and the points by which that is done.

use super::{Pointer, tidy};
use crate::draw::Region;
use crate::window::project::Item;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{Bounds, Crate, Shape, Solid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Handle {
    /// Of a box or an outline.
    Corner(usize),
    /// The middle of the side that follows this corner. Dragged, it becomes a corner.
    Side(usize),
    /// Of a circle.
    Rim,
    /// Of a path.
    Stop(usize),
}

pub(super) fn corners_of(Bounds { min, max }: Bounds) -> [DVec2; 4] {
    Region { min, max }.corners()
}

/// The sides of an outline, from the first corner on. Other shapes have none.
pub(super) fn sides_of(shape: &Shape) -> impl Iterator<Item = [DVec2; 2]> {
    let (points, count) = match shape {
        Shape::Polygon(points) => (&points[..], points.len()),
        Shape::Polyline(points) => (&points[..], points.len().saturating_sub(1)),
        _ => (&[][..], 0),
    };
    (0..count).map(|side| [points[side], points[(side + 1) % points.len()]])
}

pub(super) fn all(thing: &Item) -> Vec<(Handle, DVec2)> {
    match thing {
        Item::Solid(solid) => of_solid(solid),
        Item::Zone(shape, _) => of_solid(&Solid::new(shape.clone())),
        Item::Ladder(bounds) | Item::Crate(Crate { bounds, .. }) => {
            numbered(Handle::Corner, corners_of(*bounds))
        }
        _ => Vec::new(),
    }
}

fn numbered(handle: fn(usize) -> Handle, places: impl IntoIterator<Item = DVec2>) -> Vec<(Handle, DVec2)> {
    (0..).map(handle).zip(places).collect()
}

fn of_solid(solid: &Solid) -> Vec<(Handle, DVec2)> {
    let mut handles = match &solid.shape {
        Shape::Box { .. } => numbered(Handle::Corner, corners_of(solid.shape.bounds())),
        Shape::Polygon(points) | Shape::Polyline(points) => numbered(Handle::Corner, points.iter().copied()),
        Shape::Circle { center, radius } => vec![(Handle::Rim, center + DVec2::X * radius)],
        _ => Vec::new(),
    };
    handles.extend(numbered(Handle::Side, sides_of(&solid.shape).map(|[from, to]| from.midpoint(to))));
    if !solid.route.path.is_empty() {
        let center = solid.shape.bounds().center();
        handles.extend(numbered(Handle::Stop, solid.route.path.iter().map(|stop| center + stop.truncate())));
    }
    handles
}

pub(super) fn under(thing: &Item, pointer: Pointer) -> Option<Handle> {
    let near = all(thing).into_iter().map(|(handle, place)| (handle, place.distance(pointer.at)));
    near.filter(|&(_, gap)| gap <= pointer.reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(handle, _)| handle)
}

pub(super) fn moved(thing: &Item, by: DVec2) -> Item {
    let mut thing = thing.clone();
    let points = match &mut thing {
        Item::Spawn(feet) => vec![feet],
        Item::Walker(walker) => vec![&mut walker.spawn],
        Item::Ladder(Bounds { min, max }) | Item::Crate(Crate { bounds: Bounds { min, max }, .. }) => {
            vec![min, max]
        }
        Item::Goal(goal) => vec![&mut goal.at],
        Item::Solid(Solid { shape, .. }) | Item::Zone(shape, _) => match shape {
            Shape::Box { min, max } => vec![min, max],
            Shape::Polygon(points) | Shape::Polyline(points) => points.iter_mut().collect(),
            Shape::Circle { center: point, .. } | Shape::Tiles { origin: point, .. } => vec![point],
            _ => Vec::new(),
        },
        Item::Spawn3d { .. } | Item::Solid3d(_) | Item::Crate3d(_) | Item::Walker3d(_) => Vec::new(),
    };
    points.into_iter().filter(|_| by != DVec2::ZERO).for_each(|point| *point = tidy(*point + by));
    thing
}

/// `thing`, with `handle` dragged `to` a place that is not yet on the grid.
pub(super) fn reshaped(thing: &Item, handle: Handle, to: DVec2, snapped: impl Fn(DVec2) -> DVec2) -> Item {
    let stretch = |min: &mut DVec2, max: &mut DVec2, corner: usize| {
        let opposite = corners_of(Bounds { min: *min, max: *max })[(corner + 2) % 4];
        (*min, *max) = (opposite.min(snapped(to)), opposite.max(snapped(to)));
    };
    let mut thing = thing.clone();
    match (&mut thing, handle) {
        (
            Item::Ladder(Bounds { min, max }) | Item::Crate(Crate { bounds: Bounds { min, max }, .. }),
            Handle::Corner(corner),
        ) => {
            stretch(min, max, corner);
        }
        (Item::Solid(solid), Handle::Stop(stop)) => {
            solid.route.path[stop] = snapped(to - solid.shape.bounds().center()).extend(0.0);
        }
        (Item::Solid(Solid { shape, .. }) | Item::Zone(shape, _), _) => match (shape, handle) {
            (Shape::Box { min, max }, Handle::Corner(corner)) => stretch(min, max, corner),
            (Shape::Polygon(points) | Shape::Polyline(points), Handle::Corner(corner)) => {
                points[corner] = snapped(to);
            }
            (Shape::Polygon(points) | Shape::Polyline(points), Handle::Side(side)) => {
                points.insert(side + 1, snapped(to));
            }
            (Shape::Circle { center, radius }, _) => *radius = snapped(DVec2::X * center.distance(to)).x,
            _ => {}
        },
        _ => {}
    }
    thing
}

/// `thing` with no such corner or stop, if it is one that can go.
pub(super) fn without(thing: &Item, handle: Handle) -> Option<Item> {
    let Item::Solid(mut solid) = thing.clone() else { return None };
    match (&mut solid.shape, handle) {
        (_, Handle::Stop(stop)) => _ = solid.route.path.remove(stop),
        (Shape::Polygon(points) | Shape::Polyline(points), Handle::Corner(corner)) => {
            _ = points.remove(corner);
        }
        _ => return None,
    }
    Some(Item::Solid(solid))
}
