//! What a game records replays in the sandbox.
#![expect(clippy::unwrap_used, reason = "all of this file is test code")]

#[path = "../../examples/game/src/game.rs"]
mod game;

use fastrand::Rng;
use surefoot_controller::dim2::{Character, Input, Scratch, Settings, World};
use surefoot_controller::glam::DVec2;
use surefoot_controller::rapier2d::prelude::*;
use surefoot_sandbox::run_scene;
use surefoot_scenes::dim2::Recorder;
use surefoot_scenes::{ControllerName, Scene};

/// The scene of `recorder` is written, read back and run. Each of its ticks ends `within` metres of the game's `path`.
#[track_caller]
fn assert_replays(recorder: &Recorder, path: &[DVec2], within: f64, label: &str) -> String {
    let (scene, folder) = (recorder.scene().unwrap(), tempfile::tempdir().unwrap());
    recorder.save(folder.path().join("bug.toml")).unwrap();
    let written = std::fs::read_to_string(folder.path().join("bug.toml")).unwrap();
    let mut text = written[..written.find("[[expect]]").unwrap()].to_owned();
    for (tick, feet) in (2..=scene.last_tick()).rev().zip(path.iter().rev()) {
        let ([x, y], at) = (feet.to_array().map(|at| [at - within, at + within]), tick as f64 / scene.hz);
        text += &format!("\n[[expect]]\nat = {}\nx = {x:?}\ny = {y:?}", at.min(scene.duration));
    }
    let verdict = run_scene(&Scene::parse(&text, "bug.toml").unwrap(), ControllerName::ShapeCast);
    assert!(verdict.passed() && scene.open_at == Some(scene.duration), "{label}: {verdict}\n{written}");
    written
}

fn mash(held: &mut Input, rng: &mut Rng) {
    if rng.u8(..14) == 0 {
        *held = Input::new([1.0, 1.0, 1.0, 0.0, -1.0][rng.usize(..5)], 0.0, rng.bool());
        (held.dash, held.crouch) = (rng.u8(..4) == 0, rng.u8(..3) == 0);
    }
}

#[test]
fn random_play_of_the_example_game_replays_within_a_millimetre() {
    let mut all = String::new();
    for seed in 0..24 {
        let level = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/game/level.toml");
        let (mut game, mut rng) = (game::Game::load(level.as_ref()).unwrap(), Rng::with_seed(seed));
        let start = [[3.0, 0.0], [17.5, 1.0], [41.0, 0.0], [48.0, 7.0]][seed as usize % 4];
        game.hero.character = Character::new(Vector::new(start[0], -start[1]) * game::TILE);
        let (mut held, mut path) = (Input::default(), Vec::new());
        for tick in 1..=1500 {
            mash(&mut held, &mut rng);
            let was = game.hero.character.precise_feet();
            let deaths = game.deaths;
            game.tick(held);
            // After a death the character is at its checkpoint already.
            let moved = was + (game.hero.character.actual_velocity() * game::DT).as_dvec2();
            let feet = if game.deaths == deaths { game.hero.character.precise_feet() } else { moved };
            path.push(feet * DVec2::new(1.0, -1.0) / f64::from(game::TILE));
            if tick % 500 == 0 {
                all += &assert_replays(&game.recorder, &path, 0.001, &format!("seed {seed}, tick {tick}"));
            }
        }
    }
    for key in
        ["teleport", "launch", "lock_steering", "set_velocity", "character", "during", "track", "one_way"]
    {
        assert!(all.contains(&format!("\n{key} = ")), "no run had a `{key}`");
    }
}

#[test]
fn colliders_of_any_shape_are_recorded_still_or_turning() {
    let hill = [0.0, 0.4, 0.1, 0.9, 0.3];
    let corners =
        vec![Vector::new(-3.0, 0.0), Vector::new(3.0, 0.0), Vector::new(1.0, 1.0), Vector::new(-1.0, 0.8)];
    let shapes = [
        SharedShape::ball(1.5),
        SharedShape::compound(vec![(Pose::translation(0.0, -9.0), SharedShape::ball(10.0))]),
        SharedShape::compound(
            [[2.0, 0.2], [0.2, 1.0]].map(|[x, y]| (Pose::IDENTITY, SharedShape::cuboid(x, y))).into(),
        ),
        SharedShape::capsule_x(2.0, 0.6),
        SharedShape::round_cuboid(2.0, 0.4, 0.3),
        SharedShape::heightfield(hill.to_vec(), Vector::new(8.0, 1.0)),
        SharedShape::polyline(corners.clone(), None),
        SharedShape::trimesh(corners, vec![[0, 1, 2], [0, 2, 3]]).unwrap(),
        SharedShape::compound(vec![
            (Pose::IDENTITY, SharedShape::cuboid(2.0, 0.3)),
            (Pose::translation(1.0, 0.3), SharedShape::cuboid(0.4, 0.4)),
        ]),
    ];
    for (index, (shape, spin)) in shapes.iter().flat_map(|shape| [(shape, 0.0), (shape, 0.2)]).enumerate() {
        let (mut physics, settings, mut scratch) =
            (PhysicsWorld::new(), Settings::default(), Scratch::default());
        physics
            .colliders
            .insert(ColliderBuilder::new(SharedShape::halfspace(Vector::Y)).translation(Vector::NEG_Y));
        let body = RigidBodyBuilder::kinematic_velocity_based().angvel(spin).linvel(Vector::X * spin);
        physics.insert(body, ColliderBuilder::new(shape.clone()));
        let (mut hero, mut recorder, mut path) = (Character::new([0.2, 3.0]), Recorder::new(5.0), Vec::new());
        for tick in 0..120 {
            physics.step();
            let (world, held) =
                (World::new(physics.query_pipeline()), Input::new(f32::from(tick > 50), 0.0, false));
            recorder.tick(&mut hero, &settings, held, 1.0 / 60.0, &world, &mut scratch);
            path.push(hero.precise_feet());
        }
        // A curve gets new facets as it turns, while those in the scene turn with it. So it parts at the first corner.
        let is_curved = [0, 1, 3, 4].contains(&(index / 2));
        assert_replays(
            &recorder,
            &path,
            if is_curved && spin != 0.0 { 0.1 } else { 0.001 },
            &format!("case {index}"),
        );
    }
}

#[test]
fn a_carry_before_each_tick_is_not_recorded_as_a_verb() {
    let (mut physics, settings, mut scratch) = (PhysicsWorld::new(), Settings::default(), Scratch::default());
    let ferry = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X);
    physics.insert(ferry, ColliderBuilder::cuboid(9.0, 1.0).translation(Vector::NEG_Y));
    let (mut hero, mut recorder, mut path) = (Character::new([0.0, 0.5]), Recorder::new(5.0), Vec::new());
    for tick in 0..60 {
        physics.step();
        let world = World::new(physics.query_pipeline());
        if tick == 20 {
            hero.launch(Vector::new(2.0, 8.0));
            // A spring in a fan is still a launch.
            hero.add_velocity(Vector::Y * 0.25);
        }
        _ = hero.carry(&settings, 1.0 / 60.0, &world, &mut scratch);
        recorder.tick(&mut hero, &settings, Input::default(), 1.0 / 60.0, &world, &mut scratch);
        path.push(hero.precise_feet());
    }
    let written = assert_replays(&recorder, &path, 0.001, "on a ferry");
    assert!(written.contains("launch = ") && !written.contains("add_velocity"), "{written}");
}

#[test]
fn a_character_that_starts_on_a_moving_solid_replays_from_its_first_tick() {
    for (velocity, spin) in [([5.0, 0.0], 0.0), ([-2.0, 3.0], 0.0), ([0.0, -4.0], 0.0), ([1.0, 0.0], 0.3)] {
        let (mut physics, settings, mut scratch) =
            (PhysicsWorld::new(), Settings::default(), Scratch::default());
        let platform = RigidBodyBuilder::kinematic_velocity_based().linvel(velocity.into()).angvel(spin);
        physics.insert(platform, ColliderBuilder::cuboid(9.0, 1.0).translation(Vector::NEG_Y));
        let (mut hero, mut recorder, mut path) = (Character::new([2.0, 0.0]), Recorder::new(5.0), Vec::new());
        for _ in 0..30 {
            physics.step();
            let world = World::new(physics.query_pipeline());
            recorder.tick(&mut hero, &settings, Input::default(), 1.0 / 60.0, &world, &mut scratch);
            path.push(hero.precise_feet());
        }
        assert_replays(&recorder, &path, 0.001, &format!("{velocity:?}, {spin}"));
    }
}

#[test]
fn a_recording_never_replaces_a_file() {
    let (physics, folder, mut recorder) =
        (PhysicsWorld::new(), tempfile::tempdir().unwrap(), Recorder::new(1.0));
    let path = folder.path().join("mine.toml");
    assert!(recorder.save(&path).unwrap_err().to_string().contains("nothing has been recorded"));
    let (world, mut hero) = (World::new(physics.query_pipeline()), Character::new([0.0, 0.0]));
    recorder.tick(&mut hero, &Settings::default(), Input::default(), 0.02, &world, &mut Scratch::default());
    std::fs::write(&path, "mine").unwrap();
    assert!(recorder.save(&path).is_err() && std::fs::read_to_string(&path).unwrap() == "mine");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

fn assert_ours_pass(text: &str) {
    let scene = Scene::parse(&format!("format = 1\nreferee = 2\n{text}"), "recorded.toml").unwrap();
    for controller in [ControllerName::Rays, ControllerName::ShapeCast] {
        let verdict = run_scene(&scene, controller);
        assert!(verdict.passed(), "{verdict}");
    }
}

#[test]
fn a_dash_that_the_game_boosts_goes_further_and_is_no_fault() {
    assert_ours_pass(
        "duration = 0.6\ncharacter.spawn = [0, 0]\nsolid = [{ box = [[-2, -1], [20, 0]] }]\n\
         motor = { ground_accel_time = 0, air_accel_time = 0, dash_distance = 6, dash_time = 0.3 }\n\
         input = [{ at = 0.1, dash = true }]\nverb = [{ at = 0.2, add_velocity = [10, 0] }]\n\
         expect = [{ at = 0.6, x = [7.99, 8.01] }]",
    );
}

#[test]
fn a_one_way_lift_that_sets_off_faster_than_rapiers_cap_takes_its_rider() {
    for (hz, rise) in [30, 60, 144].into_iter().flat_map(|hz| [450, 900, -600].map(|rise| (hz, rise))) {
        assert_ours_pass(&format!(
            "hz = {hz}\nduration = 1.5\ncharacter = {{ spawn = [0, 0], size = [10, 24] }}\n\
             [[solid]]\nbox = [[-24, -8], [24, 0]]\none_way = true\n\
             track = [[0, 0, 0, 0], [0.5, 0, 0, 0], [1.5, 0, {rise}, 0]]\n\
             [[expect]]\nat = 1.5\ny = [{}, {}]\ngrounded = true",
            rise - 1,
            rise + 1
        ));
    }
}

#[test]
fn a_platform_takes_nobody_along_if_it_is_sent_away_or_sets_off_above_the_feet() {
    let sent_away = "box = [[-24, 0], [24, 4]]\ntrack = [[0, 0, 0, 0], [0.5, 0, 0, 0], [0.51, 5000, 0, 0]]";
    let above =
        "box = [[-24, 5], [24, 9]]\none_way = true\ntrack = [[0, 0, 0, 0], [0.5, 0, 0, 0], [1.5, 0, 400, 0]]";
    for (platform, height) in [(sent_away, 4), (above, 0)] {
        assert_ours_pass(&format!(
            "duration = 1.5\ncharacter = {{ spawn = [0, {height}], size = [10, 24] }}\n\
             [[solid]]\nbox = [[-99, -8], [99, 0]]\n[[solid]]\n{platform}\n\
             [[expect]]\nat = 1.5\nx = [-1, 1]\ny = [-1, 1]"
        ));
    }
}
