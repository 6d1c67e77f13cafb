//! 3D scenes and their meshes.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::DVec3;
use serde_json::{Value, json};
use surefoot_scenes::{Face, Level, Scene};

const EVERYTHING: &str = r#"
format = 1
dimensions = 3
character = { spawn = [1, 2, 3], facing = 90, height = 2, radius = 0.4, ignore_layers = ["ghost"] }
motor = { turn_speed = 90 }
climb = { wall_offset = 0.5 }
solid = [
    { box = [[1, 1, 1], [0, 0, 0]], name = "lift", path = [[0, 2, 0]], speed = 1, climbable = false },
    { hull = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]], layer = "ghost" },
    { cylinder = { base = [0, 0, 0], radius = 1, height = 4 }, spin = -30 },
]
walker = [{ spawn = [0, 0, -8], facing = 180, speed = 1, height = 1.1, radius = 0.3 }]
crate = [{ box = [[1, 0, -3], [2, 1, -2]], mass = 0.5 }]
hazard = [{ box = [[4, 0, 4], [5, 1, 5]] }]
spring = [{ cylinder = { base = [7, 0, 7], radius = 1, height = 0.2 }, velocity = [1, 9, -2] }]
checkpoint = [{ box = [[-4, 0, 4], [-5, 2, 5]] }]
input = [{ at = 1, turn = -1, drop = true, crouch = true, dash = true }]
expect = [{ at = 1, z = [0, inf], yaw = [-2, 2], state = "on-wall", no_event = "bump" }]
"#;

fn with_solid(keys: &str) -> String {
    format!("format = 1\ndimensions = 3\n[character]\nspawn = [0, 0, 0]\n[[solid]]\n{keys}")
}

/// One triangle, and its indices.
fn buffer() -> Vec<u8> {
    let points = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0].into_iter().flat_map(f32::to_le_bytes);
    points.chain([0_u32, 1, 2].into_iter().flat_map(u32::to_le_bytes)).collect()
}

/// That triangle twice: as `floor`, and as a scaled child of the turned and moved `tower`.
fn document(buffer: Value) -> Value {
    let half = std::f32::consts::FRAC_1_SQRT_2;
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0, 1] }],
        "nodes": [
            { "name": "floor", "mesh": 0 },
            { "name": "tower", "translation": [10, 0, 0], "rotation": [0, half, 0, half], "children": [2] },
            { "mesh": 0, "scale": [2, 2, 2] },
        ],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0] },
            { "bufferView": 0, "byteOffset": 36, "componentType": 5125, "count": 3, "type": "SCALAR" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 48 }],
        "buffers": [buffer],
    })
}

fn gltf(uri: &str) -> Vec<u8> {
    document(json!({ "byteLength": 48, "uri": uri })).to_string().into_bytes()
}

fn glb() -> Vec<u8> {
    let mut text = document(json!({ "byteLength": 48 })).to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    [
        b"glTF",
        &word(2)[..],
        &word(76 + text.len()),
        &word(text.len()),
        b"JSON",
        &text,
        &word(48),
        b"BIN\0",
        &buffer(),
    ]
    .concat()
}

/// The faces of a scene whose mesh file holds `bytes`, or the error's text.
fn faces(bytes: &[u8], keys: &str) -> Result<Vec<Face>, String> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    for (name, bytes) in [("level.glb", bytes), ("my data.bin", &buffer())] {
        std::fs::write(folder.path().join(name), bytes).expect("the folder is writable");
    }
    let (text, path) = (with_solid(&format!("mesh = 'level.glb'\n{keys}")), folder.path().join("scene.toml"));
    let scene = Scene::parse(&text, &path).map_err(|error| error.to_string())?;
    assert_eq!(Scene::parse(&scene.to_toml(), &path).ok().as_ref(), Some(&scene));
    let Level::Dim3(level) = scene.level else { panic!("not 3D") };
    Ok(level.solids[0].faces())
}

#[test]
fn a_saved_3d_scene_reads_back_equal() {
    let scene = Scene::parse(EVERYTHING, "a.toml").unwrap();
    assert_eq!(Scene::parse(&scene.to_toml(), "b.toml").unwrap(), scene);
}

#[test]
fn every_face_of_a_shape_looks_outwards() {
    let Level::Dim3(level) = Scene::parse(EVERYTHING, "a.toml").unwrap().level else { panic!("not 3D") };
    for face in level.solids.iter().flat_map(|solid| solid.faces()) {
        let [a, b, c] = face.corners;
        assert!((b - a).cross(c - a).dot(a - DVec3::splat(0.2)) > 0.0, "{face:?}");
    }
}

#[test]
fn a_mesh_has_its_node_transforms_and_climbable_nodes_however_it_is_stored() {
    let embedded = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(buffer()));
    for bytes in [glb(), gltf(&embedded), gltf("my%20data.bin")] {
        let [floor, tower] = faces(&bytes, "climbable = ['tower']").unwrap()[..] else { panic!("two faces") };
        assert_eq!((floor.corners, floor.climbable), ([DVec3::ZERO, DVec3::X, DVec3::Y], false));
        assert!(tower.climbable && tower.corners[1].distance(DVec3::new(10.0, 0.0, -2.0)) < 1e-5);
    }
}

#[test]
fn the_chosen_nodes_of_a_mesh_are_scaled_then_turned_then_moved() {
    let [floor] = faces(&glb(), "nodes = ['floor']\nscale = 2\nyaw = 90\noffset = [5, 1, 0]").unwrap()[..]
    else {
        panic!("one face")
    };
    let expected = [[5.0, 1.0, 0.0], [5.0, 1.0, -2.0], [5.0, 3.0, 0.0]].map(DVec3::from);
    assert!(floor.corners.iter().zip(expected).all(|(corner, expected)| corner.distance(expected) < 1e-12));
    let [child] = faces(&glb(), "nodes = ['tower']").unwrap()[..] else { panic!("one face") };
    assert_eq!(child.corners[0], DVec3::X * 10.0);
}

#[test]
fn mistakes_in_3d_say_what_is_wrong() {
    let error = |keys| Scene::parse(&with_solid(keys), "a.toml").unwrap_err().to_string();
    let errors = [
        (error("mesh = 'gone.glb'"), "a.toml:6:8: the mesh `gone.glb` cannot be read"),
        (error("hull = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]"), "has no volume"),
        (error("box = [[0, 0], [1, 1]]"), "needs 3 values"),
        (error("box = [[0, 0, 0], [1, 1, 1]]\nclimbable = ['wall']"), "only a `mesh` has nodes"),
        (faces(&glb(), "climbable = ['towr']").unwrap_err(), "did you mean `tower`?"),
        (faces(&glb(), "nodes = ['flor']").unwrap_err(), "did you mean `floor`?"),
        (faces(&glb(), "nodes = []").unwrap_err(), "chooses nothing"),
        (faces(&glb(), "nodes = ['floor']\nclimbable = ['tower']").unwrap_err(), "among its `nodes`"),
        (faces(&glb(), "scale = 1e6").unwrap_err(), "past the limit"),
        (error("box = [[0, 0, 0], [1, 1, 1]]\nyaw = 30"), "only a `mesh` has `yaw`"),
        (error("box = [[0, 0, 0], [1, 1, 1]]\n[[walker]]\nspawn = [0, 0, 0]\nradius = 1"), "less than twice"),
        (faces(&glb()[..200], "").unwrap_err(), "cut short"),
        (faces(b"not a mesh", "").unwrap_err(), "not a valid glTF"),
        (faces(&gltf("gone.bin"), "").unwrap_err(), "needs `gone.bin`"),
    ];
    for (error, expected) in errors {
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn no_damage_to_a_mesh_makes_the_reader_panic() {
    let (whole, mut rng) = (glb(), fastrand::Rng::with_seed(3));
    let digits: Vec<_> = (0..whole.len()).filter(|&at| whole[at].is_ascii_digit()).collect();
    let refused = (0..1500).filter(|_| {
        let mut bytes = whole.clone();
        if rng.bool() {
            bytes[rng.usize(..whole.len())] = rng.u8(..);
        }
        bytes[digits[rng.usize(..digits.len())]] = rng.u8(b'0'..=b'9');
        faces(&bytes, "").is_err()
    });
    assert!((300..1400).contains(&refused.count()));
}

#[test]
fn a_mesh_opens_by_itself_and_packs_into_one_file() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [("level.gltf", gltf("my%20data.bin")), ("my data.bin", buffer())] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let document = surefoot_scenes::Document::open(folder.path().join("level.gltf")).unwrap();
    let text = document.packed("packed.toml".as_ref(), document.scene()).unwrap();
    drop(folder);
    let scenes = [document.into_scene(), Scene::parse(&text, "elsewhere/packed.toml").unwrap()];
    let [Level::Dim3(own), Level::Dim3(packed)] = scenes.map(|scene| scene.level) else { panic!("not 3D") };
    assert_eq!((own.solids[0].faces().len(), own.spawn.y), (2, 2.15));
    assert_eq!((own.solids[0].faces(), own.spawn), (packed.solids[0].faces(), packed.spawn));
}
