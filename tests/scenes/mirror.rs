//! A scene with left and right swapped.

use surefoot_controller::glam::DVec2;
use surefoot_scenes::{Level, Range, Scene, Shape, Tile};

/// `scene` reflected in the line x = 0, if it is a 2D one.
pub fn mirrored(scene: &Scene) -> Option<Scene> {
    let mut scene = scene.clone();
    let Level::Dim2(level) = &mut scene.level else { return None };
    level.spawn.x *= -1.0;
    for solid in &mut level.solids {
        mirror_shape(&mut solid.shape);
        solid.route.path.iter_mut().for_each(|offset| offset.x *= -1.0);
        solid.spin *= -1.0;
    }
    level.zones.shapes_mut().for_each(mirror_shape);
    level.zones.springs.iter_mut().for_each(|spring| spring.velocity.x *= -1.0);
    for bounds in level.ladders.iter_mut().chain(level.crates.iter_mut().map(|each| &mut each.bounds)) {
        (bounds.min.x, bounds.max.x) = (-bounds.max.x, -bounds.min.x);
    }
    for walker in &mut level.walkers {
        (walker.spawn.x, walker.speed) = (-walker.spawn.x, -walker.speed);
    }
    level.goals.iter_mut().for_each(|goal| goal.at.x *= -1.0);
    scene.inputs.iter_mut().for_each(|input| input.held.x *= -1.0);
    for expectation in &mut scene.expectations {
        expectation.x = expectation.x.map(|range| Range { min: -range.max, max: -range.min });
    }
    Some(scene)
}

fn mirror_shape(shape: &mut Shape) {
    match shape {
        Shape::Box { min, max } => (min.x, max.x) = (-max.x, -min.x),
        Shape::Circle { center, .. } => center.x *= -1.0,
        Shape::Polygon(points) | Shape::Polyline(points) => {
            points.iter_mut().for_each(|point| point.x *= -1.0);
            points.reverse();
        }
        Shape::Tiles { origin, rows } => mirror_tiles(origin, rows),
        _ => panic!("no mirror image of {shape:?}"),
    }
}

fn mirror_tiles(origin: &mut DVec2, rows: &mut [Vec<Tile>]) {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    origin.x = -origin.x - width as f64;
    for row in rows {
        row.resize(width, Tile::Empty);
        row.reverse();
        for tile in row {
            *tile = match *tile {
                Tile::Rising => Tile::Falling,
                Tile::Falling => Tile::Rising,
                symmetric => symmetric,
            };
        }
    }
}
