//! The system's file dialogs.

use std::path::{Path, PathBuf};

/// Those of scenes, then of Tiled, LDtk and glTF.
const ENDINGS: [&str; 8] = ["toml", "tmx", "tmj", "json", "world", "ldtk", "glb", "gltf"];

pub(crate) fn ask_what_to_open() -> Option<PathBuf> {
    rfd::FileDialog::new().add_filter("Scenes and levels", &ENDINGS).pick_file()
}

pub(crate) fn ask_where_to_save(near: &Path) -> Option<PathBuf> {
    let dialog = rfd::FileDialog::new().add_filter("Scenes", &["toml"]);
    let name = near.file_name().unwrap_or_default().to_string_lossy();
    dialog.set_directory(near.parent().unwrap_or(near)).set_file_name(name).save_file()
}
