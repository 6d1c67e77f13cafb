//! Dropping, importing, reloading and saving, and what outlives the window.

use super::*;
use std::time::Duration;

const MAP: &str = r#"<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
<layer name="ground" width="3" height="2"><data encoding="csv">0,0,0,1,1,1</data></layer>
<layer name="decoration" width="3" height="2"><data encoding="csv">0,0,1,0,0,0</data></layer>
</map>"#;

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn drop_file(window: &mut Window, path: &Path) {
    window.input_mut().dropped_files.push(Arc::new(Dropped(path.to_owned())));
    window.run_steps(3);
}

fn rewrite(window: &mut Window, path: &Path, text: &str) {
    fs::write(path, text).unwrap();
    window.run_steps(3);
}

fn cells(window: &Window) -> usize {
    let crate::terrain::Terrain::Dim2(terrain) = window.state().session.terrain() else { panic!("2D") };
    terrain.parts.len()
}

fn with_desk(source: impl AsRef<Path>, folder: &TempDir) -> Window {
    open(
        Harness::builder(),
        source.as_ref(),
        Platform { folder: Some(folder.path().join("platform")), ..Platform::default() },
    )
}

fn close(window: &mut Window) {
    let viewport = window.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
    viewport.events.push(egui::ViewportEvent::Close);
    window.run_steps(3);
}

fn recovery_files(window: &mut Window, folder: &TempDir) -> usize {
    while window.state().is_writing_recovery() {
        window.step();
    }
    fs::read_dir(folder.path().join("platform/recovery")).map_or(0, Iterator::count)
}

#[test]
fn a_dropped_level_shows_its_report_and_an_override_lasts() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("cave.tmx");
    fs::write(&map, MAP).unwrap();
    let mut window = window();
    drop_file(&mut window, &map);
    assert_eq!(cells(&window), 3);
    window.get_by_label_contains("Take decoration").click();
    window.run_steps(3);
    click(&mut window, "solid");
    assert_eq!(cells(&window), 4);
    assert_eq!(cells(&window_on(&map)), 4);
    assert_eq!(fs::read_to_string(&map).unwrap(), MAP);
    rewrite(&mut window, &map, &MAP.replace("0,0,0,1,1,1", "1,0,0,1,1,1 "));
    assert_eq!(cells(&window), 5);
}

#[test]
fn a_level_with_no_ground_opens_once_its_layer_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("cave.tmx");
    fs::write(&map, MAP.replace("ground", "water").replace("decoration", "lava")).unwrap();
    let mut window = window();
    drop_file(&mut window, &map);
    for layer in ["no such layer", "water"] {
        window.get_by_label_contains("nothing in it was taken as solid");
        assert!(!surefoot_scenes::Overrides::file_for(&map).exists());
        type_into(&mut window, "Solid layer", layer);
        click(&mut window, "Import again");
    }
    window.get_by_label_contains("Take lava");
    assert_eq!((cells(&window), cells(&window_on(&map))), (3, 3));
}

#[test]
fn a_level_that_was_refused_at_the_start_opens_by_typing_its_layer() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("cave.tmx");
    fs::write(&map, MAP.replace("ground", "water").replace("decoration", "lava")).unwrap();
    let error = Scene::open(&map).unwrap_err();
    assert!(crate::window::can_rescue(&map, &error));
    let mut window = window();
    window.state_mut().refuse(&map, &error);
    window.run_steps(3);
    window.input_mut().events.push(egui::Event::Text("water".into()));
    window.step();
    press(&mut window, Key::Enter);
    assert_eq!(cells(&window), 3);
}

/// The script takes far longer to run than a frame waits.
fn slow_file(folder: &TempDir) -> PathBuf {
    let path = folder.path().join("slow.toml");
    let header = "format = 1\nhz = 2000\nduration = 30";
    fs::write(&path, FLOOR.replace("format = 1", header) + "[[input]]\nat = 0\njump = true").unwrap();
    path
}

#[test]
fn frames_go_on_while_a_file_is_opened_and_that_can_be_cancelled() {
    let folder = tempfile::tempdir().unwrap();
    let (slow, mut window) = (slow_file(&folder), window());
    for (is_cancelled, name) in [(true, "Playground"), (false, "slow")] {
        window.state_mut().patience = Duration::ZERO;
        drop_file(&mut window, &slow);
        window.get_by_label("Opening…");
        if is_cancelled {
            press(&mut window, Key::Escape);
        }
        window.state_mut().patience = Duration::MAX;
        window.run_steps(2);
        assert_eq!(window.state().session.scene().name, name);
        assert!(window.query_by_label("Opening…").is_none());
    }
}

#[test]
fn a_reload_keeps_the_camera_the_tuning_and_the_recording() {
    let (_folder, level) = floor_file();
    let mut window = window_on(&level);
    hold(&mut window, Key::D, 60);
    click(&mut window, "Pause");
    slide(&mut window, "speed", 9.0);
    let view = window.get_by_label("rays view").rect();
    drag(&mut window, view.center(), view.left_center());
    let (cameras, end) = (window.state().cameras, tick(&window));

    rewrite(&mut window, &level, &FLOOR[..FLOOR.len() - 9]);
    window.get_by_label_contains("last good version");
    window.get_by_label_contains("level.toml:10");
    assert!(last_x(&window) > 5.0);

    rewrite(
        &mut window,
        &level,
        &format!("{FLOOR}[[solid]]\nbox = [[3, 0], [4, 9]]\n[motor]\njump_height = 2"),
    );
    assert!(window.query_by_label_contains("last good version").is_none());
    assert!((last_x(&window) - 2.5).abs() < 0.02);
    assert_eq!((setting(&window, "speed"), setting(&window, "jump_height")), (9.0, 2.0));
    assert_eq!((window.state().cameras, tick(&window)), (cameras, end));
}

#[test]
fn neither_edits_nor_a_changed_file_are_lost_without_a_question() {
    let (_folder, level) = floor_file();
    let mut window = window_on(&level);
    draw_wall(&mut window);
    let theirs = FLOOR.replace("40", "400");
    rewrite(&mut window, &level, &theirs);
    window.get_by_label("Reload and lose my edits");
    assert_eq!(cells(&window), 2);
    click(&mut window, "Save");
    click(&mut window, "Cancel");
    assert_eq!(fs::read_to_string(&level).unwrap(), theirs);
    click(&mut window, "Save");
    click(&mut window, "Overwrite");
    assert_eq!(cells(&window_on(&level)), 2);
    assert!(window.query_by_label_contains("changed on disk").is_none());
}

#[test]
fn closing_asks_first_and_leaves_no_recovery_file() {
    let (folder, level) = floor_file();
    let mut window = with_desk(&level, &folder);
    slide(&mut window, "speed", 9.0);
    close(&mut window);
    click(&mut window, "Cancel");
    assert_eq!(recovery_files(&mut window, &folder), 2);
    close(&mut window);
    click(&mut window, "Save changes");
    assert!(fs::read_to_string(&level).unwrap().contains("speed = 9"));
    assert_eq!(recovery_files(&mut window, &folder), 0);
}

#[test]
fn a_crash_leaves_work_that_the_next_window_restores() {
    let (folder, level) = floor_file();
    let mut crashed = with_desk(&level, &folder);
    draw_wall(&mut crashed);
    assert_eq!(recovery_files(&mut crashed, &folder), 2);
    assert!(with_desk("playground", &folder).query_by_label("Restore").is_none(), "its window is alive");
    drop(crashed);

    let mut window = with_desk("playground", &folder);
    for label in ["Restore", "Save", "Write file", "Overwrite"] {
        click(&mut window, label);
    }
    assert!(fs::read_to_string(&level).unwrap().contains("# by the door"));
    assert_eq!(cells(&window_on(&level)), 2);
    assert_eq!(recovery_files(&mut window, &folder), 0);
}

#[test]
fn the_layout_and_the_recent_files_are_remembered() {
    let (folder, level) = floor_file();
    let mut first = with_desk(&level, &folder);
    click(&mut first, "Overlaid");
    open_tab(&mut first, "Hunt");

    let mut window = with_desk("playground", &folder);
    window.get_by_label("Start hunt");
    window.get_by_label("overlaid view");
    click(&mut window, "Scenes…");
    click(&mut window, &format!("Open {}", level.display()));
    assert_eq!(window.state().session.scene().name, "level");
}

#[test]
fn a_path_typed_into_the_search_opens_its_file() {
    let (_folder, level) = floor_file();
    let mut window = window();
    click(&mut window, "Scenes…");
    type_into(&mut window, "Search", level.to_str().unwrap());
    press(&mut window, Key::Enter);
    assert_eq!(window.state().project.origin(), Some(level.as_path()));
}
