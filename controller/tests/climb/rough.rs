//! Rough rock, and the reason for every stop.

use crate::rig::*;
use fastrand::Rng;
use surefoot_controller::dim3::{Input, Refusal, State};
use surefoot_controller::glam::Vec3;
use surefoot_controller::rapier3d::prelude::RigidBodyType;

/// Adds a wall of 8 by 8 whose vertices are `cell` apart and up to `noise` off the plane z = -1.5, but for its foot.
fn add_rock(rig: &mut Rig, cell: f32, noise: f32, seed: usize) {
    let (mut rng, cells) = (Rng::with_seed(seed as u64), (8.0 / cell) as u32);
    rig.add(sheet([cells; 2], |column, row| {
        let noise = if cell * row > 1.0 { noise } else { 0.0 };
        Vec3::new(cell * column - 4.0, cell * row, noise * (2.0 * rng.f32() - 1.0) - 1.5)
    }));
    rig.label += &format!(", cells of {cell}, noise {noise}, seed {seed}");
}

#[test]
fn the_facing_is_steady_over_bumps() {
    for (seed, mut rig) in wide_rigs().enumerate() {
        let radius = rig.settings.body.radius;
        add_rock(&mut rig, radius, radius / 5.0, seed);
        rig.get_on_wall();
        for (x, y) in [RIGHT, FORWARD, LEFT] {
            rig.hold_each(Input::new(x, y, false), 0.9, |rig| {
                rig.check_state(State::OnWall);
                rig.check_near("yaw", rig.facing().angle_between(Vec3::NEG_Z).to_degrees(), 0.0, 8.0);
            });
        }
    }
}

/// Holds forward until the feet are 5 up, which gives `None`, or until they stop.
#[track_caller]
fn climb_rock(rig: &mut Rig) -> Option<Refusal> {
    rig.hold_until(FORWARD, State::OnWall, 2.0);
    let mut height = rig.feet().y;
    while height < 5.0 {
        let from = height;
        rig.hold_each(Input::new(0.0, 1.0, false), 0.4, |rig| {
            let is_climbing = rig.character.state() == State::OnWall;
            rig.check(!is_climbing || rig.feet().y >= height - 1e-5, "slipped");
            rig.check(rig.character.state() != State::Free || rig.character.is_grounded(), "fell");
            height = rig.feet().y;
        });
        if height < from + 0.001 {
            rig.check(rig.character.refusal().is_some(), "stopped for no reason");
            return rig.character.refusal();
        }
    }
    None
}

#[test]
fn very_rough_rock_is_climbed_unless_a_facet_is_too_large_to_reach_over() {
    for cell in [0.15, 0.25, 0.35, 0.5, 1.0] {
        for (seed, mut rig) in wide_rigs().chain(wide_rigs()).enumerate() {
            add_rock(&mut rig, cell, 0.4 * cell, seed);
            let stop = climb_rock(&mut rig);
            let is_large = cell > 2.0 * rig.settings.body.radius;
            rig.check(stop.is_none_or(|stop| is_large && stop == Refusal::NoHold), "stopped");
        }
    }
}

#[test]
fn a_stop_gives_its_reason() {
    let roof = block([-8.0, 4.0, -9.0], [8.0, 5.0, 3.0]).user_data(SMOOTH);
    let overhang = prism(&[(-1.0, 4.0), (3.0, 9.0), (-9.0, 9.0), (-9.0, 4.0)]);
    let buttress = block([1.0, 0.0, -1.0], [2.0, 9.0, 3.0]).user_data(SMOOTH);
    let cases = [
        (roof, FORWARD, Refusal::Blocked),
        (overhang, FORWARD, Refusal::NoHold),
        (buttress, RIGHT, Refusal::Blocked),
    ];
    for (obstacle, (x, y), refusal) in cases {
        for (case, mut rig) in wide_rigs().enumerate() {
            rig.add(in_form(block([-8.0, 0.0, -9.0], [8.0, 4.0, -1.0]), case));
            rig.add(in_form(obstacle.clone(), case));
            rig.get_on_wall();
            rig.hold((x, y), 2.0);
            rig.hold_each(Input::new(x, y, false), 0.3, |rig| {
                rig.check_near("speed", rig.speed(), 0.0, 0.001);
                rig.check(rig.character.refusal() == Some(refusal), &format!("not {refusal}"));
            });
        }
    }
}

#[test]
fn a_balcony_that_stands_out_from_a_wall_blocks_a_climb_to_the_side() {
    for (case, mut rig) in wide_rigs().enumerate() {
        rig.add(in_form(block([-8.0, 0.0, -9.0], [8.0, 9.0, -1.0]), case));
        rig.get_on_wall();
        let chest = rig.feet().y + 0.6 * rig.settings.body.height;
        rig.add(in_form(block([1.0, chest, -1.0], [2.0, chest + 0.2, 0.5]), case));
        rig.hold(RIGHT, 2.0);
        rig.check(rig.character.refusal() == Some(Refusal::Blocked), "not blocked");
    }
}

#[test]
fn a_crate_at_the_edge_of_a_top_leaves_no_room_there() {
    for ((top, set_back), mut rig) in [(1.0, 0.05), (4.0, 0.05), (4.0, 0.15)].into_iter().cycle().zip(rigs())
    {
        rig.add(block([-8.0, 0.0, -9.0], [8.0, top, -1.0]));
        let cargo = block([-2.0, top, -3.0], [2.0, top + 3.0, -1.0 - set_back]).mass(50.0);
        let body = rig.add_moving(cargo, [0.0; 3]);
        rig.physics.bodies[body].set_body_type(RigidBodyType::Dynamic, true);
        rig.hold(FORWARD, 3.0);
        rig.check(rig.character.refusal() == Some(Refusal::NoRoomOnTop), "another reason");
    }
}
