//! Exact f64 geometry of an upright capsule against convex pieces. It knows nothing of walking or climbing.
//!
//! parry's f32 casts are iterative, and err by a centimetre on a 100 m face and by 20° on a mesh. So
//! rapier's trees find what is near, and distances are worked out here.

mod corners;
mod decompose;
mod distance;
mod gjk;
mod index;
mod nearby;
mod piece;
mod space;
mod sweep;
#[cfg(test)]
mod tests;
mod triangle;

pub(super) use crate::solver::Planes;
pub(super) use decompose::visit_leaves;
pub(super) use nearby::{Extent, Nearby, Priced};
pub(super) use piece::{Contact, Heft, Piece, Source};
pub(super) use space::{Bounds, Capsule, Frame, level};
pub(super) use sweep::Impact;
