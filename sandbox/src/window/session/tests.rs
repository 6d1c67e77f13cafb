use super::*;
use crate::simulation::Run;

fn playground(driver: Driver) -> Session {
    Session::new(Arc::new(Scene::open("playground").unwrap()), driver)
}

fn play(session: &mut Session, seconds: usize, frame_rate: usize) {
    (0..seconds * frame_rate).for_each(|_| session.advance(1.0 / frame_rate as f64));
}

fn assert_matches_the_command_line(session: &Session) {
    for lane in session.lanes() {
        let run = Run::scripted(&session.stage, lane.controller());
        assert_eq!(lane.recording().hash(), run.recording().hash(), "{}", lane.controller());
    }
    let recordings = || session.lanes().iter().map(Lane::recording);
    let parted = recordings().flat_map(|one| recordings().filter_map(|other| one.parts_from(other))).min();
    assert_eq!(session.parted(), parted);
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
fn switching_edition_replays_the_input_so_far() {
    let mut session = playground(Driver::Script);
    play(&mut session, 2, 60);
    session.apply(Command::SetEdition(Edition::Classic));
    assert_eq!(session.edition(), Some(Edition::Classic));
    play(&mut session, 40, 60);
    assert_matches_the_command_line(&session);
}

#[test]
fn a_respawn_leaves_nothing_of_the_run_before() {
    let mut session = playground(Driver::Script);
    play(&mut session, 4, 60);
    assert!(session.parted().is_some());
    session.apply(Command::Start(Driver::Script));
    assert_eq!((session.tick(), session.parted()), (0, None));
    play(&mut session, 40, 60);
    assert_matches_the_command_line(&session);
}

#[test]
fn two_taps_within_one_tick_are_both_played() {
    let mut session = playground(Driver::Hand);
    session.apply(Command::Press(Button::Jump));
    session.apply(Command::Press(Button::Jump));
    (0..5).for_each(|_| session.apply(Command::Step));
    let jumps: Vec<_> = session.inputs.iter().map(|held| held.jump).collect();
    assert_eq!(jumps, [true, false, true, false, false]);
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
        let mut session = Session::new(Arc::clone(&void), driver);
        play(&mut session, 3, 60);
        assert_eq!(session.tick() < 180, respawns);
    }
}
