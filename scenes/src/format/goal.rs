//! `[[goal]]`.

use super::table::Table;
use super::value_type::{Number, Point, Switch, Text};
use super::writer::Writer;
use crate::Goal;

/// Metres. A tick's stride would step over a smaller goal.
const WITHIN: Number = Number(0.1..=1000.0);

pub(super) fn read(table: &mut Table<'_, '_>) -> Option<Goal> {
    let (name, at) = (table.require("name", Text), table.require("at", Point));
    let within = table.get("within", WITHIN).unwrap_or(Goal::DEFAULT_WITHIN);
    let reachable = table.get("reachable", Switch).unwrap_or(true);
    let is_checked = table.get("checked", Switch).unwrap_or(true);
    Some(Goal { name: name?, at: at?, within, reachable, is_checked })
}

pub(super) fn write(writer: &mut Writer, goal: &Goal) {
    writer.entry("goal");
    writer.set("name", goal.name.as_str());
    writer.set("at", &goal.at);
    writer.set_unless("within", &goal.within, &Goal::DEFAULT_WITHIN);
    writer.set_unless("reachable", &goal.reachable, &true);
    writer.set_unless("checked", &goal.is_checked, &true);
}
