use super::*;
use crate::controllers::tests::{GLIDER, entrant};
use surefoot_scenes::Scene;

fn played(entrant: &Entrant, scene: &Scene) -> Simulation {
    let mut simulation = Simulation::new(entrant);
    scene.script(entrant.hz).take(entrant.last_tick(scene)).for_each(|held| simulation.step(held));
    simulation
}

#[test]
fn a_rewound_run_plays_the_same_again() {
    let floor = Scene::open("tile-floor").unwrap();
    let without_snapshots =
        Entrant::new(&crate::terrain::Terrain::new(&floor.level), &floor, &GLIDER).unwrap();
    let bundled =
        [("playground", "rays"), ("spinning-bar", "shape-cast"), ("course", "climb")].map(|(name, by)| {
            let scene = Scene::open(name).unwrap();
            (entrant(&scene, by), scene)
        });
    for (entrant, scene) in bundled.into_iter().chain([(without_snapshots, floor)]) {
        let mut simulation = played(&entrant, &scene);
        let whole = simulation.recording.clone();
        for tick in [whole.last_tick() / 2, CHECKPOINT_EVERY, 1, 0] {
            simulation.queries_at(tick / 2);
            simulation.rewind(tick);
            assert_eq!(simulation.recording.last_tick(), tick);
            whole.frames[tick + 1..].iter().for_each(|frame| simulation.step(frame.held));
            assert!(simulation.recording.frames == whole.frames, "{} from {tick}", scene.name);
            assert!(simulation.recording.actors == whole.actors, "{} from {tick}", scene.name);
        }
    }
}

/// Backwards, so that every step starts from a checkpoint, in a world that the last one has disturbed.
#[test]
fn the_inspector_makes_exactly_the_step_that_was_recorded() {
    let mut with_crates = 0;
    for scene in surefoot_scenes::bundled().map(|bundled| bundled.load().unwrap()) {
        let name = if scene.controllers().len() > 3 { "shape-cast" } else { "climb" };
        let mut simulation = played(&entrant(&scene, name), &scene);
        with_crates += usize::from(!simulation.world.crates().is_empty());
        for tick in (1..simulation.recording.frames.len()).rev().step_by(23) {
            let queries = simulation.queries_at(tick);
            let (_, saved) = simulation.inspected.as_ref().unwrap();
            let mut world = world_of(&simulation.entrant);
            world.restore(saved);
            assert_eq!(world.player(), &simulation.recording.frames[tick], "{}, tick {tick}", scene.name);
            assert!(!queries.is_empty() || world.player().casts == 0);
        }
    }
    assert!(with_crates > 0);
}
