//! Whole numbers in JSON. Scripts often write a count as `64.0`, which Tiled accepts.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// For `deserialize_with`: reads a `T`, taking each number with no fraction as an integer.
pub(super) fn whole<'de, D: Deserializer<'de>, T: DeserializeOwned>(json: D) -> Result<T, D::Error> {
    T::deserialize(with_integers(Value::deserialize(json)?)).map_err(Error::custom)
}

/// Like [`whole`] for a grid, which is too large to hold as a [`Value`].
pub(super) fn grid<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Vec<u32>>, D::Error> {
    Ok(Option::<Vec<Cell>>::deserialize(json)?.map(numbers))
}

/// One entry of a grid.
#[derive(Deserialize)]
pub(super) struct Cell(#[serde(deserialize_with = "whole")] u32);

pub(super) fn numbers(cells: Vec<Cell>) -> Vec<u32> {
    cells.into_iter().map(|cell| cell.0).collect()
}

pub(super) fn with_integers(value: Value) -> Value {
    match (value.as_f64().filter(|_| value.is_f64()), value) {
        (Some(number), _) if number == number as i64 as f64 => Value::from(number as i64),
        (_, Value::Array(list)) => list.into_iter().map(with_integers).collect(),
        (_, Value::Object(keys)) => {
            keys.into_iter().map(|(key, value)| (key, with_integers(value))).collect()
        }
        (_, other) => other,
    }
}
