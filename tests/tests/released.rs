//! The files in `released/0.1` open whole, and have the verdicts that they had in that release.

use ControllerName::{Climb, Rays, RaysClassic, ShapeCast, ShapeCastClassic};
use std::path::{Path, PathBuf};
use surefoot_controller::dim2::Role;
use surefoot_controller::glam::DVec2;
use surefoot_sandbox::run_scene;
use surefoot_scenes::{ControllerName, Level, Piece, Scene, Solid};
use toml::Value;

const SCENES: [&str; 4] = ["side-on.toml", "goals.toml", "climbing.toml", "falls-short.toml"];

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("released/0.1").join(name)
}

fn load(name: &str) -> Scene {
    Scene::load(path(name)).unwrap_or_else(|error| panic!("{error}"))
}

/// Requires `written` to have each value of `given`. It may have more keys.
fn assert_kept(given: &Value, written: Option<&Value>, key: &str) {
    match (given, written) {
        (Value::Table(given), Some(written)) => {
            given
                .iter()
                .for_each(|(name, value)| assert_kept(value, written.get(name), &format!("{key}.{name}")));
        }
        (Value::Array(given), Some(Value::Array(written))) if given.len() == written.len() => {
            given.iter().zip(written).for_each(|(given, written)| assert_kept(given, Some(written), key));
        }
        _ => assert_eq!(Some(given), written, "{key}"),
    }
}

/// `to_toml` has only the model to write from, and no key in these files is at its default.
#[test]
fn every_value_reaches_the_model_and_is_written_again() {
    for name in SCENES {
        let (given, scene) = (std::fs::read_to_string(path(name)).unwrap(), load(name));
        let written = scene.to_toml();
        assert_kept(&toml::from_str(&given).unwrap(), Some(&toml::from_str(&written).unwrap()), name);
        assert_eq!(Scene::parse(&written, path(name)).unwrap(), scene, "{name}");
    }
}

#[test]
fn the_mesh_has_its_triangles_and_one_climbable_node() {
    let Level::Dim3(level) = load("climbing.toml").level else { panic!("not 3D") };
    let faces = level.solids[1].faces();
    assert_eq!(faces.len(), 24);
    for face in faces {
        assert_eq!(face.climbable, face.corners[0].z < 5.0, "only the tower is climbable: {face:?}");
    }
}

#[test]
fn the_level_follows_each_of_its_overrides() {
    let scene = load("cave.ldtk");
    assert_eq!(Scene::parse(&scene.to_toml(), "cave.toml").unwrap(), scene);
    let Level::Dim2(level) = scene.level else { panic!("not 2D") };
    let parts: Vec<_> = level.solids.iter().flat_map(Solid::parts).collect();
    let (solid, one_way): (Vec<_>, Vec<_>) = parts.iter().partition(|part| part.role == Role::Solid);
    let floor = Piece::Box { min: DVec2::new(0.0, -4.0), max: DVec2::new(6.0, -3.0) };
    assert_eq!(
        Vec::from_iter(solid.iter().map(|part| &part.piece)),
        [&floor],
        "one level, merged, with no wall"
    );
    assert_eq!(Vec::from_iter(one_way.iter().map(|part| part.role)), [Role::OneWay]);
    let ladders = Vec::from_iter(level.ladders.iter().map(|ladder| [ladder.min, ladder.max]));
    assert_eq!(ladders, [[DVec2::new(5.0, -3.0), DVec2::new(6.0, -1.0)]]);
    assert_eq!(level.spawn, DVec2::new(3.5, -3.0));
}

#[test]
fn the_verdicts_are_as_released() {
    let passes = [
        ("side-on.toml", &[Rays, ShapeCast][..]),
        ("goals.toml", &[Rays, ShapeCast]),
        ("cave.ldtk", &[Rays, ShapeCast]),
        ("climbing.toml", &[Climb]),
    ];
    let known_failures =
        [("side-on.toml", &[RaysClassic, ShapeCastClassic][..]), ("falls-short.toml", &[Climb])];
    for (runs, passed) in [(&passes[..], true), (&known_failures[..], false)] {
        for (name, controllers) in runs {
            for &controller in *controllers {
                let verdict = run_scene(&load(name), controller);
                assert!(verdict.passed() == passed && verdict.is_as_expected(), "{name}, {verdict}");
            }
        }
    }
}
