//! Random play on the climbing course, judged by the referee.

use fastrand::Rng;
use surefoot_sandbox::run_scene;
use surefoot_scenes::{ControllerName, Held, InputChange, Scene};

const SEEDS: u64 = 100;
/// Seconds of random input after the script is cut off.
const RANDOM_PLAY: f64 = 15.0;

fn random_held(rng: &mut Rng) -> Held {
    let mut held = Held::default();
    held.x = [0.0, 0.0, 1.0, -1.0][rng.usize(..4)];
    held.y = [1.0, 1.0, 0.0, -1.0][rng.usize(..4)];
    held.turn = [0.0, 0.0, 1.0, -1.0][rng.usize(..4)];
    (held.jump, held.drop) = (rng.u8(..5) == 0, rng.u8(..12) == 0);
    held
}

/// Each run follows the course's own script for a while, so that play starts from every part of it.
#[test]
fn random_play_on_the_course_has_no_fault() {
    let course = Scene::open("course").unwrap();
    for seed in 0..SEEDS {
        let (mut scene, mut rng) = (course.clone(), Rng::with_seed(seed));
        let mut at = rng.f64() * course.duration;
        scene.expectations.clear();
        scene.inputs.retain(|input| input.at < at);
        (scene.duration, scene.hz) = (at + RANDOM_PLAY, [30.0, 60.0, 120.0][rng.usize(..3)]);
        while at < scene.duration {
            scene.inputs.push(InputChange::new(at, random_held(&mut rng)));
            at += 0.1 + rng.f64();
        }
        let verdict = run_scene(&scene, ControllerName::Climb);
        assert!(verdict.passed(), "seed {seed}: {verdict}");
    }
}
