//! The rules of movement, over many angles, sizes, speeds and tick rates, in both directions.

use crate::rig::{MENDED, Rig, as_role, block, floor, run};
use surefoot_controller::dim2::{Controller, Input, Role};
use surefoot_controller::rapier2d::prelude::*;

fn each_case(mut test: impl FnMut(Controller, f32, f32)) {
    for controller in MENDED {
        for hz in [30.0, 60.0, 240.0] {
            [-1.0, 1.0].into_iter().for_each(|side| test(controller, hz, side));
        }
    }
}

fn ramp(degrees: f32, side: f32) -> ColliderBuilder {
    let top = Vector::from_angle(degrees.to_radians()) * 30.0;
    let corners = [Vector::ZERO, top, Vector::new(40.0, -1.0)]
        .map(|corner| (corner + Vector::X) * Vector::new(side, 1.0));
    ColliderBuilder::convex_hull(&corners).expect("a triangle")
}

#[test]
fn slopes_up_to_the_limit_are_walked_at_full_speed_and_steeper_ones_are_walls() {
    each_case(|controller, hz, side| {
        for degrees in [0.5, 3.0, 10.0, 25.0, 45.0, 49.9, 50.0, 50.2, 60.0, 89.0] {
            let mut rig = Rig::new(controller, [0.0, 0.0], [floor(), ramp(degrees, side)]).at_rate(hz);
            let (case, is_walkable) =
                (format!("{controller:?}, {hz} Hz, {degrees}° to {side}"), degrees <= 50.0);
            rig.hold(run(side), 0.5, |_, _| {});
            rig.hold(run(side), 1.0, |rig, speed| {
                assert!(
                    rig.is_grounded() && (speed - if is_walkable { 6.0 } else { 0.0 }).abs() < 0.01,
                    "{case}: {speed}"
                );
                assert_eq!(rig.character.contacts().climbing, is_walkable, "{case}");
            });
            let (flags, angle) = (rig.character.contacts(), if is_walkable { degrees } else { 0.0 });
            assert!(
                (flags.slope_angle() - angle).abs() < 0.01 && (flags.left || flags.right) != is_walkable,
                "{case}"
            );
            rig.hold(run(-side), 1.0, |rig, speed| {
                assert!(
                    (speed - 6.0).abs() < 0.01 && rig.character.contacts().descending == is_walkable,
                    "{case}: {speed}"
                );
            });
        }
    });
}

#[test]
fn a_one_way_ramp_is_walked_onto_if_its_foot_is_within_a_lip_of_the_floor() {
    each_case(|controller, hz, side| {
        for degrees in [5.0_f32, 20.0, 44.0] {
            for (lift, is_taken) in [(0.0, true), (0.002, true), (0.019, true), (0.04, false)] {
                let foot = Vector::new(2.013 * side, lift);
                let top = foot + Vector::new(side, degrees.to_radians().tan()) * 10.0;
                let wedge = ColliderBuilder::convex_hull(&[foot, top, top.with_y(lift)]).expect("a triangle");
                for ramp in [ColliderBuilder::segment(foot, top), wedge] {
                    let solids = [floor(), as_role(ramp, Role::OneWay)];
                    let mut rig = Rig::new(controller, [0.0, 0.0], solids).at_rate(hz);
                    let case = format!("{controller:?}, {hz} Hz, {degrees}° to {side}, {lift} up");
                    rig.uses_roles = true;
                    rig.hold(run(side), 1.0, |rig, speed| {
                        assert!(rig.is_grounded() && speed > 5.5, "{case}: {speed}");
                    });
                    assert_eq!(rig.feet().y > 0.2, is_taken, "{case}");
                }
            }
        }
    });
}

#[test]
fn a_jump_ends_under_faces_within_45_degrees_of_straight_down_and_slides_up_others() {
    each_case(|controller, hz, side| {
        for degrees in [0.0, 30.0, 45.0, 46.0, 80.0] {
            let roof = ColliderBuilder::cuboid(20.0, 0.01)
                .rotation(f32::to_radians(degrees) * side)
                .translation(Vector::Y * 12.0);
            let start = 12.0 - 0.5 * f32::to_radians(degrees).tan() - 1.0 - 1.0;
            let mut rig =
                Rig::new(controller, [0.0, start], [block([-0.2, start - 0.1], [0.2, start]), roof])
                    .at_rate(hz);
            let mut peak = start;
            rig.wait(0.1);
            rig.hold(Input::new(0.0, 0.0, true), 0.45, |rig, _| peak = peak.max(rig.feet().y));
            assert_eq!(
                peak - start > 2.0,
                degrees > 45.0,
                "{controller:?}, {hz} Hz, {degrees}°: {}",
                peak - start
            );
        }
    });
}

#[test]
fn steps_are_taken_up_to_their_height_at_any_speed_and_only_with_headroom() {
    each_case(|controller, hz, side| {
        for speed in [0.5, 6.0, 40.0] {
            for (rise, headroom, is_taken) in
                [(0.3, 9.0, true), (0.305, 9.0, false), (0.2, 1.0, true), (0.2, 0.99, false)]
            {
                let roof = block([side * 0.6, rise + headroom], [side * 50.0, 12.0]);
                let mut rig = Rig::new(
                    controller,
                    [0.0, 0.0],
                    [floor(), block([side * 0.6, 0.0], [side * 50.0, rise]), roof],
                )
                .at_rate(hz);
                (rig.settings.body.step_height, rig.settings.motor.speed) = (0.3, speed);
                let case = format!("{controller:?}, {hz} Hz, {speed} m/s, {rise} under {headroom}");
                rig.hold(run(side), 0.5, |rig, _| assert!(rig.is_grounded(), "{case}"));
                assert!(
                    (rig.feet().y - if is_taken { rise } else { 0.0 }).abs() < 0.002,
                    "{case}: {}",
                    rig.feet()
                );
                rig.hold(run(-side), 0.6, |rig, _| assert!(rig.is_grounded(), "{case}"));
                assert!(rig.feet().y.abs() < 0.002, "{case}");
            }
        }
    });
}

#[test]
fn one_press_drops_through_one_platform_of_a_stack_at_any_slope() {
    each_case(|controller, hz, side| {
        for (degrees, x) in [(0.0, 0.0), (0.0, 1.0), (40.0, 0.0), (40.0, 1.0), (40.0, -1.0)] {
            let along = Vector::from_angle(f32::to_radians(degrees) * side) * 30.0;
            let shelf = |y: f32| {
                as_role(ColliderBuilder::segment(-along, along).translation(Vector::Y * y), Role::OneWay)
            };
            let mut rig = Rig::new(controller, [0.0, 1.0], [0.0, -0.25, -0.5].map(shelf)).at_rate(hz);
            rig.uses_roles = true;
            let height = |rig: &Rig| rig.feet().y - along.y / along.x * (rig.feet().x + 0.5 * side);
            rig.wait(0.5);
            rig.hold(Input::new(x, -1.0, true), 1.0, |_, _| {});
            assert!(
                (height(&rig) + 0.25).abs() < 0.005,
                "{controller:?}, {hz} Hz, {degrees}°, x {x}: {}",
                height(&rig)
            );
        }
    });
}

#[test]
fn a_ladder_leads_through_a_shaft_of_the_characters_width_and_can_be_jumped_from() {
    each_case(|controller, hz, side| {
        let ladder = as_role(block([-0.5, 0.0], [0.5, 4.0]), Role::Ladder);
        let upper = [block([-9.0, 3.0], [-0.5, 4.0]), block([0.5, 3.0], [9.0, 4.0])];
        let mut rig =
            Rig::new(controller, [0.4 * side, 0.0], [floor(), ladder].into_iter().chain(upper)).at_rate(hz);
        rig.uses_roles = true;
        rig.hold(Input::new(0.0, 1.0, false), 1.5, |rig, speed| assert!(speed < 4.1 && rig.feet().y < 4.002));
        let at_the_top = rig.character;
        rig.hold(run(side), 0.5, |rig, _| {
            assert!((rig.feet().y - 4.0).abs() < 0.03, "{controller:?}, {hz} Hz: {}", rig.feet());
        });
        assert!(rig.is_grounded() && rig.feet().x * side > 1.5, "{controller:?}, {hz} Hz: {}", rig.feet());
        rig.character = at_the_top;
        rig.hold(Input::new(0.0, -1.0, false), 0.2, |_, _| {});
        rig.hold(Input::new(0.0, 1.0, true), 0.4, |_, _| {});
        assert!((rig.feet().y - 7.2).abs() < 0.02, "{controller:?}, {hz} Hz: {}", rig.feet());
    });
}

#[test]
fn the_ray_controller_has_its_own_climb_and_descend_angles() {
    let mut rig = Rig::new(Controller::Rays, [10.0, 6.0], [floor(), ramp(30.0, 1.0)]);
    (rig.settings.rays.max_climb_angle, rig.settings.rays.max_descend_angle) = (Some(20.0), Some(40.0));
    rig.wait(0.5);
    rig.hold(run(1.0), 0.2, |rig, speed| assert!(rig.is_grounded() && speed == 0.0));
    rig.hold(run(-1.0), 0.2, |rig, _| assert!(rig.character.contacts().descending));
    (rig.settings.rays.max_climb_angle, rig.settings.rays.max_descend_angle) = (Some(40.0), Some(20.0));
    rig.hold(run(1.0), 0.2, |rig, _| assert!(rig.character.contacts().climbing));
    rig.hold(run(-1.0), 0.1, |rig, _| assert!(!rig.is_grounded()));
}
