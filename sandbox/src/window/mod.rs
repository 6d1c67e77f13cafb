//! The window.
//!
//! A frame goes one way: keys and [`panels`] make [`request::Request`]s, the [`app`] applies
//! them to the [`project`] and the [`session`], and the session steps the runs. Those two and the
//! [`workbench`] know nothing of egui, and a panel never changes the first two. Whatever may take
//! longer than a frame is a [`Job`](crate::platform::Job).

mod app;
mod cameras;
mod drags;
mod keyboard;
mod launch;
mod overlay;
mod paint;
mod panels;
mod project;
mod request;
mod scenery;
mod session;
mod shortcuts;
mod storage;
#[cfg(test)]
mod tests;
mod theme;
mod view3d;
mod workbench;

#[cfg(not(target_family = "wasm"))]
pub(crate) use launch::desktop::{can_rescue, launch, launch_to_rescue};
