//! The window.
//!
//! A frame goes one way: keys and [`panels`] make [`request::Request`]s, the [`app`] applies
//! them to the [`session`], and the session steps the runs. The session knows nothing of egui,
//! and a panel never changes it.

mod app;
mod keyboard;
mod launch;
mod lens;
mod paint;
mod panels;
mod request;
mod session;
#[cfg(test)]
mod tests;
mod theme;
mod view3d;

pub(crate) use launch::launch;
pub(crate) use session::Driver;
