//! `[[variant]]` and `[[callout]]`, and the keys that name controllers and variants alike.

use super::level2d;
#[cfg(feature = "3d")]
use super::level3d;
use super::script::TIME;
use super::table::Table;
use super::value_type::{List, Node, Number, OneOf, Text, ValueType};
use super::writer::{Literal, Verbatim, Writer};
use crate::error::{Problem, excerpt};
use crate::{Callout, ControllerName, Group, Level, Scene, Variant, limits, spelling};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// Reads the variants of `scene`, and then all that may name them.
pub(super) fn read(root: &mut Table<'_, '_>, scene: &mut Scene) {
    let mut names: Vec<String> = scene.names();
    scene.variants = root.tables("variant", |table| read_variant(table, scene, &mut names));
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    scene.set_compared_names(root.get("compare", List(NameOf(&names))).unwrap_or_default());
    scene.set_known_failing_names(root.get("known_failing", List(NameOf(&names))).unwrap_or_default());
    scene.ghost = root.get("ghost", NameOf(&names));
    scene.callouts = root.tables("callout", |table| {
        let (controller, at) = (table.require("controller", NameOf(&names)), table.get("at", TIME));
        let text = table.require("text", Text);
        Some(Callout { controller: controller?, at: at.unwrap_or_default(), text: text? })
    });
}

/// Adds the variant's name to `names` even if it has another mistake, so that its uses are not mistakes too.
fn read_variant(table: &mut Table<'_, '_>, scene: &Scene, names: &mut Vec<String>) -> Option<Variant> {
    let name = table.require("name", Text).filter(|name| is_allowed(table, name, names));
    names.extend(name.clone());
    let controller = table.require("controller", OneOf(scene.controllers(), ControllerName::name));
    let hz = table.get("hz", Number(limits::HZ));
    if hz.is_some_and(|hz| (scene.duration * hz).round() > limits::TICKS as f64) {
        let cause = format!("at this `hz`, the `duration` is over the limit of {} ticks", limits::TICKS);
        table.refuse("hz", cause, "lower it, or shorten the scene");
    }
    if hz.is_some_and(|hz| (scene.duration * hz).round() == 0.0) {
        table.refuse("hz", "at this `hz`, the `duration` has no tick", "raise it, or lengthen the scene");
    }
    let tuning = match scene.level {
        Level::Dim2(_) => level2d::read_tuning(table, &scene.tuning, |_| {}),
        #[cfg(feature = "3d")]
        Level::Dim3(_) => level3d::read_tuning(table, &scene.tuning, |_| {}),
    };
    Some(Variant { name: name?, controller: controller?, hz, tuning })
}

fn is_allowed(table: &Table<'_, '_>, name: &str, taken: &[String]) -> bool {
    let (cause, fix) = if taken.len() >= limits::NAMES {
        (format!("there are over {} controllers and variants", limits::NAMES), "use several scenes")
    } else if taken.iter().any(|other| other == name) || ControllerName::named(name).is_some() {
        (format!("the `name` `{}` is taken", excerpt(name)), "give each variant a name that nothing else has")
    } else if name.is_empty() || name.trim() != name || name.contains(char::is_control) {
        ("this `name` is empty, or has blanks at its ends or codes in it".to_owned(), "write plain words")
    } else if name.starts_with(['=', '+', '-', '@']) {
        // The name is a cell of `--trace`, and an argument of `--controller`.
        ("a spreadsheet or a shell would misread this `name`".to_owned(), "do not start it with =, +, - or @")
    } else {
        return true;
    };
    table.refuse("name", cause, fix);
    false
}

/// The name of one of these controllers and variants.
struct NameOf<'a>(&'a [&'a str]);

impl ValueType for NameOf<'_> {
    type Value = String;

    fn describe(&self) -> String {
        format!("one of \"{}\", or the name of a [[variant]]", self.0.join("\", \""))
    }

    /// A schema cannot know the variants, so the controllers are only offered.
    fn schema(&self) -> Value {
        json!({ "anyOf": [{ "enum": self.0 }, Text.schema()] })
    }

    fn read(&self, node: &Node<'_>) -> Result<String, Problem> {
        let name = Text.read(node).map_err(|problem| self.refuse(node, &problem.cause))?;
        if self.0.contains(&name.as_str()) {
            return Ok(name);
        }
        let cause = format!("has the unknown name `{}`", excerpt(&name));
        Err(Problem::new(node.span(), cause, spelling::suggest(&name, self.0)))
    }
}

/// The keys at the top of the file.
pub(super) fn write_lists(writer: &mut Writer, scene: &Scene) {
    writer.set_unless("compare", &scene.compared_names()[..], &[]);
    writer.set_unless("known_failing", &scene.known_failing_names()[..], &[]);
    writer.set_some("ghost", scene.ghost.as_ref());
}

pub(super) fn write_tables(writer: &mut Writer, scene: &Scene) {
    for Variant { name, controller, hz, tuning } in &scene.variants {
        writer.entry("variant");
        writer.set("name", name);
        writer.set("controller", controller);
        writer.set_some("hz", hz.as_ref());
        let size = tuning.size.map(|size| (Group::Body, format!("size = {}", size.to_array().literal())));
        let given = scene.level.given_entries(tuning);
        let keys = given.map(|entry| (entry.group, format!("{} = {}", entry.setting.key, entry.literal())));
        let mut tables = BTreeMap::<Group, Vec<String>>::new();
        size.into_iter().chain(keys).for_each(|(group, key)| tables.entry(group).or_default().push(key));
        for (group, keys) in tables {
            writer.set(group.table(), &Verbatim(format!("{{ {} }}", keys.join(", "))));
        }
    }
    for Callout { controller, at, text } in &scene.callouts {
        writer.entry("callout");
        writer.set("controller", controller);
        writer.set("at", at);
        writer.set("text", text);
    }
}
