//! The timeline and the pages of the workbench.

use super::*;

fn rewind_to_share(window: &mut Window, share: f32) {
    let timeline = window.get_by_label("Timeline").rect();
    drag(window, timeline.center(), timeline.lerp_inside([share, 0.5]));
}

pub(super) fn save_test(window: &mut Window, path: &Path) -> Scene {
    click(window, "Save as test…");
    type_into(window, "Path of the file", path.to_str().unwrap());
    click(window, "Write file");
    Scene::load(path).unwrap()
}

#[test]
fn play_rewind_retune_save_as_test_and_reopen() {
    let (folder, level) = floor_file();
    let mut window = window_on(&level);
    hold(&mut window, Key::D, 40);
    hold(&mut window, Key::Space, 80);
    rewind_to_share(&mut window, 0.2);
    assert_eq!((tick(&window), window.state().session.is_running()), (60, false));

    let (end, far) = (window.state().session.end(), last_x(&window));
    slide(&mut window, "speed", 9.0);
    assert_eq!((tick(&window), window.state().session.end()), (60, end));
    assert!((last_x(&window) / far - 1.5).abs() < 0.01);
    assert_eq!(panes(&window)[0].before[end].x, far);

    open_tab(&mut window, "Test");
    let view = window.get_by_label("overlaid view").rect();
    drag(&mut window, view.lerp_inside([0.3, 0.05]), view.lerp_inside([0.7, 0.95]));
    type_into(&mut window, "Name of the test", "Long jump");
    let (recorded, path) = (hashes(&window), folder.path().join("long-jump.toml"));
    window.get_all_by_label(&format!("{:016x}", recorded[0])).next().unwrap();
    let test = save_test(&mut window, &path);
    assert_eq!((&*test.name, test.expectations.len()), ("Long jump", 1));
    for (pane, hash) in panes(&window).iter().zip(&recorded) {
        let verdict = crate::run_variant(&test, &pane.entrant().name);
        assert!(verdict.hash() == *hash && verdict.is_as_expected());
    }

    click(&mut window, "Open it");
    open_tab(&mut window, "Inspect");
    press(&mut window, Key::End);
    assert_eq!(hashes(&window), recorded);
    window.get_by_label(&format!("hash {:016x}", recorded[0]));
    assert_eq!(fs::read_to_string(level).unwrap(), FLOOR);
}

#[test]
fn a_test_is_cut_at_its_end_and_starts_from_the_last_tick_at_rest() {
    let (folder, level) = floor_file();
    let mut window = window_on(level);
    hold(&mut window, Key::D, 30);
    window.run_steps(60);
    let (rest, x) = (tick(&window), last_x(&window));
    hold(&mut window, Key::A, 60);
    open_tab(&mut window, "Test");
    (0..5).for_each(|_| click(&mut window, "Step back"));
    click(&mut window, "End here");
    click(&mut window, "Expect it here");
    let end = tick(&window);
    click(&mut window, "Step back");
    click(&mut window, "Start here");
    let test = save_test(&mut window, &folder.path().join("back.toml"));
    assert_eq!(test.last_tick(), end - rest);
    assert!(matches!(&test.level, surefoot_scenes::Level::Dim2(level) if level.spawn.x == x));
    assert!(crate::run_variant(&test, "rays").passed());
}

#[test]
fn rewinding_and_replaying_gives_the_same_hash() {
    let mut window = window();
    window.key_down(Key::D);
    window.run_steps(150);
    click(&mut window, "Workbench");
    click(&mut window, "Pause");
    let (end, before) = (tick(&window), hashes(&window));
    rewind_to_share(&mut window, 0.3);
    click(&mut window, "Take over");
    assert!(window.state().session.end() < end - 100);
    while tick(&window) < end {
        window.step();
    }
    assert_eq!(hashes(&window), before);
}

#[test]
fn saving_takes_a_number_that_is_still_being_typed() {
    let (_folder, level) = floor_file();
    let mut window = window_on(&level);
    open_tab(&mut window, "Tune");
    type_into(&mut window, "width", "0.8");
    window.key_press_modifiers(Modifiers::COMMAND, Key::S);
    window.run_steps(2);
    let saved = fs::read_to_string(&level).unwrap();
    assert!(saved.contains("size = [0.8, 1]"), "{saved}");
}

#[test]
fn draw_undo_and_save_with_the_comments_kept() {
    let (_folder, level) = floor_file();
    let mut window = window_on(&level);
    hold(&mut window, Key::D, 90);
    let free = last_x(&window);
    press(&mut window, Key::Home);
    draw_wall(&mut window);
    assert!(last_x(&window) < free - 3.0, "the recorded run meets the new wall");
    click(&mut window, "Undo");
    assert_eq!(last_x(&window), free);
    assert!(window.query_by_label("Save").is_none());
    click(&mut window, "Redo");
    type_into(&mut window, "Name of the solid", "wall");
    window.key_press_modifiers(Modifiers::COMMAND, Key::S);
    window.run_steps(2);
    let saved = fs::read_to_string(&level).unwrap();
    assert!(saved.starts_with(FLOOR) && saved.contains("\"wall\""), "{saved}");
    click(&mut window, "Delete");
    click(&mut window, "Save");
    assert_eq!(fs::read_to_string(&level).unwrap(), FLOOR);
}

#[test]
fn a_drag_within_one_frame_draws_its_box() {
    let (_folder, level) = floor_file();
    let mut window = window_on(level);
    open_tab(&mut window, "Edit");
    click(&mut window, "Box");
    let from = window.get_by_label("overlaid view").rect().center();
    let (to, button, modifiers) = (from + vec2(90.0, -60.0), egui::PointerButton::Primary, Modifiers::NONE);
    for (pos, pressed) in [(from, true), (to, false)] {
        let click = egui::Event::PointerButton { pos, button, pressed, modifiers };
        window.input_mut().events.extend([egui::Event::PointerMoved(pos), click]);
    }
    window.run();
    window.get_by_label("SOLID 2");
}

#[test]
fn the_inspector_goes_to_a_fault_lists_the_queries_and_restarts_all() {
    let mut window = window();
    for label in ["As published", "Watch script", "Workbench", "First parting"] {
        click(&mut window, label);
    }
    assert_eq!(Some(tick(&window)), window.state().session.parted());
    assert!(window.get_all_by_label_contains("is walkable: ground").count() > 0);
    window.get_by_label("Query 2").hover();
    window.run_steps(3);
    assert_eq!(window.state().workbench.lit_query, Some(1));
    click(&mut window, "Next fault");
    let now = tick(&window);
    assert!(panes(&window).iter().any(|pane| pane.run.faults().iter().any(|fault| fault.tick == now)));
    click(&mut window, "Restart all from here");
    let feet: Vec<_> = panes(&window).iter().map(|pane| pane.recording().frames[now].feet).collect();
    assert_eq!(feet, [feet[0]; 3]);
}

#[test]
fn the_next_fault_after_the_last_is_the_first() {
    let mut window = window();
    click(&mut window, "As published");
    hold(&mut window, Key::D, 200);
    window.run_steps(60);
    press(&mut window, Key::N);
    let first = panes(&window).iter().filter_map(|pane| Some(pane.run.faults().first()?.tick)).min();
    assert_eq!(Some(tick(&window)), first);
}

#[test]
fn a_click_names_a_solid() {
    let (_folder, level) = floor_file();
    let mut window = window_on(level);
    let view = window.get_by_label("rays view").rect();
    let floor = view.center() + vec2(80.0, view.height() * 2.5 / 11.0);
    drag(&mut window, floor, floor);
    open_tab(&mut window, "Edit");
    window.get_by_label("FLOOR");
}

#[test]
fn a_range_loops_and_a_plot_moves_the_cursor() {
    let mut window = window();
    click(&mut window, "Watch script");
    open_tab(&mut window, "Plot");
    for (share, mark) in [(0.10, "Start here"), (0.11, "End here")] {
        let plot = window.get_by_label("Plot of speed, m/s").rect();
        drag(&mut window, plot.center(), plot.lerp_inside([share, 0.5]));
        click(&mut window, mark);
    }
    let range = window.state().session.marks().range(usize::MAX);
    assert!((118..123).contains(range.start()) && (130..135).contains(range.end()), "{range:?}");
    click(&mut window, "Loop");
    window.run_steps(50);
    assert!(window.state().session.is_running() && range.contains(&tick(&window)));
}

#[test]
fn a_hunt_finds_a_classics_fault_and_opens_it_there() {
    let mut window = window();
    for label in ["Pause", "As published", "Workbench", "Hunt", "20k", "Start hunt"] {
        click(&mut window, label);
    }
    while window.state().workbench.is_busy() {
        std::thread::sleep(std::time::Duration::from_millis(50));
        window.step();
    }
    window.get_by_label("Open finding 2.1").scroll_to_me();
    window.run_steps(30);
    click(&mut window, "Open finding 2.1");
    assert!(!window.state().session.is_running());
    let (pane, tick) = (&panes(&window)[0], tick(&window));
    assert!(
        pane.run.faults().iter().any(|fault| fault.tick == tick),
        "{} on tick {tick}: {:?}",
        pane.entrant(),
        pane.run.faults()
    );
}

#[test]
fn the_timeline_the_inspector_tuning_and_properties_work_in_3d() {
    let mut window = window_on("course");
    hold(&mut window, Key::W, 40);
    rewind_to_share(&mut window, 0.1);
    open_tab(&mut window, "Inspect");
    window.get_by_label("Query 1");
    let before = hashes(&window);
    slide(&mut window, "speed", 1.0);
    assert_ne!(hashes(&window), before);
    click(&mut window, "Reset speed");
    assert_eq!(hashes(&window), before);
    open_tab(&mut window, "Edit");
    click(&mut window, "Cylinder");
    window.get_by_label("height x").set_value_accesskit(7.5);
    window.run_steps(3);
    assert!(window.state().session.scene().to_toml().contains("height = 7.5"));
}

#[test]
fn every_page_fits_the_screen_and_comes_to_rest() {
    for (scene, last_plot) in
        [("playground", "Plot of casts a tick; a fan is one"), ("course", "Plot of casts a tick")]
    {
        let mut window = window_on(scene);
        click(&mut window, "Watch script");
        press(&mut window, Key::End);
        for (tab, last) in [
            ("Inspect", "Query 1"),
            ("Plot", last_plot),
            ("Tune", "Reset all"),
            ("Edit", "Save as…"),
            ("Test", "Save as test…"),
            ("Hunt", "Start hunt"),
        ] {
            open_tab(&mut window, tab);
            for label in [last, "Loop", "Workbench", "Hunt"] {
                assert!(
                    window.ctx.content_rect().contains_rect(window.get_by_label(label).rect()),
                    "{label}"
                );
            }
            window.try_run().expect("a paused window asks for no frames");
        }
        click(&mut window, "Keys");
        assert!(window.ctx.content_rect().contains_rect(window.get_by_label("name a solid").rect()));
    }
}
