use super::*;
use crate::record::BodyId;
use surefoot_controller::glam::dvec2;
use surefoot_scenes::{ControllerName, Entry, Group, Level, Shape, Solid, Tuning, Variant};

/// Every setting of a level, moved off its default.
fn all_changed(level: &Level) -> Tuning {
    let changed = level.entries(&Tuning::default()).into_iter().fold(Tuning::default(), |tuning, entry| {
        let Entry { group, setting, value } = entry;
        let (&low, &high) = (setting.usual.start(), setting.usual.end());
        tuning.with(group, setting.key, Some(if value == Some(high) { low } else { high }))
    });
    // A crouch has to be lower than the character, and a capsule's no lower than it is wide.
    let crouch = changed.get(Group::Body, "radius").map_or(0.9, |radius| 2.0 * radius);
    let changed = changed.with(Group::Body, "crouch_height", Some(crouch));
    assert_eq!(level.given_entries(&changed).count(), level.entries(&changed).len());
    changed
}

#[test]
fn a_tuned_pane_becomes_a_variant_whose_name_can_change() {
    let mut project = Project::new(Document::open("variants").unwrap());
    let lineup = |project: &Project| project.scene().default_names();
    let (old, mut variant) = (lineup(&project), project.scene().variant("floaty").unwrap().clone());
    let pane = old.iter().position(|name| name == "floaty").unwrap();
    variant.name = "rays".into();
    let renamed = |variant: &Variant| Edit::Pane { lineup: old.clone(), pane, variant: variant.clone() };
    assert!(project.edit(renamed(&variant)).unwrap_err().contains("is taken"));
    variant.name = "moon".into();
    project.edit(renamed(&variant)).unwrap();
    assert!(lineup(&project)[pane] == "moon" && project.scene().variant("floaty").is_none());
    let added = Variant::new("new", ControllerName::Rapier);
    project.edit(Edit::Pane { lineup: vec!["rapier".into(); 2], pane: 1, variant: added }).unwrap();
    assert_eq!(lineup(&project), ["rapier", "new"]);
}

#[test]
fn copied_toml_reads_back_as_the_same_settings() {
    for (name, header, spawn) in [("playground", "", "0, 0"), ("course", "dimensions = 3\n", "0, 0, 0")] {
        let level = Scene::open(name).unwrap().level;
        let tuning = all_changed(&level);
        let tables =
            to_toml(&level, &tuning).replace("[character]", &format!("[character]\nspawn = [{spawn}]"));
        let scene = Scene::parse(&format!("format = 1\n{header}{tables}"), "copy.toml").unwrap();
        assert_eq!(scene.tuning, tuning);
    }
}

#[test]
fn copied_rust_is_the_code_that_makes_the_settings() {
    macro_rules! with_text {
        ($settings:ident; $($line:stmt;)*) => {{
            $($line)*
            ($settings, concat!($(stringify!($line)),*))
        }};
    }
    let (settings, code) = with_text! { settings;
        let mut settings = surefoot_controller::dim2::Settings::default();
        settings.size = [0.5, 2.0].into();
        settings.motor.speed = 8.0;
        settings.motor.air_jumps = 2;
        settings.motor.wall_jump = true;
        settings.rays.max_climb_angle = Some(30.5);
    };
    let bare = |code: &str| code.replace([' ', '\n', ';'], "");
    assert_eq!(bare(&to_rust(&Level::Dim2(Default::default()), &Tuning::of(settings))), bare(code));
}

#[test]
fn every_preset_is_allowed_in_both_dimensions() {
    for name in ["playground", "course"] {
        let mut project = Project::new(Document::open(name).unwrap());
        for preset in &PRESETS {
            let tuning = preset.over(&project.scene().tuning, &project.scene().level);
            project.edit(Edit::Tune(tuning.clone())).unwrap();
            assert_eq!(project.scene().tuning, tuning);
        }
    }
}

#[test]
fn an_edit_that_could_not_be_saved_is_refused_with_its_cause() {
    let mut project = Project::new(Document::open("playground").unwrap());
    let bow_tie = vec![dvec2(0.0, 0.0), dvec2(2.0, 2.0), dvec2(2.0, 0.0), dvec2(0.0, 2.0)];
    let put = |shape| Edit::Put(BodyId::Solid(0), Item::Solid(Solid::new(shape)));
    assert!(project.edit(put(Shape::Polygon(bow_tie))).unwrap_err().contains("cross"));
    assert!(project.edit(put(Shape::Box { min: dvec2(0.0, 0.0), max: dvec2(0.0, 1.0) })).is_err());
    let thick = Tuning::default().with(Group::Rays, "skin", Some(5.0));
    assert!(project.edit(Edit::Tune(thick)).unwrap_err().starts_with("a `skin` of 5"));
    assert!(!project.is_unsaved());
}

#[test]
fn the_keys_of_a_mesh_are_checked_like_any_others() {
    const TRIANGLE: &str = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
            "min": [0, 0, 0], "max": [1, 0, 1]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "a.bin", "byteLength": 36}]}"#;
    let folder = tempfile::tempdir().unwrap();
    let corners = [0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0].map(f32::to_le_bytes);
    std::fs::write(folder.path().join("a.bin"), corners.as_flattened()).unwrap();
    std::fs::write(folder.path().join("a.gltf"), TRIANGLE).unwrap();
    let text = "format = 1\ndimensions = 3\ncharacter.spawn = [0, 0, 0]\n[[solid]]\nmesh = 'a.gltf'";
    let mut project = Project::new(Document::new(Scene::parse(text, folder.path().join("a.toml")).unwrap()));
    for (speed, is_allowed) in [(3.0, true), (-3.0, false)] {
        let Some(Item::Solid3d(mut solid)) = BodyId::Solid(0).find(&project.scene().level) else {
            panic!("3D")
        };
        solid.route.speed = speed;
        assert_eq!(project.edit(Edit::Put(BodyId::Solid(0), Item::Solid3d(solid))).is_ok(), is_allowed);
    }
}

#[test]
fn a_layer_that_misspells_an_ignored_one_is_refused() {
    let text = "format = 1\n[character]\nspawn = [0, 0]\nignore_layers = ['deco']";
    let mut project = Project::new(Document::new(Scene::parse(text, "level.toml").unwrap()));
    let mut solid = Solid::new(Shape::Box { min: dvec2(0.0, 0.0), max: dvec2(1.0, 1.0) });
    solid.layer = "Deco".into();
    assert!(
        project.edit(Edit::Put(BodyId::Solid(0), Item::Solid(solid))).unwrap_err().contains("ignore_layers")
    );
}

#[test]
fn a_test_that_starts_later_keeps_tuning_but_not_a_moved_spawn() {
    let mut project = Project::new(Document::open("playground").unwrap());
    let is_kept = |project: &Project| {
        let mut test = Scene::clone(project.scene());
        Edit::Put(BodyId::Spawn, Item::Spawn(dvec2(9.0, 9.0))).apply(&mut test);
        project.is_kept_in(&test)
    };
    project.edit(Edit::Tune(PRESETS[1].over(&project.scene().tuning, &project.scene().level))).unwrap();
    assert!(is_kept(&project) && !project.is_kept_in(project.document().scene()));
    project.edit(Edit::Put(BodyId::Spawn, Item::Spawn(dvec2(1.0, 5.0)))).unwrap();
    assert!(!is_kept(&project));
}

#[test]
fn a_gesture_is_one_step_of_the_history() {
    let mut project = Project::new(Document::open("playground").unwrap());
    (1..9).for_each(|x| project.edit(Edit::Put(BodyId::Spawn, Item::Spawn(dvec2(x.into(), 5.0)))).unwrap());
    project.undo();
    assert!(!project.is_unsaved() && !project.can_undo());
    project.redo();
    assert!(matches!(&project.scene().level, Level::Dim2(level) if level.spawn == dvec2(8.0, 5.0)));
}
