//! A mesh file that is opened by itself.

use crate::{Files, Group, Level, Level3d, Mesh, MeshNode, Scene, SceneError, Shape3d, Solid3d};
use glam::DVec3;
use std::path::Path;
use surefoot_controller::dim3::BodySettings;
use surefoot_controller::rapier3d::parry::query::intersection_test;
use surefoot_controller::rapier3d::prelude::{Capsule, Pose, Triangle};

/// How many of the best faces are tried as a place to stand.
const MOST_TRIES: usize = 100;
/// Metres by which the spawn is above its face, so that the capsule clears the bumps beside it.
const LIFT: f64 = 0.15;
/// The least height of the normal of a face that is near enough to level: some 25°.
const LEVEL: f64 = 0.9;

pub(crate) fn is_mesh(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("glb") || ending.eq_ignore_ascii_case("gltf"))
}

/// All of it is solid and climbable.
pub(crate) fn scene_of(path: &Path, files: &dyn Files) -> Result<Scene, SceneError> {
    let nodes = super::load("", path, files).map_err(|error| error.of_file(path))?;
    let (spawn, file) = (spawn(&nodes), path.file_name().unwrap_or_default().to_string_lossy().into());
    let solids = vec![Solid3d::new(Shape3d::Mesh(Mesh::new(file, files.absolute(path), nodes.into())))];
    let level = Level3d { spawn, solids, ..Level3d::default() };
    let mut scene = Scene::new(path.file_stem().unwrap_or_default().to_string_lossy(), Level::Dim3(level));
    scene.tuning = scene.tuning.with(Group::Climb, "ledge_assist", Some(1.0));
    Ok(scene)
}

/// Over the middle of the largest level face that has room; with none, over the highest point.
fn spawn(nodes: &[MeshNode]) -> DVec3 {
    let triangles = || nodes.iter().flat_map(|node| &node.triangles);
    let merit = |&[a, b, c]: &[DVec3; 3]| {
        let (normal, area) = (b - a).cross(c - a).normalize_and_length();
        (normal.y.abs() >= LEVEL).then_some((normal.y > 0.0, area, (a + b + c) / 3.0 + LIFT * DVec3::Y))
    };
    let mut places: Vec<_> = triangles().filter_map(merit).collect();
    places.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)).then(a.2.y.total_cmp(&b.2.y)));
    let BodySettings { height, radius, .. } = BodySettings::default();
    let capsule = Capsule::new_y(height / 2.0 - radius, radius);
    let has_room = |feet: &DVec3| {
        let mut near =
            triangles().map(|corners| corners.map(|at| (at - feet).as_vec3() - glam::Vec3::Y * height / 2.0));
        !near.any(|[a, b, c]| {
            let is_near = a.min(b).min(c).max_element() < height && a.max(b).max(c).min_element() > -height;
            is_near
                && intersection_test(&Pose::IDENTITY, &capsule, &Pose::IDENTITY, &Triangle::new(a, b, c))
                    .is_ok_and(|it| it.intersecting)
        })
    };
    let top = || triangles().flatten().max_by(|a, b| a.y.total_cmp(&b.y)).map(|top| top + LIFT * DVec3::Y);
    let feet = places.iter().take(MOST_TRIES).map(|place| place.2).find(has_room).or_else(top);
    (feet.unwrap_or_default() * 1000.0).round() / 1000.0 + 0.0
}
