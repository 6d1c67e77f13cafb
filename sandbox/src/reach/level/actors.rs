//! Walkers and crates, as they behave while the player leaves them alone.
//!
//! A route that never disturbs them meets exactly this, so the search keeps clear of walkers and
//! treats each crate as a block that it may stand on but not push.

use crate::controllers::Plug2d;
use crate::simulation::{AnyWorld, World};
use crate::terrain::Terrain2d;
use std::sync::Arc;
use surefoot_controller::dim2::Settings;
use surefoot_controller::glam::DVec2;
use surefoot_scenes::{Bounds, Held};

/// Seconds in which a crate comes to rest.
const SETTLING: f64 = 2.0;
/// Metres a second under which it has.
const AT_REST: f64 = 0.01;
/// Metres that the character keeps from a walker, and from the side of a crate.
const BERTH: f64 = 0.03;
/// The most positions of walkers that are kept. Later ticks are searched as if there were none.
const MOST_POSITIONS: usize = 4_000_000;

pub(in crate::reach) struct Actors {
    /// Where the crates that come to rest do so.
    pub crates: Vec<Bounds>,
    /// The level without its player, if it has walkers or crates.
    world: Option<Box<dyn AnyWorld>>,
    walker_sizes: Vec<DVec2>,
    /// For each tick so far, the centre of every walker.
    walkers: Vec<DVec2>,
    last_tick: usize,
}

impl Actors {
    pub fn new(terrain: &Terrain2d, plug: &Plug2d, settings: Settings, hz: f64) -> Self {
        let level = &terrain.level;
        let walker_sizes = level.walkers.iter().map(|walker| walker.size).collect();
        let mut actors =
            Self { crates: Vec::new(), world: None, walker_sizes, walkers: Vec::new(), last_tick: 0 };
        if level.walkers.is_empty() && level.crates.is_empty() {
            return actors;
        }
        let mut deserted = level.clone();
        deserted.spawn = terrain.bounds.min - 100.0 * settings.size.as_dvec2();
        actors.world =
            Some(Box::new(World::new(&Arc::new(Terrain2d::new(deserted)), plug.start, settings, hz)));
        actors.walkers = actors.centres().into_iter().take(level.walkers.len()).collect();
        (0..(SETTLING * hz) as usize).for_each(|_| actors.step());
        let before = actors.crate_centres();
        actors.step();
        for ((each, before), now) in level.crates.iter().zip(before).zip(actors.crate_centres()) {
            let half = each.size() / 2.0;
            actors.crates.extend(
                (before.distance(now) * hz < AT_REST).then_some(Bounds { min: now - half, max: now + half }),
            );
        }
        actors
    }

    /// Finds out where the walkers are up to `tick`.
    pub fn watch_until(&mut self, tick: usize) {
        while self.last_tick < tick && (1..MOST_POSITIONS).contains(&self.walkers.len()) {
            self.step();
        }
    }

    /// Whether a box of `size` with its `feet` there would touch a walker on `tick`, or push a crate.
    pub fn are_disturbed(&self, feet: DVec2, size: DVec2, tick: usize) -> bool {
        let (centre, count) = (feet + DVec2::Y * size.y / 2.0, self.walker_sizes.len());
        let is_within = |other: DVec2, reach: DVec2| (other - centre).abs().cmplt(reach).all();
        let walkers = self.walkers.get(tick * count..(tick + 1) * count).unwrap_or_default();
        walkers.iter().zip(&self.walker_sizes).any(|(&at, &own)| is_within(at, (size + own) / 2.0 + BERTH))
            || self.crates.iter().any(|bounds| {
                is_within(bounds.center(), (size + bounds.max - bounds.min) / 2.0 + DVec2::new(BERTH, -BERTH))
            })
    }

    fn crate_centres(&self) -> Vec<DVec2> {
        self.centres().split_off(self.walker_sizes.len())
    }

    fn centres(&self) -> Vec<DVec2> {
        self.world.iter().flat_map(|world| world.actors()).map(|centre| centre.truncate()).collect()
    }

    fn step(&mut self) {
        let Some(world) = &mut self.world else { return };
        self.last_tick += 1;
        world.step(self.last_tick, Held::default());
        self.walkers.extend(self.centres().into_iter().take(self.walker_sizes.len()));
    }
}
