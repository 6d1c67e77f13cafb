//! One to four panes, each with a controller, a tuning and a tick rate of its own.

use super::*;
use crate::window::cameras::Aim;
use crate::window::session::Command;

fn names(window: &Window) -> Vec<&str> {
    panes(window).iter().map(|pane| &*pane.entrant().name).collect()
}

fn in_menu(window: &mut Window, label: &str) {
    click(window, "Panes");
    click(window, label);
}

#[test]
fn panes_are_added_up_to_four_and_closed_down_to_one() {
    let mut window = window();
    hold(&mut window, Key::D, 20);
    (0..2).for_each(|_| in_menu(&mut window, "Add a pane"));
    press(&mut window, Key::Escape);
    assert_eq!(names(&window), ["rays", "shape-cast", "rapier", "rays-classic"]);
    assert!(panes(&window).iter().all(|pane| pane.recording().last().feet.x > 1.0));
    window.state_mut().workbench.pane = 3;
    for _ in 0..3 {
        click(&mut window, "Controller of pane 1");
        click(&mut window, "Close this pane");
    }
    assert_eq!(names(&window), ["rays-classic"]);
    click(&mut window, "Controller of pane 1");
    assert!(window.query_by_label("Close this pane").is_none());
}

#[test]
fn one_pane_is_tuned_alone_saved_as_a_variant_and_undone() {
    let (_folder, level) = floor_file();
    let mut window = window_on(&level);
    hold(&mut window, Key::D, 60);
    press(&mut window, Key::P);
    open_tab(&mut window, "Tune");
    window.get_by_role_and_label(Role::Button, "shape-cast").click();
    window.run_steps(3);
    slide(&mut window, "speed", 3.0);
    click(&mut window, "144");
    assert_eq!(names(&window), ["rays", "shape-cast 2", "rapier"]);
    let ends =
        |window: &Window| Vec::from_iter(panes(window).iter().map(|pane| pane.recording().last().feet.x));
    assert!(
        (ends(&window)[1] / ends(&window)[0] - 0.5).abs() < 0.02 && panes(&window)[1].entrant().hz == 144.0
    );
    type_into(&mut window, "Name of the variant", "slow");
    press(&mut window, Key::Enter);
    click(&mut window, "All panes");
    slide(&mut window, "jump_height", 2.0);
    click(&mut window, "Save");

    let mut reopened = window_on(&level);
    assert_eq!(names(&reopened), ["rays", "slow", "rapier"]);
    let motor = panes(&reopened)[1].entrant().tuning.settings::<surefoot_controller::dim2::Settings>().motor;
    assert_eq!((motor.speed, motor.jump_height), (3.0, 2.0));
    assert!(fs::read_to_string(&level).unwrap().contains("# by the door"));
    reopened.step();
    while window.state().project.can_undo() {
        window.key_press_modifiers(Modifiers::COMMAND, Key::Z);
        window.run_steps(3);
    }
    assert_eq!(names(&window), ["rays", "shape-cast", "rapier"]);
}

#[test]
fn tuning_one_pane_keeps_what_the_scene_compares_and_knows_to_fail() {
    let (_folder, level) = floor_file();
    let lists = "format = 1\nknown_failing = ['rapier']\n\
        compare = ['rapier', 'rays', 'shape-cast', 'rays-classic', 'shape-cast-classic']";
    fs::write(&level, FLOOR.replace("format = 1", lists)).unwrap();
    let mut window = window_on(level);
    open_tab(&mut window, "Tune");
    window.get_by_role_and_label(Role::Button, "rapier").click();
    window.run_steps(3);
    slide(&mut window, "speed", 3.0);
    let scene = window.state().project.scene();
    assert_eq!(
        scene.compared_names(),
        ["rapier 2", "rays", "shape-cast", "rays-classic", "shape-cast-classic"]
    );
    assert_eq!(scene.known_failing_names(), ["rapier", "rapier 2"]);
}

#[test]
fn scenes_are_opened_and_saved_through_the_platforms_files() {
    let files = Arc::new(surefoot_scenes::MemoryFiles::default());
    let path = Path::new("/dropped/floor.toml");
    surefoot_scenes::Files::write(&*files, path, FLOOR.as_bytes()).unwrap();
    let mut window = open(Harness::builder(), path, Platform { files: files.clone(), ..Platform::default() });
    slide(&mut window, "speed", 3.0);
    click(&mut window, "Save");
    let saved = String::from_utf8(surefoot_scenes::Files::read(&*files, path).unwrap()).unwrap();
    assert!(saved.contains("speed = 3") && !path.exists(), "{saved}");
}

#[test]
fn a_named_preset_outlives_the_window_and_a_damaged_file_of_them_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let on = |source: &str| {
        let platform = Platform { folder: Some(folder.path().to_owned()), ..Platform::default() };
        open(Harness::builder(), source.as_ref(), platform)
    };
    let keep = |window: &mut Window, name| {
        type_into(window, "Name of the preset", name);
        click(window, "Keep as preset");
    };
    let mut first = on("playground");
    slide(&mut first, "speed", 11.0);
    keep(&mut first, "Sprinter");
    let mut second = on("tile-floor");
    open_tab(&mut second, "Tune");
    click(&mut second, "Sprinter");
    assert_eq!(setting(&second, "speed"), 11.0);
    click(&mut second, "Forget Sprinter");
    assert!(second.query_by_label("Sprinter").is_none());

    fs::write(folder.path().join("presets.json"), "[{").unwrap();
    keep(&mut second, "Other");
    second.get_by_label_contains("presets.json is damaged");
    assert_eq!(fs::read_to_string(folder.path().join("presets.json")).unwrap(), "[{");
}

#[test]
fn the_comparison_is_copied_as_markdown_in_which_names_stay_text() {
    let (_folder, level) = floor_file();
    let variant = "[[variant]]\nname = 'a|<b>'\ncontroller = 'rays'\nhz = 30\nmotor.speed = 3";
    fs::write(&level, FLOOR.replace("format = 1", "format = 1\ncompare = ['rays', 'a|<b>']") + variant)
        .unwrap();
    let mut window = window_on(level);
    click(&mut window, "Watch script");
    click(&mut window, "Panes");
    window.get_by_label("Copy as a table").click();
    let copied = (0..3).find_map(|_| {
        window.step();
        let commands = &window.output().platform_output.commands;
        commands.iter().find_map(|it| {
            if let egui::OutputCommand::CopyText(text) = it { Some(text.clone()) } else { None }
        })
    });
    let rows: Vec<_> = copied.as_ref().unwrap().lines().collect();
    assert_eq!(rows[0], "| controller | verdict | ends at | grounded | faults | events | variant of |");
    assert_eq!(
        rows[3],
        r"| a\|\<b\> | pass | 0.000, 0.000 | 150/150 | none | 1 land | rays, 30 Hz, speed 3.0 |"
    );
}

#[test]
fn linked_cameras_show_one_place_until_a_character_would_leave_the_view() {
    let mut window = window_on("variants");
    click(&mut window, "Watch script");
    window.state_mut().session.apply(Command::Seek(100));
    let (session, size) = (&window.state().session, [400.0, 440.0].into());
    let aims = Vec::from_iter(session.panes().iter().map(|pane| Aim::of(pane.actor(), session.size(), size)));
    let camera = |aim: Aim| window.state().cameras.camera(aim, session.size(), size);
    let linked = |own: Aim, all: &[Aim]| camera(own.linked(all.iter().copied(), session.size(), size));
    assert!(
        aims.iter().all(|&aim| linked(aim, &aims) == linked(aims[0], &aims))
            && camera(aims[2]) != camera(aims[3])
    );
    let at_spawn = Aim::of(crate::draw::Actor::of(&session.panes()[0].run, 0, &[]), session.size(), size);
    let far = linked(at_spawn, &[at_spawn, aims[0], aims[0]]);
    assert!(far.center.x > 3.0 && far.region().contains([0.0, 0.0].into()));
}

#[test]
fn the_opening_plays_by_itself_says_why_each_pane_differs_and_gives_way_to_a_key() {
    let mut window = window_on("welcome");
    let scene = Arc::clone(window.state().project.scene());
    window.state_mut().session = crate::window::session::Session::new(
        Arc::clone(&scene),
        Driver::for_scene(&scene),
        Default::default(),
    );
    window.run_steps(5 * 60);
    for word in ["classic", "mended", "Classic", "Mended"] {
        assert!(
            window.query_all_by_label_contains(word).all(|node| node.accesskit_node().role() == Role::Canvas)
        );
    }
    let session = &window.state().session;
    let ghost = session.ghost().unwrap().recording();
    assert!(session.ghost().unwrap().run.faults().is_empty() && panes(&window).len() == 3);
    for pane in panes(&window) {
        let callout =
            scene.callouts.iter().find(|callout| *callout.controller == *pane.entrant().name).unwrap();
        window.get_by_label(&callout.text);
        // What it says is seen by then: the character is half its width from the ghost.
        let tick = scene.tick_at(callout.at);
        let apart = pane.recording().frames[tick].feet.distance(ghost.frames[tick].feet);
        assert!(callout.at <= 5.0 && apart > 0.5, "{}", pane.entrant());
    }
    press(&mut window, Key::Space);
    assert!(
        window.state().session.driver() == Driver::Hand
            && window.query_by_label(&scene.callouts[0].text).is_none()
    );
}
