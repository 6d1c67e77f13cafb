//! Wakes the window when a file of the scene is written, so that it need not poll.

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Time for a writer to finish, before its file is read.
const GRACE: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(crate) struct Watcher {
    files: Vec<PathBuf>,
    /// Without one, a change is still seen on the next frame that something else asks for.
    system: Option<RecommendedWatcher>,
}

impl Watcher {
    /// Watches `files` and no others. Editors save by renaming, so it is their folders that are watched.
    pub fn follow<'a>(&mut self, files: impl Iterator<Item = &'a Path>, context: &egui::Context) {
        let files: Vec<_> = files.map(Path::to_owned).collect();
        if files == self.files {
            return;
        }
        let real = |file: &PathBuf| file.canonicalize().or_else(|_| std::path::absolute(file)).ok();
        let places: Vec<_> = files.iter().filter_map(real).collect();
        let names: BTreeSet<_> =
            places.iter().filter_map(|file| Some(file.file_name()?.to_owned())).collect();
        let context = context.clone();
        let wake = move |event: notify::Result<Event>| {
            let is_ours = |path: &PathBuf| path.file_name().is_some_and(|name| names.contains(name));
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
                context.request_repaint_after(GRACE);
            }
        };
        self.system = (!files.is_empty()).then(|| notify::recommended_watcher(wake).ok()).flatten();
        if let Some(system) = &mut self.system {
            for folder in places.iter().filter_map(|file| file.parent()).collect::<BTreeSet<_>>() {
                // A folder that is missing has no file to change.
                let _ = system.watch(folder, RecursiveMode::NonRecursive);
            }
        }
        self.files = files;
    }
}
