//! Moving off the wall: on the ground and through the air.

mod air;
mod footing;
mod run;
mod walk;

pub(super) use air::fly;
pub(super) use footing::{Footing, find_footing, step_top};
pub(super) use run::Run;
pub(super) use walk::{keep_footing, walk};

use glam::DVec3;

/// Where a free move ended, and what it met.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moved {
    pub feet: DVec3,
    pub footing: Option<Footing>,
    pub hit_wall: bool,
    pub hit_ceiling: bool,
}

impl Moved {
    pub fn at(feet: DVec3, footing: Option<Footing>) -> Self {
        Self { feet, footing, hit_wall: false, hit_ceiling: false }
    }
}
