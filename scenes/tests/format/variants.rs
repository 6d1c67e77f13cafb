//! Variants: reading them, naming them, and saving changes to them.

use std::path::Path;
use surefoot_controller::{dim2, dim3};
use surefoot_scenes::{ControllerName, Document, Edition, Group, Scene};

const FLOATY: &str = r#"format = 1
referee = 2
compare = ["floaty", "shape-cast"]
known_failing = ["rapier", "floaty"]

[character]
spawn = [0, 0]

[motor]
speed = 8
time_to_apex = 0.3

# A longer jump.
[[variant]]
name = "floaty"
controller = "shape-cast"
hz = 144

[variant.motor]
time_to_apex = 0.6 # slow
wall_jump = true

[variant.character]
size = [0.5, 2]
"#;

fn error(text: &str) -> String {
    Scene::parse(text, "bad.toml").expect_err(text).to_string()
}

#[test]
fn a_variant_lies_key_by_key_over_the_scene() {
    let scene = Scene::parse(FLOATY, "floaty.toml").unwrap();
    let floaty = scene.variant("floaty").unwrap();
    assert_eq!(
        (floaty.controller, floaty.hz, scene.referee),
        (ControllerName::ShapeCast, Some(144.0), Edition::Second)
    );
    let dim2::Settings { size, motor, .. } = floaty.tuning.over(&scene.tuning).settings();
    assert_eq!((motor.speed, motor.time_to_apex, motor.wall_jump), (8.0, 0.6, true));
    assert_eq!(size.to_array(), [0.5, 2.0]);
    assert_eq!(Scene::parse(&scene.to_toml(), "floaty.toml").unwrap(), scene);
}

#[test]
fn a_variant_may_put_a_setting_back_to_its_default() {
    let text = "format = 1\ndimensions = 3\ncharacter.spawn = [0, 0, 0]\nclimb.climb_speed = 5\n\
                [[variant]]\nname = 'slow'\ncontroller = 'climb'\nclimb.climb_speed = 2";
    let scene = Scene::parse(&Scene::parse(text, "a.toml").unwrap().to_toml(), "a.toml").unwrap();
    let settings: dim3::Settings = scene.variants[0].tuning.over(&scene.tuning).settings();
    assert_eq!(settings, dim3::Settings::default());
}

#[test]
fn lists_keep_variants_in_their_places_and_out_of_the_public_fields() {
    let scene = Scene::parse(FLOATY, "floaty.toml").unwrap();
    assert_eq!(scene.default_names(), ["floaty", "shape-cast"]);
    assert_eq!(scene.known_failing_names(), ["rapier", "floaty"]);
    assert_eq!(
        (scene.compare, scene.known_failing),
        (vec![ControllerName::ShapeCast], vec![ControllerName::Rapier])
    );
}

#[test]
fn mistakes_in_a_variant_are_named_once() {
    for (from, to, words) in [
        ("[\"floaty\",", "[\"flaoty\",", "did you mean `floaty`?"),
        ("controller = \"shape-cast\"", "controller = \"climb\"", "unknown name `climb`"),
        ("hz = 144", "hz = 0", "`hz` is out of range"),
        ("wall_jump =", "wal_jump =", "did you mean `wall_jump`?"),
        ("size = [0.5, 2]", "spawn = [1, 1]", "unknown key `spawn`"),
        ("size = [0.5, 2]", "size = [1, 1]\n[variant.rays]\nskin = 0.3", "a quarter or more"),
        ("referee = 2", "referee = 3", "from 1 to 2"),
    ] {
        let error = Scene::parse(&FLOATY.replace(from, to), "bad.toml").unwrap_err();
        assert!(error.to_string().contains(words) && error.lines().count() == 1, "{error}");
    }
    let named = |name: &str| error(&FLOATY.replace("floaty", name));
    assert!(named("rays").contains("is taken") && named("climb").contains("is taken"));
    assert!(named("=cmd()").contains("spreadsheet") && named("a\\u001b").contains("codes"));
    assert!(
        error(&format!("{FLOATY}[[variant]]\nname = 'floaty'\ncontroller = 'rays'")).contains("is taken")
    );
}

#[test]
fn a_setting_under_a_variant_is_sent_to_the_variants_own_table() {
    assert!(error(&FLOATY.replace("hz = 144", "coyote_time = 0")).contains("move it to [variant.motor]"));
}

#[test]
fn a_variant_with_no_tick_to_run_is_refused() {
    let brief = FLOATY.replace("hz = 144", "hz = 4").replace("referee = 2", "duration = 0.1");
    assert!(error(&brief).contains("has no tick"));
}

#[test]
fn saving_a_tuned_variant_keeps_the_rest_of_its_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("floaty.toml");
    std::fs::write(&path, FLOATY).unwrap();
    let document = Document::open(&path).unwrap();
    let mut scene = document.scene().clone();
    let tuning = &mut scene.variants[0].tuning;
    *tuning =
        tuning.clone().with(Group::Motor, "time_to_apex", Some(0.7)).with(Group::Motor, "wall_jump", None);
    let expected = FLOATY.replace("0.6", "0.7").replace("wall_jump = true\n", "");
    assert_eq!(document.text_at(Path::new(&path), &scene).unwrap(), expected);
}
