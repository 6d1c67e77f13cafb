//! The 2D controllers: an upright box that runs and jumps.

mod contacts;
mod query;
mod settings;

pub use contacts::Contacts;
pub use query::{Decision, Hit, Purpose, Query};
pub use settings::{
    BodySettings, Controller, MotorSettings, RapierSettings, RaySettings, Settings, ShapeCastSettings,
};
