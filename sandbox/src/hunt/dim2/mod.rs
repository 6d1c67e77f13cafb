//! Hunting in two dimensions.

mod bot;
mod character;
mod edits;
mod features;
mod terrain;

pub(super) use bot::Runner;
pub(super) use edits::cropped;

use super::dice::Dice;
use crate::record::Spawn;
use crate::terrain::Terrain2d;
use fastrand::Rng;
use surefoot_controller::dim2::Role;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{Level2d, Tuning};

/// The share of lives that start wherever the dice say, inside a solid or not.
const ANYWHERE: f64 = 0.03;

/// New terrain and a new character. `is_still` leaves out all but still solids.
pub(super) fn generate(rng: &mut Rng, is_still: bool) -> (Level2d, Tuning) {
    let settings = character::settings(rng, is_still);
    (terrain::level(rng, settings, is_still), Tuning::of(settings))
}

/// Where a character of `size` starts a new life.
pub(super) fn spawn(terrain: &Terrain2d, size: DVec2, rng: &mut Rng) -> Spawn {
    let is_own_spawn = rng.chance(0.1);
    let feet = starting_place(terrain, size, rng).filter(|_| !is_own_spawn).unwrap_or(terrain.level.spawn);
    Spawn { feet: feet.extend(0.0), yaw: 0.0 }
}

/// A place over some solid, most often a free one.
fn starting_place(terrain: &Terrain2d, size: DVec2, rng: &mut Rng) -> Option<DVec2> {
    const TRIES: usize = 200;
    let may_overlap = rng.chance(ANYWHERE);
    (0..TRIES).find_map(|_| {
        let under = terrain.parts.get(rng.u32(..terrain.parts.len().max(1) as u32) as usize)?.bounds;
        let lift = if may_overlap { rng.between(-0.6, 0.0) } else { rng.pick(&[0.0, 0.05, 0.5, 2.0]) };
        let feet = DVec2::new(rng.between(under.min.x, under.max.x), under.max.y + lift * size.y);
        let (min, max) = (feet - DVec2::X * size.x / 2.0, feet + DVec2::new(size.x / 2.0, size.y));
        let mut solids = terrain.near(min, max).filter(|part| part.role == Role::Solid && !part.is_ignored);
        let is_free =
            !solids.any(|part| part.bounds.min.cmplt(max).all() && part.bounds.max.cmpgt(min).all());
        (may_overlap || is_free).then_some(feet)
    })
}
