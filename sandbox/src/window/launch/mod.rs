//! Opening the window, on the desktop or in a web page.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod desktop;
