//! The bytes behind a glTF file: in the GLB, in a data URI, or in a file beside it.

use super::MeshError;
use crate::error::excerpt;
use crate::{Files, limits};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use gltf::Document;
use gltf::buffer::Source;
use percent_encoding::percent_decode_str;
use std::path::Path;

/// Each buffer of `document`. Files are looked for in `folder`; nothing is ever fetched.
pub(super) fn load(
    document: &Document,
    mut blob: Option<Vec<u8>>,
    folder: &Path,
    files: &dyn Files,
) -> Result<Vec<Vec<u8>>, MeshError> {
    let mut total = 0;
    let buffers = document.buffers().map(|buffer| {
        let bytes = match buffer.source() {
            Source::Bin => blob.take().ok_or_else(|| MeshError::damaged("its binary chunk is missing"))?,
            Source::Uri(uri) => read_uri(uri, folder, files)?,
        };
        total += bytes.len() as u64;
        if total > limits::FILE_BYTES {
            return Err(MeshError::too_large(format!("{} MB", limits::FILE_BYTES >> 20)));
        }
        Ok(bytes)
    });
    buffers.collect()
}

fn read_uri(uri: &str, folder: &Path, files: &dyn Files) -> Result<Vec<u8>, MeshError> {
    if let Some((_, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,")) {
        return BASE64_STANDARD.decode(data).map_err(MeshError::damaged);
    }
    files.read(&folder.join(&*percent_decode_str(uri).decode_utf8_lossy())).map_err(|error| MeshError {
        cause: format!("needs `{}`, which cannot be read: {error}", excerpt(uri)),
        fix: "put that file beside it, or export one .glb",
    })
}
