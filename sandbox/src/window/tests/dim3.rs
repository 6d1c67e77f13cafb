//! What only a 3D scene has in the workbench and among the panes.

use super::tools::save_test;
use super::*;
use crate::draw::dim3::tests::YARD;
use crate::record::BodyId;
use crate::window::session::Command;
use surefoot_scenes::{Level, Level3d, Shape3d};

/// A window on [`YARD`] and `more`, with its folder and its file.
fn yard(more: &str) -> (Window, TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("yard.toml");
    let mesh = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/released/0.1/tower.gltf");
    fs::copy(mesh, folder.path().join("tower.gltf")).unwrap();
    fs::write(&path, format!("{YARD}{more}")).unwrap();
    (window_on(&path), folder, path)
}

fn level_of(scene: Scene) -> Level3d {
    let Level::Dim3(level) = scene.level else { panic!("a 3D scene") };
    level
}

fn select(window: &mut Window, body: BodyId) {
    window.state_mut().workbench.editor.selected = Some(body);
    window.run_steps(3);
}

fn set(window: &mut Window, label: &str, value: f64) {
    window.get_by_label(label).set_value_accesskit(value);
    window.run_steps(3);
}

#[test]
fn crates_walkers_spin_and_a_meshs_place_are_edited_and_saved() {
    let (mut window, _folder, path) = yard("\n[[solid]]\nmesh = 'tower.gltf'\noffset = [0, 0, -40]\n");
    open_tab(&mut window, "Edit");
    click(&mut window, "Crate");
    set(&mut window, "mass x", 75.0);
    click(&mut window, "Walker");
    set(&mut window, "facing x", 90.0);
    select(&mut window, BodyId::Walker(0));
    click(&mut window, "Delete");
    select(&mut window, BodyId::Solid(3));
    for (label, value) in [("spin x", 10.0), ("scale x", 0.5), ("yaw x", 30.0), ("offset x", 2.0)] {
        set(&mut window, label, value);
    }
    set(&mut window, "offset y", 1e7);
    assert!(window.state().workbench.refusal.is_some());
    click(&mut window, "Save");

    let saved = Scene::load(&path).unwrap();
    assert!(saved.expectations[0].no_event.is_some());
    let level = level_of(saved);
    assert_eq!(Vec::from_iter(level.crates.iter().map(|each| each.mass)), [20.0, 75.0]);
    assert_eq!(Vec::from_iter(level.walkers.iter().map(|walker| walker.facing)), [90.0]);
    let Shape3d::Mesh(mesh) = &level.solids[3].shape else { panic!("a mesh") };
    let placing = mesh.placing();
    assert_eq!((level.solids[3].spin, placing.scale, placing.yaw), (10.0, 0.5, 30.0));
    assert_eq!(placing.offset.to_array(), [2.0, 0.0, -40.0]);
}

#[test]
fn a_test_from_a_later_tick_has_the_walker_and_the_crate_where_they_were() {
    let (mut window, folder, _) = yard("\n[[solid]]\nbox = [[1.5, 0, -2], [2.5, 2, -1]]\n");
    click(&mut window, "Watch script");
    open_tab(&mut window, "Test");
    press(&mut window, Key::End);
    click(&mut window, "Step back");
    click(&mut window, "Start here");
    let was = panes(&window)[0].recording().actors_at(tick(&window)).to_vec();
    let test = save_test(&mut window, &folder.path().join("later.toml"));
    assert_eq!(test.last_tick(), 1);
    let level = level_of(test);
    let (walker, pushed) = (level.walkers[0], level.crates[0]);
    assert!(walker.spawn.distance(was[0].with_y(0.0)) < 0.05 && walker.speed == -1.0, "{walker:?}");
    assert!(pushed.min.midpoint(pushed.max).distance(was[1]) < 1e-6 && pushed.max.z < 1.0, "{pushed:?}");
}

#[test]
fn the_tutorials_key_leaves_the_climbers_alone() {
    let mut window = window_on("course");
    press(&mut window, Key::C);
    assert_eq!(window.state().session.lineup(), ["climb", "climb-classic", "rapier-3d"]);
}

#[test]
fn an_overlay_points_to_a_character_that_is_out_of_view() {
    let mut window = window_on("course");
    click(&mut window, "Watch script");
    press(&mut window, Key::O);
    assert!(window.query_by_label("rapier-3d, out of view").is_none());
    window.state_mut().session.apply(Command::Seek(15 * 60));
    window.run_steps(3);
    window.get_by_role_and_label(Role::Status, "rapier-3d, out of view");
    press(&mut window, Key::O);
    assert!(window.query_by_label_contains("out of view").is_none());
}
