//! The ways in which a 3D level can be made smaller and plainer.

use crate::simulation::{Recording, Terrain3d};
use std::collections::BTreeSet;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::{Climbable, Level3d, Route, Shape3d, Solid3d};

/// The level with only the solids that `recording` came within a ray's length of.
pub(super) fn cropped(level: &Level3d, terrain: &Terrain3d, recording: &Recording) -> Level3d {
    let reach = f64::from(level.settings.body.height + 2.0 * level.settings.climb.detect_distance);
    let mut near = BTreeSet::new();
    for (tick, frame) in recording.frames.iter().enumerate().filter(|(_, frame)| frame.feet().is_finite()) {
        let parts = terrain.near(frame.feet() - reach, frame.feet() + reach, tick as f64 / recording.hz);
        near.extend(parts.map(|(part, _)| part.solid));
    }
    let mut cropped = level.clone();
    cropped.solids = near.into_iter().map(|index| level.solids[index].clone()).collect();
    cropped
}

/// Levels that each differ from `level` by one simplification.
pub(super) fn simpler(level: &Level3d) -> Vec<Level3d> {
    let mut levels = Vec::new();
    for (index, solid) in level.solids.iter().enumerate() {
        for simpler in simpler_solids(solid).into_iter().filter(|simpler| simpler != solid) {
            levels.push_mut(level.clone()).solids[index] = simpler;
        }
    }
    levels
}

fn simpler_solids(solid: &Solid3d) -> Vec<Solid3d> {
    let mut solids = Vec::new();
    solids.push_mut(solid.clone()).route = Route::default();
    solids.push_mut(solid.clone()).route.path.truncate(1);
    solids.push_mut(solid.clone()).climbable = Climbable::Whole(true);
    if let Shape3d::Hull(points) = &solid.shape {
        let [min, max] = solid.shape.bounds();
        solids.push_mut(solid.clone()).shape = Shape3d::Box { min, max };
        for corner in (0..points.len()).filter(|_| points.len() > 4) {
            solids.push_mut(solid.clone()).shape =
                Shape3d::Hull([&points[..corner], &points[corner + 1..]].concat());
        }
    }
    solids
}

/// Every number of the level but its settings.
pub(super) fn numbers(level: &mut Level3d) -> Vec<&mut f64> {
    fn all(point: &mut DVec3) -> &mut [f64; 3] {
        point.as_mut()
    }
    let mut numbers = vec![&mut level.facing];
    numbers.extend(all(&mut level.spawn));
    for Solid3d { shape, route, .. } in &mut level.solids {
        match shape {
            Shape3d::Box { min, max } => numbers.extend([min, max].into_iter().flat_map(all)),
            Shape3d::Hull(points) => numbers.extend(points.iter_mut().flat_map(all)),
            Shape3d::Cylinder { base, radius, height } => {
                numbers.extend(all(base).iter_mut().chain([radius, height]));
            }
            _ => {}
        }
        numbers.extend(route.path.iter_mut().flat_map(all).chain([&mut route.speed]));
    }
    numbers
}
