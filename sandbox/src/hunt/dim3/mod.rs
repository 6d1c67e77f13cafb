//! Hunting in three dimensions.

mod bot;
mod edits;
mod features;
mod terrain;
#[cfg(test)]
mod tests;

use super::space::{Bot, Dice, Space, TICK_RATES};
use crate::simulation::{Frame, Pose, Recording, Stage, Terrain};
use fastrand::Rng;
use std::ops::Range;
use surefoot_controller::Tunable;
use surefoot_controller::dim3::Character;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::{Level, Level3d, Scene, Shape3d};

/// Solids taller than this many metres are the level's fence, and no life starts on top of them.
const FENCE: f64 = 25.0;

pub(super) struct Volume;

fn level(scene: &Scene) -> Option<&Level3d> {
    if let Level::Dim3(level) = &scene.level { Some(level) } else { None }
}

fn level_mut(scene: &mut Scene) -> Option<&mut Level3d> {
    if let Level::Dim3(level) = &mut scene.level { Some(level) } else { None }
}

fn with_level(scene: &Scene, level: Level3d) -> Scene {
    let mut scene = scene.clone();
    scene.level = Level::Dim3(level);
    scene
}

/// A place over some solid, or beside it. It may be inside another, which the climber has to leave.
fn starting_place(level: &Level3d, rng: &mut Rng) -> Option<DVec3> {
    let shape = &level.solids.get(rng.u32(..level.solids.len().max(1) as u32) as usize)?.shape;
    let [min, max] = match shape {
        Shape3d::Mesh(mesh) => {
            let triangles = &mesh.nodes[rng.u32(..mesh.nodes.len() as u32) as usize].triangles;
            let [a, b, c] = rng.pick(triangles);
            [a.min(b).min(c), a.max(b).max(c)]
        }
        shape => shape.bounds(),
    };
    let margin = rng.pick(&[0.0, 0.8]);
    let [x, z] = [0, 2].map(|axis| rng.between(min[axis] - margin, max[axis] + margin));
    (max.y - min.y < FENCE).then(|| DVec3::new(x, max.y + rng.pick(&[0.0, 0.05, 0.5, 2.0]), z))
}

impl Space for Volume {
    fn generate(&self, rng: &mut Rng, is_still: bool) -> Scene {
        let mut scene = Scene::new("generated", Level::Dim3(terrain::level(rng, is_still)));
        scene.hz = rng.pick(&TICK_RATES);
        scene
    }

    fn starting_pose(&self, stage: &Stage, rng: &mut Rng) -> Pose {
        let is_own_spawn = rng.chance(0.1);
        let place =
            |level: &Level3d| starting_place(level, rng).filter(|_| !is_own_spawn).unwrap_or(level.spawn);
        let (feet, any) = (level(&stage.scene).map(place).unwrap_or_default(), rng.i32(-180..180));
        Pose::Dim3(Character::new(feet, rng.pick(&[any, any, 0, 90, 45]) as f32).into())
    }

    fn bot(&self, scene: &Scene) -> Box<dyn Bot> {
        Box::new(bot::Scrambler::new(scene.hz))
    }

    /// A scene with a new spawn is saved in a new folder, so its meshes get their full paths too.
    fn spawn_at(&self, scene: &mut Scene, frame: &Frame) {
        let (Some(level), Some(climber)) = (level_mut(scene), frame.climber()) else { return };
        (level.spawn, level.facing) = (frame.feet(), climber.yaw().into());
        for solid in &mut level.solids {
            if let Shape3d::Mesh(mesh) = &mut solid.shape {
                mesh.file = mesh.found_at.to_string_lossy().into_owned();
            }
        }
    }

    fn cropped(&self, stage: &Stage, recording: &Recording) -> Scene {
        match (level(&stage.scene), &stage.terrain) {
            (Some(level), Terrain::Dim3(terrain)) => {
                with_level(&stage.scene, edits::cropped(level, terrain, recording))
            }
            _ => Scene::clone(&stage.scene),
        }
    }

    fn count_things(&self, scene: &Scene) -> usize {
        level(scene).map_or(0, |level| level.solids.len())
    }

    fn remove_things(&self, scene: &mut Scene, range: Range<usize>) {
        if let Some(level) = level_mut(scene) {
            level.solids.drain(range);
        }
    }

    fn simpler(&self, scene: &Scene) -> Vec<Scene> {
        let levels = level(scene).map(edits::simpler).unwrap_or_default();
        levels.into_iter().map(|level| with_level(scene, level)).collect()
    }

    fn numbers<'a>(&self, scene: &'a mut Scene) -> Vec<&'a mut f64> {
        level_mut(scene).map(edits::numbers).unwrap_or_default()
    }

    fn tunables<'a>(&self, scene: &'a mut Scene) -> Vec<&'a mut dyn Tunable> {
        let Some(Level3d { settings, .. }) = level_mut(scene) else { return Vec::new() };
        vec![&mut settings.body, &mut settings.motor, &mut settings.climb]
    }
}
