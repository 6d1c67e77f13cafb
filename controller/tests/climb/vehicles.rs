//! A level that moves at a steady speed plays as it does when it stands still.

use crate::rig::*;
use surefoot_controller::dim3::{Input, Intent, World};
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

/// Takes the character of `rig` 0.1 s into a jump from a vehicle that goes along x at `speed`.
fn jump_from_a_vehicle(rig: &mut Rig, speed: f32) {
    rig.add_moving(block([-9.0, 0.5, -2.0], [9.0, 1.0, 2.0]), [speed, 0.0, 0.0]);
    rig.place([0.0, 1.0, 0.0]);
    rig.hold(IDLE, 0.1);
    rig.hold_each(Input::new(0.0, 0.0, true), 0.1, |_| {});
}

#[test]
fn a_teleport_in_the_middle_of_a_jump_ends_the_speed_of_the_vehicle() {
    for mut rig in wide_rigs() {
        jump_from_a_vehicle(&mut rig, 4.0);
        rig.character.teleport(rig.turn * Vec3::new(0.0, 2.0, 20.0));
        rig.hold(IDLE, 1.5);
        rig.check_near("x", rig.feet().x, 0.0, 1e-3);
    }
}

#[test]
fn a_jump_from_a_fast_vehicle_passes_no_slit_that_is_too_narrow() {
    for (speed, share, lead) in [(12.0, 0.8, 1.0), (15.0, 0.6, 1.2), (30.0, 0.6, 1.5), (30.0, 0.9, 1.3)] {
        for mut rig in wide_rigs() {
            jump_from_a_vehicle(&mut rig, speed);
            let (wall, edge) = (rig.feet().x + lead, share * rig.settings.body.radius);
            for [front, back] in [[-5.0, -edge], [edge, 5.0]] {
                rig.add(block([wall, 1.05, front], [wall + 0.05, 9.0, back]).user_data(SMOOTH));
            }
            rig.hold_each(Input::new(0.0, 0.0, true), 0.25, |rig| {
                rig.check(rig.feet().x < wall, "went through");
            });
        }
    }
}

#[test]
fn a_flight_that_the_game_holds_still_goes_nowhere() {
    let mut rig = Rig::new(0.0, 30.0);
    jump_from_a_vehicle(&mut rig, 6.0);
    let edge = rig.feet().x + 0.32;
    rig.add(block([edge, 1.1, -3.0], [edge + 2.0, 9.0, 3.0]).sensor(true));
    rig.physics.step();
    let Rig { character, settings, physics, scratch, .. } = &mut rig;
    let (world, dt) = (World::new(physics.query_pipeline()), 1.0 / 30.0);
    assert!(character.carry(settings, dt, &world, scratch).feet().x > character.feet().x + 0.19);
    let intent = character.steer(settings, Input::new(0.0, 0.0, true), dt).with_displacement(Vec3::ZERO);
    character.advance(settings, intent, &world, scratch);
    assert!(world.triggers(scratch).is_empty());
    character.advance(settings, Intent::new(Vec3::ZERO, dt), &world, scratch);
    assert_eq!(character.carry(settings, dt, &world, scratch).feet(), character.feet());
}

#[test]
fn a_sensor_on_a_vehicle_fires_only_for_a_rider_that_is_in_it() {
    for (gap, mut rig) in [0.02, -0.02].into_iter().flat_map(|gap| wide_rigs().map(move |rig| (gap, rig))) {
        let edge = -rig.settings.body.radius - gap;
        rig.add_moving(block([-9.0, 0.5, -2.0], [9.0, 1.0, 2.0]), [6.0, 0.0, 0.0]);
        rig.add_moving(block([-2.0, 1.0, -2.0], [edge, 9.0, 2.0]).sensor(true), [6.0, 0.0, 0.0]);
        rig.place([0.0, 1.0, 0.0]);
        for tick in 0..30 {
            rig.physics.step();
            let (world, input) = (World::new(rig.physics.query_pipeline()), Input::new(0.0, 0.0, tick > 3));
            rig.character.tick(&rig.settings, input, 1.0 / rig.hz, &world, &mut rig.scratch);
            let fired = world.triggers(&mut rig.scratch).len();
            rig.check(fired == usize::from(gap < 0.0), &format!("{fired} fired at {gap}, tick {tick}"));
        }
    }
}
