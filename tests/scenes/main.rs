//! One test for each bundled scene file.
//!
//! Every controller and variant runs the scene as it is written, and must give its pinned hash. Each one in
//! `compare`, or with no `compare` all that it is meant for, must pass unless `known_failing` names it.
//!
//! Our own controllers must also pass its mirror image and other tick rates. That would mean nothing
//! for the others: a classic's jump depends on the tick rate and its rays on the direction, rapier's
//! stalls come and go with rounding, and `known_failing` speaks only of the scene as written.

mod hashes;
mod mirror;

use libtest_mimic::{Failed, Trial};
use std::path::Path;
use std::process::ExitCode;
use surefoot_sandbox::{Verdict, run_scene, run_variant};
use surefoot_scenes::{Bundled, ControllerName, Edition, Scene};

const OTHER_RATES: [f64; 2] = [30.0, 144.0];

fn main() -> ExitCode {
    hashes::report_platform();
    let mut trials = surefoot_tests::trials_of_each_file(&["scenes/2d", "scenes/3d"], test_scene);
    trials.push(Trial::test("hashes::no_line_is_stale", hashes::check_file));
    let code = surefoot_tests::run(trials);
    hashes::save_if_renewing();
    code
}

fn test_scene(path: &Path) -> Result<(), Failed> {
    let scene = Scene::load(path)?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    check_file(&name, &scene)?;
    let mut verdicts: Vec<_> = scene.names().iter().map(|name| run_variant(&scene, name)).collect();
    let changed_hashes = hashes::differences(&name, &verdicts);
    verdicts.retain(|verdict| scene.intended_names().iter().any(|name| name == verdict.name()));
    let mut surprises = surprises("as written", &verdicts);
    let ours: Vec<_> = scene.controllers().iter().copied().filter(|&name| is_ours(name)).collect();
    for (label, version) in versions(&scene) {
        let verdicts: Vec<_> = ours.iter().map(|&controller| run_scene(&version, controller)).collect();
        surprises.extend(self::surprises(&label, &verdicts));
    }
    surprises.extend(changed_hashes);
    if surprises.is_empty() { Ok(()) } else { Err(surprises.join("\n").into()) }
}

fn is_ours(name: ControllerName) -> bool {
    use ControllerName::*;
    !matches!(name, Rapier | RaysClassic | ShapeCastClassic | ClimbClassic | Rapier3d)
}

/// The rules that a bundled scene's file keeps.
fn check_file(name: &str, scene: &Scene) -> Result<(), Failed> {
    let bundled = Bundled::named(name).ok_or("the file is not compiled in")?;
    let rules = [
        (bundled.load()? == *scene, "another bundled scene has its name"),
        (!scene.about.is_empty(), "it has no `about`"),
        (scene.referee == Edition::LATEST, "it does not ask for the latest referee"),
        (!scene.known_failing.iter().copied().any(is_ours), "`known_failing` names one of our controllers"),
        (
            bundled.group() != "faults" || fails_its_classic(name, scene),
            "the classic that it is named after passes",
        ),
    ];
    rules.into_iter().find(|(kept, _)| !kept).map_or(Ok(()), |(_, broken)| Err(broken.into()))
}

/// Whether a scene called `rays-…`, `shape-cast-…` or `climb-…` shows a fault of that classic.
fn fails_its_classic(name: &str, scene: &Scene) -> bool {
    let mut classics =
        scene.known_failing.iter().filter_map(|failing| failing.name().strip_suffix("classic"));
    classics.any(|prefix| name.starts_with(prefix))
}

/// The scene and its mirror image at each rate, but for the scene as written.
fn versions(scene: &Scene) -> Vec<(String, Scene)> {
    let mirrored = mirror::mirrored(scene).map(|image| ("mirrored", image));
    let mut versions = Vec::new();
    for (side, image) in [("unmirrored", scene.clone())].into_iter().chain(mirrored) {
        for hz in [scene.hz].into_iter().chain(OTHER_RATES) {
            let mut version = image.clone();
            version.hz = hz;
            versions.push((format!("{side} at {hz} Hz"), version));
        }
    }
    versions.retain(|(_, version)| version != scene);
    versions
}

fn surprises(label: &str, verdicts: &[Verdict]) -> Vec<String> {
    verdicts
        .iter()
        .filter(|verdict| !verdict.is_as_expected())
        .map(|verdict| format!("{label}, {verdict}"))
        .collect()
}
