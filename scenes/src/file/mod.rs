//! Files as text: read however they were saved, and written whole or not at all.

mod atomic;
mod text;

pub use atomic::write_atomically;
pub(crate) use text::{normalized, read_bytes, read_text};
