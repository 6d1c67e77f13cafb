//! What to draw of a 3D scene.
//!
//! The solids and crates are a [`Model`], made once. A [`View`] of one tick is a list of [`Stroke`]s over it.
//! The window gives both to the graphics card, seen from an [`Eye`]; `render` flattens both into
//! the pictures of some [`Plan`]s.

mod body;
#[cfg(feature = "gui")]
mod eye;
mod figure;
mod flatten;
#[cfg(feature = "gui")]
mod follow;
mod legend;
#[cfg(feature = "gui")]
mod link;
mod model;
mod plan;
mod probes;
mod props;
mod stroke;
mod surface;
#[cfg(test)]
pub(crate) mod tests;
mod view;

pub(crate) use body::Body;
pub(crate) use legend::Symbol;
pub(crate) use model::Model;
pub(crate) use plan::Plan;
pub(crate) use stroke::{Pen, Stroke};
pub(crate) use surface::Surface;
pub(crate) use view::{Focus, View};
#[cfg(feature = "gui")]
pub(crate) use {eye::Eye, follow::Orbit, props::walker_speed};
