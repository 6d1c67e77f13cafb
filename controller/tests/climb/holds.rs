//! Walls that offer a hold only here and there: rungs, pipes, openings and uneven ledges.

use crate::rig::*;
use surefoot_controller::Event;
use surefoot_controller::dim3::{Input, Refusal, State};
use surefoot_controller::rapier3d::prelude::*;

/// Adds a bare wall at z = -1.5, with climbable bars of half this `width` that are `gap` radii apart up to 5 m.
fn add_bars(rig: &mut Rig, case: usize, width: f32, gap: f32, proud: f32) {
    rig.add(in_form(block([-9.0, 0.0, -9.0], [9.0, 9.0, -1.5]).user_data(SMOOTH), case));
    let gap = gap * rig.settings.body.radius;
    for bar in 1..=(5.0 / gap) as u16 {
        let top = f32::from(bar) * gap;
        rig.add(in_form(block([-width, top - 0.03, proud - 1.53], [width, top, proud - 1.5]), case));
    }
    rig.label += &format!(", bars {gap} apart and {proud} proud");
}

#[test]
fn a_ladder_on_a_bare_wall_is_climbed_up_and_down_without_a_pause() {
    for (gap, proud) in [(1.0, 0.05), (1.3, 0.15), (1.6, 0.03)] {
        for (case, mut rig) in wide_rigs().enumerate() {
            add_bars(&mut rig, case, 0.25, gap, proud);
            rig.hold_until(FORWARD, State::OnWall, 2.0);
            rig.hold_each(Input::new(0.0, 1.0, false), 1.2, |rig| rig.check(rig.speed() > 1.0, "paused"));
            rig.hold_until(BACK, State::Free, 1.5);
            rig.check(rig.feet().y < 0.3, "fell");
        }
    }
}

#[test]
fn slats_on_a_bare_wall_are_crossed_sideways_as_far_as_they_go() {
    for (case, mut rig) in wide_rigs().enumerate() {
        add_bars(&mut rig, case, 2.0, 1.5, 0.04);
        rig.get_on_wall();
        rig.hold(RIGHT, 1.5);
        rig.check_near("x", rig.feet().x, 1.8, 0.2);
        rig.check(rig.character.refusal() == Some(Refusal::NotClimbable), "no bare wall");
    }
}

#[test]
fn a_pipe_on_a_bare_wall_is_taken_from_either_side_of_it() {
    for offset in [-0.4, 0.1, 0.36] {
        for mut rig in wide_rigs() {
            rig.add(block([-9.0, 0.0, -9.0], [9.0, 9.0, -1.5]).user_data(SMOOTH));
            rig.add(ColliderBuilder::cylinder(4.0, 0.06).translation(Vector::new(0.0, 4.0, -1.4)));
            rig.place([offset * rig.settings.body.radius, 0.0, 0.0]);
            rig.get_on_wall();
            rig.check(rig.feet().y > 0.9, "did not climb");
        }
    }
}

#[test]
fn an_opening_that_was_crossed_on_the_way_up_is_crossed_on_the_way_down() {
    for (above_head, gap) in [(-0.3, 1.5), (2.0, 1.8)] {
        for (case, mut rig) in wide_rigs().enumerate() {
            let sill = rig.settings.body.height + above_head * rig.settings.body.radius;
            let lintel = sill + gap * rig.settings.body.radius;
            rig.add(in_form(block([-9.0, 0.0, -9.0], [9.0, sill, -1.0]), case));
            rig.add(in_form(block([-9.0, lintel, -9.0], [9.0, 20.0, -1.0]), case));
            rig.hold(FORWARD, 3.5);
            rig.check(rig.feet().y > lintel, "did not cross");
            rig.hold_until(BACK, State::Free, 4.0);
            rig.check_stands_at(0.0);
        }
    }
}

#[test]
fn a_sill_beside_the_head_or_the_chest_drops_nobody() {
    for share in [0.5, 0.7, 0.8, 0.9, 1.0] {
        for (case, mut rig) in wide_rigs().enumerate() {
            rig.add(in_form(block([-9.0, 0.0, -9.0], [9.0, 9.0, -1.5]), case));
            rig.get_on_wall();
            let top = rig.feet().y + share * rig.settings.body.height;
            rig.add(in_form(block([1.0, top - 0.1, -1.5], [2.0, top, -1.05]), case));
            rig.hold(RIGHT, 1.0);
            rig.check(
                !rig.events.contains(&Event::Release),
                &format!("fell at a sill {share} of the way up"),
            );
        }
    }
}

#[test]
fn a_low_wall_that_overhangs_is_mounted_whatever_its_height() {
    for step in 0..12_u8 {
        for (case, mut rig) in wide_rigs().enumerate() {
            let body = rig.settings.body;
            let top = body.height - body.radius * (1.1 - 0.06 * f32::from(step));
            let wall = prism(&[(-1.0 - 0.3 * top, 0.0), (-1.0, top), (-30.0, top), (-30.0, 0.0)]);
            rig.add(in_form(wall, case));
            rig.hold(FORWARD, 2.5);
            rig.check_stands_at(top);
        }
    }
}

#[test]
fn a_stroll_over_a_threshold_takes_neither_jamb() {
    for (rise, offset) in [(0.03, 0.0), (0.03, 0.4), (0.15, -0.3), (0.22, 0.45)] {
        for (case, mut rig) in wide_rigs().enumerate() {
            let radius = rig.settings.body.radius;
            (rig.settings.motor.speed, rig.settings.body.step_height) = (1.2, 0.25);
            let half = 1.5 * radius;
            for [left, right, top] in [[-9.0, -half, 5.0], [-half, half, rise], [half, 9.0, 5.0]] {
                rig.add(in_form(block([left, 0.0, -1.3], [right, top, -1.0]), case));
            }
            rig.place([offset * radius, 0.0, 0.0]);
            rig.hold(FORWARD, 2.0);
            rig.check(
                !rig.events.contains(&Event::Grab) && rig.feet().z < -1.9,
                &format!("stopped at {rise}"),
            );
        }
    }
}

#[test]
fn a_shimmy_follows_a_ledge_that_rises_falls_or_has_steps() {
    for (grade, step) in [(0.0, 0.1), (0.25, 0.0), (-0.25, 0.0)] {
        for (case, mut rig) in wide_rigs().enumerate() {
            rig.settings.climb.ledge_hang = true;
            for (index, left) in (-1..8_i8).map(f32::from).enumerate() {
                let corners = [left, left + 1.0].map(|x| (x, 4.0 + grade * x + step * (index % 2) as f32));
                let corners =
                    corners.map(|(x, y)| [[x, 0.0, -1.0], [x, y, -1.0], [x, 0.0, -9.0], [x, y, -9.0]]);
                let points: Vec<_> = corners.concat().into_iter().map(Vector::from).collect();
                rig.add(in_form(ColliderBuilder::convex_hull(&points).expect("it has a volume"), case));
            }
            rig.label += &format!(", grade {grade}, step {step}");
            rig.place([0.5, 0.0, 0.0]);
            rig.hold_until(FORWARD, State::Hanging, 3.0);
            let from = rig.feet();
            rig.hold_each(Input::new(1.0, 0.0, false), 2.0, |rig| rig.check_state(State::Hanging));
            rig.check_near("the way along", rig.feet().x - from.x, 6.0, 0.2);
            rig.check_near("the rise", rig.feet().y - from.y, 6.0 * grade, 0.15);
            rig.hold_until(FORWARD, State::Mantling, 0.05);
        }
    }
}
