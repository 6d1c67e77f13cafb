//! The 2D controllers: an upright box that runs and jumps.

mod character;
mod classic;
mod contacts;
mod ladder;
mod motor;
mod mover;
mod outcome;
mod query;
mod rapier_driver;
mod rays;
mod scratch;
mod settings;
mod shape_cast;
mod terrain;
mod tolerance;
mod world;

pub use character::{Character, Input, Intent};
pub use contacts::Contacts;
pub use query::{Decision, Hit, Purpose, Query};
pub use scratch::Scratch;
pub use settings::{
    BodySettings, Controller, MotorSettings, RapierSettings, RaySettings, Settings, ShapeCastSettings,
};
pub use world::{Role, World};
