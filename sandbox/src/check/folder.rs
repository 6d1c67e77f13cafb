//! A folder of scenes as one test.

use super::run_variant;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use surefoot_scenes::{ControllerName, Scene};
use walkdir::{DirEntry, WalkDir};

/// Runs every `.toml` scene under `folder` with each of `controllers` that can run it, and with
/// the scene's variants of those. It judges each run as `surefoot check` does. Unlike `check`, it does not pass over a scene that none of them can run.
///
/// ```no_run
/// use surefoot_sandbox::{ControllerName, assert_scenes_pass};
///
/// assert_scenes_pass("tests/scenes", &[ControllerName::ShapeCast, ControllerName::Climb]);
/// ```
///
/// # Panics
///
/// With a report of every scene that cannot be read, that none of `controllers` can run, or that
/// does not do what it says; or if there is no scene.
#[track_caller]
pub fn assert_scenes_pass(folder: impl AsRef<Path>, controllers: &[ControllerName]) {
    let problems = match scene_files_under(folder.as_ref()) {
        Ok(files) => files.iter().flat_map(|file| problems_of(file, controllers)).collect(),
        Err(error) => vec![error.to_string()],
    };
    assert!(problems.is_empty(), "{}", problems.join("\n\n"));
}

fn problems_of(file: &Path, controllers: &[ControllerName]) -> Vec<String> {
    let scene = match Scene::load(file) {
        Ok(scene) => scene,
        Err(error) => return vec![error.to_string()],
    };
    let is_meant = |name: &ControllerName| {
        !name.must_be_named()
            || controllers != ControllerName::ALL
            || scene.intended_names().contains(&name.to_string())
    };
    let able = controllers.iter().filter(|name| scene.controllers().contains(name) && is_meant(name));
    let variants = scene.variants.iter().filter(|variant| controllers.contains(&variant.controller));
    let names = able.map(|name| name.name()).chain(variants.map(|variant| variant.name.as_str()));
    let verdicts: Vec<_> = names.map(|name| run_variant(&scene, name)).collect();
    if verdicts.is_empty() {
        return vec![format!("{}: none of the controllers can run it", file.display())];
    }
    let surprises = verdicts.iter().filter(|verdict| !verdict.is_as_expected());
    surprises.map(|verdict| format!("{}, {verdict}", file.display())).collect()
}

pub(crate) fn is_scene_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// The scene files under `folder` that are not hidden, in a fixed order. To find none is an error.
pub(crate) fn scene_files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_visible = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(is_visible) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_scene_file(entry.path()) => {
                files.push(entry.into_path());
            }
            // A link back to a folder above leads to nothing new.
            Err(error) if error.loop_ancestor().is_none() => anyhow::bail!("{error}"),
            _ => {}
        }
    }
    ensure!(!files.is_empty(), "{}: there is no .toml scene in this folder", folder.display());
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(files: &[&str], controller: ControllerName) -> Option<String> {
        let folder = tempfile::tempdir().unwrap();
        for (index, text) in files.iter().enumerate() {
            std::fs::write(folder.path().join(format!("{index}.toml")), text).unwrap();
        }
        let panic = std::panic::catch_unwind(|| assert_scenes_pass(folder.path(), &[controller])).err()?;
        panic.downcast_ref::<String>().cloned()
    }

    #[test]
    fn all_controllers_leaves_out_the_3d_baselines_that_a_scene_does_not_name() {
        let folder = tempfile::tempdir().unwrap();
        let climb = "format = 1\ndimensions = 3\nduration = 2\ncharacter.spawn = [0, 0, 0]\n\
            solid = [{ box = [[-9, -1, -9], [9, 0, 9]] }, { box = [[-9, 0, -9], [9, 9, -1]] }]\n\
            input = [{ y = 1 }]\nexpect = [{ at = 2, state = 'on-wall' }]";
        std::fs::write(folder.path().join("wall.toml"), climb).unwrap();
        assert_scenes_pass(folder.path(), ControllerName::ALL);
        assert!(report(&[climb], ControllerName::Rapier3d).unwrap().contains("rapier-3d: FAIL"));
    }

    #[test]
    fn a_folder_passes_only_if_every_scene_ran_and_passed() {
        const GOOD: &str = "format = 1\ncharacter.spawn = [0, 0]\n";
        let failing = format!("{GOOD}[[expect]]\nat = 1\ngrounded = true\n");
        assert_eq!(report(&[GOOD], ControllerName::Rays), None);
        let both = report(&[GOOD, &failing, "format = "], ControllerName::Rays).unwrap();
        assert!(both.contains("1.toml, rays: FAIL") && both.contains("2.toml:1"), "{both}");
        assert!(report(&[GOOD], ControllerName::Climb).unwrap().contains("none of the controllers"));
        assert!(report(&[], ControllerName::Rays).unwrap().contains("no .toml scene"));
    }
}
