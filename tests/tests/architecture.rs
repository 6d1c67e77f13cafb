//! The sandbox's modules depend on each other only in the order that `ARCHITECTURE.md` gives.
#![expect(clippy::unwrap_used, reason = "all of this file is test code")]

use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// The modules in the table under `heading`, from the top.
fn documented(heading: &str) -> Vec<String> {
    let text = fs::read_to_string(workspace().join("ARCHITECTURE.md")).unwrap();
    let section = text.split_once(heading).unwrap().1.split("\n#").next().unwrap();
    let cells = section.lines().filter_map(|line| line.strip_prefix("| `")?.split(" |").next());
    cells.flat_map(|cell| cell.split(", ")).map(|name| name.trim_matches('`').to_owned()).collect()
}

/// The first word of each path that follows `prefix` in `code`, also inside the braces of a `use`.
fn named_after<'a>(prefix: &str, code: &'a str) -> Vec<&'a str> {
    let word = |text: &'a str| {
        text.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next()
    };
    let paths = code.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(word).collect()
}

/// Each module in `folder`, whose path is `path`, uses only those that stand above it under `heading`.
fn assert_layered(folder: &str, path: &str, heading: &str) {
    let (folder, order, mut seen) = (workspace().join(folder), documented(heading), Vec::new());
    for file in WalkDir::new(&folder)
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|file| file.is_file())
    {
        let parts: Vec<_> =
            file.strip_prefix(&folder).unwrap().with_extension("").iter().map(|it| it.to_owned()).collect();
        let module = parts[0].to_str().unwrap();
        if ["lib", "main", "mod"].contains(&module) || parts.iter().any(|part| part == "tests") {
            continue;
        }
        let place = order
            .iter()
            .position(|name| name == module)
            .unwrap_or_else(|| panic!("`{module}` is not in the table"));
        let text = fs::read_to_string(&file).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let depth = parts.len() - usize::from(parts.last().unwrap() == "mod");
        for used in [path, &"super::".repeat(depth)].into_iter().flat_map(|prefix| named_after(prefix, code))
        {
            assert!(
                !order[place + 1..].iter().any(|later| later == used),
                "{} uses `{used}`",
                file.display()
            );
        }
        seen.push(module.to_owned());
    }
    assert!(
        order.iter().all(|name| seen.contains(name)),
        "the table has a module that is not there: {order:?}"
    );
}

#[test]
fn the_sandbox_has_no_import_cycle() {
    assert_layered("sandbox/src", "crate::", "## `sandbox`");
    assert_layered("sandbox/src/window", "crate::window::", "### The window");
}

#[test]
fn the_referee_and_the_simulation_know_nothing_of_each_other() {
    for (module, other) in [("referee", "simulation"), ("simulation", "referee")] {
        for file in WalkDir::new(workspace().join("sandbox/src").join(module)) {
            let code = fs::read_to_string(file.unwrap().path()).unwrap_or_default();
            assert!(!named_after("crate::", &code).contains(&other), "`{module}` uses `{other}`");
        }
    }
}

#[test]
fn paths_are_found_inside_braces() {
    assert_eq!(named_after("crate::", "use crate::{a::B, c};\nlet x = crate::d::e();"), ["a", "c", "d"]);
}
