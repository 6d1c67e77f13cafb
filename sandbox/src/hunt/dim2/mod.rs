//! Hunting in two dimensions.

mod bot;
mod character;
mod edits;
mod features;
mod terrain;

use super::space::{Bot, Dice, Space, TICK_RATES};
use crate::simulation::{Frame, Pose, Recording, Stage, Terrain, Terrain2d};
use fastrand::Rng;
use std::ops::Range;
use surefoot_controller::Tunable;
use surefoot_controller::dim2::{Character, Role};
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{Level, Level2d, Scene};

/// The share of lives that start wherever the dice say, inside a solid or not.
const ANYWHERE: f64 = 0.03;

pub(super) struct Plane;

fn parts(stage: &Stage) -> Option<(&Level2d, &Terrain2d)> {
    match (&stage.scene.level, &stage.terrain) {
        (Level::Dim2(level), Terrain::Dim2(terrain)) => Some((level, terrain)),
        _ => None,
    }
}

fn level_mut(scene: &mut Scene) -> Option<&mut Level2d> {
    if let Level::Dim2(level) = &mut scene.level { Some(level) } else { None }
}

/// A place over some solid, most often a free one.
fn starting_place(level: &Level2d, terrain: &Terrain2d, rng: &mut Rng) -> Option<DVec2> {
    const TRIES: usize = 200;
    let (size, may_overlap) = (level.settings.size.as_dvec2(), rng.chance(ANYWHERE));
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

impl Space for Plane {
    fn generate(&self, rng: &mut Rng, is_still: bool) -> Scene {
        let settings = character::settings(rng, is_still);
        let mut scene = Scene::new("generated", Level::Dim2(terrain::level(rng, settings, is_still)));
        scene.hz = rng.pick(&TICK_RATES);
        scene
    }

    fn starting_pose(&self, stage: &Stage, rng: &mut Rng) -> Pose {
        let place = |(level, terrain): (&Level2d, _)| {
            let is_own_spawn = rng.chance(0.1);
            starting_place(level, terrain, rng).filter(|_| !is_own_spawn).unwrap_or(level.spawn)
        };
        Pose::Dim2(Character::new(parts(stage).map(place).unwrap_or_default()))
    }

    fn bot(&self, scene: &Scene) -> Box<dyn Bot> {
        Box::new(bot::Runner::new(scene.hz))
    }

    fn spawn_at(&self, scene: &mut Scene, frame: &Frame) {
        level_mut(scene).into_iter().for_each(|level| level.spawn = frame.feet().truncate());
    }

    fn cropped(&self, stage: &Stage, recording: &Recording) -> Scene {
        let mut scene = Scene::clone(&stage.scene);
        if let Some((level, terrain)) = parts(stage) {
            scene.level = Level::Dim2(edits::cropped(level, terrain, recording));
        }
        scene
    }

    fn count_things(&self, scene: &Scene) -> usize {
        let Level::Dim2(level) = &scene.level else { return 0 };
        level.solids.len() + level.ladders.len() + level.walkers.len() + level.crates.len()
    }

    fn remove_things(&self, scene: &mut Scene, range: Range<usize>) {
        let Some(level) = level_mut(scene) else { return };
        let mut indices = 0..;
        let mut stays = || indices.next().is_some_and(|index| !range.contains(&index));
        level.solids.retain(|_| stays());
        level.ladders.retain(|_| stays());
        level.walkers.retain(|_| stays());
        level.crates.retain(|_| stays());
    }

    fn simpler(&self, scene: &Scene) -> Vec<Scene> {
        let Level::Dim2(level) = &scene.level else { return Vec::new() };
        let with_level = |level| {
            let mut scene = scene.clone();
            scene.level = Level::Dim2(level);
            scene
        };
        edits::simpler(level).into_iter().map(with_level).collect()
    }

    fn numbers<'a>(&self, scene: &'a mut Scene) -> Vec<&'a mut f64> {
        level_mut(scene).map(edits::numbers).unwrap_or_default()
    }

    fn tunables<'a>(&self, scene: &'a mut Scene) -> Vec<&'a mut dyn Tunable> {
        let Some(Level2d { settings, .. }) = level_mut(scene) else { return Vec::new() };
        vec![
            &mut settings.body,
            &mut settings.motor,
            &mut settings.rays,
            &mut settings.shape_cast,
            &mut settings.rapier,
        ]
    }
}
