//! Taking a wall, moving on it, and mantling onto its top.

mod climb;
mod grab;
mod hold;
mod mantle;
mod top;

pub(super) use climb::{Climbed, climb};
pub(super) use grab::{Approach, approach, confirm};
pub(super) use hold::Hold;
pub(super) use mantle::{Mantle, Progress};
