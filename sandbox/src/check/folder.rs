//! A folder of scenes as one test.

use super::run_variant;
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use surefoot_scenes::{ControllerName, Disk, Files, Scene};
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
        Ok(found) => found.scenes.iter().flat_map(|file| problems_of(file, controllers)).collect(),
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

/// What a folder holds.
#[derive(Default)]
pub(crate) struct Found {
    /// In a fixed order.
    pub scenes: Vec<PathBuf>,
    other_files: usize,
    build_folders: usize,
    dangling_links: usize,
}

impl Found {
    /// What was left out, as a phrase.
    pub fn passed_over(&self) -> Option<String> {
        let counts = [
            (self.other_files, "TOML file that is no scene", "TOML files that are no scenes"),
            (self.build_folders, "`target` folder", "`target` folders"),
            (self.dangling_links, "link to nothing", "links to nothing"),
        ];
        let phrase = |(count, one, many)| {
            (count > 0).then(|| format!("{count} {}", if count == 1 { one } else { many }))
        };
        let phrases: Vec<_> = counts.into_iter().filter_map(phrase).collect();
        (!phrases.is_empty()).then(|| format!("passed over {}", phrases.join(", ")))
    }
}

/// The scene files under `folder` that are not hidden. To find none is an error.
pub(crate) fn scene_files_under(folder: &Path) -> Result<Found> {
    let (mut found, mut build_folders) = (Found::default(), 0);
    let is_searched = |entry: &DirEntry| {
        let is_built = entry.file_type().is_dir() && entry.file_name() == "target";
        build_folders += usize::from(is_built);
        !is_built && !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(is_searched) {
        match entry {
            Ok(entry) if !(entry.file_type().is_file() && is_scene_file(entry.path())) => {}
            Ok(entry) if may_be_scene(entry.path(), &Disk) => found.scenes.push(entry.into_path()),
            Ok(_) => found.other_files += 1,
            // A link back to a folder above leads to nothing new.
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) if error.path().is_some_and(|path| path.is_symlink() && !path.exists()) => {
                found.dangling_links += 1;
            }
            Err(error) => anyhow::bail!("{error}"),
        }
    }
    found.build_folders = build_folders;
    let besides = found.passed_over().map(|words| format!("; {words}")).unwrap_or_default();
    ensure!(
        !found.scenes.is_empty(),
        "{}: there is no .toml scene in this folder{besides}",
        folder.display()
    );
    Ok(found)
}

/// Whether the file starts as a scene does, or has two of a scene's telling keys. It goes by lines, so that a scene
/// with a mistake is one too. So is a file that cannot be read, since that has to be said.
pub(crate) fn may_be_scene(path: &Path, files: &dyn Files) -> bool {
    const TELLING: [&str; 9] =
        ["format", "character", "spawn", "solid", "input", "expect", "duration", "box", "motor"];
    let Ok(bytes) = files.read(path) else { return true };
    // Keeping only the ASCII bytes lets the keys of a UTF-16 file be read too.
    let text: String =
        bytes.iter().filter(|byte| (1..128).contains(*byte)).map(|&byte| char::from(byte)).collect();
    let (mut seen, mut is_at_top) = (BTreeSet::new(), true);
    for line in text.split(['\n', '\r']).map(str::trim_start) {
        is_at_top &= !line.starts_with('[');
        let (key, value) =
            line.trim_start_matches(['[', ' ', '"']).split_once(['=', '.', ']', '"']).unwrap_or_default();
        seen.extend(TELLING.into_iter().find(|known| known.eq_ignore_ascii_case(key.trim())));
        let is_numbered = value.trim_start().starts_with(|letter: char| letter.is_ascii_digit());
        if seen.len() > 1
            || (is_at_top && key.trim() == "format" && (is_numbered || value.is_empty() || value == " "))
        {
            return true;
        }
    }
    false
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
