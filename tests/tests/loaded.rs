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

/// The level in the file `name`, loaded as a scene that has been read already.
fn loaded(name: &str, text: &str, physics: &mut PhysicsWorld) -> LoadedLevel {
    let folder = tempfile::tempdir().expect("a folder");
    fs::write(folder.path().join(name), text).expect("a file");
    let scene = Scene::load(folder.path().join(name)).expect("a level");
    LoadedLevel::of_scene(&scene, 16.0, Up::Y_DOWN, &mut physics.bodies, &mut physics.colliders)
        .expect("a 2D level")
}

#[test]
fn a_tiled_levels_markers_have_all_that_it_says_of_them() {
    let speech = format!("Hello,\n{}", "and so on ".repeat(30));
    let xml = format!(
        "<map orientation='orthogonal' width='4' height='3' tilewidth='16' tileheight='16'>
        <layer name='Ground'><data encoding='csv'>0,0,0,0, 0,0,0,0, 1,1,1,1</data></layer>
        <objectgroup name='Things'>
            <object id='1' type='Exit' x='48' y='16' width='16' height='16'><properties>
                <property name='speech'>{speech}</property>
                <property name='lock' type='class'><properties><property name='keys' type='int' value='3'/></properties></property>
            </properties></object>
            <object id='2' type='Enemy' x='8' y='32'><point/>
                <properties><property name='path' type='object' value='3'/></properties></object>
            <object id='3' name='beat' x='0' y='4'><polyline points='0,0 20,0'/></object>
            <object id='4' name='sign' x='30' y='0' width='20' height='10'><text>Keep out</text></object>
            <object id='5' x='0' y='8' width='16' height='4'/>
        </objectgroup></map>"
    );
    let json = serde_json::json!({"width": 4, "height": 3, "tilewidth": 16, "tileheight": 16, "layers": [
        {"type": "tilelayer", "name": "Ground", "data": [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1]},
        {"type": "objectgroup", "name": "Things", "objects": [
            {"id": 1, "type": "Exit", "x": 48, "y": 16, "width": 16, "height": 16, "properties": [
                {"name": "speech", "value": speech}, {"name": "lock", "type": "class", "value": {"keys": 3}}]},
            {"id": 2, "type": "Enemy", "x": 8, "y": 32, "point": true,
                "properties": [{"name": "path", "type": "object", "value": 3}]},
            {"id": 3, "name": "beat", "x": 0, "y": 4, "polyline": [{"x": 0, "y": 0}, {"x": 20, "y": 0}]},
            {"id": 4, "name": "sign", "x": 30, "y": 0, "width": 20, "height": 10, "text": {"text": "Keep out"}},
            {"id": 5, "x": 0, "y": 8, "width": 16, "height": 4}]}]});
    for (name, text) in [("cave.tmx", xml), ("cave.tmj", json.to_string())] {
        let level = loaded(name, &text, &mut PhysicsWorld::new());
        let [exit, enemy, beat, sign, _] = &level.markers[..] else { panic!("{:?}", level.markers) };
        assert!(exit.is("exit") && exit.is("goal") && exit.size == Vector::splat(16.0), "{exit:?}");
        assert_eq!((exit.property("speech"), exit.property("lock.keys")), (Some(speech.clone()), Some(3)));
        assert_eq!(
            (&enemy.path[..], enemy.property("path")),
            (&[Vector::new(28.0, 32.0)][..], beat.id.clone())
        );
        assert_eq!(beat.path, [Vector::new(0.0, 4.0), Vector::new(20.0, 4.0)]);
        assert_eq!([sign.feet, sign.size], [Vector::new(40.0, 10.0), Vector::new(20.0, 10.0)]);
        assert_eq!(sign.property("text"), Some("Keep out".to_owned()));
        assert!(level.warnings.concat().contains("nothing says what they are"), "{:?}", level.warnings);
    }
}

#[test]
fn an_ldtk_entitys_marker_has_fields_of_every_type() {
    use serde_json::json;
    let fields = json!({"hp": 3, "pace": 0.5, "loot": ["gem", "key"], "patrol": [{"cx": 3, "cy": 1}], "door": {"entityIid": "d1"}});
    let fields =
        fields.as_object().unwrap().iter().map(|(key, value)| json!({"__identifier": key, "__value": value}));
    let mob =
        json!({"__identifier": "Mob", "iid": "m1", "px": [16, 16], "fieldInstances": Vec::from_iter(fields)});
    let layer = |name, kind| json!({"__identifier": name, "__type": kind, "__cWid": 4, "__cHei": 3, "__gridSize": 16});
    let [mut things, mut ground] = [layer("Things", "Entities"), layer("Collision", "IntGrid")];
    (things["entityInstances"], ground["intGridCsv"]) =
        (json!([mob]), json!([0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1]));
    let room = json!({"identifier": "Room", "pxWid": 64, "pxHei": 48, "layerInstances": [things, ground]});
    let project = json!({"jsonVersion": "1.5.3", "defs": {"layers": [], "tilesets": []}, "levels": [room]});
    let level = loaded("cave.ldtk", &project.to_string(), &mut PhysicsWorld::new());
    let [mob] = &level.markers[..] else { panic!("{:?}", level.markers) };
    assert_eq!((mob.property("hp"), mob.property("pace")), (Some(3), Some(0.5)));
    let texts = [mob.property("loot.1"), mob.property("door.entityIid"), mob.id.clone()];
    assert_eq!(texts.map(Option::unwrap), ["key", "d1", "m1"]);
    assert_eq!(mob.path, [Vector::new(56.0, 32.0)]);
}

#[test]
fn a_level_that_is_removed_leaves_what_is_not_its_own() {
    let mut physics = PhysicsWorld::new();
    let (_, ball) = physics.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(1.0));
    let text = format!("{LEVEL}ladder = [{{ box = [[0, 0], [1, 5]] }}]");
    let [first, second] = [(); 2].map(|()| loaded("level.toml", &text, &mut physics));
    let each = (physics.colliders.len() - 1) / 2;
    physics.step();
    first.remove(&mut physics);
    physics.step();
    assert_eq!((physics.colliders.len(), physics.bodies.len()), (each + 1, 2));
    assert!(physics.colliders.iter().all(|(handle, _)| second.contains(handle) != (handle == ball)));

    let mut physics = rapier3d::prelude::PhysicsWorld::new();
    let (course, (bodies, colliders)) =
        (Scene::open("course").unwrap(), (&mut physics.bodies, &mut physics.colliders));
    let level =
        surefoot_scenes::dim3::LoadedLevel::of_scene(&course, 1.0, dim3::Up::Y, bodies, colliders).unwrap();
    assert!(!physics.bodies.is_empty());
    level.remove(&mut physics);
    assert!(physics.colliders.is_empty() && physics.bodies.is_empty());
}

#[test]
fn a_level_that_cannot_be_loaded_inserts_nothing() {
    let mut physics = PhysicsWorld::new();
    for (name, unit, cause) in [
        ("course", 1.0, "is 3D"),
        ("crack", 0.0, "0 units"),
        ("crack", f32::NAN, "NaN units"),
        ("crack", 1e-30, "1 units"),
    ] {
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
