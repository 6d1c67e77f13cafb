//! Settings as a scene holds them: only those that are given, whatever the dimensions.

use super::Level;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
#[cfg(feature = "3d")]
use surefoot_controller::dim3;
use surefoot_controller::{Setting, SettingKind, Tunable, dim2};

/// A group of settings: a field of the library's `Settings`, and a table of a scene file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is named after its field")]
pub enum Group {
    Motor,
    Body,
    Rays,
    ShapeCast,
    Rapier,
    Climb,
}

impl Group {
    /// Its field in `Settings`.
    pub fn field(self) -> &'static str {
        match self {
            Self::Motor => "motor",
            Self::Body => "body",
            Self::Rays => "rays",
            Self::ShapeCast => "shape_cast",
            Self::Rapier => "rapier",
            Self::Climb => "climb",
        }
    }

    /// Its table in a scene file.
    pub fn table(self) -> &'static str {
        if self == Self::Body { "character" } else { self.field() }
    }
}

/// The library's `Settings`, of either dimension.
pub trait Settings: Copy + Default {
    /// Every group of settings.
    fn groups(&mut self) -> Vec<(Group, &mut dyn Tunable)>;

    /// The width and height of the character, if it is a box.
    fn size(&mut self) -> Option<&mut Vec2> {
        None
    }
}

impl Settings for dim2::Settings {
    fn groups(&mut self) -> Vec<(Group, &mut dyn Tunable)> {
        vec![
            (Group::Motor, &mut self.motor),
            (Group::Body, &mut self.body),
            (Group::Rays, &mut self.rays),
            (Group::ShapeCast, &mut self.shape_cast),
            (Group::Rapier, &mut self.rapier),
        ]
    }

    fn size(&mut self) -> Option<&mut Vec2> {
        Some(&mut self.size)
    }
}

#[cfg(feature = "3d")]
impl Settings for dim3::Settings {
    fn groups(&mut self) -> Vec<(Group, &mut dyn Tunable)> {
        vec![(Group::Motor, &mut self.motor), (Group::Body, &mut self.body), (Group::Climb, &mut self.climb)]
    }
}

/// Some settings, with their values. A scene's lie over the library's defaults, and a variant's over the scene's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tuning {
    /// In 2D: the width and height of the box.
    pub size: Option<Vec2>,
    /// No group is empty, so that equal tunings compare equal.
    values: BTreeMap<Group, BTreeMap<String, f32>>,
}

/// One setting, and what it is set to.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// The group that it is in.
    pub group: Group,
    /// Its key, range and help.
    pub setting: &'static Setting,
    /// `None` for an optional setting that follows another.
    pub value: Option<f32>,
}

impl Tuning {
    /// The settings of `settings` that are not at their defaults.
    pub fn of<S: Settings>(mut settings: S) -> Self {
        let mut defaults = S::default();
        let size = settings.size().copied().filter(|&size| Some(size) != defaults.size().copied());
        let pairs = entries(settings).into_iter().zip(entries(defaults));
        let changed = pairs.filter(|(own, default)| own.value != default.value);
        changed.fold(Self { size, ..Self::default() }, |tuning, (own, _)| {
            tuning.with(own.group, own.setting.key, own.value)
        })
    }

    /// The library's defaults, with these settings over them.
    pub fn settings<S: Settings>(&self) -> S {
        let mut settings = S::default();
        if let Some((field, size)) = settings.size().zip(self.size) {
            *field = size;
        }
        for (group, fields) in settings.groups() {
            let values = self.values.get(&group).into_iter().flatten();
            values.for_each(|(key, &value)| fields.set(key, Some(value)));
        }
        settings
    }

    /// The value that it gives to a setting, if any.
    pub fn get(&self, group: Group, key: &str) -> Option<f32> {
        self.values.get(&group)?.get(key).copied()
    }

    /// The same with one setting given or, for `None`, left out.
    #[must_use]
    pub fn with(mut self, group: Group, key: &str, value: Option<f32>) -> Self {
        let values = self.values.entry(group).or_default();
        match value {
            Some(value) => values.insert(key.to_owned(), value),
            None => values.remove(key),
        };
        self.values.retain(|_, values| !values.is_empty());
        self
    }

    /// `base`, with each of these settings in place of its own.
    #[must_use]
    pub fn over(&self, base: &Self) -> Self {
        let mut merged = Self { size: self.size.or(base.size), ..base.clone() };
        for (group, values) in &self.values {
            merged.values.entry(*group).or_default().extend(values.clone());
        }
        merged
    }
}

fn entries(mut settings: impl Settings) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (group, fields) in settings.groups() {
        let entry = |setting: &'static Setting| Entry { group, setting, value: fields.get(setting.key) };
        entries.extend(fields.settings().iter().map(entry));
    }
    entries
}

impl Level {
    /// Every setting of a character in this level but the size of a 2D box, as `tuning` leaves it.
    pub fn entries(&self, tuning: &Tuning) -> Vec<Entry> {
        match self {
            Self::Dim2(_) => entries(tuning.settings::<dim2::Settings>()),
            #[cfg(feature = "3d")]
            Self::Dim3(_) => entries(tuning.settings::<dim3::Settings>()),
        }
    }

    /// Those of [`Self::entries`] that `tuning` gives.
    pub fn given_entries(&self, tuning: &Tuning) -> impl Iterator<Item = Entry> {
        self.entries(tuning).into_iter().filter(|entry| tuning.get(entry.group, entry.setting.key).is_some())
    }
}

impl Entry {
    /// The value, as both TOML and Rust write it.
    pub fn literal(self) -> String {
        match (self.setting.kind, self.value) {
            (_, None) => "not set".to_owned(),
            (SettingKind::Switch, Some(value)) => (value != 0.0).to_string(),
            (SettingKind::Count, Some(value)) => format!("{value}"),
            (_, Some(value)) => format!("{value:?}"),
        }
    }
}
