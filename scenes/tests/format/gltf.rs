//! The parts of glTF that few files use.
#![expect(clippy::unwrap_used, reason = "all of this file is test code")]

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use surefoot_scenes::{Level, Scene};

/// A file with one level triangle at y = 0.
struct File(Value);

impl File {
    fn new() -> Self {
        let mut file = Self(json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
            "accessors": [], "bufferViews": [], "buffers": [],
        }));
        file.floats("VEC3", 3, &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0]);
        file
    }

    fn push(&mut self, key: &str, value: Value) -> usize {
        self.0[key].as_array_mut().unwrap().push(value);
        self.0[key].as_array().unwrap().len() - 1
    }

    fn accessor(&mut self, kind: &str, count: usize, component: u32, bytes: &[u8]) -> usize {
        let buffer = self.push("buffers", json!({ "byteLength": bytes.len(), "uri": format!("data:;base64,{}", BASE64_STANDARD.encode(bytes)) }));
        let view = self.push("bufferViews", json!({ "buffer": buffer, "byteLength": bytes.len() }));
        self.push("accessors", json!({ "bufferView": view, "componentType": component, "count": count, "type": kind, "min": [0, 0, 0], "max": [1, 1, 1] }))
    }

    fn floats(&mut self, kind: &str, count: usize, numbers: &[f32]) -> usize {
        self.accessor(kind, count, 5126, &Vec::from_iter(numbers.iter().flat_map(|it| it.to_le_bytes())))
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.0["meshes"][0]["primitives"][0]
    }

    fn scene(&self) -> Result<Scene, String> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.gltf"), self.0.to_string()).unwrap();
        let text = "format = 1\ndimensions = 3\ncharacter.spawn = [0, 0, 0]\nsolid = [{ mesh = 'a.gltf' }]";
        Scene::parse(text, folder.path().join("a.toml")).map_err(|error| error.to_string())
    }

    /// Of each triangle.
    fn heights(&self) -> Vec<f64> {
        let Level::Dim3(level) = self.scene().unwrap().level else { panic!("not 3D") };
        level.solids[0].faces().iter().map(|face| face.corners[0].y).collect()
    }
}

#[test]
fn parts_that_are_not_used_do_not_refuse_a_file() {
    let changes: [fn(&mut File); 5] = [
        |file| _ = file.push("scenes", json!({})),
        |file| file.primitive()["attributes"]["_HEAT"] = json!(0),
        |file| {
            file.0["meshes"][0]["primitives"]
                .as_array_mut()
                .unwrap()
                .push(json!({ "attributes": { "NORMAL": 0 } }));
        },
        |file| _ = file.push("buffers", json!({ "byteLength": 4, "uri": "animation.bin" })),
        |file| file.0["cameras"] = json!([{ "type": "fisheye" }]),
    ];
    for change in changes {
        let mut file = File::new();
        change(&mut file);
        assert_eq!((file.heights(), file.scene().unwrap().warnings()), (vec![0.0], vec![]));
    }
}

#[test]
fn each_instance_is_placed_within_its_node() {
    let mut file = File::new();
    let places = file.floats("VEC3", 2, &[0.0, 2.0, 0.0, 5.0, 3.0, 0.0]);
    let instancing = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": places } } });
    file.0["nodes"][0] = json!({ "mesh": 0, "scale": [2, 2, 2], "extensions": instancing });
    assert_eq!(file.heights(), [4.0, 6.0]);
    file.0["accessors"][places]["count"] = json!(3);
    assert!(
        file.heights() == [0.0] && file.scene().unwrap().warnings()[0].contains("without its instancing")
    );
}

#[test]
fn a_skin_follows_its_joints_and_not_its_node() {
    let mut file = File::new();
    file.primitive()["attributes"]["JOINTS_0"] = json!(file.accessor("VEC4", 3, 5121, &[0; 12]));
    file.primitive()["attributes"]["WEIGHTS_0"] =
        json!(file.floats("VEC4", 3, &[1.0, 0.0, 0.0, 0.0].repeat(3)));
    let bind = file.floats("MAT4", 1, &glam::Mat4::from_translation(glam::Vec3::NEG_Y).to_cols_array());
    file.0["skins"] = json!([{ "joints": [1], "inverseBindMatrices": bind }]);
    file.0["nodes"] =
        json!([{ "mesh": 0, "skin": 0, "translation": [0, 30, 0] }, { "translation": [0, 5, 0] }]);
    file.0["scenes"][0]["nodes"] = json!([0, 1]);
    assert_eq!(file.heights(), [4.0]);
}

#[test]
fn a_nodes_morph_weights_count_before_its_meshs() {
    let mut file = File::new();
    file.primitive()["targets"] = json!([{ "POSITION": file.floats("VEC3", 3, &[0.0, 4.0, 0.0].repeat(3)) }]);
    file.0["meshes"][0]["weights"] = json!([0.5]);
    assert_eq!(file.heights(), [2.0]);
    file.0["nodes"][0]["weights"] = json!([0.25]);
    assert_eq!(file.heights(), [1.0]);
}

#[test]
fn quantised_positions_are_read_and_compressed_ones_are_refused_by_name() {
    let mut file = File::new();
    let points = file.accessor("VEC3", 3, 5121, &[0, 255, 0, 9, 255, 0, 0, 255, 9]);
    file.primitive()["attributes"]["POSITION"] = json!(points);
    file.0["extensionsRequired"] = json!(["KHR_mesh_quantization", "EXT_meshopt_compression"]);
    assert_eq!(file.heights(), [255.0]);
    file.0["accessors"][points]["normalized"] = json!(true);
    assert_eq!(file.heights(), [1.0]);
    file.0["buffers"][points]["uri"].take();
    assert!(file.scene().unwrap_err().contains("compressed with EXT_meshopt_compression"));
}

#[test]
fn a_collision_node_beside_art_is_a_warning() {
    let mut file = File::new();
    file.0["nodes"] = json!([{ "mesh": 0, "name": "Collision" }, { "mesh": 0, "name": "canopy" }]);
    assert!(file.scene().unwrap().warnings().is_empty());
    file.0["scenes"][0]["nodes"] = json!([0, 1]);
    assert!(file.scene().unwrap().warnings()[0].contains("`Collision`"));
}

#[cfg(unix)]
#[test]
fn a_buffer_that_is_no_regular_file_is_refused() {
    let mut file = File::new();
    file.0["buffers"][0]["uri"] = json!("/dev/null");
    assert!(file.scene().unwrap_err().contains("not a regular file"));
}
