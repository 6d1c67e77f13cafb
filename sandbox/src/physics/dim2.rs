//! A 2D terrain as a rapier world.

use super::crates::{self, CrateState};
use super::seams::Seams;
use super::{Member, PLAYER, Physics, UNDERFOOT};
use crate::record::{BodyId, Frame, Spawn};
use crate::terrain::{Terrain2d, crate_outline};
use std::sync::Arc;
use surefoot_controller::dim2::{Input, MotorSettings, Role, Scratch, Settings, Up, World};
use surefoot_controller::glam::{DVec2, DVec3, Vec3};
use surefoot_controller::rapier2d::prelude::*;
use surefoot_scenes::dim2::LoadedLevel;
use surefoot_scenes::{Crate, Held, Walker};

/// A collider's `user_data` is its place in this list, plus [`HIDDEN`].
const ROLES: [Role; 5] = [Role::Solid, Role::OneWay, Role::Ladder, Role::Character, Role::Ignored];
/// Marks a collider on a layer that the player ignores.
const HIDDEN: u128 = 1 << 8;

fn role_for_walkers(_: ColliderHandle, collider: &Collider) -> Role {
    ROLES[(collider.user_data & !HIDDEN) as usize]
}

pub(crate) fn role_for_player(handle: ColliderHandle, collider: &Collider) -> Role {
    if collider.user_data & HIDDEN == 0 { role_for_walkers(handle, collider) } else { Role::Ignored }
}

/// What is held, as the library's 2D controllers take it.
pub(crate) fn input_of(held: Held) -> Input {
    let mut input = Input::new(held.x, held.y, held.jump);
    (input.crouch, input.dash) = (held.crouch, held.dash);
    input
}

fn user_data(role: Role) -> u128 {
    ROLES.iter().position(|&known| known == role).unwrap_or_default() as u128
}

/// What is underfoot.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ground {
    /// A one-way platform, if there is nothing else.
    pub one_way: Option<ColliderHandle>,
    /// That of the slowest solid.
    pub velocity: Vector,
}

/// Its colliders are the terrain's parts, then its zones, then the members, then the crates.
pub(crate) struct Physics2d {
    pub world: PhysicsWorld,
    pub terrain: Arc<Terrain2d>,
    pub level: LoadedLevel,
    hz: f64,
    members: Vec<ColliderHandle>,
    crates: Vec<RigidBodyHandle>,
}

impl Physics2d {
    /// The terrain and `members`, with no crates.
    pub(super) fn without_crates(terrain: &Arc<Terrain2d>, members: &[Member<Settings>], hz: f64) -> Self {
        let mut world = PhysicsWorld::new();
        let gravity = |motor: MotorSettings| 2.0 * motor.jump_height / motor.time_to_apex.powi(2);
        world.gravity = Vector::NEG_Y * members.first().map_or(0.0, |player| gravity(player.settings.motor));
        world.integration_parameters.dt = (1.0 / hz) as f32;
        let kinematic = |at: DVec2| RigidBodyBuilder::kinematic_position_based().translation(at.as_vec2());
        let level =
            LoadedLevel::insert(&terrain.level, Settings::default(), &mut world.bodies, &mut world.colliders);
        // Walkers collide with the layers that the player ignores, so `user_data` marks those colliders as `HIDDEN`.
        for (index, (_, collider)) in world.colliders.iter_mut().enumerate() {
            let part = terrain.parts.get(index);
            let hidden = if part.is_some_and(|part| part.is_ignored) { HIDDEN } else { 0 };
            collider.user_data = user_data(part.map_or(Role::Ignored, |part| part.role)) + hidden;
            collider.set_active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
        }
        let add = |member: &Member<Settings>| {
            let collider = ColliderBuilder::cuboid(member.size.x / 2.0, member.size.y / 2.0);
            let body = kinematic(member.center_at(member.spawn.feet).truncate());
            world.insert(body, collider.user_data(user_data(Role::Character))).1
        };
        let members = members.iter().map(add).collect();
        let mut physics =
            Self { world, terrain: Arc::clone(terrain), level, hz, members, crates: Vec::new() };
        physics.step_between(0.0, 0.0);
        physics
    }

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

    /// What a box of `width` stands on, for a controller that does not say.
    pub fn ground_under(&self, feet: Vector, width: f32) -> Ground {
        let (sole, queries) =
            (Cuboid::new(Vector::new(0.49 * width, UNDERFOOT)), self.world.query_pipeline());
        let near = queries.intersect_shape(Pose::from_translation(feet), &sole);
        let near = near.map(|(handle, collider)| (role_for_player(handle, collider), handle));
        let grounds =
            near.filter(|(role, _)| matches!(role, Role::Solid | Role::OneWay)).map(|(role, handle)| {
                Ground {
                    one_way: (role == Role::OneWay).then_some(handle),
                    velocity: self.velocity_at(handle, feet).truncate().as_vec2(),
                }
            });
        let both = |a: Ground, b: Ground| Ground {
            one_way: a.one_way.and(b.one_way),
            velocity: if a.velocity.length() <= b.velocity.length() { a.velocity } else { b.velocity },
        };
        grounds.reduce(both).unwrap_or_default()
    }

    /// Lets the player push what the latest move with `scratch` walked into. `obstacle` is that move's.
    pub fn push(&mut self, scratch: &Scratch, obstacle: Option<ColliderHandle>) {
        let has_no_mass =
            |id| matches!(id, BodyId::Crate(index) if self.terrain.level.crates[index].mass.is_none());
        let is_free = self.terrain.level.crates.iter().all(|each| each.mass.is_none())
            || obstacle.is_some_and(|collider| has_no_mass(self.body_of(collider)));
        let full_speed_mass = if is_free { f32::INFINITY } else { crates::FULL_SPEED_MASS };
        World::push_bodies(scratch, &mut self.world.bodies, &self.world.colliders, full_speed_mass);
    }

    /// The velocity of a moving solid at `point`.
    pub fn velocity_at(&self, collider: ColliderHandle, point: Vector) -> DVec3 {
        let parent = self.world.colliders.get(collider).and_then(Collider::parent);
        let body = parent.map(|body| &self.world.bodies[body]).filter(|body| body.is_kinematic());
        body.map_or(DVec3::ZERO, |body| body.velocity_at_point(point).as_dvec2().extend(0.0))
    }

    pub fn body_of(&self, collider: ColliderHandle) -> BodyId {
        let [index, first_member] = [collider, self.members[PLAYER]].map(|it| it.into_raw_parts().0 as usize);
        match index.checked_sub(first_member) {
            None => self.terrain.body_of(index),
            Some(PLAYER) => BodyId::Spawn,
            Some(member) if member < self.members.len() => BodyId::Walker(member - 1),
            Some(rest) => BodyId::Crate(rest - self.members.len()),
        }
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

    fn step_between(&mut self, before: f64, after: f64) {
        self.level.move_solids(before, after, &mut self.world.bodies);
        for &body in &self.crates {
            let body = &mut self.world.bodies[body];
            body.set_soft_ccd_prediction(crates::look_ahead(-body.linvel().y, (after - before) as f32));
        }
        self.world.step_with_events(&Seams(&self.terrain), &());
    }
}

impl Physics for Physics2d {
    type Terrain = Terrain2d;
    type Settings = Settings;

    fn walk(heading: f32) -> Held {
        let mut held = Held::default();
        held.x = heading;
        held
    }

    /// It turns at walls, at characters and where the roof comes down to the floor.
    fn turns_back(Frame { claims, held, .. }: &Frame) -> bool {
        (claims.above && claims.grounded) || if held.x < 0.0 { claims.left } else { claims.right }
    }

    fn members(terrain: &Terrain2d, settings: Settings) -> Vec<Member<Settings>> {
        let member = |feet: DVec2, settings: Settings, heading| {
            let spawn = Spawn { feet: feet.extend(0.0), yaw: 0.0 };
            let (size, crouch_height) = (settings.size.extend(settings.size.x), settings.body.crouch_height);
            Member { spawn, settings, size, crouch_height, heading }
        };
        let walker = |walker: &Walker| {
            let mut own = settings;
            (own.size, own.motor.speed) = (walker.size.as_vec2(), walker.speed.abs() as f32);
            (own.motor.ground_accel_time, own.motor.air_accel_time, own.motor.wall_jump) = (0.0, 0.0, false);
            own.body.crouch_height = 0.0;
            member(walker.spawn, own, walker.speed.signum() as f32)
        };
        [member(terrain.level.spawn, settings, 0.0)]
            .into_iter()
            .chain(terrain.level.walkers.iter().map(walker))
            .collect()
    }

    fn new(terrain: &Arc<Terrain2d>, members: &[Member<Settings>], hz: f64) -> Self {
        let mut physics = Self::without_crates(terrain, members, hz);
        physics.crates =
            terrain.level.crates.iter().map(|each| add_crate(&mut physics.world, each)).collect();
        physics
    }

    fn has_movers(&self) -> bool {
        !self.terrain.movers.is_empty()
    }

    fn step(&mut self, tick: usize) {
        if self.members.len() > 1 || !self.crates.is_empty() || self.has_movers() {
            self.step_between((tick - 1) as f64 / self.hz, tick as f64 / self.hz);
        }
    }

    fn place(&mut self, member: usize, feet: DVec3, size: Vec3) {
        let (collider, half) = (&mut self.world.colliders[self.members[member]], size.truncate() / 2.0);
        if collider.shape().as_cuboid().is_some_and(|cuboid| cuboid.half_extents != half) {
            collider.set_shape(SharedShape::cuboid(half.x, half.y));
        }
        self.teleport(self.members[member], (feet.truncate() + DVec2::Y * f64::from(half.y)).as_vec2());
    }

    /// Half a turn does that, as in `World::place_body`.
    fn renew_contacts(&mut self, member: usize) {
        let (own, half_turn) =
            (&mut self.world.colliders[self.members[member]], Rotation::from_cos_sin_unchecked(-1.0, 0.0));
        if let Some(offset) = own.position_wrt_parent().filter(|_| !self.crates.is_empty()) {
            own.set_position_wrt_parent(offset * Pose::from_rotation(half_turn));
        }
    }

    fn keep_pace(&mut self, member: usize, carried: Vec3) {
        let PhysicsWorld { bodies, colliders, broad_phase, integration_parameters, .. } = &mut self.world;
        let (own, dt) = (self.members[member], integration_parameters.dt);
        World::keep_pace(own, carried.truncate(), Up::Y, dt, bodies, colliders, broad_phase);
    }

    fn crates(&self) -> impl Iterator<Item = CrateState> {
        self.crates.iter().map(|&body| &self.world.bodies[body]).map(|body| CrateState {
            center: body.translation().as_dvec2().extend(0.0),
            velocity: body.linvel().extend(0.0),
        })
    }

    fn set_crates(&mut self, crates: &[CrateState]) {
        for (index, state) in crates.iter().enumerate() {
            let body = &mut self.world.bodies[self.crates[index]];
            body.set_linvel(state.velocity.truncate(), true);
            let collider = body.colliders()[0];
            self.teleport(collider, state.center.truncate().as_vec2());
        }
    }
}

fn add_crate(world: &mut PhysicsWorld, &Crate { bounds, mass, .. }: &Crate) -> RigidBodyHandle {
    let half = ((bounds.max - bounds.min) / 2.0).as_vec2();
    let body =
        RigidBodyBuilder::dynamic().translation(bounds.center().as_vec2()).lock_rotations().can_sleep(false);
    let [keel, bow, top, far_top, far_bow, far_keel] = crate_outline(half);
    let collider = ColliderBuilder::convex_hull(&[keel, far_keel, bow, far_bow, top, far_top])
        .unwrap_or(ColliderBuilder::cuboid(half.x, half.y));
    let collider = collider.friction(crates::FRICTION);
    world.insert(body, if let Some(mass) = mass { collider.mass(mass as f32) } else { collider }).0
}
