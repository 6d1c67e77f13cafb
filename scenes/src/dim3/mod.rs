//! A 3D scene in a game's own rapier world. It is used as [the 2D one](crate::dim2) is.
//!
//! ```
//! use surefoot_controller::dim3::{Character, Up};
//! use surefoot_controller::rapier3d::prelude::*;
//! use surefoot_scenes::Scene;
//! use surefoot_scenes::dim3::LoadedLevel;
//!
//! let text = "format = 1
//!     dimensions = 3
//!     character = { spawn = [0, 2, -1] }
//!     solid = [{ box = [[-9, -1, -9], [9, 0, 9]] }]";
//! let (scene, mut physics) = (Scene::parse(text, "level.toml")?, PhysicsWorld::new());
//! // Centimetres, with z up.
//! let level = LoadedLevel::of_scene(&scene, 100.0, Up::Z, &mut physics.bodies, &mut physics.colliders)?;
//! let hero = Character::new(level.spawn, level.yaw);
//! assert!(hero.feet().abs_diff_eq(Vector::new(0.0, 100.0, 200.0), 1e-3));
//! # Ok::<(), surefoot_scenes::SceneError>(())
//! ```

mod build;

use crate::loaded::{self, Does};
use crate::{Level, Level3d, Marker, Scene, SceneError, Touched};
use build::{Axes, Mover};
use glam::{DVec3, Vec3};
use std::collections::HashMap;
use std::path::Path;
use surefoot_controller::dim3::{Character, Role, Scratch, Settings, Up, World};
use surefoot_controller::rapier3d::prelude::{
    Collider, ColliderHandle, ColliderSet, PhysicsWorld, RigidBodySet,
};

/// A level whose colliders have been inserted into a game's world. Every length is in the game's units and axes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoadedLevel {
    /// The character that the scene is tuned for, with the game's units and up.
    pub settings: Settings,
    /// Where the lowest point of its capsule starts.
    pub spawn: Vec3,
    /// The yaw that it starts with, in degrees.
    pub yaw: f32,
    /// The walkers and crates.
    pub markers: Vec<Marker<Vec3>>,
    /// For each collider of a solid: that solid's place in the level, and its role.
    solids: HashMap<ColliderHandle, (usize, Role)>,
    effects: HashMap<ColliderHandle, Does<Vec3>>,
    has_hurting_solids: bool,
    movers: Vec<Mover>,
    axes: Axes,
}

impl LoadedLevel {
    /// Reads the scene file at `path`, with its meshes, and inserts its solids and zones. After an error nothing has
    /// been inserted.
    pub fn load(
        path: impl AsRef<Path>,
        units_per_metre: f32,
        up: Up,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) -> Result<Self, SceneError> {
        let document = loaded::open(path.as_ref(), units_per_metre)?;
        Self::from(document.scene(), path.as_ref(), units_per_metre, up, bodies, colliders)
    }

    /// The same for a scene that has been read already, such as one that is compiled into the game.
    pub fn of_scene(
        scene: &Scene,
        units_per_metre: f32,
        up: Up,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) -> Result<Self, SceneError> {
        loaded::require_units(Path::new(&scene.name), units_per_metre)?;
        Self::from(scene, Path::new(&scene.name), units_per_metre, up, bodies, colliders)
    }

    fn from(
        scene: &Scene,
        source: &Path,
        units_per_metre: f32,
        up: Up,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) -> Result<Self, SceneError> {
        let mut settings = scene.tuning.settings::<Settings>().scaled(units_per_metre);
        settings.up = up;
        match &scene.level {
            Level::Dim3(level) => Ok(Self::insert(level, settings, bodies, colliders)),
            Level::Dim2(_) => {
                Err(SceneError::of_file(source, "this scene is 2D", "load it with `dim2::LoadedLevel`"))
            }
        }
    }

    /// Inserts the colliders of each solid, and then those of each zone.
    #[doc(hidden)]
    pub fn insert(
        level: &Level3d,
        settings: Settings,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) -> Self {
        let axes = Axes { unit: settings.length_unit.into(), turn: settings.up.rotation() };
        let scaled = |marker: Marker<DVec3>| marker.map(|feet| axes.point(feet), |size| axes.scaled(size));
        let mut loaded = Self {
            settings,
            spawn: axes.point(level.spawn),
            yaw: level.facing as f32,
            markers: markers_of(level).map(scaled).collect(),
            solids: HashMap::new(),
            effects: HashMap::new(),
            has_hurting_solids: level.solids.iter().any(|solid| solid.hazard),
            movers: Vec::new(),
            axes,
        };
        loaded.add_solids(level, bodies, colliders);
        loaded.add_zones(level, colliders);
        loaded
    }

    /// Whether a collider is one of the level's. With several levels in a world, it says which to ask for a role.
    pub fn contains(&self, handle: ColliderHandle) -> bool {
        self.solids.contains_key(&handle) || self.effects.contains_key(&handle)
    }

    /// Takes the level's colliders and bodies out of the world again.
    pub fn remove(self, physics: &mut PhysicsWorld) {
        // In the world's order, so that the handles that are given out next are the same in every run.
        let own = physics.colliders.iter().map(|(handle, _)| handle).filter(|&handle| self.contains(handle));
        own.collect::<Vec<_>>().into_iter().for_each(|handle| _ = physics.remove_collider(handle));
        self.movers.iter().for_each(|mover| _ = physics.remove_body(mover.body));
    }

    /// What a collider is to the character, for [`World::with_roles`]. One that is not the level's can be climbed,
    /// unless it is a sensor.
    pub fn role(&self, handle: ColliderHandle, collider: &Collider) -> Role {
        let by_default = if collider.is_sensor() { Role::Ignored } else { Role::Climbable };
        self.solids.get(&handle).map_or(by_default, |&(_, role)| role)
    }

    /// What a collider would do to a character that entered it, for drawing spikes, springs and flags.
    pub fn effect(&self, handle: ColliderHandle) -> Touched<Vec3> {
        let mut touched = Touched::default();
        touched.add(handle.into(), self.effects.get(&handle).copied(), true);
        touched
    }

    /// Sends the moving solids from where they are at the time `from` to where they are at `to`, both in seconds.
    /// Call it before each step of the physics. Where they were until now does not matter, so it serves a rollback too.
    pub fn move_solids(&self, from: f64, to: f64, bodies: &mut RigidBodySet) {
        for mover in &self.movers {
            let Some(body) = bodies.get_mut(mover.body) else { continue };
            body.set_position(mover.pose(from, self.axes), true);
            body.set_next_kinematic_position(mover.pose(to, self.axes));
        }
    }

    /// Says what the latest tick with `scratch` touched. If it entered a spring, that launches `character` and gives
    /// back its air moves, as in the sandbox. What a hazard or a checkpoint does is up to the game.
    pub fn act_on(
        &self,
        character: &mut Character,
        world: &World<'_>,
        scratch: &mut Scratch,
    ) -> Touched<Vec3> {
        let touched = self.touched(world, scratch);
        if let Some(velocity) = touched.spring {
            character.launch(velocity);
            character.refill_air_moves();
        }
        touched
    }

    /// The same, with nothing done about it.
    #[doc(hidden)]
    pub fn touched(&self, world: &World<'_>, scratch: &mut Scratch) -> Touched<Vec3> {
        let mut touched = Touched::default();
        if self.effects.is_empty() {
            return touched;
        }
        let does = |collider| self.effects.get(&ColliderHandle::from(collider)).copied();
        world.triggers(scratch).iter().for_each(|it| touched.add(it.collider, does(it.collider), it.entered));
        if self.has_hurting_solids {
            world.hits(scratch).iter().for_each(|hit| touched.add(hit.collider, does(hit.collider), false));
        }
        touched
    }

    /// The place in the level of the solid that a collider is part of.
    #[doc(hidden)]
    pub fn solid_of(&self, collider: ColliderHandle) -> Option<usize> {
        self.solids.get(&collider).map(|&(solid, _)| solid)
    }
}

fn markers_of(level: &Level3d) -> impl Iterator<Item = Marker<DVec3>> {
    let walkers = level.walkers.iter().map(|it| {
        let size = Vec3::splat(2.0 * it.radius).with_y(it.height).as_dvec3();
        Marker::new(&["walker"], it.spawn, size, &[("speed", it.speed), ("facing", it.facing)])
    });
    let crates = level.crates.iter();
    walkers.chain(crates.map(|it| {
        Marker::new(&["crate"], it.min.midpoint(it.max).with_y(it.min.y), it.size(), &[("mass", it.mass)])
    }))
}
