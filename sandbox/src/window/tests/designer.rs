//! A level designer's ordinary jobs.

use super::*;
use crate::draw::{Camera, Region};
use crate::terrain::Terrain;
use surefoot_scenes::{Level, Level2d};

const CAVE: &str = "<map width='9' height='2' tilewidth='8' tileheight='8'>\
    <layer name='Ground'><data encoding='csv'>0,0,0,0,0,0,0,0,0,1,1,1,1,1,1,1,1,1</data></layer>\
    <layer name='Stuff'><data encoding='csv'>0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0</data></layer></map>";

fn plane(window: &Window) -> &Level2d {
    let Level::Dim2(level) = &window.state().project.scene().level else { panic!("not 2D") };
    level
}

#[test]
fn a_click_on_anything_in_a_level_brings_its_row_to_the_top() {
    let folder = tempfile::tempdir().unwrap();
    let level = folder.path().join("cave.tmx");
    let key = "<objectgroup name='Things'><object name='Key' x='40' y='4'/></objectgroup></map>";
    fs::write(&level, CAVE.replace("</map>", key)).unwrap();
    let mut window = window_on(&level);
    let rows = ["Ground/tiles", "Stuff/tiles", "Things/Key"];
    for (at, row) in [([7.5, -0.5], rows[1]), ([5.0, -0.5], rows[2]), ([7.5, -1.5], rows[0])] {
        let (session, view) = (&window.state().session, window.get_by_label("overlaid view").rect());
        let Terrain::Dim2(terrain) = session.terrain() else { panic!("not 2D") };
        let size = [view.width(), view.height()].into();
        let camera = Camera::surveying(Region::of_level(terrain), terrain.level.spawn, session.size(), size);
        let at = view.min + egui::Vec2::from(camera.to_pixels(at.into()).to_array());
        drag(&mut window, at, at);
        let top = |row: &str| window.get_by_label(&format!("Take {row} as")).rect().top();
        assert!(rows.iter().all(|other| top(row) <= top(other)), "{row}");
        assert_eq!(window.state().workbench.editor.clicked_rows, [row]);
    }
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

    (0..2).for_each(|_| click(&mut window, "Box"));
    let Level::Dim3(level) = &window.state().project.scene().level else { panic!("not 3D") };
    for (first, second) in [(1, 2), (1, 3), (2, 3)] {
        let [[min, max], [low, high]] = [first, second].map(|index| level.solids[index].shape.bounds());
        assert!(min.cmpgt(high).any() || low.cmpgt(max).any(), "solid {second} is in solid {first}");
    }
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

/// A click with the left button.
fn click_at(window: &mut Window, pos: Pos2, modifiers: Modifiers) {
    window.hover_at(pos);
    for pressed in [true, false] {
        let button =
            egui::Event::PointerButton { pos, button: egui::PointerButton::Primary, pressed, modifiers };
        window.event_modifiers(button, modifiers);
    }
    window.run_steps(40);
}

#[test]
fn a_level_has_its_art_once_the_image_is_there_and_a_minimap_when_it_outgrows_the_view() {
    let folder = tempfile::tempdir().unwrap();
    let (level, image, aside) =
        (painted_level(folder.path(), 60, 2), folder.path().join("paint.png"), folder.path().join("aside"));
    let tiles_drawn = |window: &Window| -> usize {
        let meshes = window
            .output()
            .shapes
            .iter()
            .filter_map(|it| if let egui::Shape::Mesh(mesh) = &it.shape { Some(mesh) } else { None });
        meshes.filter(|mesh| mesh.vertices.len() > 4).map(|mesh| mesh.vertices.len() / 4).sum()
    };
    fs::rename(&image, &aside).unwrap();
    let mut window = window_on(&level);
    assert_eq!(tiles_drawn(&window), 0);
    fs::rename(&aside, &image).unwrap();
    window.run_steps(3);
    assert_eq!(tiles_drawn(&window), 120);
    assert!(window.query_by_label("Minimap").is_none());
    click(&mut window, "Workbench");
    window.get_by_label("Minimap");
}

#[test]
fn several_things_are_selected_moved_and_deleted_together() {
    let mut window = window();
    from_file_menu(&mut window, "New 2D");
    let middle = window.get_by_label("overlaid view").rect().center();
    let boxes = [-200.0, 0.0, 200.0].map(|x| middle + vec2(x, -100.0));
    click(&mut window, "Box");
    boxes.into_iter().for_each(|at| drag(&mut window, at - vec2(40.0, 40.0), at + vec2(40.0, 40.0)));
    let lefts =
        |window: &Window| Vec::from_iter(plane(window).solids[1..].iter().map(|it| it.shape.bounds().min.x));
    let before = lefts(&window);
    click(&mut window, "Select");
    click_at(&mut window, boxes[0], Modifiers::NONE);
    click_at(&mut window, boxes[2], Modifiers::SHIFT);
    drag(&mut window, boxes[0], boxes[0] + vec2(60.0, 0.0));
    let moved = Vec::from_iter(lefts(&window).iter().zip(&before).map(|(now, was)| now - was));
    assert!(moved[0] > 0.0 && moved == [moved[0], 0.0, moved[0]], "{moved:?}");
    click(&mut window, "Delete");
    assert_eq!(lefts(&window), [before[1]]);
}

#[test]
fn a_paste_that_would_pass_a_limit_is_refused() {
    let mut window = window();
    from_file_menu(&mut window, "New 2D");
    let crates = "[[crate]]\nbox = [[5, 0], [6, 1]]\n".repeat(50);
    for _ in 0..2 {
        ask(&mut window, Request::Paste(format!("format = 1\ncharacter.spawn = [0, 0]\n{crates}")));
        assert_eq!(plane(&window).crates.len(), 50);
    }
    window.get_by_label_contains("over the limit");
}

#[test]
fn a_mesh_opens_by_itself_and_is_climbed_once_it_is_marked() {
    let (folder, mut yard) =
        (tempfile::tempdir().unwrap(), include_str!("../../../../tests/released/0.1/tower.gltf").to_owned());
    // The shed becomes a floor, and the tower a wall across it.
    yard = yard.replace("[0, 0, 15]", r#"[32, -3, 8], "scale": [4, 1, 4]"#);
    yard = yard.replace(r#""tower","#, r#""tower", "translation": [32, 0, -4], "scale": [4, 1, 1],"#);
    fs::write(folder.path().join("yard.gltf"), yard).unwrap();
    let mut window = window_on(folder.path().join("yard.gltf"));
    let highest_after_pushing = |window: &mut Window| {
        press(window, Key::R);
        hold(window, Key::W, 400);
        let frames = &panes(window)[0].recording().frames;
        frames.iter().map(|frame| frame.feet.y - frames[0].feet.y).fold(0.0, f64::max)
    };
    let mark_all = |window: &mut Window, label: &str| {
        for index in 0..window.get_all_by_label(label).count() {
            window.get_all_by_label(label).nth(index).unwrap().click();
            window.run_steps(3);
        }
    };
    mark_all(&mut window, "solid");
    assert!(highest_after_pushing(&mut window) < 0.5);
    mark_all(&mut window, "climb");
    assert!(highest_after_pushing(&mut window) > 2.0);
}

#[test]
fn the_3d_spawn_goes_where_the_ground_is_clicked() {
    let mut window = window();
    from_file_menu(&mut window, "New 3D");
    click(&mut window, "Place spawn");
    let view = window.get_by_label("overlaid view").rect();
    click_at(&mut window, view.center() + vec2(200.0, 100.0), Modifiers::NONE);
    let feet = panes(&window)[0].recording().frames[0].feet;
    assert!(feet.length() > 1.0 && feet.y.abs() < 0.05 && window.state().project.is_unsaved(), "{feet}");
}

#[test]
fn the_verdict_waits_for_the_goals() {
    let (_folder, level) = floor_file();
    fs::write(
        &level,
        format!("{FLOOR}[[solid]]\nbox = [[1, 4], [4, 4.5]]\n[[goal]]\nname = 'shelf'\nat = [2, 4.5]"),
    )
    .unwrap();
    let mut window = window();
    ask(&mut window, Request::Leave(Departure::File(level)));
    press(&mut window, Key::End);
    assert_eq!(window.get_all_by_label("fails").count(), 3);
    assert!(panes(&window)[0].standing.reason.as_ref().unwrap().contains("goal `shelf`"));
    slide(&mut window, "jump_height", 5.0);
    assert_eq!(window.get_all_by_label("passes").count(), 3);
}

#[test]
fn a_climb_that_stops_under_an_eave_says_why() {
    let (_folder, level) = floor_file();
    let eaves = [(0.15, false), (0.4, false), (1.0, false), (1.0, true), (3.0, true)];
    for ((depth, is_climbable), rise) in
        eaves.into_iter().flat_map(|eave| [-0.3, 0.0, 0.1].map(|rise| (eave, rise * eave.0)))
    {
        let corners = [-5, 5].map(|x| {
            format!("[{x}, 4, -1], [{x}, 9, -1], [{x}, {}, {z}], [{x}, 9, {z}]", 4.0 + rise, z = depth - 1.0)
        });
        let scene = format!(
            "format = 1\ndimensions = 3\ncharacter.spawn = [0, 0, 0]\n[[input]]\nat = 0\ny = 1\n\
            [[solid]]\nbox = [[-9, -1, -9], [9, 0, 9]]\n[[solid]]\nbox = [[-5, 0, -3], [5, 9, -1]]\n\
            [[solid]]\nclimbable = {is_climbable}\nhull = [{}]",
            corners.join(", ")
        );
        fs::write(&level, scene).unwrap();
        let mut window = window_on(&level);
        click(&mut window, "Watch script");
        press(&mut window, Key::End);
        let reason = panes(&window)[0].actor().frame().climb.as_ref().unwrap().refusal;
        let reason = reason.unwrap_or_else(|| panic!("{depth} deep, rising {rise}"));
        window.get_by_role_and_label(Role::Status, &reason.to_string());
    }
}
