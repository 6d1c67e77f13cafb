//! The worlds that are measured, in plain rapier.

use crate::bench::GOLDEN_RATIO;
use surefoot_controller::rapier2d::prelude::*;

/// Tiles from one hump to the next. Each hump is a ramp up, a block and a ramp down.
const PERIOD: usize = 12;
const COLLIDERS_A_PERIOD: usize = PERIOD + 3;
/// From one floor to the next: room for a jump from the top of a hump.
const STOREY: f32 = 8.0;
/// Metres that the script takes a character to either side of its start, with some to spare.
const ROAMING: f32 = 38.0;

pub(super) struct BenchWorld {
    pub physics: PhysicsWorld,
    width: f32,
    storeys: usize,
    /// A height above the highest ground of a storey.
    start_height: f32,
}

impl BenchWorld {
    /// The feet of `count` characters, spread evenly over the storeys and along them.
    pub fn starts(&self, count: usize) -> Vec<Vector> {
        let start = |index: usize| {
            let along = (0.5 + index as f32 * GOLDEN_RATIO).fract();
            let storey = (2 * index + 1) * self.storeys / (2 * count);
            Vector::new(
                ROAMING + along * (self.width - 2.0 * ROAMING),
                storey as f32 * STOREY + self.start_height,
            )
        };
        (0..count).map(start).collect()
    }
}

/// Storeys of 1×1 tiles, each its own collider, in a roughly square world of exactly `count` colliders.
pub(super) fn tiles(count: usize) -> BenchWorld {
    let periods_in_all = count.div_ceil(COLLIDERS_A_PERIOD);
    let periods = ((periods_in_all as f32 * STOREY / PERIOD as f32).sqrt() as usize).max(7);
    let block = SharedShape::cuboid(0.5, 0.5);
    let ramp = |top_x: f32| {
        let corners = vec![Vector::new(-0.5, -0.5), Vector::new(0.5, -0.5), Vector::new(top_x, 0.5)];
        SharedShape::convex_polyline(corners).unwrap_or_else(|| block.clone())
    };
    let hump = [ramp(0.5), block.clone(), ramp(-0.5)];
    let mut physics = PhysicsWorld::new();
    for index in 0..count {
        let (period, place) = (index / COLLIDERS_A_PERIOD, index % COLLIDERS_A_PERIOD);
        let corner = Vector::new((period % periods * PERIOD) as f32, (period / periods) as f32 * STOREY);
        let (shape, cell) = match place.checked_sub(PERIOD) {
            None => (&block, Vector::new(place as f32, -1.0)),
            Some(part) => (&hump[part], Vector::new((part + 5) as f32, 0.0)),
        };
        physics.colliders.insert(ColliderBuilder::new(shape.clone()).translation(corner + cell + 0.5));
    }
    physics.step();
    let storeys = (count / COLLIDERS_A_PERIOD / periods).max(1);
    BenchWorld { physics, width: (periods * PERIOD) as f32, storeys, start_height: 1.05 }
}

/// A floor of tiles. Every 24 of them there is a ferry that slides on it, a lift that rises out of it, and a crate.
pub(super) fn movers() -> BenchWorld {
    const PERIODS: usize = 12;
    const TILES: usize = 24;
    let mut physics = PhysicsWorld::new();
    for x in (0..PERIODS * TILES).map(|tile| tile as f32) {
        physics.colliders.insert(ColliderBuilder::cuboid(0.5, 0.5).translation(Vector::new(x + 0.5, -0.5)));
    }
    for x in (0..PERIODS).map(|period| (period * TILES) as f32) {
        for (centre, half_width, velocity) in [(4.0, 4.0, Vector::X * 2.0), (15.0, 2.0, Vector::Y / 2.0)] {
            let body =
                RigidBodyBuilder::kinematic_velocity_based().translation(Vector::new(x + centre, -0.49));
            physics.insert(body.linvel(velocity), ColliderBuilder::cuboid(half_width, 0.5));
        }
        let body = RigidBodyBuilder::dynamic().translation(Vector::new(x + 20.5, 0.4)).can_sleep(false);
        physics.insert(body, ColliderBuilder::cuboid(0.4, 0.4));
    }
    physics.step();
    BenchWorld { physics, width: (PERIODS * TILES) as f32, storeys: 1, start_height: 1.0 }
}

/// Takes a world of [`movers`] through `tick`. Its platforms turn back every second.
pub(super) fn step_movers(physics: &mut PhysicsWorld, tick: usize) {
    if tick % 60 == 59 {
        let platforms = physics.bodies.iter_mut().filter(|(_, body)| body.is_kinematic());
        platforms.for_each(|(_, body)| body.set_linvel(-body.linvel(), true));
    }
    physics.step();
}

/// A row of convex slices, two metres wide, under slopes of up to 35°.
pub(super) fn hills() -> BenchWorld {
    const SLICES: usize = 200;
    const WIDTH: f32 = 2.0;
    let height = |slice: usize| 1.2 * (slice as f32 * 0.7).sin() + 0.3 * (slice as f32 * 1.9).sin();
    let mut physics = PhysicsWorld::new();
    for slice in 0..SLICES {
        let corners = [(0.0, -3.0), (WIDTH, -3.0), (WIDTH, height(slice + 1)), (0.0, height(slice))];
        if let Some(collider) = ColliderBuilder::convex_polyline(corners.map(Vector::from).to_vec()) {
            physics.colliders.insert(collider.translation(Vector::X * WIDTH * slice as f32));
        }
    }
    physics.step();
    BenchWorld { physics, width: SLICES as f32 * WIDTH, storeys: 1, start_height: 1.6 }
}
