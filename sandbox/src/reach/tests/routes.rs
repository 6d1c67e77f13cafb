//! Routes, and the goals that ask for them.

use super::*;
use surefoot_scenes::ControllerName::{Rapier, Rays, ShapeCast};

const FLOOR: [f64; 4] = [-4.0, -1.0, 4.0, 0.0];

#[test]
fn a_walk_is_one_press_and_one_release_and_ends_on_the_spot() {
    let route = route(&scene(&[FLOOR], ""), ShapeCast, [3.0, 0.0]).unwrap();
    assert_eq!((route.scene.inputs.len(), route.jumps, route.hardest), (2, 0, None));
    assert!(route.end.distance(DVec2::new(3.0, 0.0)) < 0.06);
}

#[test]
fn a_jumps_window_is_the_ticks_that_the_gap_leaves_to_spare() {
    // A jump from the brink crosses 5.8 m, a tick is 0.1 m, and the five that follow add less and less.
    let window = |gap: f64| {
        let level = scene(&[FLOOR, [4.0 + gap, -1.0, 20.0, 0.0]], "");
        let route = route(&level, ShapeCast, [15.0, 0.0]).unwrap();
        assert!(route.jumps == 1 && route.scene.inputs.len() <= 4, "{route}");
        route.hardest.unwrap().window
    };
    assert!((5..=8).contains(&window(5.8)), "{}", window(5.8));
    assert_eq!(window(5.3) - window(5.8), 5);
}

#[test]
fn a_route_takes_the_stepping_stone_rather_than_the_tight_jump() {
    let level = scene(&[FLOOR, [6.0, -4.0, 8.0, -1.0], [10.1, -1.0, 20.0, 0.0]], "");
    assert!(route(&level, ShapeCast, [15.0, 0.0]).unwrap().hardest.unwrap().window >= 8);
}

#[test]
fn a_point_in_the_air_is_reached_only_within_a_jump() {
    assert!(route(&scene(&[FLOOR], ""), Rays, [2.0, 4.3]).is_some());
    assert!(route(&scene(&[FLOOR], ""), Rays, [2.0, 4.6]).is_none());
}

#[test]
fn a_ferry_and_a_lift_are_waited_for_and_ridden() {
    let ferry = "[[solid]]\nbox = [[24, -1], [27, 0]]\npath = [[-18, 0]]\nspeed = 3";
    let lift = "[[solid]]\nbox = [[5, 13], [8, 14]]\npath = [[0, -14]]";
    for (platform, far_side) in [(ferry, [30.0, -1.0, 36.0, 0.0]), (lift, [9.0, 15.0, 14.0, 16.0])] {
        let to = [far_side[2] - 2.0, far_side[3]];
        assert!(route(&scene(&[FLOOR, far_side], ""), ShapeCast, to).is_none());
        for controller in [Rays, ShapeCast] {
            assert!(route(&scene(&[FLOOR, far_side], platform), controller, to).is_some(), "{platform}");
        }
    }
}

#[test]
fn a_walker_is_jumped_over_and_a_crate_is_a_step() {
    let level = scene(
        &[[-4.0, -1.0, 20.0, 0.0], [16.0, 0.0, 20.0, 5.0]],
        "[[walker]]\nspawn = [8, 0]\n[[crate]]\nbox = [[13, 0], [14.5, 1.5]]",
    );
    for controller in [ShapeCast, Rapier] {
        assert!(route(&level, controller, [18.0, 5.0]).is_some());
    }
}

#[test]
fn a_no_says_what_was_left_out() {
    let level = scene(&[FLOOR], "[[walker]]\nspawn = [3, 0]\n[[crate]]\nbox = [[-3, 0], [-2, 1]]");
    let mut survey = survey(&level, ShapeCast, Some([0.0, 9.0]));
    crate::slices::finish(survey.seek_targets(&Budget::default()));
    let why = survey.why_not(0);
    assert!(
        ["no route found", "cells of", "Walkers", "Crates"].iter().all(|words| why.contains(words)),
        "{why}"
    );
}

#[test]
fn goals_catch_a_broken_jump_and_an_opened_shortcut() {
    let verdict = |jump_height: f64| {
        let rest = format!(
            "[motor]\njump_height = {jump_height}\n\
             [[goal]]\nname = 'exit'\nat = [6, 3.5]\n\
             [[goal]]\nname = 'vault'\nat = [-24, 8]\nreachable = false"
        );
        let boxes = [[-22.0, -1.0, 4.0, 0.0], [4.0, -1.0, 8.0, 3.5], [-26.0, -1.0, -22.0, 8.0]];
        run_scene(&scene(&boxes, &rest), ShapeCast).to_string()
    };
    assert_eq!(verdict(4.0), "shape-cast: pass");
    assert!(verdict(3.0).contains("goal `exit` at (6, 3.5) should be reachable, but no route found"));
    assert!(verdict(8.5).contains("goal `vault` at (-24, 8) should be out of reach, but there is a route"));
}
