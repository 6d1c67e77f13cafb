//! A 2D level as a rapier world, built and stepped the way a game would.

use super::{Mover, Part, Terrain2d};
use surefoot_controller::dim2::Role;
use surefoot_controller::glam::DVec2;
use surefoot_controller::rapier2d::prelude::*;
use surefoot_scenes::{Bounds, Piece};

/// A collider's `user_data` is its place in this list, plus [`HIDDEN`].
const ROLES: [Role; 4] = [Role::Solid, Role::OneWay, Role::Ladder, Role::Character];
/// Marks a collider on a layer that the player ignores.
const HIDDEN: u128 = 1 << 8;
/// Low enough that a pushed crate keeps its pace between ticks at 30 Hz.
const CRATE_FRICTION: f32 = 0.4;
/// A crate that falls faster than this, in metres a second, looks ahead for contacts so that it does not
/// sink in. One that slides must not: it would meet the side of the next floor tile.
const CRATE_FALLING: f32 = 2.0;
/// A crate's underside rises by this many metres towards each end, like a sledge's, to ride over seams.
const CRATE_RUNNER: f32 = 0.03;

pub(super) fn role_for_walkers(_: ColliderHandle, collider: &Collider) -> Role {
    ROLES[(collider.user_data & !HIDDEN) as usize]
}

pub(super) fn role_for_player(handle: ColliderHandle, collider: &Collider) -> Role {
    if collider.user_data & HIDDEN == 0 { role_for_walkers(handle, collider) } else { Role::Ignored }
}

fn user_data(role: Role) -> u128 {
    ROLES.iter().position(|&known| known == role).unwrap_or_default() as u128
}

pub(super) struct Physics2d {
    pub world: PhysicsWorld,
    /// One for each of the terrain's movers.
    movers: Vec<RigidBodyHandle>,
    pub crates: Vec<RigidBodyHandle>,
}

impl Physics2d {
    pub fn new(terrain: &Terrain2d, gravity: f32, dt: f32) -> Self {
        let mut world = PhysicsWorld::new();
        (world.gravity, world.integration_parameters.dt) = (Vector::NEG_Y * gravity, dt);
        let body =
            |mover: &Mover| RigidBodyBuilder::kinematic_position_based().translation(mover.pivot.as_vec2());
        let movers: Vec<_> = terrain.movers.iter().map(|mover| world.insert_body(body(mover))).collect();
        for part in &terrain.parts {
            let origin =
                part.mover.map_or(DVec2::ZERO, |mover| terrain.movers[mover].pivot.as_vec2().as_dvec2());
            world.insert_collider(collider_of(part, origin), part.mover.map(|mover| movers[mover]));
        }
        Self { world, movers, crates: Vec::new() }
    }

    pub fn add_crates(&mut self, crates: &[Bounds]) {
        self.crates.extend(crates.iter().map(|&bounds| add_crate(&mut self.world, bounds)));
    }

    /// Adds the kinematic body of a character.
    pub fn add_character(&mut self, centre: Vector, size: Vector) -> ColliderHandle {
        let collider =
            ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0).user_data(user_data(Role::Character));
        self.world.insert(RigidBodyBuilder::kinematic_position_based().translation(centre), collider).1
    }

    /// Moves a character's body, and lets the next character's queries see that.
    pub fn place(&mut self, collider: ColliderHandle, centre: Vector) {
        let world = &mut self.world;
        let Some(body) = world.colliders[collider].parent().filter(|_| centre.is_finite()) else { return };
        world.bodies[body].set_translation(centre, true);
        world.colliders[collider].set_translation(centre);
        world.broad_phase.set_aabb(
            &world.integration_parameters,
            collider,
            world.colliders[collider].compute_aabb(),
        );
    }

    /// Steps from `before` to `after` seconds. Where the moving solids were until now does not matter.
    pub fn step(&mut self, terrain: &Terrain2d, before: f64, after: f64) {
        for (mover, &body) in terrain.movers.iter().zip(&self.movers) {
            let pose = |seconds| pose_of(mover, seconds);
            let body = &mut self.world.bodies[body];
            if *body.position() != pose(before) {
                body.set_position(pose(before), true);
            }
            body.set_next_kinematic_position(pose(after));
        }
        for &body in &self.crates {
            let body = &mut self.world.bodies[body];
            let fall_speed = -body.linvel().y;
            body.set_soft_ccd_prediction(if fall_speed > CRATE_FALLING {
                2.0 * fall_speed * (after - before) as f32
            } else {
                0.0
            });
        }
        self.world.step();
    }
}

/// Where the body of a moving solid is after `seconds`.
pub(super) fn pose_of(mover: &Mover, seconds: f64) -> Pose {
    let placement = mover.placement(seconds);
    let origin = placement.of(mover.pivot.as_vec2().as_dvec2());
    Pose::new(origin.as_vec2(), placement.turn.rem_euclid(std::f64::consts::TAU) as f32)
}

fn add_crate(world: &mut PhysicsWorld, bounds: Bounds) -> RigidBodyHandle {
    let half = ((bounds.max - bounds.min) / 2.0).as_vec2();
    let body =
        RigidBodyBuilder::dynamic().translation(bounds.center().as_vec2()).lock_rotations().can_sleep(false);
    let (keel, bow) =
        (Vector::new(half.x / 2.0, -half.y), Vector::new(half.x, -half.y + CRATE_RUNNER.min(half.y / 2.0)));
    let outline = [keel, bow, half].into_iter().flat_map(|corner| [corner, corner.with_x(-corner.x)]);
    let collider = ColliderBuilder::convex_hull(&Vec::from_iter(outline))
        .unwrap_or(ColliderBuilder::cuboid(half.x, half.y));
    world.insert(body, collider.friction(CRATE_FRICTION)).0
}

/// The collider of a part, with its corners measured from its middle so that `f32` loses little of them.
fn collider_of(part: &Part, origin: DVec2) -> ColliderBuilder {
    let middle = (part.bounds.center() - origin).as_vec2();
    let local = |point: &DVec2| (point - origin - middle.as_dvec2()).as_vec2();
    let half = ((part.bounds.max - part.bounds.min) / 2.0).as_vec2();
    let shape = match &part.piece {
        Piece::Box { .. } => SharedShape::cuboid(half.x, half.y),
        Piece::Circle { radius, .. } => SharedShape::ball(*radius as f32),
        Piece::Segment([from, to]) => SharedShape::segment(local(from), local(to)),
        Piece::Convex(points) => {
            let outline: Vec<Vector> = points.iter().map(local).collect();
            let too_small_for_f32 = || SharedShape::cuboid(half.x, half.y);
            SharedShape::convex_polyline_unmodified(outline.clone())
                .or_else(|| SharedShape::convex_hull(&outline))
                .unwrap_or_else(too_small_for_f32)
        }
    };
    let data = user_data(part.role) + if part.is_ignored { HIDDEN } else { 0 };
    ColliderBuilder::new(shape)
        .translation(middle)
        .density(0.0)
        .sensor(part.role == Role::Ladder)
        .user_data(data)
}
