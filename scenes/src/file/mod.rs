//! Files as text: read however they were saved, and written whole or not at all.

mod atomic;
mod stamp;
mod text;

pub use atomic::write_atomically;
pub(crate) use stamp::Stamp;
pub(crate) use text::{encode, normalized, read_bytes, read_text, with_line_ends_of};
