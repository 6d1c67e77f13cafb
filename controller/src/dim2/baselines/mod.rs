//! The controllers that ours are compared with. They do not use the mover.

pub(super) mod classic;
pub(super) mod rapier_driver;
