//! The 2D controllers: an upright box that runs and jumps.
//!
//! ```
//! use surefoot_controller::dim2::{Character, Input, Scratch, Settings, World};
//! use surefoot_controller::rapier2d::prelude::*;
//!
//! let mut physics = PhysicsWorld::new();
//! physics.colliders.insert(ColliderBuilder::cuboid(9.0, 0.5).translation(Vector::new(0.0, -0.5)));
//!
//! let (settings, mut scratch) = (Settings::default(), Scratch::default());
//! let mut character = Character::new([0.0, 2.0]);
//! for _ in 0..60 {
//!     physics.step();
//!     let world = World::new(physics.query_pipeline());
//!     character.tick(&settings, Input::new(1.0, 0.0, false), 1.0 / 60.0, &world, &mut scratch);
//! }
//! assert!(character.contacts().below && character.feet().x > 4.0);
//! ```

mod baselines;
mod character;
mod contacts;
mod input;
mod ladder;
mod motor;
mod mover;
mod outcome;
mod query;
mod rays;
mod scratch;
mod settings;
mod shape_cast;
mod terrain;
mod up;
mod world;

pub use character::Character;
#[doc(hidden)]
pub use character::{Resolved, Verbs, Whereabouts};
pub use contacts::Contacts;
pub use input::{Input, Intent};
pub use query::{Decision, Hit, Purpose, Query};
pub use scratch::Scratch;
pub use settings::{
    BodySettings, Controller, MotorSettings, RapierSettings, RaySettings, Settings, ShapeCastSettings,
};
pub use up::Up;
pub use world::{Role, World};
