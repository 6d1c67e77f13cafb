//! The 3D climber: an upright capsule that walks, jumps, climbs walls and mantles onto their tops.
//!
//! ```
//! use surefoot_controller::dim3::{Character, Input, Scratch, Settings, State, World};
//! use surefoot_controller::glam::Vec3;
//! use surefoot_controller::rapier3d::prelude::*;
//!
//! let mut physics = PhysicsWorld::new();
//! physics.colliders.insert(ColliderBuilder::cuboid(9.0, 0.5, 9.0).translation(Vec3::new(0.0, -0.5, 0.0)));
//! physics.colliders.insert(ColliderBuilder::cuboid(2.0, 5.0, 1.0).translation(Vec3::new(0.0, 5.0, -2.0)));
//!
//! let (settings, mut scratch) = (Settings::default(), Scratch::default());
//! let mut character = Character::new(Vec3::ZERO, 0.0);
//! for _ in 0..90 {
//!     physics.step();
//!     let world = World::new(physics.query_pipeline());
//!     character.tick(&settings, Input::new(0.0, 1.0, false), 1.0 / 60.0, &world, &mut scratch);
//! }
//! assert_eq!(character.state(), State::OnWall);
//! ```

mod anchor;
#[doc(hidden)]
pub mod baselines;
mod body;
mod character;
mod contacts;
mod free;
mod geometry;
mod input;
mod motor;
mod neighbours;
mod obstacles;
mod query;
mod scratch;
mod settings;
mod state;
mod terrain;
mod up;
mod wall;
mod world;

pub use character::Character;
pub use contacts::Contacts;
pub use input::{Input, Intent};
pub use query::{Decision, Hit, Probe, Purpose, Query};
pub use scratch::Scratch;
pub use settings::{BodySettings, ClimbSettings, MotorSettings, Settings};
pub use state::{Animation, AnimationMode, Refusal, State};
pub use up::Up;
pub use world::{Role, World};
