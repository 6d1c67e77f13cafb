//! Writes a glTF file that is one piece of text.

use super::PACKED;
use crate::Shape3d;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::DVec3;
use serde_json::{Value, json};

/// The `bytes` of a buffer, as its `uri`.
pub(super) fn buffer_uri(bytes: &[u8]) -> String {
    format!("data:application/gltf-buffer;base64,{}", BASE64_STANDARD.encode(bytes))
}

/// The `root` of a file whose buffers are inside it, as the `mesh` of a solid.
pub(super) fn file_uri(root: &Value) -> String {
    format!("{PACKED}{}", BASE64_STANDARD.encode(root.to_string()))
}

/// The same for a file with a triangle for each three `corners`.
pub(crate) fn packed_triangles(corners: &[DVec3]) -> String {
    const FLOAT: u32 = 5126;
    let numbers = corners.iter().flat_map(|corner| corner.as_vec3().to_array());
    let bytes: Vec<u8> = numbers.flat_map(f32::to_le_bytes).collect();
    let [min, max] = Shape3d::Hull(corners.to_vec()).bounds().map(|corner| corner.as_vec3().to_array());
    file_uri(&json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{
            "bufferView": 0, "componentType": FLOAT, "type": "VEC3", "count": corners.len(), "min": min, "max": max,
        }],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "uri": buffer_uri(&bytes), "byteLength": bytes.len() }],
    }))
}
