//! The 3D controllers that ours is compared with. They use rapier's queries, and none of our casts.
//! They are there for the sandbox, and are no part of the promised API.

mod classic;
mod queries;
mod rapier_driver;
mod shared_motor;

pub use classic::ClassicClimber;
pub use rapier_driver::RapierWalker;
pub use shared_motor::{Resolved, SharedMotor};
