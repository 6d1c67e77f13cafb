//! Scene → rapier world → ticks → recording.

mod physics2d;
mod probe2d;
mod recording;
mod run;
mod stage;
mod terrain2d;
mod terrain3d;
mod world2d;
mod world3d;

pub(crate) use probe2d::Probe2d;
pub(crate) use recording::{Frame, Pose, Recording, fingerprint};
pub(crate) use run::{Queries, Run};
pub(crate) use stage::{Stage, Terrain};
pub(crate) use terrain2d::{Mover, Part, Placement, Terrain2d};
pub(crate) use terrain3d::{Piece3d, Terrain3d};
pub(crate) use world2d::World2d;
