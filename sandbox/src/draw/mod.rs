//! The one description of what to draw, shared by the window and `render`.
//!
//! A [`View`] of some recordings becomes a [`Picture`]: a list of marks in pixels, which a
//! back end copies out without knowing what they mean. A picture costs what is in view,
//! whatever the size of the level or the length of the recordings.

mod actor;
mod camera;
mod character;
pub(crate) mod dim3;
mod legend;
mod moments;
mod palette;
mod picture;
mod props;
pub(crate) mod reach;
mod readout;
mod sketch;
mod terrain;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use actor::{Actor, Trail};
pub(crate) use camera::{Camera, Region};
pub(crate) use legend::Symbol;
pub(crate) use palette::{Color, Palette};
pub(crate) use picture::{Anchor, Mark, Picture};
#[cfg(feature = "gui")]
pub(crate) use picture::{LETTER, kept_whole};
pub(crate) use readout::{Readout, Standing};
#[cfg(feature = "gui")]
pub(crate) use sketch::Sketch;
pub(crate) use view::View;
