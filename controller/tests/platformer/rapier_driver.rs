//! The driver gives rapier the motor's speed along the ground.

use crate::rig::{Rig, run};
use surefoot_controller::dim2::Controller;
use surefoot_controller::rapier2d::prelude::*;

/// How a slope is built.
#[derive(Clone, Copy, Debug)]
enum Build {
    TurnedBox,
    Polygon,
    Tiles,
}

/// A slope through the origin that rises towards `side`, 8 m long each way.
fn slope(build: Build, degrees: f32, side: f32) -> Vec<ColliderBuilder> {
    let along = Vector::from_angle(degrees.to_radians()) * Vector::new(side, 1.0);
    let wedge = |from: Vector, to: Vector| {
        let half = (to - from) / 2.0;
        let corners = [-half, half, Vector::new(half.x, -half.y)];
        ColliderBuilder::convex_hull(&corners).expect("a triangle").translation(from + half)
    };
    match build {
        Build::TurnedBox => {
            let below = along.perp() * side * -0.5;
            vec![ColliderBuilder::cuboid(8.0, 0.5).rotation(degrees.to_radians() * side).translation(below)]
        }
        Build::Polygon => vec![wedge(along * -8.0, along * 8.0)],
        Build::Tiles => (-8..8).map(|tile| wedge(along * tile as f32, along * (tile + 1) as f32)).collect(),
    }
}

#[test]
fn rapier_keeps_the_motors_speed_on_every_tick_up_and_down_slopes_both_ways() {
    let mut worst = (0.0, String::new());
    for build in [Build::TurnedBox, Build::Polygon, Build::Tiles] {
        for degrees in (15..=45).map(|degrees| degrees as f32) {
            for (hz, side) in [30.0, 60.0, 144.0, 240.0].into_iter().flat_map(|hz| [(hz, -1.0), (hz, 1.0)]) {
                let mut rig =
                    Rig::new(Controller::Rapier, [0.0, 1.0], slope(build, degrees, side)).at_rate(hz);
                rig.wait(0.5);
                for (way, seconds) in [(side, 1.0), (-side, 2.0)] {
                    let case = format!("{build:?}, {degrees}° rising to {side}, walking to {way}, {hz} Hz");
                    rig.hold(run(way), seconds, |rig, speed| {
                        assert!(rig.is_grounded(), "{case}");
                        let error = (speed / rig.settings.motor.speed - 1.0).abs();
                        if error > worst.0 {
                            worst = (error, case.clone());
                        }
                    });
                }
            }
        }
    }
    println!("the worst tick is {:.2}% off: {}", 100.0 * worst.0, worst.1);
    assert!(worst.0 < 0.03, "{worst:?}");
}
