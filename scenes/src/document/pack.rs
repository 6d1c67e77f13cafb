//! A scene as one file that opens anywhere.

use super::Document;
use crate::{Scene, SceneError};
use std::path::Path;

/// How a packed scene starts. The checksum of the rest ends that line.
pub const PACKED: &str = "# Packed by Surefoot, so that it needs no other file. Checksum: ";

fn with_mark(text: &str) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(text.as_bytes());
    format!("{PACKED}{:08x}\n{text}", checksum.sum())
}

/// Whether `text` is a packed scene that nobody has worked on since.
pub fn is_as_packed(text: &str) -> bool {
    let text = crate::file::normalized(text);
    text.split_once('\n').is_some_and(|(_, rest)| with_mark(rest) == text)
}

impl Document {
    /// The text of `scene` with its level's terrain, or its meshes, inside. It has been read back, as if from `path`.
    pub fn packed(&self, path: &Path, scene: &Scene) -> Result<String, SceneError> {
        let mut scene = scene.clone();
        scene.set_link(None);
        #[cfg(feature = "3d")]
        for (name, found_at) in scene.linked_files_mut() {
            *name = crate::mesh::packed(found_at, &*self.storage).map_err(|error| error.of_file(found_at))?;
        }
        let text = with_mark(&scene.to_toml());
        if text.len() as u64 > crate::limits::FILE_BYTES {
            let cause = format!("it would be over the limit of {} MB", crate::limits::FILE_BYTES >> 20);
            return Err(SceneError::of_file(path, cause, "share the scene's folder instead"));
        }
        Scene::parse_in(&text, path, &*self.storage).map(|_| text)
    }
}
