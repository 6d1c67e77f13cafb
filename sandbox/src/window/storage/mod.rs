//! What outlives the window, in the platform's folder: its layout, the user's presets and unsaved work.

mod folder;
mod preferences;
mod presets;
mod recovery;

pub(super) use folder::Folder;
pub(super) use preferences::Preferences;
pub(super) use presets::{NamedPreset, Presets};
pub(super) use recovery::Recovery;
