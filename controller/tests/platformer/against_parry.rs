//! The closed-form rays and sweeps against parry's own answers, on shapes small enough for those to be good.

use crate::rig::{MENDED, Rig};
use fastrand::Rng;
use surefoot_controller::dim2::{Controller, Intent, World};
use surefoot_controller::rapier2d::parry::query::{self, ShapeCastOptions};
use surefoot_controller::rapier2d::prelude::*;

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

fn any_shape(rng: &mut Rng) -> ColliderBuilder {
    let mut point = || Vector::new(between(rng, -1.5, 1.5), between(rng, -1.5, 1.5));
    let points: Vec<_> = (0..6).map(|_| point()).collect();
    let (half, radius) = (points[0].abs() + 0.02, between(rng, 0.02, 1.0));
    let shape = match rng.u32(0..9) {
        0 => Some(SharedShape::cuboid(half.x, half.y)),
        1 => SharedShape::convex_hull(&points),
        2 => Some(SharedShape::triangle(points[0], points[1], points[2])),
        3 => Some(SharedShape::segment(points[0], points[1])),
        4 => Some(SharedShape::ball(radius)),
        5 => Some(SharedShape::capsule(points[0], points[1], radius)),
        6 => Some(SharedShape::round_cuboid(half.x, half.y, radius)),
        7 => Some(SharedShape::round_triangle(points[0], points[1], points[2], radius)),
        _ => SharedShape::round_convex_hull(&points, radius),
    };
    let angle = if rng.bool() { 0.0 } else { between(rng, -3.2, 3.2) };
    ColliderBuilder::new(shape.unwrap_or_else(|| SharedShape::ball(radius))).rotation(angle)
}

/// The first cast of a long move along an axis is the one that is compared.
#[test]
fn a_move_first_meets_a_shape_where_parry_does() {
    let (mut rng, mut hits) = (Rng::with_seed(1), 0);
    for case in 0..6000 {
        let direction = [Vector::X, Vector::NEG_X, Vector::Y, Vector::NEG_Y][case % 4];
        let (shape, size) =
            (any_shape(&mut rng), Vector::new(between(&mut rng, 0.3, 2.0), between(&mut rng, 0.3, 2.0)));
        let centre = direction * -6.0 + direction.perp() * between(&mut rng, -2.5, 2.5);
        let obstacle = shape.build();
        let parry = |grown: f32| {
            let (moving, options) =
                (Cuboid::new(size / 2.0 + grown), ShapeCastOptions::with_max_time_of_impact(12.0));
            let hit = query::cast_shapes(
                &Pose::from_translation(centre),
                direction,
                &moving,
                obstacle.position(),
                Vector::ZERO,
                obstacle.shape(),
                options,
            );
            hit.ok().flatten().map_or(12.0, |hit| hit.time_of_impact)
        };
        for controller in MENDED {
            let mut rig = Rig::new(controller, [centre.x, centre.y - size.y / 2.0], [shape.clone()]);
            rig.settings.size = size;
            rig.scratch.record_queries(true);
            rig.character.advance(
                &rig.settings,
                Intent::new(direction * 12.0, 0.1),
                &World::new(rig.physics.query_pipeline()),
                &mut rig.scratch,
            );
            // The first cast is the one with an end in the box's first place. A ray starts a lip inside the box.
            let is_at_start = |point: Vector| (point - centre).abs().cmple(size / 2.0).all();
            let inset = if controller == Controller::Rays { 0.021 } else { 0.0 };
            let met = (rig.scratch.queries().iter())
                .filter(|query| is_at_start(query.from) || is_at_start(query.to))
                .filter(|query| query.hit.is_some())
                .map(|query| query.from.distance(query.to) - inset)
                .fold(12.0, f32::min);
            assert!(
                parry(0.004) - 0.004 <= met && met <= parry(-0.006) + 0.004,
                "{controller:?}, case {case}: {met} against {}",
                parry(0.0)
            );
            assert!(!rig.is_sunk(), "{controller:?}, case {case}");
            hits += usize::from(met < 12.0);
        }
    }
    assert!((4000..11_000).contains(&hits), "{hits} of 12000 moves hit");
}

#[test]
fn rays_and_sweeps_agree_among_any_shapes_and_parry_never_finds_them_sunk() {
    let mut rng = Rng::with_seed(2);
    for case in 0..150 {
        let scatter = |_| {
            any_shape(&mut rng)
                .translation(Vector::new(between(&mut rng, -9.0, 9.0), between(&mut rng, -1.0, 2.0)))
        };
        let terrain: Vec<_> = (0..8).map(scatter).chain([crate::rig::floor()]).collect();
        let mut rigs = MENDED.map(|controller| Rig::new(controller, [0.0, 7.0], terrain.clone()));
        let mut input = crate::rig::run(1.0);
        for tick in 0..400 {
            if rng.u32(0..25) == 0 {
                (input.x, input.jump) = (rng.i8(-1..=1).into(), rng.bool());
            }
            for rig in &mut rigs {
                rig.tick(input);
                assert!(!rig.is_sunk(), "case {case}, tick {tick}");
            }
            assert!(rigs[0].feet().distance(rigs[1].feet()) < 0.01, "case {case}, tick {tick}");
        }
    }
}
