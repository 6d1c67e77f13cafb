//! A level that moves at a steady speed plays as it does when it stands still.

use crate::rig::*;
use surefoot_controller::dim3::Input;
use surefoot_controller::glam::Vec3;

/// Where the feet are on a vehicle that goes at `velocity`, on each tick of jumps that are steered by `stick` in a pen.
fn play(mut rig: Rig, velocity: Vec3, (x, y): (f32, f32)) -> Vec<Vec3> {
    let sides =
        [[-1.3, -1.3, 1.3, -0.7], [-1.3, 0.9, 1.3, 1.3], [-1.3, -1.3, -0.6, 1.3], [0.8, -1.3, 1.3, 1.3]];
    for [left, front, right, back] in sides {
        rig.add_moving(block([left, 1.0, front], [right, 5.0, back]).user_data(SMOOTH), velocity.into());
    }
    rig.add_moving(block([-2.0, 0.5, -2.0], [2.0, 1.0, 2.0]), velocity.into());
    rig.place([0.0, 1.0, 0.0]);
    let ticks = 1..=(3.0 * rig.hz) as u32;
    let tick = |tick: u32| {
        let time = tick as f32 / rig.hz;
        let (x, y) = if time % 1.5 < 0.8 { (x, y) } else { (0.0, 0.0) };
        rig.tick(Input::new(x, y, time % 1.0 > 0.3));
        rig.feet() - velocity * time
    };
    ticks.map(tick).collect()
}

#[test]
fn jumps_at_the_walls_of_a_vehicle_take_the_same_path_at_any_speed() {
    for stick in [FORWARD, BACK, LEFT, (1.0, 1.0)] {
        for velocity in [Vec3::X * 7.0, Vec3::new(-2.0, 0.0, 3.0), Vec3::NEG_Z * 5.0] {
            for (still, moving) in wide_rigs().zip(wide_rigs()) {
                let label = format!("{}, {stick:?}, {velocity}", still.label);
                let paths = play(still, Vec3::ZERO, stick).into_iter().zip(play(moving, velocity, stick));
                for (tick, (here, there)) in paths.enumerate() {
                    assert!(here.distance(there) < 0.005, "{label}, tick {tick}: {there} for {here}");
                }
            }
        }
    }
}

#[test]
fn a_teleport_in_the_middle_of_a_jump_ends_the_speed_of_the_vehicle() {
    for mut rig in wide_rigs() {
        rig.add_moving(block([-2.0, 0.5, -2.0], [2.0, 1.0, 2.0]), [4.0, 0.0, 0.0]);
        rig.place([0.0, 1.0, 0.0]);
        rig.hold(IDLE, 0.1);
        rig.hold_each(Input::new(0.0, 0.0, true), 0.1, |_| {});
        rig.character.teleport(rig.turn * Vec3::new(0.0, 2.0, 20.0));
        rig.hold(IDLE, 1.5);
        rig.check_near("x", rig.feet().x, 0.0, 1e-3);
    }
}
