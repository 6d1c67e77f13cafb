//! The first screen: playing, comparing and opening scenes.

use super::*;
use crate::draw::{Camera, Color, Mark, Palette};
use surefoot_controller::Event;

fn controllers(window: &Window) -> Vec<&str> {
    panes(window).iter().map(|pane| &*pane.entrant().name).collect()
}

#[test]
fn the_first_screen_fits_with_three_panes_and_how_to_play() {
    let window = window();
    let screen = window.ctx.content_rect();
    for label in [
        "rays view",
        "shape-cast view",
        "rapier view",
        "As published",
        "Respawn",
        "jump",
        "crate",
        "Timeline",
        "Workbench",
    ] {
        assert!(screen.contains_rect(window.get_by_label(label).rect()), "{label}");
    }
}

#[test]
fn running_right_parts_the_controllers_and_r_respawns() {
    for key in [Key::D, Key::ArrowRight] {
        let mut window = window();
        click(&mut window, "As published");
        window.key_down(key);
        window.run_steps(60);
        window.key_up(key);
        assert!(panes(&window).iter().all(|pane| pane.recording().last().feet.x > 3.0));
        window.get_by_label_contains("Parted at tick");
        press(&mut window, Key::R);
        assert!(panes(&window).iter().all(|pane| pane.recording().last().feet.x.abs() < 0.01));
    }
}

#[test]
fn a_tap_within_one_frame_jumps_and_clicks_no_focused_button() {
    let mut window = window();
    window.get_by_label("Pause").focus();
    window.run_steps(10);
    for pressed in [true, false] {
        let modifiers = Modifiers::NONE;
        let event =
            egui::Event::Key { key: Key::Space, physical_key: None, pressed, repeat: false, modifiers };
        window.input_mut().events.push(event);
    }
    window.run_steps(3);
    let jumped = |pane: &Pane| pane.recording().frames.iter().any(|frame| frame.events.contains(Event::Jump));
    assert!(panes(&window).iter().all(jumped));
    assert!(window.state().session.is_running());
}

#[test]
fn a_paused_window_stops_repainting_and_steps_one_tick() {
    let mut window = window();
    press(&mut window, Key::P);
    let paused_at = tick(&window);
    window.try_run().expect("it comes to rest");
    click(&mut window, "Step");
    assert_eq!(tick(&window), paused_at + 1);
    click(&mut window, "Resume");
    assert!(tick(&window) > paused_at + 1);
}

#[test]
fn the_switch_flips_both_of_ours_and_a_pane_takes_any_controller() {
    let mut window = window();
    click(&mut window, "As published");
    assert_eq!(controllers(&window), ["rays-classic", "shape-cast-classic", "rapier"]);
    click(&mut window, "Controller of pane 3");
    click(&mut window, "rays");
    assert_eq!(controllers(&window), ["rays-classic", "shape-cast-classic", "rays"]);
    click(&mut window, "Fixed");
    assert_eq!(controllers(&window), ["rays", "shape-cast", "rays"]);
}

#[test]
fn the_script_ends_in_verdicts_and_a_key_takes_over() {
    let mut window = window();
    click(&mut window, "As published");
    click(&mut window, "Watch script");
    while window.state().session.is_running() {
        window.state_mut().session.advance(1.0);
    }
    window.run();
    let known_failing = window.state().session.scene().known_failing.len();
    assert_eq!(window.get_all_by_label("known to fail").count(), known_failing);
    window.get_by_label_contains("“shelf”");
    click(&mut window, "Fixed");
    assert!(window.get_all_by_label("passes").count() >= 2);
    let end = tick(&window);
    press(&mut window, Key::A);
    assert!(tick(&window) > end);
}

#[test]
fn a_script_shows_where_it_expects_the_feet() {
    let (_folder, level) = floor_file();
    fs::write(&level, format!("{FLOOR}[[expect]]\nat = 1.5\nx = [-1, 2]")).unwrap();
    let mut window = window_on(level);
    assert!(window.query_by_label("expected").is_none());
    click(&mut window, "Watch script");
    window.get_by_label("expected");
    let App { workbench, session, project, .. } = window.state();
    let camera = Camera { center: Default::default(), scale: 10.0, size: [100.0; 2].into() };
    let marks = workbench.overlay(session, project, 0..1, &Palette::DARK).in_2d(camera).marks;
    let side = |mark: &Mark| if let Mark::Line { points, .. } = mark { Some(points[0].x) } else { None };
    assert_eq!(marks.iter().filter_map(side).collect::<Vec<_>>(), [70.0, 40.0]);
    assert!(marks.iter().any(|mark| matches!(mark, Mark::Text { text, .. } if text == "expected at 1.5 s")));
}

#[test]
fn a_pane_names_what_its_controller_lacks_of_what_the_scene_uses() {
    let mut window = window();
    assert!(window.query_by_label_contains("Not supported").is_none());
    click(&mut window, "As published");
    assert_eq!(window.get_all_by_label_contains("one-ways, ladders").count(), 2);
    let plain = Arc::new(Scene::open("tile-floor").unwrap());
    window.state_mut().session = crate::slices::finish(window.state().session.successor()(plain));
    window.run_steps(2);
    assert!(window.query_by_label_contains("Not supported").is_none());
}

#[test]
fn space_lands_on_the_one_way_and_down_with_space_drops_through() {
    let mut window = window();
    let height = |window: &Window| panes(window)[0].recording().last().feet.y.round();
    window.run_steps(5);
    window.key_down(Key::Space);
    window.run_steps(60);
    window.key_up(Key::Space);
    assert_eq!(height(&window), 3.0);
    window.key_down(Key::S);
    press(&mut window, Key::Space);
    window.run_steps(40);
    assert_eq!(height(&window), 0.0);
}

#[test]
fn the_overlaid_view_pans_and_resets() {
    let mut window = window();
    click(&mut window, "Overlaid");
    assert!(window.query_by_label("rays view").is_none());
    let middle = window.get_by_role_and_label(Role::Canvas, "overlaid view").rect().center();
    window.hover_at(middle);
    window.drag_at(middle);
    window.hover_at(middle + vec2(80.0, 0.0));
    window.drop_at(middle + vec2(80.0, 0.0));
    window.run_steps(2);
    click(&mut window, "Reset view");
    assert!(window.state().cameras.is_reset());
}

#[test]
fn the_gallery_is_searched_without_moving_the_characters() {
    let mut window = window();
    window.key_down(Key::D);
    window.run_steps(30);
    click(&mut window, "Scenes…");
    let before = tick(&window);
    type_into(&mut window, "Search", "SHAFT cliff");
    assert_eq!(tick(&window), before);
    assert_eq!(window.get_all_by_label_contains("Open ").count(), 1);
    click(&mut window, "Open Playground");
    assert_eq!(window.state().session.driver(), Driver::Script);
    assert!(window.query_by_label("Search").is_none());
}

#[test]
fn a_bad_file_is_explained_and_opens_once_it_is_mended() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    fs::write(&path, "format = 1\ncharacter.spwan = [0, 0]").unwrap();
    let mut window = window();
    press(&mut window, Key::G);
    type_into(&mut window, "Path", path.to_str().unwrap());
    click(&mut window, "Open");
    window.get_by_label_contains("spwan");
    assert_eq!(window.state().session.scene().name, "Playground");
    fs::write(&path, "format = 1\nname = 'Mine'\ncharacter.spawn = [0, 0]").unwrap();
    click(&mut window, "Open");
    window.get_by_label("Mine");
}

#[test]
#[ignore = "needs a graphics driver"]
fn each_pane_is_painted_in_both_themes() {
    let mut window = open(
        Harness::builder().with_theme(egui::Theme::Dark).wgpu(),
        "playground".as_ref(),
        Platform::default(),
    );
    for (palette, other_theme) in [(&Palette::DARK, "Light"), (&Palette::LIGHT, "Dark")] {
        window.run_steps(10);
        let image = window.render().unwrap();
        for controller in panes(&window).iter().map(Pane::entrant) {
            let view = window.get_by_label(&format!("{controller} view")).rect();
            let inside =
                image.enumerate_pixels().filter(|&(x, y, _)| view.contains(egui::pos2(x as f32, y as f32)));
            let pixels: Vec<_> = inside.map(|(_, _, pixel)| pixel.0).collect();
            let count = |color: Color| {
                let is_close = |pixel: &&[u8; 4]| pixel.iter().zip(color.0).all(|(a, b)| a.abs_diff(b) <= 3);
                pixels.iter().filter(is_close).count()
            };
            assert!(count(palette.sky) > 10_000 && count(palette.solid) > 10_000, "{controller}'s terrain");
            assert!(count(palette.of(controller)) > 20, "{controller}'s character");
        }
        click(&mut window, other_theme);
    }
}

#[test]
fn live_play_crouches_dashes_and_respawns_at_the_checkpoint() {
    let (_folder, path) = floor_file();
    let level = "format = 1
        character = { spawn = [0, 0], crouch_height = 0.5 }
        motor.dash_distance = 4
        solid = [{ box = [[-9, -1], [30, 0]] }]
        checkpoint = [{ box = [[2, 0], [3, 2]] }]
        hazard = [{ box = [[6, 0], [7, 1]] }]";
    fs::write(&path, level).unwrap();
    let mut window = window_on(&path);
    hold(&mut window, Key::Z, 5);
    assert!(panes(&window).iter().all(|pane| pane.recording().frames.iter().any(|it| it.claims.crouched)));
    hold(&mut window, Key::V, 20);
    assert!((last_x(&window) - 4.0).abs() < 0.6, "{}", last_x(&window));
    hold(&mut window, Key::V, 5);
    window.run_steps(60);
    assert!((last_x(&window) - 2.5).abs() < 0.01, "{}", last_x(&window));
}

#[test]
#[cfg(unix)]
fn a_program_that_stops_gets_a_notice_in_its_pane_and_the_others_play_on() {
    let specs = crate::controllers::guest::specs_of_program("mine", "sh -c 'read line; echo oops'").unwrap();
    let ((_folder, path), roster) = (floor_file(), Roster::default().with(&specs).unwrap());
    let mut window = open_among(Harness::builder(), &path, roster, Platform::default());
    hold(&mut window, Key::D, 30);
    window.get_by_label_contains("it last said: oops");
    assert_eq!(controllers(&window)[..2], ["mine", "rays"]);
    assert!(panes(&window)[1].recording().last().feet.x > 1.0);
}
