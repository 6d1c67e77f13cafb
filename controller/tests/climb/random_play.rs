//! Seeded random play among random solids. Set `CLIMB_SEEDS` to play more than the usual few.

use crate::rig::*;
use fastrand::Rng;
use std::ops::Range;
use surefoot_controller::dim3::{Input, State};
use surefoot_controller::glam::{Quat, Vec3};
use surefoot_controller::rapier3d::parry::utils::Array2;
use surefoot_controller::rapier3d::prelude::*;

fn within(rng: &mut Rng, range: Range<f32>) -> f32 {
    range.start + rng.f32() * (range.end - range.start)
}

fn vector(rng: &mut Rng, range: Range<f32>) -> Vec3 {
    Vec3::from([(); 3].map(|()| within(rng, range.clone())))
}

fn solid(rng: &mut Rng) -> ColliderBuilder {
    let size = vector(rng, 0.15..1.3).powf(2.0);
    let rock = |rng: &mut Rng| {
        let points = [(); 10].map(|()| vector(rng, -1.5..1.5) * size.max(Vec3::splat(0.3)));
        ColliderBuilder::convex_hull(&points).unwrap_or_else(|| ColliderBuilder::cuboid(1.0, 1.0, 1.0))
    };
    let shape = match rng.u8(..8) {
        0..3 => ColliderBuilder::cuboid(size.x, size.y, size.z),
        3 => ColliderBuilder::cylinder(size.y, size.x),
        4 => ColliderBuilder::ball(size.x),
        5 => meshed(rock(rng)),
        _ => rock(rng),
    };
    let tilt = if rng.bool() { vector(rng, -0.7..0.7) } else { Vec3::Y * rng.f32() };
    let place = vector(rng, -4.0..4.0).with_y(within(rng, 0.0..1.8).powi(2) - 0.3);
    shape.translation(place).rotation(tilt).user_data(if rng.u8(..4) == 0 { SMOOTH } else { 0 })
}

fn arena(seed: u64, rng: &mut Rng) -> Rig {
    let mut rig = Rig::new(0.0, [30.0, 60.0, 120.0][rng.usize(..3)]);
    rig.label += &format!(", seed {seed}");
    let settings = &mut rig.settings;
    settings.body.radius = within(rng, 0.15..0.45);
    settings.body.height = within(rng, 1.0..2.0);
    settings.body.step_height = [0.0, 0.25, 0.4][rng.usize(..3)];
    settings.climb.wall_offset = settings.body.radius * within(rng, 1.0..1.6);
    settings.motor.speed = within(rng, 2.0..8.0);
    rig.add(block([-9.0, -2.0, -9.0], [9.0, 0.0, 9.0]));
    for side in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        rig.add(ColliderBuilder::cuboid(6.0, 30.0, 6.0).translation(side * 11.0).user_data(SMOOTH));
    }
    if rng.bool() {
        let heights = Array2::new(12, 12, (0..144).map(|_| rng.f32()).collect());
        rig.add(ColliderBuilder::heightfield(heights, Vec3::new(11.0, within(rng, 0.1..1.5), 11.0)));
    }
    for _ in 0..rng.u8(5..30) {
        rig.add(solid(rng));
    }
    rig.place([0.0, 7.0, 0.0]);
    rig
}

fn input(rng: &mut Rng) -> Input {
    let mut input = Input::new(
        [0.0, 0.0, 1.0, -1.0, 0.3][rng.usize(..5)],
        [1.0, 1.0, 1.0, 0.0, -1.0][rng.usize(..5)],
        false,
    );
    input.turn = if rng.u8(..3) == 0 { within(rng, -1.0..1.0) } else { 0.0 };
    (input.jump, input.drop) = (rng.u8(..5) == 0, rng.u8(..15) == 0);
    input
}

/// Judges the movement that sinking does not cover: hovering, popping, shaking, hanging and stalling.
#[derive(Default)]
struct Watch {
    last_move: Vec3,
    reversals: u32,
    hanging_for: f32,
    stalled_for: f32,
    was_grounded: bool,
}

impl Watch {
    fn judge(&mut self, rig: &Rig, input: Input) {
        let (character, settings) = (&rig.character, &rig.settings);
        let (moved, grounded) = (character.actual_velocity() / rig.hz, character.is_grounded());
        rig.check(!grounded || rig.clearance(Vec3::NEG_Y * 0.02) < 0.01, "hovers");

        let (level, longest) = (moved.with_y(0.0).length(), settings.motor.speed / rig.hz + 0.05);
        let is_too_far = match character.state() {
            State::Free if grounded && self.was_grounded => {
                moved.length() > longest + settings.body.step_height || level > longest
            }
            State::Free => false,
            _ => {
                self.last_move.length() < longest
                    && !self.was_grounded
                    && moved.length() > longest + 5.0 / rig.hz
            }
        };
        rig.check(!is_too_far, &format!("popped by {moved}"));

        let back = -moved.dot(self.last_move.normalize_or_zero());
        let is_reversal = back > 0.002 && self.last_move.length() > 0.002;
        self.reversals = if is_reversal { self.reversals + 1 } else { 0 };
        rig.check(self.reversals < 3, &format!("shakes by {moved}"));

        let is_hanging = character.state() == State::Free && !grounded && moved.y.abs() < 0.1 / rig.hz;
        self.hanging_for = if is_hanging { self.hanging_for + 1.0 / rig.hz } else { 0.0 };
        rig.check(self.hanging_for < 0.3, "hangs in the air");

        let push = Quat::from_rotation_y(character.yaw().to_radians()) * Vec3::new(input.x, 0.0, -input.y);
        let push = push.reject_from_normalized(character.ground_normal().unwrap_or(Vec3::Y));
        let is_stalled =
            grounded && input.turn == 0.0 && push != Vec3::ZERO && moved.length() < 0.01 / rig.hz;
        self.stalled_for = if is_stalled { self.stalled_for + 1.0 / rig.hz } else { 0.0 };
        let is_open = |distance: f32| rig.clearance(push.normalize() * distance) > -0.001;
        rig.check(
            self.stalled_for < 0.5 || ![0.02, 0.05, 0.1].into_iter().all(is_open),
            "stalls before free space",
        );
        (self.last_move, self.was_grounded) = (moved, grounded);
    }
}

fn play(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let (mut rig, mut watch) = (arena(seed, &mut rng), Watch::default());
    for _ in 0..30 {
        (watch.reversals, watch.stalled_for) = (0, 0.0);
        let input = input(&mut rng);
        rig.hold_each(input, within(&mut rng, 0.1..1.5), |rig| watch.judge(rig, input));
        rig.check(!rig.character.is_crushed() && rig.feet().y > -0.01, "left the arena");
    }
}

#[test]
fn random_play_never_sinks_hovers_pops_shakes_or_sticks() {
    let seeds = std::env::var("CLIMB_SEEDS").map_or(40, |count| count.parse().unwrap());
    let failed: Vec<_> =
        (0..seeds).filter(|&seed| std::panic::catch_unwind(|| play(seed)).is_err()).collect();
    assert!(failed.is_empty(), "seeds {failed:?}");
}
