//! The keys of any group of settings, from the group's own description of them.

use super::table::Table;
use super::value_type::{Number, Switch, Whole};
use super::writer::Writer;
use crate::{Group, Settings, Tuning};
use std::ops::Range;
use surefoot_controller::{Setting, SettingKind, Tunable};

/// Reads tables of settings, key by key over some others.
pub(super) struct Reader<S> {
    /// As they stand so far, for the rules between keys.
    pub settings: S,
    /// The keys that the tables give.
    pub given: Tuning,
}

impl<S: Settings> Reader<S> {
    pub fn over(base: &Tuning) -> Self {
        Self { settings: base.settings(), given: Tuning::default() }
    }

    pub fn read(&mut self, table: &mut Table<'_, '_>, group: Group) {
        for (_, fields) in self.settings.groups().into_iter().filter(|(each, _)| *each == group) {
            for setting in fields.settings() {
                let value = read_setting(table, setting);
                table.note(|schema| schema.explain(setting));
                if value.is_some() {
                    fields.set(setting.key, value);
                    self.given = std::mem::take(&mut self.given).with(group, setting.key, value);
                }
            }
        }
    }
}

fn read_setting(table: &mut Table<'_, '_>, setting: &Setting) -> Option<f32> {
    let (min, max) = (*setting.limits.start(), *setting.limits.end());
    match setting.kind {
        SettingKind::Switch => table.get(setting.key, Switch).map(f32::from),
        SettingKind::Count => {
            table.get(setting.key, Whole(min as u32..=max as u32)).map(|count| count as f32)
        }
        _ => table.get(setting.key, Number(as_written(min)..=as_written(max))).map(|number| number as f32),
    }
}

/// A crouch that is given has to be one of the `heights`, or 0 for none.
pub(super) fn refuse_crouch_outside(table: &Table<'_, '_>, crouch_height: f32, heights: Range<f32>) {
    if table.has("crouch_height") && crouch_height != 0.0 && !heights.contains(&crouch_height) {
        let Range { start, end } = heights;
        let fix = format!("write at least {start} and less than its height of {end}, or 0 for no crouch");
        table.refuse("crouch_height", format!("the character cannot crouch to {crouch_height}"), fix);
    }
}

/// The f64 that is written like `number`. Merely widened, a limit of 0.1 would refuse 0.1.
fn as_written(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

/// Writes the settings of `group` that differ from those of `default`.
pub(super) fn write<T: Tunable>(writer: &mut Writer, group: &T, default: &T) {
    for Setting { key, kind, .. } in group.settings() {
        let Some(value) = group.get(key) else { continue };
        let is_default = Some(value) == default.get(key);
        match kind {
            SettingKind::Switch => writer.add(key, &(value != 0.0), is_default),
            _ => writer.add(key, &value, is_default),
        }
    }
}

/// Writes `group` as the table `[name]`, unless it is all defaults.
pub(super) fn write_table<T: Tunable>(writer: &mut Writer, name: &'static str, group: &T, default: &T) {
    writer.table(name);
    write(writer, group, default);
}
