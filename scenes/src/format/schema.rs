//! The JSON Schema of scene files. It is made by reading an empty scene, and noting what is asked.

use super::value_type::ValueType;
use super::{header, table};
use serde_json::{Map, Value, json};
use std::path::Path;
use surefoot_controller::Setting;
use toml::de::DeTable;

/// The JSON Schema of scene files, with which editors complete and check them.
///
/// It has every key, with its type and range. Rules between keys, such as that an expectation
/// lies within `duration`, are left to the reader.
pub fn schema() -> Value {
    let [flat, deep] = ["", "dimensions = 3"].map(|text| {
        let document = DeTable::parse(text).map(|document| document.into_inner()).unwrap_or_default();
        table::schema(&document, |root| header::read(root, Path::new(""), None))
    });
    // Editors complete from `properties`, and few of them look into `then` and `else`. Only those two judge,
    // or one typo would be reported against the other number of dimensions as well.
    let mut properties = Value::Object(Map::new());
    for schema in [&deep, &flat] {
        add_hints(&mut properties, &schema.properties);
    }
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Surefoot scene",
        "type": "object",
        "properties": properties,
        "required": flat.required,
        "if": { "properties": { "dimensions": { "const": 3 } }, "required": ["dimensions"] },
        "then": deep.into_schema(),
        "else": flat.into_schema(),
    })
}

/// Adds to `hints` the keys of `properties`, at any depth, with all that helps to complete them and nothing that can fail.
fn add_hints(hints: &mut Value, properties: &Map<String, Value>) {
    for (key, schema) in properties {
        let hint = &mut hints[key];
        *hint = Value::Object(hint.as_object().cloned().unwrap_or_default());
        for (from, to) in [("description", "description"), ("enum", "examples")] {
            schema.get(from).inspect(|&words| hint[to] = words.clone());
        }
        if let Some(inner) = schema["properties"].as_object() {
            add_hints(&mut hint["properties"], inner);
        } else if let Some(inner) = schema["items"]["properties"].as_object() {
            add_hints(&mut hint["items"]["properties"], inner);
        }
    }
}

/// The schema of one table, made from the keys that its reader asks for.
#[derive(Default)]
pub(super) struct TableSchema {
    properties: Map<String, Value>,
    required: Vec<&'static str>,
    /// `oneOf` and `anyOf`.
    choices: Map<String, Value>,
}

impl TableSchema {
    pub fn add_key(&mut self, key: &str, kind: &impl ValueType) {
        let mut schema = kind.schema();
        schema["description"] = json!(format!("Write {}.", kind.describe()));
        self.properties.insert(key.to_owned(), schema);
    }

    pub fn explain(&mut self, Setting { key, help, unit, .. }: &Setting) {
        if let Some(schema) = self.properties.get_mut(*key) {
            schema["description"] =
                json!(if unit.is_empty() { (*help).to_owned() } else { format!("{help} ({unit})") });
        }
    }

    /// A table that needs a key is needed itself.
    pub fn add_table(&mut self, key: &'static str, table: Self) {
        self.required.extend((!table.required.is_empty()).then_some(key));
        self.properties.insert(key.to_owned(), table.into_schema());
    }

    pub fn add_tables(&mut self, key: &str, entry: Self) {
        self.properties.insert(key.to_owned(), json!({ "type": "array", "items": entry.into_schema() }));
    }

    pub fn require(&mut self, key: &'static str) {
        self.required.push(key);
    }

    pub fn make_optional(&mut self, key: &str) {
        self.required.retain(|other| *other != key);
    }

    pub fn require_one_of(&mut self, keys: &[&str]) {
        self.add_choice("oneOf", keys);
    }

    pub fn require_any_of(&mut self, keys: &[&str]) {
        self.add_choice("anyOf", keys);
    }

    fn add_choice(&mut self, keyword: &str, keys: &[&str]) {
        self.choices
            .insert(keyword.to_owned(), keys.iter().map(|key| json!({ "required": [key] })).collect());
    }

    fn into_schema(self) -> Value {
        let mut schema = Value::Object(self.choices);
        schema["type"] = json!("object");
        schema["properties"] = Value::Object(self.properties);
        schema["required"] = json!(self.required);
        schema["additionalProperties"] = json!(false);
        schema
    }
}
