//! What the fans of `rays` see without corner rays, and which rays are recorded.

use crate::rig::{Rig, as_role, block, floor, run};
use surefoot_controller::dim2::{Controller, Decision, Input, Purpose, Query, Role};
use surefoot_controller::rapier2d::prelude::*;

fn fans_alone(feet: [f32; 2], terrain: impl IntoIterator<Item = ColliderBuilder>) -> Rig {
    let mut rig = Rig::new(Controller::Rays, feet, terrain);
    rig.settings.rays.corner_rays = false;
    rig
}

fn polygon(corners: &[[f32; 2]], side: f32) -> ColliderBuilder {
    let corners: Vec<_> = corners.iter().map(|&[x, y]| Vector::new(x * side, y)).collect();
    ColliderBuilder::convex_hull(&corners).expect("a convex outline")
}

fn each_rate_and_side(mut test: impl FnMut(f32, f32)) {
    for hz in [30.0, 60.0, 240.0] {
        [-1.0, 1.0].into_iter().for_each(|side| test(hz, side));
    }
}

#[test]
fn a_slab_between_two_rays_is_walked_through_unless_more_rays_or_corner_rays_see_it() {
    each_rate_and_side(|hz, side| {
        for (count, corner_rays, is_seen) in
            [(2, false, false), (4, false, false), (5, false, true), (32, false, true), (2, true, true)]
        {
            // The one-way platform is not plain terrain, so the search for pushers runs beside it.
            let terrain = [
                floor(),
                block([3.0 * side, 0.48], [5.0 * side, 0.52]),
                as_role(block([-9.0, 0.9], [9.0, 0.95]), Role::OneWay),
            ];
            for with_one_way in [false, true] {
                let terrain = terrain.iter().take(2 + usize::from(with_one_way)).cloned();
                let mut rig = fans_alone([0.0, 0.0], terrain).at_rate(hz);
                (rig.settings.rays.horizontal_rays, rig.settings.rays.corner_rays) = (count, corner_rays);
                rig.uses_roles = true;
                rig.hold(run(side), 1.0, |_, _| {});
                let expected = Vector::X * side * if is_seen { 2.5 } else { 6.0 };
                assert!(rig.feet().distance(expected) < 0.002, "{count} rays, {hz} Hz: {}", rig.feet());
            }
        }
    });
}

#[test]
fn a_spike_between_the_bottom_rays_is_fallen_onto_and_enough_rays_hold_the_box_near_its_tip() {
    for (count, heights) in [(2, -0.001..0.001), (4, -0.001..0.001), (64, 1.5..2.001)] {
        let spike = polygon(&[[-0.04, 0.0], [0.04, 0.0], [0.0, 2.0]], 1.0);
        let mut rig = fans_alone([0.0, 3.0], [floor(), spike]);
        rig.settings.rays.vertical_rays = count;
        rig.wait(1.0);
        rig.hold(run(0.0), 0.5, |rig, speed| {
            let feet = rig.feet();
            assert!(rig.is_grounded() && speed < 0.001 && heights.contains(&feet.y), "{count} rays: {feet}");
        });
    }
}

#[test]
fn a_beam_that_reaches_only_into_the_skin_is_missed() {
    for (skin, expected) in [(0.05, 2.5), (0.1, 6.0)] {
        let mut rig = fans_alone([0.0, 0.0], [floor(), block([3.0, 0.92], [4.0, 2.0])]);
        rig.settings.rays.skin = skin;
        rig.hold(run(1.0), 1.0, |_, _| {});
        assert!((rig.feet().x - expected).abs() < 0.002, "skin {skin}: {}", rig.feet());
    }
}

#[test]
fn fans_alone_cross_hills_at_full_speed_without_a_hop() {
    each_rate_and_side(|hz, side| {
        for degrees in [5.0_f32, 15.0, 30.0, 45.0, 50.0] {
            let top = 3.0 * degrees.to_radians().tan();
            let hill = polygon(&[[1.0, 0.0], [4.0, top], [6.0, top], [9.0, 0.0]], side);
            let mut rig = fans_alone([0.0, 0.0], [floor(), hill]).at_rate(hz);
            let (case, mut covered) = (format!("{degrees}° to {side}, {hz} Hz"), 0.0);
            rig.hold(run(side), 2.5, |rig, speed| {
                assert!(rig.is_grounded() && !rig.is_sunk(), "{case}: {}", rig.feet());
                let is_on_one_face = (1.8..4.2).contains(&(rig.feet().x - 5.0 * side).abs());
                assert!(!is_on_one_face || (speed - 6.0).abs() < 0.01, "{case}: {speed}");
                covered += speed / hz;
            });
            assert!((covered - 15.0).abs() < 0.15 && rig.feet().y.abs() < 0.002, "{case}: {covered}");
        }
    });
}

#[test]
fn fans_alone_take_steps_up_to_their_height() {
    each_rate_and_side(|hz, side| {
        for (rise, expected) in [(0.1, 0.1), (0.3, 0.3), (0.305, 0.0)] {
            let mut rig =
                fans_alone([0.0, 0.0], [floor(), block([side, 0.0], [side * 9.0, rise])]).at_rate(hz);
            rig.settings.body.step_height = 0.3;
            for (way, height) in [(side, expected), (-side, 0.0)] {
                rig.hold(run(way), 0.5, |rig, _| assert!(rig.is_grounded(), "{rise}, {hz} Hz"));
                assert!((rig.feet().y - height).abs() < 0.002, "{rise}, {hz} Hz: {}", rig.feet());
            }
        }
    });
}

/// The rays of one tick's first cast, for a character that stands at the origin or falls from it.
fn first_rays(rig: &mut Rig) -> Vec<Query> {
    rig.scratch.record_queries(true);
    rig.tick(Input::default());
    let queries = rig.scratch.queries();
    queries.iter().take_while(|query| query.purpose == queries[0].purpose).copied().collect()
}

#[test]
fn fans_alone_record_every_ray_from_inside_the_skin() {
    for (count, skin, terrain) in [(2, 0.015, vec![floor()]), (7, 0.1, vec![floor()]), (5, 0.05, vec![])] {
        let is_in_the_air = terrain.is_empty();
        let mut rig = fans_alone([0.0, 0.0], terrain);
        (rig.settings.rays.vertical_rays, rig.settings.rays.skin) = (count, skin);
        let rays = first_rays(&mut rig);
        assert_eq!(rays.len(), count as usize);
        for (index, ray) in rays.iter().enumerate() {
            let x = skin - 0.5 + (1.0 - 2.0 * skin) * index as f32 / (count - 1) as f32;
            assert!(ray.from.distance(Vector::new(x, skin)) < 1e-6, "{ray:?}");
            assert_eq!(matches!(ray.decision, Decision::Ground { .. }), !is_in_the_air, "{ray:?}");
        }
    }
}

#[test]
fn with_corner_rays_a_box_takes_one_ray_a_slope_takes_the_fan_and_open_air_takes_none() {
    let slope = polygon(&[[-2.0, -1.25], [2.0, 0.75], [2.0, -1.25]], 1.0);
    for (terrain, expected) in [(vec![floor()], 1), (vec![slope], 4), (vec![], 0)] {
        let rays = first_rays(&mut Rig::new(Controller::Rays, [0.0, 0.0], terrain));
        assert_eq!(rays.len(), expected, "{rays:?}");
        // They start a lip inside the swept box, which is a clearance inside the character.
        assert!(rays.iter().all(|ray| (ray.from.y - 0.022).abs() < 1e-6), "{rays:?}");
    }
}

#[test]
fn a_hit_on_lower_ground_is_recorded_as_ignored() {
    for corner_rays in [false, true] {
        let terrain = [block([-2.0, -1.0], [0.0, -0.01]), block([0.0, -1.0], [2.0, 0.0])];
        let mut rig = Rig::new(Controller::Rays, [0.0, 0.0], terrain);
        rig.settings.rays.corner_rays = corner_rays;
        rig.wait(0.1);
        let rays = first_rays(&mut rig);
        let (ignored, counted): (Vec<_>, Vec<_>) = rays
            .iter()
            .filter_map(|ray| Some((ray.decision, ray.hit?.point.y)))
            .partition(|&(decision, _)| decision == Decision::Ignored);
        assert_eq!(rays[0].purpose, Purpose::FindGround);
        assert!(!counted.is_empty() && counted.iter().all(|&(_, y)| y.abs() < 1e-6), "{rays:?}");
        assert!(!ignored.is_empty() && ignored.iter().all(|&(_, y)| y < -0.009), "{rays:?}");
    }
}
