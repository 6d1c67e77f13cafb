//! The bytes behind a glTF file: in the GLB, in a data URI, or in a file beside it.

use super::MeshError;
use crate::error::excerpt;
use crate::{Files, limits};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use gltf::Buffer;
use gltf::buffer::Source;
use percent_encoding::percent_decode_str;
use std::cell::{Cell, OnceCell};
use std::path::Path;

/// Each is read when it is first needed. Files are looked for in `folder`; nothing is ever fetched.
pub(super) struct Buffers<'a> {
    loaded: Vec<OnceCell<Vec<u8>>>,
    total: Cell<u64>,
    /// Values that have been read. A sparse accessor has millions in a few bytes.
    pub decoded: Cell<usize>,
    folder: &'a Path,
    files: &'a dyn Files,
}

impl<'a> Buffers<'a> {
    pub fn new(
        document: &gltf::Document,
        mut blob: Option<Vec<u8>>,
        folder: &'a Path,
        files: &'a dyn Files,
    ) -> Self {
        let cell = |buffer: Buffer<'_>| {
            blob.take_if(|_| matches!(buffer.source(), Source::Bin))
                .map_or_else(OnceCell::new, OnceCell::from)
        };
        Self {
            loaded: document.buffers().map(cell).collect(),
            total: Cell::new(0),
            decoded: Cell::new(0),
            folder,
            files,
        }
    }

    pub fn get(&self, buffer: &Buffer<'_>) -> Result<&[u8], MeshError> {
        let cell = &self.loaded[buffer.index()];
        if let Some(bytes) = cell.get() {
            return Ok(bytes);
        }
        let Source::Uri(uri) = buffer.source() else {
            return Err(MeshError::damaged("its binary chunk is missing"));
        };
        let bytes = read_uri(uri, self.folder, self.files)?;
        self.total.update(|total| total + bytes.len() as u64);
        if self.total.get() > limits::FILE_BYTES {
            return Err(MeshError::too_large(format!("{} MB", limits::FILE_BYTES >> 20)));
        }
        Ok(cell.get_or_init(|| bytes))
    }
}

/// A pipe or a device might never end.
pub(super) fn read_file(path: &Path, files: &dyn Files) -> std::io::Result<Vec<u8>> {
    if !files.metadata(path)?.is_file {
        return Err(std::io::Error::other("it is not a regular file"));
    }
    files.read(path)
}

fn read_uri(uri: &str, folder: &Path, files: &dyn Files) -> Result<Vec<u8>, MeshError> {
    if let Some((_, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,")) {
        return BASE64_STANDARD.decode(data).map_err(MeshError::damaged);
    }
    read_file(&folder.join(&*percent_decode_str(uri).decode_utf8_lossy()), files).map_err(|error| MeshError {
        cause: format!("needs `{}`, which cannot be read: {error}", excerpt(uri)),
        fix: "put that file beside it, or export one .glb",
    })
}
