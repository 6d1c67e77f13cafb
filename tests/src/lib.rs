//! Makes one named test of each scene file in a folder, so that a new test is a new file.

use libtest_mimic::{Arguments, Failed, Trial};
use std::path::Path;
use std::process::ExitCode;
use walkdir::WalkDir;

/// Runs `test` on each `.toml` file under `folder`, which is relative to the workspace.
///
/// A test is named after its file's path under `folder`, as in `2d::seams::crack`.
pub fn test_each_file(folder: &str, test: fn(&Path) -> Result<(), Failed>) -> ExitCode {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
    let mut trials = Vec::new();
    for entry in WalkDir::new(&folder).min_depth(1).sort_by_file_name() {
        let path = entry.expect("the folder can be listed").into_path();
        if path.extension().is_some_and(|end| end == "toml") && !path.ends_with("Cargo.toml") {
            let inner = path.strip_prefix(&folder).unwrap_or(&path).with_extension("");
            let parts: Vec<_> = inner.iter().map(|part| part.to_string_lossy()).collect();
            trials.push(Trial::test(parts.join("::"), move || test(&path)));
        }
    }
    assert!(!trials.is_empty(), "{} has no scene files", folder.display());
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
