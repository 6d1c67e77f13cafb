//! Taking a wall, moving on it, and mantling onto its top.

mod climb;
mod course;
mod grab;
mod hang;
mod hold;
mod limbs;
mod mantle;
mod pushed;
mod route;
mod scramble;
mod shift;
mod stall;
mod top;
mod trim;

pub(super) use climb::{Climbed, Effort};
pub(super) use course::Course;
pub(super) use grab::{Approach, approach, confirm};
pub(super) use hang::{Hang, Shimmied, way_up};
pub(super) use hold::{Hold, SAME_WALL};
pub(super) use mantle::{Mantle, Progress};
pub(super) use pushed::{GRAB_RANGE, Heading};
pub(super) use route::is_back_down;
pub(super) use scramble::Scramble;
pub(super) use stall::Stall;
