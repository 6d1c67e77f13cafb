//! Beside each move that an exemption excuses, a move that still fails.

use super::second_edition::{kinds_with, second};
use super::*;

#[test]
fn an_edge_holds_only_within_a_millimetre() {
    assert_eq!([20.5005, 20.502].map(|x| second(FLOOR, 1, |_| standing(x, 0.0))), [vec![], vec![Hover]]);
}

#[test]
fn a_walker_that_has_moved_off_holds_for_one_tick() {
    let on_a_walker = |ticks| {
        let walker = "[[walker]]\nspawn = [0, -1]\nsize = [1, 1]\n";
        kinds_with(Edition::Second, walker, ticks, |_| standing(0.0, 0.0), |t| Some([0.95 + 0.1 * t, -0.5]))
    };
    assert_eq!([1, 2].map(on_a_walker), [vec![], vec![Hover]]);
}

#[test]
fn a_corner_excuses_a_snag_only_within_the_stride() {
    let ramp = |foot: f64| format!("{FLOOR}[[solid]]\npolygon = [[{foot}, 0], [9, 0], [9, 4]]\n");
    let slowing = |t: f64| standing(if t < 21.0 { 0.1 * t - 2.0 } else { 0.02 }, 0.0).right();
    assert_eq!([0.55, 0.65].map(|foot| second(&ramp(foot), 21, slowing)), [vec![], vec![Snag]]);
}

#[test]
fn a_steep_face_is_climbed_no_higher_than_a_step() {
    let rising = |t: f64| flying(0.01 * t, (0.5 + 0.01 * t) * 3f64.sqrt()).right();
    let level = format!("step_height = 0.2\n{CLIFF}");
    assert_eq!([14, 17].map(|ticks| second(&level, ticks, rising)), [vec![], vec![SteepClimb]]);
}

#[test]
fn bumps_excuse_reversals_only_while_it_gets_on() {
    let bobbing = |step: f64| move |t: f64| standing(step * t, 0.01 * (t % 2.0)).right();
    assert_eq!([0.01, 0.0005].map(|step| second(FLOOR, 9, bobbing(step))), [vec![], vec![Jitter]]);
    let rattling = |fall: f64| move |t: f64| flying(0.005 * (t % 2.0), -fall * t);
    assert_eq!([0.01, 0.001].map(|fall| second("", 9, rattling(fall))), [vec![], vec![Jitter]]);
}

#[test]
fn a_push_excuses_a_leap_only_as_far_as_there_was_no_room() {
    let ram = format!("{FLOOR}[[solid]]\nbox = [[-2, 0], [-0.6, 9]]\npath = [[9, 0]]\nspeed = 6\n");
    let thrown = |by: f64| move |t: f64| standing(by * (t - 1.0).max(0.0), 0.0);
    assert_eq!([0.1, 1.0].map(|by| second(&ram, 2, thrown(by))), [vec![], vec![Pop]]);
    let wedge = format!(
        "{FLOOR}[[solid]]\npolygon = [[-5.5, 0.6], [4.5, 1.6], [-5.5, 3]]\npath = [[0, -1]]\nspeed = 6\n"
    );
    assert_eq!([1.0, 1.9].map(|by| second(&wedge, 2, thrown(by))), [vec![], vec![Pop]]);
}

#[test]
fn a_jump_is_nudged_no_further_than_corner_correction() {
    let nudged = |by: f64| move |t: f64| flying(by * t, 0.3 * t).holding(0.0, 0.0, t > 0.0);
    assert_eq!([0.2, 0.9].map(|by| second("", 1, nudged(by))), [vec![], vec![Pop]]);
}

#[test]
fn a_step_excuses_a_leap_of_its_own_height() {
    let kerb = |top: f64| format!("step_height = 0.3\n{FLOOR}[[solid]]\nbox = [[0.55, 0], [9, {top}]]\n");
    let stepping = |top: f64| {
        second(&kerb(top), 2, |t| if t < 2.0 { standing(0.0, 0.0) } else { standing(0.1, top) }.right())
    };
    assert_eq!([0.3, 1.0].map(stepping), [vec![], vec![Pop]]);
}

#[test]
fn a_one_way_is_gone_round_only_at_its_end() {
    let level = format!("{SHELF}[[solid]]\nbox = [[5.99, -9], [7, 9]]\n[[solid]]\nbox = [[1, -9], [2, 9]]\n");
    let sinking = |x: f64| move |t: f64| flying(x, if t < 2.0 { 0.0 } else { -0.06 });
    assert_eq!([5.42, 2.57].map(|x| second(&level, 2, sinking(x))), [vec![], vec![Tunnel]]);
}

#[test]
fn a_one_way_gives_way_only_to_a_ladder_or_a_press_that_is_there() {
    let descending = |t: f64| flying(0.0, -0.03 * (t - 1.0).max(0.0)).holding(0.0, -1.0, false);
    let ladder = |left: f64| format!("{SHELF}[[ladder]]\nbox = [[{left}, -5], [3, 0]]\n");
    assert_eq!([0.0, 0.6].map(|left| second(&ladder(left), 4, descending)), [vec![], vec![Tunnel]]);
    let press = |bottom: f64| {
        format!("{SHELF}[[solid]]\nbox = [[-2, {bottom}], [2, 3]]\npath = [[0, -1]]\nspeed = 1.8\n")
    };
    assert_eq!([1.03, 1.3].map(|bottom| second(&press(bottom), 4, descending)), [vec![], vec![Tunnel]]);
}

#[test]
fn a_one_way_that_is_too_steep_holds_nothing() {
    let sinking = |rise: f64| {
        let shelf = format!("[[solid]]\npolyline = [[-0.5, {}], [1.5, {rise}]]\none_way = true\n", -rise);
        second(&shelf, 4, |t| flying(0.0, -0.03 * (t - 1.0).max(0.0)))
    };
    assert_eq!([1.3, 0.5].map(sinking), [vec![], vec![Tunnel]]);
}

#[test]
fn narrow_treads_excuse_a_leap_only_if_each_is_there() {
    let climbing = |tops: &[f64]| {
        let tread =
            |(index, top)| format!("[[solid]]\nbox = [[{}, 0], [9, {top}]]\n", 0.51 + 0.02 * index as f64);
        let stairs: String = tops.iter().enumerate().map(tread).collect();
        let path = |t: f64| if t < 2.0 { standing(0.0, 0.0) } else { standing(0.1, 1.2) }.right();
        second(&format!("step_height = 0.3\n{FLOOR}{stairs}"), 2, path)
    };
    assert_eq!([climbing(&[0.3, 0.6, 0.9, 1.2]), climbing(&[0.3, 1.2])], [vec![], vec![Pop]]);
}

#[test]
fn a_crush_excuses_passing_through_the_crusher_but_not_through_a_wall() {
    let ram = "[[solid]]\nbox = [[-0.05, 0], [0, 9]]\npath = [[9, 0]]\nspeed = 0.6\n";
    let escaping = |edition, to: f64| {
        let path = |t: f64| if t < 20.0 { standing(0.5, 0.0).crushed() } else { standing(to, 0.0) };
        kinds_with(edition, &format!("{FLOOR}{WALL}{ram}"), 20, path, |_| None)
    };
    assert_eq!([-0.4, 1.6].map(|to| escaping(Edition::Second, to)), [vec![], vec![Tunnel]]);
    assert_eq!(escaping(Edition::First, 1.6), []);
}

#[test]
fn a_crush_under_a_still_roof_is_true_only_with_no_room_on_its_own_side_within_its_width() {
    let crushed = |edition, right: f64| {
        let roof = format!("{FLOOR}[[solid]]\nbox = [[-9, 0.95], [{right}, 0.97]]\n");
        kinds_with(edition, &roof, 20, |_| standing(0.0, 0.0).crushed(), |_| None)
    };
    for edition in [Edition::First, Edition::Second] {
        assert_eq!([0.6, 0.4].map(|right| crushed(edition, right)), [vec![], vec![Penetration]]);
    }
}
