//! A level in a game's own world plays as it does in the sandbox.

use std::fs;
use surefoot_controller::dim2::{Character, Input, Role, Scratch, Up, World};
use surefoot_controller::rapier2d::prelude::*;
use surefoot_controller::{dim3, rapier3d};
use surefoot_sandbox::run_scene;
use surefoot_scenes::dim2::LoadedLevel;
use surefoot_scenes::{ControllerName, Scene};

/// A ramp, a spring onto a ferry, and a fall through lava.
const LEVEL: &str = "format = 1
    duration = 4
    character = { spawn = [0, 0], size = [0.6, 1.5] }
    solid = [
        { polygon = [[-5, -1], [30, -1], [30, 1], [4, 1], [2, 0], [-5, 0]] },
        { box = [[7, 5], [12, 5.5]], one_way = true, path = [[3, 1]], speed = 1 },
    ]
    spring = [{ box = [[6, 1], [7, 1.2]], velocity = [0, 25] }]
    hazard = [{ box = [[14, 2], [22, 3]] }]
    checkpoint = [{ box = [[3, 0], [5, 3]] }]
    input = [{ x = 1 }]
";

fn ranges(axes: &str, feet: &[f32]) -> String {
    let range = |(axis, at): (char, &f32)| format!("{axis} = [{}, {}]\n", at - 0.002, at + 0.002);
    axes.chars().zip(feet).map(range).collect()
}

#[test]
fn a_2d_game_takes_the_sandboxs_path_in_any_units_and_axes() {
    let ups = [Up::Y, Up::Y_DOWN, Up::new(Vector::X), Up::new(Vector::new(3.0, -4.0)).mirrored()];
    for (unit, up) in [1.0, 16.0, 100.0, 0.5].into_iter().zip(ups) {
        let (scene, mut physics) = (Scene::parse(LEVEL, "level.toml").unwrap(), PhysicsWorld::new());
        let level =
            LoadedLevel::of_scene(&scene, unit, up, &mut physics.bodies, &mut physics.colliders).unwrap();
        let in_metres = |at: Vector| [at.dot(up.right()) / unit, at.dot(up.direction()) / unit];
        let (mut hero, mut scratch, mut text) =
            (Character::new(level.spawn), Scratch::default(), LEVEL.to_owned());
        let (mut was_hurt, mut saved) = (false, None);
        for tick in 1..=240 {
            level.move_solids(f64::from(tick - 1) / 60.0, f64::from(tick) / 60.0, &mut physics.bodies);
            physics.step();
            let roles = |handle, collider: &Collider| level.role(handle, collider);
            let world = World::new(physics.query_pipeline()).with_roles(&roles);
            hero.tick(&level.settings, Input::new(1.0, 0.0, false), 1.0 / 60.0, &world, &mut scratch);
            let touched = level.act_on(&mut hero, &world, &mut scratch);
            (was_hurt, saved) = (was_hurt || touched.hazard.is_some(), touched.checkpoint.or(saved));
            text += &format!(
                "[[expect]]\nat = {}\n{}",
                f64::from(tick) / 60.0,
                ranges("xy", &in_metres(hero.feet()))
            );
        }
        let verdict = run_scene(&Scene::parse(&text, "level.toml").unwrap(), ControllerName::ShapeCast);
        assert!(verdict.passed() && was_hurt, "{unit}, {up:?}: {verdict}");
        assert!(Vector::from(in_metres(saved.unwrap())).abs_diff_eq(Vector::new(4.0, 0.0), 1e-4));
    }
}

#[test]
fn a_3d_game_takes_the_sandboxs_path_in_centimetres_with_z_up() {
    let source = "format = 1\ndimensions = 3\nduration = 4\ncharacter = { spawn = [0, 0, 0], facing = 10 }
        solid = [{ box = [[-9, -1, -19], [9, 0, 9]] }, { box = [[-3, 0, -9], [3, 2.5, -2]], path = [[1, 0, 0]], speed = 0.5 }]
        input = [{ y = 1 }]\n";
    let (scene, mut physics) =
        (Scene::parse(source, "level.toml").unwrap(), rapier3d::prelude::PhysicsWorld::new());
    let (bodies, colliders) = (&mut physics.bodies, &mut physics.colliders);
    let level =
        surefoot_scenes::dim3::LoadedLevel::of_scene(&scene, 100.0, dim3::Up::Z, bodies, colliders).unwrap();
    let (mut hero, mut scratch) = (dim3::Character::new(level.spawn, level.yaw), dim3::Scratch::default());
    for tick in 1..=240 {
        level.move_solids(f64::from(tick - 1) / 60.0, f64::from(tick) / 60.0, &mut physics.bodies);
        physics.step();
        let roles = |handle, collider: &rapier3d::prelude::Collider| level.role(handle, collider);
        let world = dim3::World::new(physics.query_pipeline()).with_roles(&roles);
        hero.tick(&level.settings, dim3::Input::new(0.0, 1.0, false), 1.0 / 60.0, &world, &mut scratch);
    }
    let feet = dim3::Up::Z.rotation().inverse() * hero.feet() / 100.0;
    let text = format!("{source}[[expect]]\nat = 4\n{}", ranges("xyz", &feet.to_array()));
    let verdict = run_scene(&Scene::parse(&text, "level.toml").unwrap(), ControllerName::Climb);
    assert!(verdict.passed() && feet.y > 2.4, "{feet}: {verdict}");
}

#[test]
fn a_tiled_level_is_where_its_editor_has_it_in_pixels() {
    let map = "<map orientation='orthogonal' width='4' height='3' tilewidth='16' tileheight='16'>
        <layer name='Ground'><data encoding='csv'>0,0,0,0, 0,0,0,0, 1,1,1,1</data></layer>
        <objectgroup name='Things'>
            <object type='player' x='8' y='32'><point/></object>
            <object type='ladder' x='48' y='0' width='16' height='32'/>
            <object type='Coin' name='first' x='20' y='10' width='8' height='6'>
                <properties><property name='worth' type='int' value='5'/></properties>
            </object>
        </objectgroup></map>";
    let folder = tempfile::tempdir().unwrap();
    let (path, mut physics) = (folder.path().join("cave.tmx"), PhysicsWorld::new());
    fs::write(&path, map).unwrap();
    let level =
        LoadedLevel::load(&path, 16.0, Up::Y_DOWN, &mut physics.bodies, &mut physics.colliders).unwrap();
    assert!(level.spawn.abs_diff_eq(Vector::new(8.0, 32.0), 0.5), "{}", level.spawn);
    let extent = |role| {
        let with_role = physics.colliders.iter().filter(|&(handle, it)| level.role(handle, it) == role);
        let boxes = with_role.map(|(_, it)| it.compute_aabb()).map(|it| [it.mins, it.maxs]);
        boxes
            .reduce(|[min, max], [low, high]| [min.min(low), max.max(high)])
            .map(|it| it.map(<[f32; 2]>::from))
    };
    assert_eq!(extent(Role::Solid), Some([[0.0, 32.0], [64.0, 48.0]]));
    assert_eq!(extent(Role::Ladder), Some([[48.0, 0.0], [64.0, 32.0]]));
    let [coin] = &level.markers[..] else { panic!("{:?}", level.markers) };
    assert!(coin.is("coin") && coin.is("first") && coin.property("worth") == Some(5));
    assert_eq!([coin.feet, coin.size], [Vector::new(24.0, 16.0), Vector::new(8.0, 6.0)]);
}

#[test]
fn a_level_that_cannot_be_loaded_inserts_nothing() {
    let mut physics = PhysicsWorld::new();
    for (name, unit, cause) in
        [("course", 1.0, "is 3D"), ("crack", 0.0, "0 units"), ("crack", f32::NAN, "NaN units")]
    {
        let scene = Scene::open(name).unwrap();
        let error = LoadedLevel::of_scene(&scene, unit, Up::Y, &mut physics.bodies, &mut physics.colliders)
            .unwrap_err();
        assert!(error.to_string().contains(cause) && physics.colliders.is_empty(), "{error}");
    }
}

#[test]
fn every_coin_of_the_example_game_can_be_had() {
    let level = Scene::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/game/level.toml")).unwrap();
    let verdict = run_scene(&level, ControllerName::ShapeCast);
    assert!(verdict.passed(), "{verdict}");
}

#[test]
fn an_open_mesh_moves_at_its_own_speed_and_keeps_its_rider_in() {
    let scene = Scene::parse(include_str!("mesh-cabin-on-a-ship.toml"), "ship.toml").unwrap();
    let verdict = run_scene(&scene, ControllerName::Climb);
    assert!(verdict.passed(), "{verdict}");
}
