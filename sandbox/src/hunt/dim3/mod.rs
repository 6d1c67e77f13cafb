//! Hunting in three dimensions.

mod bot;
mod buildings;
mod edits;
mod features;
mod meshes;
mod movers;
mod terrain;
#[cfg(test)]
mod tests;

pub(super) use bot::Scrambler;
pub(super) use edits::{cropped, without_meshes};
pub(super) use terrain::generate;

use super::dice::Dice;
use crate::record::Spawn;
use fastrand::Rng;
use surefoot_controller::glam::DVec3;
use surefoot_scenes::{Level3d, Shape3d};

/// Solids taller than this many metres are the level's fence, and no life starts on top of them.
const FENCE: f64 = 25.0;

/// Where a character starts a new life.
pub(super) fn spawn(level: &Level3d, rng: &mut Rng) -> Spawn {
    let is_own_spawn = rng.chance(0.1);
    let feet = starting_place(level, rng).filter(|_| !is_own_spawn).unwrap_or(level.spawn);
    let any = rng.i32(-180..180);
    Spawn { feet, yaw: rng.pick(&[any, any, 0, 90, 45]) as f32 }
}

/// A place over some solid or crate, or beside it. It may be inside another, which the climber has to leave.
fn starting_place(level: &Level3d, rng: &mut Rng) -> Option<DVec3> {
    let index = rng.u32(..(level.solids.len() + level.crates.len()).max(1) as u32) as usize;
    let [min, max] = match level.solids.get(index).map(|solid| &solid.shape) {
        Some(Shape3d::Mesh(mesh)) => {
            let triangles = &mesh.nodes[rng.u32(..mesh.nodes.len() as u32) as usize].triangles;
            let [a, b, c] = rng.pick(triangles);
            [a.min(b).min(c), a.max(b).max(c)]
        }
        Some(shape) => shape.bounds(),
        None => level.crates.get(index - level.solids.len()).map(|each| [each.min, each.max])?,
    };
    let margin = rng.pick(&[0.0, 0.8]);
    let [x, z] = [0, 2].map(|axis| rng.between(min[axis] - margin, max[axis] + margin));
    (max.y - min.y < FENCE).then(|| DVec3::new(x, max.y + rng.pick(&[0.0, 0.05, 0.5, 2.0]), z))
}
