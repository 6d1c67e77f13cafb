//! A 2D level's terrain, in which any character can be stepped at any tick, in any order.

use super::dim2::Physics2d;
use crate::terrain::Terrain2d;
use std::sync::Arc;
use surefoot_controller::dim2::{Character, Settings};
use surefoot_controller::rapier2d::dynamics::RigidBodyPosition;
use surefoot_controller::rapier2d::prelude::{Aabb, ColliderHandle, Pose, RigidBodyType};
use surefoot_scenes::Bounds;

/// A moving solid's colliders, and the tick for which they are placed.
#[derive(Default)]
struct Moved {
    colliders: Vec<ColliderHandle>,
    /// Everywhere that it goes.
    sweep: Option<Bounds>,
    tick: Option<usize>,
}

/// It never steps the physics. Each moving solid is indexed by everywhere that it goes, and is put
/// where a step would leave it only when a character comes near.
pub(crate) struct Probe2d {
    physics: Physics2d,
    moved: Vec<Moved>,
    settings: Settings,
    hz: f64,
}

impl Probe2d {
    pub fn new(terrain: &Arc<Terrain2d>, settings: Settings, hz: f64) -> Self {
        let mut physics = Physics2d::without_crates(terrain, &[], hz);
        let world = &mut physics.world;
        let mut moved: Vec<_> = terrain.movers.iter().map(|_| Moved::default()).collect();
        let handles: Vec<_> = world.colliders.iter().map(|(handle, _)| handle).collect();
        for (part, handle) in terrain.parts.iter().zip(handles) {
            let Some(mover) = part.mover else { continue };
            let (sweep, moved) = (terrain.movers[mover].sweep(part.bounds), &mut moved[mover]);
            let aabb = Aabb::new(sweep.min.as_vec2(), sweep.max.as_vec2());
            world.broad_phase.set_aabb(&world.integration_parameters, handle, aabb);
            moved.colliders.push(handle);
            moved.sweep = Some(moved.sweep.map_or(sweep, |others| others.union(sweep)));
        }
        for (_, body) in world.bodies.iter_mut() {
            body.set_body_type(RigidBodyType::KinematicVelocityBased, false);
        }
        Self { physics, moved, settings, hz }
    }

    /// The world that `character` meets in the step that leads to `tick`.
    pub fn around(&mut self, character: &Character, tick: usize) -> &Physics2d {
        /// In sizes of the character: further than any of its queries looks beyond its move.
        const SIGHT: f64 = 4.0;
        let stride =
            f64::from(character.velocity().length()) / self.hz + f64::from(self.settings.motor.dash_distance);
        let sight = SIGHT * f64::from(self.settings.size.max_element()) + stride;
        let feet = character.precise_feet();
        let is_near =
            |sweep: Bounds| feet.clamp(sweep.min, sweep.max).distance_squared(feet) <= sight * sight;
        for mover in 0..self.moved.len() {
            if self.moved[mover].tick != Some(tick) && self.moved[mover].sweep.is_some_and(is_near) {
                self.place(mover, tick);
            }
        }
        &self.physics
    }

    /// Gives a moving solid the pose and the velocity that it has after the step to `tick`.
    fn place(&mut self, mover: usize, tick: usize) {
        let (Physics2d { world, level, .. }, moved) = (&mut self.physics, &mut self.moved[mover]);
        let Some(body) = world.colliders[moved.colliders[0]].parent() else { return };
        let pose = |tick: usize| level.pose_of(mover, tick as f64 / self.hz);
        let path = RigidBodyPosition { position: pose(tick - 1), next_position: pose(tick) };
        let (cap, body) = (world.integration_parameters.max_linear_velocity(), &mut world.bodies[body]);
        let velocity =
            path.interpolate_velocity(world.integration_parameters.inv_dt(), body.local_center_of_mass());
        body.set_position(path.next_position, false);
        body.set_linvel(velocity.linvel * (cap / velocity.linvel.length()).min(1.0), false);
        body.set_angvel(velocity.angvel, false);
        for &collider in &moved.colliders {
            let collider = &mut world.colliders[collider];
            let local = collider.position_wrt_parent().copied().unwrap_or(Pose::IDENTITY);
            collider.set_position(path.next_position * local);
        }
        moved.tick = Some(tick);
    }
}
