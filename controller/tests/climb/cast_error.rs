//! How far parry's capsule casts are from the exact answer: the reason for the climber's own geometry.
//! With `--nocapture` it prints the table of docs/climber.md.

use crate::rig::meshed;
use fastrand::Rng;
use surefoot_controller::glam::{Quat, Vec3};
use surefoot_controller::rapier3d::parry::query::{ShapeCastOptions, cast_shapes};
use surefoot_controller::rapier3d::prelude::*;

const CASTS: u32 = 20_000;
/// The default capsule.
const RADIUS: f32 = 0.25;
const HALF_AXIS: f32 = 0.54;
/// Metres between the capsule and where its cast should stop.
const APPROACH: f32 = 0.01;

/// The errors of [`CASTS`] casts. Distances are along the true normal.
#[derive(Default)]
struct Errors {
    millimetres: Vec<f32>,
    degrees: Vec<f32>,
    misses: u32,
}

/// The 99th percentile and the largest.
fn tail(errors: &mut [f32]) -> [f32; 2] {
    errors.sort_by(f32::total_cmp);
    [errors[errors.len() * 99 / 100], errors[errors.len() - 1]]
}

/// Slabs 1 m thick with their tops at y = 0.5.
fn slabs(width: f32) -> [(&'static str, ColliderBuilder); 3] {
    let half = Vec3::new(width, 1.0, width) / 2.0;
    let cuboid = || ColliderBuilder::cuboid(half.x, half.y, half.z);
    let hull = ColliderBuilder::convex_hull(&Cuboid::new(half).to_trimesh().0).expect("a box has a hull");
    [("box", cuboid()), ("hull", hull), ("mesh", meshed(cuboid()))]
}

/// Casts at the top of `slab`, up to 80° off its normal, to stop `gap` short of it.
fn measure(slab: &dyn Shape, width: f32, gap: f32) -> Errors {
    let (mut rng, mut errors) = (Rng::with_seed(0), Errors::default());
    let capsule = Capsule::new_y(HALF_AXIS, RADIUS);
    for _ in 0..CASTS {
        let [x, z] = [(); 2].map(|()| (rng.f32() - 0.5) * (width - 2.0 * RADIUS));
        let from = Pose::from_translation(Vec3::new(x, 0.5 + HALF_AXIS + RADIUS + gap + APPROACH, z));
        let (heading, tilt) = (rng.f32() * std::f32::consts::TAU, rng.f32() * 80_f32.to_radians());
        let direction = Quat::from_rotation_y(heading) * Quat::from_rotation_x(tilt) * Vec3::NEG_Y;
        let options = ShapeCastOptions {
            max_time_of_impact: 1.0,
            target_distance: gap,
            stop_at_penetration: false,
            ..ShapeCastOptions::default()
        };
        match cast_shapes(&Pose::IDENTITY, Vec3::ZERO, slab, &from, direction, &capsule, options)
            .expect("parry casts capsules")
        {
            Some(hit) => {
                errors.millimetres.push(1000.0 * (hit.time_of_impact * direction.y + APPROACH).abs());
                errors.degrees.push(hit.normal1.with_y(0.0).length().atan2(hit.normal1.y).to_degrees());
            }
            None => errors.misses += 1,
        }
    }
    errors
}

#[test]
fn parrys_capsule_casts_err_by_more_than_our_slop_on_large_faces() {
    /// The depth that the climber lets a move sink, in millimetres.
    const SLOP: f32 = 0.5;
    println!("| slab | gap | mm, 99% | mm, worst | degrees, 99% | degrees, worst | missed |");
    for width in [1.0, 10.0, 100.0] {
        for (name, slab) in slabs(width) {
            for gap in [0.0, 0.01] {
                let mut errors = measure(&*slab.shape, width, gap);
                let ([far, farthest], [off, most_off]) =
                    (tail(&mut errors.millimetres), tail(&mut errors.degrees));
                let misses = errors.misses;
                println!(
                    "| {name}, {width} m | {gap} | {far:.2} | {farthest:.2} | {off:.2} | {most_off:.2} | {misses} |"
                );
                assert!(width < 100.0 || farthest > SLOP, "parry is now exact on a {name}: rewrite the docs");
            }
        }
    }
}
