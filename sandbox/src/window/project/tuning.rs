//! A character's settings, whatever its dimensions: listed, merged, preset and copied out.

use std::fmt::Write;
use surefoot_controller::{Setting, SettingKind, Tunable, dim2, dim3};
use surefoot_scenes::Level;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tuning {
    Dim2(dim2::Settings),
    Dim3(dim3::Settings),
}

/// A group of settings, and its field in `Settings`.
pub(crate) type Group<'a> = (&'static str, &'a mut dyn Tunable);

/// One setting, and what it is set to.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub group: &'static str,
    pub setting: &'static Setting,
    pub value: Option<f32>,
}

/// A feel: the default motor, with some settings scaled. That suits 2D and 3D alike.
pub(crate) struct Preset {
    pub name: &'static str,
    pub help: &'static str,
    /// For each of [`FEEL`].
    factors: [f32; 6],
}

/// The settings of the motor that a preset sets.
const FEEL: [&str; 6] =
    ["speed", "jump_height", "time_to_apex", "ground_accel_time", "air_accel_time", "max_fall_speed"];

pub(crate) const PRESETS: [Preset; 5] = [
    Preset { name: "Default", help: "The library's own speed and jump", factors: [1.0; 6] },
    Preset {
        name: "Tight",
        help: "Fast, with a short jump and instant turns",
        factors: [1.5, 0.75, 0.75, 0.25, 0.25, 0.75],
    },
    Preset { name: "Floaty", help: "A long, slow jump", factors: [1.0, 1.25, 2.0, 1.5, 1.5, 0.25] },
    Preset {
        name: "Heavy",
        help: "Slow to start, with a low jump that is hard to steer",
        factors: [0.75, 0.5, 0.75, 2.5, 4.0, 1.5],
    },
    Preset { name: "Icy", help: "Fast, and slow to stop", factors: [1.5, 1.0, 1.0, 8.0, 3.0, 1.0] },
];

impl Tuning {
    pub fn of(level: &Level) -> Self {
        match level {
            Level::Dim2(level) => Self::Dim2(level.settings),
            Level::Dim3(level) => Self::Dim3(level.settings),
        }
    }

    /// A level of other dimensions is left as it is.
    pub fn put_in(self, level: &mut Level) {
        match (self, level) {
            (Self::Dim2(settings), Level::Dim2(level)) => level.settings = settings,
            (Self::Dim3(settings), Level::Dim3(level)) => level.settings = settings,
            _ => {}
        }
    }

    pub fn defaults(self) -> Self {
        match self {
            Self::Dim2(_) => Self::Dim2(dim2::Settings::default()),
            Self::Dim3(_) => Self::Dim3(dim3::Settings::default()),
        }
    }

    fn groups(&mut self) -> Vec<Group<'_>> {
        match self {
            Self::Dim2(dim2::Settings { motor, body, rays, shape_cast, rapier, .. }) => vec![
                ("motor", motor),
                ("body", body),
                ("rays", rays),
                ("shape_cast", shape_cast),
                ("rapier", rapier),
            ],
            Self::Dim3(dim3::Settings { motor, body, climb, .. }) => {
                vec![("motor", motor), ("body", body), ("climb", climb)]
            }
        }
    }

    /// Every setting but the size of a 2D box, group by group.
    pub fn entries(mut self) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (group, values) in self.groups() {
            let entry = |setting: &'static Setting| Entry { group, setting, value: values.get(setting.key) };
            entries.extend(values.settings().iter().map(entry));
        }
        entries
    }

    pub fn with(mut self, group: &str, key: &str, value: Option<f32>) -> Self {
        self.groups().into_iter().filter(|(name, _)| *name == group).for_each(|(_, to)| to.set(key, value));
        self
    }

    pub fn with_preset(self, preset: &Preset) -> Self {
        let defaults = self.defaults().entries();
        FEEL.into_iter().zip(preset.factors).fold(self, |tuning, (key, factor)| {
            let default =
                defaults.iter().find(|entry| entry.setting.key == key).and_then(|entry| entry.value);
            tuning.with("motor", key, default.map(|value| (value * factor * 1000.0).round() / 1000.0))
        })
    }

    /// The entries that are not as in `other`.
    fn changes_from(self, other: Self) -> impl Iterator<Item = Entry> {
        let pairs = self.entries().into_iter().zip(other.entries());
        pairs.filter(|(own, other)| own.value != other.value).map(|(own, _)| own)
    }

    /// The size of a 2D box, if it is not as in `other`.
    fn size_unlike(self, other: Self) -> Option<[f32; 2]> {
        let (Self::Dim2(own), Self::Dim2(other)) = (self, other) else { return None };
        (own.size != other.size).then_some(own.size.into())
    }

    /// `theirs`, with each setting that this has changed from `base`.
    pub fn merged(self, base: Self, mut theirs: Self) -> Self {
        if let (Some(size), Self::Dim2(theirs)) = (self.size_unlike(base), &mut theirs) {
            theirs.size = size.into();
        }
        self.changes_from(base)
            .fold(theirs, |all, entry| all.with(entry.group, entry.setting.key, entry.value))
    }

    /// The tables of a scene file, with what is not at its default.
    pub fn to_toml(self) -> String {
        let mut changes: Vec<_> = self.changes_from(self.defaults()).collect();
        changes.sort_by_key(|entry| entry.group != "body");
        let (mut text, mut table) = ("[character]\n".to_owned(), "body");
        text.extend(self.size_unlike(self.defaults()).map(|size| format!("size = {size:?}\n")));
        for entry in changes {
            if std::mem::replace(&mut table, entry.group) != entry.group {
                let _ = writeln!(text, "\n[{table}]");
            }
            let _ = writeln!(text, "{} = {}", entry.setting.key, entry.literal());
        }
        text
    }

    /// Statements that make these settings in a game.
    pub fn to_rust(self) -> String {
        let module = if matches!(self, Self::Dim2(_)) { "dim2" } else { "dim3" };
        let mut text = format!("let mut settings = surefoot_controller::{module}::Settings::default();\n");
        text.extend(
            self.size_unlike(self.defaults()).map(|size| format!("settings.size = {size:?}.into();\n")),
        );
        for entry in self.changes_from(self.defaults()) {
            let is_optional = entry.setting.kind == SettingKind::OptionalNumber;
            let value = if is_optional { format!("Some({})", entry.literal()) } else { entry.literal() };
            let _ = writeln!(text, "settings.{}.{} = {value};", entry.group, entry.setting.key);
        }
        text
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
