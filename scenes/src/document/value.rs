//! Changes one key's value, and keeps its comments and as much of its spelling as still holds.

use crate::format::writer::Line;
use toml_edit::{Array, Decor, Item, RawString, TableLike, Value};

/// What was written above a key, and after its value.
pub(super) struct Comments {
    key: Decor,
    value: Decor,
}

impl Comments {
    fn of(table: &dyn TableLike, key: &str) -> Option<Self> {
        let (key, item) = table.get_key_value(key)?;
        Some(Self { key: key.leaf_decor().clone(), value: item.as_value()?.decor().clone() })
    }

    pub fn put(self, table: &mut dyn TableLike, key: &str) {
        if let Some((mut key, Item::Value(value))) = table.get_key_value_mut(key) {
            *key.leaf_decor_mut() = self.key;
            *value.decor_mut() = self.value;
        }
    }
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

pub(super) fn has_comment(table: &dyn TableLike, key: &str) -> bool {
    Comments::of(table, key).is_some_and(|around| {
        text(around.key.prefix()).contains('#') || text(around.value.suffix()).contains('#')
    })
}

pub(super) fn remove(table: &mut dyn TableLike, key: &str) -> Option<Comments> {
    let comments = Comments::of(table, key);
    table.remove(key);
    comments
}

pub(super) fn set(table: &mut dyn TableLike, line: &Line) -> Option<()> {
    let mut new: Value = line.literal.parse().ok()?;
    let Some(old) = table.get_mut(line.key) else {
        table.insert(line.key, Item::Value(new));
        return Some(());
    };
    match line.key {
        "polygon" => wind_like(old.as_array()?, new.as_array_mut()?),
        "tiles" => new = drawn_like(old.as_str()?, new.as_str()?).parse().ok()?,
        _ => {}
    }
    assign_item(old, new);
    Some(())
}

fn assign_item(old: &mut Item, new: Value) {
    if let (Some(old), Some(new)) = (old.as_table_like_mut(), new.as_inline_table()) {
        let keys: Vec<_> = old.iter().map(|(key, _)| key.to_owned()).collect();
        keys.iter().filter(|key| !new.contains_key(key)).for_each(|key| _ = old.remove(key));
        for (key, value) in new {
            assign_item(old.entry(key).or_insert(Item::Value(value.clone())), value.clone());
        }
    } else if let Some(old) = old.as_value_mut() {
        assign(old, new);
    }
}

fn assign(old: &mut Value, mut new: Value) {
    match (&mut *old, &new) {
        (old, new) if same(old, new) => {}
        (Value::Array(old), Value::Array(new)) if !old.is_empty() && !new.is_empty() => {
            assign_array(old, new);
        }
        _ => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
    }
}

/// Keeps the items at both ends that are the same, and changes those between.
fn assign_array(old: &mut Array, new: &Array) {
    let (before, after) = (Vec::from_iter(old.iter().cloned()), Vec::from_iter(new));
    let head = before.iter().zip(&after).take_while(|(old, new)| same(old, new)).count();
    let ends = before[head..].iter().rev().zip(after[head..].iter().rev());
    let tail = ends.take_while(|(old, new)| same(old, new)).count();
    old.clear();
    for (index, &wanted) in after[..after.len() - tail].iter().enumerate() {
        let added = || laid_out_like(before.get(index.clamp(1, before.len().max(2) - 1)), wanted.clone());
        let mut item = before[..before.len() - tail].get(index).cloned().unwrap_or_else(added);
        assign(&mut item, wanted.clone());
        old.push_formatted(item);
    }
    before[before.len() - tail..].iter().for_each(|item| old.push_formatted(item.clone()));
}

/// `value`, on a line of its own if `model` is.
pub(super) fn laid_out_like(model: Option<&Value>, mut value: Value) -> Value {
    value.decor_mut().clear();
    if let Some((_, indent)) = model.and_then(|model| text(model.decor().prefix()).rsplit_once('\n')) {
        value.decor_mut().set_prefix(format!("\n{indent}"));
    }
    value
}

fn same(a: &Value, b: &Value) -> bool {
    let number = |value: &Value| value.as_float().or(value.as_integer().map(|whole| whole as f64));
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b)),
        (Value::String(a), Value::String(b)) => a.value() == b.value(),
        _ => number(a).is_some() && number(a) == number(b),
    }
}

/// A scene holds outlines counter-clockwise, and a file may have them the other way.
fn wind_like(old: &Array, new: &mut Array) {
    let points = Vec::from_iter(new.iter().cloned());
    let in_place =
        |points: &mut dyn Iterator<Item = &Value>| points.zip(old).filter(|(a, b)| same(a, b)).count();
    if in_place(&mut points.iter().rev()) > in_place(&mut points.iter()) {
        *new = points.into_iter().rev().collect();
    }
}

/// The literal of the picture `new`, in which a row of `old` with the same cells keeps its spaces.
fn drawn_like(old: &str, new: &str) -> String {
    let mut drawn = old.lines().skip_while(|row| row.trim().is_empty());
    let rows = new
        .lines()
        .map(|row| drawn.next().filter(|old| old.trim_end().replace(' ', ".") == row).unwrap_or(row));
    format!("'''\n{}\n'''", Vec::from_iter(rows).join("\n"))
}
