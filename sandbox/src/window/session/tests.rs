use super::*;
use crate::run::Run;

fn playground(driver: Driver) -> Session {
    Session::new(Arc::new(Scene::open("playground").unwrap()), driver, Default::default())
}

fn play(session: &mut Session, seconds: usize, frame_rate: usize) {
    for _ in 0..seconds * frame_rate {
        settle(session);
        session.advance(1.0 / frame_rate as f64);
    }
}

fn settle(session: &mut Session) {
    while session.is_replaying() {
        session.catch_up(std::time::Duration::MAX);
    }
}

fn hashes(session: &Session) -> Vec<u64> {
    session.panes().iter().map(|pane| pane.recording().hash()).collect()
}

fn assert_matches_the_command_line(session: &Session) {
    for pane in session.panes() {
        let run = Run::scripted(pane.entrant(), session.scene());
        assert_eq!(pane.recording().hash(), run.recording().hash(), "{}", pane.entrant());
    }
    let recordings = || session.panes().iter().map(Pane::recording);
    let parted = recordings().flat_map(|one| recordings().filter_map(|other| one.parts_from(other, 0.0)));
    assert_eq!(session.parted(), parted.map(|seconds| session.scene().tick_at(seconds)).min());
}

#[test]
fn a_script_gives_the_same_run_at_any_frame_rate() {
    for frame_rate in [7, 60, 144] {
        let mut session = playground(Driver::Script);
        play(&mut session, 2, frame_rate);
        assert_eq!(session.tick(), 120);
        play(&mut session, 40, frame_rate);
        assert!(!session.is_running());
        assert_matches_the_command_line(&session);
    }
}

#[test]
fn switching_the_tutorials_replays_the_input_so_far() {
    let mut session = playground(Driver::Script);
    play(&mut session, 2, 60);
    session.apply(Command::SetTutorials(Tutorials::Published));
    assert_eq!(session.tutorials(), Some(Tutorials::Published));
    play(&mut session, 40, 60);
    assert_matches_the_command_line(&session);
}

#[test]
fn a_respawn_leaves_nothing_of_the_run_before() {
    let mut session = playground(Driver::Script);
    session.apply(Command::SetTutorials(Tutorials::Published));
    play(&mut session, 4, 60);
    assert!(session.parted().is_some());
    session.apply(Command::Start(Driver::Hand));
    assert_eq!((session.end(), session.parted()), (0, None));
    session.apply(Command::Start(Driver::Script));
    play(&mut session, 40, 60);
    assert_matches_the_command_line(&session);
}

#[test]
fn two_taps_within_one_tick_are_both_played() {
    let mut session = playground(Driver::Hand);
    session.apply(Command::Press(Button::Jump));
    session.apply(Command::Press(Button::Jump));
    (0..5).for_each(|_| session.apply(Command::Step));
    let jumps: Vec<_> = session.tape.inputs.iter().map(|held| held.jump).collect();
    assert_eq!(jumps, [true, false, true, false, false]);
}

#[test]
fn the_shortest_tap_reaches_a_slower_pane_whenever_it_comes() {
    let text = "format = 1\ncompare = ['rays', 'slow']\ncharacter.spawn = [0, 0]\nsolid = [{ box = [[-9, -1], [9, 0]] }]\n\
        variant = [{ name = 'slow', controller = 'rays', hz = 25 }]";
    let scene = Arc::new(Scene::parse(text, std::path::Path::new("rates.toml")).unwrap());
    for wait in 10..22 {
        let mut session = Session::new(Arc::clone(&scene), Driver::Hand, Default::default());
        (0..wait).for_each(|_| session.apply(Command::Step));
        session.apply(Command::Press(Button::Jump));
        (0..8).for_each(|_| session.apply(Command::Step));
        assert!(
            session.panes().iter().all(|pane| pane.recording().last().feet.y > 0.3),
            "after {wait} ticks"
        );
    }
}

#[test]
fn slow_motion_runs_fewer_ticks_and_a_stall_is_not_made_up() {
    let mut session = playground(Driver::Hand);
    session.advance(3600.0);
    assert_eq!(session.tick(), 15);
    session.apply(Command::SetRate(0.25));
    play(&mut session, 1, 60);
    assert_eq!(session.tick(), 30);
}

#[test]
fn a_long_fall_respawns_a_player_but_not_a_script() {
    let void = Scene::parse("format = 1\ncharacter.spawn = [0, 0]", std::path::Path::new("void.toml"));
    let void = Arc::new(void.unwrap());
    for (driver, respawns) in [(Driver::Hand, true), (Driver::Script, false)] {
        let mut session = Session::new(Arc::clone(&void), driver, Default::default());
        play(&mut session, 3, 60);
        assert_eq!(session.tick() < 180, respawns);
    }
}

#[test]
fn taking_over_with_the_same_input_gives_the_same_run_from_any_tick() {
    // One tick is rewound in place, and the other replayed.
    for (name, tick) in
        [("playground", 100), ("playground", 900), ("course", 200), ("variants", 67), ("spinning-bar", 50)]
    {
        let mut session =
            Session::new(Arc::new(Scene::open(name).unwrap()), Driver::Script, Default::default());
        let (before, inputs) = (hashes(&session), session.tape.inputs.clone());
        session.apply(Command::Seek(tick));
        session.apply(Command::TakeOver);
        settle(&mut session);
        assert_eq!(session.end(), tick);
        session.tape.scripted = inputs.len();
        inputs[tick..].iter().for_each(|&held| session.record(held));
        assert_eq!(hashes(&session), before, "{name} from {tick}");
    }
}

#[test]
fn a_fall_does_not_lose_the_run_that_led_to_it() {
    let text = "format = 1\ncharacter.spawn = [0, 0]\n[[solid]]\nbox = [[-1, -1], [1, 0]]";
    let mut session =
        Session::new(Arc::new(Scene::parse(text, "ledge.toml").unwrap()), Driver::Hand, Default::default());
    session.apply(Command::Hold(Button::Right, true));
    play(&mut session, 2, 60);
    session.apply(Command::RecallLastRun);
    settle(&mut session);
    assert!(session.panes().iter().any(|pane| pane.actor().frame().feet.y < -20.0));
}

#[test]
fn a_restart_gives_every_lane_one_state_at_any_moment_with_no_fault_of_its_own_making() {
    let mut session = playground(Driver::Script);
    session.apply(Command::SetLineup(["rays", "shape-cast", "rays"].map(String::from).into()));
    settle(&mut session);
    for tick in (40..session.end()).step_by(97) {
        session.tape.restarts.clear();
        session.apply(Command::Seek(tick));
        session.apply(Command::RestartFrom(1));
        settle(&mut session);
        let recordings: Vec<_> = session.panes().iter().map(Pane::recording).collect();
        assert!(recordings.iter().all(|each| each.frames[tick].feet == recordings[1].frames[tick].feet));
        assert_eq!(session.panes()[0].run.faults(), [], "restarted on {tick}");
    }
}

#[test]
fn changes_that_come_during_a_replay_all_arrive() {
    let mut session = playground(Driver::Script);
    for speed in [3.0, 4.0, 5.0] {
        let mut scene = Scene::open("playground").unwrap();
        scene.tuning = scene.tuning.with(surefoot_scenes::Group::Motor, "speed", Some(speed));
        session.revise(Arc::new(scene), speed == 3.0);
        session.catch_up(std::time::Duration::ZERO);
    }
    settle(&mut session);
    assert!(Arc::ptr_eq(&session.scene, session.scene()));
    assert_matches_the_command_line(&session);
    assert_eq!(session.panes()[0].before, playground(Driver::Script).panes()[0].path());
}

#[test]
fn a_gamepad_takes_over_and_an_idle_player_is_paused() {
    let mut session = playground(Driver::Script);
    let mut held = Held::default();
    (held.x, held.jump) = (0.5, true);
    session.apply(Command::Gamepad(held));
    session.advance(1.0 / 60.0);
    assert_eq!((session.driver(), &session.tape.inputs[..]), (Driver::Hand, &[held][..]));
    session.apply(Command::Gamepad(Held::default()));
    session.idle = session.scene.tick_at(LONGEST_IDLE);
    session.advance(0.1);
    assert!(!session.is_running());
    session.apply(Command::Press(Button::Left));
    assert!(session.is_running());
}

#[test]
fn a_finding_opens_paused_at_its_fault_beside_our_controller() {
    let mut scene = Scene::open("playground").unwrap();
    (scene.compare, scene.open_at) = (vec![crate::ControllerName::ShapeCastClassic], Some(1.5));
    let session = slices::finish(playground(Driver::Hand).successor()(Arc::new(scene)));
    assert_eq!((session.tick(), session.is_running()), (90, false));
    let names: Vec<_> = session.panes().iter().map(|pane| &*pane.entrant().name).collect();
    assert_eq!(names, ["shape-cast-classic", "shape-cast"]);
}

#[test]
fn panes_at_other_rates_match_the_command_line_and_show_the_same_time() {
    let mut session =
        Session::new(Arc::new(Scene::open("variants").unwrap()), Driver::Script, Default::default());
    assert_matches_the_command_line(&session);
    session.apply(Command::Seek(30));
    assert!(session.panes().iter().all(|pane| pane.tick as f64 == pane.entrant().hz / 2.0));
    for pane in session.panes() {
        let shown_on = |own| session.tick_showing(pane, own);
        assert!((1..40).all(|own| session.tick_of(pane, shown_on(own)) >= own
            && session.tick_of(pane, shown_on(own) - 1) < own));
    }
}

#[test]
fn live_play_at_other_rates_is_replayed_exactly() {
    let mut session =
        Session::new(Arc::new(Scene::open("variants").unwrap()), Driver::Script, Default::default());
    session.apply(Command::Seek(31));
    for (button, frames) in [(Button::Right, 17), (Button::Jump, 9), (Button::Left, 23)] {
        session.apply(Command::Press(button));
        session.apply(Command::Hold(button, true));
        (0..frames).for_each(|_| session.advance(1.0 / 60.0));
    }
    let live = hashes(&session);
    session.replay_all();
    settle(&mut session);
    assert_eq!((session.end(), hashes(&session)), (80, live));
}

#[test]
fn a_change_of_settings_keeps_the_terrain() {
    let mut session = playground(Driver::Hand);
    let (Terrain::Dim2(before), mut scene) = (session.terrain().clone(), Scene::clone(session.scene()))
    else {
        panic!("2D")
    };
    scene.tuning.size = Some([0.5, 0.5].into());
    session.revise(Arc::new(scene), true);
    settle(&mut session);
    assert!(
        matches!(session.terrain(), Terrain::Dim2(now) if Arc::ptr_eq(now, &before))
            && session.size().x == 0.5
    );
}

#[test]
fn a_script_is_run_ahead_only_as_far_as_memory_allows() {
    let crates: String =
        (0..1000).map(|x| format!("[[crate]]\nbox = [[{0}, 9], [{0}.5, 10]]\n", 2 * x)).collect();
    let text = format!("format = 1\nduration = 80000\nopen_at = 80000\ncharacter.spawn = [0, 0]\n{crates}");
    let scene = Arc::new(Scene::parse(&text, "").unwrap());
    let session = Session::new(Arc::clone(&scene), Driver::Hand, Default::default());
    // A crate takes 36 bytes a tick in each of three panes.
    assert!((3000..3704).contains(&Tape::scripted(&scene, session.runs.room()).inputs.len()));
}
