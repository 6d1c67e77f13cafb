//! The ways in which a 2D level can be made smaller and plainer.

use crate::hunt::shrink::Shrinkable;
use crate::record::{Recording, Spawn};
use crate::terrain::{Part, Terrain2d};
use std::collections::BTreeSet;
use std::ops::Range;
use surefoot_controller::dim2::Role;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{Bounds, Level, Level2d, Piece, Route, Shape, Solid, Spring};

/// Parts further than this from the character's box, in metres, played no part.
const NEARBY: f64 = 0.75;

/// The level with only the parts that `recording` came near, each as a solid of its own. A solid that spins stays whole.
/// The way to a goal may be gone, so the goals go too.
pub(in crate::hunt) fn cropped(terrain: &Terrain2d, size: DVec2, recording: &Recording) -> Level2d {
    let (level, mut near, margin) = (&terrain.level, BTreeSet::new(), size + NEARBY);
    for step in recording.frames.windows(2).filter(|step| step[1].feet.is_finite()) {
        let Bounds { min, max } = Bounds::around(step.iter().map(|frame| frame.feet.truncate()));
        near.extend(terrain.indices_near(min - margin, max + margin));
    }
    let mut cropped = level.clone();
    cropped.solids.retain(|solid| solid.spin != 0.0);
    cropped.ladders.clear();
    cropped.goals.clear();
    for part in near.into_iter().map(|index| &terrain.parts[index]) {
        match part.solid.map(|index| &level.solids[index]) {
            _ if part.role == Role::Ladder => cropped.ladders.push(part.bounds),
            Some(whole) if whole.spin == 0.0 => cropped.solids.push(solid_of(part, whole)),
            _ => {}
        }
    }
    cropped
}

fn solid_of(part: &Part, whole: &Solid) -> Solid {
    let mut solid = Solid::new(match part.piece.clone() {
        Piece::Box { min, max } => Shape::Box { min, max },
        Piece::Convex(points) => Shape::Polygon(points),
        Piece::Segment(ends) => Shape::Polyline(ends.to_vec()),
        Piece::Circle { center, radius } => Shape::Circle { center, radius },
    });
    (solid.name, solid.layer, solid.route) = (whole.name.clone(), whole.layer.clone(), whole.route.clone());
    (solid.one_way, solid.hazard) = (part.role == Role::OneWay, whole.hazard);
    solid
}

impl Shrinkable for Level2d {
    fn spawn_at(&mut self, spawn: Spawn) {
        self.spawn = spawn.feet.truncate();
    }

    fn count_bodies(&self) -> usize {
        self.solids.len()
            + self.ladders.len()
            + self.walkers.len()
            + self.crates.len()
            + self.zones.iter().count()
    }

    fn remove_bodies(&mut self, range: Range<usize>) {
        let mut indices = 0..;
        let mut stays = || indices.next().is_some_and(|index| !range.contains(&index));
        self.solids.retain(|_| stays());
        self.ladders.retain(|_| stays());
        self.walkers.retain(|_| stays());
        self.crates.retain(|_| stays());
        self.zones.retain(stays);
    }

    fn simpler(&self) -> Vec<Level> {
        simpler(self).into_iter().map(Level::Dim2).collect()
    }

    fn numbers(&mut self) -> Vec<&mut f64> {
        numbers(self)
    }
}

fn simpler(level: &Level2d) -> Vec<Level2d> {
    let mut levels = Vec::new();
    let mut add = |edit: &dyn Fn(&mut Level2d)| {
        let mut edited = level.clone();
        edit(&mut edited);
        levels.extend((edited != *level).then_some(edited));
    };
    add(&|level| move_by(level, -(level.spawn / 100.0).round() * 100.0));
    for index in 0..level.solids.len() {
        add(&|level| level.solids[index].route = Route::default());
        add(&|level| level.solids[index].route.path.truncate(1));
        add(&|level| level.solids[index].spin = 0.0);
        add(&|level| level.solids[index].one_way = false);
        let corners = if let Shape::Polygon(points) = &level.solids[index].shape { points.len() } else { 0 };
        for corner in (0..corners).filter(|_| corners > 3) {
            add(&|level| {
                if let Shape::Polygon(points) = &mut level.solids[index].shape {
                    points.remove(corner);
                }
            });
        }
    }
    levels
}

fn move_by(level: &mut Level2d, offset: DVec2) {
    places(level).into_iter().for_each(|place| *place += offset);
}

/// Every point of the level.
fn places(level: &mut Level2d) -> Vec<&mut DVec2> {
    let mut places = vec![&mut level.spawn];
    for shape in level.solids.iter_mut().map(|solid| &mut solid.shape).chain(level.zones.shapes_mut()) {
        match shape {
            Shape::Box { min, max } => places.extend([min, max]),
            Shape::Polygon(points) | Shape::Polyline(points) => places.extend(points),
            Shape::Circle { center: place, .. } | Shape::Tiles { origin: place, .. } => places.push(place),
            _ => {}
        }
    }
    places.extend(
        level
            .ladders
            .iter_mut()
            .chain(level.crates.iter_mut().map(|each| &mut each.bounds))
            .flat_map(|bounds| [&mut bounds.min, &mut bounds.max]),
    );
    places.extend(level.walkers.iter_mut().map(|walker| &mut walker.spawn));
    places
}

fn numbers(level: &mut Level2d) -> Vec<&mut f64> {
    fn both(point: &mut DVec2) -> [&mut f64; 2] {
        [&mut point.x, &mut point.y]
    }
    let mut numbers = Vec::from(both(&mut level.spawn));
    for Solid { shape, route, spin, .. } in &mut level.solids {
        match shape {
            Shape::Box { min, max } => numbers.extend([min, max].into_iter().flat_map(both)),
            Shape::Polygon(points) | Shape::Polyline(points) => {
                numbers.extend(points.iter_mut().flat_map(both));
            }
            Shape::Circle { center, radius } => numbers.extend(both(center).into_iter().chain([radius])),
            _ => {}
        }
        numbers.extend(
            route
                .path
                .iter_mut()
                .flat_map(|offset| [&mut offset.x, &mut offset.y])
                .chain([&mut route.speed, spin]),
        );
    }
    let boxes = level.ladders.iter_mut().chain(level.crates.iter_mut().map(|each| &mut each.bounds));
    numbers.extend(boxes.flat_map(|bounds| [&mut bounds.min, &mut bounds.max]).flat_map(both));
    for Spring { shape, velocity } in &mut level.zones.springs {
        numbers.extend([&mut velocity.x, &mut velocity.y]);
        if let Shape::Box { min, max } = shape {
            numbers.extend([min, max].into_iter().flat_map(both));
        }
    }
    for walker in &mut level.walkers {
        numbers.extend(
            [&mut walker.spawn, &mut walker.size].into_iter().flat_map(both).chain([&mut walker.speed]),
        );
    }
    numbers
}
