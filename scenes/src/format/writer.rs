//! Writes TOML the way a person would: short numbers, points on one line, no empty tables.

use crate::{ControllerName, FaultKind, Range};
use glam::DVec2;
use surefoot_controller::Event;
use surefoot_controller::dim3::State;
use toml_writer::{ToTomlValue, TomlStringBuilder};

/// A list of more characters than this is broken over several lines.
const LINE_WIDTH: usize = 96;

/// A value that can stand to the right of `=`.
pub(super) trait Literal {
    fn literal(&self) -> String;
}

/// The text of a file so far.
#[derive(Default)]
pub(super) struct Writer {
    text: String,
    /// The header of a table that has no key yet.
    header: Option<String>,
}

impl Writer {
    /// Starts `[name]`, which is left out if it gets no key.
    pub fn table(&mut self, name: &str) {
        self.header = Some(format!("\n[{name}]\n"));
    }

    /// Starts one more `[[name]]`.
    pub fn entry(&mut self, name: &str) {
        self.header = None;
        self.text += &format!("\n[[{name}]]\n");
    }

    pub fn set(&mut self, key: &str, value: &(impl Literal + ?Sized)) {
        self.text.extend(self.header.take());
        self.text += &format!("{key} = {}\n", value.literal());
    }

    pub fn set_unless<T: Literal + PartialEq + ?Sized>(&mut self, key: &str, value: &T, default: &T) {
        if value != default {
            self.set(key, value);
        }
    }

    pub fn set_some(&mut self, key: &str, value: Option<&impl Literal>) {
        if let Some(value) = value {
            self.set(key, value);
        }
    }

    pub fn finish(self) -> String {
        self.text
    }
}

/// Text that is TOML already.
pub(super) struct Verbatim(pub String);

/// Implements [`Literal`] for each group of types, given how to write one value.
macro_rules! literals {
    ($($($type:ty),+ => |$value:ident| $text:expr;)*) => {
        $($(impl Literal for $type {
            fn literal(&self) -> String {
                let $value = self;
                $text
            }
        })+)*
    };
}

literals! {
    bool, u32 => |value| value.to_string();
    f32, f64 => |number| format!("{number:?}").trim_end_matches(".0").to_owned();
    str, String => |text| TomlStringBuilder::new(text).as_basic().to_toml_value();
    ControllerName, FaultKind, Event, State => |value| value.name().literal();
    DVec2 => |point| point.to_array().literal();
    Range => |range| [range.min, range.max].literal();
    Verbatim => |text| text.0.clone();
}

impl<T: Literal, const N: usize> Literal for [T; N] {
    fn literal(&self) -> String {
        self[..].literal()
    }
}

impl<T: Literal> Literal for [T] {
    fn literal(&self) -> String {
        let mut lines: Vec<String> = Vec::new();
        for item in self.iter().map(Literal::literal) {
            match lines.last_mut() {
                Some(line) if line.len() + item.len() < LINE_WIDTH => *line += &format!(", {item}"),
                _ => lines.push(item),
            }
        }
        match lines.len() {
            0 | 1 => format!("[{}]", lines.concat()),
            _ => format!("[\n    {},\n]", lines.join(",\n    ")),
        }
    }
}
