//! A 2D scene, or a Tiled or LDtk level, in a game's own rapier world.
//!
//! The sandbox builds its worlds with the same code, so the level that is tested is the level that ships.
//!
//! ```
//! use surefoot_controller::dim2::{Character, Input, Scratch, Up, World};
//! use surefoot_controller::rapier2d::prelude::*;
//! use surefoot_scenes::Scene;
//! use surefoot_scenes::dim2::LoadedLevel;
//!
//! let text = "format = 1
//!     character = { spawn = [2, 3] }
//!     solid = [{ box = [[0, -1], [9, 0]] }]
//!     spring = [{ box = [[1, 0], [3, 0.2]], velocity = [0, 30] }]";
//! let (scene, mut physics) = (Scene::parse(text, "level.toml")?, PhysicsWorld::new());
//! let level = LoadedLevel::of_scene(&scene, 16.0, Up::Y_DOWN, &mut physics.bodies, &mut physics.colliders)?;
//! assert_eq!(level.spawn, Vector::new(32.0, -48.0));
//!
//! let (mut hero, mut scratch, dt) = (Character::new(level.spawn), Scratch::default(), 1.0 / 60.0);
//! for tick in 0..40 {
//!     level.move_solids(f64::from(tick) / 60.0, f64::from(tick + 1) / 60.0, &mut physics.bodies);
//!     physics.step();
//!     let roles = |handle, collider: &Collider| level.role(handle, collider);
//!     let world = World::new(physics.query_pipeline()).with_roles(&roles);
//!     hero.tick(&level.settings, Input::default(), dt, &world, &mut scratch);
//!     let touched = level.act_on(&mut hero, &world, &mut scratch);
//!     assert!(touched.hazard.is_none());
//! }
//! assert!(hero.feet().y < -100.0);
//! # Ok::<(), surefoot_scenes::SceneError>(())
//! ```

mod build;
mod recorder;

pub use recorder::Recorder;

use crate::loaded::{self, Does};
use crate::{Bounds, Level, Level2d, Marker, Scene, SceneError, Touched};
use build::{Axes, Mover};
use glam::{DVec2, Vec2};
use std::collections::{HashMap, HashSet};
use std::path::Path;
use surefoot_controller::dim2::{Character, Role, Scratch, Settings, Up, World};
use surefoot_controller::rapier2d::prelude::{
    Collider, ColliderHandle, ColliderSet, PhysicsWorld, RigidBodySet,
};

/// A level whose colliders have been inserted into a game's world. Every length is in the game's units and axes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoadedLevel {
    /// The character that the scene is tuned for, with the game's units and up.
    pub settings: Settings,
    /// Where the middle of its feet starts.
    pub spawn: Vec2,
    /// The enemies, pickups and whatever else is not terrain.
    pub markers: Vec<Marker<Vec2>>,
    /// What an import was in doubt about, each as a sentence.
    pub warnings: Vec<String>,
    /// The colliders that are not plain solids.
    roles: HashMap<ColliderHandle, Role>,
    effects: HashMap<ColliderHandle, Does<Vec2>>,
    has_hurting_solids: bool,
    movers: Vec<Mover>,
    /// The colliders of the solids.
    solids: HashSet<ColliderHandle>,
    axes: Axes,
}

impl LoadedLevel {
    /// Reads the scene file, or imports the Tiled or LDtk level, at `path`, and inserts its solids and zones.
    ///
    /// A tile is a metre, and the origin stays where it is. So with the size of a tile for `units_per_metre`, and
    /// [`Up::Y_DOWN`], every place is the editor's own in pixels. After an error nothing has been inserted.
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

    /// The same for a scene that has been read already, such as one that is compiled into the game. A scene that
    /// `pack` has written no longer names its level, and has none of that level's markers.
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
        #[cfg_attr(not(feature = "3d"), expect(unused_variables, reason = "every scene is 2D"))]
        source: &Path,
        units_per_metre: f32,
        up: Up,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) -> Result<Self, SceneError> {
        let mut settings = scene.tuning.settings::<Settings>().scaled(units_per_metre);
        settings.up = up;
        match &scene.level {
            Level::Dim2(level) => {
                let mut loaded = Self::insert(level, settings, bodies, colliders);
                loaded.markers = markers_of(level).map(|marker| loaded.axes.marker(marker)).collect();
                loaded.warnings = level.imported.extras.iter().flat_map(|it| it.warnings.clone()).collect();
                Ok(loaded)
            }
            #[cfg(feature = "3d")]
            Level::Dim3(_) => {
                Err(SceneError::of_file(source, "this scene is 3D", "load it with `dim3::LoadedLevel`"))
            }
        }
    }

    /// Inserts a collider for each part of each solid, then for each ladder, then for each zone.
    #[doc(hidden)]
    pub fn insert(
        level: &Level2d,
        settings: Settings,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) -> Self {
        let axes = Axes { unit: settings.length_unit.into(), up: settings.up };
        let mut loaded = Self {
            settings,
            spawn: axes.point(level.spawn),
            markers: Vec::new(),
            warnings: Vec::new(),
            roles: HashMap::new(),
            effects: HashMap::new(),
            has_hurting_solids: level.solids.iter().any(|solid| solid.hazard),
            movers: Vec::new(),
            solids: HashSet::new(),
            axes,
        };
        loaded.add_solids(level, bodies, colliders);
        loaded.add_zones(level, colliders);
        loaded
    }

    /// Whether a collider is one of the level's. With several levels in a world, it says which to ask for a role.
    pub fn contains(&self, handle: ColliderHandle) -> bool {
        self.solids.contains(&handle)
            || self.roles.contains_key(&handle)
            || self.effects.contains_key(&handle)
    }

    /// Takes the level's colliders and bodies out of the world again.
    pub fn remove(self, physics: &mut PhysicsWorld) {
        // In the world's order, so that the handles that are given out next are the same in every run.
        let own = physics.colliders.iter().map(|(handle, _)| handle).filter(|&handle| self.contains(handle));
        own.collect::<Vec<_>>().into_iter().for_each(|handle| _ = physics.remove_collider(handle));
        self.movers.iter().for_each(|mover| _ = physics.remove_body(mover.body));
    }

    /// What a collider is to the character, for [`World::with_roles`]. One that is not the level's is solid,
    /// unless it is a sensor.
    pub fn role(&self, handle: ColliderHandle, collider: &Collider) -> Role {
        let by_default = if collider.is_sensor() { Role::Ignored } else { Role::Solid };
        self.roles.get(&handle).copied().unwrap_or(by_default)
    }

    /// What a collider would do to a character that entered it, for drawing spikes, springs and flags.
    pub fn effect(&self, handle: ColliderHandle) -> Touched<Vec2> {
        let mut touched = Touched::default();
        touched.add(handle.into(), self.effects.get(&handle).copied(), true);
        touched
    }

    /// Sends the moving solids from where they are at the time `from` to where they are at `to`, both in seconds.
    /// Call it before each step of the physics. Where they were until now does not matter, so it serves a rollback too.
    pub fn move_solids(&self, from: f64, to: f64, bodies: &mut RigidBodySet) {
        for mover in &self.movers {
            let Some(body) = bodies.get_mut(mover.body) else { continue };
            if mover.track.during.is_some() {
                body.set_enabled(mover.track.exists_at(to));
            }
            // A character's body has no velocity.
            let start = mover.pose(if mover.track.is_character { to } else { from }, self.axes);
            if *body.position() != start {
                body.set_position(start, true);
            }
            body.set_next_kinematic_position(mover.pose(to, self.axes));
        }
    }

    /// Says what the latest move with `scratch` touched. If it entered a spring, that launches `character` and gives
    /// back its air moves, as in the sandbox. What a hazard or a checkpoint does is up to the game.
    pub fn act_on(
        &self,
        character: &mut Character,
        world: &World<'_>,
        scratch: &mut Scratch,
    ) -> Touched<Vec2> {
        let mut touched = Touched::default();
        if self.effects.is_empty() {
            return touched;
        }
        let does = |collider| self.effects.get(&ColliderHandle::from(collider)).copied();
        world.triggers(scratch).iter().for_each(|it| touched.add(it.collider, does(it.collider), it.entered));
        if self.has_hurting_solids {
            world.hits(scratch).iter().for_each(|hit| touched.add(hit.collider, does(hit.collider), false));
        }
        if let Some(velocity) = touched.spring {
            character.launch(velocity);
            character.refill_air_moves();
        }
        touched
    }

    /// Where the body of the moving solid at `index` is after `seconds`.
    #[doc(hidden)]
    pub fn pose_of(&self, index: usize, seconds: f64) -> surefoot_controller::rapier2d::prelude::Pose {
        self.movers[index].pose(seconds, self.axes)
    }
}

fn markers_of(level: &Level2d) -> impl Iterator<Item = Marker<DVec2>> {
    let walkers =
        level.walkers.iter().map(|it| Marker::new(&["walker"], it.spawn, it.size, &[("speed", it.speed)]));
    let crates = level.crates.iter().map(|it| {
        let (feet, mass) = (it.bounds.center().with_y(it.bounds.min.y), it.mass.map(|mass| ("mass", mass)));
        Marker::new(&["crate"], feet, it.size(), mass.as_slice())
    });
    let goals = level
        .goals
        .iter()
        .filter(|it| level.imported.extras.is_none() || !level.imported.has(Bounds::around([it.at])))
        .map(|it| Marker::new(&["goal", &it.name], it.at, DVec2::ZERO, &[("within", it.within)]));
    let imported = level.imported.extras.iter().flat_map(|it| it.markers.iter().cloned());
    walkers.chain(crates).chain(goals).chain(imported)
}
