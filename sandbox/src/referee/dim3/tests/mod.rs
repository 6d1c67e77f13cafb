//! Each rule fires on made-up positions, and stays quiet on the nearest legal ones.

mod bodies;
mod exemptions;
mod recorded;
mod second_edition;

use crate::controllers::tests::entrant;
use crate::record::{Claims, Climb, Frame, Recording};
use crate::referee::Referee;
use surefoot_controller::dim3::State;
use surefoot_scenes::{FaultKind, Held, Scene};

/// The faults of a character at 10 Hz that starts at the origin and is then at each of `places`.
/// It holds `held`, and claims to be grounded or not.
fn judged(solids: &[&str], places: &[[f64; 3]], held: Held, grounded: bool) -> Vec<FaultKind> {
    let solids: String = solids.iter().map(|solid| format!("[[solid]]\n{solid}\n")).collect();
    judged_in(&solids, places.iter().map(|&place| character_at(place, grounded)), held)
}

/// The faults of being each of `characters` in turn, in a scene that ends with `tables`.
fn judged_in(tables: &str, characters: impl IntoIterator<Item = Frame>, held: Held) -> Vec<FaultKind> {
    let text = format!(
        "format = 1\ndimensions = 3\nhz = 10\n[character]\nspawn = [0, 0, 0]\nstep_height = 0.25\n{tables}"
    );
    let mut referee = Referee::new(&entrant(&Scene::parse(&text, "test.toml").unwrap(), "climb"));
    let frames =
        [Frame::default()].into_iter().chain(characters.into_iter().map(|frame| Frame { held, ..frame }));
    referee.catch_up(&Recording { hz: 10.0, frames: frames.collect(), actors: Vec::new() });
    referee.faults.iter().map(|fault| fault.kind).collect()
}

fn character_at(place: [f64; 3], grounded: bool) -> Frame {
    Frame { feet: place.into(), claims: Claims { grounded, ..Claims::default() }, ..Frame::default() }
}

/// A character at the origin that has taken a wall.
fn on_a_wall() -> Frame {
    Frame { climb: Some(Box::new(Climb { state: State::OnWall, ..Climb::default() })), ..Frame::default() }
}

/// In the air, with nothing held.
fn faults(solids: &[&str], places: &[[f64; 3]]) -> Vec<FaultKind> {
    judged(solids, places, Held::default(), false)
}

/// Grounded, with forward held.
fn walking(solids: &[&str], places: &[[f64; 3]]) -> Vec<FaultKind> {
    let mut held = Held::default();
    held.y = 1.0;
    judged(solids, places, held, true)
}

const FLOOR: &str = "box = [[-9, -1, -9], [9, 0, 9]]";

#[test]
fn penetration_starts_at_the_core() {
    let walls = [
        "box = [[1, 0, -1], [3, 3, 1]]",
        "cylinder = { base = [2, 0, 0], radius = 1, height = 3 }",
        "hull = [[1, 1, 0], [3, 0, -1], [3, 0, 1], [3, 3, 0]]",
    ];
    for wall in walls {
        assert_eq!(faults(&[wall], &[[0.769, 0.0, 0.0]]), []);
        assert_eq!(faults(&[wall], &[[0.771, 0.0, 0.0]]), [FaultKind::Penetration]);
    }
}

#[test]
fn crossing_a_thin_wall_is_a_tunnel_and_rounding_a_pole_is_not() {
    assert_eq!(faults(&["box = [[0.5, -9, -9], [0.51, 9, 9]]"], &[[0.9, 0.0, 0.0]]), [FaultKind::Tunnel]);
    assert_eq!(faults(&["box = [[0.5, -9, 0], [0.51, 9, 0.01]]"], &[[0.9, 0.0, 0.0]]), []);
}

#[test]
fn a_thin_wall_that_moves_past_is_a_tunnel_unless_it_pushes() {
    let wall = "box = [[0.5, -9, -9], [0.51, 9, 9]]\npath = [[-9, 0, 0]]\nspeed = 10";
    assert_eq!(faults(&[wall], &[[0.0; 3]]), [FaultKind::Tunnel]);
    assert_eq!(faults(&[wall], &[[-0.75, 0.0, 0.0]]), []);
}

#[test]
fn only_a_real_crush_excuses_penetration() {
    let press = "box = [[-9, 1.6, -9], [9, 3, 9]]\npath = [[0, -1, 0]]\nspeed = 1";
    assert_eq!(faults(&[press, FLOOR], &[[0.0; 3]]), []);
    assert_eq!(faults(&[press], &[[0.0; 3]]), [FaultKind::Penetration]);
}

#[test]
fn a_spawn_inside_a_solid_has_a_quarter_of_a_second() {
    let floor = "box = [[-9, -1, -9], [9, 0.5, 9]]";
    assert_eq!(faults(&[floor], &[[0.0; 3]; 2]), []);
    assert_eq!(faults(&[floor], &[[0.0; 3]; 3]), [FaultKind::Penetration]);
}

#[test]
fn a_position_that_is_not_a_number_is_a_fault() {
    assert_eq!(faults(&[], &[[f64::NAN; 3]]), [FaultKind::NonFinite]);
}

#[test]
fn hovering_starts_a_little_above_the_ground_and_a_wall_is_no_ground() {
    assert_eq!(walking(&[FLOOR], &[[0.0, 0.049, 0.0]]), []);
    assert_eq!(walking(&[FLOOR], &[[0.0, 0.052, 0.0]]), [FaultKind::Hover]);
    assert_eq!(walking(&["box = [[0.25, -9, -9], [1, 9, 9]]"], &[[0.0; 3]]), [FaultKind::Hover]);
}

#[test]
fn a_pop_is_a_move_that_no_speed_step_fall_or_platform_explains() {
    assert_eq!(walking(&[FLOOR], &[[0.0; 3], [0.34, 0.0, 0.0]]), []);
    assert_eq!(walking(&[FLOOR], &[[0.0; 3], [0.36, 0.0, 0.0]]), [FaultKind::Pop]);
    let step = |height| format!("box = [[0.26, 0, -9], [9, {height}, 9]]");
    assert_eq!(walking(&[FLOOR, &step(0.25)], &[[0.0; 3], [0.3, 0.25, 0.0]]), []);
    assert_eq!(walking(&[FLOOR, &step(0.5)], &[[0.0; 3], [0.3, 0.5, 0.0]]), [FaultKind::Pop]);
    assert_eq!(walking(&[&format!("{FLOOR}\npath = [[9, 0, 0]]")], &[[0.2, 0.0, 0.0], [0.7, 0.0, 0.0]]), []);
    let fall: Vec<_> = (1..20).map(|tick| [0.0, -0.075 * f64::from(tick * tick), 0.0]).collect();
    assert_eq!(faults(&[], &fall), []);
    assert_eq!(faults(&[], &[[0.0, -1.0, 0.0]]), [FaultKind::Pop]);
}

#[test]
fn the_tick_that_loses_a_wall_may_climb_as_fast_as_any_other() {
    let rising = |height: f64, ending: Frame| {
        let path = [on_a_wall(), Frame { feet: [0.0, height, 0.0].into(), ..ending }];
        judged_in("[climb]\nclimb_speed = 12", path, Held::default())
    };
    for ending in [on_a_wall(), character_at([0.0; 3], false)] {
        assert_eq!(rising(1.2, ending.clone()), []);
        assert_eq!(rising(2.6, ending), [FaultKind::Pop]);
    }
}

#[test]
fn a_step_down_is_legal_on_the_first_tick_if_the_spawn_stands_on_it() {
    let stepping_off = |top: f64| {
        let tables = format!(
            "[motor]\ntime_to_apex = 2\njump_height = 0.2\n[[solid]]\nbox = [[-9, -1, -9], [9, -0.25, 9]]\n\
             [[solid]]\nbox = [[-9, -1, -9], [0, {top}, 9]]"
        );
        judged_in(&tables, [character_at([0.3, -0.25, 0.0], true)], Held::default())
    };
    assert_eq!(stepping_off(0.0), []);
    assert_eq!(stepping_off(-0.02), [FaultKind::Pop]);
}

#[test]
fn jitter_is_three_reversals_running_but_not_bumpy_ground() {
    let shake = |size: f64| [[size, 0.0, 0.0], [0.0; 3], [size, 0.0, 0.0], [0.0; 3]];
    assert_eq!(walking(&[FLOOR], &shake(0.003)), [FaultKind::Jitter]);
    assert_eq!(walking(&[FLOOR], &shake(0.003)[..3]), []);
    assert_eq!(walking(&[FLOOR], &shake(0.001)), []);
    assert_eq!(
        walking(&[FLOOR], &[[0.01, 0.04, 0.0], [0.02, 0.0, 0.0], [0.03, 0.04, 0.0], [0.04, 0.0, 0.0]]),
        []
    );
}

#[test]
fn half_a_second_in_the_air_or_before_free_space_is_stuck() {
    assert_eq!(faults(&[], &[[0.0; 3]; 4]), []);
    assert_eq!(faults(&[], &[[0.0; 3]; 5]), [FaultKind::Stuck]);
    let ramp = |rise| {
        format!("hull = [[-9, 0, -0.14], [9, 0, -0.14], [0, 0, -5], [-9, {rise}, -5], [9, {rise}, -5]]")
    };
    assert_eq!(walking(&[FLOOR], &[[0.0; 3]; 6]), [FaultKind::Stuck]);
    assert_eq!(walking(&[FLOOR, &ramp(3.0)], &[[0.0, 0.0, -0.069]; 6]), [FaultKind::Stuck]);
    assert_eq!(walking(&[FLOOR, &ramp(8.0)], &[[0.0; 3]; 6]), []);
    assert_eq!(walking(&[FLOOR, "box = [[-9, 0, -9], [9, 9, -0.25]]"], &[[0.0; 3]; 6]), []);
}

#[test]
fn the_first_edition_has_no_ground_rules_and_takes_a_climb_on_trust() {
    let mut scene = Scene::open("course").unwrap();
    scene.referee = surefoot_scenes::Edition::First;
    let coverage = crate::run::Run::scripted(&entrant(&scene, "climb"), &scene).coverage();
    let unrun = [FaultKind::Snag, FaultKind::LostGround, FaultKind::Creep, FaultKind::SteepClimb];
    assert_eq!(unrun.map(|kind| coverage.share(kind)), [0.0; 4]);
    assert!(
        (0.1..0.9).contains(&coverage.share(FaultKind::Hover)) && coverage.share(FaultKind::Tunnel) == 1.0
    );
}
