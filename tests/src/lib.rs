//! Makes one named test of each scene file in a folder, so that a new test is a new file.

use libtest_mimic::{Arguments, Failed, Trial};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use walkdir::WalkDir;

/// What is done with one file.
pub type Test = fn(&Path) -> Result<(), Failed>;

/// Runs `test` on each `.toml` file under `folders`, which are relative to the workspace.
///
/// A test is named after its folder and its file's path in there, as in `2d::seams::crack`.
pub fn test_each_file(folders: &[&str], test: Test) -> ExitCode {
    run(trials_of_each_file(folders, test))
}

/// Runs those of `trials` that the command line asks for.
pub fn run(trials: Vec<Trial>) -> ExitCode {
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// The tests that [`test_each_file`] runs.
pub fn trials_of_each_file(folders: &[&str], test: Test) -> Vec<Trial> {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let trials: Vec<_> = folders.iter().flat_map(|folder| trials(&workspace.join(folder), test)).collect();
    assert!(!trials.is_empty(), "there are no scene files in {folders:?}");
    trials
}

fn trials(folder: &Path, test: Test) -> Vec<Trial> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.expect("the folder can be listed").into_path());
    let scenes = paths.filter(|path| path.extension().is_some_and(|end| end == "toml"));
    let trial = |path: PathBuf| {
        let stem = path.with_extension("");
        let parts = stem.iter().skip(folder.iter().count() - 1).map(|part| part.to_string_lossy());
        Trial::test(parts.collect::<Vec<_>>().join("::"), move || test(&path))
    };
    scenes.map(trial).collect()
}

/// The code in the guide to the library compiles and runs.
#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct LibraryGuide;

/// So does that of the recipes.
#[cfg(doctest)]
#[doc = include_str!("../../docs/recipes.md")]
struct Recipes;

/// So does the controller in the guide to judging one.
#[cfg(doctest)]
#[doc = include_str!("../../docs/your-controller.md")]
struct YourController;
