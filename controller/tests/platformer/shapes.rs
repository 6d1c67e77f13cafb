//! Terrain that scene files never build.

use crate::rig::{MENDED, Rig, block, floor, run};
use surefoot_controller::dim2::Input;
use surefoot_controller::rapier2d::prelude::*;

/// Walks right for three seconds and back, always grounded and at full speed, and never sunk.
fn assert_walkable(name: &str, terrain: &[ColliderBuilder], slowest: f32) {
    for controller in MENDED {
        let mut rig = Rig::new(controller, [0.0, 3.0], terrain.to_vec());
        rig.wait(1.0);
        for x in [1.0, -1.0] {
            rig.hold(run(x), 3.0, |rig, speed| {
                assert!(rig.is_grounded() && !rig.is_sunk(), "{name}, {controller:?} at {}", rig.feet());
                assert!((slowest..6.1).contains(&speed), "{name}, {controller:?}: {speed} at {}", rig.feet());
            });
        }
        assert!(rig.feet().x.abs() < 0.05, "{name}, {controller:?} came back to {}", rig.feet());
    }
}

#[test]
fn floors_of_many_parts_have_no_seams() {
    let cells: Vec<_> = (-5..30).map(|x| IVector::new(x, -1)).collect();
    let tile = |cell: &IVector| (Pose::from_translation(cell.as_vec2() + 0.5), SharedShape::cuboid(0.5, 0.5));
    let strip = (0..72).map(|index| Vector::new((index / 2 - 5) as f32, (index % 2 - 1) as f32)).collect();
    let mesh = ColliderBuilder::trimesh(strip, (0..70).map(|index| [index, index + 1, index + 2]).collect())
        .unwrap();
    for (name, floor) in [
        ("voxels", ColliderBuilder::voxels(Vector::ONE, &cells)),
        ("compound", ColliderBuilder::compound(cells.iter().map(tile).collect())),
        ("polyline", ColliderBuilder::polyline(cells.iter().map(|cell| cell.as_vec2()).collect(), None)),
        ("triangle mesh", mesh),
    ] {
        assert_walkable(name, std::slice::from_ref(&floor), 5.99);
        assert_walkable(&format!("tilted {name}"), &[floor.rotation(0.4)], 5.95);
    }
}

#[test]
fn curved_and_endless_ground_is_walked_at_one_speed() {
    let heights = (0..120).map(|index| (index as f32 * 0.4).sin() * 0.8).collect();
    let at_nine =
        |collider: ColliderBuilder, y: f32| vec![floor(), collider.translation(Vector::new(9.0, y))];
    for (name, terrain) in [
        ("heightfield", vec![ColliderBuilder::heightfield(heights, Vector::new(60.0, 1.0))]),
        ("half-space", vec![ColliderBuilder::new(SharedShape::halfspace(Vector::new(-0.6, 0.8)))]),
        ("planet", vec![ColliderBuilder::ball(2000.0).translation(Vector::NEG_Y * 2000.0)]),
        ("capsule", at_nine(ColliderBuilder::capsule_x(3.0, 2.0), -1.4)),
        ("rounded box", at_nine(ColliderBuilder::round_cuboid(2.0, 1.0, 1.0).rotation(0.1), -1.9)),
        ("turned box", at_nine(ColliderBuilder::cuboid(2.0, 2.0).rotation(0.75), -1.0)),
    ] {
        assert_walkable(name, &terrain, 4.2);
    }
}

#[test]
fn sensors_and_disabled_colliders_are_not_there() {
    assert_walkable(
        "sensor",
        &[floor(), block([2.0, 0.0], [3.0, 9.0]).sensor(true), block([5.0, 0.0], [6.0, 9.0]).enabled(false)],
        5.99,
    );
}

#[test]
fn a_game_in_pixels_moves_as_one_in_metres() {
    let path = |controller, unit: f32| {
        let corners =
            [[2.0, 0.0], [9.0, 0.0], [9.0, 3.0], [6.0, 3.0]].map(|corner| Vector::from(corner) * unit);
        let terrain = [
            block([-9.0 * unit, -unit], [40.0 * unit, 0.0]),
            ColliderBuilder::convex_hull(&corners).unwrap(),
            ColliderBuilder::ball(3.0 * unit).translation(Vector::new(15.0, -2.1) * unit),
            block([19.0 * unit, unit], [24.0 * unit, 2.0 * unit]),
            block([26.0 * unit, 0.0], [27.0 * unit, 0.015 * unit]),
        ];
        let mut rig = Rig::new(controller, [0.0, -0.3 * unit], terrain);
        rig.settings = rig.settings.scaled(unit);
        let tick = |tick| {
            rig.tick(Input::new(1.0, 0.0, (40..50).contains(&tick)));
            rig.feet() / unit
        };
        (0..330).map(tick).collect::<Vec<_>>()
    };
    for controller in MENDED {
        let (metres, pixels) = (path(controller, 1.0), path(controller, 32.0));
        assert!(metres[329].x > 28.0, "{controller:?} stopped at {}", metres[329]);
        assert!(
            metres.iter().zip(pixels).all(|(metres, pixels)| metres.distance(pixels) < 1e-4),
            "{controller:?}"
        );
    }
}

#[test]
fn a_character_buried_in_tiles_leaves_by_the_shortest_way() {
    let tiles = || {
        (0..900)
            .map(|cell| ((cell % 30) as f32, (cell / 30) as f32))
            .map(|(x, y)| block([x, y], [x + 1.0, y + 1.0]))
    };
    for controller in MENDED {
        for (start, way_out) in [([7.3, 15.0], [-0.5, 15.0]), ([15.0, 24.0], [15.0, 30.0])] {
            let mut rig = Rig::new(controller, start, tiles());
            rig.tick(run(0.0));
            assert!(rig.feet().distance(way_out.into()) < 0.01, "{controller:?}: {}", rig.feet());
        }
    }
}
