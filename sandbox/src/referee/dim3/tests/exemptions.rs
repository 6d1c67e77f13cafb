//! Beside each move that an exemption excuses, a move that still fails.

use super::second_edition::{flying, forward, kinds, standing, wall};
use super::*;
use FaultKind::*;

#[test]
fn a_moving_solid_excuses_a_leap_only_if_it_pushes_or_is_as_fast() {
    let leaping = |by: f64| move |t: f64| standing(if t < 2.0 { 0.0 } else { by }, 0.0, 0.0);
    let ram = |face: f64| format!("box = [[-2, 0, -9], [{face}, 9, 9]]\npath = [[9, 0, 0]]\nspeed = 6");
    assert!(!kinds("", &[FLOOR, &ram(-0.4)], 2, leaping(0.3)).contains(&Pop));
    assert!(!kinds("", &[FLOOR, &ram(-0.6)], 2, leaping(0.19)).contains(&Pop));
    assert!(kinds("", &[FLOOR, &ram(-0.6)], 2, leaping(0.3)).contains(&Pop));
}

#[test]
fn a_moving_solid_excuses_no_shake_that_is_out_and_back() {
    let ferry = format!("{FLOOR}\npath = [[9, 0, 0]]");
    let riding = |by: f64| move |t: f64| standing(t / 30.0, 0.0, by * (t % 2.0));
    assert_eq!([0.001, 0.005].map(|by| kinds("", &[&ferry], 20, riding(by))), [vec![], vec![Jitter]]);
}

#[test]
fn a_mantle_is_excused_only_its_own_speed() {
    let mantling = |step: f64| {
        let climb = Some(Box::new(Climb { state: State::Mantling, ..Climb::default() }));
        move |t: f64| Frame { climb: climb.clone(), ..flying(0.0, step * t, 0.0) }
    };
    assert_eq!([0.1, 0.2].map(|step| kinds("", &[&wall(1.0)], 3, mantling(step))), [vec![], vec![Pop]]);
}

#[test]
fn turning_excuses_standing_before_free_space_only_while_it_lasts() {
    let turning = |ticks: f64| {
        move |t: f64| {
            let mut frame = Frame { yaw: t.min(ticks) as f32, ..forward(standing(0.0, 0.0, 0.0)) };
            frame.held.turn = if t <= ticks { 0.3 } else { 0.0 };
            frame
        }
    };
    assert_eq!(
        [60.0, 20.0].map(|ticks| kinds("", &[FLOOR], 60, turning(ticks))),
        [vec![], vec![Snag, Stuck]]
    );
}

#[test]
fn only_gravity_too_weak_to_see_excuses_hanging_in_the_air() {
    let hanging = |apex| {
        judged_in(&format!("[motor]\ntime_to_apex = {apex}"), vec![Frame::default(); 6], Held::default())
    };
    assert_eq!([3.0, 2.5].map(hanging), [vec![], vec![Stuck]]);
}

#[test]
fn a_crush_excuses_passing_through_the_crusher_but_not_through_a_wall() {
    let ram = "box = [[-0.3, 0, -9], [-0.25, 9, 9]]\npath = [[9, 0, 0]]\nspeed = 0.6";
    let escaping = |to: f64| {
        let path = |t: f64| {
            let mut frame = standing(if t < 12.0 { 0.0 } else { to }, 0.0, 0.0);
            frame.claims.crushed = t < 12.0;
            frame
        };
        kinds("", &[FLOOR, "box = [[0.25, 0, -9], [0.3, 9, 9]]", ram], 12, path)
    };
    assert_eq!([-0.45, 0.6].map(escaping), [vec![], vec![Tunnel]]);
}

#[test]
fn being_carried_excuses_no_leap_and_a_push_none_over_its_own_length() {
    let lift = format!("{FLOOR}\npath = [[0, 9, 0]]\nspeed = 0.6");
    let riding = |by: f64| move |t: f64| standing(if t < 3.0 { 0.0 } else { by }, 0.01 * t, 0.0);
    assert_eq!([0.1, 0.2].map(|by| kinds("", &[&lift], 3, riding(by)).contains(&Pop)), [false, true]);
    let ram = "box = [[-2, 0, -9], [-0.4, 9, 9]]\npath = [[9, 0, 0]]\nspeed = 6";
    let thrown = |by: f64| move |t: f64| standing(if t < 2.0 { 0.0 } else { by }, 0.0, 0.0);
    assert_eq!([1.6, 1.7].map(|by| kinds("", &[FLOOR, ram], 2, thrown(by)).contains(&Pop)), [false, true]);
}

#[test]
fn a_crush_under_a_still_roof_is_left_in_a_leap_of_its_own_width_at_most() {
    let leaving = |crushed, to: f64| {
        let mut under = standing(0.0, 0.0, 0.0);
        under.claims.crushed = crushed;
        let tables = format!("[[solid]]\n{FLOOR}\n[[solid]]\nbox = [[-9, 1.5, -9], [0.4, 3, 9]]");
        judged_in(&tables, [vec![under; 4], vec![standing(to, 0.0, 0.0)]].concat(), Held::default())
    };
    assert_eq!(
        [leaving(true, 0.7), leaving(true, 0.9), leaving(false, 0.7)],
        [vec![], vec![Pop], vec![Penetration, Pop]]
    );
}
