//! Cuts a glTF file down to its geometry, so that only that has to be valid.

use super::MeshError;
use gltf::{Document, Glb};
use serde_json::{Value, json};

/// Extensions that store geometry in a way that is not read.
const COMPRESSIONS: [&str; 3] = [DRACO, "EXT_meshopt_compression", "KHR_meshopt_compression"];
const DRACO: &str = "KHR_draco_mesh_compression";
const KEPT: [&str; 9] =
    ["asset", "scene", "scenes", "nodes", "meshes", "skins", "accessors", "bufferViews", "buffers"];

pub(super) struct Parsed {
    pub document: Document,
    /// The same, as JSON.
    pub root: Value,
    /// The binary chunk of a GLB.
    pub blob: Option<Vec<u8>>,
    /// By node.
    pub instances: Vec<Instances>,
    /// The one that the file requires.
    pub compression: Option<&'static str>,
}

/// The accessors of `EXT_mesh_gpu_instancing`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Instances {
    pub translation: Option<usize>,
    pub rotation: Option<usize>,
    pub scale: Option<usize>,
}

pub(super) fn parse(bytes: &[u8]) -> Result<Parsed, MeshError> {
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let (text, blob) = match *bytes {
        [b'g', b'l', b'T', b'F', _, _, _, _, a, b, c, d, ..] => {
            if !(20..=bytes.len()).contains(&(u32::from_le_bytes([a, b, c, d]) as usize)) {
                return Err(MeshError::damaged("it is cut short, or its length is wrong"));
            }
            let glb = Glb::from_slice(bytes).map_err(MeshError::damaged)?;
            (glb.json, glb.bin.map(Vec::from))
        }
        _ => (bytes.into(), None),
    };
    let mut root: Value = serde_json::from_slice(&text).map_err(MeshError::damaged)?;
    let is_required =
        |name: &&str| root["extensionsRequired"].as_array().is_some_and(|all| all.contains(&json!(name)));
    let compression = COMPRESSIONS.into_iter().find(is_required);
    if compression == Some(DRACO) {
        return Err(MeshError::compressed(DRACO));
    }
    let instances = each(&mut root, "nodes").map(|node| instances(node)).collect();
    prune(&mut root);
    let typed = <gltf::json::Root as serde::Deserialize>::deserialize(&root).map_err(MeshError::damaged)?;
    let mut attributes =
        typed.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|it| it.attributes.values());
    if attributes.any(|accessor| accessor.value() >= typed.accessors.len()) {
        return Err(MeshError::damaged("a mesh names data that is not there"));
    }
    Ok(Parsed {
        document: Document::from_json(typed).map_err(MeshError::damaged)?,
        root,
        blob,
        instances,
        compression,
    })
}

fn instances(node: &Value) -> Instances {
    let of = |key| Some(node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"][key].as_u64()? as usize);
    Instances { translation: of("TRANSLATION"), rotation: of("ROTATION"), scale: of("SCALE") }
}

/// Also spells out what the specification leaves optional and the `gltf` crate does not.
fn prune(root: &mut Value) {
    keep(root, |key| KEPT.contains(&key));
    for scene in each(root, "scenes").filter(|scene| scene["nodes"].is_null()) {
        *scene = json!({ "nodes": [] });
    }
    each(root, "nodes").for_each(|node| keep(node, |key| key != "camera"));
    // One with no data is all zeros, which move nothing and make no triangle.
    for accessor in each(root, "accessors").filter(|it| it["bufferView"].is_null() && it["sparse"].is_null())
    {
        (accessor["bufferView"], accessor["count"]) = (json!(0), json!(0));
    }
    for mesh in each(root, "meshes") {
        if let Some(primitives) = mesh["primitives"].as_array_mut() {
            primitives.retain(|primitive| !primitive["attributes"]["POSITION"].is_null());
        }
        for primitive in each(mesh, "primitives") {
            keep(primitive, |key| !matches!(key, "material" | "extensions"));
            keep(&mut primitive["attributes"], |key| {
                ["POSITION", "JOINTS_", "WEIGHTS_"].iter().any(|it| key.starts_with(it))
            });
            each(primitive, "targets").for_each(|target| keep(target, |key| key == "POSITION"));
        }
    }
}

/// The objects that are listed under `key`.
fn each<'a>(parent: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    parent.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten().filter(|it| it.is_object())
}

fn keep(object: &mut Value, is_kept: impl Fn(&str) -> bool) {
    object.as_object_mut().into_iter().for_each(|object| object.retain(|key, _| is_kept(key)));
}
