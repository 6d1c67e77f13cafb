//! Ten thousand characters on every core. They only read the world, so threads share it, and each
//! thread keeps one `Scratch`. These characters pass through each other; ones that can meet must
//! move in turn.
//!
//! `cargo run --release -p surefoot-controller --example crowd`

use std::time::Instant;
use surefoot_controller::dim2::{Character, Input, Scratch, Settings, World};
use surefoot_controller::rapier2d::prelude::*;

const CHARACTERS: usize = 10_000;
const TICKS: usize = 120;

fn main() {
    let mut physics = PhysicsWorld::new();
    let heights = (0..2000).map(|index| (index as f32 * 0.3).sin() * 2.0).collect();
    physics.colliders.insert(ColliderBuilder::heightfield(heights, Vector::new(2000.0, 1.0)));

    let settings = Settings::default();
    let mut crowd: Vec<_> =
        (0..CHARACTERS).map(|index| Character::new([index as f64 * 0.19 - 950.0, 3.0])).collect();
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let mut scratches = vec![Scratch::default(); threads];

    let start = Instant::now();
    for _ in 0..TICKS {
        physics.step();
        let (physics, settings) = (&physics, &settings);
        std::thread::scope(|scope| {
            for (group, scratch) in crowd.chunks_mut(CHARACTERS.div_ceil(threads)).zip(&mut scratches) {
                scope.spawn(move || {
                    let world = World::new(physics.query_pipeline());
                    for character in group {
                        character.tick(settings, Input::new(1.0, 0.0, false), 1.0 / 60.0, &world, scratch);
                    }
                });
            }
        });
    }
    assert!(crowd.iter().all(|character| character.contacts().below));
    println!("{CHARACTERS} characters on {threads} threads: {:.2?} a tick", start.elapsed() / TICKS as u32);
}
