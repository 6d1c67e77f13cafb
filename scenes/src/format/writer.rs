//! Writes TOML the way a person would: short numbers, points on one line, no empty tables.

use crate::{ControllerName, FaultKind, Range};
use glam::DVec2;
use surefoot_controller::Event;
use toml_writer::{ToTomlValue, TomlStringBuilder};

/// A list of more characters than this is broken over several lines.
const LINE_WIDTH: usize = 96;

/// A value that can stand to the right of `=`.
pub(super) trait Literal {
    fn literal(&self) -> String;
}

/// A file so far: the keys at its top, then its tables.
pub(crate) struct Writer {
    pub sections: Vec<Section>,
}

/// The keys under one header.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Section {
    pub header: Header,
    pub lines: Vec<Line>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Header {
    Top,
    /// `[name]`
    Table(&'static str),
    /// `[[name]]`
    Entry(&'static str),
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Line {
    pub key: &'static str,
    pub literal: String,
    /// The file means the same without it.
    pub is_default: bool,
}

impl Writer {
    pub(super) fn new() -> Self {
        Self { sections: vec![Section { header: Header::Top, lines: Vec::new() }] }
    }

    /// Starts `[name]`, which is left out if it gets no key.
    pub(super) fn table(&mut self, name: &'static str) {
        self.sections.push(Section { header: Header::Table(name), lines: Vec::new() });
    }

    /// Starts one more `[[name]]`.
    pub(super) fn entry(&mut self, name: &'static str) {
        self.sections.push(Section { header: Header::Entry(name), lines: Vec::new() });
    }

    pub(super) fn set(&mut self, key: &'static str, value: &(impl Literal + ?Sized)) {
        self.add(key, value, false);
    }

    pub(super) fn set_unless<T: Literal + PartialEq + ?Sized>(
        &mut self,
        key: &'static str,
        value: &T,
        default: &T,
    ) {
        self.add(key, value, value == default);
    }

    pub(super) fn set_some(&mut self, key: &'static str, value: Option<&impl Literal>) {
        if let Some(value) = value {
            self.set(key, value);
        }
    }

    pub(super) fn add(&mut self, key: &'static str, value: &(impl Literal + ?Sized), is_default: bool) {
        if let Some(section) = self.sections.last_mut() {
            section.lines.push(Line { key, literal: value.literal(), is_default });
        }
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for Section { header, lines } in &self.sections {
            let mut needed = lines.iter().filter(|line| !line.is_default).peekable();
            match header {
                Header::Table(name) if needed.peek().is_some() => text.extend(["\n[", name, "]\n"]),
                Header::Entry(name) => text.extend(["\n[[", name, "]]\n"]),
                _ => {}
            }
            text.extend(needed.flat_map(|line| [line.key, " = ", &line.literal, "\n"]));
        }
        text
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
    bool, u32, i32 => |value| value.to_string();
    f32, f64 => |number| format!("{number:?}").trim_end_matches(".0").to_owned();
    str, String => |text| TomlStringBuilder::new(text).as_basic().to_toml_value();
    ControllerName, FaultKind, Event => |value| value.name().literal();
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
