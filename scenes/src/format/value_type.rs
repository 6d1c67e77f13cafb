//! The types that a value can take, and what to say when it has another.

use crate::error::{Problem, excerpt};
use crate::{Range, limits, spelling};
use glam::DVec2;
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde_json::{Value, json};
use std::ops::RangeInclusive;
use toml::Spanned;
use toml::de::DeValue;

/// A value and where it stands in the file.
pub(super) type Node<'a> = Spanned<DeValue<'a>>;

/// What a key may hold.
pub(super) trait ValueType {
    type Value;

    /// What to write, in words that can follow "write".
    fn describe(&self) -> String;

    /// The same as a JSON Schema.
    fn schema(&self) -> Value;

    fn read(&self, node: &Node<'_>) -> Result<Self::Value, Problem>;

    /// The problem that `node` does not have this type, because it `is` something else.
    fn refuse(&self, node: &Node<'_>, is: &str) -> Problem {
        Problem::new(node.span(), is, format!("write {}", self.describe()))
    }
}

fn wrong_type(kind: &impl ValueType, node: &Node<'_>) -> Problem {
    let found = match node.get_ref() {
        DeValue::String(_) => "text",
        DeValue::Integer(_) | DeValue::Float(_) => "a number",
        DeValue::Boolean(_) => "true or false",
        DeValue::Datetime(_) => "a date",
        DeValue::Array(_) => "a list",
        DeValue::Table(_) => "a table",
    };
    kind.refuse(node, &format!("cannot be {found} here"))
}

fn scalar<T: DeserializeOwned>(kind: &impl ValueType, node: &Node<'_>) -> Result<T, Problem> {
    T::deserialize(node.clone().into_deserializer()).map_err(|_| wrong_type(kind, node))
}

fn items<'a>(kind: &impl ValueType, node: &'a Node<'a>) -> Result<&'a [Node<'a>], Problem> {
    node.get_ref().as_array().map(|array| &array[..]).ok_or_else(|| wrong_type(kind, node))
}

/// A list of exactly `N` values of the type `item`, as part of `kind`.
pub(super) fn exactly<const N: usize, F: ValueType>(
    kind: &impl ValueType,
    item: &F,
    node: &Node<'_>,
) -> Result<[F::Value; N], Problem> {
    let nodes = items(kind, node)?;
    let miscounted = || kind.refuse(node, &format!("needs {N} values here, not {}", nodes.len()));
    let nodes: &[Node<'_>; N] = nodes.try_into().map_err(|_| miscounted())?;
    let values: Vec<_> = nodes.iter().map(|node| item.read(node)).collect::<Result<_, _>>()?;
    values.try_into().map_err(|_| miscounted())
}

pub(super) fn schema_of_exactly(count: usize, item: &impl ValueType) -> Value {
    json!({ "type": "array", "items": item.schema(), "minItems": count, "maxItems": count })
}

/// A string.
pub(super) struct Text;

impl ValueType for Text {
    type Value = String;

    fn describe(&self) -> String {
        "text in quotes".to_owned()
    }

    fn schema(&self) -> Value {
        json!({ "type": "string" })
    }

    fn read(&self, node: &Node<'_>) -> Result<String, Problem> {
        scalar(self, node)
    }
}

/// A boolean.
pub(super) struct Switch;

impl ValueType for Switch {
    type Value = bool;

    fn describe(&self) -> String {
        "true or false".to_owned()
    }

    fn schema(&self) -> Value {
        json!({ "type": "boolean" })
    }

    fn read(&self, node: &Node<'_>) -> Result<bool, Problem> {
        scalar(self, node)
    }
}

/// An integer or a float within these limits. Never NaN.
pub(super) struct Number(pub RangeInclusive<f64>);

/// An angle, or a spin in one second.
pub(super) const DEGREES: Number = Number(-3600.0..=3600.0);
pub(super) const ANY_NUMBER: Number = Number(f64::NEG_INFINITY..=f64::INFINITY);
pub(super) const COORDINATE: Number = Number(-limits::COORDINATE..=limits::COORDINATE);
/// In metres. Anything smaller is lost in the rounding of rapier's f32 coordinates.
pub(super) const LENGTH: Number = Number(1e-6..=limits::COORDINATE);
/// In metres a second.
pub(super) const FASTEST: f64 = 1000.0;

impl ValueType for Number {
    type Value = f64;

    fn describe(&self) -> String {
        match (*self.0.start(), *self.0.end()) {
            (f64::NEG_INFINITY, f64::INFINITY) => "a number, inf or -inf".to_owned(),
            (min, f64::MAX) => format!("a finite number, {min} or more"),
            (min, max) => format!("a number from {min} to {max}"),
        }
    }

    fn schema(&self) -> Value {
        // JSON has no infinity, so Taplo hands `inf` on as null.
        let is_unbounded = self.0.start().is_infinite() || self.0.end().is_infinite();
        let mut schema =
            if is_unbounded { json!({ "type": ["number", "null"] }) } else { json!({ "type": "number" }) };
        for (key, limit) in [("minimum", self.0.start()), ("maximum", self.0.end())] {
            if limit.abs() < f64::MAX {
                schema[key] = json!(limit);
            }
        }
        schema
    }

    fn read(&self, node: &Node<'_>) -> Result<f64, Problem> {
        let is_numeral = node.get_ref().is_integer() || node.get_ref().is_float();
        match scalar::<f64>(self, node) {
            Ok(number) if self.0.contains(&number) => Ok(number),
            Ok(number) if number.is_nan() => Err(self.refuse(node, "cannot be nan")),
            Err(problem) if !is_numeral => Err(problem),
            _ => Err(self.refuse(node, "is out of range")),
        }
    }
}

/// A whole number within these limits.
pub(super) struct Whole(pub RangeInclusive<u32>);

impl ValueType for Whole {
    type Value = u32;

    fn describe(&self) -> String {
        match (self.0.start(), self.0.end()) {
            (min, max) if min == max => min.to_string(),
            (min, max) => format!("a whole number from {min} to {max}"),
        }
    }

    fn schema(&self) -> Value {
        json!({ "type": "integer", "minimum": self.0.start(), "maximum": self.0.end() })
    }

    fn read(&self, node: &Node<'_>) -> Result<u32, Problem> {
        let limits = f64::from(*self.0.start())..=f64::from(*self.0.end());
        let number = Number(limits).read(node).map_err(|problem| self.refuse(node, &problem.cause))?;
        if number.fract() == 0.0 { Ok(number as u32) } else { Err(self.refuse(node, "is not whole")) }
    }
}

/// One of these values, by the name that the function gives it.
pub(super) struct OneOf<T: 'static>(pub &'static [T], pub fn(T) -> &'static str);

impl<T: Copy> OneOf<T> {
    fn names(&self) -> Vec<&'static str> {
        self.0.iter().copied().map(self.1).collect()
    }
}

impl<T: Copy> ValueType for OneOf<T> {
    type Value = T;

    fn describe(&self) -> String {
        format!("one of \"{}\"", self.names().join("\", \""))
    }

    fn schema(&self) -> Value {
        json!({ "enum": self.names() })
    }

    fn read(&self, node: &Node<'_>) -> Result<T, Problem> {
        let word: String = scalar(self, node)?;
        self.0.iter().copied().find(|&value| self.1(value) == word).ok_or_else(|| {
            let cause = format!("has the unknown name `{}`", excerpt(&word));
            Problem::new(node.span(), cause, spelling::suggest(&word, &self.names()))
        })
    }
}

/// Any number of values of one type.
pub(super) struct List<F>(pub F);

impl<F: ValueType> ValueType for List<F> {
    type Value = Vec<F::Value>;

    fn describe(&self) -> String {
        format!("a list in [ ], each entry {}", self.0.describe())
    }

    fn schema(&self) -> Value {
        json!({ "type": "array", "items": self.0.schema() })
    }

    fn read(&self, node: &Node<'_>) -> Result<Self::Value, Problem> {
        items(self, node)?.iter().map(|item| self.0.read(item)).collect()
    }
}

/// Exactly `N` values of one type.
pub(super) struct Row<F, const N: usize>(pub F);

impl<F: ValueType, const N: usize> ValueType for Row<F, N> {
    type Value = [F::Value; N];

    fn describe(&self) -> String {
        format!("{N} values in [ ], each {}", self.0.describe())
    }

    fn schema(&self) -> Value {
        schema_of_exactly(N, &self.0)
    }

    fn read(&self, node: &Node<'_>) -> Result<Self::Value, Problem> {
        exactly(self, &self.0, node)
    }
}

/// A place in 2D.
#[derive(Clone, Copy)]
pub(super) struct Point;

impl ValueType for Point {
    type Value = DVec2;

    fn describe(&self) -> String {
        "a point [x, y]".to_owned()
    }

    fn schema(&self) -> Value {
        schema_of_exactly(2, &COORDINATE)
    }

    fn read(&self, node: &Node<'_>) -> Result<DVec2, Problem> {
        if items(self, node)?.len() == 3 {
            let fix = "write a point [x, y], or put `dimensions = 3` at the top of the file";
            return Err(Problem::new(node.span(), "needs 2 values here, not 3", fix));
        }
        exactly(self, &COORDINATE, node).map(DVec2::from_array)
    }
}

/// Two such numbers, the lower first.
pub(super) struct Interval(pub Number);

impl ValueType for Interval {
    type Value = Range;

    fn describe(&self) -> String {
        "a range [lowest, highest]".to_owned()
    }

    fn schema(&self) -> Value {
        schema_of_exactly(2, &self.0)
    }

    fn read(&self, node: &Node<'_>) -> Result<Range, Problem> {
        let [min, max] = exactly(self, &self.0, node)?;
        if min <= max { Ok(Range { min, max }) } else { Err(self.refuse(node, "ends below its start")) }
    }
}
