//! The 3D worlds that are measured, in plain rapier. A walk goes about 38 m along -z.

use crate::bench::GOLDEN_RATIO;
use std::f32::consts::TAU;
use surefoot_controller::glam::{UVec2, Vec2, Vec3, vec3};
use surefoot_controller::rapier3d::parry::utils::Array2;
use surefoot_controller::rapier3d::prelude::{ColliderBuilder, PhysicsWorld};

/// The width and length of the bumpy ground, in metres: 10,000 triangles with cells of 0.5 m.
const FIELD: Vec2 = Vec2::new(25.0, 50.0);
/// Where a walk starts. It does not run along a seam.
const START: Vec3 = vec3(0.13, 0.05, 19.0);

/// What the characters do.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Task {
    Stand,
    Walk,
    Climb,
}

pub(super) struct Course {
    pub physics: PhysicsWorld,
    /// The way that the characters face, in degrees.
    pub yaw: f32,
    pub is_climbable: bool,
    /// The feet of a lone character.
    start: Vec3,
    /// The width and length of the area round the origin that a crowd starts in.
    spread: Vec2,
}

impl Course {
    fn new(colliders: impl IntoIterator<Item = ColliderBuilder>, start: Vec3) -> Self {
        let mut physics = PhysicsWorld::new();
        for collider in colliders {
            physics.colliders.insert(collider);
        }
        physics.step();
        Self { physics, yaw: 0.0, is_climbable: true, start, spread: Vec2::ZERO }
    }

    /// The feet of `count` characters: one at the start, and the others spread evenly.
    pub fn starts(&self, count: usize) -> impl Iterator<Item = Vec3> {
        let others = (1..count).map(move |index| {
            let share = Vec2::new((index as f32 * GOLDEN_RATIO).fract(), index as f32 / count as f32);
            let place = (share - 0.5) * self.spread;
            vec3(place.x, self.start.y, place.y)
        });
        std::iter::once(self.start).chain(others)
    }
}

fn block(centre: Vec3, size: Vec3) -> ColliderBuilder {
    ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0).translation(centre)
}

/// Cubes of 1 m in the layer whose underside is at `y`, with their middles at each of `xs`.
fn cubes(xs: std::ops::RangeInclusive<i16>, y: f32) -> impl Iterator<Item = ColliderBuilder> {
    let row = move |x: i16| (-25..25_i16).map(move |z| vec3(x.into(), y + 0.5, f32::from(z) + 0.5));
    xs.flat_map(row).map(|centre| block(centre, Vec3::ONE))
}

/// A floor of 1 m boxes. On it are a ramp up and a ramp down, and then a flight of stairs up and one down.
pub(super) fn boxes() -> Course {
    let ramp = |foot: f32, top: f32| {
        let corners = [-2.0, 2.0].map(|x| [vec3(x, 0.0, foot), vec3(x, 0.0, top), vec3(x, 1.0, top)]);
        ColliderBuilder::convex_hull(corners.as_flattened())
    };
    let stairs = (0..12_u8).map(|stair| {
        let height = 0.2 * f32::from(1 + stair.min(11 - stair));
        block(vec3(0.0, height / 2.0, 6.0 - 0.4 * f32::from(stair)), vec3(4.0, height, 0.4))
    });
    let ramps = [ramp(16.0, 13.0), ramp(10.0, 13.0)].into_iter().flatten();
    Course::new(cubes(-4..=4, -1.0).chain(ramps).chain(stairs), START)
}

/// The same floor, with a wall of 1 m boxes that is faced at 30°. It cannot be climbed, so that a walk goes on along it.
pub(super) fn wall() -> Course {
    let wall = [0.0, 1.0, 2.0].into_iter().flat_map(|y| cubes(-1..=-1, y));
    Course { yaw: 30.0, is_climbable: false, ..Course::new(cubes(-4..=4, -1.0).chain(wall), START) }
}

/// The height of gentle bumps: at most 0.3 m, with slopes of up to 15°.
fn bumps(place: Vec2) -> f32 {
    0.3 * (0.9 * place.x + 1.0).sin() * (0.7 * place.y).cos()
}

/// The bumps as a heightfield with cells of 0.5 m.
pub(super) fn heightfield() -> Course {
    const CELL: f32 = 0.5;
    let corners = (FIELD / CELL).as_usizevec2() + 1;
    let height = |row, column| bumps(Vec2::new(column as f32, row as f32) * CELL - FIELD / 2.0);
    let heights = Array2::from_fn(corners.y, corners.x, height);
    Course::new([ColliderBuilder::heightfield(heights, vec3(FIELD.x, 1.0, FIELD.y))], START.with_y(0.35))
}

/// The bumps as a triangle mesh with cells of `cell` metres, `scale` times as wide and as long.
pub(super) fn mesh(cell: f32, scale: u32) -> Course {
    let size = FIELD * scale as f32;
    let ground = grid(size, cell, |place| vec3(place.x, bumps(place), place.y));
    Course { spread: size - FIELD / 2.0, ..Course::new(ground, START.with_y(0.35)) }
}

/// The hull of `count` points that are spread evenly over a flattened ball, 48 m long.
pub(super) fn hull(count: u16) -> Course {
    const RADII: Vec3 = vec3(12.0, 4.0, 24.0);
    let point = |index: u16| {
        let y = 1.0 - (2.0 * f32::from(index) + 1.0) / f32::from(count);
        vec3((1.0 - y * y).sqrt(), y, 0.0).rotate_y(TAU * GOLDEN_RATIO * f32::from(index)) * RADII
    };
    Course::new(ColliderBuilder::convex_hull(&Vec::from_iter((0..count).map(point))), START.with_y(2.6))
}

/// A cliff with cells of 0.25 m, whose corners stand in or out by up to a fifth of a cell, and a floor before it.
pub(super) fn rock() -> Course {
    const SIZE: Vec2 = Vec2::new(10.0, 32.0);
    const CELL: f32 = 0.25;
    let mut rng = fastrand::Rng::with_seed(1);
    let cliff = grid(SIZE, CELL, |place| {
        vec3(place.x, SIZE.y / 2.0 - 1.0 - place.y, (2.0 * rng.f32() - 1.0) * CELL / 5.0)
    });
    let floor = block(vec3(0.0, -0.5, 2.0), vec3(SIZE.x, 1.0, 6.0));
    Course::new(cliff.into_iter().chain([floor]), START.with_z(0.4))
}

/// A mesh of square cells over `size` round the origin, with each corner where `corner` puts it.
fn grid(size: Vec2, cell: f32, mut corner: impl FnMut(Vec2) -> Vec3) -> Option<ColliderBuilder> {
    let UVec2 { x: columns, y: rows } = (size / cell).round().as_uvec2();
    let places = (0..=rows).flat_map(|row| (0..=columns).map(move |column| UVec2::new(column, row)));
    let corners = places.map(|place| corner(place.as_vec2() * cell - size / 2.0)).collect();
    let firsts = (0..rows).flat_map(|row| (0..columns).map(move |column| row * (columns + 1) + column));
    let triangles = firsts.flat_map(|first| {
        let next_row = first + columns + 1;
        [[first, next_row, first + 1], [first + 1, next_row, next_row + 1]]
    });
    ColliderBuilder::trimesh(corners, triangles.collect()).ok()
}
