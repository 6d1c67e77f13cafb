//! What File, New starts from.

use surefoot_controller::glam::{DVec2, DVec3};
use surefoot_scenes::{Edition, Group, Level, Level2d, Level3d, Scene, Shape, Shape3d, Solid, Solid3d};

/// Metres from the spawn to each end of the floor.
const HALF_FLOOR: f64 = 10.0;

/// A floor to stand on.
pub(crate) fn blank(is_3d: bool) -> Scene {
    let (mut plane, mut space) = (Level2d::default(), Level3d::default());
    plane
        .solids
        .push(Solid::new(Shape::Box { min: DVec2::new(-HALF_FLOOR, -1.0), max: DVec2::X * HALF_FLOOR }));
    let corner = DVec3::new(HALF_FLOOR, 0.0, HALF_FLOOR);
    space.solids.push(Solid3d::new(Shape3d::Box { min: DVec3::NEG_Y - corner, max: corner }));
    let mut scene = Scene::new("Untitled", if is_3d { Level::Dim3(space) } else { Level::Dim2(plane) });
    scene.referee = Edition::LATEST;
    if is_3d {
        scene.tuning = scene.tuning.with(Group::Climb, "ledge_assist", Some(1.0));
    }
    scene
}
