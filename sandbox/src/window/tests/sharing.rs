//! Links, and files that come together.

use super::*;
use egui::{Event, OutputCommand};

fn paste(window: &mut Window, text: &str) {
    window.event(Event::Paste(text.into()));
    window.run_steps(3);
}

#[test]
fn a_copied_link_opens_at_its_tick_and_a_cut_one_says_so() {
    let mut window = window();
    hold(&mut window, Key::D, 40);
    press(&mut window, Key::Comma);
    click(&mut window, "File");
    window.get_by_label("Copy link").click();
    let link = (0..9).find_map(|_| {
        window.step();
        let mut commands = window.output().platform_output.commands.iter();
        commands.find_map(|it| if let OutputCommand::CopyText(text) = it { Some(text.clone()) } else { None })
    });
    let (link, mut opened) = (link.unwrap(), window_on("ramp"));
    paste(&mut opened, &link);
    assert_eq!((tick(&opened), hashes(&opened)), (tick(&window), hashes(&window)));
    paste(&mut opened, &link[..link.len() - 9]);
    opened.get_by_label_contains("damaged or cut short");
    assert_eq!(hashes(&opened), hashes(&window));
}

#[test]
fn a_scene_too_large_for_a_link_is_offered_as_a_file() {
    let (folder, level) = floor_file();
    let noise: String = std::iter::repeat_with(fastrand::alphanumeric).take(40_000).collect();
    fs::write(&level, FLOOR.replace("'floor'", &format!("'{noise}'"))).unwrap();
    let mut window = window_on(&level);
    from_file_menu(&mut window, "Copy link");
    click(&mut window, "Share it as a file");
    Scene::load(folder.path().join("level-moment-1.toml")).unwrap();
}

#[test]
fn of_files_that_are_dropped_together_the_level_opens() {
    let folder = tempfile::tempdir().unwrap();
    let (level, mut window) = (painted_level(folder.path(), 9, 2), window());
    fs::write(folder.path().join("Cargo.toml"), "[package]\nname = 'game'").unwrap();
    ask(
        &mut window,
        Request::Take(Ok(vec![
            folder.path().join("Cargo.toml"),
            folder.path().join("paint.png"),
            folder.path().join("a.json"),
            level.clone(),
        ])),
    );
    assert_eq!(window.state().project.origin(), Some(&*level));
}
