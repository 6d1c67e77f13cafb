//! A level designer's ordinary jobs.

use super::*;
use crate::window::request::{Departure, Request};
use surefoot_scenes::{Level, Level2d};

const CAVE: &str = "<map width='9' height='2' tilewidth='8' tileheight='8'>\
    <layer name='Ground'><data encoding='csv'>0,0,0,0,0,0,0,0,0,1,1,1,1,1,1,1,1,1</data></layer>\
    <layer name='Stuff'><data encoding='csv'>0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0</data></layer></map>";

fn plane(window: &Window) -> &Level2d {
    let Level::Dim2(level) = &window.state().project.scene().level else { panic!("not 2D") };
    level
}

fn ask(window: &mut Window, request: Request) {
    let context = window.ctx.clone();
    window.state_mut().apply(&context, request);
    window.run_steps(3);
}

fn from_file_menu(window: &mut Window, entry: &str) {
    click(window, "File");
    click(window, entry);
}

#[test]
fn a_saved_scene_keeps_following_its_level_and_an_override_can_be_undone() {
    let folder = tempfile::tempdir().unwrap();
    let (level, scene) = (folder.path().join("cave.tmx"), folder.path().join("cave.toml"));
    fs::write(&level, CAVE).unwrap();
    let mut window = window_on(&level);
    for hazards in [0, 1] {
        click(&mut window, "Take Stuff/tiles as");
        click(&mut window, "hazard");
        assert_eq!(plane(&window).zones.hazards.len(), 1);
        (hazards..1).for_each(|_| ask(&mut window, Request::Undo));
        assert_eq!(
            (plane(&window).zones.hazards.len(), level.with_added_extension("surefoot").exists()),
            (hazards, hazards == 1)
        );
    }
    slide(&mut window, "speed", 9.0);
    click(&mut window, "Save");
    click(&mut window, "Write file");
    let text = fs::read_to_string(&scene).unwrap();
    assert!(
        text.contains("level = \"cave.tmx\"")
            && text.contains("hazard = [\"Stuff/tiles\"]")
            && !text.contains("[[solid]]"),
        "{text}"
    );

    draw_wall(&mut window);
    fs::write(&level, CAVE.replace("0,1,0,0,0,0,0,0,0,0,0,0<", "0,0,0,0,0,0,0,0,0,0,0,0<") + " ").unwrap();
    window.run_steps(3);
    assert_eq!(
        (plane(&window).zones.hazards.len(), plane(&window).solids.len(), setting(&window, "speed")),
        (0, 2, 9.0)
    );
}

#[test]
fn a_shared_moment_opens_elsewhere_at_its_tick_and_playing_from_a_click_is_no_edit() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("cave.tmx"), CAVE).unwrap();
    let mut window = window_on(folder.path().join("cave.tmx"));
    window.get_by_label("overlaid view").click_secondary();
    window.run_steps(3);
    window.get_by_label("From the spawn");
    assert!(!window.state().project.is_unsaved());
    hold(&mut window, Key::D, 10);
    click(&mut window, "Pause");
    press(&mut window, Key::Comma);
    press(&mut window, Key::F9);
    let copy = elsewhere.path().join("bug.toml");
    fs::rename(folder.path().join("cave-moment-1.toml"), &copy).unwrap();
    drop(folder);
    let mut opened = window_on("playground");
    ask(&mut opened, Request::Leave(Departure::File(copy)));
    assert_eq!((tick(&opened), hashes(&opened)), (tick(&window), hashes(&window)));
}

#[test]
fn saving_offers_to_keep_a_recording() {
    let (_folder, level) = floor_file();
    let mut window = window_on(&level);
    hold(&mut window, Key::D, 30);
    slide(&mut window, "speed", 9.0);
    click(&mut window, "Save");
    click(&mut window, "Save it as the script");
    assert_eq!(Scene::load(&level).unwrap().inputs[0].held.x, 1.0);
}

#[test]
fn a_failing_test_opens_at_its_tick_and_its_expectation_can_be_removed() {
    let (_folder, level) = floor_file();
    fs::write(&level, format!("{FLOOR}[[expect]]\nat = 1\nx = [4, 5]")).unwrap();
    let mut window = window();
    ask(&mut window, Request::Leave(Departure::File(level)));
    assert_eq!((tick(&window), &*panes(&window)[0].standing.headline), (60, "fails"));
    open_tab(&mut window, "Test");
    window.get_by_label("rays fails");
    click(&mut window, "Remove the scene's expectation 1");
    assert_eq!(panes(&window)[0].standing.headline, "no faults");
}

#[test]
fn a_2d_level_is_made_from_nothing() {
    let mut window = window();
    from_file_menu(&mut window, "New 2D");
    type_into(&mut window, "Title of the scene", "Pit");
    let middle = window.get_by_label("overlaid view").rect().center();
    for (tool, x) in [("Spring", -200.0), ("Checkpoint", 200.0), ("Hazard", 80.0)] {
        click(&mut window, tool);
        drag(&mut window, middle + vec2(x, -60.0), middle + vec2(x + 50.0, -10.0));
    }
    click(&mut window, "Duplicate");
    let copied = window.state().workbench.editor.copy(window.state().project.scene()).unwrap();
    ask(&mut window, Request::Paste(copied));
    let zones = &plane(&window).zones;
    assert_eq!(
        (zones.springs.len(), zones.checkpoints.len(), &*window.state().project.scene().name),
        (1, 1, "Pit")
    );
    let lefts =
        Vec::from_iter(zones.hazards.iter().map(|it| it.bounds().min.x - zones.hazards[0].bounds().min.x));
    assert_eq!(lefts, [0.0, 1.0, 2.0]);
}

#[test]
fn a_3d_level_is_made_from_nothing() {
    let mut window = window();
    from_file_menu(&mut window, "New 3D");
    click(&mut window, "Ramp");
    let top = window.get_by_label("High side of y").rect().center();
    drag(&mut window, top, top - vec2(0.0, 80.0));
    let Level::Dim3(level) = &window.state().project.scene().level else { panic!("not 3D") };
    let [min, max] = level.solids[1].shape.bounds();
    assert!(min.y == 0.0 && max.y > 1.0 && max.y % 0.5 == 0.0, "{min} {max}");
}

#[test]
fn a_finding_has_a_way_back_to_the_recording() {
    let mut window = window();
    hold(&mut window, Key::D, 30);
    click(&mut window, "Pause");
    let before = hashes(&window);
    ask(&mut window, Request::Leave(Departure::Finding(Arc::new(Scene::open("crack").unwrap()))));
    assert_ne!(hashes(&window), before);
    click(&mut window, "Back");
    assert_eq!(hashes(&window), before);
}

#[test]
fn the_jump_is_tuned_by_its_apex_and_a_focused_slider_keeps_the_arrows() {
    let mut window = window();
    open_tab(&mut window, "Tune");
    let (apex, height) =
        (window.get_by_label("Apex of the jump").rect().center(), setting(&window, "jump_height"));
    drag(&mut window, apex, apex - vec2(0.0, 20.0));
    assert!(setting(&window, "jump_height") > height + 1.0);
    window.get_by_role_and_label(Role::Slider, "speed").focus();
    window.step();
    hold(&mut window, Key::ArrowRight, 10);
    assert!(window.state().session.play_by_hand().is_none());
}
