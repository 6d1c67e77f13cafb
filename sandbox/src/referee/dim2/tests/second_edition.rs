//! Each rule of the second edition fires on a made-up path, and stays quiet on the nearest legal one.

use super::*;

/// The kinds of fault in `ticks` of `path` in `edition`. `actor` gives the centre of a walker or a crate.
pub fn kinds_with(
    edition: Edition,
    rest: &str,
    ticks: u32,
    path: impl Fn(f64) -> Step,
    actor: impl Fn(f64) -> Option<[f64; 2]>,
) -> Vec<FaultKind> {
    let actors = (0..=ticks).map(f64::from).filter_map(actor).map(|[x, y]| DVec3::new(x, y, 0.0));
    kinds_of(&judged_with(edition, rest, ticks, path, actors.collect()).faults)
}

pub fn second(rest: &str, ticks: u32, path: impl Fn(f64) -> Step) -> Vec<FaultKind> {
    kinds_with(Edition::Second, rest, ticks, path, |_| None)
}

#[test]
fn a_steep_face_is_stood_on_only_in_a_wedge() {
    let still = |_| standing(0.5, 3f64.sqrt());
    assert_eq!([second(CLIFF, 30, still), kinds(CLIFF, 30, still)], [vec![SteepClimb], vec![]]);
    assert_eq!(second(&format!("max_slope = 61\n{CLIFF}"), 30, still), []);
    assert_eq!(second(CLIFF, 30, |t| standing(0.5 - 0.01 * t, (1.0 - 0.01 * t) * 3f64.sqrt())), []);
    let by_a_corner = |bottom: f64| format!("{CLIFF}[[solid]]\nbox = [[-1, {bottom}], [0, 9]]\n");
    assert_eq!(
        [2.71, 2.735].map(|bottom| second(&by_a_corner(bottom), 30, still)),
        [vec![], vec![SteepClimb]]
    );
    let beside = |right: f64| format!("{CLIFF}[[solid]]\nbox = [[-1, 0], [{right}, 9]]\n");
    assert_eq!([0.0, -0.06].map(|right| second(&beside(right), 30, still)), [vec![], vec![SteepClimb]]);
}

#[test]
fn jitter_is_out_and_back_however_long_it_rests() {
    let level = format!("{FLOOR}{WALL}");
    let twitching =
        |by: f64| move |t: f64| standing(if t % 40.0 == 39.0 { 0.5 - by } else { 0.5 }, 0.0).right();
    assert_eq!(
        [second(&level, 130, twitching(0.003)), kinds(&level, 130, twitching(0.003))],
        [vec![Jitter], vec![]]
    );
    assert_eq!(second(&level, 130, twitching(0.0019)), []);
    let tapping = |t: f64| twitching(0.003)(t).holding(if t % 40.0 == 39.0 { -1.0 } else { 1.0 }, 0.0, false);
    assert_eq!(second(&level, 130, tapping), []);
    let shuttle = format!("{FLOOR}path = [[0.2, 0]]\nspeed = 1.2\n");
    assert_eq!(second(&shuttle, 130, |t| standing(0.2 - (0.02 * (t % 20.0) - 0.2).abs(), 0.0)), []);
}

#[test]
fn a_crate_is_a_solid() {
    let level = format!("{FLOOR}[[crate]]\nbox = [[1, 0], [2, 1]]\n");
    let entering = |edition, to: f64| {
        kinds_with(
            edition,
            &level,
            3,
            |t| standing(if t < 2.0 { 0.49 } else { to }, 0.0).right(),
            |_| Some([1.5, 0.5]),
        )
    };
    assert_eq!([0.519, 0.53].map(|to| entering(Edition::Second, to)), [vec![], vec![Penetration]]);
    assert_eq!(entering(Edition::First, 0.53), []);
}

#[test]
fn the_ground_rules_hold_beside_a_solid_that_moves_unless_it_pushes() {
    let beside =
        |path: &str| format!("{FLOOR}[[solid]]\nbox = [[0.5, -9], [2, 9]]\npath = [{path}]\nspeed = 0.02\n");
    let creeping = |t: f64| standing(-0.02 * t / 60.0, 0.0);
    assert_eq!(
        [second(&beside("[0, 3]"), 60, creeping), kinds(&beside("[0, 3]"), 60, creeping)],
        [vec![Creep], vec![]]
    );
    assert_eq!(second(&beside("[-3, 0]"), 60, creeping), []);
    let under_a_ferry = format!("{FLOOR}[[solid]]\nbox = [[-9, 1.02], [9, 2]]\npath = [[9, 0]]\n");
    assert_eq!(second(&under_a_ferry, 20, |t| standing(0.08 * t, 0.0).right()), [Snag]);
    assert_eq!(second(&under_a_ferry, 20, |t| standing(0.1 * t, 0.0).right()), []);
}

#[test]
fn the_ground_rules_hold_on_a_solid_that_turns() {
    let wheel = "[[solid]]\ncircle = { center = [0, -10], radius = 10 }\nspin = -1\n";
    let riding = |share: f64| move |t: f64| standing(share * 10.0 * (t / 60.0).to_radians(), 0.0);
    assert_eq!([1.0, 0.5].map(|share| second(wheel, 60, riding(share))), [vec![], vec![Creep]]);
    assert_eq!(
        second(wheel, 6, |t| if t < 5.0 { riding(1.0)(t) } else { flying(0.015, 0.06) }),
        [LostGround]
    );
}

#[test]
fn a_walker_that_has_just_left_the_head_was_in_the_way_uphill() {
    let level =
        "[[solid]]\npolygon = [[-9, -9.5], [9, 8.5], [9, -9.5]]\n[[walker]]\nspawn = [0, 1]\nsize = [1, 1]\n";
    let held_down = |ticks| {
        let walker = |t: f64| Some([-0.02 - 0.05 * t, 1.5]);
        kinds_with(Edition::Second, level, ticks, |_| standing(0.0, 0.0).right(), walker)
    };
    assert_eq!([20, 24].map(held_down), [vec![], vec![Snag]]);
}

#[test]
fn the_ground_rules_hold_beside_a_walker_or_a_crate_that_is_not_in_the_way() {
    for actor in ["[[walker]]\nspawn = [9, 0]\nsize = [1, 1]\n", "[[crate]]\nbox = [[9, 0], [10, 1]]\n"] {
        let slow = |ahead: f64| {
            let beside = |t: f64| Some([0.05 * t + ahead, 0.5]);
            kinds_with(
                Edition::Second,
                &format!("{FLOOR}{actor}"),
                20,
                |t| standing(0.05 * t, 0.0).right(),
                beside,
            )
        };
        assert_eq!([1.01, 1.3].map(slow), [vec![], vec![Snag]]);
        let at_rest = |_| Some([1.01, 0.5]);
        let creeping = |t: f64| standing(-0.02 * t / 60.0, 0.0);
        assert_eq!(kinds_with(Edition::Second, &format!("{FLOOR}{actor}"), 60, creeping, at_rest), [Creep]);
    }
}
