//! The rules on and beside turning solids, walkers and crates.

use super::second_edition::{climbing, flying, forward, kinds, kinds_with, standing, wall};
use super::*;
use FaultKind::*;
use surefoot_controller::glam::{DQuat, DVec3};

/// It turns by 3° a tick.
const TURNTABLE: &str = "box = [[-9, -1, -9], [9, 0, 9]]\nspin = 180";
const CRATE: &str = "[[crate]]\nbox = [[0, 0, 0], [1, 1, 1]]\n";
const WALKER: &str = "[[walker]]\nspawn = [0, 0, 0]\n";

/// `frame`, which is on the turntable as that is drawn, after the turntable has turned for `ticks`.
fn turned(frame: Frame, ticks: f64) -> Frame {
    let feet = DQuat::from_rotation_y((3.0 * ticks).to_radians()) * frame.feet;
    Frame { feet, yaw: ((3.0 * ticks + 180.0) % 360.0 - 180.0) as f32, ..frame }
}

#[test]
fn a_turning_solid_is_where_it_has_turned_to() {
    let arm = |spin: i32| format!("box = [[-2, 0, -0.1], [2, 2, 0.1]]\nspin = {spin}");
    let waiting = |spin| kinds("", &[FLOOR, &arm(spin)], 45, |_| standing(1.0, 0.0, -1.0));
    assert!(waiting(60).contains(&Penetration));
    assert_eq!(waiting(-60), []);
}

#[test]
fn a_turntable_has_to_take_a_standing_character_round() {
    assert_eq!(kinds("", &[TURNTABLE], 200, |t| turned(standing(2.0, 0.0, 0.0), t)), []);
    assert_eq!(kinds("", &[TURNTABLE], 200, |t| turned(standing(2.0, 0.0, 0.0), 0.99 * t)), [Creep]);
    assert_eq!(kinds("", &[TURNTABLE], 200, |t| turned(standing(2.0 + 0.0002 * t, 0.0, 0.0), t)), [Creep]);
}

#[test]
fn a_walk_on_a_turntable_is_measured_on_the_turntable() {
    let walking = |stride: f64| move |t: f64| turned(forward(standing(2.0, 0.0, -stride * t)), t);
    assert_eq!([0.05, 0.04].map(|stride| kinds("", &[TURNTABLE], 40, walking(stride))), [vec![], vec![Snag]]);
    let skipping =
        |t: f64| turned(forward(if t == 30.0 { flying } else { standing }(2.0, 0.0, -0.05 * t)), t);
    assert_eq!(kinds("", &[TURNTABLE], 40, skipping), [LostGround]);
}

#[test]
fn out_and_back_is_seen_on_a_turntable() {
    let twitching =
        |by: f64| move |t: f64| turned(standing(2.0, 0.0, if t % 25.0 == 24.0 { by } else { 0.0 }), t);
    assert_eq!([0.001, 0.005].map(|by| kinds("", &[TURNTABLE], 130, twitching(by))), [vec![], vec![Jitter]]);
}

#[test]
fn a_turntable_explains_only_the_speed_that_it_has_underfoot() {
    let leaping =
        |x: f64| kinds("", &[TURNTABLE], 2, move |t| standing(x, 0.0, if t < 2.0 { 0.0 } else { -0.3 }));
    assert!(!leaping(6.0).contains(&Pop) && leaping(1.0).contains(&Pop));
}

#[test]
fn a_crate_is_a_solid_and_a_walker_is_a_capsule() {
    let beside = |actor, centre| {
        kinds_with(actor, &[FLOOR], 20, |t| standing(0.3 - 0.015 * t, 0.0, 0.0), |_| Some(centre))
    };
    assert_eq!([-0.731, -0.729].map(|x| beside(CRATE, [x, 0.5, 0.0]).contains(&Penetration)), [false, true]);
    let apart = |distance: f64| (DVec3::new(-0.6, 0.0, 0.8) * distance).with_y(0.79).to_array();
    assert_eq!(
        [0.481, 0.479].map(|distance| beside(WALKER, apart(distance)).contains(&Penetration)),
        [false, true]
    );
}

#[test]
fn the_first_edition_lets_a_character_into_a_crate_but_not_into_a_walker() {
    let entering = |actor: &str| {
        let text = format!("format = 1\ndimensions = 3\nhz = 10\ncharacter.spawn = [0, 0, 0]\n{actor}");
        let mut referee = Referee::new(&entrant(&Scene::parse(&text, "test.toml").unwrap(), "climb"));
        let frames = vec![flying(0.0, 0.0, 0.0), flying(0.3, 0.0, 0.0)];
        referee.catch_up(&Recording { hz: 10.0, frames, actors: vec![DVec3::new(0.76, 0.7, 0.0); 2] });
        referee.faults.len()
    };
    assert_eq!([CRATE, WALKER].map(entering), [0, 1]);
}

#[test]
fn a_crate_excuses_a_snag_only_while_it_is_in_the_way() {
    let slow = |t: f64| forward(standing(0.0, 0.0, -0.02 * t));
    let with_crate = |x: f64, z: f64| kinds_with(CRATE, &[FLOOR], 20, slow, |t| Some([x, 0.5, z - 0.02 * t]));
    assert_eq!(
        [with_crate(0.0, -0.75), with_crate(0.0, -0.9), with_crate(0.76, 0.0)],
        [vec![], vec![Snag], vec![Snag]]
    );
}

#[test]
fn a_walker_that_has_moved_off_holds_for_one_tick() {
    let on_its_head =
        |ticks| kinds_with(WALKER, &[], ticks, |_| standing(0.0, 0.0, 0.0), |t| Some([0.3 * t, -0.79, 0.0]));
    assert_eq!([1, 2].map(on_its_head), [vec![], vec![Hover]]);
}

#[test]
fn only_a_crate_that_is_too_heavy_to_push_can_be_held() {
    let holding = |mass: u32| {
        kinds_with(
            &format!("{CRATE}mass = {mass}"),
            &[],
            3,
            |_| climbing(0.0, 0.0, 0.0),
            |_| Some([0.0, 1.0, -0.82]),
        )
    };
    assert_eq!([251, 250].map(holding), [vec![], vec![Hover]]);
}

#[test]
fn a_crate_that_can_be_pushed_is_no_top() {
    let under_a_crate = |mass: u32| {
        let slab = format!("[[crate]]\nbox = [[0, 0, 0], [9, 0.2, 9]]\nmass = {mass}");
        kinds_with(
            &slab,
            &[&wall(1.0)],
            40,
            |_| forward(climbing(0.0, 0.0, 0.0)),
            |_| Some([0.0, 1.1, -4.82]),
        )
    };
    assert_eq!([20, 900].map(under_a_crate), [vec![], vec![Stuck]]);
}

#[test]
fn a_far_turntable_excuses_no_leap() {
    let far = "box = [[91, -1, -9], [109, 0, 9]]\nspin = 180";
    assert_eq!(kinds("", &[far], 2, |t| flying(0.0, 0.0, if t < 2.0 { 0.0 } else { -0.4 })), [Pop]);
}

#[test]
fn a_walker_that_is_only_in_the_way_excuses_no_shaking() {
    let shaking = |by: f64| {
        let path = move |t: f64| forward(standing(0.0, 0.0, if t % 9.0 == 8.0 { by } else { 0.0 }));
        kinds_with(WALKER, &[FLOOR], 40, path, |t| Some([0.001 * t, 0.79, -0.5]))
    };
    assert_eq!([0.001, 0.01].map(shaking), [vec![], vec![Jitter]]);
}

#[test]
fn a_crate_that_can_be_pushed_crushes_nobody() {
    let crushed = |mass: u32| {
        let frame = Frame {
            claims: Claims { grounded: true, crushed: true, ..Claims::default() },
            ..Frame::default()
        };
        let lid = format!("[[crate]]\nbox = [[0, 0, 0], [4, 1, 4]]\nmass = {mass}");
        kinds_with(&lid, &[FLOOR], 20, |_| frame.clone(), |_| Some([0.0, 2.07, 0.0]))
    };
    assert_eq!([900, 20].map(crushed), [vec![], vec![Stuck]]);
}
