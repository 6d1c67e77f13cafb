//! The ways in which a 3D level can be made smaller and plainer.

use crate::hunt::shrink::Shrinkable;
use crate::record::{Recording, Spawn};
use crate::terrain::{Piece3d, Terrain3d};
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use surefoot_controller::dim3::Settings;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::{Climbable, Crate3d, Level, Level3d, Route, Shape3d, Solid3d, Spring, Walker3d};

/// Triangles within this many metres of the capsule are kept.
const REACH: f64 = 0.5;
/// Of the hull that stands for a triangle, in metres.
const THICKNESS: f64 = 0.02;

/// The level with only the solids that the character, a walker or a crate came within a ray's length of.
pub(in crate::hunt) fn cropped(terrain: &Terrain3d, settings: &Settings, recording: &Recording) -> Level3d {
    let (level, margin) =
        (&terrain.level, f64::from(settings.body.height + 2.0 * settings.climb.detect_distance));
    let mut near = BTreeSet::new();
    for (seconds, place) in places(recording) {
        let parts = terrain.near(place - margin, place + margin, seconds);
        near.extend(parts.map(|(part, _)| part.solid));
    }
    let mut cropped = level.clone();
    cropped.solids = near.into_iter().map(|index| level.solids[index].clone()).collect();
    cropped
}

/// Each time of `recording`, with the feet of the character and then with the centre of each walker and crate.
fn places(recording: &Recording) -> impl Iterator<Item = (f64, DVec3)> {
    recording.frames.iter().enumerate().flat_map(move |(tick, frame)| {
        let places =
            [&frame.feet].into_iter().chain(recording.actors_at(tick)).filter(|place| place.is_finite());
        places.map(move |&place| (recording.time_of(tick), place))
    })
}

/// `level` with each triangle of a mesh that `recording` came within reach of as a thin hull, and no other.
pub(in crate::hunt) fn without_meshes(
    level: &Level3d,
    settings: &Settings,
    recording: &Recording,
) -> Level3d {
    let (terrain, body) = (Terrain3d::new(level.clone()), settings.body);
    let (margin, up) = (f64::from(body.radius) + REACH, DVec3::Y * f64::from(body.height));
    let mut plain = level.clone();
    plain.solids.retain(|solid| !matches!(solid.shape, Shape3d::Mesh(_)));
    let mut seen = HashSet::new();
    for (seconds, place) in places(recording) {
        let below = if recording.actors.is_empty() { DVec3::ZERO } else { up };
        for (part, _) in terrain.near(place - below - margin, place + up + margin, seconds) {
            if let Piece3d::Triangle([a, b, c]) = part.piece
                && seen.insert(std::ptr::from_ref(part))
            {
                let behind = (a + b + c) / 3.0 - (b - a).cross(c - a).normalize_or_zero() * THICKNESS;
                plain.solids.push_mut(level.solids[part.solid].clone()).shape =
                    Shape3d::Hull(vec![a, b, c, behind]);
            }
        }
    }
    plain
}

impl Shrinkable for Level3d {
    /// A level with a new spawn is saved in a new folder, so its meshes get their full paths too.
    fn spawn_at(&mut self, spawn: Spawn) {
        (self.spawn, self.facing) = (spawn.feet, spawn.yaw.into());
        for shape in self.shapes_mut() {
            if let Shape3d::Mesh(mesh) = shape
                && !mesh.is_packed()
            {
                mesh.file = mesh.found_at.to_string_lossy().into_owned();
            }
        }
    }

    fn count_bodies(&self) -> usize {
        self.solids.len() + self.walkers.len() + self.crates.len() + self.zones.iter().count()
    }

    fn remove_bodies(&mut self, range: Range<usize>) {
        let mut indices = 0..;
        let mut stays = || indices.next().is_some_and(|index| !range.contains(&index));
        self.solids.retain(|_| stays());
        self.walkers.retain(|_| stays());
        self.crates.retain(|_| stays());
        self.zones.retain(stays);
    }

    fn simpler(&self) -> Vec<Level> {
        let mut levels = Vec::new();
        for (index, solid) in self.solids.iter().enumerate() {
            for simpler in simpler_solids(solid).into_iter().filter(|simpler| simpler != solid) {
                levels.push_mut(self.clone()).solids[index] = simpler;
            }
        }
        for (index, walker) in self.walkers.iter().enumerate() {
            let mut usual = Walker3d::new(walker.spawn);
            (usual.facing, usual.speed) = (walker.facing, walker.speed);
            levels.push_mut(self.clone()).walkers[index] = usual;
        }
        levels.into_iter().map(Level::Dim3).collect()
    }

    fn numbers(&mut self) -> Vec<&mut f64> {
        numbers(self)
    }
}

fn simpler_solids(solid: &Solid3d) -> Vec<Solid3d> {
    let mut solids = Vec::new();
    solids.push_mut(solid.clone()).route = Route::default();
    solids.push_mut(solid.clone()).spin = 0.0;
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

fn numbers(level: &mut Level3d) -> Vec<&mut f64> {
    fn all(point: &mut DVec3) -> &mut [f64; 3] {
        point.as_mut()
    }
    let mut numbers = vec![&mut level.facing];
    numbers.extend(all(&mut level.spawn));
    for Solid3d { shape, route, spin, .. } in &mut level.solids {
        match shape {
            Shape3d::Box { min, max } => numbers.extend([min, max].into_iter().flat_map(all)),
            Shape3d::Hull(points) => numbers.extend(points.iter_mut().flat_map(all)),
            Shape3d::Cylinder { base, radius, height } => {
                numbers.extend(all(base).iter_mut().chain([radius, height]));
            }
            _ => {}
        }
        numbers.extend(route.path.iter_mut().flat_map(all).chain([&mut route.speed, spin]));
    }
    for Spring { shape, velocity } in &mut level.zones.springs {
        numbers.extend(all(velocity));
        if let Shape3d::Box { min, max } = shape {
            numbers.extend([min, max].into_iter().flat_map(all));
        }
    }
    for Walker3d { spawn, facing, speed, .. } in &mut level.walkers {
        numbers.extend(all(spawn).iter_mut().chain([facing, speed]));
    }
    for Crate3d { min, max, mass, .. } in &mut level.crates {
        numbers.extend([min, max].into_iter().flat_map(all).chain([mass]));
    }
    numbers
}
