//! A 3D terrain as a rapier world.

use super::crates::{self, CrateState};
use super::{Member, PLAYER, Physics, UNDERFOOT};
use crate::record::{BodyId, Frame, Spawn};
use crate::terrain::{Terrain3d, crate_corners};
use std::sync::Arc;
use surefoot_controller::Event;
use surefoot_controller::dim3::{Input, MotorSettings, Role, Scratch, Settings, Up, World};
use surefoot_controller::glam::{DVec3, Vec3};
use surefoot_controller::rapier3d::prelude::*;
use surefoot_scenes::dim3::LoadedLevel;
use surefoot_scenes::{Crate3d, Held, Walker3d};

/// The bits of a collider's `user_data`.
const CLIMBABLE: u128 = 1;
const CHARACTER: u128 = 2;
/// It is on a layer that the player ignores.
const HIDDEN: u128 = 4;

/// The radius of a crate's edges, in metres. Between two sharp hulls that are flush, rapier's contacts point anywhere.
const ROUNDING: f32 = 0.002;

/// A walker climbs nothing.
fn role_for_walkers(_: ColliderHandle, collider: &Collider) -> Role {
    match collider.user_data {
        CHARACTER => Role::Character,
        _ if collider.is_sensor() => Role::Ignored,
        _ => Role::Solid,
    }
}

pub(crate) fn role_for_player(handle: ColliderHandle, collider: &Collider) -> Role {
    match collider.user_data {
        flags if flags & HIDDEN != 0 => Role::Ignored,
        CLIMBABLE => Role::Climbable,
        _ => role_for_walkers(handle, collider),
    }
}

/// What is held, as the library's 3D controllers take it.
pub(crate) fn input_of(held: Held) -> Input {
    let mut input = Input::new(held.x, held.y, held.jump);
    (input.turn, input.drop, input.crouch, input.dash) = (held.turn, held.drop, held.crouch, held.dash);
    input
}

pub(crate) struct Physics3d {
    pub world: PhysicsWorld,
    hz: f64,
    pub level: LoadedLevel,
    has_movers: bool,
    /// None if the player is alone, and so needs no body.
    members: Vec<ColliderHandle>,
    crates: Vec<RigidBodyHandle>,
}

impl Physics3d {
    /// The world as one of its members meets it.
    pub fn seen_by(&self, member: usize) -> World<'_> {
        let world = World::new(self.world.query_pipeline());
        let world = self.members.get(member).map_or(world, |&own| world.without(own));
        if member == PLAYER {
            world.with_roles(&role_for_player)
        } else {
            world.with_roles(&role_for_walkers)
        }
    }

    pub fn player_collider(&self) -> Option<ColliderHandle> {
        self.members.get(PLAYER).copied()
    }

    /// The velocity of the slowest solid that a capsule of `radius` stands on, for a controller that does not say.
    pub fn velocity_under(&self, feet: Vector, radius: f32) -> Vector {
        if !self.has_movers {
            return Vector::ZERO;
        }
        let (sole, queries) = (Ball::new(radius), self.world.query_pipeline());
        let near =
            queries.intersect_shape(Pose::from_translation(feet + Vector::Y * (radius - UNDERFOOT)), &sole);
        let solids =
            near.filter(|&(handle, it)| matches!(role_for_player(handle, it), Role::Solid | Role::Climbable));
        let velocity = |body: RigidBodyHandle| self.world.bodies[body].velocity_at_point(feet);
        let velocities = solids.map(|(_, collider)| collider.parent().map_or(Vector::ZERO, velocity));
        velocities.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
    }

    /// Lets the player push what the latest tick with `scratch` walked into.
    pub fn push(&mut self, scratch: &Scratch) {
        World::push_bodies(scratch, &mut self.world.bodies, &self.world.colliders, crates::FULL_SPEED_MASS);
    }

    pub fn body_of(&self, collider: ColliderHandle) -> BodyId {
        let of_a_crate = |body: &RigidBodyHandle| self.world.colliders[collider].parent() == Some(*body);
        let walker =
            || self.members.iter().position(|&member| member == collider)?.checked_sub(1).map(BodyId::Walker);
        let solid = self.level.solid_of(collider).map(BodyId::Solid);
        solid
            .or_else(|| self.crates.iter().position(of_a_crate).map(BodyId::Crate))
            .or_else(walker)
            .unwrap_or(BodyId::Spawn)
    }

    fn add_member(&mut self, member: &Member<Settings>) {
        let (center, radius) = (member.center_at(member.spawn.feet).as_vec3(), member.size.x / 2.0);
        let capsule = ColliderBuilder::capsule_y(member.size.y / 2.0 - radius, radius).user_data(CHARACTER);
        self.members.push(
            self.world.insert(RigidBodyBuilder::kinematic_position_based().translation(center), capsule).1,
        );
    }

    fn add_crate(&mut self, each: &Crate3d) {
        let (center, half) = (each.min.midpoint(each.max).as_vec3(), (each.size() / 2.0).as_vec3());
        let rounding = ROUNDING.min(half.min_element() / 8.0);
        let inset = |corner: DVec3| corner.as_vec3() * (1.0 - rounding / half);
        let corners: Vec<_> = crate_corners(each).into_iter().map(inset).collect();
        let collider = ColliderBuilder::round_convex_hull(&corners, rounding)
            .unwrap_or(ColliderBuilder::cuboid(half.x, half.y, half.z))
            .mass(each.mass as f32)
            .friction(crates::FRICTION)
            .user_data(CLIMBABLE);
        let body = RigidBodyBuilder::dynamic().translation(center).lock_rotations().can_sleep(false);
        self.crates.push(self.world.insert(body, collider).0);
    }

    /// Moves the body of `collider` between two steps.
    fn teleport(&mut self, collider: ColliderHandle, center: Vector) {
        let world = &mut self.world;
        let Some(body) = world.colliders[collider].parent().filter(|_| center.is_finite()) else { return };
        world.bodies[body].set_translation(center, true);
        world.colliders[collider].set_translation(center);
        let bounds = world.colliders[collider].compute_aabb();
        world.broad_phase.set_aabb(&world.integration_parameters, collider, bounds);
    }
}

impl Physics for Physics3d {
    type Terrain = Terrain3d;
    type Settings = Settings;

    fn walk(heading: f32) -> Held {
        let mut held = Held::default();
        held.y = heading;
        held
    }

    /// Another character is a wall to it.
    fn turns_back(frame: &Frame) -> bool {
        frame.events.contains(Event::Wall)
    }

    fn members(terrain: &Terrain3d, settings: Settings) -> Vec<Member<Settings>> {
        let member = |feet, facing: f64, settings: Settings, heading| {
            let size = Vec3::splat(2.0 * settings.body.radius).with_y(settings.body.height);
            let crouch_height = settings.body.crouch_height.max(size.x);
            Member { spawn: Spawn { feet, yaw: facing as f32 }, settings, size, crouch_height, heading }
        };
        let walker = |walker: &Walker3d| {
            let mut own = settings;
            (own.body.height, own.body.radius, own.body.crouch_height) = (walker.height, walker.radius, 0.0);
            (own.motor.speed, own.motor.ground_accel_time, own.motor.air_accel_time) =
                (walker.speed.abs() as f32, 0.0, 0.0);
            member(walker.spawn, walker.facing, own, walker.speed.signum() as f32)
        };
        let level = &terrain.level;
        [member(level.spawn, level.facing, settings, 0.0)]
            .into_iter()
            .chain(level.walkers.iter().map(walker))
            .collect()
    }

    fn new(terrain: &Arc<Terrain3d>, members: &[Member<Settings>], hz: f64) -> Self {
        let (level, mut world) = (&terrain.level, PhysicsWorld::new());
        let MotorSettings { jump_height, time_to_apex, .. } = members[PLAYER].settings.motor;
        world.gravity = Vector::NEG_Y * 2.0 * jump_height / time_to_apex.powi(2);
        world.integration_parameters.dt = (1.0 / hz) as f32;
        if level.crates.is_empty() {
            // Kinematic bodies go where they are sent, so there is nothing to solve.
            world.integration_parameters.num_solver_iterations = 1;
        }
        let loaded = LoadedLevel::insert(level, Settings::default(), &mut world.bodies, &mut world.colliders);
        // Walkers collide with the layers that the player ignores, so `user_data` marks those colliders as `HIDDEN`.
        for (handle, collider) in world.colliders.iter_mut() {
            collider.user_data = match loaded.role(handle, collider) {
                Role::Ignored => HIDDEN,
                Role::Climbable => CLIMBABLE,
                _ => 0,
            };
        }
        let (has_movers, is_alone) =
            (!world.bodies.is_empty(), level.walkers.is_empty() && level.crates.is_empty());
        let mut physics =
            Self { world, hz, level: loaded, has_movers, members: Vec::new(), crates: Vec::new() };
        members.iter().filter(|_| !is_alone).for_each(|member| physics.add_member(member));
        physics.world.step();
        level.crates.iter().for_each(|each| physics.add_crate(each));
        physics
    }

    fn has_movers(&self) -> bool {
        self.has_movers
    }

    fn step(&mut self, tick: usize) {
        let [from, to] = [tick - 1, tick].map(|tick| tick as f64 / self.hz);
        self.level.move_solids(from, to, &mut self.world.bodies);
        for &body in &self.crates {
            let body = &mut self.world.bodies[body];
            body.set_soft_ccd_prediction(crates::look_ahead(-body.linvel().y, (to - from) as f32));
        }
        if self.has_movers || !self.members.is_empty() {
            self.world.step();
        }
    }

    fn place(&mut self, member: usize, feet: DVec3, size: Vec3) {
        let (collider, half_axis) =
            (&mut self.world.colliders[self.members[member]], size.y / 2.0 - size.x / 2.0);
        if collider.shape().as_capsule().is_some_and(|capsule| capsule.segment.b.y != half_axis) {
            collider.set_shape(SharedShape::capsule_y(half_axis, size.x / 2.0));
            // Half a turn makes rapier forget the contact points of the old shape, as in `World::place_body`.
            let Some(offset) = collider.position_wrt_parent() else { return };
            collider.set_position_wrt_parent(
                offset * Pose::from_rotation(Rotation::from_xyzw(1.0, 0.0, 0.0, 0.0)),
            );
        }
        self.teleport(self.members[member], (feet + DVec3::Y * f64::from(size.y / 2.0)).as_vec3());
    }

    fn keep_pace(&mut self, member: usize, carried: Vec3) {
        let PhysicsWorld { bodies, colliders, broad_phase, integration_parameters, .. } = &mut self.world;
        let (own, dt) = (self.members[member], integration_parameters.dt);
        World::keep_pace(own, carried, Up::Y, dt, bodies, colliders, broad_phase);
    }

    fn crates(&self) -> impl Iterator<Item = CrateState> {
        let bodies = self.crates.iter().map(|&body| &self.world.bodies[body]);
        bodies.map(|body| CrateState { center: body.translation().as_dvec3(), velocity: body.linvel() })
    }

    fn set_crates(&mut self, crates: &[CrateState]) {
        for (index, state) in crates.iter().enumerate() {
            let body = &mut self.world.bodies[self.crates[index]];
            body.set_linvel(state.velocity, true);
            let collider = body.colliders()[0];
            self.teleport(collider, state.center.as_vec3());
        }
    }
}
